"""Qualtrics exports, and scoring."""

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PDI, SURVEY, answers, as_text, read, reasons, save, session

import beadwork
from beadwork import InputError
from beadwork.intake.scoring import AGREEMENT, AQ_SUBSCALES, internal_consistency

SCORES = {"aq": 24, "pdi": 2, "pdi_distress": 4, "pdi_preoccupation": 6, "pdi_conviction": 8, "pdi_total": 20}
NAMES, VALUES = list(answers()), list(answers().values())
WORDING = [f"Frage über\n{name}" for name in NAMES]
IMPORT_IDS = [f'{{"ImportId":"{name}"}}' for name in NAMES]
AQ_COLUMNS = [f"AQ_{item}" for item in range(1, 51)]


@pytest.fixture
def anna(folder):
    save("data/anna.csv", session())


def with_survey(content, encoding="utf-8", exclude=None, **changes):
    save("survey.csv", content, encoding)
    return read(study={"questionnaires": SURVEY | changes, "exclude": exclude or {}})


def scores(intake):
    return intake.results["traits"].loc[0, list(SCORES)].to_dict()


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ([NAMES, WORDING, IMPORT_IDS, VALUES], "utf-8"),
        ([NAMES, WORDING, VALUES], "utf-8"),
        ([NAMES, VALUES], "utf-8-sig"),
        ([["V1", "V2", "V3", "V4", *NAMES[4:]], [*NAMES[:3], "ResponseID", *WORDING[4:]], VALUES], "utf-8"),
        (as_text([NAMES, WORDING, IMPORT_IDS, VALUES], delimiter="\t"), "utf-16"),
        (as_text([NAMES, WORDING, [f"{v},0" if isinstance(v, int) else v for v in VALUES]], delimiter=";"), "cp1252"),
        ([NAMES, [value or "NA" for value in VALUES]], "utf-8"),
        ([[name.lower() for name in NAMES], [f" {str(value).upper()} " for value in VALUES]], "utf-8"),
        ([answers(PDI_1_distress="2 - A little distressing", AQ_1="1. Definitely  agree")], "utf-8"),
        ([answers(PDI_9_distress=5, PDI_10_conviction=0)], "utf-8"),
        ([["Notes", "Notes", *reversed(NAMES)], ["a", "b", *reversed(VALUES)]], "utf-8"),
    ],
)
def test_every_layout_scores_the_same(anna, content, encoding):
    intake = with_survey(content, encoding)
    assert scores(intake) == SCORES
    assert reasons(intake) == ["", ""]


def test_a_workbook_scores_the_same(anna, folder):
    book = openpyxl.Workbook()
    for row in (NAMES, WORDING, list(answers(Finished=True).values())):
        book.active.append(row)
    book.save(folder / "survey.xlsx")
    assert scores(read(study={"questionnaires": SURVEY | {"path": "survey.xlsx"}})) == SCORES


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"Status": 1}, "questionnaire preview"),
        ({"Status": "Survey Preview"}, "questionnaire preview"),
        ({"Status": 8}, "questionnaire spam"),
        ({"Status": "Spam"}, "questionnaire spam"),
        ({"Finished": 0}, "questionnaire unfinished"),
        ({"Finished": "FALSE"}, "questionnaire unfinished"),
        ({"ResponseId": ""}, "questionnaire with no id"),
        ({"ResponseId": "ben"}, "questionnaire with no task session"),
        ({"StartDate": "2023-02-02 08:00:00"}, "questionnaire repeat"),
    ],
)
def test_a_bad_row_is_excluded_with_its_reason(anna, changes, reason):
    intake = with_survey([answers(AQ_2="Definitely disagree", **changes), answers()])
    assert reasons(intake) == ["", reason, ""]
    assert scores(intake) == SCORES


def test_later_exports_repeat_earlier_rows(anna):
    save("data/ben.csv", session("ben"))
    save("surveys/week1.csv", [answers()])
    save("surveys/week2.csv", [answers(), answers("BEN ")])
    intake = read(study={"questionnaires": SURVEY | {"path": "surveys"}})
    assert reasons(intake)[2:] == ["", "questionnaire repeat", ""]


def test_dates_that_could_be_read_either_way_stop_the_run(anna):
    later = answers(AQ_2="Definitely disagree", StartDate="01/03/2023 09:00")
    assert scores(with_survey([later, answers(StartDate="01/02/2023 09:00")])) == SCORES
    with pytest.raises(InputError, match="do not say which came first"):
        with_survey([later, answers(StartDate="02/01/2023 09:00")])


@pytest.mark.parametrize("value", [1, "Stimme zu"])
def test_codes_and_other_languages_need_a_mapping(anna, value):
    rows = [answers(**dict.fromkeys(AQ_COLUMNS, value))]
    with pytest.raises(InputError, match=rf"survey.csv, row 2, column 'AQ_1': unknown answer '{value}'.*aq.answers"):
        with_survey(rows)
    for meaning, score in (("definitely agree", 24), ("definitely disagree", 26)):
        assert scores(with_survey(rows, aq=SURVEY["aq"] | {"answers": {value: meaning}}))["aq"] == score


@pytest.mark.parametrize(
    ("name", "items"),
    [
        (lambda i: f"AQ{i}", "AQ{item}"),
        (lambda i: f"Q2#1_{i}", "Q2#1_{item}"),
        (lambda i: f"aq{i:02}", "aq{item:02}"),
        (lambda i: f"Q{(i - 1) // 10 + 1}_{(i - 1) % 10 + 1}", [f"Q{block}_{{1..10}}" for block in range(1, 6)]),
        (lambda i: f"Q24_{i + (i > 20)}", ["Q24_{1..20}", "Q24_{22..51}"]),
    ],
)
def test_items_are_found_by_name(anna, name, items):
    row = {name(int(k[3:])) if k in AQ_COLUMNS else k: v for k, v in answers(AQ_21="Slightly disagree").items()}
    assert scores(with_survey([{"Q24_21": "attention"} | row], aq={"items": items}))["aq"] == 23


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ([[*NAMES, "aq_7"], [*VALUES, "x"]], "'AQ_7' occurs twice"),
        ([NAMES[:-1], VALUES[:-1]], "no column 'PDI_21_conviction'"),
        ([answers(PDI_1_distress=6)], "Ratings run from 1 to 5"),
        ([answers(PDI_1=1)], "pdi.answers"),
        ([answers(Finished="perhaps")], "Finished is 'perhaps'"),
        (as_text([answers(), answers("ben")])[:-300], "middle of a row"),
    ],
)
def test_an_ambiguous_export_stops_the_run(anna, content, message):
    with pytest.raises(InputError, match=message):
        with_survey(content)


def test_ids_that_never_match_stop_the_run(anna):
    save("data/ben.csv", session("ben"))
    with pytest.raises(InputError, match="No id in the task"):
        with_survey([answers("R_1"), answers("R_2")])


def test_a_person_with_no_questionnaire_is_still_fitted(anna):
    save("data/ben.csv", session("ben"))
    results = with_survey([answers()]).results
    assert (results["responses"]["participant"].nunique(), len(results["traits"])) == (2, 1)


def test_a_failed_attention_check_excludes_the_person(anna):
    save("data/ben.csv", session("ben"))
    intake = with_survey(
        [answers(trap=" BLUE"), answers("ben", trap="red")], exclude={"questionnaire_checks": {"trap": "blue"}}
    )
    assert reasons(intake)[:2] == ["", "failed questionnaire attention check"]
    assert intake.results["responses"]["participant"].nunique() == len(intake.results["traits"]) == 1


def test_covariates_are_numbers_or_categories_and_never_free_text(anna):
    traits = with_survey([answers(Q3="23,5", Q4=" Female")], covariates={"age": "Q3", "sex": "Q4"}).results["traits"]
    assert traits.loc[0, ["age", "sex"]].tolist() == [23.5, "female"]
    with pytest.raises(InputError, match="looks like free text"):
        with_survey([answers(notes="write to me at anna@example.org")], covariates=["notes"])
    with pytest.raises(InputError, match="identifies people"):
        with_survey([answers()], covariates=["IPAddress"])


def test_a_missing_answer_empties_only_the_scores_that_need_it():
    table = pd.DataFrame([answers(AQ_1="", PDI_1_distress=None), answers(PDI_5="-99")])
    aq, pdi = beadwork.score_aq(table), beadwork.score_pdi(table, **PDI)
    assert list(aq.columns[aq.loc[0].isna()]) == ["aq", "aq_likert", "aq_social_skill"]
    assert list(pdi.columns[pdi.loc[0].isna()]) == ["pdi_distress", "pdi_total"]
    assert pdi.loc[1].isna().all()


def test_item_1_scores_on_disagree():
    assert beadwork.score_aq(pd.DataFrame([answers(AQ_1="slightly disagree")]))["aq"][0] == 25


@given(st.lists(st.integers(0, 3), min_size=50, max_size=50))
def test_opposite_answers_give_the_complementary_score(choices):
    words = list(AGREEMENT)
    table = pd.DataFrame([[words[c] for c in choices], [words[3 - c] for c in choices]], columns=AQ_COLUMNS)
    scored = beadwork.score_aq(table)
    assert (scored["aq"].sum(), scored["aq_likert"].sum()) == (50, 250)
    assert scored[list(AQ_SUBSCALES)].sum(axis=1).tolist() == scored["aq"].tolist()


def test_alpha_agrees_with_spearman_brown_for_parallel_items():
    rng = np.random.default_rng(0)
    items = pd.DataFrame(rng.normal(size=(5000, 1)) + 2 * rng.normal(size=(5000, 10)))
    found = internal_consistency({"scale": items, "flat": 0 * items})
    assert found["low"][0] < 10 * 0.2 / (1 + 9 * 0.2) < found["high"][0] < found["low"][0] + 0.03
    assert "totals differ" in found["note"][1]


def test_an_answer_that_equals_its_column_name_is_no_header(anna):
    assert scores(with_survey([answers(Consent="Consent")])) == SCORES


@pytest.mark.parametrize("value", ["Anna", "192.0.2.1", "55.9501", "+44 7700 900102"])
def test_an_identifier_is_no_covariate(anna, value):
    with pytest.raises(InputError, match="or an identifier"):
        with_survey([answers(Q9=value)], covariates=["Q9"])


def test_a_check_is_read_as_the_items_are(anna):
    rows = [answers(trap=4), answers("ben", trap="4 - Definitely disagree")]
    coded = SURVEY["aq"] | {"answers": {4: "definitely disagree"}}
    intake = with_survey(rows, exclude={"questionnaire_checks": {"trap": "definitely disagree"}}, aq=coded)
    assert reasons(intake) == ["", "", "questionnaire with no task session"]
    with pytest.raises(InputError, match="Nobody answers 'blue'"):
        with_survey(rows, exclude={"questionnaire_checks": {"trap": "blue"}})
