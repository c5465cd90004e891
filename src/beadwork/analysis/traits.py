"""Tests of the focal model's parameters: against traits, between AQ groups, and against each other."""

import numpy as np
import pandas as pd
from scipy import stats
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.multitest import multipletests

from beadwork.analysis.comparison import scores_by
from beadwork.analysis.statistics import COLUMNS, Result, correlation, fisher_interval, median_difference, varies
from beadwork.config.settings import Settings
from beadwork.randomness import stream

TRAITS = ("aq", "pdi")
CONTRASTS = [("w_p", "w_s"), ("confirm_weight", "disconfirm_weight")]
TESTED = ["low", "high", "p", "p_holm"]
MARKS = ["recovery_r", "poor_recovery", "note"]


def parameter_tests(
    estimates: pd.DataFrame, recovery: pd.DataFrame, fits: pd.DataFrame, traits: pd.DataFrame, settings: Settings
) -> dict[str, pd.DataFrame]:
    marks = recovery[recovery["focal"].astype(bool)].rename(columns={"r": "recovery_r"})
    marks = marks[["model", "parameter", "recovery_r", "poor_recovery"]]
    own = estimates[estimates["model"].isin(marks["model"])]
    values = own.pivot(index="participant", columns="parameter", values="estimate")
    values = values.loc[own["participant"].unique(), list(marks["parameter"])]  # pivot sorts by pseudonym
    traits = traits.set_index("participant")
    high = traits["aq"].dropna() >= settings["high_aq"]
    grouped = fits.assign(group=fits["participant"].map(high.map({True: "high AQ", False: "low AQ"})))
    return {
        "trait_correlations": trait_correlations(values, traits, marks, settings),
        "group_differences": _group_differences(values, high, marks, settings["seed"]),
        "group_models": scores_by(grouped, "group"),
        "statistics": _describe(values, marks, settings["seed"]),
    }


def trait_correlations(
    values: pd.DataFrame, traits: pd.DataFrame, marks: pd.DataFrame, settings: Settings
) -> pd.DataFrame:
    """Each method is one family for Holm's correction."""
    rows, bound = [], np.arctanh(settings["equivalence_r"])
    for method in ["pearson", "spearman", *["adjusted"] * bool(settings["covariates"])]:
        family = []
        for trait in (trait for trait in TRAITS if traits[trait].notna().any()):
            for mark in marks.to_dict("records"):
                if method == "adjusted":
                    found = partial_correlation(
                        values[mark["parameter"]], traits[trait], traits[settings["covariates"]]
                    )
                else:
                    found = correlation(values[mark["parameter"]], traits[trait], method)
                if "z" in found:  # two one-sided tests, of which the nearer bound's decides
                    found["p_equivalence"] = stats.norm.sf((bound - abs(found["z"])) / found["z_error"])
                family.append({**mark, "trait": trait, "r": found.get("estimate"), **found})
        rows += _with_holm(family)
    return pd.DataFrame(
        rows, columns=["model", "parameter", "trait", "method", "n", "r", *TESTED, "p_equivalence", *MARKS]
    )


def partial_correlation(values: pd.Series, trait: pd.Series, covariates: pd.DataFrame) -> Result:
    """The trait's term in a regression of the parameter on it and the covariates, as a correlation."""
    data = pd.concat([values.rename("_value"), trait.rename("_trait"), covariates], axis=1).dropna()
    found: Result = {"method": "adjusted", "n": len(data)}
    design = pd.get_dummies(data.drop(columns="_value"), drop_first=True).astype(float).assign(_constant=1.0)
    rank = np.linalg.matrix_rank(design) if len(data) else 0
    if len(data) < rank + 2:
        return found | {"note": "too few people for this many covariates"}
    if not varies(data["_value"]) or np.linalg.matrix_rank(design.drop(columns="_trait")) == rank:
        return found | {"note": "one of the two is the same for everyone, given the covariates"}
    fitted = OLS(data["_value"].astype(float), design).fit()
    t, spare = fitted.tvalues["_trait"], fitted.df_resid
    return found | {"p": fitted.pvalues["_trait"]} | fisher_interval(t / np.sqrt(t**2 + spare), (spare - 1) ** -0.5)


def _with_holm(family: list[Result]) -> list[Result]:
    tested = [row for row in family if "p" in row]
    adjusted = multipletests([row["p"] for row in tested], method="holm")[1] if tested else []
    for row, p in zip(tested, adjusted, strict=True):
        row["p_holm"] = p
    return family


def _group_differences(values: pd.DataFrame, high: pd.Series, marks: pd.DataFrame, seed: int) -> pd.DataFrame:
    rows = []
    for mark in marks.to_dict("records") if len(high) else []:
        own = values[mark["parameter"]].reindex(high.index)  # empty for someone whose design cannot measure it
        above, below = own[high].dropna(), own[~high].dropna()
        found = median_difference(above, below, stream(seed, "groups", mark["parameter"]))
        rows.append({**mark, "n_high": len(above), "n_low": len(below), **found})
    columns = ["model", "parameter", "n", "n_high", "n_low", "value", "reference", "estimate", *TESTED, *MARKS]
    names = {"value": "median_high", "reference": "median_low", "estimate": "difference"}
    return pd.DataFrame(_with_holm(rows), columns=columns).rename(columns=names)


def _describe(values: pd.DataFrame, marks: pd.DataFrame, seed: int) -> pd.DataFrame:
    poor = marks.set_index("parameter")["poor_recovery"]
    rows = []
    for name, own in values.items():
        low, median, high = own.quantile([0.25, 0.5, 0.75])
        found = {"method": "median and quartiles", "n": own.count(), "estimate": median, "low": low, "high": high}
        rows.append({"topic": "parameters", "test": name, "poor_recovery": poor[name], **found})
    for first, second in (pair for pair in CONTRASTS if set(pair) <= set(values)):
        both, rng = values[[first, second]].dropna(), stream(seed, "contrast", first)
        pair = both[first], both[second]
        shared = {
            "topic": "contrast",
            "test": f"{first} against {second}",
            "poor_recovery": poor[first] or poor[second],
        }
        tests = [median_difference(*pair, rng), median_difference(*pair, rng, paired=True), correlation(*pair)]
        rows += [shared | found for found in tests]
    return pd.DataFrame(rows, columns=[*COLUMNS[:-1], "poor_recovery", "note"])
