"""Split-half reliability: does a parameter fitted to the odd sequences agree with one fitted to the even?"""

from collections.abc import Sequence

import pandas as pd

from beadwork.analysis.statistics import correlation
from beadwork.models.model import Model


def split_half(subset_fits: pd.DataFrame, models: Sequence[Model]) -> pd.DataFrame:
    rows = []
    for model in models if len(subset_fits) else []:
        own = subset_fits[subset_fits["model"] == model.name].set_index(["half", "participant"])
        for name in (name for name in model.reported if own[name].notna().any()):
            found = correlation(own.loc["odd", name], own.loc["even", name])
            rows.append({"model": model.name, "parameter": name, "r": found.get("estimate"), **found})
    table = pd.DataFrame(rows, columns=["model", "parameter", "n", "r", "low", "high", "p", "note"])
    # Spearman and Brown's step from half the session to all of it. A negative r means no reliability.
    agreement = table["r"].astype(float).clip(lower=0)
    table.insert(7, "reliability", 2 * agreement / (1 + agreement))
    return table
