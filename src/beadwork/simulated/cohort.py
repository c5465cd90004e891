"""A small simulated cohort whose spreads and correlations resemble the config's at any seed."""

import numpy as np

from beadwork.config.settings import Settings
from beadwork.errors import InputError
from beadwork.models.arrays import Values
from beadwork.models.model import Model
from beadwork.simulated.population import at_quantiles

TRAITS = {"aq": ({"mean": 17, "sd": 6}, (0, 50)), "pdi": ({"mean": 6.7, "sd": 4}, (0, 21))}


def draw_cohort(model: Model, settings: Settings, rng: np.random.Generator) -> Values:
    """Each spread's evenly spaced quantiles, dealt out in the order of correlated normal draws."""
    people = settings["participants"]
    spreads = {name: spread for name, (spread, _) in TRAITS.items()} | settings["population"]
    names = sorted(spreads)
    correlations = np.eye(len(names))
    for first, second, r in settings["correlations"]:
        correlations[names.index(first), names.index(second)] = correlations[
            names.index(second), names.index(first)
        ] = r
    if np.linalg.eigvalsh(correlations).min() <= 0:
        raise InputError("simulate.correlations: no cohort can have all of these correlations at once.")
    scores = rng.standard_normal((people, len(names)))
    if people > len(names):  # make the draws exactly uncorrelated, before they are given their correlations
        scores = np.linalg.qr(scores - scores.mean(axis=0)).Q
    quantiles = ((scores @ np.linalg.cholesky(correlations).T).argsort(axis=0).argsort(axis=0) + 0.5) / people

    return {
        name: at_quantiles(spreads[name], own, TRAITS[name][1] if name in TRAITS else model.limits(name), rng)
        for name, own in zip(names, quantiles.T, strict=True)
    }
