"""Empirical Bayes: a logit-normal population for each parameter, learnt by Monte Carlo EM.

Each person's posterior is sampled, because its mode and curvature mislead on the curved ridges and at the
bounds that these models have. The population knows nothing of traits.

Everything here is on the logit of the unit scale, where no parameter has bounds.
"""

from typing import NamedTuple

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.models.arrays import Array, expit, logit
from beadwork.randomness import stream

CHAINS = 4
LEARNING_ROUNDS = 10  # after each, the population and the proposals are updated
LEARNING_STEPS = 100
SAMPLING_STEPS = 900
THINNING = 3
WANTED_ACCEPTANCE = 0.3
# One more person, spread evenly over the range, keeps the population of a small sample from collapsing.
EVEN_VARIANCE = np.pi**2 / 3


class Posterior(NamedTuple):
    samples: Array  # (sample, person, parameter), on the unit interval
    converged: Array  # (person, parameter)


class Population(NamedTuple):
    mean: Array
    variance: Array

    def cost(self, points: Array) -> Array:
        """Minus the log density, up to a constant."""
        return ((points - self.mean) ** 2 / (2 * self.variance)).sum(axis=-1)


def empirical_bayes(likelihood: Likelihood, own_best: Array) -> Posterior:
    """`own_best` is each person's maximum-likelihood point, where their chains start."""
    k = likelihood.model.k
    population = Population(np.zeros(k), np.full(k, EVEN_VARIANCE))
    chains = _Chains(likelihood, own_best, population)
    for _ in range(LEARNING_ROUNDS):
        kept, acceptance = chains.run(LEARNING_STEPS, population)
        samples = np.concatenate(kept)
        chains.tune(samples, acceptance)
        population = _refitted(population, samples)
    kept, _ = chains.run(SAMPLING_STEPS, _widened(population, chains.covariance))
    return Posterior(expit(np.concatenate(kept)), _chains_agree(kept))


class _Chains:
    """Random-walk Metropolis, with everybody's chains as one array (chain, person, parameter)."""

    def __init__(self, likelihood: Likelihood, own_best: Array, population: Population) -> None:
        self.likelihood, self.rng = likelihood, stream(0, "empirical Bayes")
        people, k = own_best.shape
        start = own_best.clip(0.02, 0.98)
        self.points = np.tile(logit(start), (CHAINS, 1, 1))
        self.nll = self._nll(self.points)

        # A person's proposals are normal, with the covariance of their posterior times the square of a stride.
        slope = start * (1 - start)  # of the unit scale against the logit
        precision = likelihood(start, np.arange(people)).curvature * slope[:, None] * slope[:, :, None]
        self.covariance = np.linalg.inv(precision + np.diag(1 / population.variance))
        self.stride = np.full(people, 2.4 / np.sqrt(k))

    def run(self, steps: int, population: Population) -> tuple[Array, Array]:
        """The points kept, as (step, chain, person, parameter), and each person's share of accepted proposals."""
        root = np.linalg.cholesky(self.covariance) * self.stride[:, None, None]
        kept, acceptance = [], np.zeros(len(self.stride))
        for step in range(1, steps + 1):
            proposal = self.points + np.einsum("pij,cpj->cpi", root, self.rng.standard_normal(self.points.shape))
            nll = self._nll(proposal)
            cost = nll - self.nll + population.cost(proposal) - population.cost(self.points)
            accepted = cost < self.rng.exponential(size=cost.shape)
            self.points = np.where(accepted[..., None], proposal, self.points)
            self.nll = np.where(accepted, nll, self.nll)
            acceptance += accepted.mean(axis=0) / steps
            if step % THINNING == 0:
                kept.append(self.points)
        return np.array(kept), acceptance

    def tune(self, samples: Array, acceptance: Array) -> None:
        centred = samples - samples.mean(axis=0)
        found = np.einsum("spi,spj->pij", centred, centred) / len(samples)
        self.covariance = 0.3 * self.covariance + 0.7 * found
        self.stride *= np.exp(2 * (acceptance - WANTED_ACCEPTANCE))

    def _nll(self, points: Array) -> Array:
        chains, people, k = points.shape
        nll = self.likelihood.nll(expit(points).reshape(-1, k), np.tile(np.arange(people), chains))
        return nll.reshape(chains, people)


def _refitted(drawn_under: Population, samples: Array) -> Population:
    """Four EM steps on the same samples, reweighted from the population that they were drawn under."""
    population, people = drawn_under, samples.shape[1] + 1  # with the one who is spread evenly
    for _ in range(4):
        log_weights = drawn_under.cost(samples) - population.cost(samples)
        weights = np.exp(log_weights - log_weights.max(axis=0))
        weights /= weights.sum(axis=0)
        mean = np.einsum("sp,spi->i", weights, samples) / people
        squares = np.einsum("sp,spi->i", weights, (samples - mean) ** 2)
        population = Population(mean, (squares + EVEN_VARIANCE + mean**2) / people)
    return population


def _widened(population: Population, covariance: Array) -> Population:
    """The population is itself uncertain, the more so the less each person's data say about it."""
    told_by_each = 1 - covariance.diagonal(axis1=1, axis2=2) / population.variance
    told_in_all = told_by_each.sum(axis=0).clip(min=0)
    return Population(population.mean, population.variance * (1 + 4 / (told_in_all + 1)))


def _chains_agree(kept: Array) -> Array:
    """An R-hat below about 1.2."""
    between, within = kept.mean(axis=0).var(axis=0, ddof=1), kept.var(axis=0).mean(axis=0)
    return between < 0.5 * within
