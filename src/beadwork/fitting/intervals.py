"""Profile-likelihood intervals. Unlike standard errors, they stay right at a bound and on a flat ridge.

Each end of each interval is found by a walk: one parameter moves away from its optimum, and the others are refitted
at every stop. A stop's z is the root of twice the fall in log likelihood, which grows almost in a straight line.
"""

from dataclasses import dataclass

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import minimise
from beadwork.models.arrays import Array

MAX_STOPS = 12
CLOSE = 0.02  # on the scale of z, where the ends are near 1.96
LONGEST_LEAP = 5  # times the distance so far
TOLERANCE = 2e-3


def drop_for_95(n: Array, k: int) -> Array:
    """How far the log likelihood falls at the interval's ends.

    It is exact for a linear model with normal noise, and tends to the usual 1.92 as ratings grow.
    """
    from scipy.special import fdtri

    spare = np.maximum(n - k, 1)
    return np.where(n > k, n / 2 * np.log1p(fdtri(1, spare, 0.95) / spare), np.inf)


def profile_intervals(likelihood: Likelihood, best: Array, wanted: Array, drop: Array) -> tuple[Array, Array]:
    """The lower and the upper ends, on the unit scale, as (person, parameter) for the `wanted` parameters."""
    walks = _Walks(likelihood, best, wanted, drop)
    going = np.flatnonzero((walks.room > 0) & np.isfinite(walks.target))
    for _ in range(MAX_STOPS):
        if not len(going):
            break
        z = walks.visit(going)
        arrived = np.abs(z - walks.target[going]) < CLOSE
        at_the_bound = walks.inside.distance[going] >= walks.room[going]
        unfinished = ~(arrived | at_the_bound)
        going = going[unfinished]
        walks.choose_next_stop(going, z[unfinished])
    ends = walks.place().reshape(len(best), len(wanted), 2)
    return ends[..., 0], ends[..., 1]


@dataclass
class _Stop:
    distance: Array
    z: Array


class _Walks:
    """Arrays have an entry for each walk: a person, a parameter and a direction."""

    def __init__(self, likelihood: Likelihood, best: Array, wanted: Array, drop: Array) -> None:
        people, k = best.shape
        grid = np.meshgrid(np.arange(people), wanted, (-1, 1), indexing="ij")
        self.person, self.parameter, self.direction = (axis.ravel() for axis in grid)
        optimum = likelihood(best, np.arange(people))
        self.likelihood, self.best_nll = likelihood, optimum.value[self.person]
        self.origin = best[self.person, self.parameter]
        self.room = np.where(self.direction > 0, 1 - self.origin, self.origin)  # up to the bound
        self.target = np.sqrt(2 * drop[self.person])  # the z at the interval's end

        # The first stop is where the standard error would put the end.
        errors = np.sqrt(np.abs(np.linalg.inv(optimum.curvature + np.eye(k)).diagonal(axis1=1, axis2=2)))
        self.distance = np.minimum(self.target * np.maximum(errors[self.person, self.parameter], 1e-9), self.room)
        # The nearest stops so far on each side of the end. Each refit starts from the one inside.
        self.inside = _Stop(np.zeros_like(self.room), np.zeros_like(self.room))
        self.outside = _Stop(np.full_like(self.room, np.nan), np.full_like(self.room, np.nan))
        self.inside_point = best[self.person]

    def place(self) -> Array:
        return (self.origin + self.direction * self.distance).clip(0, 1)

    def visit(self, walks: Array) -> Array:
        """Refit at these walks' current stops, and return their z."""
        fixed = self.parameter[walks, None] == np.arange(self.likelihood.model.k)
        start = np.where(fixed, self.place()[walks, None], self.inside_point[walks])
        found = minimise(self.likelihood, self.person[walks], start, TOLERANCE, fixed)
        z = np.sqrt(2 * np.maximum(found.value - self.best_nll[walks], 1e-12))
        is_inside = z < self.target[walks]
        for stop, chosen in ((self.inside, is_inside), (self.outside, ~is_inside)):
            stop.distance[walks[chosen]], stop.z[walks[chosen]] = self.distance[walks[chosen]], z[chosen]
        self.inside_point[walks[is_inside]] = found.unit[is_inside]
        return z

    def choose_next_stop(self, walks: Array, z: Array) -> None:
        """Leap on until the end has been passed. After that, interpolate between the stops around it."""
        leap = self.distance[walks] * np.minimum(self.target[walks] / z, LONGEST_LEAP)
        near, far = self.inside, self.outside
        share = ((self.target - near.z) / (far.z - near.z))[walks].clip(0.05, 0.95)
        between = near.distance[walks] + share * (far.distance - near.distance)[walks]
        passed = ~np.isnan(far.distance[walks])
        self.distance[walks] = np.where(passed, between, np.minimum(leap, self.room[walks]))
