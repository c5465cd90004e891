"""The models written a second time, plainly, and fitted one by one with SciPy.

It shares no code with beadwork. The tests check beadwork's numbers against it, and the benchmarks time it.
Arrays are (sequence, draw), so each model is vectorised over sequences.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit, ndtr


def F(L, w):
    odds = np.exp(np.clip(L, -600, 600))
    return np.log((w * odds + (1 - w)) / ((1 - w) * odds + w))


def b(L, gamma):
    return np.logaddexp(gamma * L, 0) - np.log(2)


def b_sym(L, gamma):
    return np.sign(L) * b(np.abs(L), gamma)


def wbb(bias):
    def update(L, s, w_p, w_s, gamma):
        prior = F(L, w_p)
        return prior + F(s + bias(prior, gamma), w_s)

    return update


def asym(L, s, prior_weight, confirm, disconfirm):
    weight = np.where(np.abs(L) <= 1e-9, (confirm + disconfirm) / 2, np.where(L * s > 0, confirm, disconfirm))
    return prior_weight * L + weight * s


def circular(L, s, w_p, w_s, a_p, a_s):
    echo = F(a_p * L, w_p) + F(a_s * s, w_s)
    return F(L + echo, w_p) + F(s + echo, w_s)


W, GAMMA = {"w_p": (0.5, 1), "w_s": (0.5, 1)}, {"gamma": (0, 1)}
RULES = {
    "SB": (lambda L, s: L + s, {}),
    "SBB": (lambda L, s, gamma: L + s + b(L, gamma), GAMMA),
    "SBB-sym": (lambda L, s, gamma: L + s + b_sym(L, gamma), GAMMA),
    "WB": (lambda L, s, w_p, w_s: F(L, w_p) + F(s, w_s), W),
    "WBB": (wbb(b), W | GAMMA),
    "WBB-sym": (wbb(b_sym), W | GAMMA),
    "LIN": (lambda L, s, a, c: a * L + c * s, {"prior_weight": (0, 1.5), "evidence_weight": (0, 5)}),
    "ASYM": (asym, {"prior_weight": (0, 1.5), "confirm_weight": (0, 5), "disconfirm_weight": (0, 5)}),
    "CI": (circular, W | {"a_p": (0, 10), "a_s": (0, 10)}),
}
FLOOR = 0.01 / np.sqrt(12)


class Person:
    """One participant's rows of a responses table, on a slider of 100 steps."""

    def __init__(self, rows):
        beads = rows[rows.draw > 0]
        self.evidence = beads.pivot(index="sequence", columns="draw", values="evidence").fillna(0).to_numpy()
        self.prior = logit(beads.groupby("sequence").prior.first().to_numpy())
        ratings = rows.pivot(index="sequence", columns="draw", values="belief")
        ratings = ratings.reindex(columns=range(self.evidence.shape[1] + 1))
        self.reported = logit(np.clip(ratings.to_numpy()[:, :-1], 0.01, 0.99))
        self.rated = ratings.notna().to_numpy()[:, 1:]
        self.rating = ratings.to_numpy()[:, 1:][self.rated]
        self.position = np.rint(self.rating * 100).clip(0, 100)
        self.slider = np.rint(ratings.ffill(axis=1).fillna(0.5).to_numpy()[:, :-1][self.rated] * 100).clip(0, 100)
        self.edges = {
            width: (
                np.where(self.position <= 0, -np.inf, (self.position - width / 2) / 100),
                np.where(self.position >= 100, np.inf, (self.position + width / 2) / 100),
            )
            for width in (1, 5)
        }


def people(responses):
    return [Person(rows) for _, rows in responses.groupby("participant", sort=False)]


def bounds(model, noise):
    rule, *modifiers = model.split("+")
    found = dict(RULES[rule][1])
    if noise == "slider":
        found["sigma"] = (FLOOR, 1)
    if "round" in modifiers:
        found["rounding"] = (0, 1)
    if "sticky" in modifiers:
        found |= {"stay": (0, 1), "release": (0, 50)}
    return found


def nll(x, person, model, noise):
    """Minus the log likelihood at `x`, whose order is that of `bounds`."""
    rule, *modifiers = model.split("+")
    update, names = RULES[rule]
    own, rest = x[: len(names)], list(x[len(names) :])
    L, log_odds = person.prior, np.empty_like(person.evidence)
    for draw in range(log_odds.shape[1]):
        if "report" in modifiers:
            L = np.where(np.isnan(person.reported[:, draw]), L, person.reported[:, draw])
        log_odds[:, draw] = L = update(L, person.evidence[:, draw], *own)
    belief = expit(log_odds[person.rated])
    if noise != "slider":
        error = belief - person.rating
        if noise == "logit":
            error = logit(np.clip(belief, 0.005, 0.995)) - logit(np.clip(person.rating, 0.005, 0.995))
        n, squares = len(error), error @ error
        sigma = max(np.sqrt(squares / max(n - 1, 1)), FLOOR)
        return n * np.log(sigma * np.sqrt(2 * np.pi)) + squares / (2 * sigma**2)

    sigma = rest.pop(0)

    def mass(width):
        low, high = person.edges[width]
        return ndtr((high - belief) / sigma) - ndtr((low - belief) / sigma)

    p = mass(1)
    if "round" in modifiers:
        rounding = rest.pop(0)
        p = (1 - rounding) * p + rounding * mass(5) * (person.position % 5 == 0)
    p = 0.99 * p + 0.01 / 101
    if "sticky" in modifiers:
        stay, release = rest
        hold = stay * np.exp(-release * np.abs(belief - person.slider / 100))
        p = hold * (person.position == person.slider) + (1 - hold) * p
    return -np.log(np.maximum(p, 1e-300)).sum()


def fit(person, model, noise, rng, starts=10):
    """The lowest nll that `scipy.optimize.minimize` reaches from random starts."""
    limits = list(bounds(model, noise).values())
    if not limits:
        return nll([], person, model, noise)
    guesses = rng.uniform(*np.transpose(limits), (starts, len(limits)))
    return min(minimize(nll, guess, (person, model, noise), bounds=limits).fun for guess in guesses)
