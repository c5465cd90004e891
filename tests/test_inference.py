"""Recovery, intervals, hierarchical estimates, cross-validation and model selection, on simulated people."""

import datasets
import numpy as np
import pandas as pd
import pytest
import reference
from groupBMC.groupBMC import GroupBMC
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.optimize import minimize
from scipy.special import logit

import beadwork
from beadwork.analysis.comparison import best_models, focal_model, winners
from beadwork.analysis.cross_validation import between_people, within_people
from beadwork.analysis.random_effects import random_effects
from beadwork.analysis.recovery import model_recovery
from beadwork.analysis.reliability import split_half
from beadwork.analysis.subsets import fit_subsets
from beadwork.models.names import build_models

THESIS = ["SB", "SBB", "WB", "WBB"]


def simulated(model, noise, spreads, people, seed=0, **task):
    return datasets.simulated(model, noise, spreads, people, np.random.default_rng(seed), **task)


@pytest.mark.parametrize(
    ("stated_prior", "w_p", "w_s"), [(False, (0.30, 0.74), (0.91, 0.96)), (True, (0.97, 0.98), (0.95, 0.97))]
)
def test_the_reference_population_recovers_as_published(stated_prior, w_p, w_s):
    responses, truth = simulated("WB", "gaussian", datasets.REFERENCE, 200, stated_prior=stated_prior)
    fits = beadwork.fit(responses, "WB")
    for name, (low, high) in (("w_p", w_p), ("w_s", w_s)):
        assert low - 0.01 <= np.corrcoef(truth[name], fits[name])[0, 1] <= high + 0.01

    rng = np.random.default_rng(0)
    biased = truth | {"gamma": np.abs(rng.normal(0, 0.1, 200))}
    chosen = best_models(beadwork.fit(beadwork.simulate(responses, "WBB", biased), THESIS))["best_model"]
    assert (chosen == "WB").mean() > 0.5


def test_sticky_removes_the_bias_that_inertia_causes():
    spreads = {"w_p": 0.98, "w_s": 0.95, "sigma": 0.1, "stay": 0.75, "release": 0.0}
    responses, _ = simulated("WB+sticky", "slider", spreads, 200)
    assert (responses.groupby(["participant", "sequence"])["belief"].diff().dropna() == 0).mean() == pytest.approx(
        0.75, abs=0.02
    )
    fits = beadwork.fit(responses, ["WB", "WB+sticky"], "slider")
    bias = fits.groupby("model")["w_s"].mean() - 0.95
    assert abs(bias["WB+sticky"]) < 0.03
    assert bias["WB"] < -0.1
    assert (best_models(fits)["best_model"] == "WB+sticky").mean() >= 0.95
    plain = beadwork.fit(simulated("WB", "slider", spreads, 3000)[0], ["WB", "WB+sticky"], "slider")
    assert (best_models(plain)["best_model"] == "WB").mean() >= 0.95


def test_intervals_of_a_linear_model_are_the_t_intervals():
    scaled = beadwork.rule("SCALED", weight=beadwork.Parameter(0, 3))(lambda L, s, weight: L + weight * s)
    design = beadwork.task(1, stated_prior=False, sequences=2, draws=6)
    responses = beadwork.simulate(design, "SCALED", {"weight": 1.2, "sigma": 0.3}, "logit", rules=[scaled])
    x, y = responses.groupby("sequence")["evidence"].cumsum(), logit(responses["belief"])
    slope = x @ y / (x @ x)
    margin = stats.t.ppf(0.975, 11) * np.sqrt(((y - slope * x) ** 2).sum() / 11 / (x @ x))
    (row,) = beadwork.estimate(responses, "SCALED", "logit", rules=[scaled]).itertuples()
    assert (row.low, row.estimate, row.high) == pytest.approx(
        (slope - margin, slope, slope + margin), abs=0.01 * margin
    )


@pytest.mark.parametrize(("model", "noise"), [("WB", "gaussian"), ("LIN+report+sticky", "slider")])
def test_intervals_cover_the_truth(model, noise):
    spreads = {"w_p": (0.85, 0.97), "w_s": (0.65, 0.95), "sigma": (0.08, 0.15), "stay": (0.3, 0.8), "release": (1, 5)}
    spreads = datasets.WIDE | {name: {"low": low, "high": high} for name, (low, high) in spreads.items()}
    responses, truth = simulated(model, noise, spreads, 400)
    for name, rows in beadwork.estimate(responses, model, noise).groupby("parameter"):
        assert 0.90 <= np.mean((rows["low"] <= truth[name]) & (truth[name] <= rows["high"])) <= 0.98, name


def test_a_parameter_with_no_effect_is_flagged():
    responses, _ = simulated("WB", "gaussian", datasets.REFERENCE, 5, stated_prior=False, draws=1, sequences=200)
    weights = {"a": beadwork.Parameter(0, 1), "b": beadwork.Parameter(0, 3)}
    own = beadwork.rule("MINE", smooth=True, **weights)(lambda L, s, a, b: a * L + b * s)
    flagged = beadwork.estimate(responses, "MINE", rules=[own]).groupby("parameter")["unidentified"]
    assert flagged.all()["a"]
    assert not flagged.any()["b"]


def test_hierarchical_estimates_beat_maximum_likelihood_with_few_sequences():
    responses, truth = simulated("WB", "gaussian", datasets.REFERENCE, 300, sequences=2)
    errors = {}
    for hierarchical in (False, True):
        estimates = beadwork.estimate(responses, "WB", hierarchical=hierarchical).groupby("parameter")["estimate"]
        errors[hierarchical] = np.array([np.sqrt(np.mean((own - truth[name]) ** 2)) for name, own in estimates])
    assert (errors[True] < 0.9 * errors[False]).all()


def test_hierarchical_intervals_hold_on_a_ridge():
    spreads = datasets.REFERENCE | {"gamma": {"low": 0.1, "high": 0.9}}
    responses, truth = simulated("WBB-sym", "gaussian", spreads, 150, stated_prior=False)
    gamma = beadwork.estimate(responses, "WBB-sym", hierarchical=True).query("parameter == 'gamma'")
    assert ((gamma["low"] <= truth["gamma"]) & (truth["gamma"] <= gamma["high"])).mean() >= 0.9
    assert gamma["estimate"].mean() == pytest.approx(0.5, abs=0.1)
    assert np.corrcoef(gamma["estimate"], truth["gamma"])[0, 1] > 0.3  # or else intervals from 0 to 1 would pass
    assert gamma["unidentified"].mean() > 0.3


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.integers(2, 6), st.integers(1, 40), st.sampled_from([0.3, 3, 30]))
def test_random_effects_agree_with_groupbmc(seed, models, people, spread):
    evidence = np.random.default_rng(seed).normal(0, spread, (people, models))
    expected = GroupBMC(evidence.T, max_iter=10_000, tolerance=1e-12).get_result()
    frequency, protected = random_effects(evidence)
    assert frequency == pytest.approx(expected.frequency_mean, abs=1e-3)
    assert protected == pytest.approx(expected.protected_exceedance_probability, abs=1e-3)


def held_out_by_scipy(training, testing):
    def errors(x, rows):
        return (rows["belief"] - beadwork.predict(rows, "WB", {"w_p": x[0], "w_s": x[1]}))[rows["draw"] > 0]

    best = minimize(lambda x: (errors(x, training) ** 2).sum(), [0.9, 0.9], bounds=[(0.5, 1)] * 2, tol=1e-12)
    sigma = np.sqrt(best.fun / ((training["draw"] > 0).sum() - 1))
    return -stats.norm.logpdf(errors(best.x, testing), scale=sigma).sum()


def test_cross_validation_agrees_with_scipy():
    responses, _ = simulated("WB", "gaussian", datasets.REFERENCE, 3, sequences=4)
    models = build_models(["WB"])
    folds = [responses["participant"] == person for person in responses["participant"].unique()]
    expected = [held_out_by_scipy(responses[~fold], responses[fold]) for fold in folds]
    assert between_people(responses, models)["nll"].tolist() == pytest.approx(expected, abs=1e-3)

    own = responses[folds[0]]
    expected = sum(held_out_by_scipy(own[own["sequence"] != s], own[own["sequence"] == s]) for s in range(1, 5))
    assert within_people(own, models)["nll"][0] == pytest.approx(expected, abs=1e-3)


def test_halves_are_fits_to_those_sequences():
    responses, _ = simulated("WB", "gaussian", datasets.REFERENCE, 40, sequences=6)
    models = build_models(["WB"])
    fits = fit_subsets(responses, models)
    for half, sequences in {"first": [1, 2, 3], "second": [4, 5, 6], "odd": [1, 3, 5], "even": [2, 4, 6]}.items():
        person = reference.people(responses[responses["sequence"].isin(sequences)])[0]
        row = fits[fits["half"] == half].iloc[0]
        assert row["nll"] == pytest.approx(reference.nll([row["w_p"], row["w_s"]], person, "WB", "gaussian"))
    r = np.corrcoef(*(fits.loc[fits["half"] == half, "w_s"] for half in ("odd", "even")))[0, 1]
    assert split_half(fits, models)["reliability"][1] == pytest.approx(2 * r / (1 + r))


def test_a_tie_goes_to_the_smaller_model():
    assert winners(np.array([[5, 5, 5], [4, 5, 5]]), [3, 1, 2]).tolist() == [1, 0]


def test_the_default_focus_has_parameters():
    design = beadwork.task(5)
    fits = beadwork.fit(beadwork.simulate(design, "SB", {"sigma": 0.1}), ["SB", "WB"])
    assert fits.groupby("model")["bic"].sum().idxmin() == "SB"
    assert focal_model(fits, build_models(["SB", "WB"]), None).name == "WB"


def test_the_inversion_matrix_is_bayes_rule_on_the_confusion_matrix():
    table = model_recovery(pd.DataFrame({"simulated": list("AAAABBBB"), "selected": list("AAAAAAAB")}))
    assert table["share"].tolist() == [1, 0, 0.75, 0.25]
    assert table["inversion"].tolist() == pytest.approx([4 / 7, 0, 3 / 7, 1])
