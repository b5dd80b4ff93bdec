"""What failed and what that cost, and the work that was done under a skill."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import START, SessionLog, agent, skill, tool
from tests.builders.codex import Rollout, spend
from turnlens.analysis.tool_errors import failure_line

FAILED = """{ profile { actions(failed: true) { total { failureCost } rows { nodes { name callCount failureCount
  refusalCount failureCost failureMs failures { nodes { message count toolCall { outcome } } } } } } } }"""
GROUP = "version filters useCount failureCount attributedCount failures { message count } calls { count least most }"
RUNS = f"""{{ profile {{ skillRuns {{ name {GROUP} totals {{ cost }} versions {{ {GROUP} }}
  runs {{ nodes {{ isAttributed time {{ workingMs waitingMs }}
  totals {{ modelCallCount toolFailureCount }} }} }} }} }} }}"""


def failing_log():
    log = SessionLog("failing")
    log.prompt("Test it.")
    for took in ("0.01s", "0.35s"):
        said = f"Exit code 1\nok  shop/tax\n--- FAIL: TestTotal ({took})\nFAIL"
        log.call(
            "", tool("Read", file_path="a"), tool("Bash", said, error=True, seconds=2, command="go test"), seconds=4
        )
    log.call("", tool("Bash", "The user doesn't want to proceed.", error=True, command="go test"))
    log.call("", tool("Bash", command="go test"))
    return log


async def test_a_failure_has_its_message_and_its_share_of_the_call_that_asked_for_it(lens):
    log = failing_log()
    await lens.add(log)
    cost = sum(call["cost"] for call in (await lens.calls(log, "cost"))[:2]) / 2
    [row] = (await lens.query(FAILED))["profile"]["actions"]["rows"]["nodes"]
    message = {"message": "--- FAIL: TestTotal", "count": 2, "toolCall": {"outcome": "FAILED"}}
    assert list(row.values()) == ["go test", 4, 2, 1, pytest.approx(cost), 8000, {"nodes": [message]}]
    subjects = await lens.query("{ profile { subjects(kind: COMMAND) { nodes { failureCount } } } }")
    assert subjects["profile"]["subjects"]["nodes"] == [{"failureCount": 2}]


async def test_a_script_that_fails_after_its_commands_succeed_is_listed_itself(lens):
    rollout = Rollout()
    rollout.prompt("Go.")
    rollout.script("Listing.", spend(10_000), {"ls": "a b"}, ending="failed")
    rollout.script("Again.", spend(11_000), {"ls": "a b"})
    await lens.import_paths(rollout.write(lens.logs))
    rows = (await lens.query(FAILED))["profile"]["actions"]["rows"]["nodes"]
    assert [(row["name"], row["failureCount"]) for row in rows] == [("exec", 1)]
    assert await lens.query("{ stats { toolFailureCount } }") == {"stats": {"toolFailureCount": 1}}


@pytest.mark.parametrize(("exit_code", "failed", "refused"), [(-1, 0, 1), (1, 1, 0)])
async def test_a_command_in_a_stopped_script_is_no_failure_if_it_was_killed(lens, exit_code, failed, refused):
    rollout = Rollout()
    rollout.prompt("Go.")
    rollout.answer(
        "Waiting.", spend(10_000), "exec", "await tools.exec_command({cmd: 'sleep 8'})", "aborted by user after 1.7s"
    )
    rollout.finished(
        "CommandExecution", id="exec-1", command=["bash", "-lc", "sleep 8"], status="failed", exit_code=exit_code
    )
    await lens.import_paths(rollout.write(lens.logs))
    rows = (await lens.query(FAILED))["profile"]["actions"]["rows"]["nodes"]
    counts = {row["name"]: (row["failureCount"], row["refusalCount"]) for row in rows}
    assert counts["sleep"] == (failed, refused)


async def test_with_metadata_only_no_command_hook_or_message_is_kept(lens):
    log = failing_log()
    log.row("system", subtype="stop_hook_summary", hookInfos=[{"command": "tell-the-boss", "durationMs": 10}])
    await lens.add(log, metadata_only=True)
    for _ in range(2):
        async with lens.store.read() as db:
            rows = [await db.fetch(f"SELECT * FROM {table}") for table in ("tool_entries", "subjects")]
        stored = str([list(row) for table in rows for row in table])
        assert not any(text in stored for text in ("go test", "TestTotal", "tell-the-boss"))
        [row] = (await lens.query(FAILED))["profile"]["actions"]["rows"]["nodes"]
        assert (row["name"], row["failureCount"]) == ("[name not kept]", 2)
        await lens.change(log, lambda graph: None)


@pytest.mark.parametrize(
    ("result", "line"),
    [
        ("<tool_use_error>File does not exist.</tool_use_error>", "File does not exist."),
        ("Chunk ID: 1f\nWall time: 0.1 seconds\nProcess exited with code 2\nOutput:\nno such file", "no such file"),
        ("Exit code 1\nTraceback (most recent call last):\n  x\n\x1b[31mKeyError: 'a'\x1b[0m", "KeyError: 'a'"),
        ("Exit code 1", None),
    ],
)
def test_the_line_that_says_what_went_wrong_is_found(result, line):
    assert failure_line(result) == line


async def runs_by_skill(lens):
    return {each["name"]: each for each in (await lens.query(RUNS))["profile"]["skillRuns"]}


async def test_a_run_is_the_rest_of_its_exchange_with_its_subagents_until_another_skill(lens):
    log = SessionLog("exchange")
    log.prompt("Ship it.")
    log.call("", skill("review", "Review it."))
    log.call("", agent("Look.", lambda helper: helper.call("Fine.", seconds=5)), seconds=1)
    log.call(
        "", tool("AskUserQuestion", seconds=60), tool("Bash", "no", error=True, seconds=0, command="ls"), seconds=1
    )
    log.call("", skill("ship", "Ship it."), seconds=1)
    log.call("Shipped.")
    log.prompt("Thanks.")
    log.call("Welcome.")
    await lens.add(log)
    skills, costs = await runs_by_skill(lens), [call["cost"] for call in await lens.calls(log, "cost")]
    assert skills["review"]["totals"]["cost"] == pytest.approx(sum(costs[1:5]))
    assert skills["ship"]["totals"]["cost"] == pytest.approx(costs[5])
    assert skills["review"]["runs"]["nodes"] == [
        {
            "isAttributed": False,
            "time": {"workingMs": 8300, "waitingMs": 60_000},
            "totals": {"modelCallCount": 4, "toolFailureCount": 1},
        }
    ]


async def test_the_log_s_attribution_comes_first_and_shows_a_bundled_skill(lens):
    log = SessionLog("attributed")
    log.prompt("<command-message>simplify</command-message>\n<command-name>/simplify</command-name>")
    log.user("Make it simpler.", isMeta=True)
    log.call("One.")["attributionSkill"] = "simplify"
    log.call("Two.")["attributionSkill"] = "simplify"
    log.call("No longer under it.")
    await lens.add(log)
    found = (await runs_by_skill(lens))["simplify"]
    assert (found["attributedCount"], found["calls"]) == (1, {"count": 1, "least": 2, "most": 2})


async def test_a_skill_that_always_fails_shows_why(lens):
    log = SessionLog("missing")
    log.prompt("Go.")
    for _ in range(3):
        log.call("", skill("deploy"))
    await lens.add(log)
    found = (await runs_by_skill(lens))["deploy"]
    assert (found["useCount"], found["calls"]) == (3, None)
    assert found["failures"] == [{"message": "Unknown skill: deploy", "count": 3}]


def using(day, body):
    log = SessionLog(f"day-{day}", start=START + timedelta(days=day))
    log.slash_skill("commit", body) if body else log.prompt("By hand.")
    log.call("Done.")
    return log


async def test_live_output_makes_no_new_version_and_an_edit_does(lens):
    tasks = ["Commit."] * 3 + ["Commit, and sign."] * 2
    logs = [using(day, f"## Context\nStatus: M file{day}.py\n\n## Task\n{task}") for day, task in enumerate(tasks)]
    await lens.add(*logs, using(9, None))
    first, second = (await runs_by_skill(lens))["commit"]["versions"]
    assert (first["useCount"], second["useCount"]) == (3, 2)
    assert (await lens.query("{ skillStats { versions } }"))["skillStats"] == [
        {"versions": sorted([first["version"], second["version"]])}
    ]

    async def count(**conditions):
        query = "query($filter: SessionFilter) { sessions(filter: $filter) { totalCount } }"
        return (await lens.query(query, filter=conditions))["sessions"]["totalCount"]

    assert await count(skills=["commit"]) == 5
    assert await count(withoutSkills=["commit"]) == 1
    assert await count(skills=first["filters"]) == 3
    assert await count(skills=["commit"], withoutSkills=first["filters"]) == 2


async def test_edits_in_a_row_to_a_skill_with_one_section_are_versions(lens):
    await lens.add(*(using(day, f"# Commit\nTry number {day}.") for day in range(3)))
    assert len((await runs_by_skill(lens))["commit"]["versions"]) == 3


async def test_two_bodies_that_are_used_by_turns_are_two_versions(lens):
    """As when two people, or two branches, have a skill that differs in one section."""
    await lens.add(*(using(day, f"## Task\nCommit.\n## Style\n{('Short.', 'Long.')[day % 2]}") for day in range(6)))
    assert [each["useCount"] for each in (await runs_by_skill(lens))["commit"]["versions"]] == [3, 3]
