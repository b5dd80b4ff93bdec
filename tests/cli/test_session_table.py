"""The table of `turnlens sessions` is read without GraphQL, and must say what the operation `CliSessions` says."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.builders.claude_code import SessionLog, agent, usage
from turnlens.cli.filters import session_filter
from turnlens.limits import MAX_SEARCH_LENGTH
from turnlens.reports.operations import Reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.session_table import session_table
from turnlens.store.db.models import SessionRow
from turnlens.store.read.listings import SessionOrder
from turnlens.transcript import Source, TurnlensError

TABLE_FIELDS = {
    **dict.fromkeys(["taskId", "label", "model", "status", "startTime", "durationMs"]),
    "totals": {
        "modelCallCount": None,
        "usage": {"total": None},
        "cost": None,
        "certainty": {"tokens": None, "cost": None},
    },
}
NOW = datetime.now(UTC)
OPTIONS = [
    {},
    {"text": "CART fix"},
    {"text": "\ud800 100%"},
    {"user": "ada"},
    {"model": "homemade"},
    {"branch": "taxes"},
    {"project": "/srv/shop"},
    {"project": "one/blog"},
    {"project": "/nowhere"},
    {"source": Source.CLAUDE_JSONL},
    {"source": Source.CODEX},
    {"since": NOW - timedelta(hours=1)},
    {"until": NOW - timedelta(hours=1)},
    {"since": datetime.min, "until": datetime.max},
]


@pytest.fixture
async def reports(lens):
    titled, unpriced = SessionLog("titled", branch="taxes"), SessionLog("unpriced", cwd="/one/blog", model="homemade")
    untraced = SessionLog("untraced", cwd="/two/blog")
    running = SessionLog("running", start=datetime.now(UTC) - timedelta(minutes=1))
    for log in (titled, unpriced, untraced, running):
        log.prompt("Fix  the\ncart. " * 20)
    titled.title("Taxes")
    titled.call("Done.", usage=usage(input=90_000, output=50))
    unpriced.call("Done.")
    untraced.call("Asking.", agent("Look.", lambda helper: helper.call("Seen.")))
    untraced.write(lens.logs)
    for trace in lens.logs.rglob("agent-*"):
        trace.unlink()
    await lens.import_paths(lens.logs)
    await lens.add(titled, user="ada")
    await lens.add(unpriced, running)
    return Reports(lens.service)


def only(fields, answer):
    return answer if fields is None else {name: only(inner, answer[name]) for name, inner in fields.items()}


async def from_graphql(reports, chosen, order="START_TIME", limit=None):
    chosen = await resolve_project(reports, chosen)
    sessions = await reports.nodes("CliSessions", "sessions", limit, filter=chosen, orderBy=order)
    total_count = (await reports.run("CliSessionCount", filter=chosen))["sessions"]["totalCount"]
    return [only(TABLE_FIELDS, session) for session in sessions], total_count, await reports.task_ids()


async def from_store(reports, chosen, order="START_TIME", limit=None):
    async with reports.service.store.read() as db:
        return await session_table(db, chosen, order, limit)


async def test_every_filter_order_and_limit_gives_the_same_sessions(reports):
    for chosen in map(session_filter, OPTIONS):
        assert await from_store(reports, chosen) == await from_graphql(reports, chosen), chosen
    for order in SessionOrder:
        for limit in (None, 2, 10**30):
            assert await from_store(reports, {}, order.name, limit) == await from_graphql(
                reports, {}, order.name, limit
            )
    sessions = (await from_store(reports, {})).sessions
    assert {each["totals"]["certainty"]["cost"] for each in sessions} == {"EXACT", "AT_LEAST", "UNKNOWN"}
    assert sessions[0]["status"] == "RUNNING"


async def test_totals_from_the_first_release_still_show_a_missing_trace(reports):
    async def forget_the_counts(db):
        for session in await db.select(SessionRow):
            del session.totals["missing_trace_count"]
            await db.select(SessionRow).filter(id=session.id).update(totals=session.totals)

    before = await from_store(reports, {})
    await reports.service.store.write(forget_the_counts)
    assert (await from_store(reports, {})).sessions == (await from_graphql(reports, {}))[0] == before.sessions


async def test_errors_are_the_same(reports):
    wrong = {
        "AMBIGUOUS_PROJECT": {"project": "blog"},
        "PROJECT_NOT_FOUND": {"project": "unheard-of"},
        "LIMIT_EXCEEDED": {"text": "x" * (MAX_SEARCH_LENGTH + 1)},
    }
    for code, chosen in wrong.items():
        with pytest.raises(TurnlensError) as direct:
            await from_store(reports, chosen)
        with pytest.raises(TurnlensError) as through_graphql:
            await from_graphql(reports, chosen)
        assert direct.value.code == through_graphql.value.code == code
        assert direct.value.message == through_graphql.value.message
