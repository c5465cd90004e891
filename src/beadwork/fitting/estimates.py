"""Each participant's parameters with their 95% intervals and warning flags: estimates.csv."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit, by_design
from beadwork.fitting.hierarchical import empirical_bayes
from beadwork.fitting.intervals import drop_for_95, profile_intervals
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.tables import on_bound, stored_fit
from beadwork.models.arrays import Array, Values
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
    ]
    return _joined(tables).reset_index(drop=True)


def estimate(fit: Fit, trials: Trials, participants: pd.Index, hierarchical: bool) -> pd.DataFrame:
    """A row per parameter and person. A habit has none, nor has a parameter that the person's design cannot measure."""
    tables = []
    for people, (model,) in by_design([fit.model], trials):
        if model.reported:
            values = {name: fit.values[name][people] for name in model.value_names}
            likelihood = Likelihood(model, trials.take(people))
            for name, columns in _estimates(likelihood, values, fit.converged[people], hierarchical).items():
                table = pd.DataFrame(
                    {"participant": participants[people], "model": model.name, "parameter": name} | columns
                )
                tables.append(table.set_axis(fit.model.reported.index(name) * len(trials) + people))
    return _joined(tables).sort_index()


def _estimates(likelihood: Likelihood, values: Values, converged: Array, hierarchical: bool) -> dict[str, Values]:
    """`at_bound` and `unidentified` describe a person's own data, whatever the population adds."""
    model = likelihood.model
    best, places = model.to_unit(values), model.places(model.reported)
    # Habits are about a rating's last digit, so they use up none of the freedom of its error.
    lows, highs = profile_intervals(likelihood, best, places, drop_for_95(likelihood.n, len(places)))
    posterior = empirical_bayes(likelihood, best) if hierarchical else None
    found = {}
    for name, at, low, high in zip(model.reported, places, lows.T, highs.T, strict=True):
        parameter, point = model.parameters[name], values[name]
        low, high = np.minimum(parameter.from_unit(low), point), np.maximum(parameter.from_unit(high), point)
        found[name] = {
            "estimate": point,
            "low": low,
            "high": high,
            "converged": converged,
            "at_bound": on_bound(best[:, at]),
            "unidentified": high - low > UNIDENTIFIED * (parameter.high - parameter.low),
        }
        if posterior:
            samples = parameter.from_unit(posterior.samples[..., at])
            low, high = np.quantile(samples, [0.025, 0.975], axis=0)
            agree = posterior.converged[:, at]
            found[name] |= {"estimate": samples.mean(axis=0), "low": low, "high": high, "converged": agree}
    return found


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    filled = [table for table in tables if len(table)]
    return pd.concat(filled) if filled else pd.DataFrame(columns=COLUMNS)
