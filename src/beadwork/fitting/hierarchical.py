"""Empirical Bayes: a normal population for each parameter, learnt by EM with Laplace's approximation.

The population knows nothing of traits, so under the null hypothesis trait tests keep their level.
"""

from dataclasses import dataclass

import numpy as np

from beadwork.fitting.likelihood import Likelihood, Local
from beadwork.fitting.optimiser import Optimum, best_of, minimise
from beadwork.models.arrays import Array

ROUNDS = 60
SETTLED = 1e-3
SMALLEST_SD = 0.02  # of a parameter's range: with less, everybody would get the same estimate


@dataclass
class Posterior:
    likelihood: Likelihood
    mean: Array
    sd: Array

    def __call__(self, unit: Array, problems: Array) -> Local:
        nll, gradient, curvature = self.likelihood(unit, problems)
        z = (unit - self.mean) / self.sd
        return Local(nll + (z**2).sum(axis=1) / 2, gradient + z / self.sd, curvature + np.diag(self.sd**-2))


def empirical_bayes(likelihood: Likelihood, own_best: Array) -> tuple[Posterior, Optimum]:
    """The population, and each person's most probable parameters under it."""
    everyone, unit = np.arange(len(likelihood)), own_best
    posterior = Posterior(likelihood, unit.mean(axis=0), np.maximum(unit.std(axis=0), 0.1))

    def from_every_side() -> Optimum:
        starts = np.concatenate([unit, own_best, np.broadcast_to(posterior.mean, unit.shape)])
        problems = np.tile(everyone, 3)
        return best_of(problems, minimise(posterior, problems, starts, 1e-6, rivals=True))

    for count in range(ROUNDS):
        unit = (minimise(posterior, everyone, unit, 1e-4) if count % 10 else from_every_side()).unit
        uncertainty = np.linalg.inv(posterior(unit, everyone).curvature).diagonal(axis1=1, axis2=2)
        mean = unit.mean(axis=0)
        sd = np.maximum(np.sqrt(unit.var(axis=0) + uncertainty.mean(axis=0)), SMALLEST_SD)
        moved = np.abs([mean - posterior.mean, sd - posterior.sd]).max()
        posterior.mean, posterior.sd = mean, sd
        if moved < SETTLED:
            break
    return posterior, from_every_side()
