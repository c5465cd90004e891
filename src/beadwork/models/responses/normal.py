"""`gaussian` and `logit`: normal noise around the belief, as a probability or as log odds."""

from dataclasses import dataclass

import numpy as np

from beadwork.models.arrays import Array, Values, bounded, expit, logit
from beadwork.models.parameters import Parameter
from beadwork.models.responses.response import AIM, Response, Slopes, Total
from beadwork.models.trials import Trials


def sigma_floor(step: float) -> float:
    """The SD of the error from rounding to the slider's steps."""
    return float(step / np.sqrt(12))


@dataclass(frozen=True)
class Gaussian(Response):
    """Sigma follows from the summed squares, so answers are scored as if it were 1, and `total` brings it in."""

    step: float
    symmetric = True
    tolerance = 1e-9

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {}

    @property
    def solved(self) -> dict[str, tuple[float, float]]:
        return {"sigma": (sigma_floor(self.step), np.inf)}

    def aim(self, log_odds: Array) -> Array:
        return expit(log_odds)

    def read(self, trials: Trials) -> Values:
        answered = ~np.isnan(trials.ratings)
        return {"answered": answered, "rating": np.where(answered, trials.ratings, 0.5)}

    def log_probability(self, aim: Array, seen: Values, values: Values) -> Array:
        return -0.5 * (seen["rating"] - aim) ** 2

    def slopes(self, aim: Array, seen: Values, values: Values) -> Slopes:
        residual = seen["rating"] - aim
        return Slopes(-0.5 * residual**2, {AIM: 1.0}, weight=residual)

    def total(self, loss: Array, n: Array, known: Values | None = None) -> Total:
        floor, spare = sigma_floor(self.step), np.maximum(n - 1, 1)
        sigma = known["sigma"] if known else np.maximum(np.sqrt(2 * loss / spare), floor)
        scale = 1 / sigma**2
        if not known:  # above its floor, sigma moves with the squares
            scale = scale * np.where(sigma > floor, n / spare, 1)
        return Total(n * np.log(sigma * np.sqrt(2 * np.pi)) + loss / sigma**2, scale, {"sigma": sigma})

    def simulate(self, aim: Array, draw: int, earlier: Array, values: Values, rng: np.random.Generator) -> Array:
        return aim + values["sigma"] * rng.standard_normal(earlier.shape)


@dataclass(frozen=True)
class Logit(Gaussian):
    """Ratings and beliefs are both clipped half a step from the slider's ends."""

    corners = True

    def aim(self, log_odds: Array) -> Array:
        limit = np.log(2 / self.step - 1)
        return log_odds.clip(-limit, limit)

    def read(self, trials: Trials) -> Values:
        seen = super().read(trials)
        return seen | {"rating": logit(seen["rating"].clip(self.step / 2, 1 - self.step / 2))}

    def simulate(self, aim: Array, draw: int, earlier: Array, values: Values, rng: np.random.Generator) -> Array:
        return expit(bounded(super().simulate(aim, draw, earlier, values, rng)))
