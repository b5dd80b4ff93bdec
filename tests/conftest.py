import os

import pytest

from tests.support.lens import open_lens
from tests.support.needs import missing
from tests.support.postgres import PostgresServer, find_programs
from turnlens.settings import Settings


@pytest.fixture(autouse=True)
def own_home(tmp_path_factory, monkeypatch):
    """No test may find the logs or the store of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    for name in ("HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(name, str(home))
    for name in list(os.environ):
        if (
            name.startswith(("TURNLENS_", "XDG_", "CLAUDE_", "OPENCODE_", "KUN_", "CODEX_", "COLUMNS"))
            and "_TEST_" not in name
        ):
            monkeypatch.delenv(name)
    return home


@pytest.fixture(scope="session")
def postgres():
    programs = find_programs()
    if programs is None:
        missing("PostgreSQL is not installed")
    server = PostgresServer(programs)
    yield server
    server.remove()


@pytest.fixture(params=["sqlite", "postgres"])
def server_or_none(request):
    return request.getfixturevalue("postgres") if request.param == "postgres" else None


@pytest.fixture
async def new_settings(server_or_none, tmp_path_factory):
    """Makes the settings of an empty store. A test that uses it runs on both databases."""
    urls = []

    async def make(**more):
        url = await server_or_none.new_database() if server_or_none else None
        urls.append(url)
        return Settings(tmp_path_factory.mktemp("data"), url, **more)

    yield make
    for url in filter(None, urls):
        await server_or_none.drop_database(url)


@pytest.fixture
async def settings(new_settings):
    return await new_settings()


@pytest.fixture
async def lens(settings, tmp_path):
    async with open_lens(settings, tmp_path / "logs") as opened:
        yield opened
