"""The equations, against closed forms and against the plain second version in benchmarks/reference.py."""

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
from beadwork.models.model import build_model
from beadwork.models.rules import RULES, weigh
from beadwork.models.trials import Trials

SLIDER_MODIFIERS = ["", "+sticky", "+round", "+report+sticky+round"]
COMBINATIONS = [("gaussian", ""), ("gaussian", "+report"), ("logit", ""), *(("slider", m) for m in SLIDER_MODIFIERS)]
units = st.floats(0, 1)


def sequence(signs):
    draws = np.arange(1, len(signs) + 1)
    columns = {"draw": draws, "evidence": np.log(1.5) * np.array(signs)}
    return pd.DataFrame(columns).assign(participant="x", sequence=1, prior=0.5, belief=np.nan)


def one_draw(ratings, opening):
    """The same single draw for as many people as there are ratings."""
    each = np.ones((len(ratings), 1))
    return Trials(0.4 * each[None], np.reshape(ratings, (1, -1, 1)), each[None] > 0, 0.6 * each, opening * each)


def position_probabilities(model, unit, opening):
    positions = np.linspace(0, 1, model.noise.steps + 1)
    likelihood = Likelihood(model, one_draw(positions, opening))
    return np.exp(-likelihood.nll(np.tile(unit, (len(positions), 1)), np.arange(len(positions))))


def test_simple_bayes_is_bayes_rule():
    beliefs = beadwork.predict(sequence([1, 1, -1, 1]), "SB", {})
    assert beliefs.iloc[-1] == pytest.approx(0.6**3 * 0.4 / (0.6**3 * 0.4 + 0.4**3 * 0.6))


@given(st.floats(0.001, 0.999), st.floats(0.5, 1))
def test_weighting_mixes_the_probability_with_its_opposite(p, w):
    assert expit(weigh(logit(p), w)) == pytest.approx(w * p + (1 - w) * (1 - p))


def test_the_printed_bias_depends_on_which_jar_is_a():
    signs = np.array([1] * 3 + [-1] * 7)
    ends = {
        rule: [beadwork.predict(sequence(s), rule, {"gamma": 0.5}).iloc[-1] for s in (signs, -signs)]
        for rule in ("SBB", "SBB-sym")
    }
    assert [ends["SBB"][0], 1 - ends["SBB"][1]] == pytest.approx([0.95, 0.59], abs=0.005)
    assert sum(ends["SBB-sym"]) == pytest.approx(1)
    assert [name for name, rule in RULES.items() if not rule.symmetric] == ["SBB", "WBB"]


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(("noise", "modifiers"), COMBINATIONS)
def test_the_likelihood_equals_the_plain_version(rule, noise, modifiers):
    rng = np.random.default_rng(1)
    responses, _ = datasets.simulated("LIN+sticky+round", "slider", datasets.WIDE, 4, rng, sequences=5)
    responses.loc[rng.random(len(responses)) < 0.1, "belief"] = np.nan
    responses.loc[rng.random(len(responses)) < 0.1, "evidence"] = 0
    responses = responses[responses["draw"] <= 10 - responses["sequence"]]
    model = build_model(rule + modifiers, noise)
    unit = rng.random((4, model.k))
    values = model.from_unit(unit)
    assert {name: (p.low, p.high) for name, p in model.parameters.items()} == reference.bounds(model.name, noise)
    expected = [
        reference.nll([own[at] for own in values.values()], person, model.name, noise)
        for at, person in enumerate(reference.people(responses))
    ]
    assert Likelihood(model, Layout(responses).trials).nll(unit, np.arange(4)) == pytest.approx(expected, rel=1e-9)


@given(
    st.sampled_from(SLIDER_MODIFIERS),
    st.sampled_from([100, 50, 20, 7, 1]),
    st.lists(units, min_size=6, max_size=6),
    st.one_of(st.just(np.nan), units),
)
def test_slider_probabilities_sum_to_1(modifiers, steps, unit, opening):
    model = build_model("LIN" + modifiers, "slider", 1 / steps)
    assert position_probabilities(model, unit[: model.k], opening).sum() == pytest.approx(1)


@pytest.mark.parametrize("modifiers", SLIDER_MODIFIERS)
@pytest.mark.parametrize(("steps", "opening"), [(100, 0.83), (7, np.nan)])
def test_the_slider_simulator_follows_its_likelihood(modifiers, steps, opening):
    model, people = build_model("LIN" + modifiers, "slider", 1 / steps), 200_000
    unit = np.array([0.6, 0.5, 0.75, 0.4, 0.6, 0.3])[: model.k]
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
    nll = Likelihood(model, one_draw(back(grid), np.nan)).nll(np.empty((2001, 0)), np.arange(2001), sigma)
    assert integrate.trapezoid(np.exp(-nll), grid) == pytest.approx(1)


def test_report_simulates_from_its_own_ratings():
    simulated = beadwork.simulate(beadwork.task(50), "SB+report", {"sigma": 0.05})
    errors = (simulated["belief"] - beadwork.predict(simulated, "SB+report", {}))[simulated["draw"] > 0]
    assert errors.std() == pytest.approx(0.05, rel=0.03)


@pytest.mark.parametrize("rule", RULES)
def test_long_runs_at_the_bounds_stay_finite(rule):
    highest = {name: parameter.high for name, parameter in RULES[rule].parameters.items()}
    for sign in (1, -1):
        assert beadwork.predict(sequence([10 * sign] * 300), rule, highest).between(0, 1).all()


@pytest.mark.parametrize(
    ("name", "update", "message"),
    [
        ("WB", lambda L, s, a: L, "already a rule named WB"),
        ("MINE", lambda L, s, a: L if s > 0 else s, "fails on arrays"),
        ("MINE", lambda L, s, a: np.log(L), "gives NaN"),
        ("A+B", lambda L, s, a: L, "may hold only"),
    ],
)
def test_a_mistake_in_a_users_rule_is_named(name, update, message):
    with pytest.raises(beadwork.InputError, match=message):
        build_model("SB", rules=[beadwork.rule(name, a=beadwork.Parameter(0, 1))(update)])
