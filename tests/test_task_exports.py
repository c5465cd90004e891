"""Pavlovia's folders and other labs' tables, as they really come."""

import math
import tracemalloc

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BELIEFS, JSPSYCH, SEQUENCES, TIDY, as_text, at, beliefs, read, reasons, save, session

from beadwork import InputError
from beadwork.cells import number

pytestmark = pytest.mark.usefixtures("folder")

OTHER = [(prior, opening + 1, draws) for prior, opening, draws in SEQUENCES]


def changed(rows, column, value, row=3):
    rows[row][column] = value
    return rows


def test_a_clean_session():
    save(at("9h05.07.38"), session())
    responses = read().results["responses"]
    assert responses["belief"].tolist() == BELIEFS
    assert responses["draw"].tolist() == [0, 1, 2, 3] * 2
    assert responses["prior"].tolist() == [0.7] * 4 + [0.4] * 4
    assert responses["evidence"][1:3].tolist() == pytest.approx([math.log(1.5), -math.log(1.5)])


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (at("9h05.07.38"), at("10h00.00.1")),
        (at("09h05.07.38"), at("09h05.07.120")),
        ("data/z_Task_2023-01-31_23h59.00.000.csv", "data/a_Task_2023-02-01_00h01.00.000.csv"),
    ],
)
def test_the_time_in_the_name_orders_repeat_sessions(first, second):
    save(first, session())
    save(second, session(sequences=OTHER))
    intake = read()
    assert beliefs(intake) == BELIEFS
    assert sorted(reasons(intake)) == ["", "repeat session"]


def test_repeat_sessions_with_no_time_are_ambiguous():
    save("data/a.csv", session())
    save("data/b.csv", session(sequences=OTHER))
    with pytest.raises(InputError, match="do not say which came first"):
        read()


def test_an_aborted_run_gives_way_and_a_copy_counts_once():
    save(at("8h00.00.0"), session(sequences=OTHER)[:5])
    save(at("9h00.00.0"), session())
    save("data/copy.csv", as_text(session(), delimiter=";"))
    intake = read()
    assert beliefs(intake) == BELIEFS
    assert reasons(intake) == ["incomplete", "", "duplicate file"]


def test_logs_are_ignored_and_other_files_are_listed():
    save(at("9h00.00.0"), session())
    for name in ("a.log", "a.log.gz", "a.psydat", ".DS_Store", "._a.csv", "~$a.xlsx", "notes.pdf"):
        save(f"data/{name}", "x")
    assert reasons(read()) == ["", "not a table"]


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "empty"),
        ("\ufeff\n", "empty"),
        (as_text([list(session()[0])]), "empty"),
        ('"trial_type","trial_index"\n"pavlovia","0"\n', "incomplete"),
        (as_text(session("ben"))[:-60], "incomplete"),
        (as_text(session("ben"))[:-13], "incomplete"),
        (session("ben")[:-1], "incomplete"),
        (session("ben")[:1], "incomplete"),
        (session(""), "no id"),
        (session("null"), "no id"),
        ([{k: v for k, v in row.items() if k != "subject_id"} for row in session()], "no id"),
        (session("ben", [(50, 50, [("red", 50)] * 3)] * 5), "never moved"),
        (session("ben", [(50, "null", [("red", "null")] * 3)] * 2), "incomplete"),
    ],
)
def test_a_bad_session_is_excluded_with_its_reason(content, reason):
    save(at("8h00.00.0"), session())
    save(at("9h00.00.0"), content)
    intake = read()
    assert reasons(intake) == ["", reason]
    assert beliefs(intake) == BELIEFS


def test_a_column_that_no_file_has_stops_the_run():
    save(at("9h00.00.0"), session())
    with pytest.raises(InputError, match=r"column 'responce'. Did you mean 'response'\? Columns found: rt, stimulus"):
        read(rating="responce")


def test_ids_are_text_trimmed_and_matched_in_any_case():
    for hour, source_id in enumerate([" Anna ", "ANNA", "007", "7"]):
        save(at(f"{hour}h00.00.0"), session(source_id, OTHER if hour else SEQUENCES))
    ledger = read().ledger
    assert ledger["source_id"].tolist() == ["Anna", "ANNA", "007", "7"]
    assert ledger["participant"].tolist() == ["anna", "anna", "007", "7"]


def test_an_id_inside_survey_json_covers_its_session():
    def run(source_id):
        return changed([row | {"responses": ""} for row in session("")], "responses", f'{{"Q0":"{source_id}"}}', 0)

    save("data/one.csv", run("anna"))
    save("data/two.csv", run("ben") + run("cleo"))
    ledger = read(participant={"column": "responses", "pattern": '"Q0":"(.*?)"'}).ledger
    assert ledger["source_id"].tolist() == ["anna", "ben", "cleo"]
    assert set(ledger["status"]) == {"included"}


@pytest.mark.parametrize("missing", ["null", "None", "", "NA"])
def test_a_timed_out_slider_is_a_missing_rating(missing):
    save("data/a.csv", changed(session(), "response", missing))
    assert beliefs(read()) == pytest.approx([0.7, math.nan, *BELIEFS[2:]], nan_ok=True)


def test_animation_frames_are_not_kept_in_memory(monkeypatch):
    rows = session()
    frames = [rows[2] | {"stimulus": "<p>frame</p>" * 40}] * 20_000
    path = save("data/a.csv", rows[:3] + frames + rows[3:])
    monkeypatch.setattr("beadwork.intake.files.open_text", lambda path: path.open(encoding="utf-8"))
    tracemalloc.start()
    intake = read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert beliefs(intake) == BELIEFS
    assert peak < path.stat().st_size / 2


@pytest.mark.parametrize("prior", [0, 100])
def test_a_certain_prior_costs_only_its_sequence(prior):
    save("data/a.csv", session(sequences=[(prior, *SEQUENCES[0][1:]), SEQUENCES[1]]))
    intake = read()
    assert beliefs(intake) == BELIEFS[4:]
    assert intake.results["exclusions"].to_numpy().tolist() == [["sequence with a prior of 0 or 1", 1, "sequence"]]


def shouted(rows):
    return [{f" {name.upper()} ": f" {str(value).upper()}\u00a0" for name, value in row.items()} for row in rows]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (as_text([dict(reversed(row.items())) for row in session()]), "utf-8"),
        (as_text(session(), lineterminator=",\n"), "utf-8"),
        (as_text(session()).rstrip(), "utf-8-sig"),
        (as_text(session(), delimiter="\t", lineterminator="\r\n"), "utf-16"),
        (as_text(session(), lineterminator="\r", quoting=1), "utf-8"),
        (as_text(session("Zoë"), delimiter=";").replace("812.5", "812,5"), "cp1252"),
        ("sep=;\n" + as_text(session(), delimiter=";"), "utf-8"),
        ("Pilot, week 1\n,,\n\n" + as_text(session(), lineterminator="\n,,,\n\n"), "utf-8"),
        (as_text(shouted(session())), "utf-8"),
        (as_text([row | {"slider_start": 50, "plugin_version": "2.0.0"} for row in session()]), "utf-8"),
    ],
)
def test_a_file_saved_again_gives_the_same_result(text, encoding):
    save("data/a.csv", text, encoding)
    responses = read().results["responses"]
    assert responses["belief"].tolist() == BELIEFS
    assert set(responses["rt"]) == {812.5}


@pytest.mark.parametrize(
    ("rating", "rt", "expected"),
    [("0,6", "1.250", 1250), ("0.6", "1,250", 1250), ("0,6", "1,250", 1.25), ("1", "1.250", 1.25)],
)
def test_other_numbers_settle_what_a_lone_mark_means(rating, rt, expected):
    save("data.csv", f"id;bead;rating;rt\n1;red;{rating};{rt}\n")
    assert read(TIDY, rt="rt").results["responses"]["rt"].tolist() == [expected]


def test_a_workbook_gives_the_same_result(folder):
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    sheet, rows = book.create_sheet(), session(123)
    for row in [["A title"], [], list(rows[0]), *(list(row.values()) for row in rows)]:
        sheet.append(row)
    book.save(folder / "all.xlsx")
    intake = read(path="all.xlsx")
    assert (beliefs(intake), intake.ledger["source_id"][0]) == (BELIEFS, "123")
    book.copy_worksheet(sheet)
    book.save(folder / "all.xlsx")
    with pytest.raises(InputError, match="more than one sheet"):
        read(path="all.xlsx")


def test_psychojs_rows_of_other_routines_are_skipped():
    rows = [
        ",,,p1",
        ",50,1.2,p1",
        "red,40,0.9,p1",
        ",,,p1",
        "red,30,0.8,p1",
        ",,,p1",
        ",None,,p1",
        "green,60,1,p1",
        "red,,,p1",
    ]
    save("data.csv", "\n".join(["bead,slider.response,slider.rt,id", *rows, ",,,p1"]))
    responses = read(TIDY, rating="slider.response", rt="slider.rt", slider=JSPSYCH["slider"], draws=2).results[
        "responses"
    ]
    assert responses["draw"].tolist() == [0, 1, 2] * 2
    assert responses["belief"].tolist() == pytest.approx([0.5, 0.6, 0.7, math.nan, 0.4, math.nan], nan_ok=True)


def test_database_mode_splits_people_and_their_runs():
    runs = [session("anna", OTHER)[:6], session("ben"), session("null"), session("anna"), session("ben", OTHER)]
    save("all.csv", [row for run in runs for row in run])
    intake = read(path="all.csv")
    assert reasons(intake) == ["incomplete", "", "no id", "", "repeat session"]
    assert beliefs(intake) == BELIEFS * 2


def test_a_cut_off_file_of_many_people_stops_the_run():
    save("all.csv", as_text(session("anna") + session("ben"))[:-60])
    with pytest.raises(InputError, match="middle of a row"):
        read(path="all.csv")


def test_two_runs_in_a_plain_table_are_told_apart_by_session():
    save("data.csv", "id,day,bead,rating\n1,mon,red,.6\n1,mon,red,.7\n1,tue,red,.8\n1,tue,red,.9\n")
    assert reasons(read(TIDY, draws=2, sequences=1)) == ["several runs in one session"]
    assert beliefs(read(TIDY, draws=2, sequences=1, session="day")) == [0.6, 0.7]


@pytest.mark.parametrize(
    ("rows", "changes", "message"),
    [
        (changed(session(), "stimulus", "bead_blue.png"), {}, r"a.csv, row 5: the bead 'blue' is not in `jars`"),
        (changed(session(), "response", 101), {}, r"row 5: the rating in column 'response' is '101'.*`slider`"),
        (changed(session(), "response", "high"), {}, "not a number"),
        (changed(session(), "stimulus", "jars_120_", 1), {}, "the prior .* is '120', which is outside"),
        (changed(session(), "stimulus", "jars_-10_", 1), {}, "the prior .* is '-10', which is outside"),
        (changed(session(), "stimulus", "no picture", 1), {}, "has no prior"),
        ([row | {"rt": "1,250"} for row in session()], {}, "decimals or thousands"),
        (session(), {"keep": {"task": "rating"}}, "No row matches `keep"),
        (session(), {"keep": None}, "several kinds of screen"),
        (session(), {"bead": {"column": "stimulus", "pattern": "ball_(.*)"}}, "No kept row has a bead"),
        (session(), {"path": "nowhere"}, "no data at nowhere"),
        ([["task", *session()[0]], ["", *session()[0].values()]], {}, "'task' occurs twice"),
    ],
)
def test_a_wrong_setting_or_value_stops_the_run(rows, changes, message):
    save("data/a.csv", rows)
    with pytest.raises(InputError, match=message):
        read(**changes)


def test_a_slider_or_a_prior_read_backwards_stops_the_run():
    for name in ("anna", "ben"):
        save(f"data/{name}.csv", session(name, SEQUENCES * 3))
    read(sequences=6).require_usable()
    with pytest.raises(InputError, match="wrong way round"):
        read(sequences=6, slider={"sure_a": 100, "sure_b": 0}).require_usable()
    for name in ("anna", "ben"):
        save(f"data/{name}.csv", session(name, [(100 - prior, *rest) for prior, *rest in SEQUENCES * 3]))
    with pytest.raises(InputError, match="that of jar B"):
        read(sequences=6).require_usable()


def test_a_tidy_table_with_unequal_lengths_three_colours_and_varying_ratios():
    save("data.csv", "id;block;ratio;bead;rating\n1;x;80;1;0,7\n1;x;;0;0,7\n1;x;;-1;55%\n1;y;50;-1;0,4\n")
    jars = {"a": {1: 45, 0: 25, -1: 30}, "b": {1: 30, 0: 25, -1: 45}}
    majority = {"column": "ratio", "out_of": 100}
    responses = read(TIDY, {"jars": jars}, sequence="block", majority=majority).results["responses"]
    assert responses[["sequence", "draw"]].to_numpy().tolist() == [[1, 1], [1, 2], [1, 3], [2, 1]]
    assert responses["belief"].tolist() == [0.7, 0.7, 0.55, 0.4]
    strong, weak = math.log(0.8 / (0.2 * 30 / 55)), math.log(0.5 / (0.5 * 30 / 55))
    assert responses["evidence"].tolist() == pytest.approx([strong, 0, -strong, -weak])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1,x,red,.6\n1,y,red,.6\n1,x,red,.7\n1,y,red,.7\n", "rows are mixed"),
        ("1,x,red,.6\n1,x,,.6\n", "no bead after its start"),
        ("1,x,red,.6\n,x,red,.6\n1,x,red,.7\n2,x,red,.7\n", "row 3: the id is empty"),
        ("1,x,red,.6\n,x,red,.6\n2,x,red,.7\n,x,red,.7\n", "row 3: the id is empty"),
        ("1,x,red,0,6\n", "5 values under 4 column names"),
    ],
)
def test_an_ambiguous_table_stops_the_run(text, message):
    save("data.csv", "id,block,bead,rating\n" + text)
    with pytest.raises(InputError, match=message):
        read(TIDY, sequence="block")


def test_exclusion_rules():
    def person(name, answer=98, **changes):
        check = session(name)[-1] | {"task": "check", "response": answer, "stimulus": "100", "trial_index": 99}
        save(f"data/{name}.csv", [row | changes for row in session(name)] + [check])

    person("a_kept")
    person("b_hasty", rt=150)
    person("c_inattentive", answer=50)
    person("d_withdrawn", response="unreadable")
    save("data/e.csv", changed(session("e_gaps"), "response", "null"))
    save("gone.txt", "# who withdrew\n D_Withdrawn # 3 May\r\nmistyped\n", "utf-16")
    checks = {"keep": {"task": "check"}, "answer": "response", "correct": {"column": "stimulus"}, "tolerance": 5}
    rules = {"withdrawn": "gone.txt", "min_median_rt": 300, "min_answered": 0.9, "task_checks": checks}
    expected = [
        "",
        "too fast",
        "failed task attention check",
        "withdrawn",
        "incomplete",
        "withdrawn id not in the data",
    ]
    assert reasons(read(study={"exclude": rules})) == expected
    assert reasons(read(study={"exclude": rules | {"max_failed_checks": 1}}))[2] == ""
    save("gone.txt", "d_withdrawn\na_kept asked on Monday\n")
    with pytest.raises(InputError, match="each id on its own line"):
        read(study={"exclude": rules})
    with pytest.raises(InputError, match="is missing"):
        read(study={"exclude": {"withdrawn": "lost.txt"}})


def test_nobody_left_is_a_plain_message():
    save("data/a.csv", session()[:4])
    with pytest.raises(InputError, match=r"Nobody is left after exclusions \(1 incomplete\)"):
        read().require_usable()


def test_an_oversized_file_is_refused_before_any_is_read():
    save("data/a.csv", changed(session(), "response", "unreadable"))
    with save("data/b.csv", "").open("wb") as sparse:
        sparse.truncate(600_000_000)
    with pytest.raises(InputError, match="600 MB, past the limit of 500 MB"):
        read()


@given(
    st.decimals(-(10**7), 10**7, places=2), st.sampled_from([("", "."), ("", ","), (",", "."), (".", ","), (" ", ",")])
)
def test_numbers_are_read_with_either_decimal_mark(value, marks):
    assert number(f"{value:,}".translate({ord(","): marks[0], ord("."): marks[1]})) == float(value)


def test_the_finished_row_may_be_a_rating():
    save("data.csv", "id,trial,bead,rating\n1,1,red,.6\n1,2,red,.7\n2,1,red,.6\n")
    intake = read(TIDY, finished={"trial": 2})
    assert (beliefs(intake), reasons(intake)) == ([0.6, 0.7], ["", "incomplete"])


def test_sequence_labels_that_start_again_are_another_run():
    save("data.csv", "id,block,bead,rating\n" + "".join(f"1,{block},red,.6\n" * 2 for block in (1, 2, 1, 2, 3)))
    assert reasons(read(TIDY, sequence="block", sequences=3)) == ["several runs in one session"]
    with pytest.raises(InputError, match="has no sequence"):
        read(TIDY, sequence={"column": "block", "pattern": "block(.)"})


def test_a_run_with_no_id_does_not_take_that_of_one_that_ended_at_once():
    save("all.csv", session("ben")[:1] + session(""))
    assert reasons(read(path="all.csv")) == ["incomplete", "no id"]


def test_linked_folders_and_empty_workbooks_are_seen(folder):
    save("wave2/a.csv", session())
    save("data/b.xlsx", "")
    (folder / "data/linked").symlink_to(folder / "wave2")
    (folder / "wave2/loop").symlink_to(folder / "data")
    assert reasons(read()) == ["empty", ""]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"slider": {"sure_a": 0, "sure_b": 1000}}, "within a tenth of one end"),
        ({"prior": JSPSYCH["prior"] | {"out_of": 10000}}, "Every prior is below"),
    ],
)
def test_a_wrong_scale_stops_the_run(changes, message):
    save("data/a.csv", session())
    with pytest.raises(InputError, match=message):
        read(**changes).require_usable()
