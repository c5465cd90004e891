"""Figures of the fitted parameters, and of how well they and the models are recovered."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from beadwork.figures.style import BLUE, GREY, RED, SKY, WIDTH, notice, panels

NO_PARAMETERS = "The focal model has no free parameter."


def parameters(estimates: pd.DataFrame, parameter_recovery: pd.DataFrame) -> Figure:
    focal = parameter_recovery[parameter_recovery["focal"]]
    if focal.empty:
        return notice(NO_PARAMETERS)
    figure, axes = panels(
        len(focal), height=2.3, width=min(WIDTH, 3.5 * len(focal)), across=2 if len(focal) == 4 else 3
    )
    for ax, recovery in zip(axes, focal.itertuples(), strict=True):
        own = estimates[(estimates["model"] == recovery.model) & (estimates["parameter"] == recovery.parameter)]
        own, places, few = own.sort_values("estimate"), range(1, len(own) + 1), len(own) <= 50
        ax.vlines(places, own["low"], own["high"], SKY, linewidth=min(1.2, max(100 / len(own), 0.1)))
        ax.plot(places, own["estimate"], "o", color=BLUE, markersize=3.5 if few else 1.2)
        ax.set(xlabel="Participant, by rank", ylabel=recovery.parameter, xlim=(0.4, len(own) + 0.6))
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, min_n_ticks=1))
        if recovery.poor_recovery:
            ax.set_title("recovers poorly", color=RED)
    figure.supxlabel(f"Model: {recovery.model}", fontsize=8)
    return figure


def parameter_recovery(
    parameter_recovery: pd.DataFrame, recovered: pd.DataFrame, recovered_correlations: pd.DataFrame
) -> Figure:
    focal = parameter_recovery[parameter_recovery["focal"]]
    if focal.empty:
        return notice(NO_PARAMETERS)
    count = len(focal) + (len(focal) > 1)
    figure, axes = panels(count, height=2.5, width=min(WIDTH, 3.5 * count), across=2 if count == 4 else 3)
    for ax, row in zip(axes, focal.itertuples(), strict=False):
        own = recovered[(recovered["model"] == row.model) & (recovered["parameter"] == row.parameter)]
        ax.scatter(own["true"], own["estimate"], 6, BLUE, alpha=0.5, linewidths=0)
        ends = own[["true", "estimate"]].min(axis=None), own[["true", "estimate"]].max(axis=None)
        ax.plot(ends, ends, ":", color=GREY)
        title = (f"r = {row.r:.2f}" if pd.notna(row.r) else "r undefined") + f", bias = {row.bias:z.3f}"
        ax.set_title(title + " (poor)" * row.poor_recovery, color=RED if row.poor_recovery else "black")
        ax.set(xlabel=f"True {row.parameter}", ylabel=f"Recovered {row.parameter}")
    if len(focal) > 1:
        own = recovered_correlations[recovered_correlations["model"] == row.model]
        _matrix(
            axes[-1], own, "parameter", "other", "r", cmap="RdBu_r", vmin=-1, fmt="z.2f" if len(focal) < 5 else "z.1f"
        )
        axes[-1].set(title="r between estimates", xlabel="", ylabel="")
    figure.supxlabel(f"People simulated from {row.model}", fontsize=8)
    return figure


def model_recovery(model_recovery: pd.DataFrame) -> Figure:
    names = model_recovery["simulated"].unique()
    figure, axes = panels(2, height=1.9 + 0.2 * len(names) + 0.035 * max(map(len, names)))
    for ax, column, title in zip(axes, ("share", "inversion"), ("Confusion", "Inversion"), strict=True):
        _matrix(ax, model_recovery, "simulated", "selected", column, cmap="Blues", vmin=0, fmt=".2f")
        ax.set(title=title, xlabel="Selected by AIC", ylabel="Simulated from")
    axes[1].set(ylabel="", yticks=[])
    return figure


def _matrix(axes: Axes, table: pd.DataFrame, rows: str, columns: str, values: str, **look: object) -> None:
    import seaborn  # half a second to import, which only these figures need to pay

    names = table[rows].unique()
    matrix = table.pivot(index=rows, columns=columns, values=values).loc[names, names]
    labels = {"xticklabels": list(names), "yticklabels": list(names), "annot_kws": {"size": min(7.5, 50 / len(names))}}
    seaborn.heatmap(matrix, ax=axes, vmax=1, annot=True, cbar=False, linewidths=0.5, **labels, **look)
    axes.tick_params(length=0, rotation=0)
    if len(names) * max(map(len, names)) > 20:
        axes.set_xticks(axes.get_xticks(), names, rotation=40, ha="right", rotation_mode="anchor")
