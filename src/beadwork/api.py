"""The Python interface: DataFrames in, DataFrames out."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from beadwork.errors import InputError, listing
from beadwork.fitting.estimates import estimate_responses
from beadwork.fitting.tables import fit_responses
from beadwork.intake import scoring
from beadwork.models.arrays import Values
from beadwork.models.layout import Layout, as_responses
from beadwork.models.model import Model, build_model, build_models
from beadwork.models.rules import Rule
from beadwork.randomness import stream
from beadwork.simulated.population import limits
from beadwork.simulated.tasks import random_task

Parameters: TypeAlias = pd.DataFrame | Mapping[str, Any]


def fit(
    responses: pd.DataFrame,
    models: str | Sequence[str],
    noise: str = "gaussian",
    step: float = 0.01,
    rules: Sequence[Rule] = (),
) -> pd.DataFrame:
    """Fit each model to each participant: a table like responses.csv in, one like fits.csv out.

    `step` is the slider's, as a probability. `rules` adds your own rules to the shipped ones.
    """
    fits = fit_responses(responses, build_models(_names(models), noise, step, rules))
    unrated = set(responses["participant"].unique()) - set(fits["participant"].unique())
    if unrated or fits.empty:
        raise InputError(f"There is no rating after a bead to fit for {listing(unrated) or 'anybody'}.")
    return fits


def estimate(
    responses: pd.DataFrame,
    models: str | Sequence[str],
    noise: str = "gaussian",
    step: float = 0.01,
    rules: Sequence[Rule] = (),
    hierarchical: bool = False,
) -> pd.DataFrame:
    """Each participant's parameters with 95% intervals, in a table like estimates.csv."""
    fits = fit(responses, models, noise, step, rules)
    return estimate_responses(responses, fits, build_models(_names(models), noise, step, rules), hierarchical)


def predict(responses: pd.DataFrame, model: str, parameters: Parameters, rules: Sequence[Rule] = ()) -> pd.Series:
    """The model's belief in each row; at draw 0, the prior.

    `parameters` is a table like fits.csv, or maps each name to one value or to one value a participant: a Series
    indexed by participant, or a list in their order of appearance.
    """
    built, layout = build_model(model, "slider", rules=rules), Layout(responses)
    values = _values(parameters, built, list(built.rule.parameters), layout.participants)
    beliefs = layout.column(built.predict(layout.trials, values), responses["prior"].to_numpy())
    return pd.Series(beliefs, responses.index, name=model)


def simulate(
    design: pd.DataFrame,
    model: str,
    parameters: Parameters,
    noise: str = "gaussian",
    step: float = 0.01,
    seed: int = 0,
    rules: Sequence[Rule] = (),
) -> pd.DataFrame:
    """A copy of `design` with a simulated `belief` after every bead. `parameters` must include sigma."""
    design = design.assign(participant=design.get("participant", "S001"), belief=design.get("belief", np.nan))
    built, layout = (
        build_model(model, noise, step, rules),
        Layout(design.assign(belief=design["belief"].where(design["draw"] == 0, 0.5))),
    )
    values = _values(parameters, built, built.value_names, layout.participants)
    simulated = built.simulate(layout.trials, values, stream(seed, "simulate"))
    return design.assign(belief=layout.column(simulated.rating, design["belief"].to_numpy(float)))


def task(
    participants: int,
    stated_prior: bool = True,
    sequences: int = 20,
    draws: int = 10,
    majority: float = 0.6,
    seed: int = 0,
) -> pd.DataFrame:
    """Random sequences of the thesis's Task 2 (or, with no stated prior, Task 1), ready for `simulate`."""
    if min(participants, sequences, draws) < 1 or not 0.5 < majority < 1:
        raise InputError("Counts must be at least 1, and `majority` a share between 0.5 and 1, such as 0.6.")
    table = as_responses(random_task(participants, stream(seed, "task"), stated_prior, sequences, draws, majority))
    return table.assign(belief=table["belief"].where(table["draw"] == 0))


def score_aq(
    table: pd.DataFrame, items: scoring.Items = "AQ_{item}", answers: Mapping[Any, str] | None = None
) -> pd.DataFrame:
    """The AQ, the Likert AQ and the five subscales for each row. The arguments are the config's."""
    return scoring.totals(scoring.aq_item_scores(table, items, answers))


def score_pdi(table: pd.DataFrame, items: scoring.Items = "PDI_{item}", **settings: Any) -> pd.DataFrame:
    """The PDI's yes count for each row and, given their columns, its other scores. The arguments are the config's."""
    return scoring.totals(scoring.pdi_item_scores(table, items, **settings))


def _names(models: str | Sequence[str]) -> Sequence[str]:
    return [models] if isinstance(models, str) else models


def _values(parameters: Parameters, model: Model, names: list[str], participants: pd.Index) -> Values:
    if isinstance(parameters, pd.DataFrame):
        rows = parameters[parameters["model"] == model.name] if "model" in parameters else parameters
        if "estimate" in rows:
            rows = rows.pivot(index="participant", columns="parameter", values="estimate")
        parameters = rows.set_index("participant") if "participant" in rows else rows
    elif unknown := set(parameters) - {*model.parameters, "sigma"}:
        raise InputError(f"{model.name} has no parameter {listing(sorted(unknown))}.")
    values = {}
    for name in names:
        given = parameters.get(name, np.nan)
        if isinstance(given, pd.Series) and given.index.is_unique and not isinstance(given.index, pd.RangeIndex):
            given = given.reindex(participants)
        given = np.asarray(given, dtype=float)
        low, high = (0, np.inf) if name == "sigma" else limits(model, name)
        if given.size not in (1, len(participants)) or not np.all((given >= low) & (given <= high)):
            raise InputError(f"{model.name} needs {name}, from {low:g} to {high:g}, for each of the participants.")
        values[name] = np.broadcast_to(given, len(participants))
    return values
