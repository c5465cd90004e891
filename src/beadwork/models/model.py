"""A model: how beads become beliefs, and how beliefs become answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np

from beadwork.models.arrays import Array, Values, expit
from beadwork.models.beliefs import Beliefs, as_reported
from beadwork.models.parameters import Parameter
from beadwork.models.responses.response import Response
from beadwork.models.rule import Rule
from beadwork.models.rules import RULES
from beadwork.models.trials import Trials


@dataclass(frozen=True)
class Model:
    """Two models are equal if they are the same in all but name."""

    name: str = field(compare=False)
    beliefs: Beliefs
    response: Response
    counts_draw_0: bool = False  # as every model must in an analysis where one has +start

    @property
    def rule(self) -> Rule:
        return self.beliefs.rule

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """The free parameters, which `k` counts."""
        return self.beliefs.parameters | self.response.parameters

    @property
    def k(self) -> int:
        return len(self.parameters)

    @property
    def reported(self) -> list[str]:
        """The parameters that get intervals, recovery and tests: all but the habits."""
        return [name for name, parameter in self.parameters.items() if not parameter.habit]

    @property
    def value_names(self) -> list[str]:
        """What a simulated person needs."""
        return [*self.parameters, *self.response.solved]

    @property
    def symmetric(self) -> bool:
        """Whether it is known to treat the two jars alike."""
        return bool(self.rule.symmetric) and self.response.symmetric

    @property
    def may_jump(self) -> bool:
        """Whether the likelihood may be a staircase in the parameters."""
        # The shipped rules jump only where the belief changes side, and under +report that side is data.
        side_is_data = self.rule in RULES.values() and "report" in self.beliefs.modifiers
        return not (self.rule.smooth or side_is_data)

    def limits(self, name: str) -> tuple[float, float]:
        if name in self.parameters:
            return self.parameters[name].low, self.parameters[name].high
        return self.response.solved[name]

    @property
    def needs(self) -> set[str]:
        """The features of a design on which the model's form depends."""
        needed = {parameter.needs for parameter in self.parameters.values() if parameter.needs}
        return needed | {"prior"} if self.counts_draw_0 else needed

    def without(self, names: set[str]) -> Self:
        """The smaller model in which these parameters are held at their neutral values."""
        return replace(self, beliefs=self.beliefs.without(names), response=self.response.without(names))

    def for_design(self, lacking: set[str]) -> Self:
        """As much of the model as can be measured in a design that lacks these features."""
        if self.rule.side_only:
            lacking = lacking | {"ratios"}
        held = {name for name, parameter in self.parameters.items() if parameter.needs in lacking}
        return replace(self.without(held), counts_draw_0=self.counts_draw_0 and "prior" not in lacking)

    def places(self, names: Iterable[str]) -> Array:
        """Where these parameters are along the last axis of a point."""
        return np.array([list(self.parameters).index(name) for name in names], dtype=int)

    def from_unit(self, unit: Array) -> Values:
        return {name: p.from_unit(unit[..., i]) for i, (name, p) in enumerate(self.parameters.items())}

    def to_unit(self, values: Values) -> Array:
        unit = np.empty((len(values[self.value_names[0]]), self.k))
        for i, (name, parameter) in enumerate(self.parameters.items()):
            unit[:, i] = parameter.to_unit(values[name])
        return unit

    def read(self, trials: Trials) -> Values:
        """What the response model reads. With no prior but 0.5, a rating at draw 0 says nothing of any belief."""
        seen = self.response.read(trials)
        seen["answered"][0] &= self.counts_draw_0 & trials.has_prior[:, None] & trials.drawn[0]
        return seen

    def predict(self, trials: Trials, values: Values) -> Array:
        """The belief at each draw from 0, given one value of each parameter per person."""
        walk = self.beliefs.walk(self.beliefs.read(trials), _as_columns(values))
        return expit(np.array([np.broadcast_to(log_odds, trials.prior.shape) for log_odds in walk]))

    def simulate(self, trials: Trials, values: Values, rng: np.random.Generator) -> Trials:
        """New ratings on the same beads, in place of those that the model would be fitted to."""
        # A symmetric model sees each sequence from its standard side, so that naming the jars changes no bit.
        design = trials.oriented if self.symmetric else trials
        shown, columns = self.beliefs.read(design), _as_columns(values)
        ratings, wanted = design.ratings, self.read(design)["answered"]
        earlier = np.full(design.prior.shape, np.nan)
        for draw, log_odds in enumerate(self.beliefs.walk(shown, columns)):
            if draw > 0 or self.counts_draw_0:
                answers = self.response.simulate(self.response.aim(log_odds), draw, earlier, columns, rng)
                ratings[draw] = np.where(wanted[draw], answers, ratings[draw])
            if "reported" in shown:
                shown["reported"][draw] = as_reported(ratings[draw])
            earlier = np.where(np.isnan(ratings[draw]), earlier, ratings[draw])
        simulated = design.with_ratings(ratings)
        return simulated.mirrored(trials.leaning) if self.symmetric else simulated


def _as_columns(values: Values) -> Values:
    return {name: np.asarray(value, dtype=float)[:, None] for name, value in values.items()}
