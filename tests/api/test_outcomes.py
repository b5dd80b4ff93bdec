"""A tool call, a dispatch and a subagent end as they really did, by one rule for every source."""

import json

import pytest

from tests.builders import atif, gemini
from tests.builders.claude_code import SessionLog, agent, tool
from tests.builders.codex import Rollout, spend

COUNTS = """{ stats { toolFailureCount toolRefusalCount } toolStats { failureCount refusalCount }
  sessions { nodes { toolCalls { nodes { outcome } } failed: toolCalls(outcome: FAILED) { totalCount } } } }"""
REFUSAL = "The user doesn't want to proceed with this tool use."


def in_claude_code(folder):
    log = SessionLog()
    log.prompt("Test it.")
    for said, error in (("Passed.", False), ("Exit code 1", True), (REFUSAL, True)):
        log.call("", tool("Bash", said, error=error, command="pytest"))
    log.write(folder)


def in_codex(folder):
    log = Rollout("legacy")
    log.prompt("Test it.")
    for said in (
        "Wall time: 1\nProcess exited with code 0\nOutput:",
        "Wall time: 1\nProcess exited with code 1\nOutput:",
        "aborted by user",
    ):
        log.answer("", spend(100), "exec_command", {"cmd": "pytest"}, said)
    log.write(folder)


def in_codex_scripts(folder):
    log = Rollout()
    log.prompt("Test it.")
    for ending in (
        {"exit_code": 0},
        {"exit_code": 1},
        {"status": "declined", "aggregated_output": "exec command rejected by user"},
    ):

        def run(call_id, ending=ending):
            log.finished("CommandExecution", id=f"exec-{call_id}", command=["pytest"], **ending)

        log.answer("", spend(100), "exec", "run()", "Script completed", run)
    log.write(folder)


def in_gemini(folder):
    chat = gemini.Chat()
    chat.user("Test it.")
    refused = gemini.Tool("run_shell_command", {"command": "pytest"}, "No.", "cancelled")
    chat.answer("", gemini.shell("pytest"), gemini.shell("pytest", exit_code=1), refused)
    chat.write(folder)


def in_atif(folder):
    endings = (("Passed.", False), ("[The command completed with exit code 1.]", False), (REFUSAL, True))
    tools = (atif.tool("execute_bash", said, error=error, command="pytest") for said, error in endings)
    atif.Trajectory().user().agent("", *tools).write(folder)


@pytest.mark.parametrize("write", [in_claude_code, in_codex, in_codex_scripts, in_gemini, in_atif])
@pytest.mark.parametrize("metadata_only", [False, True])
async def test_an_exit_code_is_a_failure_and_a_refusal_is_not(lens, write, metadata_only):
    write(lens.logs)
    await lens.import_paths(lens.logs, metadata_only=metadata_only)
    found = await lens.query(COUNTS)
    (session,) = found["sessions"]["nodes"]
    assert [call["outcome"] for call in session["toolCalls"]["nodes"]] == ["SUCCEEDED", "FAILED", "REFUSED"]
    assert (found["stats"], session["failed"]) == ({"toolFailureCount": 1, "toolRefusalCount": 1}, {"totalCount": 1})
    assert found["toolStats"][0] == {"failureCount": 1, "refusalCount": 1}


async def test_a_refusal_alone_is_no_error_of_a_session_or_a_skill(lens):
    log = SessionLog()
    log.prompt("Audit it.")
    log.call("", tool("Skill", REFUSAL, error=True, skill="audit"))
    await lens.add(log)
    found = await lens.query("{ sessions(filter: {hasErrors: true}) { totalCount } skillStats { failureCount } }")
    assert found == {"sessions": {"totalCount": 0}, "skillStats": [{"failureCount": 0}]}


async def test_a_subagent_ends_as_its_dispatch_did(lens):
    chat = gemini.Chat()
    chat.user("Go.")
    for ending in ("GOAL", "ERROR"):
        chat.answer("", chat.delegate(ending, lambda child: child.answer("", gemini.read("a")), ending=ending))
    chat.add("error", "[API Error: refused]")
    chat.write(lens.logs)
    await lens.import_paths(lens.logs)
    fields = "bridges { dispatchToolCall { outcome } responseExecution { status } } totals { failedCallCount }"
    session = await lens.session(chat, fields)
    endings = [
        (each["dispatchToolCall"]["outcome"], each["responseExecution"]["status"]) for each in session["bridges"]
    ]
    assert endings == [("SUCCEEDED", "COMPLETED"), ("FAILED", "FAILED")]
    assert session["totals"] == {"failedCallCount": 1}


async def test_each_codex_dispatch_has_its_own_run_and_what_the_parent_was_told(lens):
    parent = Rollout("legacy")
    parent.prompt("Go.")
    longer, shorter = parent.spawn("Look.", spend(100)), parent.spawn("Count.", spend(110))
    longer.answer("Looked.", spend(1000))
    longer.prompt("After the parent's log ends.")
    longer.answer("Again.", spend(5000))
    shorter.answer("Counting.", spend(300), "exec_command", {"cmd": "wc"})
    report = json.dumps({"agent_id": shorter.id, "status": {"completed": "Seven."}})
    parent.say("user", f"<subagent_notification>{report}</subagent_notification>")
    parent.answer("", spend(120), "spawn_agent", {"message": "More."}, "collab spawn failed: too many")
    for each in (parent, longer, shorter):
        each.write(lens.logs)
    await lens.import_paths(lens.logs)
    session = await lens.session(
        parent, "warnings { code } bridges { status responseContent traceIsMissing totals { usage { prompt } } }"
    )
    told = [
        (each["status"], each["responseContent"], each["totals"] and each["totals"]["usage"]["prompt"])
        for each in session["bridges"]
    ]
    assert told == [
        ("COMPLETED", "Looked.", 1000),
        ("COMPLETED", "Seven.", 300),
        ("FAILED", "collab spawn failed: too many", None),
        ("COMPLETED", "Again.", 5000),
    ]
    assert not any(each["traceIsMissing"] for each in session["bridges"])
    assert session["warnings"] == [{"code": "PARTIAL_TRACE"}]


async def test_a_warning_counts_the_traces_that_the_totals_lack_and_not_those_of_the_original(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", agent("Look.", lambda helper: helper.call("Seen.")))
    fork = log.fork("fork")
    fork.call("", agent("Count.", lambda helper: helper.call("Seven.")), tool("Agent", None, prompt="Never answers."))
    fork.subagents.clear()
    fields = "totals { missingTraceCount } warnings { parameters } bridges { inherited traceIsMissing }"
    for arriving, count in ((fork, 3), (log, 2)):
        await lens.add(arriving)
        session = await lens.session(fork, fields)
        assert (session["totals"], session["warnings"]) == (
            {"missingTraceCount": count},
            [{"parameters": {"count": count}}],
        )
    assert session["bridges"][0] == {"inherited": True, "traceIsMissing": False}


async def test_a_slash_command_that_opens_a_session_is_a_use(lens):
    log = SessionLog()
    log.prompt("<command-name>/tidy</command-name>")
    log.user("Tidy the code.", isMeta=True)
    log.call("Tidied.")
    await lens.add(log)
    found = await lens.query("{ profile { subjects { nodes { name useCount } } } }")
    assert {"name": "/tidy", "useCount": 1} in found["profile"]["subjects"]["nodes"]
