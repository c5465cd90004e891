"""Each participant's parameters with their 95% intervals and warning flags: estimates.csv."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.fitting.fit import Fit, by_design
from beadwork.fitting.hierarchical import empirical_bayes
from beadwork.fitting.intervals import drop_for_95, profile_intervals
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.tables import on_bound, stored_fit
from beadwork.models.arrays import Values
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
    """A row per parameter and person. A habit has none, nor has a parameter that the person's design cannot measure.

    `at_bound` and `unidentified` describe a person's own data, whatever the population adds.
    """
    pooled = _posterior_summaries(fit, trials) if hierarchical else {}
    tables = []
    for people, (model,) in by_design([fit.model], trials):
        values = {name: fit.values[name][people] for name in model.value_names}
        for name, own in _profiled(model, trials.take(people), values).items():
            own["converged"] = fit.converged[people]
            own |= {column: everybodys[people] for column, everybodys in pooled.get(name, {}).items()}
            table = pd.DataFrame({"participant": participants[people], "model": model.name, "parameter": name} | own)
            tables.append(table.set_axis(fit.model.reported.index(name) * len(trials) + people)[COLUMNS])
    return _joined(tables).sort_index()


def _profiled(model: Model, trials: Trials, values: Values) -> dict[str, Values]:
    if not model.reported:
        return {}
    likelihood, best, places = Likelihood(model, trials), model.to_unit(values), model.places(model.reported)
    # Habits are about a rating's last digit, so they use up none of the freedom of its error.
    lows, highs = profile_intervals(likelihood, best, places, drop_for_95(likelihood.n, len(places)))
    found = {}
    for name, at, low, high in zip(model.reported, places, lows.T, highs.T, strict=True):
        parameter, point = model.parameters[name], values[name]
        low, high = np.minimum(parameter.from_unit(low), point), np.maximum(parameter.from_unit(high), point)
        vague = high - low > UNIDENTIFIED * (parameter.high - parameter.low)
        found[name] = {
            "estimate": point,
            "low": low,
            "high": high,
            "at_bound": on_bound(best[:, at]),
            "unidentified": vague,
        }
    return found


def _posterior_summaries(fit: Fit, trials: Trials) -> dict[str, Values]:
    """Everybody is in one population, which supplies what only other people's designs can measure."""
    model = fit.model.for_design({feature for feature, has in trials.design().items() if not has.any()})
    if not model.reported:
        return {}
    posterior = empirical_bayes(Likelihood(model, trials), model.to_unit(fit.values))
    found = {}
    for name, at in zip(model.reported, model.places(model.reported), strict=True):
        samples = model.parameters[name].from_unit(posterior.samples[..., at])
        low, high = np.quantile(samples, [0.025, 0.975], axis=0)
        found[name] = {
            "estimate": samples.mean(axis=0),
            "low": low,
            "high": high,
            "converged": posterior.converged[:, at],
        }
    return found


def _joined(tables: list[pd.DataFrame]) -> pd.DataFrame:
    filled = [table for table in tables if len(table)]
    return pd.concat(filled) if filled else pd.DataFrame(columns=COLUMNS)
