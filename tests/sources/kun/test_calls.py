import pytest

from tests.builders.kun import Thread, Tool, load_skill, spend
from tests.sources.inspection import attempts, calls, codes, kinds, sent_texts, skill_events
from turnlens.transcript import CallPurpose, Category, ToolCallState, Usage


def test_each_call_is_counted_once_with_the_cache_taken_out_of_its_prompt(thread, read):
    thread.user("go")
    thread.assistant(tools=[Tool("read")], usage=spend(1200, 60, cacheWriteTokens=200, reasoningTokens=12))
    thread.assistant("done", usage=spend(1500, 20, cached=1152, costUsd=0.125))
    first, second = (turn.call for turn in calls(read(thread).root))
    assert (first.usage, first.logged_cost) == (Usage(1000, 48, 12, 0, 200), None)
    assert (second.usage, second.logged_cost) == (Usage(348, 20, None, 1152), 0.125)
    assert (second.model, second.context_window) == ("deepseek-chat", 128_000)


def test_retries_are_attempts_of_one_call_although_stored_as_completed(thread, read):
    thread.user("go")
    thread.assistant("ok", retries=[503, 429])
    [turn] = calls(read(thread).root)
    assert attempts(turn)[:2] == [("failed", "initial", 503), ("failed", "transport_retry", 429)]
    assert (attempts(turn)[2][0], turn.call.error) == ("succeeded", None)
    assert turn.call.attempts[0].error == "The server is busy."


def test_time_to_first_token_is_that_of_the_last_attempt_and_only_where_logged(thread, read):
    thread.user("go")
    thread.assistant("ok", retries=[503], ms=800)
    expected = 200 if thread.layout == "trajectory" else None
    assert calls(read(thread).root)[0].call.time_to_first_token_ms == expected


@pytest.mark.parametrize(("ending", "status"), [("aborted", "cancelled"), ("pending", "interrupted"), (400, "failed")])
def test_a_call_that_did_not_finish_says_how_and_has_no_usage(thread, read, ending, status):
    thread.user("go")
    thread.assistant("half", ending=ending)
    [turn] = calls(read(thread).root)
    assert (attempts(turn)[-1][0], turn.call.usage) == (status, None)
    assert (turn.call.error is None) == (ending == "pending")
    assert ending != "pending" or turn.completed_at is None


def test_a_capture_error_on_a_whole_answer_is_a_success(captured, read):
    captured.user("go")
    captured.assistant("ok")["status"] = "capture_error"
    assert attempts(calls(read(captured).root)[0]) == [("succeeded", "initial", 200)]


@pytest.mark.parametrize(("suffix", "purpose"), [("title", "housekeeping"), ("compaction", "compaction")])
def test_kuns_own_calls_are_charged_and_take_no_place_in_the_conversation(captured, read, suffix, purpose):
    captured.user("go")
    captured.assistant(tools=[Tool("read")], usage=spend(100, 1))
    captured.side_call(suffix, spend(7, 1))
    captured.assistant("done", usage=spend(200, 1))
    root = read(captured).root
    assert [turn.call.usage.prompt for turn in calls(root)] == [100, 7, 200]
    assert calls(root)[1].call.purpose is CallPurpose(purpose)
    assert sent_texts(root) == ["go", "", "ok"]


@pytest.mark.parametrize("title_has_event", [False, True])
def test_a_title_call_neither_hides_nor_repeats_usage_that_only_the_events_have(read, title_has_event):
    thread = Thread()
    thread.user("go")
    thread.side_call("title", spend(7, 1))
    thread.records.remove(thread.assistant("ok", usage=spend(100, 1)))
    if title_has_event:
        thread.event("usage", usage=spend(107, 2, turns=2))
    assert [turn.call.usage.prompt for turn in calls(read(thread).root)] == [7, 100]


def test_calls_from_before_records_were_kept_take_their_usage_from_events(read):
    thread = Thread()
    for prompt in (100, 200, 300):
        thread.user("go")
        thread.assistant("ok", usage=spend(prompt, 1))
    del thread.records[:2]
    assert [turn.call.usage.prompt for turn in calls(read(thread).root)] == [100, 200, 300]


def test_thinned_usage_events_keep_the_total_and_say_so(read):
    thread = Thread(layout="legacy")
    for prompt in (100, 200, 300):
        thread.user("go")
        thread.assistant("ok", usage=spend(prompt, 1))
    thread.events.remove(next(event for event in thread.events if event["kind"] == "usage"))
    transcript = read(thread)
    assert [turn.call.usage and turn.call.usage.prompt for turn in calls(transcript.root)] == [None, 300, 300]
    assert codes(transcript.warnings) == ["USAGE_MERGED"]


def test_a_tool_fails_by_its_flag_and_is_unfinished_without_a_result(thread, read):
    thread.user("go")
    tools = [Tool("bash", output={"exit_code": 2}), Tool("read", is_error=True), Tool("read", output=None)]
    thread.assistant(tools=tools)
    exited, failed, running = calls(read(thread).root)[0].tool_calls
    assert (exited.state, exited.exit_code, exited.result.text) == (ToolCallState.OK, 2, '{"exit_code":2}')
    assert (failed.state, running.state) == (ToolCallState.ERROR, ToolCallState.UNFINISHED)


def test_the_tool_catalogue_names_mcp_servers(captured, read):
    captured.user("go")
    catalogue = [{"name": "search", "providerKind": "mcp", "providerId": "mcp:docs"}]
    captured.assistant(tools=[Tool("search"), Tool("read")])["toolCatalog"] = catalogue
    assert [call.mcp_server for call in calls(read(captured).root)[0].tool_calls] == ["docs", None]


def test_an_item_has_its_last_value_and_its_first_place(thread, read):
    prompt = thread.user("draft")
    thread.assistant("ok")
    thread.items.append(prompt | {"text": "final"})
    assert [turn.message.text for turn in read(thread).root.turns] == ["final", "ok"]


def test_compactions_keep_their_tails_although_kun_reorders_and_deletes_them(thread, read):
    for name in ("one", "two", "three"):
        thread.user(name)
        thread.assistant(f"answer {name}")
        if name != "three":
            thread.compact(f"summary {name}", keep=1)
    root = read(thread).root
    assert kinds(root) == ["prompt", "model_call", "compaction"] * 2 + ["prompt", "model_call"]
    for call, before, prompt in ((1, "one", "two"), (2, "two", "three")):
        summary, *rest = sent_texts(root, call)
        assert (summary.endswith(f"summary {before}"), rest) == (True, [f"answer {before}", prompt])


def test_a_compaction_that_replaced_nothing_changes_nothing(read):
    thread = Thread()
    thread.user("old")
    thread.compact("nothing to do")["replacedTokens"] = 0
    thread.assistant("ok")
    assert sent_texts(read(thread).root) == ["old"]


def test_a_rewound_exchange_is_undone_and_keeps_its_text_and_cost(thread, read):
    thread.user("keep")
    thread.assistant("kept")
    thread.user("undo me")
    thread.assistant("undone", tools=[Tool("read")], usage=spend(500, 5))
    before = read(thread)
    thread.rewind()
    thread.user("instead")
    thread.assistant("ok")
    root = read(thread).root
    undone = [turn for turn in root.turns if turn.undone]
    assert [turn.key for turn in undone] == [turn.key for turn in before.root.turns[2:]]
    assert (undone[1].message.text, undone[1].call.usage.prompt, len(undone[1].tool_calls)) == ("undone", 500, 1)
    assert sent_texts(root) == ["keep", "kept", "instead"]


def test_a_skill_asked_for_is_loaded_once_and_unloaded_with_its_block(thread, read):
    thread.user("go")
    thread.assistant(tools=[load_skill("prices"), Tool("load_skill", {"skill_id": "nope"}, is_error=True)])
    thread.skill_block("prices")
    thread.assistant("ok")
    thread.user("next")
    thread.skill_block(None)
    thread.assistant("ok")
    assert skill_events(read(thread).root) == [
        ("prices", "invoke", "model"),
        ("prices", "load", "model"),
        ("nope", "invoke", "model"),
        ("prices", "unload", "agent"),
    ]


def test_a_skill_that_kun_chose_is_loaded_with_its_block_as_body(thread, read):
    thread.user("go")
    thread.skill_block("prices")
    thread.assistant("ok")
    root = read(thread).root
    assert skill_events(root) == [("prices", "load", "agent")]
    assert root.turns[1].skill_events[0].body.category is Category.SKILL


def test_skills_are_followed_by_the_exchanges_list_where_there_are_no_blocks(thread, read):
    for active in (["prices"], ["prices"], []):
        thread.user("go")
        thread.exchange["activeSkillIds"] = active
        thread.assistant("ok")
    assert skill_events(read(thread).root) == [("prices", "load", "agent"), ("prices", "unload", "agent")]


def test_notices_are_shown_and_not_sent(thread, read):
    thread.user("go")
    thread.item("approval", summary="Run it?")
    thread.item("hologram")
    thread.assistant("ok")
    transcript = read(thread)
    assert (kinds(transcript.root)[1:3], sent_texts(transcript.root)) == (["notice", "notice"], ["go"])
    assert codes(transcript.warnings) == ["UNKNOWN_RECORDS"]
