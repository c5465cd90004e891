"""Random-effects model selection (Stephan et al. 2009), protected as in Rigoux et al. (2014)."""

import numpy as np

from beadwork.models.arrays import Array


def random_effects(log_evidence: Array) -> tuple[Array, Array]:
    """Each model's expected frequency and protected exceedance probability, from (people, models) evidence."""
    from scipy.special import digamma, expit, gammainc, gammaincinv, gammaln, logsumexp, softmax

    models = log_evidence.shape[1]
    prior = counts = np.full(models, 1 / models)
    for _ in range(10_000):
        before, counts = counts, prior + softmax(log_evidence + digamma(counts), axis=1).sum(axis=0)
        if np.abs(counts - before).max() < 1e-8:
            break

    def log_beta(alpha: Array) -> float:
        return gammaln(alpha).sum() - gammaln(alpha.sum())

    log_frequency = digamma(counts) - digamma(counts.sum())
    divergence = log_beta(prior) - log_beta(counts) + (counts - prior) @ log_frequency
    frequencies_differ = logsumexp(log_evidence + log_frequency, axis=1).sum() - divergence
    frequencies_equal = logsumexp(log_evidence - np.log(models), axis=1).sum()
    chance = expit(frequencies_equal - frequencies_differ)

    # A Dirichlet's parts are scaled gamma variables: average, over one's quantiles, the others' being lower.
    quantiles = gammaincinv(counts[:, None], (np.arange(4000) + 0.5) / 4000)
    others_lower = [gammainc(np.delete(counts, i)[:, None], own).prod(axis=0).mean() for i, own in enumerate(quantiles)]
    exceedance = np.array(others_lower) / sum(others_lower)
    return counts / counts.sum(), (1 - chance) * exceedance + chance / models
