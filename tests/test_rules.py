"""The shipped rules against closed forms, and what a user's own rule may do."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit, logit
from support import ROOT

import beadwork
from beadwork import Parameter, State, rule
from beadwork.analysis.subsets import fit_subsets
from beadwork.models.names import build_model, build_models
from beadwork.models.rules import RULES, weigh


def sequence(signs):
    draws = np.arange(1, len(signs) + 1)
    columns = {"draw": draws, "evidence": np.log(1.5) * np.array(signs)}
    return pd.DataFrame(columns).assign(participant="x", sequence=1, prior=0.5, belief=np.nan)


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


def test_the_heuristics_move_the_probability():
    beads = sequence([1, 1, 0, 1, -1])
    assert beadwork.predict(beads, "STEP", {"step": 0.2}).tolist() == pytest.approx([0.7, 0.9, 0.9, 1, 0.8])
    assert beadwork.predict(beads, "DELTA", {"rate": 0.5}).tolist() == pytest.approx(
        [3 / 4, 7 / 8, 7 / 8, 15 / 16, 15 / 32]
    )


def test_the_hgf_gives_what_pyhgf_does():
    """The values are pyhgf 0.2.12's, from benchmarks/hgf.py, which compares many more."""
    beads = sequence([1, 1, -1, 1, -1, -1, -1]).assign(prior=0.7)
    expected = [0.786166331, 0.830569783, 0.627717616, 0.718607916, 0.545056383, 0.413935724, 0.32506039]
    assert beadwork.predict(beads, "HGF", {"omega": -1.5, "start_variance": 2}).tolist() == pytest.approx(expected)


def test_start_and_compress_are_as_defined():
    beads = sequence([0, np.log(9) / np.log(1.5), -1]).assign(prior=0.8, draw=[0, 1, 2])
    start, strong = 0.5 * np.log(4), np.sqrt(np.log(1.5) * np.log(9))
    found = beadwork.predict(beads, "SB+start+compress", {"start_weight": 0.5, "compression": 0.5})
    assert logit(found).tolist() == pytest.approx([start, start + strong, start + strong - np.log(1.5)])


@pytest.mark.parametrize("name", RULES)
def test_a_shipped_rule_is_what_it_declares(name):
    own, rng, size = RULES[name], np.random.default_rng(0), 20_000
    log_odds = (rng.standard_normal(size) * rng.choice([0, 1, 10], size)).round(1)
    evidence = rng.standard_normal(size).round(1)
    values = {key: parameter.from_unit(rng.random(size)) for key, parameter in own.parameters.items()}

    def after(log_odds, evidence):
        return expit(own.step(log_odds, evidence, 1, own.first_state(values, (size,)), values)[0])

    assert np.allclose(after(log_odds, evidence), 1 - after(-log_odds, -evidence)) == own.symmetric
    jumps = np.abs(after(log_odds + 1e-7, evidence) - after(log_odds - 1e-7, evidence)) > 1e-4
    assert jumps.any() != own.smooth
    assert not jumps[log_odds != 0].any()
    assert np.array_equal(after(log_odds, evidence), after(log_odds, 2 * evidence)) == own.side_only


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


def test_a_rule_that_is_lopsided_only_far_out_is_simulated_and_fitted_as_written():
    capped = [rule("CAPPED", w=Parameter(0, 3))(lambda L, s, w: np.minimum(L, 8) + w * s)]
    beads = sequence([-1] * 40 + [1] * 42)
    predicted = beadwork.predict(beads, "CAPPED", {"w": 1}, capped)
    assert predicted.iloc[-1] == pytest.approx(expit(2 * np.log(1.5)))
    simulated = beadwork.simulate(beads, "CAPPED", {"w": 1, "sigma": 0}, rules=capped)
    assert simulated["belief"].tolist() == pytest.approx(predicted.tolist())
    assert beadwork.fit(simulated, "CAPPED", rules=capped)["w"][0] == pytest.approx(1, abs=1e-4)


def test_a_rule_that_jumps_where_nobody_would_look_reaches_the_best_point_of_a_fine_grid():
    def commits(L, s, limit):
        return np.where(np.abs(L) > limit, L, L + s)

    own = [rule("COMMITS", limit=Parameter(0.2, 4))(commits)]
    responses = beadwork.simulate(beadwork.task(8, sequences=6), "COMMITS", {"limit": 1.3, "sigma": 0.1}, rules=own)

    def squares(parameters):
        errors = responses["belief"] - beadwork.predict(responses, "COMMITS", parameters, own)
        return (errors**2).groupby(responses["participant"]).sum()

    on_grid = np.min([squares({"limit": limit}) for limit in np.linspace(0.2, 4, 200)], axis=0)
    assert (squares(beadwork.fit(responses, "COMMITS", rules=own)) <= on_grid + 1e-9).all()


def test_a_rule_may_keep_a_state_and_read_the_draw():
    names = {}
    exec(re.findall(r"```python\n(.*?)```", (ROOT / "docs/own-rule.md").read_text(), re.DOTALL)[1], names)
    streak = names["streak"]
    beads = pd.concat([sequence([1, 1, -1]), sequence([-1, -1]).assign(sequence=2)], ignore_index=True)
    found = logit(beadwork.predict(beads, "STREAK", {"bonus": 1, "fatigue": 1}, [streak])) / np.log(1.5)
    assert found.tolist() == pytest.approx([1, 2, 2 - 1 / 3, -1, -2])
    truth = {"bonus": 0.8, "fatigue": 0.4}
    responses = beadwork.simulate(beadwork.task(10), "STREAK+report", truth | {"sigma": 0.02}, rules=[streak])
    fits = beadwork.fit(responses, "STREAK+report", rules=[streak])
    assert fits[list(truth)].mean().to_dict() == pytest.approx(truth, abs=0.05)


@pytest.mark.parametrize(
    ("parts", "update", "message"),
    [
        ({"v": State(0)}, lambda L, s, v: L, "a dict with the new v"),
        ({"v": State("first")}, lambda L, s, v: (L, {"v": v}), "no parameter of it"),
        ({"stay": Parameter(0, 1)}, lambda L, s, stay: L, "'stay' is taken"),
        ({"compression": Parameter(0, 1)}, lambda L, s, compression: L, "'compression' is taken"),
        ({"a": (0, 1)}, lambda L, s, a: L, "must be a Parameter or a State"),
    ],
)
def test_a_mistake_in_a_rules_parts_is_named(parts, update, message):
    with pytest.raises(beadwork.InputError, match=message):
        build_model("MINE+compress+sticky", "slider", rules=[rule("MINE", **parts)(update)])


def test_no_parameter_can_overwrite_a_column():
    responses = beadwork.simulate(beadwork.task(2, sequences=2), "SB", {"sigma": 0.1})
    for name in fit_subsets(responses, build_models(["SB"])):
        with pytest.raises(beadwork.InputError, match=f"'{name}' is taken"):
            beadwork.fit(responses, "MINE", rules=[rule("MINE", **{name: Parameter(0, 1)})(lambda L, s, **_: L)])


def test_names_that_are_new_in_beadwork_stay_free_for_a_rule_that_does_not_meet_them():
    own = rule("MINE", draw=Parameter(0, 2), tens=Parameter(0, 2))(lambda L, s, draw, tens: L + draw * tens * s)
    found = beadwork.predict(sequence([1, 1]), "MINE", {"draw": 2, "tens": 0.5}, [own])
    assert found.tolist() == pytest.approx([0.6, 9 / 13])


def test_one_rule_may_call_another_and_the_draw_is_an_array():
    base = rule("BASE", w=Parameter(0, 2))(lambda L, s, w: L + w * s)
    late = rule("LATE", w=Parameter(0, 2))(lambda L, s, w, draw: base(L, s * ~(draw == 1), w=w))
    assert beadwork.predict(sequence([1, 1]), "LATE", {"w": 1}, [late]).tolist() == pytest.approx([0.5, 0.6])


def test_a_rule_that_fails_only_late_in_a_sequence_is_refused():
    fades = rule("FADES", w=Parameter(0, 2, habit=True), smooth=True)(
        lambda L, s, w, draw: L + w * s * np.sqrt(4 - draw)
    )
    with pytest.raises(beadwork.InputError, match="gives NaN on these data"):
        beadwork.fit(sequence([1] * 6).assign(belief=0.6), "FADES", rules=[fades])
