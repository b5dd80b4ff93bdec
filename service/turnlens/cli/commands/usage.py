"""`turnlens usage`"""

from __future__ import annotations

from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import calendar_zone, filter_options, nothing_matches, session_filter, time_zone_option
from turnlens.cli.output.printing import print_report
from turnlens.reports import profiles, usage
from turnlens.reports.operations import open_reports
from turnlens.reports.tables import Note

_INTERVALS = ("hour", "day", "week", "month")
_GROUPS = (
    "model",
    "project",
    "repository",
    "branch",
    "pull-request",
    *_INTERVALS,
    "user",
    "source",
    "subagent-type",
    "prompt-size",
)
_USES = ("tool", "mcp-server", "skill")
_SUBJECTS = ("subject", "file", "command", "instructions", "web", "subagent", "startup", "conversation")
_SUBJECTS_SHOWN = 30


@click.command("usage")
@click.option(
    "--by",
    type=click.Choice([*_GROUPS, *_USES, *_SUBJECTS, "rebuild-cause"]),
    metavar="GROUP",
    default="model",
    show_default=True,
    help=f"Totals by {', '.join(_GROUPS)} or rebuild-cause. Calls by {', '.join(_USES)}. "
    f"The bill by subject, or one kind of subject: {', '.join(_SUBJECTS[1:])}.",
)
@filter_options
@time_zone_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    help=f"At most this many subjects. 0 is all.  [default: {_SUBJECTS_SHOWN}; all with --json or --csv]",
)
@json_option
@csv_option
@runs_async
async def command(
    by: str, time_zone: str | None, limit: int | None, as_json: bool, as_csv: bool, **options: Any
) -> None:
    """Add up tokens and cost across sessions.

    --since, --until, --branch, --pull-request and --model count only those calls (by tool or skill, a model chooses the
    sessions that called it). The other options choose whole sessions.
    """
    if limit is not None and by not in _SUBJECTS:
        raise click.UsageError(f"--limit is for lists of subjects. --by {by} always shows every row.")
    if limit is None and not (as_json or as_csv):
        limit = _SUBJECTS_SHOWN
    chosen = session_filter(options, time_zone)
    zone = calendar_zone(time_zone) if by in _INTERVALS else "UTC"
    async with open_reports() as reports:
        selection = await profiles.selection_of(reports, chosen)
        if by in _GROUPS:
            answer, report = await usage.groups(reports, selection, by, zone)
        elif by in _USES:
            answer, report = await usage.uses(reports, selection, by)
        elif by in _SUBJECTS:
            kind = None if by == "subject" else by.upper()
            answer, report = await usage.subjects(reports, selection, kind, limit or None)
        else:
            answer, report = await usage.rebuild_causes(reports, selection)
        if not answer["rows"]:
            has_calls = (await profiles.overview(reports, selection))["totals"]["modelCallCount"]
            why = f"The chosen sessions have no rows by {by}." if has_calls else nothing_matches(options)
            report.insert(0, Note(why))
    print_report(answer, report, as_json, as_csv)
