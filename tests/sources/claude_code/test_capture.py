import json

import pytest

from tests.builders.claude_code import SessionLog, digest, text, tool
from tests.sources.claude_code.reading import busy_session, calls, context, kinds, read, rows, sent
from turnlens.transcript import CallPurpose, Category, ContentState, MessageRole, Provenance


@pytest.fixture
def log():
    log = SessionLog(capture=True)
    log.prompt("Go.")
    return log


def send_instead(log, *messages):
    """Make the last request end with these, in place of its last message."""
    request = rows(log, "api-request")[-1]
    request["tail"][-1:] = map(digest, messages)
    log.records += [{"type": "api-request-blob", "hash": digest(each), "message": each} for each in messages]


def test_every_captured_message_is_one_that_a_turn_or_tool_call_holds(tmp_path):
    for execution in read(busy_session(capture=True), tmp_path).root.walk():
        held = {turn.message for turn in execution.turns}
        held |= {each.result for turn in execution.turns for each in turn.tool_calls}
        requests = [turn.call.request for turn in calls(execution) if turn.call.purpose is CallPurpose.CONVERSATION]
        assert {request.provenance for request in requests} == {Provenance.CAPTURED}
        assert {message for request in requests for message in execution.pool.resolve(request.messages)} <= held


def test_a_request_has_its_system_prompt_tools_and_options(log, tmp_path):
    log.call("", *(tool("Read", str(number)) for number in range(9)))
    log.tools = log.tools[:2]
    log.call("Done.")
    first, second = (turn.call for turn in calls(read(log, tmp_path).root))
    assert first.request.system is second.request.system
    assert first.request.system.text == log.system
    assert [part.name for part in second.request.tools.parts] == ["Agent", "Bash"]
    assert json.loads(first.request.options)["max_tokens"] == first.max_tokens == 32_000
    assert (first.request.messages, second.request.messages) == (((0, 1),), ((0, 11),))


def test_the_same_words_twice_are_two_messages_also_in_a_fork(log, tmp_path):
    for _ in range(2):
        log.call("Sure?")
        log.prompt("Yes.")
    fork = log.fork("fork")
    for each in (log, fork):
        each.call("Done.")
        root = read(each, tmp_path).root
        assert sent(root) == [turn.message for turn in root.turns[:-1]]
    assert [turn.call.request.provenance.value for turn in calls(root)] == ["reconstructed"] * 2 + ["captured"]


def test_a_prompt_typed_again_after_a_rewind_is_a_new_message(log, tmp_path):
    log.call("Hi.")
    undone = log.prompt("Try.")
    log.call("Badly.")
    log.rewind(undone)
    log.prompt("Try.")
    log.call("Well.")
    root = read(log, tmp_path).root
    assert sent(root)[-1] is root.turns[-2].message


def test_reminders_sent_as_one_text_are_traced_to_their_own_turns(log, tmp_path):
    for words in ("Today is Monday.", "The platform is Linux."):
        log.attach("note", words)["renderedRole"] = "system"
    log.row("attachment", attachment={"type": "not_rendered", "content": "Never sent."})
    log.call("Hi.")
    joined = {"role": "system", "content": [text("Today is Monday.\n\nUnlogged words.\n\nThe platform is Linux.")]}
    send_instead(log, {"role": "user", "content": [text("Go.\n")]}, joined)
    root = read(log, tmp_path).root
    prompt, date, platform, _ = (turn.message for turn in root.turns)
    assert sent(root) == [prompt, date, sent(root)[2], platform]
    assert (context(root)[2], sent(root)[2].role) == ("Unlogged words.", MessageRole.SYSTEM)


def test_a_result_that_was_sent_altered_stands_for_the_logged_one(log, tmp_path):
    reading = tool("Read", "big")
    log.call("", reading)
    log.call("Done.")
    send_instead(
        log, {"role": "user", "content": [{"type": "tool_result", "tool_use_id": reading.id, "content": "cut"}]}
    )
    root = read(log, tmp_path).root
    stub = sent(root)[-1]
    assert (stub.text, stub.category, stub.label) == ("cut", Category.TOOL_RESULT, "Read")
    assert stub.stands_for is calls(root)[0].tool_calls[0].result


@pytest.mark.parametrize(
    ("lost", "why"),
    [("api-request-blob", "a message"), ("api-request-shape", "system prompt"), ("api-request", "earlier request")],
)
def test_a_request_with_a_lost_piece_is_rebuilt_and_says_why(log, tmp_path, lost, why):
    log.attach("note", "Hello.")
    log.call("", tool("Read", "a"))
    log.call("Done.")
    whole = context(read(log, tmp_path).root)
    log.records.remove(rows(log, lost)[0])
    root = read(log, tmp_path).root
    request = calls(root)[-1].call.request
    assert (request.provenance, request.capture_state) == (Provenance.RECONSTRUCTED, ContentState.NOT_CAPTURED)
    assert why in request.notes[0].message
    assert context(root) == whole


def test_retries_that_logged_no_error_are_still_attempts(log, tmp_path):
    log.failed_call(400, retries=(400, 400))
    log.records = [record for record in log.records if record["type"] != "system"]
    (turn,) = calls(read(log, tmp_path).root)
    assert [(each.status.value, each.http_status) for each in turn.call.attempts] == [
        ("failed", None),
        ("failed", None),
        ("failed", 400),
    ]
    assert (turn.call.model, turn.call.request.provenance) == (log.model, Provenance.CAPTURED)


def test_a_request_that_was_never_answered_is_an_interrupted_call(log, tmp_path):
    log.send(log.model)
    assert kinds(read(log, tmp_path).root) == ["prompt"]
    log.prompt("Hello?")
    log.call("Hi.")
    killed, answered = (turn.call for turn in calls(read(log, tmp_path).root))
    assert ([each.status.value for each in killed.attempts], killed.usage) == (["interrupted"], None)
    assert [each.status.value for each in answered.attempts] == ["succeeded"]


def test_a_logged_compaction_call_is_paid_for_by_the_conversation_it_served(log, tmp_path):
    log.call("Hi.")
    log.compact("So far.")
    log.call("On.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["prompt", "model_call", "model_call", "compaction", "model_call"]
    call = root.turns[2].call
    assert (call.purpose, call.response_id, root.children) == (CallPurpose.COMPACTION, None, [])
    assert call.usage.output == log.call_log.records[-1]["attachment"]["came"]["usage"]["output_tokens"]
    assert context(root, 1) == ["Go.", "Hi.", "Summarise the conversation so far."]
