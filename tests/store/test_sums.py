"""Sums kept in the store give the same answers as the rows that they were made from."""

import sqlite3
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.builders.claude_code import START, SessionLog, tool
from tests.support.lens import rounded
from turnlens.analysis.account import account
from turnlens.ingest.reanalysis import reanalyse
from turnlens.store.db.models import SessionRow
from turnlens.store.read.calendar import Interval, first_day_sql, first_days
from turnlens.store.tables.rows import load_graph, replace_graph
from turnlens.store.upkeep import summing

SUBJECTS = """subjects(first: 100) { nodes { id kind name cost tokens addedTokens useCount readCount rereadCount
  editCount sessionCount inferredCost unusedCost unusedTokens unusedSessionCount } } startupCost
  tree { path cost tokens share certainty subjectCount }
  timeline(by: KIND, timeZone: "Asia/Kathmandu") { layers { key cost tokens } steps { start layerCosts } }"""
TOOL = (
    "name callCount failureCount medianDurationMs p95DurationMs totalDurationMs resultTokens carryingCost sessionCount"
)
SELECTIONS = [
    "filter: {}",
    'filter: {branch: "fix"}',
    f'period: {{since: "{(START + timedelta(hours=1)).isoformat()}"}}',
]


def working_log(name, days=0.0, **options):
    log = SessionLog(name, start=START + timedelta(days=days), **options)
    log.prompt(f"Look at {name}")
    log.call("", tool("Read", "text " * 200, file_path=f"/srv/shop/{name}.py", seconds=len(name)))
    log.call(
        "", tool("Read", "more " * 90, file_path="/srv/shop/cart.py"), tool("Bash", "no", error=True, command="ls")
    )
    log.wait(1800)
    log.call("", tool("mcp__docs__find", "found " * 40, seconds=3), tool("Bash", None, command="make"))
    return log


@pytest.fixture
async def logs(lens, monkeypatch):
    """Two sessions in each of two weeks. The second is a fork of the first."""
    monkeypatch.setattr(summing, "_FEWEST_SESSIONS", 1)
    first = working_log("first")
    fork = first.fork("fork")
    fork.prompt("Go on")
    fork.call("Done")
    made = [first, fork, working_log("later", 14), working_log("latest", 14.01, branch="fix")]
    await lens.add(*made)
    return made


async def run_sql(lens, *statements):
    async def run(db):
        return [await db.fetch(each) for each in statements]

    return await lens.store.write(run)


async def profiles(lens):
    return [rounded(await lens.query(f"{{ profile({each}) {{ {SUBJECTS} }} }}")) for each in SELECTIONS]


async def tool_figures(lens):
    query = "{{ toolStats({0}) {{ {1} }} mcpServerStats({0}) {{ {1} }} }}"
    return [rounded(await lens.query(query.format(each, TOOL))) for each in SELECTIONS]


async def delete_the_owner(lens, logs):
    await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=logs[0].id)


async def change_a_price(lens, logs):
    async def change(db):
        session = await db.select(SessionRow).get(task_id=logs[2].id)
        graph = await load_graph(db, session)
        for turn in graph.turns:
            turn.cost, turn.rates = None, None
        account(graph)
        await replace_graph(db, session, graph)

    await lens.store.write(change)


async def follow_a_log(lens, logs):
    logs[2].prompt("And then?")
    logs[2].call("", tool("Read", "new", file_path="/srv/shop/new.py"))
    await lens.add(logs[2], following=True)


async def drop_text(lens, logs):
    await lens.add(logs[2], metadata_only=True, force=True, following=True)


@pytest.mark.parametrize("change", [delete_the_owner, change_a_price, follow_a_log, drop_text])
async def test_sums_are_right_straight_after_a_change(lens, logs, change):
    before = await profiles(lens)
    await change(lens, logs)
    at_once, tools = await profiles(lens), await tool_figures(lens)
    assert at_once != before

    await summing.sum_weeks(lens.store)
    assert await profiles(lens) == at_once
    await run_sql(lens, "DELETE FROM weeks", "DELETE FROM weekly_subjects")
    assert await profiles(lens) == at_once
    await run_sql(lens, "DELETE FROM tool_sums", "UPDATE sessions SET analysis_version = 0")
    assert await tool_figures(lens) == tools


async def test_a_whole_profile_and_tool_figures_are_read_from_the_sums(lens, logs):
    whole, tools = (await profiles(lens))[0], await tool_figures(lens)
    assert {each["name"]: each["callCount"] for each in tools[0]["toolStats"]} == {
        "Read": 6,
        "Bash": 6,
        "mcp__docs__find": 3,
    }
    await run_sql(lens, "DELETE FROM subject_costs", "DELETE FROM tool_calls")
    assert (await profiles(lens))[0] == whole
    assert await tool_figures(lens) == tools


@pytest.mark.parametrize("arguments", SELECTIONS)
@pytest.mark.parametrize("unpriced", [False, True])
async def test_the_top_of_the_tree_agrees_with_the_totals_and_the_kinds(lens, logs, arguments, unpriced):
    if unpriced:
        await change_a_price(lens, logs)
    figures = "kind cost tokens share certainty subjectCount"
    query = f"{{ profile({arguments}) {{ kinds {{ {figures} }} tree {{ level {figures} }} }} }}"
    profile = rounded(await lens.query(query))["profile"]
    first_level = {node["kind"]: node for node in profile["tree"] if node.pop("level") == 1}
    assert first_level == {kind["kind"]: kind for kind in profile["kinds"]}
    assert profile["tree"][0]["share"] == 1


async def test_a_session_without_sums_is_counted_once_before_and_after_it_is_analysed_again(lens, logs):
    tools = await tool_figures(lens)
    await run_sql(
        lens,
        "DELETE FROM tool_sums WHERE id / 16777216 % 2 = 0",
        "UPDATE sessions SET analysis_version = 0 WHERE id % 2 = 0",
    )
    assert await tool_figures(lens) == tools
    assert len((await reanalyse(lens.store)).reanalysed) == 2
    assert await tool_figures(lens) == tools


async def test_deleting_every_session_leaves_no_sums(lens, logs):
    for log in logs:
        await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=log.id)
    tables = ("weeks", "weekly_subjects", "tool_sums")
    assert not any(await run_sql(lens, *(f"SELECT id FROM {table}" for table in tables)))


def test_sql_finds_the_same_day_as_python_over_many_years_of_clock_changes():
    first_day = first_days(Interval.DAY, ZoneInfo("America/Santiago"))
    quarters = range(1_500_000, 2_000_000, 37)
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE slices (quarter)")
    database.executemany("INSERT INTO slices VALUES (?)", [(each,) for each in (*quarters, None)])
    found = database.execute(f"SELECT {first_day_sql('quarter', quarters, first_day)} FROM slices").fetchall()
    database.close()
    assert [day for (day,) in found] == [*(first_day(each).toordinal() for each in quarters), None]
