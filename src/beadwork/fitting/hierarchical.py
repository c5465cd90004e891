"""Empirical Bayes: a logit-normal population for each parameter, learnt by Monte Carlo EM.

Each person's posterior is sampled, because its mode and curvature mislead on the curved ridges and at the
bounds that these models have. The population knows nothing of traits, so trait tests keep their level.
"""

from typing import NamedTuple

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.models.arrays import Array, expit, logit
from beadwork.randomness import stream

CHAINS = 4
LEARNING = [100] * 10  # steps of each round, after which the population and the proposals are updated
SAMPLING = 900
THINNING = 3
# One more person, spread evenly over the range, keeps the population of a small sample from collapsing.
EVEN_VARIANCE = np.pi**2 / 3


class Posterior(NamedTuple):
    samples: Array  # (sample, person, parameter), on the unit interval
    converged: Array


def empirical_bayes(likelihood: Likelihood, own_best: Array) -> Posterior:
    """Random-walk Metropolis on the logit scale, with everybody's chains as one batch."""
    rng, (people, k) = stream(0, "empirical Bayes"), own_best.shape
    problems = np.tile(np.arange(people), CHAINS)
    start = own_best.clip(0.02, 0.98)
    mean, variance = np.zeros(k), np.full(k, EVEN_VARIANCE)
    slope = start * (1 - start)
    precision = likelihood(start, np.arange(people)).curvature * slope[:, None] * slope[:, :, None]
    shape = np.linalg.inv(precision + np.diag(1 / variance))

    x = np.tile(logit(start), (CHAINS, 1, 1))
    nll = likelihood.nll(expit(x).reshape(-1, k), problems).reshape(CHAINS, people)
    stride = np.full(people, 2.4 / np.sqrt(k))
    for steps in [*LEARNING, SAMPLING]:
        if steps == SAMPLING:
            # The population is itself uncertain, the more so the less each person's data say about it.
            informed = (1 - shape.diagonal(axis1=1, axis2=2) / variance).sum(axis=0).clip(min=0)
            variance = variance * (1 + 4 / (informed + 1))
        root, kept, accepted = np.linalg.cholesky(shape) * stride[:, None, None], [], np.zeros(people)
        for step in range(steps):
            proposal = x + np.einsum("pij,cpj->cpi", root, rng.standard_normal(x.shape))
            proposed = likelihood.nll(expit(proposal).reshape(-1, k), problems).reshape(nll.shape)
            cost = proposed - nll + (((proposal - mean) ** 2 - (x - mean) ** 2) / (2 * variance)).sum(axis=-1)
            moves = cost < rng.exponential(size=cost.shape)
            x, nll = np.where(moves[..., None], proposal, x), np.where(moves, proposed, nll)
            accepted += moves.mean(axis=0) / steps
            if step % THINNING == THINNING - 1:
                kept.append(x)
        samples = np.concatenate(kept)
        centred = samples - samples.mean(axis=0)
        shape = 0.3 * shape + 0.7 * np.einsum("spi,spj->pij", centred, centred) / len(samples)
        stride *= np.exp(2 * (accepted - 0.3))
        mean, variance = _population(samples, mean, variance)

    between, within = np.mean(kept, axis=0).var(axis=0, ddof=1), np.var(kept, axis=0).mean(axis=0)
    return Posterior(expit(samples), (between < 0.5 * within).all(axis=1))  # R-hat below about 1.2


def _population(samples: Array, drawn_mean: Array, drawn_variance: Array) -> tuple[Array, Array]:
    """Several EM steps on the same samples, reweighted from the population that they were drawn under."""
    samples = samples[:: len(samples) // 100]
    drawn = ((samples - drawn_mean) ** 2 / drawn_variance).sum(axis=-1)
    mean, variance, count = drawn_mean, drawn_variance, samples.shape[1] + 1
    for _ in range(4):
        log_weights = (drawn - ((samples - mean) ** 2 / variance).sum(axis=-1)) / 2
        weights = np.exp(log_weights - log_weights.max(axis=0))
        weights /= weights.sum(axis=0)
        mean = np.einsum("sp,spi->i", weights, samples) / count
        variance = (np.einsum("sp,spi->i", weights, (samples - mean) ** 2) + EVEN_VARIANCE + mean**2) / count
    return mean, variance
