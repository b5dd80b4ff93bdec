from tests.builders.opencode import START, Session, SessionV2, Tool, tokens, write_database
from tests.sources.inspection import calls, codes, kinds, read_all, sent_texts, turns
from turnlens.transcript import BridgeStatus


def test_twin_subagents_are_linked_by_id_and_share_no_key(session, read):
    twins = [session.child("ses_b"), session.child("ses_a")]
    session.assistant(tools=[session.delegate(twin, "count", f"from {twin.id}") for twin in twins])
    for early, late in zip(*(twin.messages for twin in twins), strict=True):
        late.get("info", late)["time"] = early.get("info", early)["time"]
    twins[1].created = twins[0].created
    transcript = read(session)
    assert [(each.child.key, each.response) for each in transcript.root.dispatches] == [
        ("ses_b", "from ses_b"),
        ("ses_a", "from ses_a"),
    ]
    assert len({turn.key for turn in turns(transcript)}) == 5


def test_subagents_nest_and_inherit_no_context(session, read):
    def work(lead):
        lead.assistant(tools=[lead.delegate(lead.child("ses_leaf", "explore"), "dig", "dug")])

    session.user("go")
    session.assistant(tools=[session.delegate(session.child("ses_lead"), "lead", "led", work=work)])
    [leaf] = read(session).root.children[0].children
    assert (leaf.subagent_type, sent_texts(leaf)) == ("explore", ["dig"])


def test_a_resumed_subagent_is_one_execution_with_two_runs(session, read):
    child = session.child("ses_child")
    session.assistant(tools=[session.delegate(child, "first", "one")])
    session.assistant(tools=[session.delegate(child, "second", "two")])
    root = read(session).root
    runs = [(each.first_turn.message.text, each.last_turn.message.text) for each in root.dispatches]
    assert runs == [("first", "one"), ("second", "two")]
    assert sent_texts(*root.children) == ["first", "one", "second"]


def test_a_failed_subagent_is_found_by_the_id_in_its_error(session, read):
    session.child("ses_child").assistant("spent")
    failed = Tool("task", {}, "Subagent failed (task_id: ses_child): refused", "error", {"status": "running"})
    session.assistant(tools=[failed, Tool("task", {}, "Task cancelled", "error")])
    first, second = read(session).root.dispatches
    assert (first.status, first.child.key, second.status) == (BridgeStatus.FAILED, "ses_child", BridgeStatus.CANCELLED)


def test_a_background_answer_is_a_notification_that_ends_the_run(read):
    session = Session()
    session.child("ses_child").assistant("done")
    session.assistant(tools=[Tool("task", {}, "Started", metadata={"sessionId": "ses_child", "background": True})])
    assert read(session).root.dispatches[0].status is BridgeStatus.RUNNING
    result = '<task id="ses_child" state="completed">\n<task_result>\ndone\n</task_result>\n</task>'
    session.user(None, {"type": "text", "text": result, "synthetic": True})
    root = read(session).root
    [dispatch] = root.dispatches
    assert (dispatch.status, dispatch.response, dispatch.answer) == (
        BridgeStatus.COMPLETED,
        "done",
        root.turns[1].message,
    )
    assert kinds(root) == ["model_call", "notification"]


def test_a_fork_shares_the_keys_of_its_copies_and_not_the_subagents(session, tmp_path):
    session.user("go")
    session.assistant(tools=[session.delegate(session.child("ses_child"), "look", "found")])
    fork = session.fork("ses_fork")
    fork.user("another way")
    found = read_all(write_database(tmp_path / "opencode.db", [session, fork]))
    original, forked = found["ses_main"], found["ses_fork"]
    assert [turn.copied for turn in forked.root.turns] == [True, True, False]
    assert [turn.key for turn in forked.root.turns[:2]] == [turn.key for turn in original.root.turns]
    assert (forked.root.children, forked.root.dispatches[0].child, forked.warnings) == ([], None, [])


def test_sessions_that_ran_in_the_same_milliseconds_share_no_key(tmp_path):
    sessions = [Session(f"ses_{name}", start=START) for name in "ab"]
    for session in sessions:
        session.user(f"task {session.id}")
        session.assistant("ok")
    found = read_all(write_database(tmp_path / "opencode.db", sessions))
    assert len({turn.key for transcript in found.values() for turn in turns(transcript)}) == 4


def test_keys_stay_the_same_as_parts_are_written(read):
    session = Session()
    session.user("go", {"type": "text", "text": "attached", "synthetic": True})
    session.assistant("ok", tools=[Tool("read")])
    whole, session.messages, keys = session.messages, [], []
    for message in whole:
        session.messages.append(growing := message | {"parts": []})
        for part in [None, *message["parts"]]:
            growing["parts"] += [part] if part else []
            now = [turn.key for turn in read(session).root.turns]
            assert now[: len(keys)] == keys
            keys = now
    assert len(keys) == 3


def test_an_undo_marks_turns_and_their_subagents_and_then_dates_the_rewrite(session, read):
    session.user("keep")
    taken_back = session.user("undo me")
    session.assistant(tools=[session.delegate(session.child("ses_child"), "look", "found")])
    session.revert = {"messageID": taken_back.get("info", taken_back)["id"]}
    before = read(session)
    assert [turn.undone for turn in turns(before)] == [False, True, True, True, True]
    session.messages[1:], session.revert = [], None
    session.user("instead")
    after = read(session)
    assert after.rewritten_at > before.rewritten_at
    assert (codes(after.warnings), len(calls(*after.root.children))) == (["MISSING_DISPATCH"], 1)


def test_a_missing_parent_or_a_cycle_still_gives_a_session(tmp_path):
    parents = {"ses_orphan": "ses_gone", "ses_a": "ses_b", "ses_b": "ses_a", "ses_self": "ses_self"}
    sessions = [Session(id, parent_id=parent) for id, parent in parents.items()]
    for session in sessions:
        session.assistant("ok")
    found = read_all(write_database(tmp_path / "opencode.db", sessions))
    assert sum(len(turns(transcript)) for transcript in found.values()) == 4
    assert codes(found["ses_orphan"].warnings) == ["MISSING_PARENT"]


def upgrade(old, *copied):
    new = SessionV2(old.id, start=old.created, version=old.version)
    for message in copied:
        info = message["info"]
        new.row(info["role"], id=info["id"], time=info["time"], text="lossy copy", tokens=tokens(999, 999))
    new.now = old.now
    return new


def test_an_upgraded_session_counts_each_message_once_from_its_original_row(read):
    old = Session()
    prompt = old.user("before", {"type": "text", "text": "attached", "synthetic": True})
    new = upgrade(old, prompt, old.assistant("old answer", usage=tokens(10, 1)))
    new.row("synthetic", text="attached", time=prompt["info"]["time"])
    new.user("after")
    new.assistant("new answer", usage=tokens(20, 2))
    transcript = read(old, new)
    assert [turn.call.usage.input for turn in calls(transcript.root)] == [10, 20]
    assert sent_texts(transcript.root) == ["before", "attached", "old answer", "after"]
    assert [turn.key for turn in turns(read(old))] == [turn.key for turn in turns(transcript)[:3]]


def test_an_exchange_undone_after_the_upgrade_still_counts_and_is_not_sent(read):
    old = Session()
    kept = [old.user("keep"), old.assistant("kept")]
    old.user("undo me")
    old.assistant("undone")
    new = upgrade(old, *kept)
    new.user("instead")
    new.assistant("ok")
    root = read(old, new).root
    assert [turn.undone for turn in calls(root)] == [False, True, False]
    assert sent_texts(root) == ["keep", "kept", "instead"]
