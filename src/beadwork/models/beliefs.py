"""How beads become beliefs: a rule, and the modifiers +report, +start and +compress."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from beadwork.models.arrays import Array, Values, bounded, logit
from beadwork.models.parameters import Parameter
from beadwork.models.rule import Rule
from beadwork.models.trials import Trials

MODIFIERS = {
    "report": {},
    "start": {"start_weight": Parameter(0, 2, neutral=1, needs="prior", starts=(0.5,))},
    "compress": {"compression": Parameter(0, 1.5, neutral=1, needs="ratios", starts=(0.2, 2 / 3))},
}
USUAL_EVIDENCE = np.log(1.5)  # that of a 60:40 jar, which +compress leaves as it is


@dataclass(frozen=True)
class Beliefs:
    rule: Rule
    modifiers: frozenset[str] = frozenset()
    held: frozenset[str] = frozenset()  # parameters of the rule that stay at their neutral value

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        found = {name: parameter for name, parameter in self.rule.parameters.items() if name not in self.held}
        for modifier, added in MODIFIERS.items():
            if modifier in self.modifiers:
                found |= added
        return found

    def without(self, names: set[str]) -> Self:
        """With these parameters held at their neutral values, where a modifier is the same as none."""
        idle = {
            modifier for modifier, added in MODIFIERS.items() if names & (added.keys() - self.rule.parameters.keys())
        }
        return replace(self, modifiers=self.modifiers - idle, held=self.held | (names & self.rule.parameters.keys()))

    def read(self, trials: Trials) -> Values:
        """What `walk` needs of the trials, in arrays that end in the axes (person, sequence)."""
        shown = {"prior": logit(trials.prior), "evidence": trials.evidence}
        if "report" in self.modifiers:
            shown["reported"] = as_reported(trials.ratings)
        return shown

    def walk(self, shown: Values, values: Values) -> Iterator[Array]:
        """The log odds at draw 0, and after each bead. A draw's rating is read only after that draw was yielded."""
        values = values | {name: np.array(self.rule.parameters[name].neutral, float) for name in self.held}
        log_odds, state = shown["prior"], self.rule.first_state(values, shown["prior"].shape)
        if "start" in self.modifiers:
            log_odds = values["start_weight"] * log_odds
        yield log_odds
        for draw, evidence in enumerate(shown["evidence"], start=1):
            if "report" in self.modifiers:
                reported = shown["reported"][draw - 1]
                missing = np.isnan(reported)
                log_odds = np.where(missing, log_odds, reported) if missing.any() else reported
            if "compress" in self.modifiers:
                evidence = compressed(evidence, values["compression"])
            log_odds, state = self.rule.step(log_odds, evidence, draw, state, values)
            log_odds = bounded(log_odds)
            yield log_odds


def as_reported(ratings: Array) -> Array:
    """The log odds that +report takes from ratings."""
    return logit(ratings.clip(0.01, 0.99))


def compressed(evidence: Array, compression: Array) -> Array:
    strength = np.where(evidence == 0, 1, np.abs(evidence) / USUAL_EVIDENCE)
    return USUAL_EVIDENCE * np.sign(evidence) * np.exp(compression * np.log(strength))
