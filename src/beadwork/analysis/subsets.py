"""Refits to half of each person's sequences: early against late, and odd against even."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import fit_models
from beadwork.fitting.tables import fit_table
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.progress import progress


def fit_subsets(responses: pd.DataFrame, models: Sequence[Model]) -> pd.DataFrame:
    layout = Layout(responses)
    able = np.flatnonzero(layout.trials.order.max(axis=1) > 0)
    if not len(able):
        return pd.DataFrame(columns=["participant", "model", "half"])
    trials = layout.trials.take(able)
    early, odd = 2 * trials.order <= trials.order.max(axis=1, keepdims=True), trials.order % 2 == 0
    halves = {"first": early, "second": ~early, "odd": odd, "even": ~odd}
    tables = [
        fit_table(fit, layout.participants[able]).assign(half=half)
        for half in progress(halves, "Fitting halves")
        for fit in fit_models(models, trials.only(halves[half]))
    ]
    return pd.concat(tables).sort_index(kind="stable")
