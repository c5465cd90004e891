"""Maximum-likelihood fits of several models to the same trials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.search import search
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.trials import Trials


@dataclass(frozen=True)
class Fit:
    """One model's fit to each problem."""

    model: Model
    unit: Array
    values: Values
    nll: Array
    n: Array
    converged: Array

    @property
    def aic(self) -> Array:
        return 2 * self.nll + 2 * self.model.k

    @property
    def bic(self) -> Array:
        return 2 * self.nll + self.model.k * np.log(np.maximum(self.n, 1))


def fit_models(models: Sequence[Model], trials: Trials, members: list[Array] | None = None) -> list[Fit]:
    """The fits, in the order of the models."""
    return sorted(fits_by_size(models, trials, members), key=lambda fit: models.index(fit.model))


def fits_by_size(models: Sequence[Model], trials: Trials, members: list[Array] | None = None) -> Iterator[Fit]:
    """The smallest model comes first: its optimum is a start for the larger ones, which so never fit worse."""
    fits: list[Fit] = []
    for model in sorted(models, key=lambda model: model.k):
        likelihood = Likelihood(model, trials, members)
        best = search(likelihood, [_inherit(model, fit) for fit in fits if fit.model.k < model.k])
        fits.append(Fit(model, best.unit, likelihood.values(best.unit), best.value, likelihood.n, best.converged))
        yield fits[-1]


def _inherit(model: Model, smaller: Fit) -> Array:
    """The point at which `model` is most like a smaller model's fit."""
    values = {}
    for name, parameter in model.parameters.items():
        neutral = parameter.from_unit(np.array(0.5)) if parameter.neutral is None else parameter.neutral
        default = smaller.values.get(parameter.splits or name, np.full(len(smaller.nll), neutral))
        values[name] = smaller.values.get(name, default)
    return model.to_unit(values)
