"""Whole runs of `snakemake --cores 2` in scratch folders: `default`, `thesis`, or numbers of participants."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
import reference
import yaml

BEADWORK = Path(sys.executable).with_name("beadwork")
CORES = 2
SCRATCH = tempfile.TemporaryDirectory(prefix="beadwork-")  # removed on exit: the largest study takes over 1 GB
FRAME = '"null","<div>{}</div>","animation","{}","0","{}","",""\r\n'


def study_folder(name, change):
    folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=SCRATCH.name))
    subprocess.run([BEADWORK, "init", "--example", folder], check=True, capture_output=True)
    config = yaml.safe_load((folder / "config.yaml").read_text())
    change(config)
    (folder / "config.yaml").write_text(yaml.safe_dump(config, sort_keys=False))
    return folder


def run(folder, *targets):
    start = time.perf_counter()
    command = [sys.executable, "-m", "snakemake", *targets, "--cores", str(CORES)]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start


def by_rule(folder):
    """Each job writes its CPU time and peak memory to its log."""
    found = [re.match(r"(\w+): ([\d.]+) s, (\d+) MB", log.read_text()).groups() for log in folder.glob("logs/**/*.log")]
    jobs = pd.DataFrame(found, columns=["rule", "seconds", "mb"]).astype({"seconds": float, "mb": int})
    table = jobs.groupby("rule").agg(
        jobs=("mb", "size"), seconds=("seconds", "sum"), longest=("seconds", "max"), mb=("mb", "max")
    )
    return f"{table.sort_values('seconds', ascending=False).to_string()}\n{len(jobs)} jobs"


def default():
    folder = study_folder("default", lambda config: None)
    studies, planning = run(folder, "task1", "task2"), run(folder, "planning")
    whole = run(study_folder("default", lambda config: None))
    print(
        f"{by_rule(folder)}\nThe default run: {whole:.0f} s. Apart: studies {studies:.0f} s, planning {planning:.0f} s"
    )


def thesis():
    def thesis_only(config):
        del config["planning"], config["analyses"]["extended"]

    folder, rng, scipy_seconds = study_folder("thesis", thesis_only), np.random.default_rng(0), 0
    seconds = run(folder)
    for study in ("task1", "task2"):
        people = reference.people(pd.read_csv(folder / "results" / study / "responses.csv"))
        start = time.perf_counter()
        for person in people:
            for model in ("SB", "SBB", "WB", "WBB"):
                reference.fit(person, model, "gaussian", rng)
        # Recovery's 800 data sets; and each person whole, in 4 halves and in 5 folds. Pooled fits and
        # intervals are not counted.
        scipy_seconds += (time.perf_counter() - start) / len(people) * (800 + 10 * len(people)) / CORES
    print(f"{by_rule(folder)}\nThe thesis analysis: {seconds:.1f} s. SciPy's fits alone: {scipy_seconds:.0f} s")


def scale(participants):
    def one_large_study(config):
        del config["planning"], config["studies"]["task1"]
        config["studies"]["task2"]["simulate"]["participants"] = participants

    folder = study_folder(participants, one_large_study)
    run(folder, "simulated/task2")
    sessions = [path for path in sorted(folder.glob("simulated/task2/pavlovia/*")) if path.stat().st_size > 10_000]
    for at, path in enumerate(sessions):
        source_id = re.search(r"R_\w+", path.read_text())[0]
        frame = FRAME.format("<img src='frame.png'>\n" * 25, 9999, source_id)
        with path.open("a", newline="") as file:
            file.write(frame * (((40_000_000 if at < 3 else 300_000) - path.stat().st_size) // len(frame)))
    start = time.perf_counter()
    subprocess.run([BEADWORK, "check"], cwd=folder, check=True, capture_output=True)
    checked = time.perf_counter() - start
    seconds = run(folder)
    print(f"{by_rule(folder)}\n{participants} participants: {seconds:.0f} s, and `beadwork check` {checked:.1f} s")


if __name__ == "__main__":
    for what in sys.argv[1:] or ["default", "thesis", "30", "300", "3000"]:
        scale(int(what)) if what.isdigit() else {"default": default, "thesis": thesis}[what]()
        sys.stdout.flush()
