"""What the fitted models predict for each draw, and how their simulations compare with the people."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from beadwork.analysis.behaviour import EDGES, bin_shares, distribution, measures, person_means
from beadwork.analysis.recovery import accuracy
from beadwork.analysis.splits import Splitter
from beadwork.fitting.tables import stored_fit
from beadwork.models.arrays import Values
from beadwork.models.checking import KEYS
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.models.trials import Trials
from beadwork.progress import progress
from beadwork.randomness import stream

BINS = 20
REPLICATES = 40
CHECKED = ["update_size", "no_update", "final_confidence"]
BINNED = ["update_size", "final_confidence"]


def predict_draws(
    responses: pd.DataFrame, fits: pd.DataFrame, models: Sequence[Model], focal: Model
) -> dict[str, pd.DataFrame]:
    layout, table = Layout(responses), responses[[*KEYS, "belief"]].copy()
    for model in models:
        beliefs = model.predict(layout.trials, stored_fit(fits, model, layout.participants).values)
        table[model.name] = layout.column(beliefs, responses["prior"].to_numpy()).round(6)

    rated = table[table["draw"] > 0].dropna()
    edges = np.linspace(0, 1, BINS + 1).round(9)
    counts = np.histogram2d(rated[focal.name], rated["belief"], (edges, edges))[0]
    bins = pd.DataFrame(
        {
            "model": focal.name,
            "predicted": edges[:-1].repeat(BINS),
            "rated": np.tile(edges[:-1], BINS),
            "share": (counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)).ravel(),
            "r": accuracy(rated["belief"], rated[focal.name])["r"],
        }
    )
    rmse = ((rated["belief"] - rated[focal.name]) ** 2).groupby(rated["participant"], sort=False).mean() ** 0.5
    errors = rmse.rename("rmse").reset_index().assign(model=focal.name)
    return {"predictions": table, "prediction_bins": bins, "prediction_errors": errors}


def predictive_checks(
    responses: pd.DataFrame, fits: pd.DataFrame, models: Sequence[Model], step: float, seed: int
) -> dict[str, pd.DataFrame]:
    """Simulate the whole study again and again from each model's fits, and measure it as the people were."""
    layout = Layout(responses)
    splitter = Splitter(layout.trials)
    summaries = {"people": [_summary(layout.trials, splitter, step)]}
    for model in progress(models, "Predictive checks"):
        values, rng = stored_fit(fits, model, layout.participants).values, stream(seed, "checks", model.name)
        runs = (model.simulate(layout.trials, values, rng) for _ in range(REPLICATES))
        summaries[model.name] = [_summary(run.with_ratings(run.ratings.clip(0, 1)), splitter, step) for run in runs]

    rows, binned = [], []
    for source, replicates in summaries.items():
        for measure in replicates[0].means:
            means = np.array([replicate.means[measure] for replicate in replicates])
            if len(means := means[~np.isnan(means)]):  # a level that nobody met has none
                rows.append((source, *measure, means.mean(), *np.quantile(means, [0.025, 0.975])))
        for name in BINNED:
            shares = np.mean([replicate.shares[name] for replicate in replicates], axis=0)
            binned.append(distribution(name, source, shares))
    checks = pd.DataFrame(rows, columns=["source", "measure", "split", "level", "mean", "low", "high"])
    return {"predictive_checks": checks, "predictive_distributions": pd.concat(binned)}


class _Summary(NamedTuple):
    means: dict[tuple[str, str, str], float]  # over people, by measure, split and level
    shares: Values  # of each bin, by measure


def _summary(trials: Trials, splitter: Splitter, step: float) -> _Summary:
    measured = measures(trials, step)
    overall = person_means({name: measured[name] for name in CHECKED}).mean()
    means = {(name, "", ""): mean for name, mean in overall.items()}
    for (split, level), mean in splitter.means(trials).mean().items():
        means[f"update: {split} {level}", split, level] = mean
    return _Summary(means, {name: bin_shares(measured[name], EDGES[name]) for name in BINNED})
