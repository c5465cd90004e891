"""Simulate people like the study's, on its own sequences, and see what fitting brings back."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.analysis.comparison import winners
from beadwork.config.settings import Settings
from beadwork.fitting.estimates import estimate
from beadwork.fitting.fit import fit_models
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.progress import progress
from beadwork.randomness import stream
from beadwork.simulated.population import resample_fits

RECOVERED = ["model", "simulation", "parameter", "true", "estimate", "low", "high", "interior"]
INTERIOR = 0.05  # of the range, from each bound, on the scale that the fitter uses


def recover(
    responses: pd.DataFrame,
    fits: pd.DataFrame,
    models: Sequence[Model],
    generating: Sequence[Model],
    focal: Model,
    settings: Settings,
) -> dict[str, pd.DataFrame]:
    """For each generating model, every model is fitted to its simulations and AIC picks one."""
    trials, count = Layout(responses).trials, settings["simulations"]
    sigmas = fits.loc[fits["model"] == focal.name, "sigma"]
    numbers = pd.RangeIndex(1, count + 1)
    recovered, selected = [], []
    for model in progress(generating, "Recovery"):
        rng = stream(settings["seed"], "recovery", model.name)
        fitted = dict(fits[fits["model"] == model.name].items()) | {"sigma": sigmas}
        truth = resample_fits(model, fitted, settings["jitter"], count, rng)
        simulated = model.simulate(trials.take(rng.choice(np.arange(len(trials)), count)), truth, rng)
        refits = fit_models(models, simulated)
        best = winners(np.column_stack([fit.aic for fit in refits]), [other.k for other in models])
        selected += [(model.name, number, models[at].name) for number, at in zip(numbers, best, strict=True)]
        if model.k:
            found = estimate(refits[models.index(model)], simulated, numbers, settings["estimates"] == "hierarchical")
            found["true"] = np.concatenate([truth[name] for name in model.parameters])
            found["interior"] = np.abs(model.to_unit(truth).T.ravel() - 0.5) < 0.5 - INTERIOR
            recovered.append(found.rename(columns={"participant": "simulation"})[RECOVERED])
    return {
        "recovered": pd.concat(recovered) if recovered else pd.DataFrame(columns=RECOVERED),
        "selected": pd.DataFrame(selected, columns=["simulated", "simulation", "selected"]),
    }


def accuracy(true: pd.Series, found: pd.Series) -> dict[str, float | str]:
    error = found - true
    row: dict[str, float | str] = {"bias": error.mean(), "rmse": np.sqrt((error**2).mean())}
    if min(np.ptp(true), np.ptp(found)) < 1e-9:
        return row | {"r": np.nan, "note": "r is undefined, since the parameter is the same for everyone"}
    return row | {"r": true.corr(found)}


def parameter_recovery(recovered: pd.DataFrame, focal: Model, poor_below: float) -> pd.DataFrame:
    rows = []
    for (model, parameter), own in recovered.groupby(["model", "parameter"], sort=False):
        inner = own[own["interior"]]
        row = {"model": model, "parameter": parameter, "n": len(own), "n_interior": len(inner)}
        row |= {"coverage": inner["true"].between(inner["low"], inner["high"]).mean()}
        row |= {"note": "" if len(inner) else "no true value is away from the bounds"}
        rows.append(row | accuracy(own["true"], own["estimate"]))
    table = pd.DataFrame(
        rows, columns=["model", "parameter", "n", "r", "bias", "rmse", "coverage", "n_interior", "note"]
    )
    return table.assign(poor_recovery=~(table["r"] >= poor_below), focal=table["model"] == focal.name)


def recovered_correlations(recovered: pd.DataFrame) -> pd.DataFrame:
    """The true values are drawn independently, so a correlation between estimates shows a trade-off."""
    rows = []
    for model, own in recovered.groupby("model", sort=False):
        matrix = own.pivot(index="simulation", columns="parameter", values="estimate").corr()
        names = own["parameter"].unique()
        rows += [(model, first, second, matrix.loc[first, second]) for first in names for second in names]
    return pd.DataFrame(rows, columns=["model", "parameter", "other", "r"])


def model_recovery(selected: pd.DataFrame) -> pd.DataFrame:
    """`share` is P(selected | simulated). `inversion` is P(simulated | selected), with equal priors."""
    names = selected["simulated"].unique()
    counts = pd.crosstab(selected["simulated"], selected["selected"]).reindex(index=names, columns=names, fill_value=0)
    table = {"share": counts.div(counts.sum(axis=1), axis=0).stack(), "inversion": (counts / counts.sum()).stack()}
    table["note"] = table["inversion"].isna().map({True: "this model was never selected", False: ""})
    return pd.DataFrame(table).reset_index()
