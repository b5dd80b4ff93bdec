"""Filters, orders and paging."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import SMALL_MODEL, START, SessionLog, agent, skill, tool, usage


@pytest.fixture
async def logs(lens):
    """By cost: plain < skilled < failing < delegating, and unpriced has none."""
    made = {}
    for day, name in enumerate(["delegating", "plain", "unpriced", "failing", "skilled"]):
        model = {"unpriced": "no-such-model", "plain": SMALL_MODEL}.get(name, "claude-opus-4-6")
        log = made[name] = SessionLog(name, start=START + timedelta(days=day), cwd=f"/srv/{name}", model=model)
        log.prompt(f"A {name} ÉCOLE 100% session")
    made["delegating"].call("", agent("Look.", lambda helper: helper.call("Seen."), type="Explore"), usage=usage(9000))
    made["plain"].call("Done.", usage=usage(10), seconds=500)
    made["unpriced"].call("Done.", usage=usage(50_000))
    made["failing"].call("", tool("mcp__tracker__get_issue", "No.", error=True), usage=usage(2000))
    made["skilled"].call("", skill("review", "Look closely."), usage=usage(1000))
    for name, log in made.items():
        await lens.add(log, user="ops" if name == "plain" else None)
    return made


async def names(lens, arguments):
    nodes = (await lens.query(f"{{ sessions({arguments}) {{ nodes {{ project }} }} }}"))["sessions"]["nodes"]
    return " ".join(node["project"].removeprefix("/srv/") for node in nodes)


async def test_sessions_filter(lens, logs):
    for condition, expected in {
        'user: "ops"': "plain",
        f'model: "{SMALL_MODEL}"': "plain delegating",
        'project: "/srv/failing"': "failing",
        "source: KUN": "",
        'since: "2026-03-04", until: "2026-03-06T00:00:00Z"': "failing unpriced",
        "hasSubagents: true": "delegating",
        "hasSkills: true": "skilled",
        "hasErrors: true": "failing",
        "hasErrors: false, hasSkills: false, source: CLAUDE_JSONL": "unpriced plain delegating",
        'text: "école PLAIN 100%"': "plain",
        'text: "1%n"': "",
        'text: "\\u0000\'"': "",
        'subagentType: "Explore"': "delegating",
        'mcpServer: "tracker"': "failing",
        'skillName: "review", toolName: "Skill"': "skilled",
    }.items():
        assert await names(lens, f"filter: {{ {condition} }}") == expected, condition


async def test_sessions_sort_with_the_unknown_last(lens, logs):
    assert await names(lens, "first: 9") == "skilled failing unpriced plain delegating"
    assert await names(lens, "orderBy: COST") == "delegating failing skilled plain unpriced"
    assert await names(lens, "orderBy: COST, direction: ASC") == "plain skilled failing delegating unpriced"
    assert await names(lens, "orderBy: TOKENS, first: 1") == "unpriced"
    assert await names(lens, "orderBy: DURATION, first: 1") == "plain"


async def walk(page, size):
    """Every node, paging forwards and then backwards."""
    walks = []
    for amount, cursor, more, edge in (("first", "after", "Next", "end"), ("last", "before", "Previous", "start")):
        pages, position = [], ""
        while not pages or pages[-1]["pageInfo"][f"has{more}Page"]:
            pages.append(await page(f"{amount}: {size} {position}"))
            position = f'{cursor}: "{pages[-1]["pageInfo"][f"{edge}Cursor"]}"'
        walks.append([each["node"] for one in pages[:: 1 if amount == "first" else -1] for each in one["edges"]])
        assert {one["totalCount"] for one in pages} == {len(walks[-1])}
    return walks


PAGE = "totalCount pageInfo { hasNextPage hasPreviousPage startCursor endCursor } edges { node { id } }"


@pytest.mark.parametrize("order", ["", "orderBy: COST", "orderBy: SUBAGENTS, direction: ASC"])
async def test_sessions_page_both_ways_through_ties_and_nulls(lens, logs, order):
    async def page(arguments):
        return (await lens.query(f"{{ sessions({arguments} {order}) {{ {PAGE} }} }}"))["sessions"]

    whole = [edge["node"] for edge in (await page("first: 200"))["edges"]]
    assert await walk(page, 2) == [whole, whole]


@pytest.fixture
async def busy(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("read", tool("Read"), usage=usage(100), seconds=9)
    log.call("delegate", agent("brief", lambda helper: helper.call("child", usage=usage(1))), usage=usage(900))
    log.call("fail", tool("Bash", "No.", error=True), usage=usage(300))
    log.call("skill", skill("review"), usage=usage(200))
    await lens.add(log)
    return log


async def test_turns_filter_and_sort(lens, busy):
    async def said(arguments):
        return " ".join(turn["contentSummary"] for turn in await lens.turns(busy, "contentSummary", arguments))

    child = (await lens.session(busy, "executions { id }"))["executions"][1]["id"]
    for arguments, expected in {
        "": "Go. read delegate brief child fail skill",
        f'filter: {{ executionIds: ["{child}"] }}': "brief child",
        'filter: { executionIds: ["nonsense"] }': "",
        "filter: { roles: [USER] }": "Go. brief",
        'filter: { toolName: "Read" }': "read",
        'filter: { skillName: "review" }': "skill",
        "filter: { hasErrors: true }": "fail skill",
        "filter: { roles: [] }": "",
        "filter: { executionIds: [] }": "",
        "filter: { fromIndex: 2, toIndex: 3 }": "delegate fail",
        "filter: { roles: [ASSISTANT] }, orderBy: COST": "delegate fail skill read child",
        "filter: { hasToolCalls: true }, orderBy: TOKENS, direction: ASC": "read skill fail delegate",
    }.items():
        assert await said(arguments) == expected, arguments
    assert (await said("orderBy: LATENCY")).startswith("read")


@pytest.mark.parametrize("field", ["turns", "toolCalls", "contextItems", "inputMessages"])
async def test_the_lists_of_a_session_page_both_ways(lens, busy, field):
    async def page(arguments):
        selection = f"{field}({arguments}) {{ {PAGE} }}"
        if field == "inputMessages":
            return (await lens.calls(busy, selection))[-1][field]
        return (await lens.session(busy, selection))[field]

    whole = [edge["node"] for edge in (await page("first: 200"))["edges"]]
    assert len(whole) > 3
    assert await walk(page, 3) == [whole, whole]


async def test_a_page_is_not_shifted_by_a_session_that_arrives_in_between(lens, logs):
    cursor = (await lens.query("{ sessions(first: 2) { pageInfo { endCursor } } }"))["sessions"]["pageInfo"][
        "endCursor"
    ]
    newest = SessionLog("newest", start=START + timedelta(days=30))
    newest.prompt("New.")
    await lens.add(newest)
    assert await names(lens, f'after: "{cursor}"') == "unpriced plain delegating"
    assert await lens.error_code(f'{{ sessions(after: "{cursor}", orderBy: COST) {{ totalCount }} }}') == "BAD_CURSOR"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ('after: "nonsense"', "BAD_CURSOR"),
        ("first: -1", "BAD_ARGUMENT"),
        ("first: 1, last: 1", "BAD_ARGUMENT"),
        ('filter: { since: "yesterday" }', "BAD_REQUEST"),
    ],
)
async def test_a_bad_argument_has_a_stable_code(lens, arguments, code):
    assert await lens.error_code(f"{{ sessions({arguments}) {{ totalCount }} }}") == code
