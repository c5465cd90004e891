import subprocess

import pytest
import release
from hypothesis import settings
from support import SHARED, new_study, small_example, snakemake

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.fixture
def shared():
    if not SHARED.is_dir():
        pytest.skip("the reference data in ../shared/data are not here")
    return SHARED


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty study folder, which is also the working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="session")
def finished(tmp_path_factory):
    """The small example, run to its report. Its tests are in the xdist group `finished`, so that it runs once."""
    folder = new_study(tmp_path_factory.mktemp("a folder's name"), small_example())
    snakemake(folder)
    return folder


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    try:
        return release.unpack(tmp_path_factory.mktemp("release"))
    except subprocess.CalledProcessError:
        pytest.skip("it needs the project's git history")
