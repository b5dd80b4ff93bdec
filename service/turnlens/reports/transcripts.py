"""Fetches a session's turns with all their text, however large that is."""

from __future__ import annotations

from turnlens.reports import profiles
from turnlens.reports.operations import Json, Reports, is_over_limit
from turnlens.transcript import TurnlensError

_SUBJECTS_IN_EXPORT = 20


async def whole_turns(reports: Reports, operation: str, task_id: str, **variables: object) -> list[Json]:
    """`operation` pages through `session.turns`, and asks for the results of tool calls only if `$withResults`."""
    try:
        return await reports.nodes(operation, "session.turns", None, taskId=task_id, withResults=True, **variables)
    except TurnlensError as error:
        if not is_over_limit(error):
            raise
    # Even a page of one turn is too large, so each result takes a request of its own.
    turns = await reports.nodes(operation, "session.turns", None, taskId=task_id, withResults=False, **variables)
    commands = Reports(reports.service)
    for turn in turns:
        for call in turn["toolCalls"]:
            call |= (await commands.run("CliToolResult", id=call["id"]))["toolCall"]
    return turns


async def whole_session(reports: Reports, task_id: str) -> Json:
    """A session with its turns and its `profile`."""
    session: Json = (await reports.run("CliExport", taskId=task_id))["session"]
    selection = await profiles.selection_of(reports, {"taskIds": [task_id]})
    session["profile"] = await profiles.profile(reports, selection, _SUBJECTS_IN_EXPORT)
    session["turns"] = await whole_turns(reports, "CliExportTurns", task_id)
    return session
