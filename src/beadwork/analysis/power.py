"""Exact two-sided power for a correlation and for a difference between two equal groups."""

from bisect import bisect_left

import numpy as np
import pandas as pd
from scipy.special import chdtri, fdtri, ncfdtr, ndtr

from beadwork.config.settings import Settings
from beadwork.models.arrays import Array


def _rejects(noncentrality: Array | float, n: int, alpha: float) -> Array:
    """A two-sided t test on n - 2 degrees of freedom is an F test."""
    return 1 - ncfdtr(1, n - 2, np.minimum(noncentrality, 500), fdtri(1, n - 2, 1 - alpha))


def correlation_power(r: float, n: int, alpha: float) -> float:
    """Given the spread of one variable the test is a noncentral t; that spread is chi-squared."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(24)
    spread = chdtri(n - 1, ndtr(nodes))
    return float(np.average(_rejects(spread * r**2 / (1 - r**2), n, alpha), weights=weights))


def group_power(d: float, n: int, alpha: float) -> float:
    return float(_rejects(d**2 * n / 4, n, alpha))


def power_tables(settings: Settings) -> dict[str, pd.DataFrame]:
    r, alpha, wanted = settings["r"], settings["alpha"], settings["power"]
    tests = {
        "correlation": (correlation_power, r, range(4, 10**7)),
        "group_difference": (group_power, settings.get("d", 2 * r / np.sqrt(1 - r**2)), range(4, 10**7, 2)),
    }
    needed, curve = [], []
    for test, (power, effect, sizes) in tests.items():
        n = sizes[bisect_left(sizes, wanted, key=lambda n: power(effect, n, alpha))]
        needed.append((test, effect, alpha, wanted, n))
        curve += [(test, size, power(effect, size, alpha)) for size in range(4, 2 * n + 4, 2 * (1 + n // 300))]
    return {
        "power": pd.DataFrame(needed, columns=["test", "effect", "alpha", "power", "n"]),
        "power_curve": pd.DataFrame(curve, columns=["test", "n", "power"]),
    }


def coherence() -> pd.DataFrame:
    """The thesis's Eq. 1.9: the chance that a true belief fits one's other beliefs, against its prior."""
    gamma, prior = (
        axis.ravel() for axis in np.meshgrid([0.25, 0.5, 0.75, 1, 2, 4], np.linspace(0, 1, 201), indexing="ij")
    )
    return pd.DataFrame({"gamma": gamma, "prior": prior, "coherence": (prior**gamma + (1 - prior) ** gamma) / 2})
