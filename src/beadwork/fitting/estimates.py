"""Each participant's parameters with their 95% intervals and warning flags: estimates.csv."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit
from beadwork.fitting.hierarchical import empirical_bayes
from beadwork.fitting.intervals import drop_for_95, profile_intervals
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import Objective
from beadwork.fitting.tables import on_bound, stored_fit
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.models.trials import Trials
from beadwork.progress import progress

COLUMNS = ["participant", "model", "parameter", "estimate", "low", "high", "converged", "at_bound", "unidentified"]
UNIDENTIFIED = 0.8  # the share of a parameter's range that its interval may cover
NORMAL_DROP = 1.96**2 / 2


def estimate_responses(
    responses: pd.DataFrame, fits: pd.DataFrame, models: Sequence[Model], hierarchical: bool
) -> pd.DataFrame:
    layout = Layout(responses)
    tables = [
        estimate(stored_fit(fits, model, layout.participants), layout.trials, layout.participants, hierarchical)
        for model in progress(models, "Intervals")
        if model.k
    ]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=COLUMNS)


def estimate(fit: Fit, trials: Trials, participants: pd.Index, hierarchical: bool) -> pd.DataFrame:
    model, likelihood = fit.model, Likelihood(fit.model, trials)
    objective: Objective = likelihood
    unit, converged, drop = fit.unit, fit.converged, drop_for_95(fit.n, model.k)
    if hierarchical:
        objective, (unit, _, converged, _) = empirical_bayes(likelihood, fit.unit)
        drop = np.full(len(unit), NORMAL_DROP)
    values, low, high = (model.from_unit(point) for point in (unit, *profile_intervals(objective, unit, drop)))
    tables = []
    for at, (name, parameter) in enumerate(model.parameters.items()):
        vague = high[name] - low[name] > UNIDENTIFIED * (parameter.high - parameter.low)
        point = values[name] if hierarchical else fit.values[name]
        ends = np.minimum(low[name], point), np.maximum(high[name], point)
        columns = [participants, model.name, name, point, *ends, converged, on_bound(unit[:, at]), vague]
        tables.append(pd.DataFrame(dict(zip(COLUMNS, columns, strict=True))))
    return pd.concat(tables, ignore_index=True)
