import numpy as np
import pandas as pd
import pytest
from scipy import integrate, special, stats
from statsmodels.stats.power import TTestIndPower

from beadwork.analysis.behaviour import describe_behaviour
from beadwork.analysis.model_free import closing_strategies
from beadwork.analysis.power import correlation_power, group_power, power_tables
from beadwork.analysis.statistics import correlation, mean_test, median_difference
from beadwork.analysis.traits import partial_correlation, trait_correlations
from beadwork.models.layout import Layout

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
