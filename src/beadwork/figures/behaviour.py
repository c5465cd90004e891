"""Model-free figures of a study."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from beadwork.figures.style import BLUE, GREY, ORANGE, RED, notice, panels

AXIS_LABELS = {
    "final_confidence": "Last rating's distance from 0.5",
    "update_size": "Absolute update (probability)",
    "first_update": "Absolute update after bead 1",
    "prior_distance": "Draw-0 rating's distance from the prior",
}
SOURCES = {"people": ("People", BLUE), "SB": ("Plain Bayes (SB)", ORANGE)}
MARKS = {
    "general mean": ("black", "-"),
    "clinical mean": (RED, "-."),
    "high group from": (GREY, "--"),
    "clinical cut-off": (RED, ":"),
}


def questionnaires(traits: pd.DataFrame, norms: pd.DataFrame) -> Figure:
    scales = [s for s in (("aq", "AQ", 50, 2), ("pdi", "PDI yes count", 21, 1)) if traits[s[0]].notna().any()]
    if not scales:
        return notice("Every questionnaire has a missing answer, so there are no scores to show.")
    figure, axes = panels(len(scales), width=3.5 * len(scales))
    for ax, (score, label, top, width) in zip(axes, scales, strict=True):
        ax.hist(
            traits[score].dropna(),
            list(np.arange(-0.5, top + width, width)),
            color=BLUE,
            edgecolor="white",
            linewidth=0.5,
        )
        for mark in norms[norms["score"] == score].itertuples():
            colour, dash = MARKS[mark.mark]
            ax.axvline(mark.value, 0, 0.78, color=colour, linestyle=dash, label=f"{mark.mark} {mark.value:g}")
        ax.set(xlabel=label, ylabel="Participants", ylim=(0, 1.33 * ax.get_ylim()[1]))
        ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        if ax.lines:
            ax.legend(ncols=2, loc="upper center", fontsize=7, columnspacing=1)
    return figure


def _histograms(table: pd.DataFrame, shown: list[tuple[str, str]]) -> Figure:
    figure, axes = panels(len(shown), height=2.4, sharey=True)
    for ax, (measure, source) in zip(axes, shown, strict=True):
        bins = table[(table["measure"] == measure) & (table["source"] == source)]
        title, colour = SOURCES[source]
        ax.bar(
            bins["low"],
            bins["share"],
            bins["high"] - bins["low"],
            align="edge",
            color=colour,
            edgecolor="white",
            linewidth=0.4,
        )
        ax.set(title=title, xlabel=AXIS_LABELS[measure])
    share_axis(axes[0], "Share of ratings")
    return figure


def share_axis(axes: Axes, label: str) -> None:
    axes.set_ylabel(label)
    axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def final_confidence(distributions: pd.DataFrame) -> Figure:
    return _histograms(distributions, [("final_confidence", source) for source in SOURCES])


def update_sizes(distributions: pd.DataFrame) -> Figure:
    return _histograms(distributions, [("update_size", source) for source in SOURCES])


def prior_use(prior_distributions: pd.DataFrame) -> Figure:
    return _histograms(
        prior_distributions, [("prior_distance", "people"), *(("first_update", source) for source in SOURCES)]
    )


def inertia(behaviour: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(height=2.4, width=4.5)
    ax.hist(behaviour["no_update"].dropna(), [n / 20 for n in range(21)], color=BLUE, edgecolor="white", linewidth=0.5)
    ax.set(xlabel="Draws with no update", ylabel="Participants", xlim=(0, 1))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    return figure
