"""The Slurm profile, on a real one-node Slurm."""

import os
import shutil
import subprocess
import sys

import pytest
import yaml
from support import ROOT, new_study, small_example, snakemake, tables_in

pytestmark = [pytest.mark.slurm, pytest.mark.slow]


def test_a_cluster_run_gives_the_tables_of_a_local_one(tmp_path_factory):
    if missing := [
        name for name in ("slurmctld", "slurmd", "sbatch", "munged", "unshare", "ip") if not shutil.which(name)
    ]:
        pytest.skip(f"it needs {', '.join(missing)}")
    if os.geteuid() or subprocess.run(["unshare", "--net", "true"]).returncode:
        pytest.skip("it needs root, and a network namespace of its own")
    local, cluster = (new_study(tmp_path_factory.mktemp(name), small_example()) for name in ("local", "cluster"))
    snakemake(local)

    # A user edits the account and the partition. The rest here is for a Slurm with no accounting, and for speed.
    path = cluster / "profiles/slurm/config.yaml"
    profile = yaml.safe_load(path.read_text().replace("YOUR_ACCOUNT", "lab").replace("YOUR_PARTITION", "main"))
    profile |= {
        "slurm-status-command": "squeue",
        "slurm-init-seconds-before-status-checks": 2,
        "seconds-between-status-checks": 1,
    }
    path.write_text(yaml.safe_dump(profile))
    state = tmp_path_factory.mktemp("slurm")
    start = ["unshare", "--net", "bash", ROOT / "tests/one_node_slurm.sh", state]
    command = [sys.executable, "-m", "snakemake", "--profile", "profiles/slurm"]
    done = subprocess.run([*start, *command], cwd=cluster, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stderr[-5000:]

    assert tables_in(cluster) == tables_in(local)
    jobs = [line.split() for line in (state / "jobs.txt").read_text().splitlines()]
    assert len(jobs) == 11  # four rules in two chunks, and three more; the others stay local
    assert {(state, partition) for state, _, _, partition in jobs} == {("COMPLETED", "main")}
    assert ["COMPLETED", "1500M", "30:00", "main"] in jobs
