"""A session with all its text, however large that is."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterator
from functools import partial

from turnlens.reports import profiles
from turnlens.reports.bill import bill_report, rebuilds_table
from turnlens.reports.calls import whole_turn
from turnlens.reports.operations import Json, Reports, is_over_limit
from turnlens.reports.sessions import session_opening
from turnlens.reports.tables import Note, Table, Tone
from turnlens.reports.totals import cost_of
from turnlens.reports.turns import agent_name
from turnlens.transcript import TurnlensError

_SUBJECTS_IN_EXPORT = 20


async def whole_turns(reports: Reports, operation: str, task_id: str, **variables: object) -> AsyncIterator[Json]:
    """`operation` pages through `session.turns`, and asks for the results of tool calls only if `$withResults`."""
    pages = partial(reports.each_node, operation, "session.turns", None, taskId=task_id, **variables)
    given = set()
    try:
        async for turn in pages(withResults=True):
            given.add(turn["id"])
            yield turn
        return
    except TurnlensError as error:
        if not is_over_limit(error):
            raise
    # Even a page of one turn is too large, so each result takes a request of its own.
    async for turn in pages(withResults=False):
        if turn["id"] not in given:
            for call in turn["toolCalls"]:
                call |= (await reports.run("CliToolResult", id=call["id"]))["toolCall"]
            yield turn


async def whole_session(reports: Reports, task_id: str) -> Json:
    """A session with its turns and its `profile`."""
    session: Json = (await reports.run("CliExport", taskId=task_id))["session"]
    selection = await profiles.selection_of(reports, {"taskIds": [task_id]})
    session["profile"] = await profiles.profile(reports, selection, _SUBJECTS_IN_EXPORT)
    session["turns"] = [turn async for turn in whole_turns(reports, "CliExportTurns", task_id)]
    return session


def transcript_report(session: Json) -> Iterator[Table | Note]:
    yield from session_opening(session)
    yield from bill_report(session["profile"], is_one_session=True)
    yield rebuilds_table(session["profile"]["rebuilds"], session["profile"]["totals"])
    for execution in session["executions"]:
        yield Note(f"Agent {agent_name(execution)} ({cost_of(execution['totals'])})", Tone.HEADING)
        for turn in session["turns"]:
            if turn["execution"]["id"] == execution["id"]:
                yield from whole_turn(turn)
