"""Small simulated exports, and ways to run them through intake and through Snakemake."""

import csv
import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import yaml

import beadwork
from beadwork.cli import init
from beadwork.config.load import complete
from beadwork.intake.study import read_study

ROOT = Path(__file__).parents[1]
SHARED = ROOT.parent / "shared/data"

JARS = {"a": {"red": 60, "green": 40}, "b": {"red": 40, "green": 60}}
JSPSYCH = {
    "path": "data",
    "keep": {"task": "confidence"},
    "participant": "subject_id",
    "bead": {"column": "stimulus", "pattern": r"bead_(\w+)\.png"},
    "prior": {"column": "stimulus", "pattern": r"jars_(-?\d+)_", "out_of": 100},
    "rating": "response",
    "rt": "rt",
    "slider": {"sure_a": 0, "sure_b": 100},
    "draws": 3,
    "sequences": 2,
}
TIDY = {
    "path": "data.csv",
    "participant": "id",
    "bead": "bead",
    "rating": "rating",
    "slider": {"sure_a": 1, "sure_b": 0},
}
SEQUENCES = [(70, 30, [("red", 22), ("green", 31), ("red", 20)]), (40, 60, [("green", 70), ("green", 79), ("red", 68)])]
BELIEFS = [0.7, 0.78, 0.69, 0.8, 0.4, 0.3, 0.21, 0.32]
PDI = {"items": "PDI_{item}"} | {name: f"PDI_{{item}}_{name}" for name in ("distress", "preoccupation", "conviction")}
SURVEY = {"path": "survey.csv", "participant": "ResponseId", "aq": {"items": "AQ_{item}"}, "pdi": PDI}


def session(source_id="anna", sequences=SEQUENCES):
    """The rows of a jsPsych session. A sequence is (prior, draw-0 rating, [(bead, rating), ...])."""
    screens = [("Welcome.", "", "")]
    for prior, opening, draws in sequences:
        screens.append((f'<img src="jars_{prior}_x.png">\n<p>red, or green?</p>', opening, "confidence"))
        for bead, rating in draws:
            screens += [
                (f'<img src="bead_{bead}.png">', "", ""),
                (f'<img src="bead_{bead}.png">\n<p>red?</p>', rating, "confidence"),
            ]
    return [
        {
            "rt": 812.5,
            "stimulus": stimulus,
            "trial_type": "slider" if task else "picture",
            "trial_index": index,
            "time_elapsed": 1000 * index,
            "subject_id": source_id,
            "response": response,
            "task": task,
        }
        for index, (stimulus, response, task) in enumerate(screens)
    ]


def as_text(rows, **dialect):
    rows = [list(rows[0]), *(list(row.values()) for row in rows)] if isinstance(rows[0], dict) else rows
    text = io.StringIO()
    csv.writer(text, **{"lineterminator": "\n"} | dialect).writerows(rows)
    return text.getvalue()


def save(path, content, encoding="utf-8"):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        (content if isinstance(content, str) else as_text(content, quoting=csv.QUOTE_ALL)).encode(encoding)
    )
    return path


def at(time):
    return f"data/My Task_PARTICIPANT_SESSION_2023-02-01_{time}.csv"


def answers(source_id="anna", **changes):
    """A questionnaire row that scores AQ 24 and, on the PDI, 2 / 4 / 6 / 8."""
    row = {"StartDate": "2023-02-01 09:00:00", "Status": "IP Address", "Finished": "True", "ResponseId": source_id}
    row |= {f"AQ_{item}": "Definitely agree" for item in range(1, 51)}
    for item in range(1, 22):
        row[f"PDI_{item}"] = "Yes" if item <= 2 else "No"
        for name, rating in (("distress", 2), ("preoccupation", 3), ("conviction", 4)):
            row[f"PDI_{item}_{name}"] = rating if item <= 2 else ""
    return row | changes


def read(base=JSPSYCH, study=None, key=None, **changes):
    """Run intake in the working directory. A change to None drops that key of `responses`."""
    responses = {key: value for key, value in (base | changes).items() if value is not None}
    settings = complete({"studies": {"s": {"jars": JARS, "responses": responses} | (study or {})}})
    return read_study(settings["studies"]["s"], key or {})


def beliefs(intake):
    return intake.results["responses"]["belief"].tolist()


def reasons(intake):
    return intake.ledger["reason"].tolist()


def new_study(folder, config):
    init(folder, example=False)
    set_config(folder, config)
    return folder


def copied(source, folder):
    """A study of the reference data, which are read-only, laid over a new folder."""
    new_study(folder, {})
    shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
    for path in [folder, *folder.rglob("*")]:
        path.chmod(path.stat().st_mode | 0o200)
    return folder


def copy_of(study, folder):
    """As `cp -a study/* folder` makes it: with the files' times, and without .snakemake/."""
    return shutil.copytree(study, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".snakemake"))


def edit_config(folder, change):
    config = yaml.safe_load((folder / "config.yaml").read_text())
    change(config)
    set_config(folder, config)


def set_config(folder, config):
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))


def snakemake(folder, *arguments, cores=2, fails=False, python=sys.executable, **options):
    """Everything that the run printed."""
    command = [python, "-m", "snakemake", *map(str, arguments), "--cores", str(cores)]
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options)
    assert bool(done.returncode) == fails, done.stdout[-6000:]
    assert "Traceback" not in done.stdout, done.stdout[-6000:]
    assert "Warning" not in done.stdout, done.stdout[done.stdout.index("Warning") - 300 :][:2000]
    return done.stdout


def due(folder, *arguments, **options):
    """The rules that a run would execute."""
    output = snakemake(folder, "--dry-run", *arguments, **options)
    return set(re.findall(r"^(?:local)?rule (\w+):", output, re.MULTILINE))


def pseudonyms(folder):
    return json.loads((folder / "private/key.json").read_text())["people"]


def tables_by_id(folder):
    """The tables with real ids in place of pseudonyms, so that folders with different keys can be compared."""
    ids = {pseudonym: source_id for source_id, pseudonym in pseudonyms(folder).items()}
    return {name: re.sub(r"\bP\w+", lambda m: ids.get(m[0], m[0]), text) for name, text in tables_in(folder).items()}


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def tidy_table(ids, sequences=3):
    """Simulated people under these ids, in the layout of TIDY with `sequence`."""
    design = beadwork.task(len(ids), stated_prior=False, sequences=sequences, draws=5)
    people = {"w_p": 0.95, "w_s": np.linspace(0.7, 1, len(ids)), "sigma": 0.1}
    rows = beadwork.simulate(design, "WB", people, "slider")
    names = dict(zip(rows["participant"].unique(), ids, strict=True))
    columns = {"id": rows["participant"].map(names), "sequence": rows["sequence"], "rating": rows["belief"]}
    return pd.DataFrame(columns).assign(bead=np.where(rows["evidence"] > 0, "red", "green"))


def tidy_study(path="data/task.csv"):
    responses = TIDY | {"path": path, "sequence": "sequence"}
    return {"jars": JARS, "responses": responses, "exclude": {"withdrawn": "private/withdrawn.txt"}}


def tables_in(folder):
    files = sorted((folder / "results").rglob("*.csv"))
    return {str(file.relative_to(folder)): file.read_text() for file in files if file.parent.name != "chunks"}


def result(folder, name):
    return pd.read_csv(folder / "results" / f"{name}.csv")


def small_example(participants=6, sequences=4, **analyses):
    """The shipped Task 2 study, cut down to run quickly."""
    config = yaml.safe_load((ROOT / "config.yaml").read_text())
    study = config["studies"]["task2"]
    study["simulate"]["participants"], study["responses"]["sequences"] = participants, sequences
    quick = {"models": ["WB", "WB+sticky"], "noise": "slider", "simulations": 20, "chunks": 2}
    return {"studies": {"task2": study}, "analyses": analyses or {"quick": quick}}
