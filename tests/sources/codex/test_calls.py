"""Calls, tools and contexts within one Codex thread."""

import pytest

from tests.builders.codex import Rollout, spend
from tests.sources.inspection import attempts, calls, codes, kinds, read_one, sent, sent_texts, skill_events
from turnlens.sources.codex import ADAPTER
from turnlens.transcript import Category, ContentState, Usage

EVERY_STYLE = pytest.mark.parametrize("style", ["paginated", "legacy", "early"])


@EVERY_STYLE
def test_each_call_is_counted_once_with_its_own_items(style, tmp_path):
    log = Rollout(style)
    log.say("user", "<environment_context>bash</environment_context>")
    log.prompt("Go.")
    log.answer("Looking.", spend(100, 30, 60, 10), "exec_command", {"cmd": "ls"}, "a.py")
    log.answer("Done.", spend(150))
    root = read_one(log.write(tmp_path)).root
    assert kinds(root) == ["context", "prompt", "model_call", "model_call"]
    assert [(turn.message.text, turn.call.usage) for turn in calls(root)] == [
        ("Looking.", Usage(40, 20, 10, 60)),
        ("Done.", Usage(150, 20, 0)),
    ]
    assert sent_texts(root)[1:] == ["Go.", "Looking.", "a.py"]


def test_a_broken_stream_has_unknown_usage_and_stays_in_the_context(tmp_path):
    log = Rollout("legacy")
    log.prompt("Go.")
    log.say("assistant", "Half")
    log.answer("Whole.", spend(100))
    root = read_one(log.write(tmp_path)).root
    broken, _ = calls(root)
    assert (broken.call.usage, attempts(broken)) == (None, [("failed", None, None)])
    assert sent_texts(root) == ["Go.", "Half"]


@pytest.mark.parametrize(
    ("output", "state", "exit_code"),
    [
        ("Process exited with code 2\nOutput:\nfailed to open", "ok", 2),
        ('{"output":"x","metadata":{"exit_code":1}}', "ok", 1),
        ("Output:\nExit code: 3", "ok", None),
        ("apply_patch verification failed: no such file", "error", None),
        ("Script failed\nOutput:\n", "error", None),
    ],
)
def test_a_failure_is_read_from_the_output_and_an_exit_code_is_none(output, state, exit_code, tmp_path):
    log = Rollout()
    log.answer("Running.", spend(100), "exec_command", {"cmd": "make"}, output)
    [tool] = calls(read_one(log.write(tmp_path)).root)[0].tool_calls
    assert (tool.state, tool.exit_code) == (state, exit_code)


def test_a_long_output_is_kept_whole_and_sent_shortened(tmp_path):
    log = Rollout("legacy")
    log.answer("Reading.", spend(100), "exec_command", {"cmd": "cat big"}, "a" * 30_000 + "MIDDLE" + "z" * 30_000)
    log.answer("Done.", spend(12_200))
    shortened = sent(read_one(log.write(tmp_path)).root)[-1]
    assert "MIDDLE" not in shortened.text and "MIDDLE" in shortened.stands_for.text


def test_an_inner_call_belongs_to_the_wait_that_carries_its_output(tmp_path):
    log = Rollout()
    log.prompt("Go.")
    log.script("Two.", spend(100), {"ls": "a.py", "git status": "clean"})
    log.answer("Slow.", spend(150), "exec", "slow()", "Script running with cell ID 3\nOutput:\n")

    def finish(_):
        log.finished("McpToolCall", id="exec-1", server="stock-room", tool="lookup", status="failed")

    log.answer("Waiting.", spend(200), "wait", {"cell_id": "3"}, while_running=finish)
    outer = [turn.tool_calls[0] for turn in calls(read_one(log.write(tmp_path)).root)]
    assert [[(inner.name, inner.state) for inner in call.nested] for call in outer] == [
        [("exec_command", "ok"), ("exec_command", "ok")],
        [],
        [("lookup", "error")],
    ]
    assert outer[2].nested[0].mcp_server == "stock_room"


@pytest.mark.parametrize(("usage", "warned"), [(spend(300), []), (None, ["UNLOGGED_CALLS"])])
def test_a_compaction_by_the_server_is_a_call_or_a_warning(usage, warned, tmp_path):
    log = Rollout()
    log.prompt("Go.")
    log.answer("Done.", spend(100))
    log.compact(usage)
    log.answer("Again.", spend(50))
    transcript = read_one(log.write(tmp_path))
    prompt, summary = sent(transcript.root)
    assert prompt is transcript.root.turns[0].message
    assert (summary.category, summary.state) == (Category.SUMMARY, ContentState.ENCRYPTED)
    assert sum(turn.call.purpose == "compaction" for turn in calls(transcript.root)) == bool(usage)
    assert codes(transcript.warnings) == warned


def test_a_summary_is_the_answer_of_the_call_before_it(tmp_path):
    log = Rollout("early")
    log.prompt("Go.")
    log.count(spend(300))
    log.add("compacted", {"message": "So far."})
    [turn] = calls(read_one(log.write(tmp_path)).root)
    assert (turn.call.purpose, turn.message.text) == ("compaction", "So far.")


def test_the_person_invokes_a_skill_and_the_model_only_loads_one(tmp_path):
    log = Rollout()
    log.say("developer", "<skills_instructions>\n### Available skills\n- notes: A\n- release: B\n")
    log.prompt("$notes Go.")
    log.say("user", "<skill>\n<name>notes</name>\nBe brief.\n</skill>")
    log.script("Reading.", spend(100), {"cat skills/release/SKILL.md": "Tag it."})
    transcript = read_one(log.write(tmp_path))
    assert transcript.offered_skills == ["notes", "release"]
    assert skill_events(transcript.root) == [
        ("notes", "invoke", "user"),
        ("notes", "load", "user"),
        ("release", "load", "model"),
    ]


@pytest.mark.parametrize(
    ("tool", "arguments", "names"),
    [
        ("exec_command", {"cmd": "nl -ba a.go | sed -n '1,20p'", "workdir": "/srv"}, ["/srv/a.go"]),
        ("exec_command", {"cmd": "head -n 5 a.py && cat 'b c.py'"}, ["a.py", "b c.py"]),
        ("shell", {"command": ["bash", "-lc", "cat a.py"]}, ["a.py"]),
        ("exec_command", {"cmd": "pwd && rtk read a.py && rtk head b.py"}, ["a.py", "b.py"]),
        ("exec_command", {"cmd": "sed -i s/a/b/ a.py"}, ["sed"]),
        ("exec_command", {"cmd": "cat a.py > b.py"}, ["cat"]),
        ("exec_command", {"cmd": "git log | head -n 5"}, ["git log"]),
        (
            "exec",
            {"input": 'await tools.exec_command({cmd: "pytest"}); tools.mcp__stock__get({})'},
            ["pytest", "stock"],
        ),
    ],
)
def test_a_command_that_only_prints_files_belongs_to_them(tool, arguments, names):
    assert [subject.name for subject in ADAPTER.vocabulary.action(tool, arguments).subjects] == names


@pytest.mark.parametrize(
    ("model", "tier", "prompt", "cost"),
    [
        ("gpt-5.4", None, 100_000, 0.25),
        ("gpt-5.4", "priority", 100_000, 0.5),
        ("gpt-5.5", "priority", 100_000, 1.25),
        ("gpt-5.4", None, 300_000, 1.5),
        ("gpt-5.4", "flex", 100_000, 0.125),
        ("gpt-5.4", "flex", 300_000, 0.75),
        ("gpt-6.2-sol", "ultrafast", 100_000, 0.6),
    ],
)
async def test_the_fast_and_long_context_tiers_have_their_own_prices(lens, model, tier, prompt, cost):
    log = Rollout(model=model)
    log.event("thread_settings_applied", thread_settings={"service_tier": tier})
    log.prompt("Go.")
    log.answer("Done.", spend(prompt, 0))
    await lens.import_paths(log.write(lens.logs))
    assert await lens.calls(log, "cost") == [{"cost": pytest.approx(cost)}]
