"""Build the browser task for one study, as a static folder."""

import json
import shutil
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from beadwork.cells import number, plain
from beadwork.config.settings import Settings
from beadwork.errors import InputError, listing
from beadwork.intake.files import open_table
from beadwork.plumbing.home import HOME

SOURCE = HOME / "experiment"
MAX_COLOURS = 6  # each has a shape of its own
DESIGN_COLUMNS = ("sequence", "draw", "evidence", "prior", "majority")


def task_settings(jars: Settings, task: Settings, design: Path | None) -> Settings:
    """What the page is told: the config's `experiment`, the jars as shares, and any planned sequences."""
    shares = {name: {colour: beads / sum(jar.values()) for colour, beads in jar.items()} for name, jar in jars.items()}
    main = {name: max(jar, key=jar.__getitem__) for name, jar in shares.items()}
    if main["a"] == main["b"] or not np.isclose(shares["a"][main["a"]], shares["b"][main["b"]]):
        raise InputError("The task needs jars with different main colours in the same share, such as 60:40 and 40:60.")
    if len(shares["a"]) > (2 if design else MAX_COLOURS):
        raise InputError(f"The task can show up to {MAX_COLOURS} colours, or 2 with a planned design.")
    planned = _planned(design, main, task) if design else None
    return task | {"jars": shares, "design": planned}


def _planned(path: Path, main: dict[str, str], task: Settings) -> list[Settings]:
    table = open_table(path, DESIGN_COLUMNS)
    columns = table.columns(DESIGN_COLUMNS)
    if missing := [name for name in DESIGN_COLUMNS if name not in columns]:
        raise InputError(f"{path} lacks {listing(missing)}. It should be the planner's design.csv.")
    rows = []
    for row, cells in table:
        values = [number(cells[columns[name]]) for name in DESIGN_COLUMNS]
        sequence, draw, evidence, prior, ratio = (np.nan if value is None else value for value in values)
        if not (np.isfinite(sequence + draw) and abs(evidence) > 0 and 0 < prior < 1 and 0.5 < ratio < 1):
            raise InputError(f"{path}, row {row}: {listing(DESIGN_COLUMNS)} must be numbers within their ranges.")
        if not np.isclose(10 * prior, round(10 * prior)) or (prior != 0.5 and not task["stated_prior"]):
            raise InputError(f"{path}, row {row}: the prior {prior:g} needs `stated_prior: true`, and to be in tenths.")
        jar = plain(cells[columns["jar"]]) if "jar" in columns else ""
        rows.append((sequence, draw, main["a" if evidence > 0 else "b"], prior, ratio, jar))
    if not rows or table.cut_off:
        raise InputError(f"{path} is empty or cut off.")

    sequences: dict[float, Settings] = {}
    for sequence, _, bead, prior, ratio, jar in sorted(rows):
        jars = {"a": {main["a"]: ratio, main["b"]: 1 - ratio}, "b": {main["a"]: 1 - ratio, main["b"]: ratio}}
        first = {"planned": sequence, "jars": jars, "ratio": ratio, "prior": prior, "jar": jar, "beads": []}
        sequences.setdefault(sequence, first)["beads"].append(bead)
    return list(islice(cycle(sequences.values()), task.get("design_sequences", len(sequences))))


def build_task(settings: Settings, folder: Path) -> None:
    npm = shutil.which("npm")
    if not npm:
        raise InputError("Building the task needs Node.js 18 or newer, with npm. Nothing else in beadwork does.")
    with tempfile.TemporaryDirectory() as scratch:
        work = shutil.copytree(SOURCE, Path(scratch, "task"), ignore=shutil.ignore_patterns("node_modules", "dist"))
        for command in (["ci", "--ignore-scripts", "--no-audit", "--no-fund"], ["run", "build"]):
            done = subprocess.run([npm, *command], cwd=work, capture_output=True, text=True, check=False)
            if done.returncode:
                raise InputError(f"`npm {command[0]}` failed:\n{done.stderr}")
        shutil.copytree(work / "dist", folder, dirs_exist_ok=True)
        licences = sorted(file for file in work.glob("node_modules/*/*") if file.name.lower().startswith("licen"))
        notices = [f"{file.parent.name}\n\n{file.read_text(encoding='utf-8')}" for file in licences]
    (folder / "THIRD-PARTY.txt").write_text("\n\n".join(notices), encoding="utf-8")
    shutil.copy(SOURCE / "index.html", folder)
    (folder / "settings.js").write_text(f"window.BEADWORK_SETTINGS = {json.dumps(settings)};\n", encoding="utf-8")
