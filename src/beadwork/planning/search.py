"""Find the sequences that measure the chosen parameters best.

A design's loss is the sum, over those parameters, of a power of the ratio of error variance to population
variance. Error variances come from Fisher information, for a sample of the expected people. Sequences are
chosen greedily from a pool and then exchanged; the pool is then refilled with their neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.fitting.likelihood import Likelihood
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.planning.sequences import Beads, allowed, as_trials, neighbours, random_beads
from beadwork.progress import progress

PEOPLE = 1200  # few are hard to measure, and it is they who decide
BATCH = 50  # sequences scored at a time
FIRST_POOL = 2000
ROUNDS = 5
NEW_PER_ROUND = 1500
SHORTLIST = 12
EXCURSIONS = (1, 0.5, 0.3, 0.2, 0.1, 0.3, 0.2, 0.1)  # shares of the budget
WORST_FIRST = 4  # the loss's exponent: the higher, the more the worst-measured parameter decides
# With no information at all, an estimate is anywhere in its range: a squared error of a third of it.
VAGUE_PRECISION = 3.0


@dataclass
class Judge:
    """Scores designs by their summed information, an array (person, parameter, parameter)."""

    model: Model
    people: Values
    targets: Sequence[str]

    def __post_init__(self) -> None:
        for name in (name for name in self.targets if not np.ptp(self.people[name])):
            raise InputError(f"planning: the pilot did not measure {name}. Give its spread under `population`.")
        self.unit = self.model.to_unit(self.people)
        above, below = (self.model.from_unit(self.unit + nudge) for nudge in (1e-6, -1e-6))
        weights = [
            ((above[name] - below[name]) / 2e-6) ** 2 / self.people[name].var()
            if name in self.targets
            else 0 * above[name]
            for name in self.model.parameters
        ]
        self.weights = np.column_stack(weights) / len(self.unit)

    def information(self, pool: Sequence[Beads], rng: np.random.Generator) -> Array:
        """What each sequence and its mirror image tell about each person."""
        if self.model.symmetric:
            return 2 * self._information(pool, rng)
        return self._information(pool, rng) + self._information([beads.mirrored() for beads in pool], rng)

    def _information(self, pool: Sequence[Beads], rng: np.random.Generator) -> Array:
        parts, count = [], len(self.unit)
        for start in range(0, len(pool), BATCH):
            batch = pool[start : start + BATCH]
            design = as_trials(batch)
            # Each pairing of a sequence with a person is a problem of its own.
            apart = {f.name: getattr(design, f.name).swapaxes(-1, -2).repeat(count, axis=-2) for f in fields(design)}
            values = {name: np.tile(own, len(batch)) for name, own in self.people.items()}
            trials = self.model.simulate(replace(design, **apart), values, rng)
            likelihood, truth = Likelihood(self.model, trials), np.tile(self.unit, (len(batch), 1))
            found = likelihood(truth, np.arange(len(trials)), known=values).curvature
            parts.append(found.reshape(len(batch), count, *found.shape[1:]).astype(np.float32))
        return np.concatenate(parts)

    def _errors(self, information: Array) -> tuple[Array, Array]:
        covariance = np.linalg.inv(information + VAGUE_PRECISION * np.eye(self.model.k))
        return covariance, (covariance.diagonal(axis1=-1, axis2=-2) * self.weights).sum(axis=-2)

    def loss(self, information: Array) -> Array:
        return (self._errors(information)[1] ** WORST_FIRST).sum(axis=-1)

    def promise(self, information: Array, additions: Array) -> Array:
        """How fast the loss falls as each addition begins: cheap enough to rank the whole pool by."""
        covariance, ratios = self._errors(information)
        slope = covariance * (ratios ** (WORST_FIRST - 1) * self.weights)[:, None] @ covariance
        return additions.reshape(len(additions), -1) @ slope.ravel().astype(additions.dtype)


@dataclass
class Pool:
    judge: Judge
    sequences: list[Beads]
    information: Array

    def __post_init__(self) -> None:
        self.lengths = np.array([len(beads.signs) for beads in self.sequences])

    def total(self, chosen: list[int]) -> Array:
        return self.information[chosen].sum(axis=0, dtype=float)

    def filled(self, chosen: list[int], budget: int) -> list[int]:
        """Add what gains most per rating until the budget is spent. Nothing repeats while there is a choice."""
        chosen = list(chosen)
        while len(fitting := np.flatnonzero(self.lengths <= budget - self.lengths[chosen].sum())):
            uses = np.bincount(np.array(chosen, dtype=int), minlength=len(self.sequences))[fitting]
            fitting, total = fitting[uses == uses.min()], self.total(chosen)
            promise = (self.judge.promise(total, self.information) / self.lengths)[fitting]
            shortlist = fitting[np.argsort(-promise, kind="stable")[:SHORTLIST]]
            gain = self.judge.loss(total) - self.judge.loss(total + self.information[shortlist])
            chosen.append(int(shortlist[(gain / self.lengths[shortlist]).argmax()]))
        return chosen

    def trimmed(self, chosen: list[int], budget: int) -> list[int]:
        """Drop what is missed least per rating until the rest is within the budget."""
        chosen = list(chosen)
        while self.lengths[chosen].sum() > budget:
            total = self.total(chosen)
            missed = self.judge.loss(total - self.information[chosen]) - self.judge.loss(total)
            chosen.pop(int((missed / self.lengths[chosen]).argmin()))
        return chosen

    def exchanged(self, chosen: list[int], budget: int) -> list[int]:
        """Swap sequences one for one, and then many at a time, by overspending and cutting back."""

        def better(other: list[int]) -> list[int]:
            return min(chosen, self.filled(other, budget), key=lambda c: float(self.judge.loss(self.total(c))))

        for at in reversed(range(len(chosen))):
            chosen = better(chosen[:at] + chosen[at + 1 :])
        for excess in EXCURSIONS:
            chosen = better(self.trimmed(self.filled(chosen, round(budget * (1 + excess))), budget))
        return chosen


def find_design(judge: Judge, limits: Settings, rng: np.random.Generator) -> list[Beads]:
    """Sequences in mirrored pairs, the most useful first, so that a shorter session can stop early."""
    budget = limits["ratings"] // 2
    limits = limits | {"max_draws": min(limits["max_draws"], budget)}
    design: list[Beads] = []
    offered = list(random_beads(limits, FIRST_POOL, rng))
    for _ in progress(range(ROUNDS), "Searching designs"):
        fresh = list(dict.fromkeys(beads.upright() for beads in offered if allowed(beads, limits)))
        sequences = list(dict.fromkeys(design + fresh))
        if not sequences:
            raise InputError("planning.design: no sequence is within the limits. Lower `min_plausibility`.")
        pool = Pool(judge, sequences, judge.information(sequences, rng))
        chosen = pool.exchanged(pool.filled([sequences.index(beads) for beads in design], budget), budget)
        design = [sequences[at] for at in chosen]
        nearby = [near for beads in design for near in neighbours(beads, limits)]
        offered = [nearby[at] for at in rng.permutation(len(nearby))[:NEW_PER_ROUND]]

    ordered: list[int] = []
    while chosen:
        ordered.append(chosen.pop(int(judge.loss(pool.total(ordered) + pool.information[chosen]).argmin())))
    return [beads for at in ordered for beads in (sequences[at], sequences[at].mirrored())]
