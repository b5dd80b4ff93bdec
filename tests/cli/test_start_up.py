"""A command loads only what it needs, because loading is most of its time."""

import subprocess
import sys

import pytest

from tests.builders.claude_code import SessionLog
from tests.support.processes import environment, run
from turnlens.settings import Settings

GRAPHQL = {"graphql", "strawberry"}
READERS = {
    "turnlens.sources.atif.reader",
    "turnlens.sources.claude_code.session",
    "turnlens.sources.codex.session",
    "turnlens.sources.gemini.session",
    "turnlens.sources.kun.reader",
    "turnlens.sources.opencode.reader",
}
IMPORTER = {"turnlens.ingest.importing.importer", "turnlens.analysis.analyse", "genai_prices", *READERS}
# These are for migrating, PostgreSQL, servers and uploads.
ELSEWHERE = {"aerich", "asyncpg", "httpx", "mcp", "starlette", "uvicorn", "watchfiles"}

LISTS_ITS_MODULES = """
import atexit, sys
atexit.register(lambda: print(*sys.modules, file=sys.stderr))
from turnlens.cli.main import main
main()
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("start-up")
    log = SessionLog()
    log.prompt("Fix the cart.")
    log.call("Fixed.")
    assert run(Settings(folder / "data"), "import", log.write(folder / "logs")).status == 0
    return folder


def loaded_by(folder, *arguments):
    command = [sys.executable, "-c", LISTS_ITS_MODULES, *arguments]
    finished = subprocess.run(
        command, input=b"", env=environment(Settings(folder / "data")), capture_output=True, check=True
    )
    modules = set(finished.stderr.decode().split())
    assert "click" in modules
    return modules


def test_help_loads_none_of_the_slow_libraries(folder):
    assert loaded_by(folder, "--help") & {"asyncio", "rich", "tortoise", *GRAPHQL, *IMPORTER, *ELSEWHERE} == set()


def test_the_table_of_sessions_loads_no_graphql_and_no_other_command(folder):
    loaded = loaded_by(folder, "sessions", "--project", "shop")
    assert loaded & {"turnlens.analysis.account", *GRAPHQL, *IMPORTER, *ELSEWHERE} == set()
    assert {name for name in loaded if name.startswith("turnlens.cli.commands.")} == {"turnlens.cli.commands.sessions"}


@pytest.mark.parametrize("command", ["sessions --json", "usage", "show last", "search cart"])
def test_a_report_loads_no_importer(folder, command):
    assert loaded_by(folder, *command.split()) & {*IMPORTER, *ELSEWHERE} == set()


def test_finding_logs_loads_no_reader_of_another_agent(folder):
    loaded = loaded_by(folder, "import", folder / "logs")
    assert "turnlens.sources.codex.discovery" in loaded
    assert loaded & {"genai_prices", *READERS, *GRAPHQL, *ELSEWHERE} == set()


def test_the_status_line_loads_nothing_of_the_store(folder):
    slow = {"asyncio", "sqlite3", "tortoise", "rich", "subprocess", *GRAPHQL, *IMPORTER, *ELSEWHERE}
    assert loaded_by(folder, "statusline") & slow == set()
