"""What a design can measure is fitted and recovers. What it cannot is held, and is no estimate."""

import datasets
import numpy as np
import pandas as pd
import pytest
import reference
from pandas.testing import assert_frame_equal
from support import new_study, result, snakemake, tidy_study

import beadwork
from beadwork.analysis.comparison import compare
from beadwork.analysis.cross_validation import between_people, within_people
from beadwork.analysis.recovery import recover
from beadwork.models.names import build_models
from beadwork.report.findings import analysis_findings

FULL = "LIN+report+sticky+compress+start"


def one_ratio(people=4, **task):
    return datasets.simulated("LIN+sticky", "habits", datasets.WIDE, people, np.random.default_rng(0), **task)[0]


def varied(people, model=FULL):
    return datasets.with_varied_ratios(model, "habits", datasets.WIDE, people, np.random.default_rng(0))


@pytest.mark.parametrize(("model", "noise"), [(FULL, "slider"), ("LIN+compress+start", "gaussian")])
def test_start_weight_and_compression_recover_where_priors_and_ratios_vary(model, noise):
    rng = np.random.default_rng(0)
    responses, truth = datasets.with_varied_ratios(model, noise, datasets.LIKE_REAL, 200, rng, sequences=40, draws=5)
    fits = beadwork.fit(responses, model, noise)
    for name in ("start_weight", "compression"):
        assert np.corrcoef(fits[name], truth[name])[0, 1] >= 0.85, name


@pytest.mark.parametrize("noise", ["slider", "habits"])
def test_a_model_whose_additions_are_held_is_the_plain_one(noise):
    responses = one_ratio(stated_prior=False, sequences=4)
    plain, held = (beadwork.fit(responses, model, noise) for model in ("LIN", "LIN+start+compress"))
    assert held[["start_weight", "compression"]].isna().all(axis=None)
    assert_frame_equal(held[plain.columns].assign(model="LIN"), plain, check_exact=True)
    estimates = beadwork.estimate(responses, "LIN+start+compress", noise)
    assert set(estimates["parameter"]) == {"prior_weight", "evidence_weight", "sigma"}
    expected = beadwork.predict(responses, "LIN", plain).tolist()
    for table in (held, estimates):
        assert beadwork.predict(responses, "LIN+start+compress", table).tolist() == pytest.approx(expected)


def test_with_one_bead_and_no_prior_the_priors_weight_is_held():
    fits = beadwork.fit(one_ratio(stated_prior=False, draws=1), ["SBB", "WB"])
    assert (set(fits["k"]), fits[["gamma", "w_p"]].count().sum(), fits["w_s"].count()) == ({0, 1}, 0, 4)


def test_each_person_is_judged_by_their_own_design():
    both = pd.concat([one_ratio(2).assign(participant=lambda t: "one " + t["participant"]), varied(2)[0]])
    models = build_models(["LIN", "LIN+compress"])
    fits = beadwork.fit(both, ["LIN", "LIN+compress"])
    assert fits["k"].tolist() == [2, 2, 2, 2, 2, 3, 2, 3]
    assert beadwork.estimate(both, "LIN+compress").groupby("parameter").size()["compression"] == 2
    settings = {"simulations": 20, "seed": 0, "jitter": 0.02, "estimates": "ml"}
    counts = recover(both, fits, models, models[1:], models[1], settings)["recovered"]["parameter"].value_counts()
    assert 0 < counts["compression"] < counts["prior_weight"] == 20


def test_ratios_that_vary_only_between_people_are_measured_by_a_pooled_fit():
    truth = {"prior_weight": 0.8, "evidence_weight": 1.5, "compression": 0.3, "sigma": 0.05}
    groups = [
        beadwork.task(4, majority=share).assign(participant=lambda t, s=share: f"{s}" + t["participant"])
        for share in (0.6, 0.9)
    ]
    responses = beadwork.simulate(pd.concat(groups), "LIN+compress", truth)
    assert beadwork.fit(responses, "LIN+compress")["compression"].isna().all()
    held_out = between_people(responses, build_models(["LIN", "LIN+compress"])).groupby("model")["nll"].sum()
    assert held_out["LIN+compress"] < held_out["LIN"] - 100


def test_draw_0_counts_for_every_model_of_the_analysis_and_never_in_held_out_scores():
    responses, names = one_ratio(3, sequences=4), ["LIN", "LIN+start"]
    fits = beadwork.fit(responses, names)
    assert (set(fits["n"]), set(beadwork.fit(responses, "LIN")["n"])) == ({44}, {40})
    row, person = fits.iloc[0], reference.people(responses, draw_0=True)[0]
    assert row["nll"] == pytest.approx(
        reference.nll(row[["prior_weight", "evidence_weight"]], person, "LIN", "gaussian")
    )
    models = build_models(names)
    assert set(between_people(responses, models)["n"]) == set(within_people(responses, models)["n"]) == {40}


def test_start_simulates_the_rating_before_the_first_bead():
    design = beadwork.task(2)
    simulated = beadwork.simulate(design, "SB+start", {"start_weight": 0, "sigma": 0})
    assert set(simulated.loc[design["draw"] == 0, "belief"]) == {0.5}
    kept = beadwork.simulate(design, "SB", {"sigma": 0.1})
    assert kept["belief"][design["draw"] == 0].equals(design["belief"].dropna())


def test_a_copy_of_a_model_takes_no_share_of_its_evidence():
    responses, names = one_ratio(8, sequences=6), ["SB", "LIN", "LIN+compress"]
    fits, models, nothing = (
        beadwork.fit(responses, names),
        build_models(names),
        pd.DataFrame(columns=["model", "n", "nll"]),
    )
    table = compare(fits, nothing, nothing, models, models[1]).set_index("model")
    assert table.loc["LIN+compress", ["held", "same_as", "best_for"]].tolist() == ["compression", "LIN", 0]
    without = compare(fits[fits["model"] != "LIN+compress"], nothing, nothing, models[:2], models[1])
    assert table["pxp"].dropna().tolist() == pytest.approx(without["pxp"].tolist(), rel=1e-12)


def test_a_rule_that_ignores_the_ratio_gets_no_compression():
    fits = beadwork.fit(varied(2)[0], "STEP+compress")
    assert (set(fits["k"]), fits["compression"].count()) == ({1}, 0)


def test_someone_with_another_design_is_in_the_same_population():
    truth = {"prior_weight": 0.8, "evidence_weight": 1, "compression": 0.5, "sigma": 0.1}
    responses, _ = datasets.with_varied_ratios("LIN+compress", "gaussian", truth, 20, np.random.default_rng(0), 6)
    loner = responses.head(2).assign(participant="one bead")
    estimates = beadwork.estimate(pd.concat([responses, loner]), "LIN+compress", hierarchical=True)
    own = estimates[estimates["participant"] == "one bead"].set_index("parameter")
    assert list(own.index) == ["prior_weight", "evidence_weight"]
    assert own.loc["evidence_weight", "high"] < 3.5  # alone, one rating would allow anything up to 5


def test_a_study_whose_ratios_vary_between_people_gets_true_sentences(folder):
    truth = {"prior_weight": 0.8, "evidence_weight": 1.5, "compression": 0.2, "sigma": 0.05}
    groups = [beadwork.task(3, False, 3, majority=share).assign(ratio=share) for share in (0.6, 0.9)]
    design = pd.concat(groups).assign(participant=lambda t: t["participant"] + t["ratio"].astype(str))
    rows = beadwork.simulate(design, "LIN+compress", truth, "slider", step=0.1)
    columns = {
        "id": rows["participant"],
        "rating": rows["belief"],
        "bead": np.where(rows["evidence"] > 0, "red", "green"),
    }
    study = tidy_study()
    study["responses"] |= {"majority": "ratio", "slider": {"sure_a": 1, "sure_b": 0, "step": 0.1}}
    analysis = {
        "models": ["SB", "LIN", "LIN+compress"],
        "noise": "habits",
        "focus": "LIN+compress",
        "simulations": 10,
        "chunks": 1,
    }
    planning = {"model": "LIN+compress", "noise": "habits", "pilot": {"study": "s", "analysis": "a"}}
    new_study(folder, {"studies": {"s": study}, "analyses": {"a": analysis}, "planning": planning})
    rows.assign(**columns).to_csv("data/task.csv")
    snakemake(folder, *(f"results/s/a/{name}.csv" for name in ("comparison", "statistics")))

    text = " ".join(analysis_findings(folder / "results/s/a", {}, traits_tested=False))
    assert "cannot measure compression in one person" in text
    assert "LIN+compress predicts new people best" in text
    assert set(result(folder, "s/a/model_recovery")["simulated"]) == {"SB", "LIN"}
    assert "the pilot did not measure compression" in snakemake(folder, "results/planning/design.csv", fails=True)
