"""Reading logs through the adapter, and plain views of what comes back."""

from tests.builders.claude_code import SessionLog, agent, skill, tool
from turnlens.sources.claude_code import ADAPTER
from turnlens.transcript import PartKind, TurnKind


def discover(root):
    return ADAPTER.discover(
        root, sorted(file for file in root.rglob("*") if file.is_file()) if root.is_dir() else [root]
    )


def read_all(root):
    return {session.task_id: ADAPTER.read(session) for session in discover(root).sessions}


def read_one(root):
    (transcript,) = read_all(root).values()
    assert_well_formed(transcript)
    return transcript


def read(log, folder):
    return read_one(log.write(folder))


def all_turns(transcript):
    return [turn for execution in transcript.root.walk() for turn in execution.turns]


def calls(execution):
    return [turn for turn in execution.turns if turn.call]


def kinds(execution):
    return [turn.kind.value for turn in execution.turns]


def codes(transcript):
    return [warning.code for warning in transcript.warnings]


def sent(execution, number=-1):
    return execution.pool.resolve(calls(execution)[number].call.request.messages)


def context(execution, number=-1):
    return [message.text for message in sent(execution, number)]


def totals(transcript):
    turns = all_turns(transcript)
    usages = [turn.call.usage for turn in turns if turn.call and turn.call.usage]
    return len(usages), sum(usage.total for usage in usages), sum(len(turn.tool_calls) for turn in turns)


def rows(log, type):
    return [record for record in log.records if record["type"] == type]


def assert_well_formed(transcript):
    """What the transcript's types promise, whatever the log held."""
    executions = list(transcript.root.walk())
    keys = [turn.key for turn in all_turns(transcript)]
    assert len(set(keys)) == len(keys)
    assert len({execution.key for execution in executions}) == len(executions)
    for execution in executions:
        for turn in execution.turns:
            assert (turn.call is not None) == (turn.kind is TurnKind.MODEL_CALL)
            assert all(type(part.text) is str for part in turn.message.parts)
            uses = [part.name for part in turn.message.parts if part.kind is PartKind.TOOL_USE]
            assert uses == [each.name for each in turn.tool_calls]
            if turn.call and turn.call.request:
                assert all(
                    0 <= start < end <= len(execution.pool.messages) for start, end in turn.call.request.messages
                )
        assert all(dispatch.child is None or dispatch.child in executions for dispatch in execution.dispatches)


def busy_session(capture):
    """A little of everything."""
    log = SessionLog("busy", capture=capture)
    log.prompt("修一下购物车")
    log.attach("skill_listing", "- audit")
    log.call(
        "Looking.", tool("Read", "a", file_path="a"), tool("Bash", "b", seconds=0.1), thinking="Hm.", retries=(529,)
    )
    log.call("", skill("audit", "Check it."))
    nested = agent("Deeper.", lambda helper: helper.call("Deep."))
    log.call("", agent("Go.", lambda helper: (helper.call("", nested), helper.call("Done."))))
    later = agent("Later.", lambda helper: helper.call("Late."), background=True)
    log.call("", later)
    log.call("Waiting.")
    log.notify(later)
    log.failed_call(retries=(500,))
    undone = log.prompt("Again.")
    log.call("Once.")
    log.rewind(undone)
    log.slash_skill("audit", "Check it.", "all")
    log.call("Checked.")
    log.compact("So far.", keep_last_answer=True)
    log.local_command("compact", "Compacted")
    log.prompt("More.")
    log.call("The end.")
    return log
