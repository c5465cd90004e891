"""A parameter's bounds, and the unit interval on which the fitter moves it."""

from dataclasses import dataclass

import numpy as np

from beadwork.errors import InputError, listing
from beadwork.models.arrays import Array
from beadwork.models.trials import DESIGN_FEATURES


@dataclass(frozen=True)
class Parameter:
    """A free parameter.

    Args:
        low: Its lowest value.
        high: Its highest value.
        neutral: The value at which it has no effect. Fitting starts there too, so that a model never fits
            worse than the one it reduces to.
        splits: The parameter of a smaller model whose value it takes there, if that has another name.
        stretch: How much finer the search is near `low` (positive) or `high` (negative), as a log ratio.
        needs: What a design must have to measure it: "belief" (a stated prior, or a second bead), "prior" (one
            other than 0.5), "opening" (that, and a rating at draw 0) or "ratios" (two or more). Without that, it is
            held at `neutral`.
        starts: Where the search looks first, from 0 for `low` to 1 for `high`.
        habit: It only describes how answers are reported. It is fitted from one start, and gets no interval or test.
    """

    low: float
    high: float
    neutral: float | None = None
    splits: str | None = None
    stretch: float = 0.0
    needs: str | None = None
    starts: tuple[float, ...] = (0.0, 1.0)
    habit: bool = False

    def __post_init__(self) -> None:
        if not -np.inf < self.low < self.high < np.inf:
            raise InputError(f"A parameter needs finite bounds, the lower first, not {self.low}, {self.high}.")
        if self.neutral is not None and not self.low <= self.neutral <= self.high:
            raise InputError(f"The neutral value {self.neutral} is outside {self.low} to {self.high}.")
        if self.needs and (self.needs not in DESIGN_FEATURES or self.neutral is None):
            raise InputError(f"`needs` is one of {listing(DESIGN_FEATURES)}, and goes with a `neutral` value.")

    def from_unit(self, unit: Array) -> Array:
        share = np.expm1(self.stretch * unit) / np.expm1(self.stretch) if self.stretch else unit
        return self.low * (1 - share) + self.high * share

    def to_unit(self, value: Array) -> Array:
        share = np.clip((value - self.low) / (self.high - self.low), 0, 1)
        return np.clip(np.log1p(share * np.expm1(self.stretch)) / self.stretch, 0, 1) if self.stretch else share
