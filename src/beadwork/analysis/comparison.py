"""Which model is best: for each person, and for the group."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from beadwork.analysis.random_effects import random_effects
from beadwork.fitting.tables import held_for_all
from beadwork.models.arrays import Array
from beadwork.models.model import Model

TIE = 1e-7


def winners(scores: Array, sizes: Sequence[int] | Array) -> Array:
    """The column with the lowest score in each row. A tie goes to the smaller model, then the earlier one."""
    tied = scores <= scores.min(axis=-1, keepdims=True) + TIE
    return np.where(tied, sizes, np.inf).argmin(axis=-1)


def by_model(fits: pd.DataFrame, column: str) -> pd.DataFrame:
    """Participants by models, both in the order of the table."""
    wide = fits.pivot(index="participant", columns="model", values=column)
    return wide.loc[fits["participant"].unique(), fits["model"].unique()]


def group_best(fits: pd.DataFrame, criterion: str) -> str:
    models = fits.groupby("model", sort=False)
    totals = models[criterion].sum()
    return totals.index[winners(totals.to_numpy(), models["k"].mean().to_numpy())]


def focal_model(fits: pd.DataFrame, models: Sequence[Model], focus: str | None) -> Model:
    """The chosen one, or else the best by group BIC among those with a parameter besides sigma and habits."""
    candidates = [model.name for model in models if set(model.reported) - held_for_all(fits, model) - {"sigma"}]
    name = focus or group_best(fits[fits["model"].isin(candidates)] if candidates else fits, "bic")
    return next(model for model in models if model.name == name)


def duplicates(fits: pd.DataFrame, models: Sequence[Model]) -> dict[str, str]:
    """The models that this design makes the same as an earlier one, such as LIN+compress with one bead ratio."""
    first: dict[Model, str] = {}
    same = {model.name: first.setdefault(model.without(held_for_all(fits, model)), model.name) for model in models}
    return {name: earlier for name, earlier in same.items() if name != earlier}


def best_models(fits: pd.DataFrame) -> pd.DataFrame:
    aic, overall = by_model(fits, "aic"), group_best(fits, "aic")
    best = aic.columns[winners(aic.to_numpy(), by_model(fits, "k").to_numpy())]
    table = {"best_model": best, "group_best": overall, "aic_difference": aic.min(axis=1) - aic[overall]}
    return pd.DataFrame(table, aic.index).reset_index()


def group_scores(fits: pd.DataFrame) -> pd.DataFrame:
    models = fits.groupby("model", sort=False)
    table = models.agg(
        participants=("n", "size"), k=("k", "max"), nll=("nll", "sum"), aic=("aic", "sum"), bic=("bic", "sum")
    )
    return table.assign(delta_aic=table["aic"] - table["aic"].min(), delta_bic=table["bic"] - table["bic"].min())


def compare(
    fits: pd.DataFrame, between: pd.DataFrame, within: pd.DataFrame, models: Sequence[Model], focal: Model
) -> pd.DataFrame:
    table, notes = group_scores(fits), []
    for column, held_out, need in (
        ("cv_nll", between, "two participants"),
        ("cv_nll_within", within, "two sequences a person"),
    ):
        sums = held_out.groupby("model")[["nll", "n"]].sum()
        table[column] = sums["nll"] / sums["n"]
        if held_out.empty:
            notes.append(f"{column} needs {need}")
    table["best_for"] = best_models(fits)["best_model"].value_counts().reindex(table.index, fill_value=0)
    same_as = duplicates(fits, models)
    bic = by_model(fits, "bic").drop(columns=list(same_as))  # two copies of a model would split its share
    table[["frequency", "pxp"]] = pd.DataFrame(np.column_stack(random_effects(-bic.to_numpy() / 2)), bic.columns)
    table["held"] = [", ".join(sorted(held_for_all(fits, model).intersection(model.reported))) for model in models]
    table["same_as"] = pd.Series(same_as, dtype="str")
    return table.assign(focal=table.index == focal.name, note="; ".join(notes)).reset_index()


def scores_by(fits: pd.DataFrame, column: str) -> pd.DataFrame:
    """Each model's summed scores within each half or group."""
    columns, tables = [column, "model", "participants", "nll", "aic", "bic", "delta_aic", "best"], []
    for name, rows in fits.groupby(column):
        table = group_scores(rows).reset_index()
        tables.append(table.assign(**{column: name}, best=table["model"] == group_best(rows, "aic"))[columns])
    return pd.concat(tables) if tables else pd.DataFrame(columns=columns)
