"""What a user does with `snakemake`: run it, ask for one file, kill it."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time

import pytest
import yaml
from support import ROOT, due, new_study, result, set_config, small_example, snakemake, tables_by_id, tables_in

from beadwork.plumbing import catalogue

pytestmark = pytest.mark.xdist_group("finished")

FITS = "results/task2/quick/fits.csv"


def test_the_report_is_self_contained_and_says_that_it_is_simulated(finished):
    page = (finished / "results/task2/report.html").read_text()
    drawn = sum(len(catalogue.figures(level)) for level in ("shared", "study", "analysis"))
    assert page.count('src="data:image/png') == page.count("src=") == drawn
    assert not re.search(r'href="[^#]', page)
    assert "These data are simulated" in page
    assert "The models find inertia" in page
    assert not re.search(r"\bnan\b", re.sub(r'src="[^"]*"', "", page), re.IGNORECASE)


def test_a_figure_builds_only_what_it_needs(folder):
    new_study(folder, small_example())
    assert due(folder, "results/figures/power.pdf") == {"power", "plot_shared"}
    assert due(folder, "results/task2/figures/inertia.png") == {
        "simulate",
        "intake",
        "release_tables",
        "describe_behaviour",
        "plot_study",
    }
    assert not {"recover", "cross_validate"} & due(folder, "results/task2/quick/figures/prediction_heatmap.png")


def test_tables_depend_on_neither_cores_nor_chunks(finished, folder):
    config = small_example()
    config["analyses"]["quick"]["chunks"] = 3
    expected = tables_in(finished)
    snakemake(new_study(folder, config), *expected, cores=8)
    assert tables_in(folder) == expected


def test_swapping_the_jars_changes_no_fit_comparison_or_trait_test(finished, folder):
    config = small_example()
    study = config["studies"]["task2"]
    del study["simulate"]
    shutil.copytree(finished / "simulated", folder / "simulated")
    study["jars"] = {"a": study["jars"]["b"], "b": study["jars"]["a"]}
    study["responses"]["slider"] = {"sure_a": 100, "sure_b": 0}
    study["responses"]["prior"]["pattern"] = r"ten_jars_\d+_(\d+)"
    names = ["fits", "comparison", "estimates", "trait_correlations", "group_differences", "model_recovery"]
    targets = [f"results/task2/quick/{name}.csv" for name in names]
    snakemake(new_study(folder, config), *targets)
    assert result(folder, "task2/responses")["belief"].tolist() == pytest.approx(
        1 - result(finished, "task2/responses")["belief"]
    )
    swapped, original = tables_by_id(folder), tables_by_id(finished)
    assert [swapped[target] for target in targets] == [original[target] for target in targets]


def test_a_typo_stops_before_any_job(folder):
    output = snakemake(new_study(folder, small_example() | {"sed": 1}), fails=True)
    assert "Did you mean 'seed'?" in output
    assert not (folder / "results").exists()


def test_another_configfile_does_not_bring_the_shipped_studies(folder):
    shutil.copy(ROOT / "config.yaml", new_study(folder, {}) / "config.yaml")
    (folder / "mine.yaml").write_text(yaml.safe_dump(small_example()))
    assert "task1" not in snakemake(folder, "--dry-run", "--configfile", "mine.yaml")


def test_a_killed_run_is_picked_up_where_it_stopped(finished, folder):
    new_study(folder, small_example())
    command = [sys.executable, "-m", "snakemake", FITS, "--cores", "2"]
    with subprocess.Popen(command, cwd=folder, start_new_session=True, stderr=subprocess.DEVNULL) as run:
        while run.poll() is None and not (folder / "results/task2/responses.csv").exists():
            time.sleep(0.002)
        os.killpg(run.pid, signal.SIGKILL)
    snakemake(folder, "--unlock")
    snakemake(folder, FITS)
    assert tables_in(folder)[FITS] == tables_in(finished)[FITS]


def test_a_full_disk_leaves_nothing_half_written(folder):
    new_study(folder, small_example(participants=60))
    snakemake(folder, "simulated/task2")
    output = snakemake(
        folder, FITS, fails=True, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000))
    )
    assert "File too large" in output
    assert not [*folder.glob("results/**/*.csv"), *folder.rglob(".partial.*")]


def test_the_results_readme_names_every_file_and_column(finished):
    described = set(re.findall(r"`([^`]+)`", (ROOT / "results/README.md").read_text()))
    own = {"w_p", "w_s", "stay", "release", "WB", "WB+sticky", "age", "sex"}
    for name, text in tables_in(finished).items():
        assert {name.rpartition("/")[2], *text.partition("\n")[0].split(",")} - own - described == set()
    assert {figure.stem for figure in finished.rglob("figures/*.png")} <= described


def test_the_only_lint_is_the_one_that_the_snakefile_explains(finished):
    lints = re.findall(r"^\s+\* (.*):$", snakemake(finished, "--lint", fails=True), re.MULTILINE)
    assert set(lints) == {"Specify a conda environment or container for each rule."}


def test_the_tutorial_adds_a_rule(folder):
    tutorial = (ROOT / "docs/own-rule.md").read_text()
    code, settings = (re.search(rf"```{kind}\n(.*?)```", tutorial, re.DOTALL)[1] for kind in ("python", "yaml"))
    config = small_example() | yaml.safe_load(settings)
    config["analyses"]["mine"] |= {"simulations": 10, "estimates": "hierarchical", "chunks": 1}
    new_study(folder, {})
    set_config(folder, config)
    (folder / "my_rules.py").write_text(code)
    snakemake(folder, "results/task2/mine/figures/parameters.pdf")
    nll = result(folder, "task2/mine/fits").pivot(index="participant", columns="model", values="nll")
    assert (nll["LEAKY+sticky"] <= nll["SB+sticky"] + 1e-9).all()
    assert "leak" in set(result(folder, "task2/mine/parameter_recovery")["parameter"])
    assert (folder / "results/task2/mine/figures/parameters.pdf").exists()
