import itertools

import pytest

from tests.builders.opencode import Session, SessionV2, write_database
from tests.sources.inspection import read_one


@pytest.fixture(autouse=True)
def _no_real_opencode(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "share"))
    monkeypatch.delenv("OPENCODE_DB", raising=False)


@pytest.fixture(params=[Session, SessionV2], ids=["1.x", "2.x"])
def session(request):
    """An empty session of each generation."""
    return request.param()


@pytest.fixture
def read(tmp_path):
    """Reads the one root session of a new database."""
    numbers = itertools.count()
    return lambda *sessions: read_one(write_database(tmp_path / f"opencode-{next(numbers)}.db", sessions))
