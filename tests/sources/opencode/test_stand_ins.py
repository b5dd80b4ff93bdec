"""Titles, ids and tool calls that stand in for real ones."""

import json

import pytest

from tests.builders.opencode import Session, Tool
from tests.sources.inspection import calls, read_one
from turnlens.transcript import ToolCallState, ToolErrorKind


@pytest.mark.parametrize(
    ("title", "is_kept"),
    [
        ("New session - 2026-07-14T09:00:00.000Z", False),
        ("Child session - 2026-07-14T09:00:00.000Z", False),
        ("New session - 2026-07-14T09:00:00.000Z (fork #2)", False),
        ("New session - cookie handling", True),
    ],
)
def test_a_timestamp_is_no_title(read, title, is_kept):
    session = Session(title=title)
    session.user("go")
    assert read(session).title == (title if is_kept else None)


def test_a_call_of_the_invalid_tool_is_a_failure(session, read):
    session.assistant(tools=[Tool("invalid", {"tool": "reed"}, "No tool is named reed.")])
    [call] = calls(read(session).root)[0].tool_calls
    assert (call.state, call.error_kind) == (ToolCallState.ERROR, ToolErrorKind.FORMAT)


def test_messages_with_blanked_ids_are_kept_and_a_true_repeat_is_not(session, tmp_path):
    session.user("go")
    session.assistant("one")
    session.assistant("two")
    export = session.export()
    for message in export["messages"]:
        message.get("info", message)["id"] = "REDACTED"
    export["messages"].append(export["messages"][-1])
    (tmp_path / "session.json").write_text(json.dumps(export), encoding="utf-8")
    assert [turn.message.text for turn in read_one(tmp_path / "session.json").root.turns] == ["go", "one", "two"]
