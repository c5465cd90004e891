"""A trust-region method that moves many small bounded problems forward together.

SciPy's optimisers take one problem at a time, and spend most of each on Python overhead. Here problems are
an array axis. Each still follows its own path, whoever else is in the batch.
"""

from typing import NamedTuple

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.models.arrays import Array

MAX_ITERATIONS = 200
FIRST_RADIUS = 0.25
SMALLEST_RADIUS = 1e-6
FAST_PROGRESS = 1.0  # nats a step; slower than this, BFGS learns the curvature that Gauss-Newton misses
SAME_BASIN = 0.01


class Optimum(NamedTuple):
    unit: Array
    value: Array
    converged: Array
    curvature: Array


def minimise(
    likelihood: Likelihood,
    problems: Array,
    start: Array,
    tolerance: float,
    fixed: Array | None = None,
    rivals: bool = False,
) -> Optimum:
    """Minimise within the unit box, from one start per row.

    tolerance: a run ends when its next step promises less than this.
    fixed: marks the coordinates that stay at their start.
    rivals: rows with the same problem compete, and a run ends early once it joins a better one.
    """
    x = start.copy()
    lower = np.zeros_like(x) if fixed is None else np.where(fixed, x, 0.0)
    upper = np.ones_like(x) if fixed is None else np.where(fixed, x, 1.0)
    value, gradient, curvature = likelihood(x, problems)
    radius = np.full(len(x), FIRST_RADIUS)
    live = np.arange(len(x) if x.shape[1] else 0)
    for _ in range(MAX_ITERATIONS):
        if not len(live):
            break
        here, g, h, reach = x[live], gradient[live], curvature[live], radius[live, None]
        step = _box_step(g, h, np.maximum(lower[live] - here, -reach), np.minimum(upper[live] - here, reach))
        promised = -(step * (g + 0.5 * _times(h, step))).sum(axis=1)
        going = (promised > tolerance) & (radius[live] > SMALLEST_RADIUS)
        if rivals:
            leader = _best_rows(problems, value)[live]
            # A bound can hold an optimum of its own, right beside one that is off it.
            apart = (np.abs(x[leader] - here) > SAME_BASIN) | ((x[leader] % 1 == 0) & (here % 1 != 0))
            going &= (leader == live) | apart.any(axis=1)
        live, here, g, h, step, promised = (part[going] for part in (live, here, g, h, step, promised))
        if not len(live):
            break

        there = np.clip(here + step, lower[live], upper[live])
        found = likelihood(there, problems[live])
        gain, length = value[live] - found.value, np.abs(step).max(axis=1)
        grown = np.where(gain > 0.7 * promised, np.maximum(radius[live], 2 * length), radius[live])
        radius[live] = np.where(gain < 0.1 * promised, length / 3, grown)
        learnt = np.where((gain > -FAST_PROGRESS)[:, None, None], _bfgs(h, step, found.gradient - g), h)
        curvature[live] = np.where((gain > FAST_PROGRESS)[:, None, None], found.curvature, learnt)
        better = gain > 0
        moved = live[better]
        x[moved], value[moved], gradient[moved] = there[better], found.value[better], found.gradient[better]
    converged = np.ones(len(x), dtype=bool)
    converged[live] = False
    return Optimum(x, value, converged, curvature)


def best_of(problems: Array, runs: Optimum) -> Optimum:
    """The best run of each problem, in the order of the problems."""
    winners = _best_rows(problems, runs.value)[np.unique(problems, return_index=True)[1]]
    return Optimum(*(part[winners] for part in runs))


def _best_rows(problems: Array, value: Array) -> Array:
    """For each row, the row of the same problem with the lowest value; the first of them in a tie."""
    lowest = np.full(problems.max() + 1, np.inf)
    np.minimum.at(lowest, problems, value)
    winners = np.flatnonzero(value == lowest[problems])
    first = np.full(len(lowest), len(value))
    np.minimum.at(first, problems[winners], winners)
    return first[problems]


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("bij,bj->bi", matrices, vectors)


def _box_step(gradient: Array, curvature: Array, low: Array, high: Array) -> Array:
    """Go down the quadratic: toward its minimum until a wall is hit, then on along that wall."""
    k = gradient.shape[1]
    identity = np.eye(k)
    curvature = curvature * (1 + 1e-10 * identity) + 1e-10 * identity  # flat directions stay solvable
    step = np.zeros_like(gradient)
    free = ~(((low >= 0) & (gradient >= 0)) | ((high <= 0) & (gradient <= 0)))
    rows = np.arange(len(step))
    for _ in range(k):
        h, s, may_move = curvature[rows], step[rows], free[rows]
        downhill = -(gradient[rows] + _times(h, s)) * may_move
        reduced = np.where(may_move[:, None] & may_move[:, :, None], h, identity)
        direction = np.linalg.solve(reduced, downhill[..., None])[..., 0]
        gap = np.where(direction > 0, high[rows], low[rows]) - s
        room = np.divide(gap, direction, out=np.full_like(s, np.inf), where=np.abs(direction) > 1e-200)
        wall, share = room.argmin(axis=1), np.minimum(room.min(axis=1), 1)
        step[rows] = s + share[:, None] * direction
        blocked = share < 1
        rows, wall = rows[blocked], wall[blocked]
        if not len(rows):
            break
        step[rows, wall] = np.where(direction[blocked, wall] > 0, high[rows, wall], low[rows, wall])
        free[rows, wall] = False
    return step


def _bfgs(curvature: Array, step: Array, change: Array) -> Array:
    """The BFGS update, with Powell's damping to keep it positive definite."""
    pushed = _times(curvature, step)
    expected = np.maximum((step * pushed).sum(axis=1), 1e-12)[:, None]
    found = (step * change).sum(axis=1)[:, None]
    trust = 0.8 * expected / np.maximum(expected - found, 0.8 * expected)
    change = trust * change + (1 - trust) * pushed
    found = np.maximum(found, 0.2 * expected)
    return curvature + change[:, None] * (change / found)[..., None] - pushed[:, None] * (pushed / expected)[..., None]
