"""Simulate people like the study's, on its own sequences, and see what fitting brings back."""

from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from beadwork.analysis.comparison import winners
from beadwork.config.settings import Settings
from beadwork.fitting.estimates import estimate
from beadwork.fitting.fit import fit_models
from beadwork.models.arrays import Values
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
        best = winners(np.column_stack([fit.aic for fit in refits]), np.column_stack([fit.k for fit in refits]))
        selected += [(model.name, number, models[at].name) for number, at in zip(numbers, best, strict=True)]
        found = estimate(refits[models.index(model)], simulated, numbers, settings["estimates"] == "hierarchical")
        if len(found):
            found = found.rename(columns={"participant": "simulation"})
            recovered.append(found.merge(_truth_table(model, truth, numbers))[RECOVERED])
    return {
        "recovered": pd.concat(recovered) if recovered else pd.DataFrame(columns=RECOVERED),
        "selected": pd.DataFrame(selected, columns=["simulated", "simulation", "selected"]),
    }


def _truth_table(model: Model, truth: Values, numbers: pd.Index) -> pd.DataFrame:
    tables = []
    for name, parameter in model.parameters.items():
        interior = np.abs(parameter.to_unit(truth[name]) - 0.5) < 0.5 - INTERIOR
        tables.append(
            pd.DataFrame({"simulation": numbers, "parameter": name, "true": truth[name], "interior": interior})
        )
    return pd.concat(tables)


def accuracy(true: pd.Series, found: pd.Series) -> dict[str, float | str]:
    if found.isna().all():
        return {"r": np.nan, "note": "this design cannot measure it"}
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
    from beadwork.analysis.statistics import correlation  # scipy.stats is slow to import, and only this needs it

    rows = []
    for model, own in recovered.groupby("model", sort=False):
        estimates = own.pivot(index="simulation", columns="parameter", values="estimate")
        for first, second in product(own["parameter"].unique(), repeat=2):
            found = correlation(estimates[first], estimates[second])
            tested = found if first != second else {}
            rows.append({"model": model, "parameter": first, "other": second, **tested, "r": found.get("estimate")})
    return pd.DataFrame(rows, columns=["model", "parameter", "other", "r", "n", "low", "high", "p", "note"])


def model_recovery(selected: pd.DataFrame) -> pd.DataFrame:
    """`share` is P(selected | simulated). `inversion` is P(simulated | selected), with equal priors."""
    names = selected["simulated"].unique()
    counts = pd.crosstab(selected["simulated"], selected["selected"]).reindex(index=names, columns=names, fill_value=0)
    table = {"share": counts.div(counts.sum(axis=1), axis=0).stack(), "inversion": (counts / counts.sum()).stack()}
    table["note"] = table["inversion"].isna().map({True: "this model was never selected", False: ""})
    return pd.DataFrame(table).reset_index()
