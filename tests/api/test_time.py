"""Running is told from waiting, and the parts of time add up to their whole."""

import json
import random
from datetime import timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, agent, tool
from tests.builders.codex import Rollout, spend
from tests.support.lens import rounded

SPANS = ("modelMs", "toolMs", "waitingMs", "hookMs", "subagentMs", "unknownMs", "idleMs")
TIME = f"{' '.join(SPANS)} parts {{ activity ms }}"
CALL = "toolCalls { timing runMs runningOrWaitingMs waitingMs durationMs }"


def stamp(moment):
    return moment.isoformat(timespec="milliseconds")


def asked(log, command, *, waits, runs, source="user_temporary"):
    """A command as recent versions log it: with its real start, and who allowed it."""
    call = tool("Bash", seconds=waits + runs, command=command)
    log.call("", call, seconds=1)
    log.records[-1]["permissionDecision"] = {"decision": "accept", "source": source}
    log.line("call-started", toolUseId=call.id, timestamp=stamp(log.now - timedelta(seconds=runs)))


def stop(log, *seconds, command="notify"):
    log.wait(max(seconds))
    log.row(
        "system",
        subtype="stop_hook_summary",
        hookInfos=[{"command": command, "durationMs": each * 1000} for each in seconds],
    )


def waits_log():
    log = SessionLog("waits")
    log.prompt("Build it.")
    asked(log, "make", waits=12, runs=4)
    log.call("Built.", seconds=1)
    stop(log, 3)
    log.prompt("Check it.")
    log.call("", tool("Bash", "The user doesn't want to proceed.", error=True, seconds=6, command="pytest"), seconds=1)
    log.records[-1]["toolDenialByPerson"] = True
    log.prompt("Lint instead.")
    asked(log, "ruff", waits=0.1, runs=5, source="config")
    log.call("Clean.", seconds=1)
    stop(log, 3)
    return log


async def parts(lens, log):
    time = (await lens.session(log, f"timeBreakdown {{ {TIME} }}"))["timeBreakdown"]
    return {part["activity"]: part["ms"] for part in time["parts"]}


async def tool_calls(lens, log):
    return [tuple(call.values()) for turn in await lens.calls(log, CALL) for call in turn["toolCalls"]]


async def test_logged_waits_runs_and_hooks_are_told_apart(lens):
    log = waits_log()
    await lens.add(log)
    assert await parts(lens, log) == {"MODEL": 5000, "TOOL": 9100, "WAITING": 18_000, "HOOK": 6000, "IDLE": 10_000}
    assert await tool_calls(lens, log) == [
        ("LOGGED", 4000, 0, 12_000, 4000),
        ("LOGGED", None, 0, 6000, 6000),
        ("LOGGED", 5000, 0, 0, 5000),
    ]
    fields = "subjects(orderBy: SHARE) { nodes { kind name timeMs runMs waitingMs failureCount } }"
    subjects = (await lens.query(f"{{ profile(measure: TIME) {{ {fields} }} }}"))["profile"]["subjects"]["nodes"]
    assert {tuple(each.values()) for each in subjects} == {
        ("HOOK", "Stop: notify", 6000, 6000, 0, 0),
        ("OUTPUT", "output", 5000, None, 0, 0),
        ("COMMAND", "ruff", 5000, 5000, 0, 0),
        ("COMMAND", "make", 4000, 4000, 12_000, 0),
        ("COMMAND", "pytest", 0, None, 6000, 0),
    }
    assert "HOOK" not in str(
        await lens.query("{ profile { kinds { kind } tree { path } timeline { layers { key } } } }")
    )


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (tool("Edit", seconds=761 * 60, file_path="a.py"), ("UNCLEAR", None, 30_000, 761 * 60_000 - 30_000)),
        (tool("Edit", seconds=0.1, file_path="a.py"), ("INFERRED", 100, 0, 0)),
        (tool("Bash", seconds=600, command="git add ."), ("UNCLEAR", None, 120_000, 480_000)),
        (tool("Bash", seconds=600, command="make", timeout=600_000), ("UNCLEAR", None, 600_000, 0)),
        (tool("mcp__docs__find", seconds=9000), ("UNCLEAR", None, 9_000_000, 0)),
        (tool("AskUserQuestion", seconds=40), ("LOGGED", None, 0, 40_000)),
    ],
)
async def test_only_what_is_safe_is_inferred(lens, call, expected):
    log = SessionLog("old")
    log.prompt("Go.")
    log.call("", call)
    await lens.add(log)
    assert [each[:4] for each in await tool_calls(lens, log)] == [expected]


async def test_each_exchange_has_its_own_split(lens):
    log = waits_log()
    await lens.add(log)
    prompts = "turns(filter: { kinds: [PROMPT] }) { nodes { exchangeTime { toolMs waitingMs hookMs } } }"
    found = (await lens.session(log, prompts))["turns"]["nodes"]
    assert [tuple(each["exchangeTime"].values()) for each in found] == [
        (4000, 12_000, 3000),
        (0, 6000, 0),
        (5100, 0, 3000),
    ]


async def test_nobody_is_waited_for_where_nobody_is_asked(lens):
    log = SessionLog("unattended")
    log.prompt("Go.")["permissionMode"] = "bypassPermissions"
    log.call("", tool("Bash", seconds=50, command="make"))
    await lens.add(log)
    assert await tool_calls(lens, log) == [("INFERRED", 50_000, 0, 0, 50_000)]


async def test_progress_lines_show_a_start_and_their_absence_a_short_run(lens):
    log, slow = SessionLog("progress"), tool("Bash", seconds=100, command="make")
    log.prompt("Go.")
    log.call("", slow)
    data = {"type": "bash_progress", "elapsedTimeSeconds": 2}
    log.row("progress", data=data, parentToolUseID=slow.id, timestamp=stamp(log.now - timedelta(seconds=18)))
    log.call("", tool("Bash", seconds=100, command="git add ."))
    await lens.add(log)
    assert await tool_calls(lens, log) == [
        ("LOGGED", 20_000, 0, 80_000, 100_000),
        ("INFERRED", 3000, 0, 97_000, 100_000),
    ]


async def test_a_call_that_is_queued_behind_another_is_not_waiting_for_the_person(lens):
    log = SessionLog("queued")
    log.prompt("Go.")
    log.call("", tool("Bash", seconds=100, command="make"), tool("Edit", seconds=100.1, file_path="a.py"))
    await lens.add(log)
    assert [each[:4] for each in await tool_calls(lens, log)] == [
        ("UNCLEAR", None, 100_000, 0),
        ("INFERRED", 100, 0, 0),
    ]


async def test_a_subagent_that_waits_keeps_the_session_waiting_and_retries_are_apart(lens):
    log = SessionLog("nested")
    log.prompt("Go.")
    log.call(
        "", agent("Ask.", lambda helper: helper.call("", tool("AskUserQuestion", seconds=60), seconds=2)), seconds=1
    )
    log.call("Done.", retries=[529], seconds=1)
    await lens.add(log)
    found = await parts(lens, log)
    assert (found["WAITING"], found["SUBAGENT"], found["MODEL"]) == (60_000, 2100, 2000)
    assert found["RETRY"] > 0


async def test_commands_and_hooks_have_their_spread_and_an_unclear_one_says_so(lens):
    log = waits_log()
    asked(log, "make", waits=0, runs=10)
    log.call("", tool("Bash", seconds=20, command="npm test"))
    await lens.add(log)
    fields = "rows { nodes { name callCount unclearCount runTimes { total median p95 } } }"
    rows = (await lens.query(f"{{ profile {{ actions {{ {fields} }} }} }}"))["profile"]["actions"]["rows"]["nodes"]
    assert [(*list(row.values())[:3], *(row["runTimes"] or {}).values()) for row in rows] == [
        ("npm test", 1, 1, 20_000, 20_000, 20_000),
        ("make", 2, 0, 14_000, 7000, 10_000),
        ("Stop: notify", 2, 0, 6000, 3000, 3000),
        ("ruff", 1, 0, 5000, 5000, 5000),
        ("pytest", 1, 0),
    ]


def work_at_random(log, rng, depth=0):
    for _ in range(rng.randint(1, 6)):
        tools = [
            rng.choice(
                [
                    tool("Bash", "no", error=rng.random() < 0.3, seconds=seconds, command=rng.choice(["make", "ls"])),
                    tool("Edit", seconds=seconds, file_path="a.py"),
                    tool("AskUserQuestion", seconds=seconds),
                    tool("mcp__docs__find", rng.choice(["found", None]), seconds=seconds),
                ]
            )
            for seconds in rng.choices([0.1, 2, 20, 400, 2000], k=rng.randint(0, 3))
        ]
        if depth < 2 and rng.random() < 0.3:
            tools.append(
                agent("Help.", lambda helper: work_at_random(helper, rng, depth + 1), background=rng.random() < 0.4)
            )
        log.call("Working.", *tools, retries=[529] * rng.randint(0, 1))
        if rng.random() < 0.3:
            asked(log, "make", waits=rng.choice([0, 50]), runs=rng.choice([1, 700]))
        if not depth and rng.random() < 0.4:
            stop(log, rng.randint(1, 9), 2)
            log.prompt("More.", after=rng.choice([1, 5000]))


async def test_the_parts_of_time_add_up_to_their_whole(lens):
    rng, logs = random.Random(25), [SessionLog(f"random-{number}") for number in range(12)]
    for log in logs:
        log.prompt("Go.")
        work_at_random(log, rng)
    await lens.add(*logs)

    whole_ms = 0
    for log in logs:
        fields = f"durationMs timeBreakdown {{ {TIME} }} turns(first: 500) {{ nodes {{ timeBreakdown {{ {TIME} }} }} }}"
        executions = (await lens.session(log, f"executions {{ {fields} }}"))["executions"]
        whole_ms += executions[0]["durationMs"]
        for execution in executions:
            time, turns = execution["timeBreakdown"], [each["timeBreakdown"] for each in execution["turns"]["nodes"]]
            assert sum(time[span] for span in SPANS) == execution["durationMs"]
            assert sum(part["ms"] for part in time["parts"]) == execution["durationMs"]
            assert all(part["ms"] > 0 for part in time["parts"])
            assert all(sum(turn[span] for turn in turns if turn) == time[span] for span in SPANS)

    async def profile(**period):
        subjects = "nodes { timeMs sessions { nodes { timeMs } } }"
        fields = f"time {{ {' '.join(SPANS)} }} tree {{ timeMs }} subjects {{ {subjects} }}"
        totals = "actions { total { callCount failureCount failureMs runMs waitingMs runningOrWaitingMs } }"
        query = f"query($period: Period) {{ profile(period: $period, measure: TIME) {{ {fields} {totals} }} }}"
        found = rounded(await lens.query(query, period=period))["profile"]
        subjects = found["subjects"]["nodes"]
        assert found["tree"][0]["timeMs"] == sum(each["timeMs"] for each in subjects)
        assert all(each["timeMs"] == sum(part["timeMs"] for part in each["sessions"]["nodes"]) for each in subjects)
        return found["time"] | found["tree"][0] | {f"all {key}": n for key, n in found["actions"]["total"].items()}

    whole = await profile()
    assert sum(whole[span] for span in SPANS) == whole_ms
    assert all(whole[span] for span in ("waitingMs", "hookMs", "subagentMs"))
    for seconds in (437, 2701, 6011):
        cut = stamp(START + timedelta(seconds=seconds))
        before, after = await profile(until=cut), await profile(since=cut)
        assert {key: before[key] + after[key] for key in whole} == whole


async def test_a_subject_leads_down_to_the_calls_that_took_its_time(lens):
    await lens.add(waits_log())
    items = "sessions { nodes { items { nodes { timeMs toolCall { argsPreview } } } } }"
    found = await lens.query(f"{{ profile(measure: TIME) {{ subjects {{ nodes {{ name {items} }} }} }} }}")
    items = {
        each["name"]: each["sessions"]["nodes"][0]["items"]["nodes"] for each in found["profile"]["subjects"]["nodes"]
    }
    assert items["make"] == [{"timeMs": 4000, "toolCall": {"argsPreview": "make"}}]
    assert items["Stop: notify"] == [{"timeMs": 3000, "toolCall": None}] * 2


async def test_a_script_is_not_running_while_a_tool_of_its_own_waits_for_the_person(lens):
    rollout = Rollout()

    def run(_):
        asked_at = rollout.clock.now
        rollout.clock.tick(60_000)
        ran = {"type": "CommandExecution", "id": "exec-1", "command": ["make"], "duration": {"secs": 2, "nanos": 0}}
        rollout.event("item_completed", item=ran, started_at_ms=asked_at, completed_at_ms=rollout.clock.now)

    rollout.prompt("Go.")
    rollout.answer("", spend(100), "exec", "make()", "Script completed\nWall time 61.2 seconds\nOutput:\n", run)
    await lens.import_paths(rollout.write(lens.logs))
    found = await parts(lens, rollout)
    assert (found.get("WAITING"), found["TOOL"]) == (58_000, 2800)
    row = json.loads((await lens.http.get("/export/tool-calls.jsonl")).text)
    assert (row["runMs"], row["waitingMs"]) == (3200, 58_000)


async def test_a_hook_counts_once_when_a_later_copy_lacks_the_call_before_it(lens):
    log = SessionLog("trimmed")
    log.prompt("Go.")
    log.call("One.")
    lost = len(log.records)
    stop(log, 3)
    log.prompt("More.")
    log.call("Two.")
    await lens.add(log)
    del log.records[:lost]
    log.prompt("Again.")
    log.call("Three.")
    await lens.add(log)
    hooks = "actions(kind: HOOK) { total { callCount runMs } }"
    found = await lens.query(f"{{ stats {{ modelCallCount }} profile {{ {hooks} }} }}")
    assert found["stats"]["modelCallCount"] == 3
    assert found["profile"]["actions"]["total"] == {"callCount": 1, "runMs": 3000}
