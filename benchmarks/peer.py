"""The four thesis models in cpm-toolbox at its fastest. It is AGPL, so only this benchmark depends on it."""

import warnings

import numpy as np
from cpm.generators import Parameters, SessionWrapper, Value
from cpm.optimisation import FminBound
from numba import njit
from reference import FLOOR, bounds


@njit(fastmath=True)
def beliefs(evidence, prior, starts, w_p, w_s, gamma, weighted, biased):
    """Written in odds, so that only the bias needs a power."""
    out, odds = np.empty(len(evidence)), 1.0
    for at in range(len(evidence)):
        if starts[at]:
            odds = prior[at]
        ratio = evidence[at]
        if weighted:
            odds = (w_p * odds + (1 - w_p)) / ((1 - w_p) * odds + w_p)
        if biased:
            ratio *= (odds**gamma + 1) / 2
        if weighted:
            ratio = (w_s * ratio + (1 - w_s)) / ((1 - w_s) * ratio + w_s)
        odds = min(odds * ratio, 1e100)
        out[at] = odds / (1 + odds)
    return out


@njit(fastmath=True)
def gaussian_nll(predicted, observed):
    n, squares = observed.size, ((predicted.ravel() - observed.ravel()) ** 2).sum()
    sigma = max(np.sqrt(squares / (n - 1)), FLOOR)
    return n * np.log(sigma * np.sqrt(2 * np.pi)) + squares / (2 * sigma**2)


def fit(responses, model):
    """Each participant's nll. Every bead must have a rating."""
    limits = bounds(model, "gaussian")
    weighted, biased = "w_p" in limits, "gamma" in limits
    people = [
        {
            "ppt": participant,
            "evidence": np.exp(rows.evidence.to_numpy()),
            "prior": (rows.prior / (1 - rows.prior)).to_numpy(),
            "starts": (rows.draw == 1).to_numpy(),
            "observed": rows.belief.to_numpy(),
        }
        for participant, rows in responses[responses.draw > 0].groupby("participant", sort=False)
    ]

    def run(parameters, data):
        w_p, w_s = (float(parameters.w_p.value), float(parameters.w_s.value)) if weighted else (1.0, 1.0)
        gamma = float(parameters.gamma.value) if biased else 0.0
        return {
            "dependent": beliefs(data["evidence"], data["prior"], data["starts"], w_p, w_s, gamma, weighted, biased)
        }

    if not limits:
        return np.array([gaussian_nll(run(None, person)["dependent"], person["observed"]) for person in people])
    free = {name: Value(value=high, lower=low, upper=high, prior="uniform") for name, (low, high) in limits.items()}
    fitter = FminBound(
        model=SessionWrapper(model=run, data=people[0], parameters=Parameters(**free)),
        data=people,
        minimisation=lambda predicted, observed, **_: gaussian_nll(predicted, observed),
        number_of_starts=10,
        ppt_identifier="ppt",
        approx_grad=True,
        hessian="finite_differences",
    )
    with warnings.catch_warnings(action="ignore"):
        fitter.optimise(display=False)
    return np.array([found["fun"] for found in fitter.fit])
