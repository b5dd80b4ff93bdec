import shutil

from tests.builders.kun import Thread, Tool, spend
from tests.sources.inspection import calls, codes, kinds, read_all, read_one, turns
from turnlens.transcript import BridgeStatus


def delegate(thread, **settings):
    child = thread.child("child_one")
    thread.user("go")
    thread.assistant(tools=[thread.delegate(child, "look", "found", **settings)])
    return child


def test_a_subagent_is_linked_and_charged_once_from_its_own_thread(thread, read):
    def work(child):
        child.assistant(tools=[child.delegate(child.child("child_leaf"), "dig", "dug")], usage=spend(700, 18))

    delegate(thread, work=work)
    transcript = read(thread)
    [dispatch] = transcript.root.dispatches
    assert (dispatch.status, dispatch.prompt, dispatch.response) == (BridgeStatus.COMPLETED, "look", "found")
    assert dispatch.tool_call is transcript.root.turns[1].tool_calls[0]
    assert [execution.key for execution in transcript.root.walk()] == ["thr_main", "child_one", "child_leaf"]
    assert [turn.call.usage.prompt for turn in turns(transcript) if turn.call].count(700) == 1


def test_a_resumed_subagent_is_one_execution_with_two_runs(thread, read):
    thread.assistant(tools=[thread.delegate(delegate(thread), "again", "more")])
    runs = [(each.first_turn.message.text, each.last_turn.message.text) for each in read(thread).root.dispatches]
    assert runs == [("look", "found"), ("again", "more")]


def test_a_subagent_that_is_still_running_is_linked_by_its_prompt(read):
    child = delegate(thread := Thread())
    del thread.items[-1], thread.events[-1]
    child.run["status"] = "running"
    [dispatch] = read(thread).root.dispatches
    assert (dispatch.status, dispatch.child.key, dispatch.tool_call.name) == ("running", child.id, "delegate_task")


def test_a_detached_subagent_answers_in_a_notification(thread, read):
    delegate(thread, detach=True)
    notice = "<child_id>child_one</child_id><status>failed</status><error>a &lt; b</error>"
    thread.user(notice, messageSource="background_subagent")
    root = read(thread).root
    [dispatch] = root.dispatches
    assert (dispatch.background, dispatch.status, dispatch.response) == (True, BridgeStatus.FAILED, "a < b")
    assert (kinds(root)[-1], dispatch.answer) == ("notification", root.turns[-1].message)


def test_one_tool_may_start_several_subagents_and_another_only_mention_them(read):
    thread = Thread()
    thread.user("go")
    runs = [thread.delegate(thread.child(f"child_{name}"), name, "ok") for name in "ab"]
    thread.assistant(tools=[Tool("fast_context", run=lambda: {"childRuns": [each.run() for each in runs]})])
    thread.assistant(tools=[Tool("child_status", output={"childId": "child_a"})])
    assert [(each.child.key, each.prompt) for each in read(thread).root.dispatches] == [
        ("child_a", "a"),
        ("child_b", "b"),
    ]


def test_a_subagent_is_found_without_its_run_file(tmp_path):
    delegate(thread := Thread())
    shutil.rmtree(thread.write(tmp_path) / "child-runs")
    assert read_one(tmp_path).root.dispatches[0].child.key == "child_one"


def test_a_missing_subagent_or_parent_is_reported(tmp_path):
    delegate(thread := Thread(layout="legacy"))
    for gone, code in (("child_one", "MISSING_TRACE"), ("thr_main", "MISSING_PARENT")):
        shutil.rmtree(thread.write(tmp_path / gone) / "threads" / gone)
        transcript = read_one(tmp_path / gone)
        assert (codes(transcript.warnings), len(calls(transcript.root)), transcript.rewritten_at) == ([code], 1, None)


def test_a_fork_is_its_own_session_whose_copies_share_keys_and_have_no_usage(thread, tmp_path):
    delegate(thread)
    thread.assistant("done", retries=[503])
    fork = thread.fork("thr_fork")
    fork.info["relation"] = "side"
    fork.compact("its own", keep=1)
    fork.user("another way")
    fork.assistant("ok", usage=spend(1400, 8))
    found = read_all(fork.write(thread.write(tmp_path)))
    forked = found["thr_fork"]
    assert [turn.key for turn in turns(forked) if turn.copied] == [turn.key for turn in found["thr_main"].root.turns]
    assert [turn.call.usage and turn.call.usage.prompt for turn in calls(forked.root)] == [None, None, 1400]
    assert (forked.root.children, forked.warnings) == ([], [])
