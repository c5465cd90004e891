"""The fitter, the search and the intervals work with any response model, and with its parameters in any order."""

from dataclasses import dataclass, replace

import datasets
import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy.special import expit, log_expit

from beadwork import Parameter
from beadwork.fitting.estimates import estimate
from beadwork.fitting.fit import fit_models
from beadwork.models.layout import Layout
from beadwork.models.names import build_model
from beadwork.models.responses.response import Response
from beadwork.models.responses.slider import Slider
from beadwork.simulated.tasks import random_task


@dataclass(frozen=True)
class Guess(Response):
    """People name a jar after each bead. It has only the four things that a response model needs."""

    @property
    def parameters(self):
        return {"lean": Parameter(-3, 3), "sharpness": Parameter(0, 5)}

    def read(self, trials):
        return {"answered": ~np.isnan(trials.ratings), "side": np.where(trials.ratings > 0.5, 1, -1)}

    def log_probability(self, aim, seen, values):
        return log_expit(seen["side"] * (values["lean"] + values["sharpness"] * aim))

    def simulate(self, aim, draw, earlier, values, rng):
        return 1.0 * (rng.random(aim.shape) < expit(values["lean"] + values["sharpness"] * aim))


def test_a_choice_model_is_fitted_as_logistic_regression_fits_it():
    model, rng = replace(build_model("SB"), response=Guess()), np.random.default_rng(0)
    truth = {"lean": np.array([0.5]), "sharpness": np.array([1.2])}
    trials = model.simulate(random_task(1, rng, stated_prior=False, sequences=100), truth, rng)
    expected = sm.Logit(trials.rating.ravel(), sm.add_constant(trials.evidence.cumsum(axis=0).ravel())).fit(disp=False)
    (fit,) = fit_models([model], trials)
    assert (fit.nll[0], fit.bic[0]) == pytest.approx((-expected.llf, expected.bic), abs=1e-4)
    found = estimate(fit, trials, pd.Index(["x"]), hierarchical=False)
    assert found["estimate"].tolist() == pytest.approx(expected.params, abs=1e-3)
    assert found[["low", "high"]].to_numpy() == pytest.approx(expected.conf_int(), abs=0.015)


class Reversed(Slider):
    @property
    def parameters(self):
        return dict(reversed(Slider(self.step, self.scale, self.detours).parameters.items()))


@pytest.mark.parametrize(("name", "noise"), [("WB+sticky+round", "slider"), ("LIN+report+sticky", "habits")])
def test_the_order_of_parameters_means_nothing(name, noise):
    trials = Layout(datasets.simulated(name, noise, datasets.WIDE, 6, np.random.default_rng(0))[0]).trials
    model = build_model(name, noise)
    turned = replace(model, response=Reversed(model.response.step, model.response.scale, model.response.detours))
    assert list(turned.parameters)[-1] == "sigma"
    (usual,), (other,) = fit_models([model], trials), fit_models([turned], trials)
    assert other.nll == pytest.approx(usual.nll, abs=0.01)
    assert other.values["sigma"] == pytest.approx(usual.values["sigma"], rel=0.02)
