"""Fits as the table fits.csv, and back."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit, fits_by_size
from beadwork.models.arrays import Array
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.progress import progress

BATCH = 1000  # people fitted at a time, which bounds memory
ON_BOUND = 1e-6


def fit_responses(responses: pd.DataFrame, models: Sequence[Model]) -> pd.DataFrame:
    """One row per participant and model. People with no rating after a bead get none."""
    layout = Layout(responses)
    rated = np.flatnonzero(layout.trials.counts)
    if not len(rated):
        return pd.DataFrame(columns=["participant", "model"])
    batches = np.split(rated, range(BATCH, len(rated), BATCH))
    fits = ((batch, fit) for batch in batches for fit in fits_by_size(models, layout.trials.take(batch)))
    tables = [
        fit_table(fit, layout.participants[batch]).set_axis(batch * len(models) + models.index(fit.model))
        for batch, fit in progress(fits, "Fitting", total=len(batches) * len(models))
    ]
    return pd.concat(tables).sort_index().reset_index(drop=True)


def fit_table(fit: Fit, participants: pd.Index) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "participant": participants,
            "model": fit.model.name,
            "n": fit.n,
            "k": fit.model.k,
            "nll": fit.nll,
            "aic": fit.aic,
            "bic": fit.bic,
            "sigma": fit.values["sigma"],
            "converged": fit.converged,
            "at_bound": on_bound(fit.unit).any(axis=1),
        }
        | fit.values
    )


def on_bound(unit: Array) -> Array:
    return np.minimum(unit, 1 - unit) < ON_BOUND


def stored_fit(fits: pd.DataFrame, model: Model, participants: pd.Index) -> Fit:
    """A model's rows of fits.csv, in the order of `participants`."""
    rows = fits[fits["model"] == model.name].set_index("participant").loc[participants]
    values = {name: rows[name].to_numpy(float) for name in model.value_names}
    return Fit(model, model.to_unit(values), values, *(rows[name].to_numpy() for name in ("nll", "n", "converged")))
