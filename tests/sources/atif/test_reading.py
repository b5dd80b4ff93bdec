"""Reading ATIF trajectories that other programs wrote."""

import json

import pytest

from tests.builders.atif import Trajectory, example, tool
from tests.sources.inspection import (
    assert_well_formed,
    calls,
    codes,
    kinds,
    outline,
    read_all,
    read_one,
    sent_texts,
    turns,
)
from turnlens.sources.atif import ADAPTER, files
from turnlens.sources.registry import discover
from turnlens.transcript import Provenance, Usage

COPIED = {"is_copied_context": True}


def test_a_trajectory_with_a_subagent_and_a_compaction(tmp_path):
    transcript = read_one(example().write(tmp_path))
    assert_well_formed(transcript)
    root = transcript.root
    assert (transcript.agent_name, transcript.warnings) == ("openhands", [])
    assert kinds(root) == ["prompt", *["model_call"] * 3, "compaction", *["model_call"] * 2]
    first = calls(root)[0].call
    assert (first.provider, first.model) == ("anthropic", "claude-sonnet-4-5")
    assert first.request.system.text.startswith("You are a careful")
    assert [said[:6] for said in sent_texts(root)] == ["sync()", "Now th", "8 pass"]
    [dispatch] = root.dispatches
    assert (dispatch.child.subagent_type, dispatch.response) == ("scout", "Only jobs/nightly.py calls it.")


@pytest.mark.parametrize(
    ("agent", "details", "usage"),
    [
        ("any", None, Usage(400, 50, None, 600)),
        ("codex", {"cache_write_input_tokens": 100, "reasoning_output_tokens": 20}, Usage(300, 30, 20, 600, 100)),
        ("opencode", {"cache_write_tokens": 100, "reasoning_tokens": 20}, Usage(400, 50, 20, 600, 100)),
        ("gemini-cli", {"thoughts_tokens": 20, "tool_tokens": 5}, Usage(405, 25, 20, 600)),
        (
            "claude-code",
            {"cache_creation_input_tokens": 100, "cache_creation": {"ephemeral_1h_input_tokens": 70}},
            Usage(300, 50, None, 600, 100, 70),
        ),
    ],
)
def test_each_converter_counts_tokens_in_its_own_way(tmp_path, agent, details, usage):
    run = Trajectory(agent=agent).user().agent(cached=600, details=details)
    assert calls(read_one(run.write(tmp_path)).root)[0].call.usage == usage


def test_steps_that_are_not_model_calls(tmp_path):
    run = Trajectory().user("Old.", **COPIED).agent("Older.", tool("read"), **COPIED).user(" \n")
    run.agent("API Error", model_name="<synthetic>").agent("", tool("route"), llm_call_count=0).agent(metrics=None)
    root = read_one(run.write(tmp_path)).root
    assert kinds(root) == ["notice", "tool_run", "model_call"]
    assert sent_texts(root) == ["Old.", "Older.", "Done.", "", "Done."]
    assert calls(root)[0].call.usage is None


def test_a_result_without_an_id_pairs_only_with_a_lone_call(tmp_path):
    unnamed = {"results": [{"content": "Error: shown"}]}
    run = Trajectory().agent("", tool("a"), observation=unnamed).agent("", tool("a"), tool("b"), observation=unnamed)
    root = read_one(run.agent("", tool("c", error=True)).write(tmp_path)).root
    assert [call.state for turn in root.turns for call in turn.tool_calls] == [
        "ok",
        "unfinished",
        "unfinished",
        "error",
    ]
    assert sent_texts(root).count("Error: shown") == 2


def test_a_prompt_that_shrinks_makes_the_context_partial(tmp_path):
    root = read_one(Trajectory().user().agent(prompt=900).agent(prompt=300).write(tmp_path)).root
    assert [turn.call.request.provenance for turn in calls(root)] == [Provenance.RECONSTRUCTED, Provenance.PARTIAL]


def test_claude_codes_subagents_lie_among_its_own_steps(tmp_path):
    side = {"extra": {"is_sidechain": True, "agent_id": "a1"}}
    run = Trajectory(agent="claude-code").user().agent("", tool("Agent", subagent_type="Explore"))
    result = run.json["steps"][-1]["observation"]["results"][0]
    result["extra"] = {"tool_result_metadata": {"tool_use_result": {"agentId": "a1"}}}
    root = read_one(run.user("Look.", **side).agent("Found.", **side).agent().write(tmp_path)).root
    assert [(each.subagent_type, each.response) for each in root.dispatches] == [("Explore", "Found.")]
    assert "Look." not in sent_texts(root)


def test_files_that_are_referred_to_join_the_session(tmp_path):
    logs = tmp_path / "logs"
    Trajectory("child").user().agent().write(logs, "sub/child.json")
    Trajectory("next", continued_trajectory_ref="trajectory.json").user("Afresh.").agent().write(logs, "z.json")
    (logs / "shot.png").write_bytes(b"png")
    run = Trajectory(continued_trajectory_ref="/logs/agent/z.json")
    run.user([{"type": "image", "source": {"media_type": "image/png", "path": "shot.png"}}])
    main = run.agent("", tool("ask", refs=["sub\\child.json"])).write(logs)
    transcript = read_one(main)
    assert [len(calls(each)) for each in transcript.root.walk()] == [2, 1]
    assert sent_texts(transcript.root) == ["Afresh."]
    assert transcript.root.turns[0].message.parts[0].text == "cG5n"
    assert outline(read_one(logs)) == outline(transcript)


@pytest.mark.parametrize("reference", ["../outside.json", "link.json", "{outside}", "http://localhost/outside.json"])
def test_a_reference_never_leaves_the_folder(tmp_path, reference):
    outside = Trajectory("outside").user().agent().write(tmp_path, "outside.json")
    run = Trajectory().agent("", tool("ask", refs=[reference.format(outside=outside)]))
    main = run.write(tmp_path / "logs")
    (tmp_path / "logs" / "link.json").symlink_to(outside)
    transcript = read_one(main)
    assert (transcript.root.children, codes(transcript.warnings)) == ([], ["MISSING_TRACE"])


def test_what_is_not_counted_is_a_warning(tmp_path):
    run = Trajectory(final_metrics={"total_prompt_tokens": 5000}, continued_trajectory_ref="gone.json")
    run.agent().step("robot", "?").json["steps"].append(7)
    found = codes(read_one(run.write(tmp_path)).warnings)
    assert found == ["MISSING_CONTINUATION", "SKIPPED_LINES", "UNKNOWN_RECORDS", "TOTAL_EXCEEDS_STEPS"]


def test_different_runs_with_one_id_are_both_kept(tmp_path):
    for name in "ab":
        Trajectory("PLACEHOLDER").user(name).agent(name).write(tmp_path / name)
    first, second = read_all(tmp_path).values()
    assert not {turn.key for turn in turns(first)} & {turn.key for turn in turns(second)}


def test_keys_may_come_in_any_order(tmp_path):
    run = Trajectory().user().agent()
    run.json["agent"]["tool_definitions"] = [{"name": "read", "description": "x" * 10_000}]
    (tmp_path / "sorted.json").write_text(json.dumps(run.json, sort_keys=True))
    assert kinds(read_one(tmp_path).root) == ["prompt", "model_call"]


def test_refusals_name_their_cause_and_other_json_is_not_parsed(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 2000)
    Trajectory(schema_version="ATIF-v2.0").user().write(tmp_path, "next.json")
    (tmp_path / "draft.atif.jsonl").write_text("{}\n")
    Trajectory().user("x" * 3000).write(tmp_path, "large.json")
    cut = Trajectory().user().write(tmp_path, "cut.json")
    cut.write_bytes(cut.read_bytes()[:-20])
    (tmp_path / "result.json").write_text('{"reward": ' + "1" * 3000)
    assert {file.name: problem.code for file, problem in discover(tmp_path).failed.items()} == {
        "next.json": "UNSUPPORTED_VERSION",
        "draft.atif.jsonl": "UNSUPPORTED_VERSION",
        "large.json": "LIMIT_EXCEEDED",
        "cut.json": "DAMAGED_FILE",
    }


@pytest.mark.parametrize(
    ("name", "arguments", "subject"),
    [
        ("bash_command", {"keystrokes": "mkdir out\n"}, "mkdir"),
        ("execute_bash", {"command": "ls -l"}, "ls"),
        ("str_replace_editor", {"command": "view", "path": "a.py"}, "a.py"),
        ("exec", {"input": 'text(await tools.exec_command({"cmd":"wc a.py"}));'}, "wc"),
    ],
)
def test_what_tools_act_on(name, arguments, subject):
    assert [each.name for each in ADAPTER.vocabulary.action(name, arguments).subjects] == [subject]


async def test_a_run_that_grows_is_updated_and_a_logged_cost_is_only_a_fallback(lens):
    metrics = {"prompt_tokens": 1000, "completion_tokens": 0, "cost_usd": 0.5}
    run = Trajectory().user().agent(metrics=metrics)
    await lens.add(run)
    await lens.add(run.agent(metrics=metrics, model_name="house-model"))
    assert [call["cost"] for call in await lens.calls(run, "cost")] == pytest.approx([0.003, 0.5])
