"""Figures of a planned study."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from beadwork.figures.style import BLUE, GREY, looks, name_rows, panels

DESIGN_NAMES = {
    "planned": "Recommended",
    "unrestricted": "With unlikely sequences",
    "task1": "Task 1",
    "task2": "Task 2",
}


def design(design: pd.DataFrame) -> Figure:
    sequences = design.groupby("sequence").first()
    columns = min(-(-len(sequences) // 16), 3)
    per_column = 2 * -(-len(sequences) // (2 * columns))
    figure, axes = panels(columns, height=1 + 0.16 * per_column, width=min(7, 3.8 * columns))
    for at, ax in enumerate(axes):
        own = sequences.iloc[at * per_column : (at + 1) * per_column]
        for sign, colour, marker in ((1, "black", "o"), (-1, "white", "D")):
            beads = design[design["sequence"].isin(own.index) & (np.sign(design["evidence"]) == sign)]
            label = f"{beads['bead'].iloc[0]}, the main colour of jar {'A' if sign > 0 else 'B'}"
            ax.scatter(
                beads["draw"],
                beads["sequence"] - own.index[0],
                20,
                colour,
                marker=marker,
                label=label,
                edgecolors="black",
                linewidths=0.8,
            )
        name_rows(
            ax, (f"{s.majority * 100:.0f}:{100 - s.majority * 100:.0f}, prior {s.prior:g}" for s in own.itertuples())
        )
        ax.set(xlabel="Draw", xlim=(0.4, design["draw"].max() + 0.6), ylim=(per_column - 0.5, -0.5))
        ax.locator_params("x", integer=True)
    figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def design_recovery(design_recovery: pd.DataFrame) -> Figure:
    by_parameter = design_recovery.groupby("parameter", sort=False)
    figure, axes = panels(len(by_parameter), height=1.9, sharey=True)
    for ax, (parameter, own) in zip(axes, by_parameter, strict=True):
        bars = ax.barh(range(len(own)), own["r"], 0.7, color=np.where(own["design"] == "planned", BLUE, "#AAAAAA"))
        ax.bar_label(bars, fmt="%.2f", padding=2)
        ax.set(title=parameter, xlabel="Recovery r", xlim=(0, 1.2), xticks=[0, 0.5, 1])
        name_rows(ax, own["design"].map(DESIGN_NAMES))
    return figure


def sample_size(power_curves: pd.DataFrame, sample_size: pd.DataFrame) -> Figure:
    figure, axes = panels(2, height=3.1, sharey=True)
    for ax, (test, curves), title in zip(
        axes, power_curves.groupby("test"), ("Correlation", "High against low group"), strict=True
    ):
        for sequences, look in looks(curves["sequences"].unique()).items():
            curve = curves[curves["sequences"] == sequences]
            ax.fill_between(
                curve["participants"], curve["low"], curve["high"], color=look["color"], alpha=0.2, linewidth=0
            )
            ax.plot(curve["participants"], curve["power"], label=str(sequences), linewidth=1, markersize=2, **look)
        for best in sample_size[sample_size["cheapest"] & (sample_size["test"] == test)].itertuples():
            ax.axvline(best.participants, color=GREY, linestyle=":")
            ax.text(
                0.98,
                0.04,
                f"Cheapest: {best.participants:.0f} people,\n{best.sequences} sequences",
                ha="right",
                transform=ax.transAxes,
            )
        ax.set(title=title, xlabel="Participants recruited", ylim=(0, 1), xlim=(0, None))
    axes[0].set_ylabel("Power")
    figure.legend(*ax.get_legend_handles_labels(), title="Sequences", loc="outside lower center", ncols=6)
    return figure
