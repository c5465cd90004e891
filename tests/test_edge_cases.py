"""Odd studies go all the way to a report, and every empty result says why."""

import re

import numpy as np
import pytest
from support import JARS, SURVEY, TIDY, answers, new_study, result, save, snakemake

import beadwork

ANALYSES = {
    "plain": {"models": ["SB", "WB"], "simulations": 10, "chunks": 1},
    "habits": {
        "models": ["SB", "LIN+sticky", "LIN+sticky+compress+start"],
        "noise": "habits",
        "simulations": 10,
        "chunks": 2,
        "estimates": "hierarchical",
    },
}


def bayesians(people):
    design = beadwork.task(people, stated_prior=False, sequences=3, draws=5)
    return design.assign(belief=beadwork.predict(design, "SB", {}))


STUDIES = {
    "one participant with one rating": lambda: bayesians(1).head(1),
    "perfect Bayesians in one AQ group": lambda: bayesians(5),
    "ratings only at the ends": lambda: bayesians(5).assign(belief=lambda t: (t["evidence"] > 0) * 1.0),
}


CASES = [
    pytest.param(case, analysis, marks=[] if analysis == quick else [pytest.mark.slow])
    for case, quick in zip(STUDIES, ["habits", "plain", "habits"], strict=True)
    for analysis in ANALYSES
]


@pytest.mark.parametrize(("case", "analysis"), CASES)
def test_an_odd_study_ends_in_a_report(folder, case, analysis):
    responses = STUDIES[case]()
    table = responses.assign(id=responses["participant"], bead=np.where(responses["evidence"] > 0, "red", "green"))
    table.rename(columns={"belief": "rating"}).to_csv("data.csv", index=False)
    people = table["id"].unique()
    save(
        "survey.csv",
        [
            answers(name, age=20 + at, AQ_1=["slightly agree", "slightly disagree"][at % 2])
            for at, name in enumerate(people)
        ],
    )
    study = {
        "jars": JARS,
        "responses": TIDY | {"sequence": "sequence"},
        "questionnaires": SURVEY | {"covariates": ["age"]},
    }
    snakemake(new_study(folder, {"studies": {"odd": study}, "analyses": {analysis: ANALYSES[analysis]}}))

    page = re.sub(r'src="[^"]*"', "", (folder / "results/odd/report.html").read_text())
    assert not re.search(r"\b(nan|inf|None)\b", page)
    needed = {"statistics": "low", "scales": "alpha"}
    assert np.isfinite(result(folder, f"odd/{analysis}/fits")[["nll", "aic", "bic", "sigma"]]).all(axis=None)
    own = {
        "comparison": "cv_nll",
        "parameter_recovery": "r",
        "reliability": "r",
        "trait_correlations": "p",
        "group_differences": "p",
    }
    needed |= {f"{analysis}/{name}": column for name, column in own.items()}
    assert set(result(folder, f"odd/{analysis}/group_differences")["note"]) == {"one group is empty"}
    for name, column in needed.items():
        rows = result(folder, f"odd/{name}")
        rows = rows[rows["method"] != "count"] if "method" in rows else rows
        assert (rows[column].notna() | rows["note"].notna()).all(), name
