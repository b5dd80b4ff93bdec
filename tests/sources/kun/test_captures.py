import shutil

import brotli
import pytest

from tests.builders.kun import TRAJECTORY, Thread, Tool
from tests.sources.inspection import calls, codes, read_one, sent, sent_texts
from turnlens.transcript import ContentState, PartKind, Provenance


def converse(thread, output="file"):
    thread.user("go")
    thread.assistant("reading", tools=[Tool("read", {"path": "a"}, output)])
    return thread.assistant("done")


def last_request(execution):
    request = calls(execution)[-1].call.request
    return request.provenance, request.capture_state


def test_captures_are_made_of_the_threads_own_messages_and_extend_each_other(captured, read):
    converse(captured)
    converse(captured)
    root = read(captured).root
    requests = [turn.call.request for turn in calls(root)]
    own = [each for turn in root.turns for each in (turn.message, *(call.result for call in turn.tool_calls))]
    assert sent(root) == own[:-1]
    assert [request.messages for request in requests] == [((0, 1),), ((0, 3),), ((0, 5),), ((0, 7),)]
    assert len({request.system for request in requests}) == len({request.tools for request in requests}) == 1
    assert (requests[0].system.text, requests[0].tools.parts[0].name) == (captured.system, "read")
    assert (last_request(root), calls(root)[0].call.max_tokens) == ((Provenance.CAPTURED, ContentState.AVAILABLE), 8192)


def test_a_changed_system_prompt_is_a_new_message(captured, read):
    converse(captured)
    captured.system = "Be brief."
    converse(captured)
    assert len({turn.call.request.system for turn in calls(read(captured).root)}) == 2


def test_a_result_that_kun_shortened_stands_for_the_original(captured, read):
    captured.bodies[converse(captured, "long " * 99)["id"]]["messages"][-1]["content"] = "long…"
    root = read(captured).root
    assert (sent(root)[-1].text, sent(root)[-1].stands_for) == ("long…", calls(root)[0].tool_calls[0].result)


def test_blanked_context_is_refilled_and_says_so(captured, read):
    captured.user("go")
    captured.context("It is Monday.")
    captured.assistant("ok")
    root = read(captured).root
    assert sent(root)[1] is root.turns[1].message
    assert last_request(root) == (Provenance.CAPTURED, ContentState.REDACTED)
    assert "reconstructed" in calls(root)[0].call.request.notes[0].message


def test_blanks_that_the_thread_cannot_account_for_stay_blank(captured, read):
    captured.user("go")
    lost = captured.context("It is Monday.")
    captured.context("It is raining.")
    captured.assistant("ok")
    captured.items.remove(lost)
    root = read(captured).root
    assert [message.state for message in set(sent(root)[1:])] == [ContentState.REDACTED] * 2
    assert last_request(root) == (Provenance.PARTIAL, ContentState.REDACTED)


def test_a_request_that_was_not_captured_is_rebuilt(read):
    converse(thread := Thread())
    root = read(thread).root
    assert last_request(root) == (Provenance.RECONSTRUCTED, ContentState.NOT_CAPTURED)
    assert sent_texts(root) == ["go", "reading", "file"]


@pytest.mark.parametrize(("model", "is_sent"), [("deepseek-reasoner", True), ("gpt-5", False)])
def test_a_rebuild_holds_reasoning_only_for_models_that_are_sent_it(read, model, is_sent):
    thread = Thread(model=model)
    thread.user("go")
    thread.assistant(reasoning="hm", tools=[Tool("read")])
    thread.assistant("ok")
    assert (sent(read(thread).root)[1].parts[0].kind is PartKind.REASONING) == is_sent


@pytest.mark.parametrize("gone", ["manifests", "blobs"])
def test_an_evicted_capture_is_rebuilt(tmp_path, gone):
    converse(thread := Thread(capture=True))
    shutil.rmtree(thread.write(tmp_path) / TRAJECTORY / gone)
    root = read_one(tmp_path).root
    assert last_request(root) == (Provenance.RECONSTRUCTED, ContentState.EVICTED)
    assert sent_texts(root) == ["go", "reading", "file"]


def test_a_truncated_blob_is_marked_and_traced_to_its_tool_call(read):
    converse(thread := Thread(capture=True), "x" * 2**23)
    root = read(thread).root
    assert last_request(root) == (Provenance.PARTIAL, ContentState.TRUNCATED)
    assert (sent(root)[-1].state, sent(root)[-1].stands_for) == (
        ContentState.TRUNCATED,
        root.turns[1].tool_calls[0].result,
    )


def test_a_truncated_inline_body_is_rebuilt(read):
    thread = Thread(capture=True, layout="legacy")
    converse(thread)["request"] = {"body": {"text": '{"messages":[{"ro', "truncated": True}}
    assert last_request(read(thread).root) == (Provenance.RECONSTRUCTED, ContentState.TRUNCATED)


@pytest.mark.parametrize("data", [b"not brotli", brotli.compress(b"0" * 2**25, quality=1)], ids=["damaged", "bomb"])
def test_a_blob_that_cannot_be_expanded_is_reported(tmp_path, data):
    converse(thread := Thread(capture=True))
    for blob in (thread.write(tmp_path) / TRAJECTORY / "blobs").iterdir():
        blob.write_bytes(data)
    transcript = read_one(tmp_path)
    assert (codes(transcript.warnings), sent_texts(transcript.root)) == (["DAMAGED_FILE"], ["go", "reading", "file"])


def anthropic(call_id):
    use = {"type": "tool_use", "id": call_id, "name": "read", "input": {"path": "a"}}
    result = {"type": "tool_result", "tool_use_id": call_id, "content": "file", "cache_control": {"type": "ephemeral"}}
    messages = [
        {"role": "user", "content": [{"type": "text", "text": "go"}]},
        {"role": "assistant", "content": [{"type": "text", "text": "reading"}, use]},
        {"role": "user", "content": [result]},
    ]
    return {"system": [{"type": "text", "text": "Be good."}], "messages": messages}


def responses(call_id):
    items = [
        {"role": "system", "content": "Be good."},
        {"role": "user", "content": [{"type": "input_text", "text": "go"}]},
        {"role": "assistant", "content": "reading"},
        {"type": "function_call", "call_id": call_id, "name": "read", "arguments": '{"path": "a"}'},
        {"type": "function_call_output", "call_id": call_id, "output": "file"},
    ]
    return {"input": items}


def gemini(call_id):
    call = {"functionCall": {"id": call_id, "name": "read", "args": {"path": "a"}}}
    contents = [
        {"role": "user", "parts": [{"text": "go"}]},
        {"role": "model", "parts": [{"text": "reading"}, call]},
        {"role": "user", "parts": [{"functionResponse": {"id": call_id, "response": "file"}}]},
    ]
    return {"request": {"systemInstruction": {"parts": [{"text": "Be good."}]}, "contents": contents}}


@pytest.mark.parametrize(
    ("shape", "layout"),
    [(anthropic, "trajectory"), (anthropic, "legacy"), (responses, "trajectory"), (gemini, "legacy")],
)
def test_other_wire_formats_resolve_to_the_same_messages(read, shape, layout):
    thread = Thread(capture=True, layout=layout)
    record = converse(thread)
    thread.bodies[record["id"]] = shape(thread.items[2]["callId"])
    root = read(thread).root
    assert sent(root) == [root.turns[0].message, root.turns[1].message, root.turns[1].tool_calls[0].result]
    assert calls(root)[-1].call.request.system.text == "Be good."
