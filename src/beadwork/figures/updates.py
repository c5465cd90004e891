"""Updates toward the bead's jar, split three ways: for people, and for what the fitted models simulate."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from beadwork.figures.style import BLUE, GREY, ORANGE, looks, notice, panels

SPLITS = {
    "agreement": "Bead against the last rating",
    "ratio": "Bead's likelihood ratio",
    "position": "Bead's place in its sequence",
}
NO_UPDATES = "There are no two ratings in a row, so there is no update to show."


def split_updates(updates: pd.DataFrame) -> Figure:
    figure, axes = _split_panels(updates, height=2.7)
    for split, ax in axes.items():
        rows = updates[updates["split"] == split]
        places = np.arange(len(rows))
        ax.vlines(places, rows["low"], rows["high"], BLUE)
        ax.plot(places, rows["update"], "o-", color=BLUE, linewidth=0.8, label="People")
        ax.plot(places, rows["sb_update"], "s--", color=ORANGE, linewidth=0.8, label="Plain Bayes (SB)")
    figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def predictive_updates(predictive_checks: pd.DataFrame) -> Figure:
    checks = predictive_checks.dropna(subset="split")
    people = checks[checks["source"] == "people"]
    if people.empty:
        return notice(NO_UPDATES)
    models = looks(source for source in checks["source"].unique() if source != "people")
    figure, axes = _split_panels(people, height=2.8 + 0.08 * len(models))
    for split, ax in axes.items():
        levels = people.loc[people["split"] == split, "level"]
        places = np.arange(len(levels))
        for source, rows in checks[checks["split"] == split].groupby("source", sort=False):
            rows = rows.set_index("level").reindex(levels)
            if source == "people":
                ax.hlines(rows["mean"], places - 0.45, places + 0.45, "black", label="People", zorder=3)
            else:
                colour, marker = models[source]["color"], models[source]["marker"]
                beside = places + 0.8 * ((list(models).index(source) + 0.5) / len(models) - 0.5)
                ax.vlines(beside, rows["low"], rows["high"], colour, linewidth=0.6)
                ax.scatter(beside, rows["mean"], 7, colour, marker=marker, label=source)
    figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3, markerscale=1.6)
    return figure


def _split_panels(table: pd.DataFrame, height: float) -> tuple[Figure, dict[str, Axes]]:
    levels = table.groupby("split", sort=False)["level"].agg(list)
    widths = [2 + len(own) * (2.2 if split == "agreement" else 0.8) for split, own in levels.items()]
    figure, axes = panels(len(levels), height=height, sharey=True, width_ratios=widths)
    for ax, (split, own) in zip(axes, levels.items(), strict=True):
        crowded = split != "agreement" and len("".join(own)) > 3 * len(own)
        ax.set_xticks(range(len(own)), own, rotation=90 if crowded else 0)
        ax.set(xlabel=SPLITS[split], xlim=(-0.6, len(own) - 0.4))
        ax.axhline(0, color=GREY, linewidth=0.5)
    axes[0].set_ylabel("Update toward the bead's jar\n(probability)")
    return figure, dict(zip(levels.index, axes, strict=True))
