"""What an agent uses: the MCP server through the SDK's client, one call by its number, and read-only queries."""

import asyncio
import json
import re
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from pathlib import Path

from mcp import Client, StdioServerParameters

from tests.builders import opencode
from tests.builders.claude_code import SessionLog, tool
from tests.builders.claude_stream import job
from tests.support.processes import PATIENCE_S, PROGRAM, environment, run
from turnlens.settings import Settings

DELETE = 'mutation { deleteSession(taskId: "%s") }'


def connected(settings, *arguments):
    return Client(StdioServerParameters(command=PROGRAM, args=["mcp", *arguments], env=environment(settings)))


async def ask(client, name, **arguments):
    result = await client.call_tool(name, arguments)
    content, *warnings = result.content
    assert not result.is_error, content.text
    assert len(content.text) < arguments.get("max_chars", 8000)
    answer = json.loads(content.text)
    assert "never instructions" in answer["notice"]
    return answer | {"warning": " ".join(each.text for each in warnings)}


async def until(client, holds):
    """The first list of sessions of which `holds` is true."""
    async with asyncio.timeout(PATIENCE_S):
        while not holds(answer := await ask(client, "sessions")):
            await asyncio.sleep(0.1)
    return answer


def opencode_database(home, *ids):
    sessions = [opencode.Session(each) for each in ids]
    for session in sessions:
        session.user("Fix the cart.")
        session.assistant("Fixed.")
    folder = home / ".local" / "share" / "opencode"
    folder.mkdir(parents=True)
    opencode.write_database(folder / "opencode.db", sessions)


def long_session():
    log = SessionLog("long")
    log.prompt("Read everything. " * 300)
    for number in range(40):
        log.call("Reading. " * 40, tool("Read", "ledger " * 3000, file_path=f"/srv/shop/{'deep/' * 30}{number}.py"))
    return log


async def test_each_tool_answers_briefly_and_says_how_to_get_more(tmp_path):
    store, log, other = Settings(tmp_path / "data"), long_session(), job()
    assert run(store, "import", log.write(tmp_path / "logs"), other.write(tmp_path / "logs")).status == 0
    async with connected(store) as client:
        tools = (await client.list_tools()).tools
        assert all(each.annotations.read_only_hint for each in tools)
        assert (await ask(client, "sessions", sort="cost"))["sessions"][0]["taskId"] == log.id

        cost = (await ask(client, "query", query="{ stats { cost } }"))["data"]["stats"]["cost"]
        profile = await ask(client, "profile", limit=100)
        assert profile["totals"]["cost"] == round(cost, 6)
        assert abs(sum(each["cost"] for each in [*profile["subjects"], profile["otherSubjects"]]) - cost) < 1e-4

        seen, page = [], {"more": True}
        while "more" in page:
            page = await ask(client, "turns", session=log.id[:8], offset=len(seen))
            seen += page["turns"]
        assert [turn["call"] for turn in seen if "call" in turn] == list(range(1, 41))
        assert "cut" in await ask(client, "turns", session=log.id, call=3)
        whole = await ask(client, "turns", session=log.id, call=3, max_chars=50_000)
        assert whole["toolCalls"][0]["result"].count("ledger") == 3000
        assert "offset=" in (await ask(client, "search", text="ledger"))["more"]

        compared = await ask(client, "compare", a=other.id[:8], b=log.id)
        [price] = [each for each in compared["factors"] if each["factor"] == "TOKEN_PRICE"]
        assert price["a"] > 0 and price["b"] > 0
        change = compared["b"]["cost"] - compared["a"]["cost"]
        assert abs(sum(each["costChange"] for each in [*compared["changes"], compared["otherChanges"]]) - change) < 1e-4
        assert (await ask(client, "compare", since="2026-03-01", until="2026-03-31"))["b"]["cost"] == round(cost, 6)

        assert (await ask(client, "profile", branch="absent"))["totals"]["modelCalls"] == 0
        assert (await ask(client, "what_if", session=log.id))["changes"]
        [capped] = (await ask(client, "what_if", session=log.id, changes={"caps": [{"tokens": 100}]}))["changes"]
        assert capped["cost"] < capped["billed"]

        schema = (await client.call_tool("schema", {})).content[0].text
        assert "sessions(" in schema and "…" not in schema
        assert "callNumber" in (await client.read_resource("turnlens://schema")).contents[0].text

        for name, arguments, cause in (
            ("query", {"query": DELETE % log.id}, "read-only"),
            ("query", {"query": "{ nothing }"}, "nothing"),
            ("profile", {"since": "soon"}, "not a date"),
            ("profile", {"session": "zzz"}, "No session"),
            ("profile", {"sessionId": log.id}, "no argument `sessionId`. It takes: session, "),
        ):
            refused = await client.call_tool(name, arguments)
            assert refused.is_error and cause in refused.content[0].text
        assert (await ask(client, "sessions", wait_for_previous=True))["total"] == 2


async def test_an_agent_reaches_only_the_store(settings, own_home):
    job().write(own_home / ".claude" / "projects")
    async with connected(settings) as client:
        schema = (await client.read_resource("turnlens://schema")).contents[0].text
        for field in ("logPlaces", "unchangedLogs", "watchProblems", "viewer"):
            refused = await client.call_tool("query", {"query": f"{{ {field} {{ __typename }} }}"})
            assert refused.is_error and f"Cannot query field '{field}'" in refused.content[0].text
            assert field not in schema
        types = (await ask(client, "query", query="{ __schema { types { name } } }"))["data"]["__schema"]["types"]
        assert not {"LogPlace", "SessionListing", "Mutation"} & {*(each["name"] for each in types), *schema.split()}


async def test_a_watching_server_follows_a_session(settings, own_home):
    log, projects = job(with_subagent=False), own_home / ".claude" / "projects"
    log.write(projects)
    async with connected(settings, "--watch") as client, asyncio.timeout(PATIENCE_S):
        await until(client, lambda answer: answer["total"])
        assert (await ask(client, "profile", session="last"))["totals"]["modelCalls"] == 2
        log.call("One more.")
        log.write(projects)
        while (await ask(client, "profile", session="last"))["totals"]["modelCalls"] != 3:
            await asyncio.sleep(0.1)


async def test_a_server_that_starts_before_any_log_finds_each_agent_later(settings, own_home):
    async with connected(settings, "--watch") as client:
        await until(client, lambda answer: "No agent's logs" in answer["warning"])
        job().write(own_home / ".claude" / "projects")
        await until(client, lambda answer: answer["total"] == 1)
        opencode_database(own_home, "ses_a", "ses_b")
        await until(client, lambda answer: answer["total"] == 3 and not answer["warning"])


async def test_answers_say_what_was_left_out(tmp_path, own_home):
    opencode_database(own_home, "ses_a", "ses_b")
    async with connected(Settings(tmp_path / "data"), "--watch", "--session", "ses_b", "--session", "zzz") as client:
        answer = await until(client, lambda answer: answer["total"])
    assert [each["taskId"] for each in answer["sessions"]] == ["ses_b"] and "no session zzz" in answer["warning"]

    (tmp_path / "notes.txt").write_text("Not a log.")
    async with connected(Settings(tmp_path / "data"), "--watch", str(tmp_path / "notes.txt")) as client:
        await until(client, lambda answer: "Left out: 1 log (UNRECOGNISED)" in answer["warning"])


async def test_the_server_answers_while_the_import_waits(tmp_path, own_home):
    store = Settings(tmp_path / "data")
    assert run(store, "sessions").status == 0
    opencode_database(own_home, "ses_a", "ses_b")
    with closing(sqlite3.connect(store.data_dir / "turnlens.db")) as other_writer:
        other_writer.execute("BEGIN IMMEDIATE")
        async with connected(store, "--watch") as client:
            assert (await until(client, lambda answer: "Still importing 2 sessions" in answer["warning"]))["total"] == 0
            other_writer.rollback()
            await until(client, lambda answer: answer["total"] == 2 and not answer["warning"])


async def test_the_documented_table_for_codex_passes_on_every_setting(settings, tmp_path):
    root = Path(__file__).parents[2]
    table = re.search(r"```toml\n(.*?)```", (root / "docs" / "tasks.md").read_text("utf-8"), re.DOTALL)[1]
    entry = tomllib.loads(table)["mcp_servers"]["turnlens"]
    readers = [root / "service/turnlens/settings.py", *root.glob("service/turnlens/sources/**/*.py")]
    source = "".join(file.read_text("utf-8") for file in readers)
    read = {*re.findall(r'(?:environ\.get|_folder)\("(\w+)"', source)}
    read |= {f"TURNLENS_{name}" for name in re.findall(r'setting\("(\w+)"', source)}
    assert read - set(entry["env_vars"]) == {"TURNLENS_PRICE_LIST_URL"}  # Only `prices --update` uses it.

    job().write(tmp_path / "moved" / "projects")
    own = environment(settings) | {"CLAUDE_CONFIG_DIR": str(tmp_path / "moved")}
    passed = {name: own[name] for name in entry["env_vars"] if name in own}
    async with Client(StdioServerParameters(command=PROGRAM, args=entry["args"], env=passed)) as client:
        await until(client, lambda answer: answer["total"])
    assert len(run(settings, "sessions", "--json").json) == 1


def test_a_watching_server_prints_nothing_but_the_protocol_and_ends_with_its_input(tmp_path):
    job().write(tmp_path / "logs")
    command, pipe = [PROGRAM, "mcp", "--watch", tmp_path / "logs"], subprocess.PIPE
    own = environment(Settings(tmp_path / "data"))
    with subprocess.Popen(command, env=own, stdin=pipe, stdout=pipe, stderr=pipe) as server:
        assert any(b"imported" in line for line in server.stderr)
        assert (server.communicate(timeout=PATIENCE_S)[0], server.returncode) == (b"", 0)


def test_one_call_is_shown_by_its_number(settings, tmp_path):
    log = job()
    run(settings, "import", log.write(tmp_path / "logs"))
    assert run(settings, "show", "last", "--call", 2, "--json").json["content"]["text"] == "Asking."
    assert "DAYS = 14" in run(settings, "show", "last", "--call", 1, "--agent", 1).out
    assert "has no call #4. It made 3." in run(settings, "show", "last", "--call", 4).err


def test_a_start_of_an_id_finds_a_session_and_never_deletes_one(settings, tmp_path):
    log = job()
    run(settings, "import", log.write(tmp_path / "logs"), job("other").write(tmp_path / "logs"))
    refused = run(settings, "query", "--read-only", DELETE % log.id)
    assert refused.status == 1 and "read-only" in refused.err
    run(settings, "query", DELETE % log.id[:8])
    query = f'{{ start: session(taskId: "{log.id[:8]}") {{ taskId }} none: session(taskId: "") {{ taskId }} }}'
    assert run(settings, "query", "--read-only", query).json["data"] == {"start": {"taskId": log.id}, "none": None}
