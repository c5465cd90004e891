"""Inputs with known answers, from ../shared/data."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal
from support import copied, edit_config, read, result, save, session, snakemake

import beadwork
from beadwork.analysis.cross_validation import between_people
from beadwork.config.load import load_config
from beadwork.config.schema import schema
from beadwork.intake.files import open_table
from beadwork.intake.study import read_study
from beadwork.models.names import build_models

POOLED = {
    "SB": (4.136, 3.822, 4.041, 3.813),
    "WB": (4.137, 3.822, 4.005, 3.761),
    "LIN": (4.117, 3.800, 3.950, 3.693),
    "ASYM": (4.130, 3.80, 3.949, 3.681),
}


@pytest.fixture
def urn(shared, monkeypatch):
    monkeypatch.chdir(shared / "urn-albertazzi")
    return read_study(load_config(["config.yaml"])["studies"]["urn"], {}).results["responses"]


def test_the_pilot_exports_give_their_expected_tables(shared, folder):
    snakemake(copied(shared / "pilot-exports", folder), "results/pilot/thesis/fits.csv")
    ledger = pd.read_csv(folder / "private/pilot/intake.csv")
    assert ledger.groupby(["unit", "status"]).size().tolist() == [3, 5, 7, 6]
    ids = ledger.query("status == 'included'").groupby("participant")["source_id"].first()
    for name, keys in (("responses", ["sequence", "draw"]), ("traits", []), ("thesis/fits", ["model"])):
        expected = pd.read_csv(shared / "pilot-exports/expected" / f"{Path(name).name}.csv")
        expected = expected.drop(columns=["w_p", "w_s", "gamma"], errors="ignore").set_index(["source_id", *keys])
        found = result(folder, f"pilot/{name}").assign(source_id=lambda t: t["participant"].map(ids))
        found = found.set_index(["source_id", *keys])[expected.columns]
        assert_frame_equal(found.sort_index(), expected.sort_index(), rtol=0, atol=1e-6)


def test_the_aq_scores_as_its_authors_did(shared):
    table = pd.read_csv(shared / "aq-mcintyre/answers.csv")
    scores = beadwork.score_aq(table, "Q24_{item}")["aq"]
    assert (scores == table["authors_total"]).sum() == 170
    assert scores.isna().sum() == 9


def test_real_layouts_are_read(shared, folder):
    save("data/anna.csv", session("R_2YPOQ602ER1jkf1"))
    for name in ("qualtrics_two_headers.csv", "qualtrics_three_headers.csv"):
        survey = {"path": str(shared / "real-layouts" / name), "participant": "ResponseId", "covariates": ["Q1"]}
        assert read(study={"questionnaires": survey}).results["traits"]["Q1"].tolist() == [2]
    for pattern in ("275509*", "colorexp*"):
        shutil.copyfile(next((shared / "real-layouts").glob(pattern)), folder / "data" / f"{pattern[:-1]}.csv")
    assert read().ledger["reason"].tolist() == ["empty", "", "incomplete"]
    table = open_table(next((shared / "real-layouts").glob("Social*")), ["trial_type"])
    assert sum("slider" in cells[table.columns([])["trial_type"]] for _, cells in table) == 8


def test_held_out_likelihoods_match_the_trial_implementations(urn):
    names = [rule + modifiers for rule in POOLED for modifiers in ("", "+sticky", "+report", "+report+sticky")]
    sums = between_people(urn, build_models(names, "slider"), folds=5).groupby("model", sort=False).sum()
    excess = sums["nll"] / sums["n"] - [nll for row in POOLED.values() for nll in row]
    assert excess.max() < 0.015
    # Plain ASYM scores 4.106 to 4.124 here, by how people are dealt to folds: a little better than its entry.
    assert excess.drop("ASYM").min() > -0.015


@pytest.mark.slow
def test_real_people_go_from_config_to_reports(shared, folder):
    defaults = schema()["properties"]["analyses"]["default"]
    analyses = {name: own | {"simulations": 10} for name, own in defaults.items()}
    edit_config(copied(shared / "urn-albertazzi", folder), lambda config: config.update(analyses=analyses))
    snakemake(folder)
    for study, people in (("urn", 139), ("story", 128)):
        for analysis in ("thesis", "extended"):
            fits = result(folder, f"{study}/{analysis}/fits")
            assert fits["participant"].nunique() == people
            assert fits["converged"].all()
        page = (folder / "results" / study / "report.html").read_text()
        assert "it needs two sequences a person" in page
        assert "These data are simulated" not in page
        assert "do not find inertia" not in page
        assert "cannot measure compression and start_weight in one person" in page
    assert result(folder, "urn/extended/comparison")["cv_nll"].min() <= 3.39
    assert result(folder, "story/extended/comparison")["cv_nll"].min() <= 3.73


def test_the_richest_default_model_predicts_real_people(urn):
    sums = between_people(urn, build_models(["ASYM+report+sticky+compress+start"], "habits")).sum()
    assert sums["nll"] / sums["n"] <= 3.39
