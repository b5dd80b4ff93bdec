"""`turnlens show`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.output.printing import print_report
from turnlens.reports.calls import input_notes, input_of, model_call, whole_turn
from turnlens.reports.operations import open_reports
from turnlens.reports.sessions import session_opening
from turnlens.reports.tables import SEE_ALL, Report
from turnlens.reports.turns import agents_table, session_turns, turns_table


@click.command("show")
@click.argument("name", metavar="SESSION")
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    help="At most this many turns. 0 is all.  [default: 200; all with --json or --csv]",
)
@click.option("--call", metavar="N", type=click.IntRange(1, 2**31 - 1), help="Only model call #N, in full.")
@click.option(
    "--agent", metavar="N", type=click.IntRange(min=0), help="Whose --call it is.  [default: 0, the main one]"
)
@click.option("--input", "with_input", is_flag=True, help="With --call: also every message that it was sent.")
@json_option
@csv_option
@runs_async
async def command(
    name: str, limit: int | None, call: int | None, agent: int | None, with_input: bool, as_json: bool, as_csv: bool
) -> None:
    """Show a session's totals, agent tree and turns."""
    if call is not None and as_csv:
        raise click.UsageError("One call is not a table, so --call does not go with --csv.")
    if call is None and (agent is not None or with_input):
        raise click.UsageError(f"--{'input' if with_input else 'agent'} goes with --call.")
    limit = (None if as_json or as_csv else 200) if limit is None else limit or None
    async with open_reports() as reports:
        task_id = await reports.task_id(name)
        if call is not None:
            found = await model_call(reports, task_id, call, agent or 0)
            if not with_input:
                return print_report(found, [*whole_turn(found)], as_json, as_csv)
            messages = await input_of(reports, found)
            report: Report = [*input_notes(messages), *whole_turn(found)]
            return print_report(found | {"inputMessages": messages}, report, as_json, as_csv)
        session, turns = await session_turns(reports, task_id, limit)
    table = turns_table(session, turns)
    report = [*session_opening(session), agents_table(session), table, *([SEE_ALL] if table.cut_count else [])]
    return print_report(session | {"turns": turns}, report, as_json, as_csv)
