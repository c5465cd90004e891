"""Model-free measures of ratings. People, plain Bayes and simulations are all measured by this code."""

from dataclasses import replace

import numpy as np
import pandas as pd

from beadwork.models.arrays import Array, Values
from beadwork.models.names import build_model
from beadwork.models.trials import Trials

# Bin edges fall between the steps of the usual slider, and an update of 0 has a bin to itself.
UPDATE_EDGES = np.arange(-0.015, 0.51, 0.02)
EDGES = {
    "final_confidence": np.append(np.arange(0, 0.5, 0.05) - 1e-9, 0.5),
    "update_size": UPDATE_EDGES,
    "first_update": UPDATE_EDGES,
    "prior_distance": UPDATE_EDGES,
}


def rating_before(trials: Trials) -> Array:
    """What each bead's update counts from. With no draw-0 rating, that is the middle only if the prior is 0.5 too."""
    start = np.where(np.isnan(trials.opening) & (trials.prior == 0.5), 0.5, trials.opening)
    return np.concatenate([start[None], trials.rating[:-1]])


def measures(trials: Trials, step: float) -> Values:
    """Each measure wherever it is defined and NaN elsewhere, in arrays ending in (person, sequence)."""
    update = trials.rating - rating_before(trials)
    informative = np.where(np.isnan(update) | (trials.evidence == 0), np.nan, 1.0)
    moved = np.abs(update) >= step / 2
    last = np.take_along_axis(trials.rating, trials.drawn.sum(axis=0)[None] - 1, axis=0)[0]
    deviation = trials.opening - trials.prior
    return {
        "beads_for_a": np.where(trials.evidence == 0, np.nan, trials.evidence > 0),
        "belief": trials.rating,
        "opening": trials.opening,
        "update": update,
        "update_size": np.abs(update),
        "no_update": informative * ~moved,
        "wrong_way": informative * (moved & (update * trials.evidence < 0)),
        "final_confidence": np.abs(last - 0.5),
        "prior_deviation": deviation,
        "prior_distance": np.abs(deviation),
        "first_update": np.where(np.isnan(trials.opening), np.nan, np.abs(update[0])),
    }


def person_means(measured: Values) -> pd.DataFrame:
    means = {}
    for name, values in measured.items():
        others = (0, 2) if values.ndim == 3 else 1
        counts = (~np.isnan(values)).sum(axis=others)
        means[name] = np.nansum(values, axis=others) / np.where(counts, counts, np.nan)
    return pd.DataFrame(means)


def bin_shares(values: Array, edges: Array) -> Array:
    """The last bin also holds everything above it."""
    given = np.minimum(values[~np.isnan(values)], edges[-1])
    return np.histogram(given, edges)[0] / max(len(given), 1)


def distribution(measure: str, source: str, shares: Array) -> pd.DataFrame:
    edges = EDGES[measure].round(6) + 0.0
    return pd.DataFrame({"measure": measure, "source": source, "low": edges[:-1], "high": edges[1:], "share": shares})


def plain_bayes(trials: Trials) -> Trials:
    """What SB would have answered, wherever the person answered."""
    beliefs = build_model("SB").predict(trials, {})[1:]
    opening = np.where(np.isnan(trials.opening), np.nan, trials.prior)
    return replace(trials, rating=np.where(trials.scored, beliefs, np.nan), opening=opening)


def describe_behaviour(trials: Trials, participants: pd.Index, step: float) -> dict[str, pd.DataFrame]:
    ideal = plain_bayes(trials)
    people, bayes = measures(trials, step), measures(ideal, step)
    # On a slider, even plain Bayes leaves some small updates unmade.
    on_slider = {name: np.rint(getattr(ideal, name) / step) * step for name in ("rating", "opening")}
    bayes["no_update"] = measures(replace(ideal, **on_slider), step)["no_update"]
    same_for_bayes = ["beads_for_a", "wrong_way", "prior_deviation", "prior_distance"]
    table = person_means(people).join(person_means(bayes).drop(columns=same_for_bayes).add_prefix("sb_"))
    table.insert(0, "participant", participants)
    table.insert(1, "sequences", trials.order.max(axis=1) + 1)
    table.insert(2, "ratings", trials.counts)
    shown = [(name, "people", people[name]) for name in EDGES]
    shown += [(name, "SB", bayes[name]) for name in EDGES if name != "prior_distance"]
    binned = pd.concat(distribution(name, source, bin_shares(values, EDGES[name])) for name, source, values in shown)
    of_prior = binned["measure"].isin(["prior_distance", "first_update"])
    opened = not np.isnan(trials.opening).all()
    return {"behaviour": table, "distributions": binned[~of_prior], "prior_distributions": binned[of_prior & opened]}
