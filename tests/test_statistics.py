import datasets
import numpy as np
import pandas as pd
import pytest
from scipy import integrate, special, stats
from statsmodels.stats.power import TTestIndPower

import beadwork
from beadwork.analysis.behaviour import describe_behaviour
from beadwork.analysis.model_free import SCORE_NAMES, closing_strategies, study_statistics
from beadwork.analysis.power import correlation_power, group_power, power_tables
from beadwork.analysis.predictions import predictive_checks
from beadwork.analysis.recovery import recovered_correlations
from beadwork.analysis.splits import updates_by_person
from beadwork.analysis.statistics import correlation, mean_test, median_difference
from beadwork.analysis.traits import partial_correlation, trait_correlations
from beadwork.models.layout import Layout
from beadwork.models.names import build_models

X, Y, Z = (
    pd.Series(column) for column in np.random.default_rng(0).multivariate_normal([0] * 3, 0.6 * np.eye(3) + 0.4, 50).T
)


def test_behaviour_of_a_worked_example():
    s = np.log(1.5)
    columns = {
        "draw": range(7),
        "evidence": [np.nan, s, s, 0, -s, s, s],
        "belief": [0.6, 0.7, 0.7, 0.7, 0.8, np.nan, 0.9],
    }
    layout = Layout(pd.DataFrame(columns).assign(participant="x", sequence=1, prior=0.5))
    tables = describe_behaviour(layout.trials, layout.participants, 0.01)
    expected = {
        "ratings": 5,
        "beads_for_a": 4 / 5,
        "update_size": 0.2 / 4,
        "no_update": 1 / 3,
        "wrong_way": 1 / 3,
        "final_confidence": 0.4,
        "prior_deviation": 0.1,
        "first_update": 0.1,
        "sb_first_update": 0.1,
        "sb_final_confidence": 27 / 35 - 0.5,
    }
    assert tables["behaviour"].loc[0, list(expected)].to_dict() == pytest.approx(expected)
    assert tables["distributions"].groupby(["measure", "source"])["share"].sum().tolist() == pytest.approx([1] * 4)


def test_the_closing_block_tells_averaging_from_combining():
    screens = {"participant": ["averages", "combines"], "belief": [0.7, 6 / 7]}
    table = closing_strategies(pd.DataFrame(screens).assign(prior=0.8, evidence=np.log(1.5), share_for_a=0.6))
    assert table["nearer"].tolist() == ["averaging", "combining"]


def test_tests_agree_with_scipy():
    paired, pearson = stats.ttest_rel(X, Y), stats.pearsonr(X, Y)
    for found, expected in ((mean_test(X, Y), paired), (correlation(X, Y), pearson)):
        assert (found["low"], found["high"], found["p"]) == pytest.approx(
            (*expected.confidence_interval(), expected.pvalue)
        )
    found = median_difference(X[:20], Y[20:], np.random.default_rng(0))
    assert (found["n"], found["p"]) == (50, stats.mannwhitneyu(X[:20], Y[20:]).pvalue)
    assert found["low"] < X[:20].median() - Y[20:].median() == found["estimate"] < found["high"]


def test_a_test_that_cannot_be_run_says_why():
    flat, rng = 0 * X, np.random.default_rng(0)
    impossible = [
        mean_test(X[:1], 0),
        mean_test(flat, 0),
        correlation(X[:3], Y[:3]),
        correlation(X, flat),
        median_difference(X, X[:0], rng),
        median_difference(flat, flat, rng),
        partial_correlation(X[:3], Y[:3], Z[:3].to_frame()),
        partial_correlation(X, Y, Y.to_frame()),
    ]
    assert all(found["note"] and "p" not in found for found in impossible)


def test_the_adjusted_correlation_is_the_partial_correlation():
    xy, xz, yz = X.corr(Y), X.corr(Z), Y.corr(Z)
    expected = (xy - xz * yz) / np.sqrt((1 - xz**2) * (1 - yz**2))
    assert partial_correlation(X, Y, pd.DataFrame({"age": Z, "sex": "female"}))["estimate"] == pytest.approx(expected)


def test_holm_and_equivalence():
    marks = pd.DataFrame({"model": "WB", "parameter": ["w_s"], "recovery_r": 0.4, "poor_recovery": True})
    traits = pd.DataFrame({"aq": Y, "pdi": Z})

    def tested(bound):
        return trait_correlations(X.to_frame("w_s"), traits, marks, {"equivalence_r": bound, "covariates": []})

    pearson = tested(0.2).query("method == 'pearson'").sort_values("p")
    smaller, larger = pearson["p"]
    assert pearson["p_holm"].tolist() == pytest.approx([2 * smaller, max(2 * smaller, larger)])
    assert pearson["poor_recovery"].all()
    # Two one-sided tests at 5% pass exactly when the 90% interval is inside the bounds.
    assert tested(stats.pearsonr(X, Y).confidence_interval(0.9).high)["p_equivalence"][0] == pytest.approx(0.05)


def test_power_agrees_with_the_density_of_r():
    def density(r, rho=0.185, n=86):
        constant = np.log(n - 2) + special.gammaln(n - 1) - special.gammaln(n - 0.5) - np.log(2 * np.pi) / 2
        shape = (1 - rho**2) ** ((n - 1) / 2) * (1 - r**2) ** ((n - 4) / 2) / (1 - rho * r) ** (n - 1.5)
        return np.exp(constant) * shape * special.hyp2f1(0.5, 0.5, n - 0.5, (rho * r + 1) / 2)

    t = stats.t.ppf(0.975, 84)
    critical = t / np.sqrt(t**2 + 84)
    assert correlation_power(0.185, 86, 0.05) == pytest.approx(1 - integrate.quad(density, -critical, critical)[0])
    assert correlation_power(0.185, 86, 0.05) == pytest.approx(0.40, abs=0.005)
    assert group_power(0.4, 120, 0.05) == pytest.approx(TTestIndPower().power(0.4, 60, 0.05))
    assert power_tables({"r": 0.185, "alpha": 0.05, "power": 0.8})["power"]["n"].tolist() == [227, 224]


def test_updates_are_split_by_agreement_ratio_and_position():
    weak, strong = np.log(1.5), np.log(4)
    columns = {
        "draw": range(6),
        "evidence": [np.nan, weak, strong, 0, -weak, -strong],
        "belief": [0.5, 0.6, 0.9, 0.8, 0.75, 0.35],
    }
    layout = Layout(pd.DataFrame(columns).assign(participant="x", sequence=1, prior=0.5))
    table = updates_by_person(layout.trials, layout.participants).set_index(["split", "level"])
    assert dict(table["update"]["agreement"]) == pytest.approx({"confirming": 0.3, "disconfirming": 0.225})
    assert dict(table["update"]["ratio"]) == pytest.approx({"1.5": 0.075, "4": 0.35})
    assert dict(table["update"]["position"]) == pytest.approx({"1": 0.1, "2": 0.3, "4": 0.05, "5": 0.4})
    assert table["sb_update"]["agreement", "confirming"] == pytest.approx(6 / 7 - 0.6)


def test_predictive_checks_of_the_splits_catch_a_model_that_ignores_the_ratio():
    spreads = {"prior_weight": 0.8, "evidence_weight": 1.5, "compression": 0.2, "sigma": 0.05}
    responses, _ = datasets.with_varied_ratios("LIN+compress", "gaussian", spreads, 10, np.random.default_rng(0))
    names = ["LIN", "LIN+compress"]
    checks = predictive_checks(responses, beadwork.fit(responses, names), build_models(names), 0.01, 0)
    weakest = checks["predictive_checks"].query("split == 'ratio' and level == '1.5'").set_index("source")["mean"]
    assert weakest["LIN+compress"] == pytest.approx(weakest["people"], abs=0.005)
    assert weakest["LIN"] < 0.6 * weakest["people"]


def test_the_thesiss_tests_against_a_half_and_between_recovered_parameters():
    responses, _ = datasets.simulated("WB", "slider", datasets.WIDE, 9, np.random.default_rng(0), draws=25)
    layout = Layout(responses)
    behaviour = describe_behaviour(layout.trials, layout.participants, 0.01)["behaviour"]
    updates = updates_by_person(layout.trials, layout.participants)
    assert updates.query("split == 'position'")["level"].unique()[[0, -1]].tolist() == ["1 to 3", "24 to 25"]
    tests = study_statistics(behaviour, updates, pd.DataFrame(columns=list(SCORE_NAMES)), [], {}).set_index("test")
    means = responses[responses["draw"] > 0].groupby("participant")["belief"].mean()
    assert tests.loc["Later ratings, against a half", "p"] == pytest.approx(stats.ttest_1samp(means, 0.5).pvalue)

    recovered = pd.DataFrame({"w_p": X, "w_s": Y}).rename_axis(index="simulation", columns="parameter").stack()
    pair = recovered_correlations(recovered.rename("estimate").reset_index().assign(model="WB")).iloc[1]
    assert (pair["r"], pair["p"]) == pytest.approx(tuple(stats.pearsonr(X, Y)))
