"""A slip in the withdrawn list must not leave someone in the study."""

import pytest
from support import JARS, JSPSYCH, SURVEY, answers, copied, read, save, session

from beadwork import InputError
from beadwork.cli import main
from beadwork.config.load import complete
from beadwork.intake.study import read_study

pytestmark = pytest.mark.usefixtures("folder")

LONG = "R_k2Vd81xQpL0sTzA"
SERIAL = ["sub-2027-011", "sub-2027-013", "sub-2027-014"]


def analysed(listed, task, survey=None, key=None):
    for at, source_id in enumerate(task):
        save(f"data/{at}.csv", session(source_id))
    save("gone.txt", listed)
    study = {"exclude": {"withdrawn": "gone.txt"}}
    if survey:
        save("survey.csv", [answers(source_id) for source_id in survey])
        study["questionnaires"] = SURVEY
    return sorted(read(study=study, key=key).ids)


@pytest.mark.parametrize(
    ("listed", "task", "survey"),
    [
        ("7", ["007"], None),
        ("7", ["07", "10"], ["7", "10"]),
        ("07", ["07", "10"], ["7", "10"]),
        ("7", ["7", "07"], None),
        ("7.0", ["7"], None),
        ("sub7", ["sub_07"], None),
        ("007: wrote on Monday", ["007"], None),
        ("id,week\nx,007", ["007"], None),
        ("PX2B9KD", ["anna"], None),
        ("2.02302E+11", ["202302011405"], None),
        (LONG.replace("1", "l"), [LONG], None),
        (LONG.replace("Qp", "pQ"), [LONG], None),
        (LONG.replace("8", "9"), [LONG, "R_0000"], None),
        (LONG[2:], [LONG], None),
        (LONG[:-3], [LONG], None),
        (LONG, [LONG + "x", "ben"], [LONG, "ben"]),
        ("sbu-2027-011", SERIAL, None),
        ("ana7", ["anna7"], None),
        ("13", ["sub-013", "sub-014"], None),
        ("Jose", ["José"], None),
    ],
)
def test_a_near_miss_stops_the_run(listed, task, survey):
    with pytest.raises(InputError, match="each id on its own line"):
        analysed(listed, task, survey, key={"anna": "PX2B9KD"})


@pytest.mark.parametrize(
    ("listed", "task", "survey", "staying"),
    [
        ("7\n07", ["07", "10"], ["7", "10"], ["10"]),
        ("7 # exact: 07 is somebody else", ["7", "07"], None, ["07"]),
        ("anna7", ["anna7", "anna8"], ["anna8"], ["anna8"]),
        ("anna7", ["anna8", "ben"], ["anna7", "anna8", "ben"], ["anna8", "ben"]),
        ("sub-2027-012", SERIAL, None, SERIAL),
        ("12", ["1", "2", "112"], None, ["1", "112", "2"]),
        ("deleted1", ["deleted2"], None, ["deleted2"]),
    ],
)
def test_other_peoples_ids_are_no_near_miss(listed, task, survey, staying):
    assert analysed(listed, task, survey, key={"deleted1": "PX2B9KD"}) == staying


def test_no_list_in_the_folder_is_passed_over():
    for name in ("anna", "ben", "cleo", "dan"):
        save(f"data/{name}.csv", session(name))
    save("private/withdrawn.txt", "anna")
    lists = {"first": {"withdrawn": str(save("1.txt", "ben"))}, "second": {"withdrawn": str(save("2.txt", "cleo"))}}
    studies = {name: {"jars": JARS, "responses": JSPSYCH, "exclude": own} for name, own in (lists | {"no": {}}).items()}
    staying = [sorted(read_study(study, {}).ids) for study in complete({"studies": studies})["studies"].values()]
    assert staying == [["cleo", "dan"], ["ben", "dan"], ["dan"]]


@pytest.mark.parametrize("fault", ["withdrawn-leading-zero", "withdrawn-typo"])
def test_the_reference_slips_are_caught(shared, folder, fault):
    copied(shared / "faults" / fault, folder)
    with pytest.raises(SystemExit, match="may be the same person"):
        main(["check"])
