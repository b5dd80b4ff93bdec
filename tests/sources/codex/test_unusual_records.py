"""Records that look like a prompt or a call and are not, and those that look like neither and are."""

import pytest

from tests.builders.codex import CIPHERTEXT, Rollout, spend
from tests.sources.inspection import calls, codes, kinds, read_one, sent_texts


def begun():
    log = Rollout("legacy")
    log.prompt("Go.")
    log.answer("First.", spend(100))
    return log


def test_a_count_that_is_logged_again_after_a_newer_one_is_no_call(tmp_path):
    log = begun()
    stale = log.info
    log.answer("Second.", spend(200), "exec_command", {"cmd": "ls"})
    log.event("token_count", info=stale)
    log.answer("Third.", spend(300))
    assert [turn.call.usage.prompt for turn in calls(read_one(log.write(tmp_path)).root)] == [100, 200, 300]


def test_only_the_request_is_typed_and_a_goals_note_is_no_prompt(tmp_path):
    log = Rollout("legacy")
    log.prompt("# Context from my IDE setup:\n\n## Active file: a.py\n\n## My request for Codex:\nRound it.\n")
    log.begin()
    log.say("user", '<codex_internal_context source="goal">Carry on.</codex_internal_context>')
    root = read_one(log.write(tmp_path)).root
    assert (kinds(root), root.turns[0].typed) == (["prompt", "context"], "Round it.")


def test_imported_history_and_a_reviews_result_are_answers_and_no_calls(tmp_path):
    log = Rollout("legacy")
    log.event("task_started", turn_id="external-import-turn-1")
    log.say("user", "Rename it."), log.say("assistant", "Renamed.")
    log.begin()
    log.say("user", "<user_action>A review.</user_action>"), log.say("assistant", "No findings.")
    log.prompt("Thanks.")
    log.answer("Welcome.", spend(100))
    root = read_one(log.write(tmp_path)).root
    assert kinds(root) == ["prompt", "answer", "context", "answer", "prompt", "model_call"]
    assert sent_texts(root)[1::2] == ["Renamed.", "No findings."]


@pytest.mark.parametrize("parent_is_here", [True, False])
def test_a_subagents_own_exchange_need_not_have_a_time_in_its_id(tmp_path, parent_is_here):
    parent = begun()
    child = parent.spawn("Check.", spend(200), inherit=True)
    child.answer("Checked.", spend(300))
    for record in child.records:
        if record["payload"].get("turn_id") == child.turn_id:
            record["payload"]["turn_id"] = "5b397565-1c3c-4b92-9044-c096dc30a1c2"
    for each in (child, parent)[: 1 + parent_is_here]:
        each.write(tmp_path)
    subagent = list(read_one(tmp_path).root.walk())[-1]
    assert [turn.message.text for turn in calls(subagent)] == ["Checked."]


def test_a_message_between_agents_is_read_and_an_unknown_record_is_a_warning(tmp_path):
    log = begun()
    log.add(
        "inter_agent_communication", {"author": "/root/a", "content": "Half done.", "encrypted_content": CIPHERTEXT}
    )
    log.add("world_state", {}), log.add("novelty", {})
    log.answer("Good.", spend(200))
    transcript = read_one(log.write(tmp_path))
    assert (kinds(transcript.root)[2], sent_texts(transcript.root)[-1]) == ("notification", "Half done.")
    assert codes(transcript.warnings) == ["UNKNOWN_RECORDS"]
    assert transcript.warnings[0].parameters["types"] == "novelty (1)"
