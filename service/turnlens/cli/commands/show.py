"""`turnlens show`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output import csv_columns, units
from turnlens.cli.output.spreadsheet import csv_option, print_csv
from turnlens.cli.output.summary import agent_name, gap_lines, summary_lines

Json = dict[str, Any]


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
@json_option
@csv_option
@runs_async
async def command(
    name: str, limit: int | None, call: int | None, agent: int | None, as_json: bool, as_csv: bool
) -> None:
    """Show a session's totals, agent tree and turns."""
    from turnlens.cli.output.terminal import heading, one_line, say, table
    from turnlens.reports.operations import open_reports

    if call is not None and as_csv:
        raise click.UsageError("One call is not a table, so --call does not go with --csv.")
    if call is not None:
        return await _show_call(name, call, agent or 0, as_json)
    if agent is not None:
        raise click.UsageError("--agent goes with --call.")
    limit = (None if as_json or as_csv else 200) if limit is None else limit or None
    async with open_reports() as reports:
        task_id = await reports.task_id(name)
        session = (await reports.run("CliShow", taskId=task_id))["session"]
        turns = await reports.nodes("CliTurns", "session.turns", limit, taskId=task_id)
    turn_count = session.pop("turns")["totalCount"]
    if as_json:
        return print_json(session | {"turns": turns})
    if as_csv:
        return print_csv(csv_columns.TURNS, turns)

    say(one_line(session["label"]), "bold")
    for line in summary_lines(session):
        say(one_line(line))
    for line in gap_lines(session):
        say(one_line(line), "yellow")
    numbers = {execution["id"]: number for number, execution in enumerate(session["executions"])}
    heading("Agents")
    table(
        (">#", "~AGENT", "~MODEL", ">TIME", ">CALLS", ">TOOLS", ">TOKENS", ">COST"),
        [_agent_row(number, execution) for number, execution in enumerate(session["executions"])],
    )
    if missing := session["totals"]["missingTraceCount"]:
        say(f"Dispatches with no trace in the log, whose spend is unknown: {missing}", "yellow")
    heading("Turns")
    table(
        (">AGENT", ">TURN", "KIND", ">PROMPT", ">OUTPUT", ">COST", ">TIME", "~CONTENT"),
        [_turn_row(numbers[turn["execution"]["id"]], turn) for turn in turns],
    )
    if turn_count > len(turns):
        say(f"{turn_count - len(turns):,} more. Use --limit 0 to see all.", "dim")
    return None


async def _show_call(name: str, number: int, agent: int, as_json: bool) -> None:
    from turnlens.cli.output.call import show_call
    from turnlens.reports.calls import model_call
    from turnlens.reports.operations import open_reports

    async with open_reports() as reports:
        call = await model_call(reports, await reports.task_id(name), number, agent)
    if as_json:
        print_json(call)
    else:
        show_call(call)


def _agent_row(number: int, execution: Json) -> tuple[object, ...]:
    totals = execution["totals"]
    return (
        number,
        "  " * execution["depth"] + ": ".join(filter(None, [agent_name(execution), execution["name"]])),
        execution["model"],
        units.duration(execution["durationMs"]),
        totals["modelCallCount"],
        totals["toolCallCount"],
        units.total_tokens(totals),
        units.cost(totals),
    )


def _turn_row(agent: int, turn: Json) -> tuple[object, ...]:
    flags = [f"[{flag}]" for flag in ("inherited", "undone") if turn[flag]]
    if turn["error"]:
        flags.append(f"[failed: {turn['error']}]")
    calls = [
        f"{call['toolName']}({call['argsPreview'][:50]}){' failed' if call['state'] == 'ERROR' else ''}"
        for call in turn["toolCalls"]
    ]
    text = (turn["typedText"] or turn["contentSummary"]).strip()
    content = " ".join([*flags, ", ".join(calls), text]).strip()
    if turn["role"] != "ASSISTANT":
        return agent, turn["turnIndex"], units.words(turn["kind"]), None, None, None, None, content
    usage = turn["usage"] or {}
    output = units.tokens(usage.get("output"), turn["certainty"]["tokens"])
    kind = "call" if turn["purpose"] == "CONVERSATION" else f"{units.words(turn['purpose'])} call"
    kind += f" #{turn['callNumber']}" if turn["callNumber"] else ""
    figures = (
        units.tokens(usage.get("prompt")),
        output,
        units.cost(turn),
        units.duration(turn["latencyMs"]),
    )
    return agent, turn["turnIndex"], kind, *figures, content
