import pytest
from hypothesis import settings
from support import SHARED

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
