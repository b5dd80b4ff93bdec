"""Short ways to read logs and look into the transcripts."""

from turnlens.sources.registry import adapter_for, discover
from turnlens.transcript import PartKind, TurnKind


def read_all(path):
    found = discover(path)
    assert not found.failed
    best = {}  # Of several copies, an adapter lists the best first.
    for session in found.sessions:
        best.setdefault(session.task_id, session)
    return {task_id: adapter_for(session.source).read(session) for task_id, session in best.items()}


def read_one(path):
    [transcript] = read_all(path).values()
    return transcript


def turns(transcript):
    return [turn for execution in transcript.root.walk() for turn in execution.turns]


def calls(execution):
    return [turn for turn in execution.turns if turn.call]


def kinds(execution):
    return [turn.kind.value for turn in execution.turns]


def sent(execution, call=-1):
    """The messages that one call was sent."""
    return execution.pool.resolve(calls(execution)[call].call.request.messages)


def sent_texts(execution, call=-1):
    return [message.text for message in sent(execution, call)]


def attempts(turn):
    return [(attempt.status.value, attempt.reason, attempt.http_status) for attempt in turn.call.attempts]


def skill_events(execution):
    return [
        (event.name, event.type.value, event.trigger.value) for turn in execution.turns for event in turn.skill_events
    ]


def codes(problems):
    return [problem.code for problem in problems]


def outline(transcript):
    """Enough of a transcript to tell whether two readings agree."""
    return [
        (
            turn.key,
            turn.kind,
            turn.message.parts,
            turn.copied,
            turn.undone,
            turn.call and (turn.call.usage, turn.call.attempts),
            turn.call and [message.parts for message in execution.pool.resolve(turn.call.request.messages)],
        )
        for execution in transcript.root.walk()
        for turn in execution.turns
    ]


def assert_well_formed(transcript):
    """What every transcript promises, whatever it was read from."""
    for execution in transcript.root.walk():
        keys = [turn.key for turn in execution.turns]
        assert len(keys) == len(set(keys))
        for turn in execution.turns:
            assert (turn.call is not None) == (turn.kind is TurnKind.MODEL_CALL)
            asked = [part.name for part in turn.message.parts if part.kind is PartKind.TOOL_USE]
            assert asked == [call.name for call in turn.tool_calls]
            if turn.call and (usage := turn.call.usage):
                assert min(usage.input, usage.output, usage.cache_read, usage.cache_write, usage.reasoning or 0) >= 0
            if turn.call and turn.call.request:
                assert all(
                    0 <= start < end <= len(execution.pool.messages) for start, end in turn.call.request.messages
                )
        assert all(dispatch.child in (None, *execution.children) for dispatch in execution.dispatches)
