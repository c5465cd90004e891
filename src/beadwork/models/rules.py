"""The update rules: the log odds of jar A after a bead, from those before it (L) and its evidence (s).

Each rule is written once, here. Fitting, prediction, simulation, recovery and planning all call it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from beadwork.models.arrays import Array, Values, bounded, expit, logit
from beadwork.models.parameters import Parameter
from beadwork.models.rule import Rule, State, Update, rule

RULES: dict[str, Rule] = {}
TRAITS: dict[str, Any] = {"symmetric": True, "smooth": True, "corners": False, "side_only": False}  # see `Rule`


def shipped(name: str, **parts: Any) -> Callable[[Update], Rule]:
    """Like `rule`, for those that come with beadwork, which may set any of TRAITS. The tests hold each to those."""
    traits = {trait: parts.pop(trait, usual) for trait, usual in TRAITS.items()}

    def register(update: Update) -> Rule:
        RULES[name] = replace(rule(name, **parts)(update), **traits)
        return RULES[name]

    return register


def weigh(L: Array, w: Array) -> Array:
    """The thesis's F: log odds from a source that is trusted with probability `w`."""
    odds, doubt = np.exp(L), 1 - w
    return np.log((w * odds + doubt) / (doubt * odds + w))


def bias(L: Array, gamma: Array) -> Array:
    """The thesis's b. It is not an odd function, so it favours whichever jar is called A."""
    return np.log(0.5 * np.exp(gamma * L) + 0.5)


def symmetric_bias(L: Array, gamma: Array) -> Array:
    return np.sign(L) * bias(np.abs(L), gamma)


def surprise(p: Array, s: Array) -> Array:
    """The way from the probability `p` to certainty of the bead's jar; 0 for a neutral bead."""
    return (s != 0) * ((s > 0) - p)


def as_log_odds(p: Array) -> Array:
    return logit(p.clip(1e-12, 1 - 1e-12))


TRUST = Parameter(0.5, 1, neutral=1, stretch=-2)
PRIOR_TRUST = replace(TRUST, needs="belief")
GAMMA = Parameter(0, 1, neutral=0, needs="belief")
PRIOR_WEIGHT = Parameter(0, 1.5, neutral=1, needs="belief")
EVIDENCE_WEIGHT = Parameter(0, 5, neutral=1, splits="evidence_weight", stretch=1.5)
LOOP = Parameter(0, 10, neutral=0, stretch=4)


@shipped("SB")
def simple(L: Array, s: Array) -> Array:
    """Simple Bayes: L' = L + s."""
    return L + s


@shipped("SBB", symmetric=False, gamma=GAMMA)
def simple_biased(L: Array, s: Array, gamma: Array) -> Array:
    """Simple Bayes with the thesis's bias: L' = L + s + b(L)."""
    return L + s + bias(L, gamma)


@shipped("WB", w_p=PRIOR_TRUST, w_s=TRUST)
def weighted(L: Array, s: Array, w_p: Array, w_s: Array) -> Array:
    """Weighted Bayes: L' = F(L, w_p) + F(s, w_s)."""
    return weigh(L, w_p) + weigh(s, w_s)


@shipped("WBB", symmetric=False, w_p=PRIOR_TRUST, w_s=TRUST, gamma=GAMMA)
def weighted_biased(L: Array, s: Array, w_p: Array, w_s: Array, gamma: Array) -> Array:
    """Weighted Bayes with the thesis's bias: L' = F(L, w_p) + F(s + b(F(L, w_p)), w_s)."""
    prior = weigh(L, w_p)
    return prior + weigh(s + bias(prior, gamma), w_s)


@shipped("SBB-sym", gamma=GAMMA)
def simple_symmetric(L: Array, s: Array, gamma: Array) -> Array:
    """Simple Bayes with a bias toward the current belief: L' = L + s + sign(L) b(|L|)."""
    return L + s + symmetric_bias(L, gamma)


@shipped("WBB-sym", w_p=PRIOR_TRUST, w_s=TRUST, gamma=GAMMA)
def weighted_symmetric(L: Array, s: Array, w_p: Array, w_s: Array, gamma: Array) -> Array:
    """Weighted Bayes with a bias toward the current belief: WBB with sign(L) b(|L|) for b(L)."""
    prior = weigh(L, w_p)
    return prior + weigh(s + symmetric_bias(prior, gamma), w_s)


@shipped("LIN", prior_weight=PRIOR_WEIGHT, evidence_weight=EVIDENCE_WEIGHT)
def linear(L: Array, s: Array, prior_weight: Array, evidence_weight: Array) -> Array:
    """Grether's linear weights: L' = prior_weight L + evidence_weight s."""
    return prior_weight * L + evidence_weight * s


@shipped(
    "ASYM", smooth=False, prior_weight=PRIOR_WEIGHT, confirm_weight=EVIDENCE_WEIGHT, disconfirm_weight=EVIDENCE_WEIGHT
)
def asymmetric(L: Array, s: Array, prior_weight: Array, confirm_weight: Array, disconfirm_weight: Array) -> Array:
    """LIN with one weight for beads that agree with the current belief and another for those that do not."""
    # Beads that cancel leave rounding error, which must count as no belief either way.
    agrees = 0.5 + 0.5 * np.sign(s) * np.sign(L) * (np.abs(L) > 1e-9)
    return prior_weight * L + (disconfirm_weight + agrees * (confirm_weight - disconfirm_weight)) * s


@shipped("CI", w_p=TRUST, w_s=TRUST, a_p=replace(LOOP, needs="belief"), a_s=LOOP)
def circular(L: Array, s: Array, w_p: Array, w_s: Array, a_p: Array, a_s: Array) -> Array:
    """Circular inference: L' = F(L + I, w_p) + F(s + I, w_s), where I = F(a_p L, w_p) + F(a_s s, w_s)."""
    echo = weigh(bounded(a_p * L), w_p) + weigh(a_s * s, w_s)
    return weigh(bounded(L + echo), w_p) + weigh(bounded(s + echo), w_s)


@shipped("STEP", side_only=True, corners=True, step=Parameter(0, 0.5, neutral=0, stretch=2))
def stepping(L: Array, s: Array, step: Array) -> Array:
    """A heuristic: the probability moves a fixed step toward the bead's jar, and stops at 0 and 1."""
    return as_log_odds(expit(L) + step * np.sign(s))


@shipped("DELTA", side_only=True, rate=Parameter(0, 1, neutral=0, stretch=2))
def delta(L: Array, s: Array, rate: Array) -> Array:
    """A heuristic: the probability moves a share, rate, of the way to certainty of the bead's jar."""
    p = expit(L)
    return as_log_odds(p + rate * surprise(p, s))


@shipped(
    "HGF",
    side_only=True,
    omega=Parameter(-10, 2),
    start_variance=Parameter(0, 20, stretch=4),
    v=State(start="start_variance"),
)
def hierarchical_gaussian_filter(L: Array, s: Array, omega: Array, v: Array) -> tuple[Array, Values]:
    """The two-level binary hierarchical Gaussian filter: with p the probability of jar A, and u 1 for a bead of its
    colour and 0 for the other, 1/v' = 1/(v + e^omega) + p(1 - p) and L' = L + v'(u - p). v starts at start_variance.
    """
    p, observed = expit(L), s != 0  # with a neutral bead, only time passes
    v = 1 / (1 / (v + np.exp(omega)) + observed * p * (1 - p))
    return L + v * surprise(p, s), {"v": v}
