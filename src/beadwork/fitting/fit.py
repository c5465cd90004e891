"""Maximum-likelihood fits of several models to the same trials."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from beadwork.errors import InputError
from beadwork.fitting.likelihood import Likelihood
from beadwork.fitting.search import search
from beadwork.models.arrays import Array, Values
from beadwork.models.model import Model
from beadwork.models.rules import RULES
from beadwork.models.trials import Trials
from beadwork.progress import progress


@dataclass(frozen=True)
class Fit:
    """One model's fit to each problem."""

    model: Model
    unit: Array
    values: Values
    held: Array  # like `unit`: the parameters that a person's design cannot measure, which are at their neutral value
    nll: Array
    n: Array
    converged: Array

    @property
    def k(self) -> Array:
        return (~self.held).sum(axis=1)

    @property
    def aic(self) -> Array:
        return 2 * self.nll + 2 * self.k

    @property
    def bic(self) -> Array:
        return 2 * self.nll + self.k * np.log(np.maximum(self.n, 1))

    @property
    def estimates(self) -> Values:
        """`values`, with NaN for those that were held."""
        held = dict(zip(self.model.parameters, self.held.T, strict=True))
        return {name: np.where(held.get(name, False), np.nan, value) for name, value in self.values.items()}


def by_design(models: Sequence[Model], trials: Trials, pooled: bool = False) -> Iterator[tuple[Array, list[Model]]]:
    """The people whose designs can measure the same things, and the models as far as those designs allow."""
    needed = {feature for model in models for feature in model.needs}
    features = {name: has for name, has in trials.design(pooled).items() if name in needed}
    kind = np.zeros(1 if pooled else len(trials), dtype=int)
    for has in features.values():
        kind = 2 * kind + has
    for people in (np.flatnonzero(kind == each) for each in np.unique(kind)):
        lacking = {name for name, has in features.items() if not has[people[0]]}
        yield people, [model.for_design(lacking) for model in models]


def fit_models(models: Sequence[Model], trials: Trials) -> list[Fit]:
    """Each person's own fits, in the order of the models."""
    fits = [_neutral_fit(model, len(trials)) for model in models]
    for people, reduced in by_design(models, trials):
        found = _fit_by_size(reduced, trials.take(people))
        for fit, model in zip(fits, reduced, strict=True):
            _fill_in(fit, people, found[model])
    return fits


def fit_pooled(model: Model, trials: Trials) -> Fit:
    """One set of parameters for everybody. The fit's model lacks those that even all the data cannot measure."""
    ((_, (reduced,)),) = by_design([model], trials, pooled=True)
    return _fit(Likelihood(reduced, trials, [np.arange(len(trials))]), [])


def _fit_by_size(models: Sequence[Model], trials: Trials) -> dict[Model, Fit]:
    """The smallest model comes first: its optimum is a start for the larger ones, which so never fit worse."""
    fits: dict[Model, Fit] = {}
    for model in progress(sorted(dict.fromkeys(models), key=lambda model: model.k), "Fitting"):
        inherited = [_inherit(model, fit) for fit in fits.values() if fit.model.k < model.k]
        fits[model] = _fit(Likelihood(model, trials), inherited)
    return fits


def _fit(likelihood: Likelihood, inherited: list[Array]) -> Fit:
    best, rule = search(likelihood, inherited), likelihood.model.rule
    if rule not in RULES.values() and not likelihood.is_defined(best.unit):
        raise InputError(f"Rule {rule.name} gives NaN on these data, whatever its parameters are.")
    values, nothing_held = likelihood.values(best.unit), np.zeros(best.unit.shape, dtype=bool)
    return Fit(likelihood.model, best.unit, values, nothing_held, best.value, likelihood.n, best.converged)


def _inherit(model: Model, smaller: Fit) -> Array:
    """The point at which `model` is most like a smaller model's fit."""
    values = _neutral_values(model, len(smaller.nll))
    for name, parameter in model.parameters.items():
        source = name if name in smaller.values else parameter.splits
        if source in smaller.values:
            values[name] = smaller.values[source]
    return model.to_unit(values)


def _neutral_values(model: Model, people: int) -> Values:
    """Halfway, for a parameter that has no neutral value."""
    values = {name: np.full(people, np.nan) for name in model.value_names}
    for name, parameter in model.parameters.items():
        values[name][:] = parameter.from_unit(np.array(0.5)) if parameter.neutral is None else parameter.neutral
    return values


def _neutral_fit(model: Model, people: int) -> Fit:
    values, held = _neutral_values(model, people), np.ones((people, model.k), dtype=bool)
    return Fit(
        model, model.to_unit(values), values, held, np.empty(people), np.empty(people, int), np.empty(people, bool)
    )


def _fill_in(fit: Fit, people: Array, found: Fit) -> None:
    """Put some people's fit of a reduced model into everybody's fit of the whole one."""
    free = np.ix_(people, fit.model.places(found.model.parameters))
    fit.unit[free], fit.held[free] = found.unit, False
    fit.nll[people], fit.n[people], fit.converged[people] = found.nll, found.n, found.converged
    for name, value in found.values.items():
        fit.values[name][people] = value
