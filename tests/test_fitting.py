import datasets
import numpy as np
import pandas as pd
import pytest
import reference
import release
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

import beadwork
from beadwork.fitting import optimiser

THESIS = ["SB", "SBB", "WB", "WBB"]
EXTENDED = ["WB", "LIN+report", "WBB-sym+sticky", "ASYM+report+sticky+round", "CI"]


def messy(seed, people=6, **task):
    rng = np.random.default_rng(seed)
    responses, _ = datasets.simulated("ASYM+sticky+round", "slider", datasets.WIDE, people, rng, **task)
    return responses.assign(belief=responses["belief"].mask(rng.random(len(responses)) < 0.03))


def swapped(responses):
    return responses.assign(
        evidence=-responses["evidence"], prior=1 - responses["prior"], belief=1 - responses["belief"]
    )


@pytest.mark.parametrize(
    ("noise", "models", "slack"),
    [
        ("gaussian", THESIS, 1e-6),
        ("logit", ["WB", "LIN+report"], 0.01),
        ("slider", ["WB+sticky", "LIN+report+sticky+round"], 0.01),
        ("habits", ["LIN+report"], 0.01),
    ],
)
def test_the_optimum_is_no_worse_than_scipys(noise, models, slack):
    responses, rng = messy(0, 6 if noise == "gaussian" else 3), np.random.default_rng(0)
    fits = beadwork.fit(responses, models, noise)
    people = reference.people(responses)
    assert np.all(fits["nll"] <= [reference.fit(p, model, noise, rng) + slack for p in people for model in models])
    assert fits["converged"].all()
    for row, person in zip(fits.to_dict("records"), np.repeat(people, len(models)), strict=True):
        values = [row[name] for name in reference.bounds(row["model"], noise)]
        assert row["nll"] == pytest.approx(reference.nll(values, person, row["model"], noise), abs=1e-7)


@settings(max_examples=8)
@given(st.integers(0, 10**6), st.integers(1, 6), st.booleans())
def test_a_larger_model_never_fits_worse(seed, sequences, stated_prior):
    nested = [("SB", "SBB"), ("SB", "WB"), ("SBB", "WBB"), ("WB", "WBB"), ("WB", "CI"), ("LIN", "ASYM")]
    on_slider = [("LIN", "LIN+sticky"), ("LIN+sticky", "LIN+sticky+round"), ("LIN+sticky", "ASYM+sticky")]
    responses = messy(seed, sequences=sequences, stated_prior=stated_prior)
    for noise, pairs in (("gaussian", nested), ("slider", on_slider)):
        fits = beadwork.fit(responses, sorted({model for pair in pairs for model in pair}), noise)
        nll = fits.pivot(index="participant", columns="model", values="nll")
        assert all((nll[larger] <= nll[smaller] + 1e-9).all() for smaller, larger in pairs)


@pytest.mark.parametrize(
    ("noise", "models"), [("gaussian", THESIS), ("slider", EXTENDED), ("habits", ["WB", "HGF+start+sticky"])]
)
def test_a_fit_does_not_depend_on_who_else_is_there(noise, models):
    own = messy(1, 3, sequences=4, draws=6)
    others = [messy(2, 40, sequences=4, draws=6), messy(3, 2, sequences=9, draws=11)]
    crowd = pd.concat([table.assign(participant=f"{at}" + table["participant"]) for at, table in enumerate(others)])
    together = beadwork.fit(pd.concat([crowd, own]), models, noise).tail(3 * len(models)).reset_index(drop=True)
    alone = pd.concat([beadwork.fit(rows, models, noise) for _, rows in own.groupby("participant")], ignore_index=True)
    assert_frame_equal(together, alone, check_exact=True)


@pytest.mark.parametrize("stated_prior", [False, True])
def test_swapping_the_jars_changes_no_bit_of_a_symmetric_fit(stated_prior):
    responses = messy(4, sequences=3, stated_prior=stated_prior)
    assert_frame_equal(
        *(beadwork.fit(r, EXTENDED, "slider") for r in (responses, swapped(responses))), check_exact=True
    )


def test_row_order_and_sequence_labels_do_not_matter():
    responses = messy(5, 1)
    shuffled = responses.sample(frac=1, random_state=0).assign(sequence=lambda t: t["sequence"] * 10)
    assert_frame_equal(beadwork.fit(shuffled, THESIS), beadwork.fit(responses, THESIS))


def test_the_criteria_count_sigma_only_under_slider_noise():
    for noise, k in (("gaussian", 2), ("slider", 3)):
        (row,) = beadwork.fit(messy(6, 1), "WB", noise).itertuples()
        assert (row.k, row.aic, row.bic) == pytest.approx((k, 2 * row.nll + 2 * k, 2 * row.nll + k * np.log(row.n)))


@pytest.mark.parametrize(
    ("noise", "models"),
    [("gaussian", THESIS), ("logit", THESIS), ("slider", EXTENDED), ("habits", ["SB", "STEP", "DELTA+sticky", "HGF"])],
)
def test_odd_people_get_finite_fits(noise, models):
    design = beadwork.task(1, sequences=3)
    bayes = design.assign(belief=beadwork.predict(design, "SB", {}))
    people = {"perfect": bayes, "ends": bayes.assign(belief=bayes["belief"].round()), "once": bayes.head(2)}
    responses = pd.concat([rows.assign(participant=name) for name, rows in people.items()])
    fits = beadwork.fit(responses, models, noise)
    assert np.isfinite(fits[["nll", "aic", "bic", "sigma"]]).all(axis=None)
    assert fits["converged"].all()
    assert fits["sigma"][0] == pytest.approx(0.01 / np.sqrt(12))
    estimates = beadwork.estimate(responses, models, noise)
    assert np.isfinite(estimates[["low", "estimate", "high"]]).all(axis=None)
    assert estimates.query("participant == 'once'")["unidentified"].all()


def test_a_fit_that_runs_out_of_iterations_says_so(monkeypatch):
    monkeypatch.setattr(optimiser, "MAX_ITERATIONS", 0)
    assert not beadwork.fit(messy(7), "WB+sticky", "slider")["converged"].any()


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda t: t.drop(columns="prior"), "lack prior"),
        (lambda t: t.assign(belief=t["belief"] * 100), "is a probability"),
        (lambda t: t.assign(belief=(1 + 4 * t["belief"]).round()), "is a probability"),
        (lambda t: t.assign(belief=1 + 4 * t["belief"]), "is a probability"),
        (lambda t: t.assign(belief=2 * t["belief"] - 1), "is a probability"),
        (lambda t: t.assign(belief=6 * t["belief"] - 3), "is a probability"),
        (lambda t: t[t["draw"] > 0].assign(draw=t["draw"] - 1), "numbered from 0"),
        (lambda t: t.assign(prior=1.0), "between 0 and 1"),
        (lambda t: t.assign(evidence=np.nan), "finite log likelihood ratio"),
        (lambda t: t.assign(belief="high"), "must be numbers"),
        (lambda t: t[t["draw"] != 3], "do not count 1, 2, 3"),
        (lambda t: pd.concat([t, t]), "do not count 1, 2, 3"),
        (lambda t: t.assign(belief=t["belief"].where(t["participant"] == "S001")), "to fit for S002"),
        (lambda t: t.head(0), "to fit for anybody"),
    ],
)
def test_a_wrong_table_is_refused(spoil, message):
    with pytest.raises(beadwork.InputError, match=message):
        beadwork.fit(spoil(messy(8, 2)), "WB")


def test_parameters_reach_the_people_that_they_name():
    responses = messy(9, 2)
    by_order = beadwork.predict(responses, "WB", {"w_p": 1, "w_s": [1, 0.6]})
    assert by_order.equals(beadwork.predict(responses, "WB", {"w_p": 1, "w_s": pd.Series({"S002": 0.6, "S001": 1})}))
    tables = beadwork.fit(responses, "WB").iloc[::-1], beadwork.estimate(responses, "WB")
    assert beadwork.predict(responses, "WB", tables[0]).equals(beadwork.predict(responses, "WB", tables[1]))
    with pytest.raises(beadwork.InputError, match="has no parameter stay"):
        beadwork.simulate(responses, "WB", {"w_p": 1, "w_s": 1, "sigma": 0.1, "stay": 0.5})


@pytest.mark.parametrize("first", [0, 1])
def test_numbered_participants_get_their_own_parameters_in_any_order(first):
    responses = messy(10, 5, sequences=2)
    responses["participant"] = pd.factorize(responses["participant"])[0] + first
    fits, shuffled = beadwork.fit(responses, "WB"), responses.sample(frac=1, random_state=0)
    alone = [
        beadwork.predict(responses.query("participant == @row.participant"), "WB", {"w_p": row.w_p, "w_s": row.w_s})
        for row in fits.itertuples()
    ]
    indexed = fits.set_index("participant")
    for given_as in (fits, indexed, dict(indexed[["w_p", "w_s"]].items()), beadwork.estimate(responses, "WB")):
        assert beadwork.predict(shuffled, "WB", given_as).sort_index().tolist() == pytest.approx(
            pd.concat(alone).tolist()
        )
    for by_row in (dict(fits[["w_p", "w_s"]].items()), fits.rename(columns={"participant": "id"})[1:]):
        with pytest.raises(beadwork.InputError, match="indexed by row number"):
            beadwork.predict(shuffled[shuffled["participant"].between(1, 3)], "WB", by_row)
    with pytest.raises(beadwork.InputError, match="no parameters for participant 4"):
        beadwork.predict(shuffled, "WB", fits[fits["participant"] != 4])


@given(st.integers(0, 10**6), st.floats(0.01, 2), st.integers(1, 3))
def test_unclipped_simulated_ratings_are_not_taken_for_another_scale(seed, sigma, sequences):
    responses = beadwork.simulate(beadwork.task(1, sequences=sequences, seed=seed), "SB", {"sigma": sigma}, seed=seed)
    assert beadwork.fit(responses, "SB")["n"][0] == 10 * sequences


def test_simulated_ratings_are_still_taken_after_a_trip_through_a_file(tmp_path):
    responses = beadwork.simulate(beadwork.task(3, majority=0.8), "SB", {"sigma": 0.16})
    responses.to_csv(tmp_path / "saved.csv")
    assert responses["belief"].max() > 1.2
    assert beadwork.fit(pd.read_csv(tmp_path / "saved.csv"), "SB")["sigma"].tolist() == pytest.approx(
        [0.16] * 3, abs=0.03
    )


@pytest.mark.slow
def test_the_first_releases_models_give_the_nll_that_they_gave(first_release):
    rules = ["SB", "SBB", "WB", "WBB", "SBB-sym", "WBB-sym", "LIN", "ASYM+report", "CI"]
    cases = [
        (messy(11), [rule + "+sticky+round" for rule in rules], "slider"),
        (messy(11), rules, "gaussian"),
        (messy(11), rules, "logit"),
    ]
    for case, (expected, _) in zip(cases, release.fits_by(first_release, cases), strict=True):
        found = beadwork.fit(*case)
        assert_frame_equal(found[["model", "n", "k"]], expected[["model", "n", "k"]])
        assert found["nll"].tolist() == pytest.approx(
            expected["nll"].tolist(), abs=1e-6 if case[2] == "gaussian" else 0.01
        )
