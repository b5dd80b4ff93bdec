"""What was never used leads to the sessions that add up to it."""

import pytest

from tests.builders.claude_code import SessionLog, tool

UNUSED = """{ profile {
  unused(kind: STARTUP) { cost tokens }
  subjects(kind: STARTUP, unused: true) { nodes { name sessionCount unusedCost unusedTokens
    sessions(unused: true) { nodes { session { taskId } cost share } } } }
} }"""


async def test_only_the_sessions_that_never_used_a_subject_make_its_unused_cost(lens):
    reads, runs = SessionLog("reads", capture=True), SessionLog("runs", capture=True)
    for log, call in ((reads, tool("Read", file_path="cart.py")), (runs, tool("Bash", command="ls"))):
        log.prompt("Go.")
        log.call("", call)
        log.call("Done.")
    await lens.add(reads, runs)

    profile = (await lens.query(UNUSED))["profile"]
    subjects = profile["subjects"]["nodes"]
    [schema] = [each for each in subjects if each["name"] == "tool schema: Read"]
    assert schema["sessionCount"] == 2
    assert schema["sessions"]["nodes"] == [
        {"session": {"taskId": runs.id}, "cost": pytest.approx(schema["unusedCost"]), "share": pytest.approx(1)}
    ]
    assert profile["unused"] == {
        "cost": pytest.approx(sum(each["unusedCost"] for each in subjects)),
        "tokens": sum(each["unusedTokens"] for each in subjects),
    }


@pytest.mark.parametrize("capture", [False, True])
async def test_a_server_is_one_subject_however_its_name_is_spelled(lens, capture):
    names = ["claude.ai Linear", "Design Kit", "plugin:shop:stock"]
    blocks = [f"## {name}\nUse it well.\n\n## Usage\nAsk first.\n## More tips\nBe brief." for name in names]
    log = SessionLog(capture=capture)
    log.prompt("Go.")
    log.attach("mcp_instructions_delta", "\n\n".join(blocks), addedNames=names, addedBlocks=blocks)
    log.call("", tool("mcp__plugin_shop_stock__count"), tool("ReadMcpResourceTool", server="Design Kit"))
    log.call("Done.")
    await lens.add(log)

    found = await lens.query("{ profile { subjects(kind: MCP_SERVER) { nodes { name useCount unusedCost } } } }")
    servers = [each for each in found["profile"]["subjects"]["nodes"] if each["name"] != "tracker"]  # The builder's.
    assert {each["name"]: (each["useCount"], bool(each["unusedCost"])) for each in servers} == {
        "claude_ai_Linear": (0, True),
        "Design_Kit": (1, False),
        "plugin_shop_stock": (1, False),
    }
