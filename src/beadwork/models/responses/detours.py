"""The ways in which a rating may end up somewhere other than where the person aimed."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from beadwork.models.arrays import Array, Values
from beadwork.models.parameters import Parameter
from beadwork.models.responses.chances import Chance, between, fading
from beadwork.models.trials import Trials

FAR = 1e9  # beyond any tail: the end positions collect everything past them
LAPSE = 0.01


@dataclass(frozen=True)
class Scale:
    """A slider's positions, from 0 to `steps`, and the kind of error with which people hit them."""

    steps: int
    heavy_tails: bool

    def position(self, rating: Array) -> Array:
        return np.clip(np.rint((rating * self.steps).round(9)), 0, self.steps)

    def standing(self, earlier: Array) -> Array:
        """Where the slider stands: at the last rating, or in the middle, which may lie between two positions."""
        return np.where(np.isnan(earlier) | (earlier == 0.5), self.steps / 2, self.position(earlier))

    def edges(self, position: Array, width: int) -> tuple[Array, Array]:
        """The stretch that leads to a position, if only every `width`th is used. For the others it is empty."""
        low = np.where(position == 0, -FAR, (position - width / 2) / self.steps)
        high = np.where(position == self.steps, FAR, (position + width / 2) / self.steps)
        return low, np.where(position % width == 0, high, low)


class Moment(NamedTuple):
    """One draw of each sequence, as it is being simulated."""

    draw: int
    aim: Array
    landed: Array  # the aim plus its error
    earlier: Array  # the last rating, or NaN


class Detour(ABC):
    corners = False

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {}

    def read(self, scale: Scale, position: Array, trials: Trials) -> Values:
        return {}

    @abstractmethod
    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        """The chance of each rating if the detour is taken, and the chance that it is."""

    @abstractmethod
    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array | float]:
        """The position if the detour is taken, and the chance that it is."""


@dataclass(frozen=True)
class Rounding(Detour):
    """A share of the ratings goes to the nearest of every `width`th position."""

    name: str
    width: int
    habit: bool

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {self.name: Parameter(0, 1, neutral=0, starts=(0.2 if self.habit else 0.5,), habit=self.habit)}

    def read(self, scale: Scale, position: Array, trials: Trials) -> Values:
        low, high = scale.edges(position, self.width)
        return {f"{self.name} low": low, f"{self.name} high": high}

    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        low, high = seen[f"{self.name} low"], seen[f"{self.name} high"]
        on_mark = np.flatnonzero(high > low)  # most ratings are not, and need no work
        sigma = np.broadcast_to(values["sigma"], low.shape).ravel()
        found = between(
            aim.take(on_mark), low.take(on_mark), high.take(on_mark), sigma[on_mark], scale.heavy_tails, slopes
        )

        def in_place(values_on_mark: Array | float) -> Array:
            everywhere = np.zeros(low.size)
            everywhere[on_mark] = values_on_mark
            return everywhere.reshape(low.shape)

        rounded = Chance(in_place(found.value), {name: in_place(slope) for name, slope in found.by.items()})
        return rounded, Chance(values[self.name], {self.name: 1.0})

    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array]:
        return self.width * np.rint(now.landed.clip(0, 1) * scale.steps / self.width), values[self.name]


@dataclass(frozen=True)
class Lapse(Detour):
    """A share of the ratings is anywhere: one in a hundred, or as many as are `fitted`."""

    fitted: bool

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {"lapse": Parameter(0, 0.2, starts=(0.1,), habit=True)} if self.fitted else {}

    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        return Chance(1 / (scale.steps + 1), {}), self._share(values)

    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array | float]:
        return rng.integers(0, scale.steps + 1, now.landed.shape), self._share(values).value

    def _share(self, values: Values) -> Chance:
        return Chance(values["lapse"], {"lapse": 1.0}) if self.fitted else Chance(LAPSE, {})


@dataclass(frozen=True)
class Sticky(Detour):
    """The slider stays where it stands, with probability stay * exp(-release * its distance from the belief)."""

    at_draw_0: bool = True
    corners = True

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            "stay": Parameter(0, 1, neutral=0, starts=(0.5,)),
            "release": Parameter(0, 50, stretch=4, starts=(0.5,)),
        }

    def read(self, scale: Scale, position: Array, trials: Trials) -> Values:
        standing, may_stay = scale.standing(trials.earlier_ratings()), np.ones(position.shape)
        may_stay[0] = self.at_draw_0
        return {"standing": standing / scale.steps, "stayed": _at(position, standing), "may stay": may_stay}

    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        share = fading(aim, seen["standing"], "stay", "release", values, slopes, where=seen["may stay"])
        return Chance(seen["stayed"], {}), share

    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array | float]:
        standing = scale.standing(now.earlier)
        share = fading(now.aim, standing / scale.steps, "stay", "release", values, slopes=False)
        return _left_at(standing, now, rng), share.value if now.draw or self.at_draw_0 else 0.0


@dataclass(frozen=True)
class Middle(Detour):
    """The rating is 50%, with probability middle * exp(-middle_release * the belief's distance from it)."""

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {
            "middle": Parameter(0, 1, neutral=0, starts=(0.1,), habit=True),
            "middle_release": Parameter(0, 20, stretch=2, starts=(0.5,), habit=True),
        }

    def read(self, scale: Scale, position: Array, trials: Trials) -> Values:
        return {"in the middle": _at(position, scale.steps / 2)}

    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        return Chance(seen["in the middle"], {}), fading(aim, 0.5, "middle", "middle_release", values, slopes)

    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array | float]:
        share = fading(now.aim, 0.5, "middle", "middle_release", values, slopes=False)
        return _left_at(scale.steps / 2, now, rng), share.value


@dataclass(frozen=True)
class Skip(Detour):
    """A share of the ratings before the first bead is left in the middle, where the slider starts."""

    @property
    def parameters(self) -> dict[str, Parameter]:
        return {"skip": Parameter(0, 1, neutral=0, needs="opening", starts=(0.1,), habit=True)}

    def read(self, scale: Scale, position: Array, trials: Trials) -> Values:
        is_draw_0 = np.zeros(position.shape)
        is_draw_0[0] = 1
        return {"in the middle": _at(position, scale.steps / 2), "is draw 0": is_draw_0}

    def chances(self, scale: Scale, aim: Array, seen: Values, values: Values, slopes: bool) -> tuple[Chance, Chance]:
        share = Chance(values["skip"] * seen["is draw 0"], {"skip": seen["is draw 0"]})
        return Chance(seen["in the middle"], {}), share

    def simulate(self, scale: Scale, now: Moment, values: Values, rng: Generator) -> tuple[Array, Array | float]:
        return _left_at(scale.steps / 2, now, rng), 0.0 if now.draw else values["skip"]


def _at(position: Array, place: Array | float) -> Array:
    """The chance of each position for a slider left at `place`. Between two positions, they share it."""
    return np.maximum(1 - np.abs(position - place), 0)


def _left_at(place: Array | float, now: Moment, rng: Generator) -> Array:
    """A position drawn with the chances that `_at` gives."""
    return np.floor(place + rng.random(now.landed.shape))
