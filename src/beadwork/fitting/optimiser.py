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
RIDGE = 1e-10  # keeps flat directions solvable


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
            going &= (leader == live) | ~_joins(here, x[leader])
        live, here, g, step, promised = (part[going] for part in (live, here, g, step, promised))
        if not len(live):
            break

        there = np.clip(here + step, lower[live], upper[live])
        found = likelihood(there, problems[live])
        gain, length = value[live] - found.value, np.abs(step).max(axis=1)
        grown = np.where(gain > 0.7 * promised, np.maximum(radius[live], 2 * length), radius[live])
        radius[live] = np.where(gain < 0.1 * promised, length / 3, grown)
        fast, slow = gain > FAST_PROGRESS, np.abs(gain) <= FAST_PROGRESS
        curvature[live[fast]] = found.curvature[fast]
        curvature[live[slow]] = _bfgs(curvature[live[slow]], step[slow], (found.gradient - g)[slow])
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


def _joins(here: Array, leader: Array) -> Array:
    """Whether a run has reached a better one. A bound can hold an optimum right beside one that is off it."""
    off_its_bound = ((leader == 0) | (leader == 1)) & (here != leader)
    return ((np.abs(leader - here) <= SAME_BASIN) & ~off_its_bound).all(axis=1)


def _times(matrices: Array, vectors: Array) -> Array:
    return np.einsum("bij,bj->bi", matrices, vectors)


def _box_step(gradient: Array, curvature: Array, low: Array, high: Array) -> Array:
    """Go down the quadratic: toward its minimum until a wall is hit, then on along that wall."""
    # A coordinate that is held at a wall is cut out of the equations: its row and column are 0, but for the ridge.
    free = ~(((low >= 0) & (gradient >= 0)) | ((high <= 0) & (gradient <= 0)))
    matrix, downhill = curvature * (free[:, None] & free[:, :, None]), -gradient * free
    diagonal = np.einsum("bii->bi", matrix)  # a view
    diagonal += RIDGE * (diagonal + 1)
    step, rows = np.zeros_like(gradient), np.arange(len(gradient))
    for _ in range(gradient.shape[1]):
        direction = np.linalg.solve(matrix, downhill[..., None])[..., 0]
        so_far, walls = step[rows], np.where(direction > 0, high, low)
        room = np.divide(walls - so_far, direction, out=np.full_like(so_far, np.inf), where=np.abs(direction) > 1e-200)
        first = room.argmin(axis=1)  # the coordinate that reaches its wall first
        share = np.minimum(room[np.arange(len(rows)), first], 1)[:, None]
        step[rows] = so_far + share * direction

        blocked = np.flatnonzero(share < 1)
        if not len(blocked):
            break
        downhill = (1 - share) * downhill
        rows, first, matrix, downhill, low, high = (
            part.take(blocked, axis=0) for part in (rows, first, matrix, downhill, low, high)
        )
        each = np.arange(len(rows))
        step[rows, first] = walls[blocked, first]
        matrix[each, first, :] = matrix[each, :, first] = downhill[each, first] = 0
        matrix[each, first, first] = RIDGE
    return step


def _bfgs(curvature: Array, step: Array, change: Array) -> Array:
    """The BFGS update, with Powell's damping to keep it positive definite."""
    pushed = _times(curvature, step)
    expected = np.maximum((step * pushed).sum(axis=1), 1e-12)[:, None]
    found = (step * change).sum(axis=1)[:, None]
    trust = 0.8 * expected / np.maximum(expected - found, 0.8 * expected)
    change = trust * change + (1 - trust) * pushed
    found = np.maximum(found, 0.2 * expected)
    # Add the outer product of the change, and take away that of what was expected.
    return curvature + np.stack([change / found, -pushed / expected], axis=2) @ np.stack([change, pushed], axis=1)
