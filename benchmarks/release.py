"""The first release, unpacked from git, for comparisons with today's code."""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from pathlib import Path

COMMIT = "c20b6c1"
ROOT = Path(__file__).parents[1]
FIT = """
import pickle, sys, time, beadwork
cases = pickle.load(sys.stdin.buffer)
beadwork.fit(cases[0][0].head(11), "WB", "slider")  # imports are not timed
found = []
for case in cases:
    start = time.process_time()
    found.append((beadwork.fit(*case), time.process_time() - start))
pickle.dump(found, sys.stdout.buffer)
"""


def unpack(folder):
    """The folder to put on PYTHONPATH."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, check=True, capture_output=True).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return Path(folder, "src")


def fits_by(source, cases):
    """The table and the CPU seconds of `beadwork.fit(*case)` for each case, by the code in `source`, on one core."""
    environment = os.environ | {"PYTHONPATH": str(source), "OMP_NUM_THREADS": "1"}
    done = subprocess.run(
        [sys.executable, "-c", FIT], input=pickle.dumps(cases), env=environment, capture_output=True, check=True
    )
    return pickle.loads(done.stdout)
