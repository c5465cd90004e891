"""Figures that need no data."""

import pandas as pd
from matplotlib.figure import Figure

from beadwork.figures.style import BLUE, GREY, looks, panels


def coherence(coherence: pd.DataFrame) -> Figure:
    figure, axes = panels(2, sharey=True)
    for ax, title, rows in zip(
        axes, ("gamma below 1", "gamma of 1 and above"), (coherence["gamma"] < 1, coherence["gamma"] >= 1), strict=True
    ):
        for gamma, look in looks(coherence["gamma"][rows].unique()).items():
            curve = coherence[coherence["gamma"] == gamma]
            ax.plot(curve["prior"], curve["coherence"], label=f"gamma = {gamma:g}", markersize=0, **look)
        ax.set(title=title, xlabel="Prior belief, P(B)", ylim=(0, 1))
        ax.legend()
    axes[0].set_ylabel("Coherence, P(E | B)")
    return figure


def power(power_curve: pd.DataFrame, power: pd.DataFrame) -> Figure:
    figure, axes = panels(2, sharey=True)
    titles = {"correlation": "Correlation, r = {:.3g}", "group_difference": "Two equal groups, d = {:.3g}"}
    for ax, test in zip(axes, power.itertuples(), strict=True):
        curve = power_curve[power_curve["test"] == test.test]
        ax.plot(curve["n"], curve["power"], color=BLUE)
        ax.plot([0, test.n, test.n], [test.power, test.power, 0], ":", color=GREY)
        ax.annotate(f"n = {test.n}", (test.n, test.power), (5, -10), textcoords="offset points")
        ax.set(title=titles[test.test].format(test.effect), xlabel="Participants", xlim=(0, None), ylim=(0, 1))
    axes[0].set_ylabel(f"Power at alpha = {power['alpha'].iloc[0]:g}")
    return figure
