"""Each participant's ratings beside the focal model's beliefs, sequence after sequence."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from beadwork.figures.style import BLUE, ORANGE, WIDTH

PER_PAGE = 12
GAP = 1.3  # the height of a row, whose ratings take 1


def trajectories(prediction_errors: pd.DataFrame, predictions: pd.DataFrame) -> Figure:
    ranked = prediction_errors.sort_values("rmse")
    shown = ranked.iloc[np.unique(np.linspace(0, len(ranked) - 1, 6).round().astype(int))]
    return _page(shown, predictions.groupby("participant"))


def all_pages(prediction_errors: pd.DataFrame, predictions: pd.DataFrame) -> Iterator[Figure]:
    people = predictions.groupby("participant")
    for start in range(0, len(prediction_errors), PER_PAGE):
        yield _page(prediction_errors.iloc[start : start + PER_PAGE], people)


def _page(shown: pd.DataFrame, people: pd.api.typing.DataFrameGroupBy) -> Figure:
    """One axes with a row per person and fixed margins, since a large study has hundreds of pages."""
    height, model = 1.0 + 0.65 * len(shown), shown["model"].iloc[0]
    figure = Figure((WIDTH, height))
    ax = figure.add_axes((0.13, 0.45 / height, 0.86, 1 - 0.85 / height))
    bases = -GAP * np.arange(len(shown))
    for base, participant in zip(bases, shown["participant"], strict=True):
        own = people.get_group(participant)
        places, starts = np.arange(len(own)), np.flatnonzero(np.diff(own["sequence"])) + 1
        broken = [np.insert(np.asarray(line, float), starts, np.nan) for line in (places, own[model], own["belief"])]
        ax.axhspan(base, base + 1, color="#F2F2F2", linewidth=0)
        ax.vlines(starts - 0.5, base, base + 1, "white", linewidth=1)
        lines = ax.plot(broken[0], base + broken[1], color=ORANGE, linewidth=1.1)
        lines += ax.plot(broken[0], base + broken[2], ".", color=BLUE, markersize=2.2 if len(own) > 60 else 5)
    ax.set_yticks(bases + 0.5, [f"{row.participant}\nRMSE {row.rmse:.2f}" for row in shown.itertuples()])
    ax.set(xlabel="Rating number (each band runs from 0, sure of jar B, up to 1, sure of jar A)")
    ax.margins(0.005, 0.01)
    ax.spines["left"].set_visible(False)
    ax.tick_params(axis="y", length=0)
    figure.legend(lines, [model, "Rating"], loc="upper center", ncols=2, markerscale=2)
    return figure
