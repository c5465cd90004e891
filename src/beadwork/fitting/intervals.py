"""Profile-likelihood intervals. Unlike standard errors, they stay right at a bound and on a flat ridge."""

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import minimise
from beadwork.models.arrays import Array

ROUNDS = 12
CLOSE = 0.02  # on the scale of z, where the ends are near 1.96


def drop_for_95(n: Array, k: int) -> Array:
    """How far the log likelihood falls at the interval's ends.

    It is exact for a linear model with normal noise, and tends to the usual 1.92 as ratings grow.
    """
    from scipy.special import fdtri

    spare = np.maximum(n - k, 1)
    return np.where(n > k, n / 2 * np.log1p(fdtri(1, spare, 0.95) / spare), np.inf)


def profile_intervals(likelihood: Likelihood, best: Array, drop: Array) -> tuple[Array, Array]:
    """Walk each parameter away from its optimum, both ways, refitting the others at every stop."""
    people, k = best.shape
    optimum = likelihood(best, np.arange(people))
    errors = np.sqrt(np.linalg.inv(optimum.curvature + np.eye(k)).diagonal(axis1=1, axis2=2))
    person, parameter, side = (axis.ravel() for axis in np.meshgrid(range(people), range(k), (-1, 1), indexing="ij"))
    origin, target = best[person, parameter], np.sqrt(2 * drop[person])
    room = np.where(side > 0, 1 - origin, origin)

    distance = np.minimum(target * errors[person, parameter], room)
    inner, inner_z, inner_point = np.zeros_like(room), np.zeros_like(room), best[person]
    outer, outer_z = np.full_like(room, np.nan), np.full_like(room, np.nan)
    live = np.flatnonzero((room > 0) & np.isfinite(target))
    for _ in range(ROUNDS):
        if not len(live):
            break
        fixed = parameter[live, None] == np.arange(k)
        start = np.where(fixed, (origin + side * distance)[live, None].clip(0, 1), inner_point[live])
        found = minimise(likelihood, person[live], start, 2e-3, fixed)
        z = np.sqrt(2 * np.maximum(found.value - optimum.value[person[live]], 1e-12))
        inside = z < target[live]
        near, far = live[inside], live[~inside]
        inner[near], inner_z[near], inner_point[near] = distance[near], z[inside], found.unit[inside]
        outer[far], outer_z[far] = distance[far], z[~inside]

        done = (np.abs(z - target[live]) < CLOSE) | (inner[live] >= room[live])
        live, z = live[~done], z[~done]
        onward = np.minimum(distance[live] * np.minimum(target[live] / z, 5), room[live])
        share = ((target - inner_z) / (outer_z - inner_z))[live].clip(0.05, 0.95)
        distance[live] = np.where(np.isnan(outer[live]), onward, inner[live] + share * (outer - inner)[live])
    ends = (origin + side * distance).clip(0, 1).reshape(people, k, 2)
    return ends[..., 0], ends[..., 1]
