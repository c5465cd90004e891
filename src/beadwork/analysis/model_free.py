"""A study's model-free statistics. The participant is the unit of every test."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from beadwork.analysis.statistics import COLUMNS, Result, correlation, mean_test
from beadwork.config.settings import Settings
from beadwork.models.arrays import expit, logit

SCORE_NAMES = {
    "aq": "AQ",
    "pdi": "PDI yes count",
    "pdi_distress": "PDI distress",
    "pdi_preoccupation": "PDI preoccupation",
    "pdi_conviction": "PDI conviction",
    "pdi_total": "PDI total",
}
CLINICAL_AQ = 32

# Topic, test, the column of behaviour.csv, and what it is tested against.
BEHAVIOUR_TESTS = [
    ("left/right bias", "Share of beads for jar A, against a half", "beads_for_a", 0.5),
    ("left/right bias", "Draw-0 rating, against SB", "opening", "sb_opening"),
    ("left/right bias", "Draw-0 rating, against a half", "opening", 0.5),
    ("left/right bias", "Later ratings, against SB", "belief", "sb_belief"),
    ("left/right bias", "Later ratings, against a half", "belief", 0.5),
    ("updates", "Signed update, against 0", "update", 0.0),
    ("updates", "Signed update, against SB", "update", "sb_update"),
    ("updates", "Absolute update, against SB", "update_size", "sb_update_size"),
    ("updates", "Share of draws with no update, against SB", "no_update", "sb_no_update"),
    ("updates", "Share of updates the wrong way, against 0", "wrong_way", 0.0),
    ("updates", "Final confidence, against SB", "final_confidence", "sb_final_confidence"),
    ("prior use", "Draw-0 rating minus the prior, against 0", "prior_deviation", 0.0),
    ("prior use", "Its absolute value, against 0", "prior_distance", 0.0),
    ("prior use", "First absolute update, against SB", "first_update", "sb_first_update"),
]


def study_statistics(
    behaviour: pd.DataFrame, updates: pd.DataFrame, traits: pd.DataFrame, covariates: list[str], norms: Settings
) -> pd.DataFrame:
    rows: list[Result] = [{"topic": "sample", "test": "Participants", "method": "count", "n": len(behaviour)}]
    rows += [{"topic": "sample", **row} for name in covariates for row in _describe(traits[name])]
    scores = [score for score in SCORE_NAMES if traits[score].notna().any()]
    for score in scores:
        norm = norms.get(score, {}).get("general")
        test = SCORE_NAMES[score] + ("" if norm is None else ", against the general norm")
        rows.append({"topic": "questionnaires", "test": test, **mean_test(traits[score], norm)})
    if {"aq", "pdi"} <= set(scores):
        rows.append(
            {"topic": "questionnaires", "test": "AQ with PDI yes count", **correlation(traits["aq"], traits["pdi"])}
        )
    for topic, test, column, against in BEHAVIOUR_TESTS:
        if behaviour[column].notna().any():
            reference = behaviour[against] if isinstance(against, str) else against
            rows.append({"topic": topic, "test": test, **mean_test(behaviour[column], reference)})
    return pd.DataFrame([*rows, *_update_contrasts(updates)], columns=COLUMNS)


def _update_contrasts(updates: pd.DataFrame) -> Iterator[Result]:
    """Even plain Bayes moves less near the ends, so each contrast is tested against its own in the same design."""
    for split, rows in updates.groupby("split", sort=False):
        levels = rows["level"].unique()
        first, second, test = {
            "agreement": ("confirming", "disconfirming", "Update after confirming minus disconfirming beads"),
            "ratio": (levels[-1], levels[0], "Update at the highest minus the lowest likelihood ratio"),
            "position": (levels[-1], levels[0], "Update after the last minus the first beads"),
        }[str(split)]
        if first != second and {first, second} <= set(levels):
            one, other = (rows[rows["level"] == level].set_index("participant") for level in (first, second))
            people, bayes = (one[name] - other[name].reindex(one.index) for name in ("update", "sb_update"))
            note = "noisy ratings alone make this negative" if split == "agreement" else ""
            yield {"topic": "split updates", "test": f"{test}, against SB", "note": note, **mean_test(people, bayes)}


def update_table(updates: pd.DataFrame) -> pd.DataFrame:
    """The mean over people of each level's update, with its interval."""
    rows = []
    for (split, level), own in updates.groupby(["split", "level"], sort=False):
        found = mean_test(own["update"])
        rows.append(
            {"split": split, "level": level, "update": found["estimate"], "sb_update": own["sb_update"].mean(), **found}
        )
    return pd.DataFrame(rows, columns=["split", "level", "n", "update", "low", "high", "sb_update", "note"])


def _describe(covariate: pd.Series) -> Iterator[Result]:
    given = covariate.dropna()
    if len(given) and pd.api.types.is_numeric_dtype(given):
        yield {"test": f"{covariate.name} (from {given.min():g} to {given.max():g})", **mean_test(given)}
        return
    for category, count in given.value_counts().sort_index().items():
        yield {"test": f"{covariate.name}: {category}", "method": "share", "n": count, "estimate": count / len(given)}


def norm_table(traits: pd.DataFrame, norms: Settings, high_aq: int) -> pd.DataFrame:
    """The marks of the questionnaires figure."""
    rows = [(score, f"{group} mean", mean) for score, means in norms.items() for group, mean in means.items()]
    rows += [("aq", "high group from", high_aq), ("aq", "clinical cut-off", CLINICAL_AQ)]
    return pd.DataFrame([row for row in rows if traits[row[0]].notna().any()], columns=["score", "mark", "value"])


def closing_strategies(handfuls: pd.DataFrame) -> pd.DataFrame:
    """Whether each person is nearer to averaging the prior with the beads' share, or to combining them by Bayes."""
    rated = handfuls.dropna().astype({column: float for column in handfuls if column != "participant"})
    prior = rated["prior"].clip(1e-9, 1 - 1e-9)
    predictions = {
        "averaging": (prior + rated["share_for_a"]) / 2,
        "combining": expit(logit(prior) + rated["evidence"]),
    }
    squares = pd.DataFrame({f"rmse_{name}": (rated["belief"] - p) ** 2 for name, p in predictions.items()})
    people = squares.groupby(rated["participant"], sort=False)
    table = people.mean() ** 0.5
    gap = table["rmse_averaging"] - table["rmse_combining"]
    nearer = np.select([gap < -1e-9, gap > 1e-9], list(predictions), "neither")
    return table.assign(n=people.size(), nearer=nearer).reset_index()
