"""Figures that compare models with each other and with the people."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from beadwork.figures.behaviour import AXIS_LABELS, share_axis
from beadwork.figures.style import BLUE, ORANGE, WIDTH, looks, name_rows, panels, say

CHECK_LABELS = {
    "update_size": "Mean absolute update",
    "no_update": "Share with no update",
    "final_confidence": "Mean final confidence",
}


def model_comparison(comparison: pd.DataFrame, best_models: pd.DataFrame) -> Figure:
    is_copy = comparison["same_as"].notna() & comparison["cv_nll"].duplicated()
    comparison = comparison[~is_copy]
    figure, (scores, people, held_out) = panels(3, height=1.5 + 0.32 * len(comparison), sharey=True)
    _paired_bars(scores, {"BIC": comparison["delta_bic"], "AIC": comparison["delta_aic"]}, "{:,.0f}")
    scores.set(title="Group scores", xlabel="Above the best model")

    for row, model in enumerate(comparison["model"]):
        gains = best_models.loc[best_models["best_model"] == model, "aic_difference"]
        spread = 0.25 * np.sin(2.4 * np.arange(len(gains)))
        people.scatter(gains, row + spread, 12 if len(best_models) < 100 else 4, BLUE, alpha=0.6, linewidths=0)
        people.annotate(
            f"{len(gains)}",
            (1, row),
            (3, 0),
            xycoords=("axes fraction", "data"),
            textcoords="offset points",
            va="center",
        )
    people.set(title="Best for (people)", xlabel=f"AIC minus that of\n{best_models['group_best'].iloc[0]}")

    people.xaxis.set_major_locator(MaxNLocator(3))

    held = {"new people": comparison["cv_nll"], "new sequences": comparison["cv_nll_within"]}
    _paired_bars(held_out, {name: nll - nll.min() for name, nll in held.items() if nll.notna().any()}, "{:.3f}")
    held_out.set(title="Cross-validation", xlabel="nll per rating\nabove the best model")
    name_rows(scores, comparison["model"])
    return figure


def _paired_bars(axes: Axes, series: dict[str, pd.Series], digits: str) -> None:
    """Each bar carries its value, since the differences that matter can be too small to see."""
    if not series:
        say(axes, "Too little data")
        return
    height = 0.8 / len(series)
    for at, (name, values) in enumerate(series.items()):
        rows = np.arange(len(values)) - 0.4 + (at + 0.5) * height
        colour, hatch = (ORANGE, "////") if at else (BLUE, "")
        bars = axes.barh(rows, values, height, label=name, color=colour, hatch=hatch, edgecolor="white", linewidth=0)
        axes.bar_label(bars, fmt=digits.format, padding=2, fontsize=6.5)
    axes.set_xlim(0, 1.4 * axes.get_xlim()[1])
    axes.xaxis.set_major_locator(MaxNLocator(3 if axes.get_xlim()[1] < 1e5 else 1))
    axes.ticklabel_format(axis="x", style="plain")
    axes.legend(
        loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=5.5, ncols=2, handlelength=1, columnspacing=0.8
    )


def prediction_heatmap(prediction_bins: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(height=3.4, width=4.2)
    shares = prediction_bins.pivot(index="rated", columns="predicted", values="share")
    edges, (model, r) = [*shares.index, 1], prediction_bins.iloc[0][["model", "r"]]
    figure.colorbar(ax.pcolormesh(edges, edges, shares, cmap="Blues", vmin=0), label="Share of the column's ratings")
    ax.plot([0, 1], [0, 1], ":", color="black", linewidth=0.8)
    ax.set(
        title=f"{model}, r = {r:.2f}" if pd.notna(r) else model,
        xlabel="Model's belief in jar A",
        ylabel="Rating of jar A",
        aspect=1,
    )
    return figure


def predictive_checks(predictive_checks: pd.DataFrame, predictive_distributions: pd.DataFrame) -> Figure:
    models = looks(source for source in predictive_distributions["source"].unique() if source != "people")
    top = 0.9 + 0.17 * len(models)
    figure = Figure((WIDTH, top + 2.9), layout="constrained")
    upper, lower = figure.subfigures(2, height_ratios=[top, 2.9], squeeze=False).ravel()
    for ax, (measure, label) in zip(upper.subplots(1, 3, sharey=True), CHECK_LABELS.items(), strict=True):
        for check in predictive_checks[predictive_checks["measure"] == measure].itertuples():
            if check.source == "people":
                ax.axvline(check.mean, color="black", linewidth=1)
            else:
                row, look = list(models).index(check.source), models[check.source]
                ax.plot([check.low, check.high], [row, row], color=look["color"])
                ax.plot(check.mean, row, **look)
        ax.set_xlabel(label)
        ax.xaxis.set_major_locator(MaxNLocator(3))
        name_rows(ax, models)

    for ax, (measure, binned) in zip(
        lower.subplots(1, 2), predictive_distributions.groupby("measure", sort=False), strict=True
    ):
        for source, bins in binned.groupby("source", sort=False):
            middles = (bins["low"] + bins["high"]) / 2
            if source == "people":
                ax.bar(
                    middles,
                    bins["share"],
                    bins["high"] - bins["low"],
                    color="#CCCCCC",
                    edgecolor="white",
                    label="People (line above)",
                )
            else:
                ax.plot(middles, bins["share"], label=source, linewidth=1, markersize=2.5, **models[source])
        ax.set_xlabel(AXIS_LABELS[measure])
        share_axis(ax, "Share of ratings")
    lower.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def traits_by_model(traits: pd.DataFrame, best_models: pd.DataFrame) -> Figure:
    figure, (ax,) = panels(height=3.1, width=5.6)
    people = traits[["participant", "aq", "pdi"]].dropna().merge(best_models)
    crowded = len(people) > 100
    # Scores are whole numbers, so in a large study marks are nudged apart.
    nudge = 0.3 * crowded * np.sin(np.outer([2.4, 3.9], np.arange(len(people))))
    for model, look in looks(sorted(people["best_model"].unique())).items():
        own = (people["best_model"] == model).to_numpy()
        x, y = people["aq"][own] + nudge[0, own], people["pdi"][own] + nudge[1, own]
        ax.scatter(
            x, y, 6 if crowded else 26, look["color"], marker=look["marker"], label=model, alpha=0.8, linewidths=0
        )
    ax.set(xlabel="AQ", ylabel="PDI yes count", xlim=(-1, 51), ylim=(-1, 22), yticks=range(0, 22, 3))
    if len(people):
        figure.legend(title="Best model by AIC", loc="outside right center", markerscale=2 if crowded else 1)
    else:
        say(ax, "Nobody has both scores")
    return figure
