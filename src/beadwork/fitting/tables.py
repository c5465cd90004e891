"""Fits as the table fits.csv, and back."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit, fit_models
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
    tables = [
        fit_table(fit, layout.participants[batch]).set_axis(batch * len(models) + at)  # by person, then by model
        for batch in progress(np.split(rated, range(BATCH, len(rated), BATCH)), "Batches of people")
        for at, fit in enumerate(fit_models(models, layout.trials.take(batch)))
    ]
    return pd.concat(tables).sort_index().reset_index(drop=True)


def fit_table(fit: Fit, participants: pd.Index) -> pd.DataFrame:
    habits = np.array([parameter.habit for parameter in fit.model.parameters.values()], dtype=bool)
    return pd.DataFrame(
        {
            "participant": participants,
            "model": fit.model.name,
            "n": fit.n,
            "k": fit.k,
            "nll": fit.nll,
            "aic": fit.aic,
            "bic": fit.bic,
            "sigma": fit.values.get("sigma", np.nan),
            "converged": fit.converged,
            "at_bound": (on_bound(fit.unit) & ~fit.held & ~habits).any(axis=1),
        }
        | fit.estimates
    )


def on_bound(unit: Array) -> Array:
    return np.minimum(unit, 1 - unit) < ON_BOUND


def stored_fit(fits: pd.DataFrame, model: Model, participants: pd.Index) -> Fit:
    """A model's rows of fits.csv, in the order of `participants`."""
    rows = fits[fits["model"] == model.name].set_index("participant").loc[participants]
    values = {name: rows[name].to_numpy(float) for name in model.value_names}
    held = np.zeros((len(rows), model.k), dtype=bool)
    for at, (name, parameter) in enumerate(model.parameters.items()):
        held[:, at] = np.isnan(values[name])
        values[name] = np.where(held[:, at], parameter.neutral or 0, values[name])
    nll, n, converged = (rows[name].to_numpy() for name in ("nll", "n", "converged"))
    return Fit(model, model.to_unit(values), values, held, nll, n, converged)


def held_for_all(fits: pd.DataFrame, model: Model) -> set[str]:
    """The parameters of which a table like fits.csv has no estimate at all."""
    rows = fits[fits["model"] == model.name]
    return {name for name in model.parameters if rows[name].isna().all()}
