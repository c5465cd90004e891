"""Power, by simulating the whole chain: trait, true parameter, ratings, fit, test.

A pool of people is simulated and fitted once. Each simulated study recruits from the pool and draws its
recruits' traits afresh, so the true correlation is exactly the one asked for.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import stats

from beadwork.config.settings import Settings
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.planning.sequences import Beads, as_trials
from beadwork.planning.trial_run import fitted_back

SIZES = 22
CELLS = 500_000  # studies x recruits simulated at a time


def session_power(
    model: Model, design: Sequence[Beads], sequences: int, truth: Values, settings: Settings, rng: np.random.Generator
) -> pd.DataFrame:
    """The power of a session of the design's first `sequences`; a longer one starts the design again."""
    trials = as_trials([design[at % len(design)] for at in range(sequences)])
    true, found = truth[settings["parameter"]], fitted_back(model, trials, truth, rng)[settings["parameter"]]
    found = np.nan_to_num(found)  # a session too short to measure it gives everybody the same value
    ratings = int(trials.counts[0])
    recovery = np.corrcoef(true, found)[0, 1] if np.ptp(found) else 0.0
    return power_curves(true, found, settings, rng).assign(
        sequences=sequences,
        ratings=ratings,
        minutes=settings["fixed_minutes"] + (ratings + sequences) * settings["seconds_per_rating"] / 60,
        recovery_r=recovery,
        observed_r=settings["true_r"] * np.sqrt(settings["trait_reliability"]) * recovery,
    )


def power_curves(true: Array, found: Array, settings: Settings, rng: np.random.Generator) -> pd.DataFrame:
    """The share of simulated studies that reject, by test and by the number recruited."""
    most, studies = settings["max_participants"], settings["studies"]
    sizes = np.unique(np.geomspace(10, most, SIZES).round().astype(int))
    link, standard = settings["true_r"] * np.sqrt(settings["trait_reliability"]), stats.zscore(true)

    def recruit(*shape: int) -> tuple[Array, Array]:
        who = rng.integers(len(true), size=shape)
        return link * standard[who] + np.sqrt(1 - link**2) * rng.standard_normal(shape), found[who]

    cutoff = np.quantile(recruit(CELLS)[0], 1 - settings["high_share"])
    rejections, batch = np.zeros((2, len(sizes))), CELLS // most
    for done in range(0, studies, batch):
        trait, estimate = recruit(min(batch, studies - done), most)
        kept = rng.random(trait.shape) >= settings["attrition"]
        for at, n in enumerate(sizes):
            own = estimate[:, :n], kept[:, :n]
            p = np.array([pearson_p(trait[:, :n], *own), mann_whitney_p(trait[:, :n] > cutoff, *own)])
            rejections[:, at] += (p < settings["alpha"] / settings["tests"]).sum(axis=1)

    rows = [
        (test, n, count / studies, *stats.binomtest(int(count), studies).proportion_ci(method="wilson"))
        for test, counts in zip(("correlation", "group_difference"), rejections, strict=True)
        for n, count in zip(sizes, counts, strict=True)
    ]
    return pd.DataFrame(rows, columns=["test", "participants", "power", "low", "high"])


def pearson_p(x: Array, y: Array, kept: Array) -> Array:
    """One p a row, over the kept cells, whose number varies. NaN, which never rejects, if there is no test."""
    n = kept.sum(axis=1)
    with np.errstate(all="ignore"):
        x, y = ((v - (v * kept).sum(axis=1, keepdims=True) / n[:, None]) * kept for v in (x, y))
        r = np.vecdot(x, y) / np.sqrt(np.vecdot(x, x) * np.vecdot(y, y))
        return 2 * stats.t.sf(np.abs(r) * np.sqrt((n - 2) / (1 - r**2)), n - 2)


def mann_whitney_p(high: Array, values: Array, kept: Array) -> Array:
    """The normal approximation, corrected for ties and continuity."""
    n, n_high = kept.sum(axis=1), (high & kept).sum(axis=1)
    ranks = (stats.rankdata(np.where(kept, values, np.inf), axis=1) - (n[:, None] + 1) / 2) * kept
    with np.errstate(all="ignore"):
        variance = n_high * (n - n_high) / (n * (n - 1)) * np.vecdot(ranks, ranks)
        return 2 * stats.norm.sf((np.abs((ranks * high).sum(axis=1)) - 0.5) / np.sqrt(variance))


def recruits_needed(sizes: Array, power: Array, wanted: float) -> float:
    """Where a curve first reaches `wanted`. Its probit is nearly linear in the root of the sample size."""
    if power.max() < wanted:
        return np.nan
    at = int((power >= wanted).argmax())
    around = slice(max(at - 1, 0), at + 1)
    probits = stats.norm.ppf(power[around].clip(1e-4, 1 - 1e-4))
    return np.ceil((np.interp(stats.norm.ppf(wanted), probits, np.sqrt(sizes[around])) ** 2).round(6))


def sample_sizes(curves: pd.DataFrame, wanted: float) -> pd.DataFrame:
    """The recruits that each session length needs, with the cheapest in participant hours marked."""
    rows = []
    for _, curve in curves.groupby(["test", "sequences"]):
        row = dict(curve.iloc[0][["test", "sequences", "ratings", "recovery_r", "observed_r", "minutes"]])
        for name, column in (("participants", "power"), ("low", "high"), ("high", "low")):
            row[name] = recruits_needed(curve["participants"].to_numpy(), curve[column].to_numpy(), wanted)
        rows.append(row | {"note": "needs more than max_participants" if np.isnan(row["high"]) else ""})
    table = pd.DataFrame(rows).astype(dict.fromkeys(("participants", "low", "high"), "Int64"))
    hours = table["participants"].astype(float) * table["minutes"] / 60
    table.insert(9, "hours", hours)
    table.insert(10, "cheapest", hours.groupby(table["test"]).rank(method="first") == 1)
    return table
