"""Planted identifiers must reach nothing outside private/, and people must be removable."""

import base64
import csv
import re

import pytest
from support import (
    JARS,
    JSPSYCH,
    SEQUENCES,
    SURVEY,
    answers,
    new_study,
    pseudonyms,
    result,
    save,
    session,
    snakemake,
    tables_in,
)

pytestmark = pytest.mark.xdist_group("privacy")

PLANTED = ["zq7secret", "zq7file", "zq7folder", "203.0.113.77", "55.94451", "zq7 free text", "zq7@example.org"]
HOSTILE = '=HYPERLINK("x") <script>alert(1)</script>'
FITS = "results/s/quick/fits.csv"


def session_file(folder, number):
    return folder / f"data/zq7folder/zq7file{number}_2023-02-0{9 - number}_9h00.00.0.csv"


def add_person(folder, number, source_id=None):
    sequences = [
        (prior, opening + number, draws[number % 3 :] + draws[: number % 3]) for prior, opening, draws in SEQUENCES
    ]
    save(session_file(folder, number), session(source_id or f"zq7secret{number}", sequences))


@pytest.fixture
def study(folder):
    survey = SURVEY | {"path": "data/zq7file survey.csv", "covariates": ["sex"]}
    responses = JSPSYCH | {"path": "data/zq7folder"}
    own = {
        "jars": JARS,
        "responses": responses,
        "questionnaires": survey,
        "exclude": {"withdrawn": "private/withdrawn.txt"},
    }
    new_study(
        folder, {"studies": {"s": own}, "analyses": {"quick": {"models": ["SB", "WB"], "simulations": 10, "chunks": 1}}}
    )
    extra = {
        "IPAddress": PLANTED[3],
        "LocationLatitude": PLANTED[4],
        "Comments": PLANTED[5],
        "RecipientEmail": PLANTED[6],
    }
    sexes = ["female", "=1+1", "<b>male", "female"]
    save(folder / survey["path"], [answers(f"zq7secret{n}", **extra, sex=sex) for n, sex in enumerate(sexes)])
    for number in range(4):
        add_person(folder, number)
    add_person(folder, 4, HOSTILE)
    return folder


def leaks(folder):
    found = []
    for file in (file for file in folder.rglob("*") if file.is_file()):
        if file.relative_to(folder).parts[0] not in ("data", "private", "config.yaml"):
            content = file.read_bytes()
            embedded = [base64.b64decode(data) for data in re.findall(rb"base64,([A-Za-z0-9+/]+={0,2})[\"']", content)]
            text = b"\n".join([str(file).encode(), content, *embedded]).lower()
            found += [(file.name, value) for value in PLANTED if value.encode() in text]
    return found


def test_nothing_planted_leaves_private(study):
    snakemake(study)
    snakemake(study, "--report", "report.html")
    assert (study / "report.html").stat().st_size > 1e6
    assert "zq7secret1" in (study / "private/s/intake.csv").read_text()
    assert leaks(study) == []

    page = (study / "results/s/report.html").read_text()
    assert "&lt;b&gt;male" in page
    assert "<b>male" not in page
    for file in [study / "private/s/intake.csv", *study.glob("results/**/*.csv")]:
        assert not [cell for row in csv.reader(file.read_text().splitlines()) for cell in row if cell.startswith("=")]

    # An error names the file on the terminal, and nowhere else.
    save(session_file(study, 5), session("zq7secret5", [(50, 50, [("zq7secret", 50)] * 3)] * 2))
    assert "zq7file5" in snakemake(study, "--show-failed-logs", fails=True)
    assert leaks(study) == []

    save(study / "logs/planted.log", "ZQ7SECRET1")
    assert leaks(study) == [("planted.log", "zq7secret")]


def test_people_come_and_go_without_changing_anybody_else(study):
    def fits():
        return result(study, "s/quick/fits").set_index(["participant", "model"]).sort_index()

    snakemake(study, FITS)
    before = fits()
    add_person(study, 6)
    snakemake(study, FITS, "results/s/quick/predictions.csv")
    after, key = fits(), pseudonyms(study)
    assert after.drop(key["zq7secret6"]).equals(before)

    session_file(study, 0).unlink()
    (study / "private/withdrawn.txt").write_text("ZQ7SECRET1\n")
    snakemake(study, FITS)
    gone = [key["zq7secret0"], key["zq7secret1"]]
    assert not re.search("|".join(gone), "".join(tables_in(study).values()))
    assert fits().equals(after.drop(gone))
    assert leaks(study) == []
