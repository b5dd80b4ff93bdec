import base64

import msgspec
import pytest

from tests.builders.opencode import Session, SessionV2, Tool, tokens
from tests.sources.inspection import attempts, calls, codes, kinds, sent, sent_texts, skill_events
from turnlens.subjects import Edit
from turnlens.transcript import CallPurpose, Category, PartKind, Provenance, ToolCallState, Usage

DIFF = "--- a.py\n+++ a.py\n@@ -3,1 +3,1 @@\n-a\n+b\n"


def test_a_call_has_its_usage_cost_and_the_time_without_its_tools(session, read):
    session.user("go")
    usage = tokens(input=5, output=20, reasoning=7, read=100, write=30)
    session.assistant("ok", reasoning="hm", tools=[Tool("read", ms=9000)], usage=usage, cost=0.25, ms=1000)
    [turn] = calls(read(session).root)
    assert turn.call.usage == Usage(5, 20, 7, 100, 30)
    assert (turn.call.logged_cost, turn.call.time_to_first_token_ms) == (0.25, 250)
    assert turn.completed_at - turn.created_at == 1000
    assert turn.tool_calls[0].ended_at - turn.tool_calls[0].started_at == 9000


@pytest.mark.parametrize(
    ("version", "provider", "logged", "expected", "cost"),
    [
        ("1.2.27", "openai", tokens(10, 30, 12, total=40), Usage(10, 18, 12), None),
        ("1.2.27", "openai", tokens(10, 30, 12), Usage(10, 18, 12), None),
        ("1.2.27", "openai", tokens(10, 30, 12, total=52), Usage(10, 30, 12), 1),  # Continued by a later release.
        ("1.3.16", "openai", tokens(10, 30, 12), Usage(10, 30, 12), 1),
        ("1.3.4", "anthropic", tokens(110, 5, 0, 80, 20), Usage(10, 5, 0, 80, 20), None),
        ("1.3.5", "amazon-bedrock", tokens(110, 5, 0, 80, 20), Usage(10, 5, 0, 80, 20), None),
        ("1.3.4", "openai", tokens(110, 5, 0, 80), Usage(110, 5, 0, 80), 1),
    ],
)
def test_buckets_never_overlap_and_a_double_billed_cost_is_not_trusted(read, version, provider, logged, expected, cost):
    session = Session(version=version, provider=provider)
    session.assistant("ok", usage=logged, cost=1)
    call = calls(read(session).root)[0].call
    assert (call.usage, call.logged_cost) == (expected, cost)


def test_a_new_call_in_an_old_session_keeps_the_new_token_meanings(read):
    session = SessionV2(version="1.2.27")
    del session.assistant("copied by the upgrade", usage=tokens(10, 30, 12))["time"]["streamed"]
    session.assistant("made since", usage=tokens(10, 30, 12))
    assert [turn.call.usage.output for turn in calls(read(session).root)] == [18, 30]


def test_a_cost_that_would_overflow_the_stores_sums_is_not_trusted(session, read):
    session.assistant("ok", cost=1e308)
    assert [turn.call.logged_cost for turn in read(session).root.turns if turn.call] == [None]


def test_uncounted_reasoning_and_a_zero_cost_are_unknown(session, read):
    session.assistant("ok", reasoning="hm", usage=tokens(3, 40))
    call = calls(read(session).root)[0].call
    assert (call.usage.reasoning, call.logged_cost) == (None, None)


def test_each_finished_step_of_one_message_is_a_call(read):
    session = Session()
    session.user("go")
    first = session.assistant("one", tools=[Tool("read", output="file")], usage=tokens(10, 1))
    session.assistant("two", usage=tokens(20, 2))["parts"][:0] = first["parts"]
    session.messages.remove(first)
    root = read(session).root
    assert [turn.call.usage.input for turn in calls(root)] == [10, 20]
    assert sent_texts(root) == ["go", "one", "file"]


def test_a_refused_call_has_no_usage_and_its_prompt_stays(session, read):
    session.user("first")
    session.assistant(error="Refused")
    session.user("second")
    session.assistant("ok")
    root = read(session).root
    assert (calls(root)[0].call.usage, calls(root)[0].call.error) == (None, "Refused")
    assert sent_texts(root) == ["first", "second"]


def test_what_was_said_before_an_abort_is_sent_on(session, read):
    session.assistant("half", reasoning="hm", error="aborted")
    session.assistant("ok")
    root = read(session).root
    [half] = sent(root)
    assert attempts(calls(root)[0]) == [("cancelled", "initial", None)]
    assert (half.stands_for or half) is calls(root)[0].message
    assert (PartKind.REASONING in [part.kind for part in half.parts]) == (type(session) is Session)


def test_a_broken_stream_in_one_message_is_one_call_with_two_attempts(read):
    session = Session()
    session.assistant("ok")["parts"].insert(0, {"id": "prt_0", "type": "step-start"})
    [turn] = calls(read(session).root)
    assert attempts(turn) == [("failed", "initial", None), ("succeeded", "retry", None)]


def test_a_broken_stream_in_its_own_row_is_an_attempt_of_the_next_call(read):
    session = SessionV2()
    session.assistant("half", error="Overloaded", retry={"attempt": 2})
    session.row("synthetic", text="Continue.")
    session.assistant("rest")
    root = read(session).root
    assert [len(turn.call.attempts) for turn in calls(root)] == [0, 2]
    assert sent_texts(root) == ["half", "Continue."]


def test_a_tool_fails_only_when_the_model_was_told_so(session, read):
    tools = [Tool("bash", metadata={"exit": 3}), Tool("read", {}, "No file", "error"), Tool("read", status="running")]
    session.assistant(tools=tools)
    exited, failed, running = calls(read(session).root)[0].tool_calls
    assert (exited.state, exited.exit_code) == (ToolCallState.OK, 3)
    assert (failed.state, failed.result.text) == (ToolCallState.ERROR, "No file")
    assert (running.state, running.result) == (ToolCallState.UNFINISHED, None)


def test_contexts_hold_the_turns_own_messages_in_one_growing_range(session, read):
    session.user("go")
    for _ in range(3):
        session.assistant("step", tools=[Tool("read", output="file")])
    root = read(session).root
    assert [turn.call.request.messages for turn in calls(root)] == [((0, 1),), ((0, 3),), ((0, 5),)]
    assert sent(root, 1) == [root.turns[0].message, root.turns[1].message, root.turns[1].tool_calls[0].result]


def test_a_pruned_result_is_replaced_only_in_later_calls(read):
    session = Session()
    tool = session.assistant(tools=[Tool("read", output="big")])["parts"][1]
    session.assistant("seen")
    tool["state"]["time"]["compacted"] = session.wait(5)
    session.assistant("later")
    root = read(session).root
    assert sent(root, 1)[1].text == "big"
    assert "cleared" in sent(root, 2)[1].text
    assert sent(root, 2)[1].stands_for is sent(root, 1)[1]


def test_a_compaction_keeps_its_summary_then_its_tail(session, read):
    session.user("old")
    session.assistant("older answer")
    kept = session.user("recent")
    session.assistant("recent answer")
    session.compact("the summary", keep_from=kept)
    session.assistant("next")
    root = read(session).root
    context = "\n".join(sent_texts(root))
    assert "old" not in context
    assert context.index("the summary") < context.index("recent") < context.index("recent answer")
    assert [turn.call.purpose for turn in calls(root)].count(CallPurpose.COMPACTION) == 1
    assert kinds(root).count("prompt") == 2


def test_a_second_generation_tail_is_one_message_with_tool_output_cut(read):
    session = SessionV2()
    session.compact("summary", keep_from=session.assistant(reasoning="secret", tools=[Tool("read", output="x" * 5000)]))
    session.assistant("next")
    [checkpoint] = sent_texts(read(session).root)
    assert (checkpoint.count("x"), "secret" in checkpoint) == (1250, False)


def test_a_failed_compaction_changes_nothing(read):
    session = SessionV2()
    session.user("old")
    session.compact("", status="failed", error={"message": "Too long"})
    session.assistant("next")
    assert sent_texts(read(session).root) == ["old"]


def test_a_tail_that_cannot_be_found_makes_the_context_partial(session, read):
    gone = session.user("gone")
    session.messages.clear()
    session.compact("summary", keep_from=gone)
    session.assistant("next")
    assert calls(read(session).root)[-1].call.request.provenance is Provenance.PARTIAL


def test_a_prompt_stored_again_after_an_overflow_is_one_human_turn(read):
    session = Session()
    session.user("too much")
    empty = session.assistant(usage=tokens())
    empty["parts"].clear()
    del empty["info"]["finish"]
    session.compact("summary", overflow=True)
    session.user("too much")
    session.assistant("ok")
    root = read(session).root
    assert kinds(root) == ["prompt", "model_call", "compaction", "model_call", "context", "model_call"]
    assert "too long" in calls(root)[0].call.error


def test_injected_and_ignored_text_is_not_what_the_person_typed(read):
    session = Session()
    session.user(
        "look",
        {"type": "text", "text": "file body", "synthetic": True},
        {"type": "text", "text": "display only", "ignored": True},
        {"type": "file", "mime": "text/plain", "url": "file:///a"},
        {"type": "file", "mime": "image/png", "url": "data:image/png;base64,AAAA"},
    )
    session.assistant("ok")
    root = read(session).root
    assert kinds(root) == ["prompt", "context", "notice", "model_call"]
    assert sent_texts(root) == ["look", "file body"]
    assert [(part.name, part.text) for part in root.turns[0].message.parts[1:]] == [("image/png", "AAAA")]


def test_an_attached_text_file_is_decoded(read):
    session = SessionV2()
    session.user(
        "look", files=[{"name": "a.txt", "mime": "text/plain", "data": base64.b64encode("说明".encode()).decode()}]
    )
    session.assistant("ok")
    assert sent_texts(read(session).root)[1].endswith("说明")


def test_the_persons_shell_command_is_not_a_model_call(read):
    old = Session()
    command = old.assistant(tools=[Tool("bash", {"command": "ls"}, "a.py")], usage=tokens())
    command["parts"] = command["parts"][1:2]
    new = SessionV2()
    new.row("shell", command="ls", output={"output": "a.py"})
    for session in (old, new):
        session.assistant("ok")
        root = read(session).root
        assert kinds(root) == ["local_command", "model_call"]
        assert sent_texts(root) == ["$ ls\na.py"]


def test_a_skill_loads_only_when_its_tool_succeeds(session, read):
    session.assistant(tools=[Tool("skill", {"name": "notes"}, "body"), Tool("skill", {"id": "nope"}, "No", "error")])
    [turn] = calls(read(session).root)
    assert [(each.name, each.type.value, each.success) for each in turn.skill_events] == [
        ("notes", "invoke", True),
        ("notes", "load", True),
        ("nope", "invoke", False),
    ]
    assert turn.skill_events[1].body is turn.tool_calls[0].result


def test_a_skill_that_the_person_names_is_told_apart_from_the_prompt(read):
    old, new = Session(), SessionV2()
    old.user(
        "Be brief.\n\nBase directory for this skill: C:\\skills\\notes\nRelative paths in this skill are…\n\nfor v2"
    )
    new.user("for v2", skills=[{"id": "notes", "name": "notes", "text": "Be brief."}])
    for session in (old, new):
        session.assistant("ok")
        root = read(session).root
        assert skill_events(root) == [("notes", "invoke", "user"), ("notes", "load", "user")]
        assert [message.category for message in sent(root)] == [Category.SKILL, Category.USER]
        assert sent_texts(root)[1] == "for v2"


def test_unknown_record_types_are_named(read):
    session = SessionV2()
    session.row("hologram")
    [warning] = read(session).warnings
    assert codes([warning]) == ["UNKNOWN_RECORDS"]
    assert "hologram" in warning.message


@pytest.mark.parametrize("metadata", [{"diff": DIFF}, {"files": [{"file": "a.py", "patch": DIFF}]}])
def test_an_edit_has_the_patch_that_was_logged(session, read, metadata):
    session.user("go")
    session.assistant("ok", tools=[Tool("edit", {"filePath": "a.py"}, metadata=metadata)])
    [turn] = calls(read(session).root)
    assert msgspec.json.decode(turn.tool_calls[0].patch, type=list[Edit]) == [Edit("a.py", "a", "b", 3, False, 1, 1)]
