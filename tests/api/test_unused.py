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
