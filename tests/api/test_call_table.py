"""Every call as a table, whose rows add up to `stats`."""

import csv
import io
import json
from datetime import timedelta

import httpx
import pytest

from tests.builders import atif
from tests.builders.claude_code import SMALL_MODEL, START, SessionLog, agent, tool
from tests.support.team import TOKENS, bearer
from turnlens.server.app import create_app
from turnlens.server.tokens import Tokens
from turnlens.store.read import calls

STATS = """query($filter: SessionFilter, $period: Period, $models: [String!]) {
  stats(filter: $filter, period: $period, models: $models) { cost modelCallCount toolCallCount usage { total } } }"""
FORMULA = "=HYPERLINK(1)"


@pytest.fixture
async def logs(lens, monkeypatch):
    monkeypatch.setattr(calls, "_CELLS_AT_ONCE", 1)
    first = SessionLog("first", branch=FORMULA)
    first.prompt("A private question.")
    first.call("A private answer.", tool("Bash", "A private error.", error=True, seconds=200, command="private-tool"))
    first.call("", agent("Look.", lambda helper: helper.call("", tool("Read", file_path="private.py"))))
    first.failed_call()
    fork = first.fork("fork")
    fork.prompt("Go on.")
    fork.call("", tool("Read", file_path="b.py"))
    await lens.add(first, fork)


async def download(lens, name, **arguments):
    response = await lens.http.get(f"/export/{name}", params=arguments)
    assert response.status_code == 200, response.text
    return response.content.decode("utf-8-sig")


@pytest.mark.parametrize(
    "selection",
    [{}, {"models": [SMALL_MODEL]}, {"period": {"since": (START + timedelta(seconds=100)).isoformat()}}],
)
async def test_the_rows_add_up_to_stats(lens, logs, selection):
    stats, asked = (await lens.query(STATS, **selection))["stats"], {"selection": json.dumps(selection)}
    rows = list(csv.DictReader(io.StringIO(await download(lens, "calls.csv", **asked))))
    assert sum(float(row["cost"] or 0) for row in rows) == pytest.approx(stats["cost"])
    assert sum(int(row["tokens"] or 0) for row in rows) == stats["usage"]["total"]
    assert sum(int(row["modelCallCount"]) for row in rows) == stats["modelCallCount"] > 0
    lines = (await download(lens, "tool-calls.jsonl", **asked)).splitlines()
    assert len({json.loads(line)["id"] for line in lines}) == len(lines) == stats["toolCallCount"]


@pytest.mark.parametrize("name", ["calls.csv", "tool-calls.csv"])
async def test_log_text_comes_only_if_asked_for_and_a_name_is_no_formula(lens, logs, name):
    plain = await download(lens, name)
    assert "private" not in plain and f",'{FORMULA}," in plain
    assert "A private" in await download(lens, name, withText="true")


async def test_a_download_needs_a_login_and_a_valid_selection(lens, logs):
    transport = httpx.ASGITransport(create_app(lens.service, Tokens(TOKENS)))
    async with httpx.AsyncClient(transport=transport, base_url="http://lens.example") as http:
        assert (await http.get("/export/calls.csv")).status_code == 401
        http.headers.update(bearer("laptop"))
        assert (await http.get("/export/calls.csv")).status_code == 200
        assert (await http.get("/export/calls.xls")).status_code == 404
        for selection in ("{", '{"colour": 1}', "null"):
            assert (await http.get("/export/calls.csv", params={"selection": selection})).status_code == 400


async def test_a_page_ends_before_its_sessions_outgrow_what_a_request_may_read(lens, monkeypatch):
    logs = [SessionLog(f"long-{number}") for number in range(6)]
    for log in logs:
        log.prompt("Go.")
        log.call("Done.")
    await lens.add(*logs)
    monkeypatch.setattr("turnlens.api.budget.MAX_REQUEST_SESSION_ROWS", 8)
    monkeypatch.setattr("turnlens.api.types.call_table._TURNS_AT_ONCE", 3)
    assert len((await download(lens, "calls.jsonl")).splitlines()) == 6


async def test_a_time_that_is_not_logged_is_empty_and_not_zero(lens):
    trajectory = atif.Trajectory().user().agent("", atif.tool("bash", command="make")).agent()
    for step in trajectory.json["steps"]:
        del step["timestamp"]
    await lens.import_paths(trajectory.write(lens.logs))
    for name in ("calls.jsonl", "tool-calls.jsonl"):
        row = json.loads((await download(lens, name)).splitlines()[0])
        assert {value for column, value in row.items() if column.endswith("Ms")} == {None}
