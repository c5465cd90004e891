"""Noise models: how a belief becomes a rating.

Each has three parts. `observe` turns ratings into the arrays that scoring needs, once. `terms` gives each
rating's residual (least squares) or minus log probability (slider). `draw` simulates a rating.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from beadwork.errors import InputError
from beadwork.models.arrays import Array, Values, bounded, expit, logit, widen
from beadwork.models.parameters import Parameter
from beadwork.models.trials import Trials

LAPSE = 0.01
FAR = 1e3  # beyond any tail: the end positions collect everything past them


def sigma_floor(step: float) -> float:
    """The SD of the error from rounding to the slider's steps."""
    return float(step / np.sqrt(12))


@dataclass(frozen=True)
class LeastSquares:
    """Normal noise on the probability (`gaussian`) or the log odds (`logit`). Sigma has a closed form."""

    step: float
    on_log_odds: bool = False

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {}

    def _expected(self, log_odds: Array) -> Array:
        if not self.on_log_odds:
            return expit(log_odds)
        limit = np.log(2 / self.step - 1)
        return np.clip(log_odds, -limit, limit)

    def observe(self, trials: Trials) -> Values:
        rating = np.nan_to_num(trials.rating, nan=0.5)
        half = self.step / 2
        return {"target": logit(np.clip(rating, half, 1 - half)) if self.on_log_odds else rating}

    def terms(self, log_odds: Array, seen: Values, values: Values) -> Array:
        return self._expected(log_odds) - seen["target"]

    def draw(self, log_odds: Array, slider: Array, values: Values, rng: np.random.Generator) -> Array:
        noisy = self._expected(log_odds) + values["sigma"] * rng.standard_normal(slider.shape)
        return expit(bounded(noisy)) if self.on_log_odds else noisy

    def sigma(self, squares: Array, n: Array) -> Array:
        return np.maximum(np.sqrt(squares / np.maximum(n - 1, 1)), sigma_floor(self.step))

    def nll(self, squares: Array, n: Array, sigma: Array) -> Array:
        return n * np.log(sigma * np.sqrt(2 * np.pi)) + squares / (2 * sigma**2)


@dataclass(frozen=True)
class Slider:
    """A probability for each slider position, optionally with round numbers and with inertia."""

    step: float
    sticky: bool = False
    round: bool = False

    def __post_init__(self) -> None:
        if abs(self.steps * self.step - 1) > 1e-3:
            raise InputError(f"A slider step of {self.step:g} does not divide the slider into equal steps.")

    @property
    def steps(self) -> int:
        return round(1 / self.step)

    @property
    def round_steps(self) -> int:
        """The steps between round numbers: 5% of the slider, or the nearest coarser mark that it has."""
        marks = next(m for m in (20, 10, 4, 2, 1) if self.steps % m == 0 and (m < self.steps or m == 1))
        return self.steps // marks

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        floor = sigma_floor(self.step)
        found = {"sigma": Parameter(floor, 1, stretch=float(-np.log(floor)))}
        if self.round:
            found["rounding"] = Parameter(0, 1, neutral=0)
        if self.sticky:
            found |= {"stay": Parameter(0, 1, neutral=0), "release": Parameter(0, 50, stretch=4)}
        return found

    def _position(self, rating: Array) -> Array:
        return np.clip(np.rint((rating * self.steps).round(9)), 0, self.steps)

    def _edges(self, position: Array, width: int) -> tuple[Array, Array]:
        low, high = (position - width / 2) / self.steps, (position + width / 2) / self.steps
        return np.where(position == 0, -FAR, low), np.where(position == self.steps, FAR, high)

    def _standing(self, slider: Array) -> Array:
        """The slider's position. The middle of an odd number of steps is between two, which share it."""
        return np.where(slider == 0.5, self.steps / 2, self._position(slider))

    def observe(self, trials: Trials) -> Values:
        position = self._position(np.nan_to_num(trials.rating, nan=0.5))
        seen = dict(zip(("low", "high"), self._edges(position, 1), strict=True))
        if self.round:
            seen["round_low"], seen["round_high"] = self._edges(position, self.round_steps)
            seen["is_round"] = position % self.round_steps == 0
        if self.sticky:
            standing = self._standing(trials.slider_positions())
            seen["slider"] = standing / self.steps
            seen["stayed"] = np.maximum(1 - np.abs(position - standing), 0)
        return seen

    def terms(self, log_odds: Array, seen: Values, values: Values) -> Array:
        from scipy.special import ndtr  # slow to import, and the thesis's models never need it

        precision = 1 / values["sigma"]
        belief = widen(expit(log_odds), precision)

        def mass(low: Array, high: Array, mean: Array, scale: Array) -> Array:
            return ndtr((high - mean) * scale) - ndtr((low - mean) * scale)

        p = mass(seen["low"], seen["high"], belief, precision)
        if self.round:
            at, rounded = seen["is_round"], np.zeros_like(p)
            mean = np.broadcast_to(belief, p.shape)[..., at]
            rounded[..., at] = mass(seen["round_low"][at], seen["round_high"][at], mean, precision[..., at])
            rounding = values["rounding"]
            p = widen(p, rounding) + rounding * widen(rounded - p, rounding)
        p = (1 - LAPSE) * p + LAPSE / (self.steps + 1)
        if self.sticky:
            hold = self._hold(widen(belief, values["release"]), seen["slider"], values)
            p = widen(p, hold)
            p = p + hold * (seen["stayed"] - p)
        return -np.log(np.maximum(p, 1e-300))

    @staticmethod
    def _hold(belief: Array, slider: Array, values: Values) -> Array:
        return values["stay"] * np.exp(-values["release"] * np.abs(belief - slider))

    def draw(self, log_odds: Array, slider: Array, values: Values, rng: np.random.Generator) -> Array:
        belief, shape = expit(log_odds), slider.shape
        aim = belief + values["sigma"] * rng.standard_normal(shape)
        position = self._position(aim)
        if self.round:
            rounded = self.round_steps * np.rint(np.clip(aim, 0, 1) * self.steps / self.round_steps)
            position = np.where(rng.random(shape) < values["rounding"], rounded, position)
        position = np.where(rng.random(shape) < LAPSE, rng.integers(0, self.steps + 1, shape), position)
        if self.sticky:
            standing = self._standing(slider)
            held = rng.random(shape) < self._hold(belief, standing / self.steps, values)
            position = np.where(held, np.floor(standing + rng.random(shape)), position)
        return position / self.steps


Noise = LeastSquares | Slider
