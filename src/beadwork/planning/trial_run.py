"""Run simulated people through a design, and fit them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.analysis.recovery import accuracy
from beadwork.fitting.fit import fit_models
from beadwork.models.arrays import Values
from beadwork.models.model import Model
from beadwork.models.trials import Trials
from beadwork.planning.sequences import Beads, as_trials
from beadwork.simulated.tasks import random_task

BATCH = 2000


def fitted_back(model: Model, trials: Trials, truth: Values, rng: np.random.Generator) -> Values:
    """`trials` holds everybody's own sequences, or one person's that all share. NaN is what those cannot measure."""
    people, parts = np.arange(len(truth["sigma"])), []
    for batch in np.split(people, range(BATCH, len(people), BATCH)):
        own = {name: values[batch] for name, values in truth.items()}
        parts.append(fit_models([model], model.simulate(trials.take(batch % len(trials)), own, rng))[0].estimates)
    return {name: np.concatenate([part[name] for part in parts]) for name in model.reported}


def design_recovery(
    model: Model, name: str, design: Sequence[Beads], truth: Values, rng: np.random.Generator
) -> pd.DataFrame:
    """Recovery under a design or, if it is empty, under the thesis's `task1` or `task2`."""
    people = len(truth["sigma"])
    trials = as_trials(design) if design else random_task(people, rng, stated_prior=name == "task2")
    size = {"sequences": trials.drawn.shape[2], "ratings": trials.counts[0], "n": people}
    rows = [
        {"design": name, "parameter": parameter, **size, **accuracy(pd.Series(truth[parameter]), pd.Series(found))}
        for parameter, found in fitted_back(model, trials, truth, rng).items()
    ]
    return pd.DataFrame(rows, columns=["design", "parameter", *size, "r", "bias", "rmse", "note"])
