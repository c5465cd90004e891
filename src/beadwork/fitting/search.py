"""Find each problem's best optimum: screen many points cheaply, then descend from the best few."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.optimiser import Optimum, best_of, minimise
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.noise import LeastSquares
from beadwork.models.trials import Trials

P = eval(os.environ.get("P", "dict(screen=6,starts=3,apart=.25)"))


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


def tolerance(model: Model) -> float:
    return 1e-9 if isinstance(model.noise, LeastSquares) else 1e-5


def fit_models(models: Sequence[Model], trials: Trials, members: list[Array] | None = None) -> list[Fit]:
    """Fit the smallest model first: its optimum is a start for the larger ones, which so never fit worse."""
    fits: dict[Model, Fit] = {}
    for model in sorted(models, key=lambda model: model.k):
        likelihood = Likelihood(model, trials, members)
        inherited = [_inherit(model, fit) for fit in fits.values() if fit.model.k < model.k]
        unit, nll, converged = _search(likelihood, inherited)
        fits[model] = Fit(model, unit, likelihood.values(unit), nll, likelihood.n, converged)
    return [fits[model] for model in models]


def _inherit(model: Model, smaller: Fit) -> Array:
    """The point at which `model` is most like a smaller model's fit."""
    values = {}
    for name, parameter in model.parameters.items():
        neutral = parameter.from_unit(np.array(0.5)) if parameter.neutral is None else parameter.neutral
        default = smaller.values.get(parameter.splits or name, np.full(len(smaller.nll), neutral))
        values[name] = smaller.values.get(name, default)
    return model.to_unit(values)


@cache
def _spread(count: int, k: int) -> Array:
    """Points that fill the unit box evenly (Roberts's additive sequence), so fits need no seed."""
    ratio = np.roots([1, *[0] * (k - 1), -1, -1]).real.max()
    return (0.5 + np.arange(count)[:, None] / ratio ** np.arange(1, k + 1)) % 1


def _search(likelihood: Likelihood, inherited: list[Array]) -> Optimum:
    model, everyone = likelihood.model, np.arange(len(likelihood))
    if not model.k:
        return minimise(likelihood, everyone, np.empty((len(everyone), 0)), 0)
    screened, starts = P["screen"] * model.k, P["starts"]
    points = np.broadcast_to(_spread(screened, model.k), (len(everyone), screened, model.k))
    points = np.concatenate([*(point[:, None] for point in inherited), points], axis=1)
    nll = likelihood.nll(points.reshape(-1, model.k), everyone.repeat(points.shape[1])).reshape(len(everyone), -1)
    chosen = []
    for _ in range(starts):
        best = points[everyone, nll.argmin(axis=1)]
        chosen.append(best)
        nll = nll + 1e6 * (np.abs(points - best[:, None]).max(axis=2) < P["apart"])
    problems = np.tile(everyone, starts)
    found = minimise(likelihood, problems, np.concatenate(chosen), tolerance(model), rivals=True)
    return best_of(problems, found)
