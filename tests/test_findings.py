"""The report's verdicts, on simulated people whose truth is known."""

import numpy as np
import pandas as pd
import pytest

import beadwork
from beadwork.analysis.comparison import group_scores
from beadwork.report.findings import ingredient_findings


@pytest.mark.parametrize(
    ("confirm", "disconfirm", "verdict"),
    [
        (1.6, 1.6, "The models do not find confirmation bias"),
        (1.5, 0.5, "The models find confirmation bias"),
        (0.5, 1.5, "The models find the opposite of confirmation bias"),
    ],
)
def test_bias_is_found_only_where_it_is(confirm, disconfirm, verdict):
    truth = {"prior_weight": 1, "confirm_weight": confirm, "disconfirm_weight": disconfirm, "sigma": 0.08}
    responses = beadwork.simulate(beadwork.task(10, stated_prior=False), "ASYM", truth, "slider")
    models = ["WB", "WBB-sym", "LIN", "ASYM"]
    scores = group_scores(beadwork.fit(responses, models, "slider")).assign(same_as=None, cv_nll=np.nan)
    recovery = pd.DataFrame({"model": ["WB"], "parameter": "w_s", "poor_recovery": False})
    (sentence,) = ingredient_findings(scores, recovery, beadwork.estimate(responses, models, "slider"))
    assert sentence.startswith(verdict)


@pytest.mark.parametrize(("held_out", "verdict"), [(3.36, "cannot tell whether there is"), (3.43, "do not find")])
def test_a_verdict_that_cross_validation_contradicts_is_withheld(held_out, verdict):
    """With ten ratings a person, BIC can reject an inertia that clearly helps to predict new people."""
    scores = pd.DataFrame({"bic": [0, 360], "cv_nll": [3.434, held_out], "same_as": None}, ["LIN", "LIN+sticky"])
    recovery = pd.DataFrame({"model": ["LIN"], "parameter": "sigma", "poor_recovery": False})
    (sentence,) = ingredient_findings(scores, recovery, pd.DataFrame(columns=["model", "parameter", "estimate"]))
    assert sentence.startswith(f"The models {verdict} inertia")
