"""Sums kept in the store give the same answers as the rows that they were made from."""

import sqlite3
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.builders.claude_code import START, SessionLog, tool
from tests.support.lens import rounded
from turnlens.store.encode.rows import LEDGER_COLUMNS
from turnlens.store.read.calendar import Interval, first_day_sql, first_days
from turnlens.store.tables.ledger import ROLL_UPS
from turnlens.store.upkeep import weeks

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
    monkeypatch.setattr(weeks, "_FEWEST_SESSIONS", 1)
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
    def unprice(graph):
        for turn in graph.turns:
            turn.cost, turn.rates = None, None

    await lens.change(logs[2], unprice)


async def follow_a_log(lens, logs):
    logs[2].prompt("And then?")
    logs[2].call("", tool("Read", "new", file_path="/srv/shop/new.py"))
    await lens.add(logs[2], following=True)


async def drop_text(lens, logs):
    await lens.add(logs[2], remove_text=True, force=True, following=True)


@pytest.mark.parametrize("change", [delete_the_owner, change_a_price, follow_a_log, drop_text])
async def test_sums_are_right_straight_after_a_change(lens, logs, change):
    before = await profiles(lens)
    await change(lens, logs)
    at_once = await profiles(lens)
    assert at_once != before

    await weeks.roll_up_weeks(lens.store)
    assert await profiles(lens) == at_once
    await run_sql(lens, "DELETE FROM week_subjects")
    assert await profiles(lens) == at_once


TOTALS = "cost usage { total reasoning } modelCallCount toolFailureCount certainty { cost }"
WHOLE_STORE = f"""query($period: Period) {{
  stats(period: $period) {{ {TOTALS} }}
  models: breakdown(by: MODEL, period: $period) {{ key sessionCount totals {{ {TOTALS} }} }}
  projects: breakdown(by: PROJECT, period: $period) {{ key sessionCount totals {{ {TOTALS} }} }}
  toolStats(period: $period) {{ {TOOL} runTimes {{ count total }} failures {{ nodes {{ message count }} }} }}
  mcpServerStats(period: $period) {{ {TOOL} }}
}}"""


@pytest.mark.parametrize("change", [delete_the_owner, change_a_price, follow_a_log, drop_text])
async def test_each_sessions_sums_equal_those_of_a_period_that_holds_everything(lens, logs, change):
    await change(lens, logs)
    rolled_up = rounded(await lens.query(WHOLE_STORE))
    assert rolled_up["toolStats"] and rolled_up["stats"]["cost"]

    await run_sql(lens, "DELETE FROM session_totals", "DELETE FROM session_tools")
    assert rounded(await lens.query(WHOLE_STORE, period={"since": "2001-01-01T00:00:00Z"})) == rolled_up


async def test_a_week_forgets_a_session_whose_times_move_and_whose_costs_do_not(lens, logs):
    def postpone(graph):
        for turn in graph.turns:
            turn.created_at, turn.completed_at = (
                at and at + 14 * 86_400_000 for at in (turn.created_at, turn.completed_at)
            )

    before = (await profiles(lens))[0]["profile"]["subjects"]
    await lens.change(logs[2], postpone)
    assert (await profiles(lens))[0]["profile"]["subjects"] == before


async def test_a_whole_profile_and_tool_figures_are_read_from_the_sums(lens, logs):
    whole, tools = (await profiles(lens))[0], await tool_figures(lens)
    assert {each["name"]: each["callCount"] for each in tools[0]["toolStats"]} == {
        "Read": 6,
        "Bash": 6,
        "mcp__docs__find": 3,
    }
    await run_sql(lens, "DELETE FROM subject_entries", "DELETE FROM session_subjects", "DELETE FROM tool_calls")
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


async def test_deleting_every_session_leaves_no_sums(lens, logs):
    for log in logs:
        await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=log.id)
    tables = ("week_subjects", *ROLL_UPS, *LEDGER_COLUMNS)
    assert not any(await run_sql(lens, *(f"SELECT id FROM {table}" for table in tables)))


def test_sql_finds_the_same_day_as_python_over_many_years_of_clock_changes():
    first_day = first_days(Interval.DAY, ZoneInfo("America/Santiago"))
    quarters = range(1_500_000, 2_000_000, 37)
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE cells (quarter)")
    database.executemany("INSERT INTO cells VALUES (?)", [(each,) for each in (*quarters, None)])
    found = database.execute(f"SELECT {first_day_sql('quarter', quarters, first_day)} FROM cells").fetchall()
    database.close()
    assert [day for (day,) in found] == [*(first_day(each).toordinal() for each in quarters), None]
