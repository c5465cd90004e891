"""What a rule is: a function from the belief before a bead to the belief after it, with its parameters."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beadwork.errors import InputError, listing
from beadwork.models.arrays import Array, Values
from beadwork.models.parameters import Parameter

Update = Callable[..., Array | tuple[Array, Values]]

# Tables have a column for each parameter, or for each model, beside these.
TAKEN_BY_PARAMETER_TABLES = {
    *("participant", "model", "n", "k", "nll", "aic", "bic", "sigma", "converged", "at_bound"),
    *("half", "group", "condition", "parameter", "estimate", "aq", "pdi"),
}
TAKEN_BY_MODEL_TABLES = {"participant", "sequence", "draw", "belief", "people"}


@dataclass(frozen=True)
class State:
    """Something besides the belief that a rule carries from bead to bead.

    Args:
        start: Its value when a sequence starts: a number, or the name of one of the rule's parameters.
    """

    start: float | str = 0.0


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    update: Update
    parameters: dict[str, Parameter]
    state: dict[str, State] = field(default_factory=dict)
    smooth: bool = False  # it never jumps
    corners: bool = False  # but it bends sharply somewhere, which leaves small optima near the best one
    side_only: bool = False  # it sees which jar a bead favours, and not how strongly
    # Whether it treats the two jars alike. Nothing is guessed, so for a user's rule this stays unknown.
    symmetric: bool | None = None

    def __call__(self, *arguments: Array, **values: Array) -> Array | tuple[Array, Values]:
        """So that one rule can build on another."""
        return self.update(*arguments, **values)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.update) or "A rule from this study's own file."

    @cached_property
    def _arguments(self) -> list[str]:
        """What the function is given after L and s. It need not take `draw`, or a parameter that starts a state."""
        taken = list(inspect.signature(self.update).parameters)[2:]
        optional = {"draw", *(state.start for state in self.state.values())} - (self.parameters.keys() & {"draw"})
        offered = dict.fromkeys([*self.parameters, *self.state, "draw"])
        return [name for name in offered if name in taken or name not in optional]

    def first_state(self, values: Values, shape: tuple[int, ...]) -> Values:
        return {
            name: values[state.start] if isinstance(state.start, str) else np.full(shape, float(state.start))
            for name, state in self.state.items()
        }

    def step(self, log_odds: Array, evidence: Array, draw: int, state: Values, values: Values) -> tuple[Array, Values]:
        """The log odds and the state after one bead."""
        offered = {"draw": np.array(float(draw)), **values, **state}
        after = self.update(log_odds, evidence, **{name: offered[name] for name in self._arguments})
        if not self.state:
            return np.asarray(after), state
        if not (isinstance(after, tuple) and isinstance(after[1], dict) and after[1].keys() == state.keys()):
            raise InputError(f"it must return the log odds, and a dict with the new {listing(state)}")
        return after

    def check(self) -> None:
        """Try the rule once, so that a mistake in it is a plain message before any job starts."""
        if not self.name.replace("-", "_").isidentifier():
            raise InputError(f"The rule name '{self.name}' may hold only letters, digits, - and _.")
        for taken in sorted((TAKEN_BY_PARAMETER_TABLES & set(self.parameters)) | (TAKEN_BY_MODEL_TABLES & {self.name})):
            raise InputError(f"Rule {self.name}: the name '{taken}' is taken; choose another.")
        for name, state in self.state.items():
            if isinstance(state.start, str) and state.start not in self.parameters:
                raise InputError(f"Rule {self.name}: {name} starts at '{state.start}', which is no parameter of it.")
        try:
            after = self.sample()
        except Exception as error:
            raise InputError(f"Rule {self.name} fails on arrays: {error}") from error
        if np.isnan(after).any():
            raise InputError(f"Rule {self.name} gives NaN for some parameter values within their bounds.")

    def sample(self) -> Array:
        """What the rule gives for the first two beads, at some fixed points."""
        rng = np.random.default_rng(0)
        log_odds, evidence = rng.normal(0, [[2], [1]], (2, 400)).round(1)  # rounding brings in exact zeros
        values = {name: parameter.from_unit(rng.random(400)) for name, parameter in self.parameters.items()}
        with np.errstate(all="ignore"):
            first, state = self.step(log_odds, evidence, 1, self.first_state(values, log_odds.shape), values)
            second, _ = self.step(log_odds, evidence, 2, state, values)
        return np.array([np.broadcast_to(after, log_odds.shape) for after in (first, second)])


def rule(name: str, /, **parts: Parameter | State | bool) -> Callable[[Update], Rule]:
    """A decorator that turns `update(L, s, ...)` into a rule.

    The function takes its parameters and its state by name, and the bead's number, from 1, as `draw` if it wants
    that. It returns the log odds after the bead or, if it has a state, those and a dict of the new state.

    Args:
        name: What models call the rule: letters, digits, - and _.
        parts: Each `Parameter` and `State`, by name. `smooth=True` says that a small change in L or a parameter
            never makes the result jump, which allows a much shorter search.
    """
    parameters = {key: part for key, part in parts.items() if isinstance(part, Parameter)}
    state = {key: part for key, part in parts.items() if isinstance(part, State)}
    if unknown := sorted(parts.keys() - parameters.keys() - state.keys() - {"smooth"}):
        raise InputError(f"Rule {name}: {listing(unknown)} must be a Parameter or a State.")
    return lambda update: Rule(name, update, parameters, state, smooth=parts.get("smooth") is True)
