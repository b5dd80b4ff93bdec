"""`turnlens profile`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.filters import calendar_zone, filter_options, nothing_matches, session_filter, time_zone_option
from turnlens.cli.output.files import check_no_text, format_of, no_text_option
from turnlens.cli.output.html import write_html
from turnlens.cli.output.printing import print_report
from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports import profiles
from turnlens.reports.bill import selection_report
from turnlens.reports.compare import against_previous
from turnlens.reports.comparison import periods_report
from turnlens.reports.operations import open_reports
from turnlens.reports.session_profile import session_details, session_profile_report
from turnlens.reports.sessions import short_ids
from turnlens.reports.subject import subject_profile, subject_report, subject_time_report
from turnlens.reports.tables import Note
from turnlens.reports.time import time_spent


@click.command("profile")
@click.argument("name", metavar="[SESSION]", required=False)
@click.option(
    "--subject",
    "subject_name",
    metavar="NAME",
    help="Show this subject's weeks and sessions, or with SESSION its calls. Give its name or id.",
)
@click.option(
    "--measure",
    type=click.Choice(["cost", "tokens", "time"]),
    default="cost",
    show_default=True,
    help="What to rank by. time shows running and waiting, for each command, tool and hook.",
)
@click.option(
    "--against",
    type=click.Choice(["previous"]),
    help="Compare the period that --since begins with the one just before it.",
)
@filter_options
@time_zone_option
@click.option(
    "--limit",
    type=click.IntRange(1, 500),
    help="Rows in each top list.  [default: 10; 5 for a session; more in CSV or HTML]",
)
@json_option
@csv_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write a report to a file named *.html, or the figures to one named *.json or *.csv.",
)
@no_text_option
@runs_async
async def command(
    name: str | None,
    subject_name: str | None,
    measure: str,
    against: str | None,
    time_zone: str | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    no_text: bool,
    **options: Any,
) -> None:
    """Show where the money or the time went, by file, command and other subject.

    With no SESSION, it covers the store, or the part that the filters choose. --since, --until and --model count only
    those calls. With a SESSION, it also shows where the time went.
    """
    from turnlens.reports import shared

    chosen = session_filter(options, time_zone)
    is_whole_session = name is not None and subject_name is None
    if is_whole_session and chosen:
        raise click.UsageError("Give either a SESSION or filters. A session's profile covers all of it.")
    form = _format(as_json, as_csv, output)
    check_no_text(no_text, form)
    if against and (name is not None or subject_name is not None or form == "html" or "since" not in chosen):
        raise click.UsageError(
            "--against needs --since, and takes no SESSION, --subject or HTML report. "
            "For two sessions, use `turnlens compare A B`."
        )
    if form == "html" and subject_name is not None:
        raise click.UsageError("An HTML report covers every subject. Leave out --subject.")
    if measure != "cost" and (against or form == "html"):
        raise click.UsageError("--measure is not for --against or an HTML report.")
    shown = limit or (MAX_PAGE_SIZE if form == "csv" else 5 if is_whole_session else 10)
    async with open_reports() as reports:
        task_id = None if name is None else await reports.task_id(name)
        selection = await profiles.selection_of(reports, chosen | ({"taskIds": [task_id]} if task_id else {}))
        if form == "html" and task_id:
            return write_html(await shared.session_data(reports, task_id, not no_text, limit), output)
        if form == "html":
            data = await shared.selection_data(reports, selection, calendar_zone(time_zone), not no_text, limit)
            return write_html(data, output)
        measured = selection | {"measure": measure.upper()}
        if against:
            answer = await against_previous(reports, selection, shown, calendar_zone(time_zone))
            report = periods_report(answer)
        elif subject_name is not None:
            zone = None if task_id else calendar_zone(time_zone)
            answer = await subject_profile(reports, measured, subject_name, shown, zone)
            report_of = subject_time_report if measure == "time" else subject_report
            report = report_of(answer, short_ids(await reports.task_ids()))
        elif measure == "time":
            answer, report = await time_spent(reports, selection, limit or 10)
            if not (answer["time"]["parts"] or answer["actions"] or form):
                report = [Note(nothing_matches(options))]
        else:
            answer = await profiles.profile(reports, measured, limit if form == "csv" else shown)
            if task_id and form != "csv":
                answer = await session_details(reports, task_id, shown) | {"profile": answer}
                report = session_profile_report(answer, folds=not limit)
            elif answer["totals"]["modelCallCount"] or form:
                report = selection_report(answer, folds=not limit)
            else:
                report = [Note(nothing_matches(options))]
    return print_report(answer, report, form == "json", form == "csv", output)


def _format(as_json: bool, as_csv: bool, output: Path | None) -> str | None:
    """None is for the terminal."""
    form = "json" if as_json else "csv" if as_csv else format_of(output)
    if output is not None and form not in ("html", "json", "csv"):
        raise click.BadParameter("the name must end in .html, .json or .csv.", param_hint="--output")
    return form
