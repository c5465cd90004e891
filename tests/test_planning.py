import numpy as np
import pandas as pd
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support import ROOT, new_study, result, small_example, snakemake

from beadwork.analysis.power import correlation_power
from beadwork.config.load import load_config
from beadwork.models.names import build_model
from beadwork.planning import search
from beadwork.planning.people import expected_people
from beadwork.planning.sample_size import mann_whitney_p, pearson_p, power_curves, recruits_needed
from beadwork.planning.sequences import Beads

SHIPPED = load_config([ROOT / "config.yaml"])["planning"]
IDEAL = SHIPPED["sample"] | {
    "trait_reliability": 1,
    "attrition": 0,
    "tests": 1,
    "max_participants": 400,
    "studies": 8000,
}
TRUE = stats.norm.ppf((np.arange(4000) + 0.5) / 4000)


def curve(test="correlation", found=TRUE, **changes):
    curves = power_curves(TRUE, found, IDEAL | changes, np.random.default_rng(0))
    return curves[curves["test"] == test]


def test_with_no_measurement_error_power_is_the_closed_form():
    simulated = curve()
    exact = [correlation_power(0.185, n, 0.05) for n in simulated["participants"]]
    assert simulated["power"].tolist() == pytest.approx(exact, abs=0.02)  # 3.6 standard errors at most
    assert recruits_needed(simulated["participants"].to_numpy(), np.array(exact), 0.8) == 227


@pytest.mark.parametrize("test", ["correlation", "group_difference"])
def test_with_no_effect_tests_reject_at_alpha(test):
    simulated = curve(test, true_r=0, attrition=0.1).query("participants >= 50")
    assert simulated["power"].tolist() == pytest.approx([0.05] * len(simulated), abs=0.009)


def test_error_attrition_and_correction_cost_what_theory_says():
    found = TRUE + np.random.default_rng(1).normal(0, 0.75, len(TRUE))
    last = curve(found=found, true_r=0.3, trait_reliability=0.64, attrition=0.25, tests=5).iloc[-1]
    observed = 0.3 * 0.8 * np.corrcoef(TRUE, found)[0, 1]
    assert last["power"] == pytest.approx(correlation_power(observed, 300, 0.01), abs=0.02)


@given(st.integers(0, 10**6))
def test_the_row_wise_tests_are_scipys(seed):
    rng = np.random.default_rng(seed)
    x, y, kept = rng.normal(size=(1, 60)), rng.normal(size=(1, 60)).round(), rng.random((1, 60)) > 0.2
    assert pearson_p(x, y, kept) == pytest.approx(stats.pearsonr(x[kept], y[kept]).pvalue)
    expected = stats.mannwhitneyu(y[kept & (x > 0)], y[kept & (x <= 0)], method="asymptotic").pvalue
    assert np.minimum(mann_whitney_p(x > 0, y, kept), 1) == pytest.approx(expected)


@given(st.lists(st.sampled_from([1, -1]), min_size=1, max_size=12), st.sampled_from([0.55, 0.75, 0.9]))
def test_plausibility_is_the_binomial_test_under_the_sequences_jar(signs, majority):
    beads = Beads(tuple(signs), majority, 0.3)
    main = signs.count(1 if beads.jar == "a" else -1)
    assert beads.plausibility == pytest.approx(stats.binomtest(main, len(signs), majority).pvalue)
    assert beads.mirrored().jar != beads.jar


@settings(max_examples=6)
@given(st.sampled_from(["WBB", "LIN+report+sticky"]), st.integers(4, 60), st.integers(2, 8), st.floats(0, 0.3))
def test_a_design_keeps_to_its_limits_and_is_balanced(name, ratings, longest, plausibility):
    model, rng = build_model(name, "slider"), np.random.default_rng(0)
    spreads = {name: {"low": p.low, "high": p.high} for name, p in model.parameters.items()}
    limits = {"ratings": ratings, "ratios": [0.6, 0.8], "priors": [0.2, 0.8], "min_draws": 2, "max_draws": longest}
    judge = search.Judge(model, expected_people(model, spreads, pd.DataFrame(), 20, rng), list(model.rule.parameters))
    design = search.find_design(judge, limits | {"min_plausibility": plausibility}, rng)
    assert ratings - 4 < sum(len(beads.signs) for beads in design) <= ratings
    assert sorted(design) == sorted(beads.mirrored() for beads in design)
    for beads in design:
        assert (beads.majority in (0.6, 0.8), beads.prior in (0.2, 0.8)) == (True, True)
        assert 2 <= len(beads.signs) <= longest
        assert beads.plausibility >= plausibility - 1e-9


@pytest.mark.slow
def test_the_shipped_plan_needs_no_data_and_measures_confirmation_bias(folder):
    shipped = yaml.safe_load((ROOT / "config.yaml").read_text())
    snakemake(new_study(folder, {"seed": shipped["seed"], "planning": shipped["planning"]}), "planning")
    design = result(folder, "planning/design")
    assert len(design) == 200
    assert design["evidence"].sum() == pytest.approx(0)
    recovery = result(folder, "planning/design_recovery").pivot(index="parameter", columns="design", values="r")
    assert recovery["planned"].min() >= 0.92
    assert result(folder, "planning/sample_size")["cheapest"].sum() == 2
    assert "<b>true</b> correlation of 0.185" in (folder / "results/planning/report.html").read_text()


def test_a_plan_can_take_its_spread_from_a_pilot(folder):
    sample = {"sequences": [2], "studies": 100, "max_participants": 20}
    pilot = {"study": "task2", "analysis": "quick"}
    planning = {
        "model": "WB",
        "noise": "slider",
        "pilot": pilot,
        "people": 100,
        "design": {"ratings": 8},
        "sample": sample,
    }
    snakemake(new_study(folder, small_example() | {"planning": planning}), "planning")
    page = (folder / "results/planning/report.html").read_text()
    assert "from the fits of the study task2" in page
    assert "does not reach 80% power" in page
