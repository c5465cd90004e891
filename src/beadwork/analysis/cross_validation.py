"""Held-out likelihood: of new people under shared parameters, and of a person's own new sequences."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from beadwork.fitting.fit import fit_models, fit_pooled
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import minimise
from beadwork.fitting.search import tolerance
from beadwork.models.layout import Layout
from beadwork.models.model import Model
from beadwork.progress import progress

BETWEEN_FOLDS = 20
WITHIN_FOLDS = 5


def between_people(responses: pd.DataFrame, models: Sequence[Model], folds: int = BETWEEN_FOLDS) -> pd.DataFrame:
    """People are dealt to the folds in turn. A fold's fit starts from the best fit to everybody."""
    trials = Layout(responses).trials
    everyone = np.arange(len(trials))
    numbers = np.arange(min(folds, len(trials)))
    held_out = [everyone[everyone % folds == fold] for fold in numbers]
    rows = []
    for model in progress(models if len(trials) > 1 else [], "Cross-validating"):
        overall = fit_pooled(model, trials)
        training = Likelihood(overall.model, trials, [np.setdiff1d(everyone, fold) for fold in held_out])
        unit = minimise(training, numbers, overall.unit.repeat(len(numbers), axis=0), tolerance(model)).unit
        testing = Likelihood(_after_beads(overall.model), trials, held_out)
        nll = testing.nll(unit, numbers, known=training.values(unit))
        rows += [(model.name, *row) for row in zip(numbers + 1, testing.n, nll, strict=True)]
    return pd.DataFrame(rows, columns=["model", "fold", "n", "nll"])


def within_people(responses: pd.DataFrame, models: Sequence[Model]) -> pd.DataFrame:
    """Each person's sequences are dealt to the folds in turn."""
    layout = Layout(responses)
    able = np.flatnonzero(layout.trials.order.max(axis=1) > 0)
    trials, totals = layout.trials.take(able), np.zeros((len(able), len(models)))
    for fold in progress(range(WITHIN_FOLDS if len(able) else 0), "Cross-validating within people"):
        held_out = trials.order % WITHIN_FOLDS == fold
        for at, fit in enumerate(fit_models(models, trials.only(~held_out))):
            testing = Likelihood(_after_beads(fit.model), trials.only(held_out))
            totals[:, at] += testing.nll(fit.unit, np.arange(len(able)), known=fit.values)
    index = pd.MultiIndex.from_product(
        [layout.participants[able], [m.name for m in models]], names=["participant", "model"]
    )
    return pd.DataFrame({"n": trials.counts.repeat(len(models)), "nll": totals.ravel()}, index).reset_index()


def _after_beads(model: Model) -> Model:
    """Held-out scores are always of the ratings after a bead, so that they compare across analyses."""
    return replace(model, counts_draw_0=False)
