"""The sequences that a design is made of, and the limits on them."""

from collections.abc import Iterator, Sequence
from functools import cache
from math import comb
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from beadwork.config.settings import Settings
from beadwork.models.arrays import logit
from beadwork.models.trials import Trials


class Beads(NamedTuple):
    signs: tuple[int, ...]  # 1 for jar A's main colour, -1 for jar B's
    majority: float
    prior: float

    def mirrored(self) -> Self:
        return self._replace(signs=tuple(-sign for sign in self.signs), prior=round(1 - self.prior, 9))

    def upright(self) -> Self:
        """One name for a sequence and its mirror image, which a balanced design takes together."""
        return self if self.signs[0] > 0 else self.mirrored()

    @property
    def jar(self) -> str:
        """The jar that it is presented as coming from: the one that its colours fit better."""
        lead = sum(self.signs) or self.prior - 0.5 or self.signs[0]
        return "a" if lead > 0 else "b"

    @property
    def plausibility(self) -> float:
        return _binomial_p((len(self.signs) + abs(sum(self.signs))) // 2, len(self.signs), self.majority)


@cache
def _binomial_p(count: int, draws: int, share: float) -> float:
    """The chance of a colour count no more likely than this one."""
    chances = [comb(draws, k) * share**k * (1 - share) ** (draws - k) for k in range(draws + 1)]
    return min(sum(chance for chance in chances if chance <= chances[count] * (1 + 1e-9)), 1)


def allowed(beads: Beads, limits: Settings) -> bool:
    fits = limits["min_draws"] <= len(beads.signs) <= limits["max_draws"]
    return fits and beads.plausibility >= limits["min_plausibility"] - 1e-12


def random_beads(limits: Settings, count: int, rng: np.random.Generator) -> Iterator[Beads]:
    """Each has its own rate of switching colour, so that long runs and alternation both turn up."""
    lengths = rng.integers(limits["min_draws"], limits["max_draws"] + 1, count)
    switches = rng.random((count, limits["max_draws"])) < rng.random((count, 1))
    signs = (-1) ** switches.cumsum(axis=1)
    ratios, priors = (rng.choice(limits[key], count).tolist() for key in ("ratios", "priors"))
    for row, length, ratio, prior in zip(signs.tolist(), lengths, ratios, priors, strict=True):
        yield Beads(tuple(row[:length]), ratio, prior)


def neighbours(beads: Beads, limits: Settings) -> Iterator[Beads]:
    """The sequences one change away."""
    signs = beads.signs
    yield from (beads._replace(majority=ratio) for ratio in limits["ratios"])
    yield from (beads._replace(prior=prior) for prior in limits["priors"])
    for at in range(len(signs)):
        before, after = signs[:at], signs[at + 1 :]
        edits = [(-signs[at], *after), after, (*after[:1], signs[at], *after[1:]), (1, *signs[at:]), (-1, *signs[at:])]
        yield from (beads._replace(signs=before + edit) for edit in edits)
    yield from (beads._replace(signs=(*signs, sign)) for sign in (1, -1))


def as_trials(design: Sequence[Beads]) -> Trials:
    """The design as one person's trials, whose draw-0 rating is the stated prior."""
    evidence = np.full((max(len(beads.signs) for beads in design), 1, len(design)), np.nan)
    for at, beads in enumerate(design):
        evidence[: len(beads.signs), 0, at] = np.multiply(beads.signs, logit(np.array(beads.majority)))
    priors = np.array([[beads.prior for beads in design]])
    return Trials.unrated(evidence, priors, priors)


def as_table(design: Sequence[Beads], colours: Sequence[str]) -> pd.DataFrame:
    rows = [
        (
            number,
            draw,
            colours[sign < 0],
            sign * logit(np.array(b.majority)),
            b.prior,
            b.majority,
            b.jar,
            b.plausibility,
        )
        for number, b in enumerate(design, start=1)
        for draw, sign in enumerate(b.signs, start=1)
    ]
    return pd.DataFrame(
        rows, columns=["sequence", "draw", "bead", "evidence", "prior", "majority", "jar", "plausibility"]
    )


def from_table(table: pd.DataFrame) -> list[Beads]:
    return [
        Beads(tuple(np.sign(rows["evidence"]).astype(int)), rows["majority"].iloc[0], rows["prior"].iloc[0])
        for _, rows in table.groupby("sequence")
    ]
