"""The likelihood of many people's answers at once, with its gradient and curvature.

Parameters are on the unit interval. Each row of `unit` is a point, and `problems` says whose data it is tried on.
"""

from collections.abc import Iterator

import numpy as np

from beadwork.fitting.blocks import Alike, Local
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.trials import Trials

UNDEFINED = 1e100  # the loss where a user's rule gives NaN, which the search then avoids


class Likelihood:
    """One problem per person, or per group of people who share their parameters (`members`)."""

    def __init__(self, model: Model, trials: Trials, members: list[Array] | None = None) -> None:
        self.model, self.members = model, members
        if model.symmetric:  # so that naming the jars the other way changes no bit
            trials = trials.oriented
        shapes, self._shape = np.unique(trials.extent, axis=0, return_inverse=True)
        self._alike, self._place, answers = [], np.empty_like(self._shape), np.empty_like(self._shape)
        for shape in range(len(shapes)):
            people = np.flatnonzero(self._shape == shape)
            self._alike.append(Alike(model, trials.take(people).trimmed()))
            self._place[people], answers[people] = np.arange(len(people)), self._alike[-1].n
        self.n = answers if members is None else np.array([answers[people].sum() for people in members])

    def __len__(self) -> int:
        return len(self.n)

    def __call__(self, unit: Array, problems: Array, known: Values | None = None) -> Local:
        """The nll and its derivatives. At the true values, the curvature is the Fisher information.

        `known` has values that the response model would otherwise solve for on these very data.
        """
        points, people, firsts = self._by_person(unit, problems)
        k = self.model.k
        sums = Local(np.empty(len(people)), np.empty((len(people), k)), np.empty((len(people), k, k)))
        with np.errstate(all="ignore"):
            for rows, alike in self._by_shape(people):
                found = alike.local(points[rows], self._place[people[rows]])
                sums.value[rows], sums.gradient[rows], sums.curvature[rows] = found
        undefined = np.isnan(sums.value + sums.gradient.sum(axis=1))
        sums.value[undefined], sums.gradient[undefined], sums.curvature[undefined] = UNDEFINED, 0, 0
        loss, gradient, curvature = (_pooled(part, firsts) for part in sums)
        total = self.model.response.total(loss, self.n[problems], known)
        return Local(total.nll, total.scale[:, None] * gradient, total.scale[:, None, None] * curvature)

    def nll(self, unit: Array, problems: Array, known: Values | None = None) -> Array:
        return self.model.response.total(self._loss(unit, problems), self.n[problems], known).nll

    def values(self, unit: Array) -> Values:
        """Every problem's parameters on their own scales, with the values that have a closed form."""
        values = self.model.from_unit(unit)
        if self.model.response.solved:
            values |= self.model.response.total(self._loss(unit, np.arange(len(self))), self.n).solved
        return values

    def is_defined(self, unit: Array) -> bool:
        return bool((self._loss(unit, np.arange(len(self))) < UNDEFINED).all())

    def _loss(self, unit: Array, problems: Array) -> Array:
        points, people, firsts = self._by_person(unit, problems)
        loss = np.empty(len(people))
        with np.errstate(all="ignore"):
            for rows, alike in self._by_shape(people):
                loss[rows] = alike.loss(points[rows], self._place[people[rows]])
        return _pooled(np.where(np.isnan(loss), UNDEFINED, loss), firsts)

    def _by_person(self, unit: Array, problems: Array) -> tuple[Array, Array, Array | None]:
        """A row for each person of each problem: its point, the person, and where each problem's rows start."""
        if self.members is None:
            return unit, problems, None
        groups = [self.members[problem] for problem in problems]
        sizes = np.array([len(group) for group in groups])
        return unit.repeat(sizes, axis=0), np.concatenate(groups), sizes.cumsum() - sizes

    def _by_shape(self, people: Array) -> Iterator[tuple[Array, Alike]]:
        shapes = self._shape[people]
        for shape in np.flatnonzero(np.bincount(shapes)):
            yield np.flatnonzero(shapes == shape), self._alike[shape]


def _pooled(by_person: Array, firsts: Array | None) -> Array:
    return by_person if firsts is None else np.add.reduceat(by_person, firsts)
