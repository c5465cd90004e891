"""Install outside the checkout, as a user would, and run the example."""

import os
import shutil
import subprocess
import sys

import pytest
from support import ROOT, result, save, set_config, small_example, snakemake

pytestmark = [pytest.mark.install, pytest.mark.slow]


def run(*command, cwd=None):
    done = subprocess.run([str(part) for part in command], cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_beadwork_runs_a_study(route, tmp_path):
    environment, folder = tmp_path / "an environment", tmp_path / "a study"
    run(os.environ.get("BEADWORK_TEST_PYTHON", sys.executable), "-m", "venv", environment)
    python = environment / "bin/python"
    source = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT)
        (source,) = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", source, "--constraint", shutil.copy(ROOT / "requirements.txt", tmp_path))
    run(environment / "bin/beadwork", "init", "--example", folder, cwd=tmp_path)
    assert "results/task1/report.html" in snakemake(folder, "--dry-run", python=python)
    set_config(folder, small_example())
    snakemake(folder, python=python)
    assert len(result(folder, "task2/quick/fits")) == 12
    assert "The models find inertia" in (folder / "results/task2/report.html").read_text()
    assert list(environment.glob("lib/*/site-packages/beadwork/home/experiment/src/task.js"))


def test_make_names_an_old_python_and_repairs_what_it_left(folder):
    shutil.copy(ROOT / "Makefile", folder)
    old = save(".venv/bin/python", "#!/bin/sh\nexit 1\n")  # as an old Python answers when asked if it is recent
    old.chmod(0o755)
    refused = subprocess.run(["make", ".venv/usable", f"PYTHON={folder / old}"], capture_output=True, text=True)
    assert "needs Python 3.11 or newer" in refused.stderr
    run("make", ".venv/usable", f"PYTHON={sys.executable}")
    run(old, "-m", "pip", "--version")
