"""The interface of a response model, which is all that the fitter, the search and the intervals know of one."""

from abc import ABC, abstractmethod
from typing import NamedTuple, Self

import numpy as np

from beadwork.models.arrays import Array, Values
from beadwork.models.parameters import Parameter
from beadwork.models.trials import Trials

AIM = "aim of the answer"  # its key among the slopes, which no parameter can have
NUDGE = 1e-7


class Slopes(NamedTuple):
    """Each answer's log probability, whose derivative by a name is `weight * by[name]`.

    The fitter takes the products of `by` with itself for the curvature. With a weight of 1 that is the scores' outer
    product, and with the residual as the weight it is Gauss and Newton's.
    """

    log_probability: Array
    by: dict[str, Array | float]  # AIM, and each parameter
    weight: Array | float = 1.0


class Total(NamedTuple):
    """A person's or a group's whole nll."""

    nll: Array
    scale: Array  # its derivative by the summed loss
    solved: Values  # the values that have a closed form


class Response(ABC):
    """A new response model needs `parameters`, `read`, `log_probability` and `simulate`. The rest has defaults."""

    corners = False  # True if the log probability bends sharply somewhere, which leaves small optima near the best one
    symmetric = False  # True if it treats the two jars alike, which lets results be the same to the last bit
    tolerance = 1e-5  # of the nll, to which a fit is taken

    @property
    @abstractmethod
    def parameters(self) -> dict[str, Parameter]:
        """The free parameters, in any order."""

    @abstractmethod
    def read(self, trials: Trials) -> Values:
        """What scoring needs, in arrays shaped like `trials.ratings`. Under "answered" are the answers that count."""

    @abstractmethod
    def log_probability(self, aim: Array, seen: Values, values: Values) -> Array:
        """Of each answer. It must be finite even where there is no answer."""

    @abstractmethod
    def simulate(self, aim: Array, draw: int, earlier: Array, values: Values, rng: np.random.Generator) -> Array:
        """An answer to this draw of each sequence, given the last answer in that sequence, or NaN."""

    def aim(self, log_odds: Array) -> Array:
        """The belief on the scale that answers are given on. The methods above get it in this form."""
        return log_odds

    def without(self, names: set[str]) -> Self:
        """With these of its parameters at their neutral value. Only one that has `needs` can be among them."""
        return self

    @property
    def solved(self) -> dict[str, tuple[float, float]]:
        """The limits of the values that `total` finds in closed form. `k` does not count those."""
        return {}

    def total(self, loss: Array, n: Array, known: Values | None = None) -> Total:
        """From the sum of `n` answers' minus log probabilities. `known` has solved values to use as they are."""
        return Total(loss, np.ones_like(loss), {})

    def slopes(self, aim: Array, seen: Values, values: Values) -> Slopes:
        """By nudging one thing at a time. Exact derivatives, where a model gives them, are only faster."""
        here = self.log_probability(aim, seen, values)
        by: dict[str, Array | float] = {AIM: (self.log_probability(aim + NUDGE, seen, values) - here) / NUDGE}
        for name, parameter in self.parameters.items():
            inward = np.sign(parameter.low + parameter.high - 2 * values[name] + 1e-300)
            nudge = inward * NUDGE * (parameter.high - parameter.low)
            by[name] = (self.log_probability(aim, seen, values | {name: values[name] + nudge}) - here) / nudge
        return Slopes(here, by)
