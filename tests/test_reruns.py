"""A run leaves no stale result and deletes no file of the user's, even in a copy that lacks .snakemake/."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import (
    ROOT,
    copy_of,
    due,
    edit_config,
    files_in,
    new_study,
    pseudonyms,
    result,
    save,
    snakemake,
    tidy_study,
    tidy_table,
)

from beadwork.plumbing.digests import with_imports
from beadwork.plumbing.home import PACKAGE
from beadwork.plumbing.stale import remove_results

pytestmark = pytest.mark.xdist_group("finished")

RESPONSES = "results/task2/responses.csv"
USERS_FILES = [
    "results/task2/paper/report.pdf",
    "results/task2/figures/inertia.svg",
    "results/task2/quick/chunks/my notes.csv",
    "results/task2/quick/fits.pdf",
    "simulated/task2/notes.md",
]


@pytest.fixture
def copy(finished, folder):
    return copy_of(finished, folder)


def test_a_second_run_does_nothing(finished):
    assert "Nothing to be done" in snakemake(finished)


def test_nor_does_a_run_in_an_unchanged_copy(copy):
    assert "Nothing to be done" in snakemake(copy)


def test_a_changed_setting_reruns_what_depends_on_it(copy):
    edit_config(copy, lambda config: config["analyses"]["quick"].update(simulations=30))
    rules = due(copy)
    assert {"recover", "study_report"} <= rules
    assert not {"intake", "fit", "cross_validate"} & rules
    edit_config(copy, lambda config: config["studies"]["task2"].update(exclude={"min_median_rt": 9}))
    rules = due(copy)
    assert {"intake", "fit"} <= rules
    assert "simulate" not in rules


def test_every_job_has_a_record_and_is_rerun_without_it(finished, copy):
    assert len(list(copy.glob("results/**/_made_from/*.json"))) == len(list(copy.glob("logs/**/*.log")))
    (copy / "results/task2/_made_from/quick.compare.json").write_text("{")
    assert due(copy) == {"compare", "plot_analysis", "study_report", "all"}


def test_changed_library_code_reruns_what_depends_on_it(copy, tmp_path_factory):
    checkout = tmp_path_factory.mktemp("checkout")
    for part in ("src", "workflow", "scripts"):
        shutil.copytree(ROOT / part, checkout / part)
    environment = os.environ | {"PYTHONPATH": str(checkout / "src")}
    for module, rerun, kept in (("figures/style", "plot_study", "fit"), ("fitting/optimiser", "fit", "intake")):
        with (checkout / f"src/beadwork/{module}.py").open("a") as source:
            source.write("# changed\n")
        rules = due(copy, env=environment)
        assert rerun in rules
        assert kept not in rules


def test_files_times_decide_nothing(copy):
    """A zip file from another time zone unpacks into the future."""
    (copy / "results/task2/quick/fits.csv").write_text("an older version")
    for file in copy.rglob("*"):
        os.utime(file, (4e9, 4e9))
    rules = due(copy)
    assert {"gather_fits", "compare"} <= rules
    assert "fit" not in rules


def test_a_result_is_stale_if_its_input_was_remade_without_it(copy):
    edit_config(copy, lambda config: config["analyses"]["quick"].update(jitter=0.1))
    snakemake(copy, *(f"results/task2/quick/chunks/recovered.{chunk}.csv" for chunk in (0, 1)))
    shutil.rmtree(copy / ".snakemake")
    for file in copy.rglob("*"):
        os.utime(file, (3e9, 3e9))
    assert due(copy, "results/task2/quick/recovered.csv") == {"summarise_recovery"}


def test_a_copy_follows_a_withdrawal_and_new_jars_and_keeps_the_users_files(finished, copy):
    shutil.copytree(finished / "results/task2", copy / "results/task2/submitted_2024")
    kept = [*(save(path, "mine") for path in USERS_FILES), *Path("results/task2/submitted_2024").rglob("*.*")]
    source_id, pseudonym = next(iter(pseudonyms(copy).items()))
    save("private/withdrawn.txt", source_id)

    def change(config):
        config["studies"]["task2"]["exclude"] = {"withdrawn": "private/withdrawn.txt"}
        config["studies"]["task2"]["jars"] = {"a": {"red": 8, "green": 2}, "b": {"red": 2, "green": 8}}
        del config["studies"]["task2"]["simulate"]
        config["analyses"] = {"other": {"models": ["SB"]}}

    edit_config(copy, change)
    snakemake(copy, RESPONSES)
    responses = result(copy, "task2/responses")
    assert responses["participant"].nunique() == 5
    assert responses["evidence"].max() == pytest.approx(1.386294)
    assert all(path.exists() for path in kept)
    left = {file for file in Path("results/task2").rglob("*.*") if file.suffix != ".json"} - set(kept)
    assert {file.stem for file in left} == {"responses", "traits", "scales", "exclusions", "flow", "closing_responses"}
    assert not [file for file in left if pseudonym in file.read_text()]


def test_a_failed_intake_deletes_nothing(copy):
    (copy / "simulated/task2/pavlovia").rename(copy / "unmounted")

    def stored():
        return {name: content for name, content in files_in(copy).items() if name.startswith(("results", "private"))}

    before = stored()
    assert "There is no data at" in snakemake(copy, fails=True)
    assert stored() == before
    (copy / "unmounted").rename(copy / "simulated/task2/pavlovia")
    assert "Nothing to be done" in snakemake(copy)


def test_reading_the_same_data_again_deletes_nothing(copy):
    (copy / "private/task2/intake.csv").write_text("saved again by a spreadsheet")
    snakemake(copy, RESPONSES)
    assert "source_id" in (copy / "private/task2/intake.csv").read_text()
    assert (copy / "results/task2/quick/fits.csv").exists()


def test_a_renamed_study_loses_its_old_results_and_the_original_keeps_them(copy):
    shutil.copytree("results/task2", "results/renamed")
    before = files_in(copy / "results/task2")
    remove_results("renamed", [])
    assert {file.suffix for file in Path("results/renamed").rglob("*.*")} == {".json"}
    assert files_in(copy / "results/task2") == before


def test_simulating_again_replaces_only_the_simulated_files(copy):
    notes = save("simulated/task2/pavlovia/notes.md", "mine")
    edit_config(copy, lambda config: config["studies"]["task2"]["simulate"].update(participants=3))
    snakemake(copy, "simulated/task2")
    assert notes.exists()
    assert len(list(notes.parent.glob("*.csv"))) == 3 + 2  # and the aborted run and the empty file


def test_results_without_records_are_removed_by_their_exact_paths(finished, copy):
    shutil.rmtree("results/task2/_made_from")
    shutil.copytree("results/task2/quick", "results/task2/submitted_2024")
    kept = {*(save(path, "mine") for path in USERS_FILES[:-1]), *Path("results/task2/submitted_2024").rglob("*.*")}
    for since_then in (
        "updates.csv",
        "person_updates.csv",
        "figures/split_updates.*",
        "quick/figures/predictive_updates.*",
    ):
        kept |= set(Path("results/task2").glob(since_then))
    remove_results("task2", ["a new analysis"])
    assert set(Path("results/task2").rglob("*.*")) == kept


@pytest.mark.parametrize(
    ("code", "module"),
    [
        ("import beadwork.fitting.search", "fitting/optimiser"),
        ("from beadwork import fit", "fitting/optimiser"),
        ("import beadwork", "fitting/optimiser"),
        ("from beadwork.fitting import search", "fitting/optimiser"),
        ("from beadwork.models.rules import RULES", "models/__init__"),
        ("def late():\n    import beadwork.figures.style as style", "figures/style"),
    ],
)
def test_every_kind_of_import_is_followed(folder, code, module):
    assert PACKAGE / f"{module}.py" in with_imports([save("script.py", code)])


def test_a_users_packages_and_relative_imports_are_followed(folder):
    code = {
        "lab/__init__.py": "",
        "lab/a.py": "from . import b",
        "lab/b.py": "from .c import X",
        "lab/c.py": "import d",
    }
    files = {save(folder / name, text) for name, text in (code | {"d.py": "", "r.py": "import json, lab.a"}).items()}
    save("unused.py", "")
    assert with_imports([folder / "r.py"], [folder]) == files


def test_editing_a_rules_helper_or_its_data_refits(folder):
    config = {
        "rules": "code/mine.py",
        "studies": {"s": tidy_study()},
        "analyses": {"a": {"models": ["MINE"], "chunks": 1}},
    }
    new_study(folder, config)
    tidy_table(["anna", "ben"]).to_csv("data/task.csv")
    rules = "import beadwork\nfrom power import GAIN\n"
    rules += "mine = beadwork.rule('MINE', w=beadwork.Parameter(0, 5))(lambda L, s, w: L + GAIN * w * s)"
    save("code/mine.py", rules)
    helper = save("code/power.py", "GAIN = 1 * float(open('gain.txt').read())")
    save("gain.txt", "1")
    checked = subprocess.run([Path(sys.executable).with_name("beadwork"), "check"], capture_output=True, text=True)
    assert "2  participants analysed" in checked.stdout, checked.stderr

    target = "results/s/a/fits.csv"
    snakemake(folder, target)
    before = result(folder, "s/a/fits")["w"]
    save(helper, helper.read_text().replace("1", "2"))
    snakemake(folder, target)
    assert result(folder, "s/a/fits")["w"].tolist() == pytest.approx(before / 2, abs=1e-4)
    save("gain.txt", "3")
    assert due(folder, target) == {"fit", "gather_fits"}
