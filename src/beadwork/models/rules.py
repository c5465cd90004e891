"""The update rules: the log odds of jar A after a bead, from those before it (L) and its evidence (s).

Each rule is written once, here. Fitting, prediction, simulation, recovery and planning all call it.
"""

import inspect
import runpy
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from beadwork.errors import InputError
from beadwork.models.arrays import Array, bounded
from beadwork.models.parameters import Parameter

Update = Callable[..., Array]

# Parameters of the noise models, and columns of fits.csv.
RESERVED = {"sigma", "stay", "release", "rounding", "participant", "model", "n", "k", "nll", "aic", "bic"}


@dataclass(frozen=True, eq=False)
class Rule:
    name: str
    update: Update
    parameters: dict[str, Parameter]

    def __call__(self, *arguments: Array, **values: Array) -> Array:
        return self.update(*arguments, **values)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.update) or "A rule from this study's own file."

    @cached_property
    def symmetric(self) -> bool:
        """Whether the rule treats the two jars alike, so that swapping their names changes nothing."""
        log_odds, evidence, values = self._probe()
        return np.allclose(self(log_odds, evidence, **values), -self(-log_odds, -evidence, **values))

    @cached_property
    def jumps(self) -> bool:
        """Whether the rule is discontinuous where the belief changes side, which makes a staircase of its fit."""
        log_odds, evidence, values = self._probe()
        above, below = (self(0 * log_odds + side, evidence, **values) for side in (1e-7, -1e-7))
        return not np.allclose(above, below, atol=1e-3)

    def check(self) -> None:
        """Try the rule once, so that a mistake in it is a plain message before any job starts."""
        if not self.name.replace("-", "_").isidentifier():
            raise InputError(f"The rule name '{self.name}' may hold only letters, digits, - and _.")
        if taken := RESERVED & set(self.parameters):
            raise InputError(f"Rule {self.name}: the name '{taken.pop()}' is taken; choose another.")
        log_odds, evidence, values = self._probe()
        try:
            with np.errstate(all="ignore"):
                after = np.broadcast_to(self(log_odds, evidence, **values), log_odds.shape)
        except Exception as error:
            raise InputError(f"Rule {self.name} fails on arrays: {error}") from error
        if np.isnan(after).any():
            raise InputError(f"Rule {self.name} gives NaN for some parameter values within their bounds.")

    def sample(self) -> list[str]:
        """What the rule gives at some fixed points, to as many digits as any two machines share."""
        log_odds, evidence, values = self._probe()
        with np.errstate(all="ignore"):
            return [f"{after:z.6f}" for after in np.ravel(self(log_odds, evidence, **values))]

    def _probe(self) -> tuple[Array, Array, dict[str, Array]]:
        rng = np.random.default_rng(0)
        log_odds, evidence = rng.normal(0, [[2], [1]], (2, 400)).round(1)  # rounding brings in exact zeros
        return log_odds, evidence, {name: p.from_unit(rng.random(400)) for name, p in self.parameters.items()}


def rule(name: str, /, **parameters: Parameter) -> Callable[[Update], Rule]:
    """A decorator that turns `update(L, s, **parameters)` into a rule.

    Args:
        name: What models call the rule: letters, digits, - and _.
        parameters: Each free parameter's bounds, under the name that the function takes it by.
    """
    return lambda update: Rule(name, update, parameters)


def weigh(L: Array, w: Array) -> Array:
    """The thesis's F: log odds from a source that is trusted with probability `w`."""
    odds, doubt = np.exp(L), 1 - w
    return np.log((w * odds + doubt) / (doubt * odds + w))


def bias(L: Array, gamma: Array) -> Array:
    """The thesis's b. It is not an odd function, so it favours whichever jar is called A."""
    return np.log(0.5 * np.exp(gamma * L) + 0.5)


def symmetric_bias(L: Array, gamma: Array) -> Array:
    return np.sign(L) * bias(np.abs(L), gamma)


TRUST = Parameter(0.5, 1, neutral=1, stretch=-2)
GAMMA = Parameter(0, 1, neutral=0)
PRIOR_WEIGHT = Parameter(0, 1.5, neutral=1)
EVIDENCE_WEIGHT = Parameter(0, 5, neutral=1, splits="evidence_weight", stretch=1.5)
LOOP = Parameter(0, 10, neutral=0, stretch=4)


@rule("SB")
def simple(L: Array, s: Array) -> Array:
    """Simple Bayes: L' = L + s."""
    return L + s


@rule("SBB", gamma=GAMMA)
def simple_biased(L: Array, s: Array, gamma: Array) -> Array:
    """Simple Bayes with the thesis's bias: L' = L + s + b(L)."""
    return L + s + bias(L, gamma)


@rule("WB", w_p=TRUST, w_s=TRUST)
def weighted(L: Array, s: Array, w_p: Array, w_s: Array) -> Array:
    """Weighted Bayes: L' = F(L, w_p) + F(s, w_s)."""
    return weigh(L, w_p) + weigh(s, w_s)


@rule("WBB", w_p=TRUST, w_s=TRUST, gamma=GAMMA)
def weighted_biased(L: Array, s: Array, w_p: Array, w_s: Array, gamma: Array) -> Array:
    """Weighted Bayes with the thesis's bias: L' = F(L, w_p) + F(s + b(F(L, w_p)), w_s)."""
    prior = weigh(L, w_p)
    return prior + weigh(s + bias(prior, gamma), w_s)


@rule("SBB-sym", gamma=GAMMA)
def simple_symmetric(L: Array, s: Array, gamma: Array) -> Array:
    """Simple Bayes with a bias toward the current belief: L' = L + s + sign(L) b(|L|)."""
    return L + s + symmetric_bias(L, gamma)


@rule("WBB-sym", w_p=TRUST, w_s=TRUST, gamma=GAMMA)
def weighted_symmetric(L: Array, s: Array, w_p: Array, w_s: Array, gamma: Array) -> Array:
    """Weighted Bayes with a bias toward the current belief: WBB with sign(L) b(|L|) for b(L)."""
    prior = weigh(L, w_p)
    return prior + weigh(s + symmetric_bias(prior, gamma), w_s)


@rule("LIN", prior_weight=PRIOR_WEIGHT, evidence_weight=EVIDENCE_WEIGHT)
def linear(L: Array, s: Array, prior_weight: Array, evidence_weight: Array) -> Array:
    """Grether's linear weights: L' = prior_weight L + evidence_weight s."""
    return prior_weight * L + evidence_weight * s


@rule("ASYM", prior_weight=PRIOR_WEIGHT, confirm_weight=EVIDENCE_WEIGHT, disconfirm_weight=EVIDENCE_WEIGHT)
def asymmetric(L: Array, s: Array, prior_weight: Array, confirm_weight: Array, disconfirm_weight: Array) -> Array:
    """LIN with one weight for beads that agree with the current belief and another for those that do not."""
    # Beads that cancel leave rounding error, which must count as no belief either way.
    agrees = 0.5 + 0.5 * np.sign(s) * np.sign(L) * (np.abs(L) > 1e-9)
    return prior_weight * L + (disconfirm_weight + agrees * (confirm_weight - disconfirm_weight)) * s


@rule("CI", w_p=TRUST, w_s=TRUST, a_p=LOOP, a_s=LOOP)
def circular(L: Array, s: Array, w_p: Array, w_s: Array, a_p: Array, a_s: Array) -> Array:
    """Circular inference: L' = F(L + I, w_p) + F(s + I, w_s), where I = F(a_p L, w_p) + F(a_s s, w_s)."""
    echo = weigh(bounded(a_p * L), w_p) + weigh(a_s * s, w_s)
    return weigh(bounded(L + echo), w_p) + weigh(bounded(s + echo), w_s)


RULES = {found.name: found for found in list(globals().values()) if isinstance(found, Rule)}


def import_folders(rules: Path | str) -> list[Path]:
    """Where a user's file of rules finds its helpers: beside it, and in the study folder."""
    return [Path(rules).absolute().parent, Path.cwd()]


def load_rules(path: Path | str) -> list[Rule]:
    """The rules that a user's Python file defines."""
    sys.path[:0] = [folder for folder in map(str, import_folders(path)) if folder not in sys.path[:2]]
    # Python would take a helper's cached bytecode for current after a quick edit that keeps its length.
    cached, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        defined = runpy.run_path(str(path))
    except Exception as error:
        raise InputError(f"Cannot load the rules in {path}: {error}") from error
    finally:
        sys.dont_write_bytecode = cached
    return [found for found in defined.values() if isinstance(found, Rule) and found not in RULES.values()]
