"""The report's verdicts, on simulated people whose truth is known."""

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
    scores = group_scores(beadwork.fit(responses, models, "slider")).assign(same_as=None)
    recovery = pd.DataFrame({"model": ["WB"], "parameter": "w_s", "poor_recovery": False})
    (sentence,) = ingredient_findings(scores, recovery, beadwork.estimate(responses, models, "slider"))
    assert sentence.startswith(verdict)
