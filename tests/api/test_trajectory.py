import pytest

from tests.builders.claude_code import SessionLog, agent, skill, tool, usage
from tests.support.lens import recorded_reads


def session(name="trajectory"):
    def search(helper):
        helper.call("Searching.", tool("Grep", "cart.py:3", pattern="round"), usage=usage(input=100, output=10))
        helper.call("It is in the cart.", usage=usage(input=200, output=20))

    log = SessionLog(name)
    log.prompt("Find the rounding.")
    log.call("Looking.", tool("Bash", "no such file", error=True, command="cat tax.py"), skill("money", "Use cents."))
    log.call("\n\n", agent("Search for it.", search))
    log.call("Found it.")
    log.prompt("Fix it.")
    log.call("Writing.", tool("Write", "x " * 200 + "库存 written", file_path="cart.py", content="y " * 200 + "Quokka"))
    log.failed_call()
    return log


async def trajectory(lens, log, fields, arguments="", **variables):
    query = f"query($id: String!) {{ trajectory(taskId: $id {arguments}) {{ {fields} }} }}"
    return (await lens.query(query, id=log.id, **variables))["trajectory"]


@pytest.fixture
async def log(lens):
    log = session()
    await lens.add(log)
    return log


async def test_each_turn_is_followed_by_its_tool_calls_and_subagents_fall_in_between(lens, log):
    fields = "kinds names executionIndexes subagentIndexes exchangeIndexes callNumbers skillNames failed hasText"
    series = (await trajectory(lens, log, f"series {{ {fields} }}"))["series"]

    columns = ("kinds", "executionIndexes", "exchangeIndexes", "callNumbers", "failed", "hasText")
    assert list(zip(*(series[name] for name in columns), strict=True)) == [
        ("PROMPT", 0, 0, None, 0, 1),
        ("MODEL_CALL", 0, 0, 1, 0, 1),
        ("TOOL", 0, 0, None, 1, 0),
        ("SKILL", 0, 0, None, 0, 0),
        ("CONTEXT", 0, 0, None, 0, 1),
        ("MODEL_CALL", 0, 0, 2, 0, 0),
        ("DISPATCH", 0, 0, None, 0, 0),
        ("PROMPT", 1, 0, None, 0, 1),
        ("MODEL_CALL", 1, 0, 1, 0, 1),
        ("TOOL", 1, 0, None, 0, 0),
        ("MODEL_CALL", 1, 0, 2, 0, 1),
        ("MODEL_CALL", 0, 0, 3, 0, 1),
        ("PROMPT", 0, 1, None, 0, 1),
        ("MODEL_CALL", 0, 1, 4, 0, 1),
        ("TOOL", 0, 1, None, 0, 0),
        ("MODEL_CALL", 0, 1, 5, 1, 0),
    ]
    assert (series["names"][2], series["skillNames"][3], series["subagentIndexes"][6]) == ("Bash", "money", 1)


async def test_the_series_agree_with_the_graph(lens, log):
    found = await trajectory(
        lens,
        log,
        """series { ids callNumbers durationsMs tokens costs } exchanges { costs }
        records { nodes { id turn { id callNumber latencyMs usage { total } cost }
          toolCall { id durationMs resultTokens bridge { latencyMs totals { cost usage { total } } } } } }""",
    )

    def expected(record):
        if turn := record["turn"]:
            return turn["id"], turn["callNumber"], turn["latencyMs"], (turn["usage"] or {}).get("total"), turn["cost"]
        call = record["toolCall"]
        if bridge := call["bridge"]:
            assert bridge["totals"]["usage"]["total"] == 330
            return call["id"], None, bridge["latencyMs"], 330, bridge["totals"]["cost"]
        return call["id"], None, call["durationMs"], call["resultTokens"], None

    assert list(zip(*found["series"].values(), strict=True)) == list(map(expected, found["records"]["nodes"]))
    whole = await lens.session(log, "totals { cost } rootExecution { contextSeries { callNumbers } }")
    assert sum(found["exchanges"]["costs"]) == pytest.approx(whole["totals"]["cost"])
    assert whole["rootExecution"]["contextSeries"]["callNumbers"] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("narrowed", "kinds"),
    [
        ("hasErrors: true", ["TOOL", "MODEL_CALL"]),
        ("hasErrors: true, kinds: [TOOL, PROMPT]", ["TOOL"]),
        ('toolName: "Agent"', ["DISPATCH"]),
        ('toolName: "claude-sonnet-4-5-20250929"', []),
        ("hasSkills: true, kinds: [SKILL, TOOL]", ["SKILL"]),
        ('executionId: "nobody"', []),
        ("kinds: []", []),
    ],
)
async def test_a_filter_narrows_the_records_and_not_what_can_be_chosen(lens, log, narrowed, kinds):
    fields = "series { kinds } records { totalCount } summary { recordCount unfilteredCount toolNames }"
    found = await trajectory(lens, log, fields, f"filter: {{ {narrowed} }}")

    assert found["series"]["kinds"] == kinds
    assert found["records"]["totalCount"] == found["summary"]["recordCount"] == len(kinds)
    assert found["summary"]["unfilteredCount"] == 16
    assert found["summary"]["toolNames"] == ["Agent", "Bash", "Grep", "Skill", "Write"]


async def test_a_subagent_has_a_trajectory_of_its_own(lens, log):
    child = (await lens.session(log, "executions { id }"))["executions"][1]
    fields = "executions { id } summary { recordCount modelCallCount toolCallCount failureCount }"

    assert await trajectory(lens, log, fields, f'executionId: "{child["id"]}"') == {
        "executions": [child],
        "summary": {"recordCount": 4, "modelCallCount": 2, "toolCallCount": 1, "failureCount": 0},
    }
    assert await trajectory(lens, log, fields, 'executionId: "nobody"') is None
    assert await trajectory(lens, SessionLog("absent"), fields) is None


async def test_records_come_by_page_or_by_id(lens, log):
    first = await trajectory(lens, log, "series { ids } records(first: 3) { pageInfo { endCursor } }")
    ids, cursor = first["series"]["ids"], first["records"]["pageInfo"]["endCursor"]
    second = await trajectory(lens, log, f'records(first: 2, after: "{cursor}") {{ nodes {{ id }} }}')
    assert [node["id"] for node in second["records"]["nodes"]] == ids[3:5]

    by_id = "query($ids: [ID!]!) { trajectoryRecords(ids: $ids) { id } }"
    found = await lens.query(by_id, ids=[ids[2], "nothing", ids[0], f"{ids[0]}.9"])
    assert found["trajectoryRecords"] == [{"id": ids[2]}, None, {"id": ids[0]}, None]
    assert await lens.error_code(by_id, ids=[ids[0]] * 501) == "LIMIT_EXCEEDED"


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("ROUNDING", [0]),
        ("ax.p", [2]),
        ("quokka", [14]),
        ("库存", [14]),
        ("it cart", [6, 10, 14]),
        ("100%", []),
        (" ", []),
    ],
)
async def test_find_names_the_very_record_that_holds_the_text(lens, log, text, places):
    found = await trajectory(lens, log, f'series {{ ids }} find(text: "{text}")')

    assert found["find"] == [found["series"]["ids"][place] for place in places]


async def test_a_fork_shows_what_it_inherited_and_is_not_charged_for_it(lens, log):
    fork = log.fork("fork")
    fork.prompt("Again.")
    fork.call("Done.")
    await lens.add(fork)

    found = await trajectory(lens, fork, "series { inherited } exchanges { costs }")

    assert found["series"]["inherited"][:2] == [1, 1]
    assert found["series"]["inherited"][-2:] == [0, 0]
    assert found["exchanges"]["costs"] == [None, None, (await lens.session(fork, "totals { cost }"))["totals"]["cost"]]


async def test_several_trajectories_take_as_many_statements_as_one_and_read_no_body(lens):
    logs = [session(f"session {number}") for number in range(4)]
    await lens.add(*logs)
    fields = "series { ids } records { nodes { turn { callNumber } toolCall { argsPreview } } }"

    async def statements(chosen):
        each = (f't{index}: trajectory(taskId: "{log.id}") {{ {fields} }}' for index, log in enumerate(chosen))
        with recorded_reads() as reads:
            await lens.query(f"{{ {' '.join(each)} }}")
        return reads

    one, several = await statements(logs[:1]), await statements(logs)
    assert len(several) == len(one)
    assert not [statement for statement in several if "packs" in statement or "blobs" in statement]
