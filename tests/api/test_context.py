"""What a call was sent, what changed, and what it cost."""

import pytest

from tests.builders.claude_code import TOOL_SCHEMAS, SessionLog, agent, tool
from tests.support.lens import EXAMPLES


def reading(**options):
    log = SessionLog("reading", **options)
    log.prompt("Fix the cart.")
    log.call("Reading.", tool("Read", "def total(): ...\n" * 400, file_path="cart.py"))
    log.call("Testing.", tool("Bash", "1 failed", command="pytest"), agent("Look.", lambda h: h.call("Found.")))
    log.call("Fixed.")
    return log


async def test_the_parts_add_up_in_every_example(lens):
    await lens.import_paths(EXAMPLES)
    sessions = await lens.everything()
    assert {session["source"] for session in sessions.values()} == {
        "ATIF",
        "CLAUDE_JSONL",
        "CODEX",
        "OPENCODE_DB",
        "KUN",
        "GEMINI",
    }
    for task_id, session in sessions.items():
        assert sum(share["cost"] for share in session["costBreakdown"]) == pytest.approx(session["totals"]["cost"])
        for call in await lens.calls(task_id, "usage { prompt } contextBreakdown { tokens }"):
            assert sum(share["tokens"] for share in call["contextBreakdown"]) == (call["usage"] or {}).get("prompt", 0)
        fields = "executions { contextSeries { promptTokens layers { tokens } } }"
        for series in (each["contextSeries"] for each in (await lens.session(task_id, fields))["executions"]):
            stacks = zip(*(layer["tokens"] for layer in series["layers"]), strict=True)
            assert list(map(sum, stacks)) == series["promptTokens"]


async def test_the_dearest_item_leads_to_the_tool_call_that_brought_it_in(lens):
    log = reading()
    await lens.add(log)
    fields = "contextItems(first: 1) { nodes { callCount tokenCountIsMeasured toolCall { args } turn { turnIndex } } }"
    assert (await lens.session(log, fields))["contextItems"]["nodes"] == [
        {
            "callCount": 2,
            "tokenCountIsMeasured": True,
            "toolCall": {"args": {"file_path": "cart.py"}},
            "turn": {"turnIndex": 1},
        }
    ]
    last = (await lens.calls(log, "contextBreakdown { category parts { label } }"))[-1]
    [results] = [share for share in last["contextBreakdown"] if share["category"] == "TOOL_RESULT"]
    assert [part["label"] for part in results["parts"]] == ["Read", "Agent", "Bash"]


async def test_a_captured_request_has_its_system_prompt_tools_and_options(lens):
    log = reading(capture=True)
    await lens.add(log)
    fields = """contextProvenance options inputMessages(first: 2) { nodes { role text } }
      toolSchemas { name tokenCount callCount definition } mcpServerSchemas { name toolCount callCount }
      contextBreakdown { category tokens }"""
    call = (await lens.calls(log, fields))[0]
    assert (call["contextProvenance"], call["options"]["max_tokens"]) == ("CAPTURED", 32_000)
    assert call["inputMessages"]["nodes"] == [
        {"role": "SYSTEM", "text": "You are a coding agent."},
        {"role": "USER", "text": "Fix the cart."},
    ]
    assert [each["definition"] for each in call["toolSchemas"]] == TOOL_SCHEMAS
    assert {each["name"] for each in call["toolSchemas"] if each["callCount"]} == {"Read", "Bash", "Agent"}
    assert call["mcpServerSchemas"] == [{"name": "tracker", "toolCount": 1, "callCount": 0}]
    shares = {share["category"]: share["tokens"] for share in call["contextBreakdown"]}
    assert shares["TOOL_SCHEMAS"] == sum(each["tokenCount"] for each in call["toolSchemas"])
    assert "UNLOGGED" not in shares


DIFF = "keptCount added { nodes { preview } } dropped { totalCount } systemPromptDiff toolsDiff optionsDiff"


async def test_a_diff_shows_what_was_added_and_what_a_compaction_dropped(lens):
    log = SessionLog(capture=True)
    log.prompt("First.")
    log.call("One.")
    log.prompt("Second.")
    log.system += "\nBe brief."
    log.call("Two.")
    log.compact("So far: two.")
    log.call("Three.")
    await lens.add(log)
    calls = await lens.calls(log, f"id purpose inputDiff {{ {DIFF} }}")
    first, second, third = (call for call in calls if call["purpose"] == "CONVERSATION")
    assert second["inputDiff"] == {
        "keptCount": 1,
        "added": {"nodes": [{"preview": "One."}, {"preview": "Second."}]},
        "dropped": {"totalCount": 0},
        "systemPromptDiff": "--- before\n+++ after\n@@ -1 +1,2 @@\n You are a coding agent.\n+Be brief.",
        "toolsDiff": "",
        "optionsDiff": "",
    }
    assert (third["inputDiff"]["keptCount"], third["inputDiff"]["dropped"]) == (0, {"totalCount": 3})
    query = f"query($id: ID!, $other: ID) {{ turn(id: $id) {{ inputDiff(against: $other) {{ {DIFF} }} }} }}"
    backwards = (await lens.query(query, id=first["id"], other=second["id"]))["turn"]["inputDiff"]
    assert (backwards["added"], backwards["dropped"]) == ({"nodes": []}, {"totalCount": 2})
    assert await lens.error_code(query, id=first["id"], other="nonsense") == "BAD_ARGUMENT"


async def test_a_cleared_result_is_altered_and_not_dropped(lens):
    log = SessionLog()
    log.prompt("Go.")
    read = tool("Read", "long " * 500)
    log.call("", read)
    log.call("Seen.")
    log.row("system", subtype="microcompact_boundary", microcompactMetadata={"compactedToolIds": [read.id]})
    log.prompt("More.")
    log.call("Done.")
    await lens.add(log)
    fields = "inputDiff { dropped { totalCount } altered { before { byteCount } after { toolCall { toolName } } } }"
    assert (await lens.calls(log, fields))[-1]["inputDiff"] == {
        "dropped": {"totalCount": 0},
        "altered": [{"before": {"byteCount": 2500}, "after": {"toolCall": {"toolName": "Read"}}}],
    }


async def test_calls_of_two_sessions_are_compared_by_content(lens):
    log = reading()
    fork = log.fork("fork")
    fork.prompt("Again.")
    fork.call("Again.")
    await lens.add(log, fork)
    ours, theirs = [(await lens.calls(each, "id inputMessagesCount"))[-1] for each in (fork, log)]
    query = f"query($id: ID!, $other: ID) {{ turn(id: $id) {{ inputDiff(against: $other) {{ {DIFF} }} }} }}"
    diff = (await lens.query(query, id=ours["id"], other=theirs["id"]))["turn"]["inputDiff"]
    assert diff["keptCount"] == theirs["inputMessagesCount"]
    assert diff["added"]["nodes"] == [{"preview": "Fixed."}, {"preview": "Again."}]


async def test_a_break_longer_than_the_cache_shows_as_a_rebuild(lens):
    log = reading()
    log.prompt("Back.", after=3600)
    log.call("Welcome.")
    await lens.add(log)
    *_, before, after = await lens.calls(log, "usage { cacheRead cacheWrite } cacheRebuild { tokens extraCost cause }")
    cached = before["usage"]["cacheRead"] + before["usage"]["cacheWrite"]
    extra = pytest.approx(cached * (3.75 - 0.3) / 1e6)
    assert after["cacheRebuild"] == {"tokens": cached, "extraCost": extra, "cause": "IDLE"}
    totals = (await lens.session(log, "totals { cacheRebuilds { count tokens extraCost } }"))["totals"]
    assert totals == {"cacheRebuilds": {"count": 1, "tokens": cached, "extraCost": extra}}
