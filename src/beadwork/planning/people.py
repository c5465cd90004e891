"""The people whom a planned study expects."""

import numpy as np
import pandas as pd

from beadwork.config.settings import Settings
from beadwork.models.arrays import Values
from beadwork.models.model import Model
from beadwork.simulated.population import draw_population, resample_fits

PILOT_JITTER = 0.02  # as in recovery


def expected_people(
    model: Model, population: Settings, pilot_fits: pd.DataFrame, people: int, rng: np.random.Generator
) -> Values:
    """A parameter with a spread in the config follows it. The others come from the pilot's participants."""
    values = {}
    if len(pilot_fits):
        own = pilot_fits[pilot_fits["model"] == model.name]
        values = resample_fits(model, dict(own.items()), PILOT_JITTER, people, rng)
    return values | draw_population(model, population, people, rng)
