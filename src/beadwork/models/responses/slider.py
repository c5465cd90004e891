"""`slider` and `habits`: a probability for each position of the slider.

A rating is the belief plus an error, cut into the slider's steps. Then each detour in turn may replace it.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from beadwork.errors import InputError
from beadwork.models.arrays import Array, Values, expit
from beadwork.models.parameters import Parameter
from beadwork.models.responses.chances import Chance, between, log_mixture
from beadwork.models.responses.detours import Detour, Lapse, Middle, Moment, Rounding, Scale, Skip, Sticky
from beadwork.models.responses.normal import sigma_floor
from beadwork.models.responses.response import Response, Slopes
from beadwork.models.trials import Trials


@dataclass(frozen=True)
class Slider(Response):
    step: float
    scale: Scale
    detours: tuple[Detour, ...]
    symmetric = True

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        floor = sigma_floor(self.step)
        found = {"sigma": Parameter(floor, 1, stretch=float(-np.log(floor)), starts=(0.5, 0.1))}
        for detour in self.detours:
            found |= detour.parameters
        return found

    @property
    def corners(self) -> bool:  # type: ignore[override]
        return any(detour.corners for detour in self.detours)

    def without(self, names: set[str]) -> Self:
        return replace(self, detours=tuple(detour for detour in self.detours if not names & detour.parameters.keys()))

    def aim(self, log_odds: Array) -> Array:
        return expit(log_odds)

    def read(self, trials: Trials) -> Values:
        position = self.scale.position(np.nan_to_num(trials.ratings, nan=0.5))
        low, high = self.scale.edges(position, width=1)
        seen = {"answered": ~np.isnan(trials.ratings), "low": low, "high": high}
        for detour in self.detours:
            seen |= detour.read(self.scale, position, trials)
        return seen

    def _log_chance(self, aim: Array, seen: Values, values: Values, slopes: bool) -> Chance:
        usual = between(aim, seen["low"], seen["high"], values["sigma"], self.scale.heavy_tails, slopes)
        return log_mixture(usual, [detour.chances(self.scale, aim, seen, values, slopes) for detour in self.detours])

    def log_probability(self, aim: Array, seen: Values, values: Values) -> Array:
        return np.asarray(self._log_chance(aim, seen, values, slopes=False).value)

    def slopes(self, aim: Array, seen: Values, values: Values) -> Slopes:
        found = self._log_chance(aim, seen, values, slopes=True)
        return Slopes(np.asarray(found.value), found.by)

    def simulate(self, aim: Array, draw: int, earlier: Array, values: Values, rng: np.random.Generator) -> Array:
        errors = rng.standard_t(2, earlier.shape) if self.scale.heavy_tails else rng.standard_normal(earlier.shape)
        landed = aim + values["sigma"] * errors
        position = self.scale.position(landed)
        for detour in self.detours:
            chosen = rng.random(earlier.shape)
            other, share = detour.simulate(self.scale, Moment(draw, aim, landed, earlier), values, rng)
            position = np.where(chosen < share, other, position)
        return position / self.scale.steps


def slider(step: float, sticky: bool, rounds: bool) -> Slider:
    """Normal errors and a fixed lapse. Round numbers are every 5%, or else the next coarser marks that it has."""
    steps = _steps(step)
    detours: list[Detour] = []
    if rounds:
        marks = next(marks for marks in (20, 10, 4, 2, 1) if steps % marks == 0 and (marks < steps or marks == 1))
        detours.append(Rounding("rounding", steps // marks, habit=False))
    detours.append(Lapse(fitted=False))
    if sticky:
        detours.append(Sticky())
    return Slider(step, Scale(steps, heavy_tails=False), tuple(detours))


def habits(step: float, sticky: bool, counts_draw_0: bool) -> Slider:
    """How real people answer: with heavy tails, and a liking for fives, tens and the middle.

    Many who seldom move the slider for a bead still set it to the prior, so draw 0 has an inertia of its own.
    """
    steps = _steps(step)
    detours: list[Detour] = []
    for name, marks in (("fives", 20), ("tens", 10)):
        if steps % marks == 0 and marks < steps:  # or else the slider has no such marks, or nothing between them
            detours.append(Rounding(name, steps // marks, habit=True))
    detours += [Middle(), Lapse(fitted=True)]
    if counts_draw_0:
        detours.append(Skip())
    if sticky:
        detours.append(Sticky(at_draw_0=False))
    return Slider(step, Scale(steps, heavy_tails=True), tuple(detours))


def _steps(step: float) -> int:
    steps = round(1 / step)
    if abs(steps * step - 1) > 1e-3:
        raise InputError(f"A slider step of {step:g} does not divide the slider into equal steps.")
    return steps
