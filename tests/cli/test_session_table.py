"""The table of `turnlens sessions` is read without GraphQL, and must say what the operation `CliSessions` says."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.builders.claude_code import SessionLog, agent, usage
from turnlens.cli.filters import session_filter
from turnlens.limits import MAX_SEARCH_LENGTH
from turnlens.reports.operations import Reports
from turnlens.reports.projects import resolve_project
from turnlens.reports.session_table import session_table
from turnlens.reports.sessions import session_row, sessions_table
from turnlens.store.read.listings import SessionOrder
from turnlens.transcript import Source, TurnlensError

NOW = datetime.now(UTC)
OPTIONS = [
    {},
    {"text": "CART fix"},
    {"text": "\ud800 100%"},
    {"users": ("ada",)},
    {"models": ("homemade", "other")},
    {"branches": ("taxes",)},
    {"projects": ("/srv/shop",)},
    {"projects": ("one/blog",)},
    {"projects": ("one/blog", "/srv/shop")},
    {"projects": ("/nowhere",)},
    {"sources": (Source.CLAUDE_JSONL,)},
    {"sources": (Source.CODEX,)},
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


def as_shown(table):
    """The cells that people read, and how many sessions match."""
    columns = [column for column in table.columns if column.key not in ("shortId", "description")]
    return table.texts(columns), [(row["tokens"], row["cost"]) for row in table.rows], table.row_count


async def from_graphql(reports, chosen, order="START_TIME", limit=None):
    chosen = await resolve_project(reports, chosen)
    sessions = await reports.nodes("CliSessions", "sessions", limit, filter=chosen, orderBy=order)
    total_count = (await reports.run("CliSessionCount", filter=chosen))["sessions"]["totalCount"]
    return as_shown(sessions_table([*map(session_row, sessions)], total_count)), [e["taskId"][:12] for e in sessions]


async def stored_table(reports, chosen, order="START_TIME", limit=None):
    async with reports.service.store.read() as db:
        return await session_table(db, chosen, order, limit)


async def from_store(reports, *arguments):
    table = await stored_table(reports, *arguments)
    return as_shown(table), [row["shortId"] for row in table.rows]


async def test_every_filter_order_and_limit_gives_the_same_sessions(reports):
    for chosen in map(session_filter, OPTIONS):
        assert await from_store(reports, chosen) == await from_graphql(reports, chosen), chosen
    for order in SessionOrder:
        for limit in (None, 2, 10**30):
            assert await from_store(reports, {}, order.name, limit) == await from_graphql(
                reports, {}, order.name, limit
            )
    rows = (await stored_table(reports, {})).rows
    assert {row["cost"].certainty for row in rows} == {"EXACT", "AT_LEAST", "UNKNOWN"}
    assert rows[0]["description"].startswith("[running] Fix the cart. Fix")
    assert "Taxes" in [row["description"] for row in rows]


async def test_errors_are_the_same(reports):
    wrong = {
        "AMBIGUOUS_PROJECT": {"projects": ["blog"]},
        "PROJECT_NOT_FOUND": {"projects": ["/srv/shop", "unheard-of"]},
        "LIMIT_EXCEEDED": {"text": "x" * (MAX_SEARCH_LENGTH + 1)},
    }
    for code, chosen in wrong.items():
        with pytest.raises(TurnlensError) as direct:
            await from_store(reports, chosen)
        with pytest.raises(TurnlensError) as through_graphql:
            await from_graphql(reports, chosen)
        assert direct.value.code == through_graphql.value.code == code
        assert direct.value.message == through_graphql.value.message
