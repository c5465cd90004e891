"""Sums over the answers of people whose sessions have one shape, a cache-sized block at a time.

A rule's derivatives are forward differences: it runs once with an extra array axis, along which each of its parameters
in turn is nudged. Those reach an answer only through the belief, so the response model runs just once.
"""

from typing import NamedTuple

import numpy as np

from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.responses.response import AIM, NUDGE
from beadwork.models.trials import Trials

BLOCK = 16_000  # numbers in one draw's arrays: enough to hide Python's overhead, few enough to stay in cache
ANSWERS = 24_000  # the same for the response model, which takes all draws at once

# On Linux, the allocator keeps as much freed memory as the largest array that it has seen freed. Without this one, it
# would hand each block's arrays back to the system and fetch them again, which takes a fifth of a fit.
np.empty(3_000_000)


class Local(NamedTuple):
    """A quadratic picture of each problem around its current point, on the unit scale."""

    value: Array
    gradient: Array
    curvature: Array


class Alike:
    """People with the same numbers of sequences and draws. With no padding, nobody's sums depend on the others."""

    def __init__(self, model: Model, trials: Trials) -> None:
        self.model, self.shown = model, model.beliefs.read(trials)
        self.first_draw = 0 if model.counts_draw_0 else 1
        seen = {name: array[self.first_draw :] for name, array in model.read(trials).items()}
        self.draws, _, self.sequences = seen["answered"].shape
        self.seen = {name: array.transpose(1, 0, 2).reshape(len(trials), -1).copy() for name, array in seen.items()}
        self.answered = self.seen.pop("answered")
        self.n = self.answered.sum(axis=1)

    def loss(self, unit: Array, people: Array) -> Array:
        """The sum of minus the log probabilities, for each row of `unit` and its person."""
        values, loss = self.model.from_unit(unit), np.empty(len(people))
        for block in _slices(len(people), BLOCK // self.sequences):
            own = _rows(values, block)
            aims = self._aims(people[block], own, nudged={})
            for part in _slices(len(aims), ANSWERS // aims.shape[2]):
                who = people[block][part]
                scores = self.model.response.log_probability(aims[part, 0], self._seen(who), _columns(own, part))
                loss[block][part] = -self._answered_only(scores[:, None], who).sum(axis=(1, 2))
        return loss

    def local(self, unit: Array, people: Array) -> Local:
        """The same, with its derivatives."""
        model, count = self.model, len(people)
        nudges = np.where(unit > 0.5, -NUDGE, NUDGE)  # always into the bounds
        values, nudged = model.from_unit(unit), model.from_unit(unit + nudges)
        loss, products = np.empty(count), np.empty((count, 1 + model.k, 1 + model.k))
        for block in _slices(count, BLOCK // (self.sequences * (1 + len(model.beliefs.parameters)))):
            own = _rows(values, block)
            aims = self._aims(people[block], own, {name: nudged[name][block] for name in model.beliefs.parameters})
            for part in _slices(len(aims), ANSWERS // aims.shape[2]):
                found = self._products(people[block][part], aims[part], _columns(own, part))
                loss[block][part], products[block][part] = found

        # Slopes come per nudge for the beliefs' parameters, and on their own scale for the response's.
        factor = 1 / nudges
        for i, name in enumerate(model.parameters):
            if name in model.response.parameters:
                factor[:, i] *= nudged[name] - values[name]
        weight_by_slope, slope_by_slope = products[:, 0, 1:], products[:, 1:, 1:]
        return Local(loss, -weight_by_slope * factor, slope_by_slope * factor[:, None] * factor[:, :, None])

    def _aims(self, people: Array, values: Values, nudged: Values) -> Array:
        """The aim of each answer, as (person, variant, answer). Each variant after the first has one nudge."""
        variants = {}
        for name in self.model.beliefs.parameters:
            variants[name] = np.empty((1 + len(nudged), len(people), self.sequences))
            variants[name][:] = values[name][:, None]
        for variant, name in enumerate(nudged, start=1):
            variants[name][variant] = nudged[name][:, None]

        shown = {name: array.take(people, axis=-2) for name, array in self.shown.items()}
        aims = np.empty((len(people), 1 + len(nudged), self.draws, self.sequences))
        by_draw = aims.transpose(2, 1, 0, 3)
        for draw, log_odds in enumerate(self.model.beliefs.walk(shown, variants)):
            if draw >= self.first_draw:
                by_draw[draw - self.first_draw] = self.model.response.aim(log_odds)
        return aims.reshape(len(people), 1 + len(nudged), -1)

    def _products(self, people: Array, aims: Array, values: Values) -> tuple[Array, Array]:
        """The loss, and the summed products of the rows: the slopes' weight, then a slope for each parameter."""
        slopes = self.model.response.slopes(aims[:, 0], self._seen(people), values)
        variants = dict(zip(self.model.beliefs.parameters, aims.transpose(1, 0, 2)[1:], strict=True))
        rows = np.empty((len(people), 1 + self.model.k, aims.shape[2]))
        rows[:, 0] = slopes.weight
        for row, name in enumerate(self.model.parameters, start=1):
            if name in variants:
                np.multiply(variants[name] - aims[:, 0], slopes.by[AIM], out=rows[:, row])
            else:
                rows[:, row] = slopes.by[name]
        rows = self._answered_only(rows, people)
        loss = -self._answered_only(slopes.log_probability[:, None], people).sum(axis=(1, 2))
        return loss, rows @ rows.transpose(0, 2, 1)

    def _seen(self, people: Array) -> Values:
        return {name: array.take(people, axis=0) for name, array in self.seen.items()}

    def _answered_only(self, rows: Array, people: Array) -> Array:
        if self.n[people].min() == self.answered.shape[1]:
            return rows
        return rows * self.answered[people, None]


def _slices(count: int, size: int) -> list[slice]:
    size = max(size, 1)
    return [slice(start, start + size) for start in range(0, count, size)]


def _rows(values: Values, rows: slice) -> Values:
    return {name: value[rows] for name, value in values.items()}


def _columns(values: Values, rows: slice) -> Values:
    return {name: value[rows, None] for name, value in values.items()}
