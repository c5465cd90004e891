"""The models written a second time, plainly, and fitted one by one with SciPy.

It shares no code with beadwork. The tests check beadwork's numbers against it, and the benchmarks time it.
Arrays are (sequence, draw), so each model is vectorised over sequences.
"""

from functools import cache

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


def step(L, s, step):
    return logit(np.clip(expit(L) + step * np.sign(s), 1e-12, 1 - 1e-12))


def delta(L, s, rate):
    p = expit(L)
    return logit(np.clip(np.where(s > 0, p + rate * (1 - p), np.where(s < 0, p - rate * p, p)), 1e-12, 1 - 1e-12))


def hgf(L, s, omega, v):
    """It returns the new variance too."""
    p, predicted = expit(L), v + np.exp(omega)
    v = np.where(s == 0, predicted, 1 / (1 / predicted + p * (1 - p)))
    return np.where(s == 0, L, L + v * ((s > 0) - p)), v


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
    "STEP": (step, {"step": (0, 0.5)}),
    "DELTA": (delta, {"rate": (0, 1)}),
    "HGF": (hgf, {"omega": (-10, 2), "start_variance": (0, 20)}),
}
FLOOR = 0.01 / np.sqrt(12)


class Person:
    """One participant's rows of a responses table, on a slider of 100 steps. `draw_0` says if those ratings count."""

    def __init__(self, rows, draw_0=False):
        beads = rows[rows.draw > 0]
        self.evidence = beads.pivot(index="sequence", columns="draw", values="evidence").fillna(0).to_numpy()
        self.prior = logit(beads.groupby("sequence").prior.first().to_numpy())
        ratings = rows.pivot(index="sequence", columns="draw", values="belief")
        ratings = ratings.reindex(columns=range(self.evidence.shape[1] + 1))
        self.reported = logit(np.clip(ratings.to_numpy()[:, :-1], 0.01, 0.99))
        self.rated = ratings.notna().to_numpy().copy()
        self.rated[:, 0] &= draw_0
        self.first = np.nonzero(self.rated)[1] == 0
        self.rating = ratings.to_numpy()[self.rated]
        self.position = np.rint(self.rating * 100).clip(0, 100)
        self.slider = np.rint(ratings.ffill(axis=1).shift(axis=1).fillna(0.5).to_numpy()[self.rated] * 100).clip(0, 100)
        self.edges = {
            width: (
                np.where(self.position <= 0, -1e12, (self.position - width / 2) / 100),
                np.where(self.position >= 100, 1e12, (self.position + width / 2) / 100),
            )
            for width in (1, 5, 10)
        }


def people(responses, draw_0=False):
    return [Person(rows, draw_0) for _, rows in responses.groupby("participant", sort=False)]


@cache
def bounds(model, noise):
    rule, *modifiers = model.split("+")
    found = dict(RULES[rule][1])
    if "start" in modifiers:
        found["start_weight"] = (0, 2)
    if "compress" in modifiers:
        found["compression"] = (0, 1.5)
    if noise in ("slider", "habits"):
        found["sigma"] = (FLOOR, 1)
    if "round" in modifiers:
        found["rounding"] = (0, 1)
    if noise == "habits":
        found |= {"fives": (0, 1), "tens": (0, 1), "middle": (0, 1), "middle_release": (0, 20), "lapse": (0, 0.2)}
        if "start" in modifiers:
            found["skip"] = (0, 1)
    if "sticky" in modifiers:
        found |= {"stay": (0, 1), "release": (0, 50)}
    return found


def beliefs(given, person, model):
    """The belief at each rating that counts."""
    rule, *modifiers = model.split("+")
    update, names = RULES[rule]
    own, evidence = [given[name] for name in names], person.evidence
    if "compress" in modifiers:
        m = np.log(1.5)
        evidence = np.sign(evidence) * m * (np.abs(evidence) / m) ** given["compression"]
    log_odds = np.empty(person.rated.shape)
    log_odds[:, 0] = L = given.get("start_weight", 1) * person.prior
    for draw in range(evidence.shape[1]):
        if "report" in modifiers:
            L = np.where(np.isnan(person.reported[:, draw]), L, person.reported[:, draw])
        L = update(L, evidence[:, draw], *own)
        if rule == "HGF":
            L, own[1] = L
        log_odds[:, draw + 1] = L
    return expit(log_odds[person.rated])


def student_2(u):
    return 0.5 + u / (2 * np.sqrt(2 + u**2))


def nll(x, person, model, noise):
    """Minus the log likelihood at `x`, whose order is that of `bounds`."""
    given = dict(zip(bounds(model, noise), x, strict=True))
    belief = beliefs(given, person, model)
    if noise in ("gaussian", "logit"):
        error = belief - person.rating
        if noise == "logit":
            error = logit(np.clip(belief, 0.005, 0.995)) - logit(np.clip(person.rating, 0.005, 0.995))
        n, squares = len(error), error @ error
        sigma = max(np.sqrt(squares / max(n - 1, 1)), FLOOR)
        return n * np.log(sigma * np.sqrt(2 * np.pi)) + squares / (2 * sigma**2)

    def mass(width):
        cdf, (low, high) = student_2 if noise == "habits" else ndtr, person.edges[width]
        return cdf((high - belief) / given["sigma"]) - cdf((low - belief) / given["sigma"])

    p = mass(1)
    for name, width in (("rounding", 5), ("fives", 5), ("tens", 10)):
        if name in given:
            p = (1 - given[name]) * p + given[name] * mass(width) * (person.position % width == 0)
    if noise == "habits":
        pull = given["middle"] * np.exp(-given["middle_release"] * np.abs(belief - 0.5))
        p = pull * (person.position == 50) + (1 - pull) * p
    lapse = given.get("lapse", 0.01)
    p = (1 - lapse) * p + lapse / 101
    if "stay" in given or "skip" in given:
        hold = given.get("stay", 0) * np.exp(-given.get("release", 0) * np.abs(belief - person.slider / 100))
        if "skip" in given:
            hold = np.where(person.first, given["skip"], hold)
        p = hold * (person.position == person.slider) + (1 - hold) * p
    return -np.log(np.maximum(p, 1e-300)).sum()


def fit(person, model, noise, rng, starts=10):
    """The lowest nll that `scipy.optimize.minimize` reaches from random starts."""
    limits = list(bounds(model, noise).values())
    if not limits:
        return nll([], person, model, noise)
    guesses = rng.uniform(*np.transpose(limits), (starts, len(limits)))
    return min(minimize(nll, guess, (person, model, noise), bounds=limits).fun for guess in guesses)
