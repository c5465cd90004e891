"""The tests that the analyses share. Each gives n, an estimate, a 95% interval and p, or a note on why not."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from beadwork.models.arrays import Array

Result = dict[str, Any]

COLUMNS = ["topic", "test", "method", "n", "value", "reference", "estimate", "low", "high", "p", "note"]
Z_95 = stats.norm.ppf(0.975)


def varies(values: pd.Series | Array) -> bool:
    return len(values) > 1 and np.ptp(values) > 1e-9


def mean_test(values: pd.Series, reference: pd.Series | float | None = None) -> Result:
    """A t test of the mean against a number or a paired series. With no reference, the mean alone."""
    pair = pd.DataFrame({"value": values, "reference": 0 if reference is None else reference}, dtype=float).dropna()
    difference = pair["value"] - pair["reference"]
    found: Result = {"method": "mean", "n": len(pair), "estimate": difference.mean()}
    if reference is not None:
        found |= {"method": "t test", **pair.mean()}
    if not varies(difference):
        return found | {"note": "needs two people" if len(pair) < 2 else "the same for everyone"}
    test = stats.ttest_1samp(difference, 0)
    low, high = test.confidence_interval()
    return found | {"low": low, "high": high, "p": np.nan if reference is None else test.pvalue}


def correlation(x: pd.Series, y: pd.Series, method: str = "pearson") -> Result:
    pair = pd.DataFrame({"x": x, "y": y}, x.index, dtype=float).dropna()
    found: Result = {"method": method, "n": len(pair)}
    if len(pair) < 4 or not (varies(pair["x"]) and varies(pair["y"])):
        return found | {"note": "needs four people" if len(pair) < 4 else "one of the two is the same for everyone"}
    ranked = method == "spearman"
    r, p = (stats.spearmanr if ranked else stats.pearsonr)(pair["x"], pair["y"])
    # Bonett and Wright's standard error for ranks.
    return found | {"p": p} | fisher_interval(r, np.sqrt((1 + ranked * r**2 / 2) / (len(pair) - 3)))


def fisher_interval(r: float, error: float) -> Result:
    z = np.arctanh(np.clip(r, -1 + 1e-15, 1 - 1e-15))
    return {
        "estimate": r,
        "low": np.tanh(z - Z_95 * error),
        "high": np.tanh(z + Z_95 * error),
        "z": z,
        "z_error": error,
    }


def median_difference(first: pd.Series, second: pd.Series, rng: np.random.Generator, paired: bool = False) -> Result:
    """Mann-Whitney's test, or for pairs Wilcoxon's, with a bootstrap interval for the difference in medians."""
    found: Result = {"method": "Wilcoxon" if paired else "Mann-Whitney"}
    found["n"] = len(first.index.union(second.index))
    if not len(first) or not len(second):
        return found | {"note": "one group is empty"}
    found |= {"value": first.median(), "reference": second.median(), "estimate": first.median() - second.median()}
    differs = (first - second).abs().max() > 1e-9 if paired else varies(pd.concat([first, second]))
    if min(len(first), len(second)) < 2 or not differs:
        return found | {"note": "needs two people in each group" if differs else "the same for everyone"}
    resampled = stats.bootstrap(
        (first.to_numpy(), second.to_numpy()),
        lambda a, b, axis: np.median(a, axis) - np.median(b, axis),
        n_resamples=2000,
        batch=500,
        paired=first.index.equals(second.index),
        method="percentile",
        rng=rng,
    )
    # Left to choose, SciPy's Wilcoxon permutes small samples with ties, at seconds a test.
    test = (
        stats.wilcoxon(first, second, method="asymptotic" if len(first) > 50 else "exact")
        if paired
        else stats.mannwhitneyu(first, second)
    )
    return found | dict(zip(("low", "high"), resampled.confidence_interval, strict=True)) | {"p": test.pvalue}
