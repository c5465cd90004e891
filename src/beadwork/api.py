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
from beadwork.models.checking import marked_as_simulated
from beadwork.models.layout import Layout, as_responses
from beadwork.models.model import Model
from beadwork.models.names import build_model, build_models
from beadwork.models.responses.slider import habits
from beadwork.models.rule import Rule
from beadwork.randomness import stream
from beadwork.simulated.tasks import random_task

Parameters: TypeAlias = pd.DataFrame | Mapping[str, Any]
HABITS = habits(0.01, sticky=False, counts_draw_0=True).parameters  # `predict` may be given these, and needs none


def fit(
    responses: pd.DataFrame,
    models: str | Sequence[str],
    noise: str = "gaussian",
    step: float = 0.01,
    rules: Sequence[Rule] = (),
) -> pd.DataFrame:
    """Fit each model to each participant by maximum likelihood.

    Args:
        responses: A row per rating, as in responses.csv: `participant`, `sequence`, `draw` (from 1, or 0 for a
            rating before any bead), `evidence` (the bead's log likelihood ratio for jar A), `prior` and `belief`
            (both probabilities of jar A). A bead that was not rated has an empty `belief`.
        models: One name or several, such as "WB" or "LIN+report+sticky".
        noise: How a belief becomes a rating: "gaussian", "logit", "slider" or "habits".
        step: One step of the slider, as a probability.
        rules: Your own rules, which `models` may then name.

    Returns:
        A row per participant and model, as in fits.csv.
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
    """Each participant's parameters with their 95% intervals.

    Args:
        responses: A row per rating, as for `fit`.
        models: One name or several, such as "WB" or "LIN+report+sticky".
        noise: How a belief becomes a rating, as for `fit`.
        step: One step of the slider, as a probability.
        rules: Your own rules, which `models` may then name.
        hierarchical: Shrink each person toward the population, which helps when each gave few ratings.
            Otherwise estimates are maximum likelihood, with profile intervals.

    Returns:
        A row per participant, model and parameter, as in estimates.csv.
    """
    fits = fit(responses, models, noise, step, rules)
    return estimate_responses(responses, fits, build_models(_names(models), noise, step, rules), hierarchical)


def predict(responses: pd.DataFrame, model: str, parameters: Parameters, rules: Sequence[Rule] = ()) -> pd.Series:
    """The model's belief in each row. At draw 0 it is the prior, or under +start the weighted prior.

    Args:
        responses: A row per rating, as for `fit`, in any order.
        model: The model's name.
        parameters: A table like fits.csv or estimates.csv, or a mapping from each parameter's name to one value
            for everybody, to a Series indexed by participant, or to a list in their order of appearance.
        rules: Your own rules, which `model` may then name.

    Returns:
        The probability of jar A, indexed like `responses`.
    """
    built, layout = build_model(model, "slider", rules=rules), Layout(responses)
    values = _values(parameters, built, list(built.beliefs.parameters), layout.participants)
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
    """Simulate a rating after every bead.

    Args:
        design: The beads, in a table like `fit`'s responses, such as `task` gives. It needs no `belief`, and no
            `participant` if it is for one person. Ratings at draw 0 are kept, unless +start would fit them.
        model: The model's name.
        parameters: As for `predict`, with those of the noise too, such as sigma.
        noise: How a belief becomes a rating, as for `fit`. "gaussian" ratings are not clipped to 0 and 1.
        step: One step of the slider, as a probability.
        seed: The same seed gives the same ratings.
        rules: Your own rules, which `model` may then name.

    Returns:
        A copy of `design` with the simulated `belief`.
    """
    design = design.assign(participant=design.get("participant", "S001"), belief=design.get("belief", np.nan))
    built = build_model(model, noise, step, rules)
    is_kept = (design["draw"] == 0) & (not built.counts_draw_0 or design["belief"].notna())
    layout = Layout(design.assign(belief=design["belief"].where(is_kept, 0.5)))  # a rating wherever one is wanted
    values = _values(parameters, built, built.value_names, layout.participants)
    ratings = built.simulate(layout.trials, values, stream(seed, "simulate")).ratings
    beliefs = layout.column(ratings, design["belief"].to_numpy(float))
    is_new = layout.column(built.read(layout.trials)["answered"], np.zeros(len(design))) > 0
    return marked_as_simulated(design.assign(belief=design["belief"].mask(is_new, beliefs)))


def task(
    participants: int,
    stated_prior: bool = True,
    sequences: int = 20,
    draws: int = 10,
    majority: float = 0.6,
    seed: int = 0,
) -> pd.DataFrame:
    """Random sequences like those of the thesis's tasks.

    Args:
        participants: How many people there are. Each gets sequences of their own.
        stated_prior: Give each sequence a prior from 0.1 to 0.9 and a rating at draw 0 (Task 2), or else a prior
            of 0.5 (Task 1).
        sequences: Sequences a person.
        draws: Beads a sequence.
        majority: The share of each jar's main colour.
        seed: The same seed gives the same beads.

    Returns:
        A design for `simulate`.
    """
    if min(participants, sequences, draws) < 1 or not 0.5 < majority < 1:
        raise InputError("Counts must be at least 1, and `majority` a share between 0.5 and 1, such as 0.6.")
    table = as_responses(random_task(participants, stream(seed, "task"), stated_prior, sequences, draws, majority))
    return table.assign(belief=table["belief"].where(table["draw"] == 0))


def score_aq(
    table: pd.DataFrame, items: scoring.Items = "AQ_{item}", answers: Mapping[Any, str] | None = None
) -> pd.DataFrame:
    """Score the AQ-50.

    Args:
        table: A row per person, and a column per item.
        items: The 50 columns: a pattern with `{item}`, or a list, in which "Q1_{1..10}" stands for ten.
        answers: What codes or translated answers mean, such as `{1: "definitely agree"}`.

    Returns:
        The AQ, its Likert form and the five subscales, indexed like `table`. A score that lacks an answer is empty.
    """
    return scoring.totals(scoring.aq_item_scores(table, items, answers))


def score_pdi(table: pd.DataFrame, items: scoring.Items = "PDI_{item}", **settings: Any) -> pd.DataFrame:
    """Score the PDI-21.

    Args:
        table: A row per person, and a column per item.
        items: The 21 yes/no columns, named as for `score_aq`.
        settings: `distress`, `preoccupation` and `conviction` name those ratings' columns in the same way.
            `answers` says what codes mean, such as `{1: "yes"}`, and `ratings` gives labels their number, 1 to 5.

    Returns:
        The yes count and, where their columns are named, the other scores, indexed like `table`.
    """
    return scoring.totals(scoring.pdi_item_scores(table, items, **settings))


def _names(models: str | Sequence[str]) -> Sequence[str]:
    return [models] if isinstance(models, str) else models


def _values(parameters: Parameters, model: Model, names: list[str], participants: pd.Index) -> Values:
    if isinstance(parameters, pd.DataFrame):
        parameters = _from_table(parameters, model)
    elif unknown := set(parameters) - {*model.value_names, *HABITS}:
        raise InputError(f"{model.name} has no parameter {listing(sorted(unknown))}.")
    values = {}
    for name in names:
        given = parameters.get(name, np.nan)
        if isinstance(given, pd.Series):
            given = _by_participant(given, participants)
        given = np.asarray(given, dtype=float)
        low, high = (0, np.inf) if name == "sigma" else model.limits(name)
        if given.size not in (1, len(participants)) or not np.all((given >= low) & (given <= high)):
            raise InputError(f"{model.name} needs {name}, from {low:g} to {high:g}, for each of the participants.")
        values[name] = np.broadcast_to(given, len(participants))
    return values


def _from_table(table: pd.DataFrame, model: Model) -> pd.DataFrame:
    """A column per parameter. In a table of fits, one that is empty was held at its neutral value."""
    rows = table[table["model"] == model.name] if "model" in table else table
    if "estimate" in rows:  # like estimates.csv
        rows = rows.pivot(index="participant", columns="parameter", values="estimate")
    rows = rows.set_index("participant") if "participant" in rows else rows
    neutral = {name: p.neutral for name, p in model.parameters.items() if p.needs and "model" in table}
    return rows.reindex(columns=rows.columns.union(list(neutral))).fillna(neutral)


def _by_participant(given: pd.Series, participants: pd.Index) -> pd.Series:
    """A Series goes by its index, which must not be the row numbers of some table."""
    from_zero = given.index.equals(pd.RangeIndex(len(given)))
    is_column = bool(given.name)  # a Series made by hand has no name
    unnamed_numbers = given.index.name is None and pd.api.types.is_integer_dtype(given.index)
    may_be_rows = unnamed_numbers and (from_zero or is_column)
    same_either_way = from_zero and not is_column and given.index.equals(participants)
    if may_be_rows and len(given) == 1:
        return given
    if may_be_rows and not same_either_way:
        raise InputError(
            "The parameters are indexed by row number, which does not say whose they are. Give a table with a "
            "`participant` column, an index of that name, or a list in the participants' order of appearance."
        )
    if not given.index.is_unique:
        raise InputError(f"The parameters have several rows for {listing(given.index[given.index.duplicated()], 3)}.")
    if len(absent := participants.difference(given.index)):
        raise InputError(f"There are no parameters for participant {listing(absent, 3)}. Index them by participant.")
    return given.reindex(participants)
