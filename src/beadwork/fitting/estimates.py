"""Each participant's parameters with their 95% intervals and warning flags: estimates.csv."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit
from beadwork.fitting.hierarchical import empirical_bayes
from beadwork.fitting.intervals import drop_for_95, profile_intervals
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.tables import on_bound, stored_fit
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.models.trials import Trials
from beadwork.progress import progress

COLUMNS = ["participant", "model", "parameter", "estimate", "low", "high", "converged", "at_bound", "unidentified"]
UNIDENTIFIED = 0.8  # the share of a parameter's range that its interval may cover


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
    """`at_bound` and `unidentified` describe a person's own data, whatever the population adds."""
    model, likelihood = fit.model, Likelihood(fit.model, trials)
    low, high = map(model.from_unit, profile_intervals(likelihood, fit.unit, drop_for_95(fit.n, model.k)))
    posterior = empirical_bayes(likelihood, fit.unit) if hierarchical else None
    tables = []
    for at, (name, parameter) in enumerate(model.parameters.items()):
        if posterior:
            samples = parameter.from_unit(posterior.samples[..., at])
            found = [samples.mean(axis=0), *np.quantile(samples, [0.025, 0.975], axis=0), posterior.converged]
        else:
            point = fit.values[name]
            found = [point, np.minimum(low[name], point), np.maximum(high[name], point), fit.converged]
        vague = high[name] - low[name] > UNIDENTIFIED * (parameter.high - parameter.low)
        columns = [participants, model.name, name, *found, on_bound(fit.unit[:, at]), vague]
        tables.append(pd.DataFrame(dict(zip(COLUMNS, columns, strict=True))))
    return pd.concat(tables, ignore_index=True)
