"""Parameter values for simulated people: from a spread in the config, or from a study's fits."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import ndtri

from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model

Spread = float | Mapping[str, float]


def draw_population(model: Model, spreads: Mapping[str, Spread], people: int, rng: np.random.Generator) -> Values:
    """A Latin hypercube: one person from each quantile of each spread, so that rare people get their share."""
    values = {}
    for name in (name for name in model.value_names if name in spreads):
        quantiles = (rng.permutation(people) + rng.random(people)) / people
        values[name] = at_quantiles(spreads[name], quantiles, model.limits(name), rng)
    return values


def at_quantiles(spread: Spread, quantiles: Array, bounds: tuple[float, float], rng: np.random.Generator) -> Array:
    """A number is the same for everyone, {low, high} is uniform, and {mean, sd} is normal within bounds."""
    if not isinstance(spread, Mapping):
        return np.full(len(quantiles), float(spread))
    if "low" in spread:
        return spread["low"] + quantiles * (spread["high"] - spread["low"])
    capped = (spread["mean"] + spread["sd"] * ndtri(quantiles)).clip(*bounds)
    return (capped + rng.normal(0, spread.get("jitter", 0), len(capped))).clip(*bounds)


def resample_fits(
    model: Model, fitted: Mapping[str, Any], jitter: float, people: int, rng: np.random.Generator
) -> Values:
    """Draw each parameter on its own from its fitted values, with a little noise on all but sigma."""
    values = {}
    for name in model.value_names:
        known = np.asarray(fitted.get(name, np.nan), dtype=float)
        if np.isnan(known).all():  # the design held it for everybody, or its slider had no such marks
            values[name] = np.full(people, model.parameters[name].neutral, dtype=float)
            continue
        drawn = rng.choice(known[~np.isnan(known)], people)
        values[name] = (drawn + rng.normal(0, jitter * (name != "sigma"), people)).clip(*model.limits(name))
    return values
