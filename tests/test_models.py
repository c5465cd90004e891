"""Likelihoods and simulators, against closed forms and against the plain second version in benchmarks/reference.py."""

import datasets
import numpy as np
import pandas as pd
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.special import expit, logit

import beadwork
from beadwork.fitting.likelihood import Likelihood
from beadwork.models.layout import Layout
from beadwork.models.names import build_model
from beadwork.models.responses.chances import between
from beadwork.models.responses.response import AIM
from beadwork.models.rules import RULES
from beadwork.models.trials import Trials

SLIDER_MODIFIERS = ["", "+sticky", "+round", "+report+sticky+round"]
ON_A_SLIDER = [*(("slider", modifiers) for modifiers in SLIDER_MODIFIERS), ("habits", ""), ("habits", "+sticky")]
COMBINATIONS = [
    ("gaussian", ""),
    ("gaussian", "+report+start"),
    ("logit", "+compress"),
    *ON_A_SLIDER,
    ("slider", "+start+sticky"),
    ("habits", "+report+start+compress+sticky"),
]
units = st.floats(0, 1)


def one_draw(ratings, opening):
    """The same single draw for as many people as there are ratings."""
    each = np.ones((len(ratings), 1))
    return Trials(0.4 * each[None], np.reshape(ratings, (1, -1, 1)), each[None] > 0, 0.6 * each, opening * each)


def position_probabilities(model, unit, opening):
    positions = np.linspace(0, 1, model.response.scale.steps + 1)
    likelihood = Likelihood(model, one_draw(positions, opening))
    return np.exp(-likelihood.nll(np.tile(unit, (len(positions), 1)), np.arange(len(positions))))


@pytest.fixture(scope="module")
def responses():
    """Sequences of unequal length and ratio, with neutral beads and missing ratings."""
    rng = np.random.default_rng(1)
    responses, _ = datasets.with_varied_ratios("LIN+start+sticky", "habits", datasets.WIDE, 4, rng)
    responses.loc[rng.random(len(responses)) < 0.1, "belief"] = np.nan
    responses.loc[rng.random(len(responses)) < 0.1, "evidence"] = 0
    return responses[(responses["draw"] <= 10 - responses["sequence"]) & (responses["sequence"] <= 5)]


@pytest.fixture(scope="module")
def people(responses):
    return {draw_0: reference.people(responses, draw_0) for draw_0 in (False, True)}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("noise", "modifiers"), COMBINATIONS)
def test_the_likelihood_equals_the_plain_version(responses, people, rule, noise, modifiers):
    model = build_model(rule + modifiers, noise)
    unit = np.random.default_rng(1).random((4, model.k))
    values = model.from_unit(unit)
    assert {name: (p.low, p.high) for name, p in model.parameters.items()} == reference.bounds(model.name, noise)
    expected = [
        reference.nll([values[name][at] for name in reference.bounds(model.name, noise)], person, model.name, noise)
        for at, person in enumerate(people["+start" in modifiers])
    ]
    assert Likelihood(model, Layout(responses).trials).nll(unit, np.arange(4)) == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("noise", "modifiers"), COMBINATIONS)
def test_gradients_are_central_differences_of_the_nll(responses, rule, noise, modifiers):
    model, everyone = build_model(rule + modifiers, noise), np.arange(4)
    likelihood, unit = (
        Likelihood(model, Layout(responses).trials),
        np.random.default_rng(2).uniform(0.1, 0.7, (4, model.k)),
    )
    found = likelihood(unit, everyone)
    assert found.value == pytest.approx(likelihood.nll(unit, everyone), rel=1e-12)
    for at, nudge in enumerate(1e-6 * np.eye(model.k)):
        expected = (likelihood.nll(unit + nudge, everyone) - likelihood.nll(unit - nudge, everyone)) / 2e-6
        assert found.gradient[:, at] == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_the_gradient_holds_at_a_bound_where_the_belief_is_all_but_certain():
    beads = {"draw": np.arange(1, 13), "evidence": np.log(9), "belief": 0.9}
    likelihood = Likelihood(
        build_model("WB"), Layout(pd.DataFrame(beads).assign(participant=1, sequence=1, prior=0.5)).trials
    )
    (slope,) = np.diff(likelihood.nll(np.array([[1 - 1e-6, 1], [1, 1]]), np.zeros(2, int))) / 1e-6
    assert likelihood(np.ones((1, 2)), np.zeros(1, int)).gradient[0, 0] == pytest.approx(slope, rel=1e-3)


@pytest.mark.parametrize(
    ("name", "noise"),
    [
        ("WBB", "gaussian"),
        ("HGF", "gaussian"),
        ("LIN+sticky+round", "slider"),
        ("ASYM+report+start+compress+sticky", "habits"),
    ],
)
def test_at_the_truth_the_curvature_is_the_mean_hessian(name, noise):
    """The information identity, which also needs the simulator and the likelihood to agree."""
    model, count = build_model(name, noise), 1000
    spreads = {key: (own["low"] + own["high"]) / 2 for key, own in datasets.WIDE.items()}
    responses, truth = datasets.with_varied_ratios(name, noise, spreads, count, np.random.default_rng(0))
    likelihood = Likelihood(model, Layout(responses).trials, members=[np.arange(count)])
    unit, known = model.to_unit(truth)[:1], {"sigma": truth["sigma"][:1]}
    # Wide differences, so that the corners of +sticky count as they should.
    above, below = (
        likelihood(unit + side * np.eye(model.k), np.zeros(model.k, int), known) for side in (0.002, -0.002)
    )
    hessian, curvature = (
        (above.gradient - below.gradient) / 0.004,
        likelihood(unit, np.zeros(1, int), known).curvature[0],
    )
    size = np.sqrt(np.outer(curvature.diagonal(), curvature.diagonal()))
    assert hessian / size == pytest.approx(curvature / size, abs=0.06)


def test_the_curvature_of_a_linear_model_is_that_of_least_squares():
    responses = beadwork.simulate(
        beadwork.task(1), "LIN+report", {"prior_weight": 0.5, "evidence_weight": 1, "sigma": 0.2}, "logit"
    )
    regressors = np.column_stack([1.5 * logit(responses["belief"].shift()), responses["evidence"]])[
        responses["draw"] > 0
    ]
    scaled = beadwork.rule("MINE", a=beadwork.Parameter(0, 1.5), b=beadwork.Parameter(0, 1))(
        lambda L, s, a, b: a * L + b * s
    )
    likelihood = Likelihood(build_model("MINE+report", "logit", rules=[scaled]), Layout(responses).trials)
    found = likelihood(np.array([[0.3, 0.8]]), np.zeros(1, int), known={"sigma": np.array([0.2])})
    assert found.curvature[0] == pytest.approx(regressors.T @ regressors / 0.2**2, rel=1e-5)


def test_the_normal_distribution_function_is_scipys():
    z = np.linspace(-12, 12, 200_001)
    found = between(np.zeros_like(z), np.full_like(z, -1e9), z, np.ones(1), heavy_tails=False, slopes=True)
    assert np.abs(found.value - stats.norm.cdf(z)).max() < 1e-12
    assert np.abs(found.by[AIM] + stats.norm.pdf(z)).max() < 1e-9


@given(
    st.sampled_from(ON_A_SLIDER),
    st.sampled_from([100, 50, 20, 7, 1]),
    st.lists(units, min_size=10, max_size=10),
    st.one_of(st.just(np.nan), units),
)
def test_slider_probabilities_sum_to_1(kind, steps, unit, opening):
    model = build_model("LIN" + kind[1], kind[0], 1 / steps)
    assert position_probabilities(model, unit[: model.k], opening).sum() == pytest.approx(1)


@pytest.mark.parametrize(("noise", "modifiers"), ON_A_SLIDER)
@pytest.mark.parametrize(("steps", "opening"), [(100, 0.83), (7, np.nan)])
def test_the_slider_simulator_follows_its_likelihood(noise, modifiers, steps, opening):
    model, people = build_model("LIN" + modifiers, noise, 1 / steps), 200_000
    unit = np.array([0.6, 0.5, 0.75, 0.4, 0.6, 0.3, 0.5, 0.4, 0.2, 0.3])[: model.k]
    values = model.from_unit(np.tile(unit, (people, 1)))
    ratings = model.simulate(one_draw(np.zeros(people), opening), values, np.random.default_rng(0)).rating
    counts = np.bincount(np.rint(ratings.ravel() * steps).astype(int), minlength=steps + 1)
    assert stats.chisquare(counts, people * position_probabilities(model, unit, opening)).pvalue > 0.001


@pytest.mark.parametrize(("noise", "scale", "back"), [("gaussian", np.asarray, np.asarray), ("logit", logit, expit)])
def test_normal_noise_is_a_density_that_its_simulator_follows(noise, scale, back):
    model, sigma = build_model("SB", noise), np.full(2001, 0.3)
    ratings = model.simulate(one_draw(sigma, np.nan), {"sigma": sigma}, np.random.default_rng(0)).rating
    centre = scale(expit(logit(0.6) + 0.4))
    assert stats.kstest(scale(ratings.ravel()), stats.norm(centre, 0.3).cdf).pvalue > 0.001
    grid = centre + np.linspace(-2, 2, 2001)
    nll = Likelihood(model, one_draw(back(grid), np.nan)).nll(np.empty((2001, 0)), np.arange(2001), {"sigma": sigma})
    assert integrate.trapezoid(np.exp(-nll), grid) == pytest.approx(1)


def test_report_simulates_from_its_own_ratings():
    simulated = beadwork.simulate(beadwork.task(50), "SB+report", {"sigma": 0.05})
    errors = (simulated["belief"] - beadwork.predict(simulated, "SB+report", {}))[simulated["draw"] > 0]
    assert errors.std() == pytest.approx(0.05, rel=0.03)
