"""`turnlens profile`"""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from turnlens.cli.command_helpers import json_option, json_text, runs_async
from turnlens.cli.filters import calendar_zone, filter_options, nothing_matches, session_filter, time_zone_option
from turnlens.cli.output import comparison, csv_columns, subjects, units
from turnlens.cli.output.files import check_no_text, format_of, no_text_option, write_out
from turnlens.cli.output.spreadsheet import csv_option, csv_text
from turnlens.cli.output.summary import gap_lines, summary_lines, totals_notes
from turnlens.limits import MAX_PAGE_SIZE

Json = dict[str, Any]


@click.command("profile")
@click.argument("name", metavar="[SESSION]", required=False)
@click.option(
    "--subject",
    "subject_name",
    metavar="NAME",
    help="Show this subject's weeks and sessions, or with SESSION its calls. Give its name or id.",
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
    against: str | None,
    time_zone: str | None,
    limit: int | None,
    as_json: bool,
    as_csv: bool,
    output: Path | None,
    no_text: bool,
    **options: Any,
) -> None:
    """Show where the money went, by file, command and other subject.

    With no SESSION, it covers the store, or the part that the filters choose. --since, --until and --model count only
    those calls. With a SESSION, it also shows where the time went.
    """
    from turnlens.cli.output.terminal import say, short_ids
    from turnlens.reports import profiles
    from turnlens.reports.operations import open_reports
    from turnlens.reports.sessions import session_details

    chosen = session_filter(options, time_zone)
    is_whole_session = name is not None and subject_name is None
    if is_whole_session and chosen:
        raise click.UsageError("Give either a SESSION or filters. A session's profile covers all of it.")
    form = _format(as_json, as_csv, output)
    check_no_text(no_text, form)
    if against:
        if name is not None or subject_name is not None or form == "html" or "since" not in chosen:
            raise click.UsageError(
                "--against needs --since, and takes no SESSION, --subject or HTML report. "
                "For two sessions, use `turnlens compare A B`."
            )
        return await _against_previous(chosen, calendar_zone(time_zone), limit, form, output)
    if form == "html":
        if subject_name is not None:
            raise click.UsageError("An HTML report covers every subject. Leave out --subject.")
        return write_out(await _report(name, chosen, time_zone, limit, with_text=not no_text), output)
    shown = limit or (MAX_PAGE_SIZE if form == "csv" else 5 if is_whole_session else 10)
    async with open_reports() as reports:
        task_id = None if name is None else await reports.task_id(name)
        selection = await profiles.selection_of(reports, chosen | ({"taskIds": [task_id]} if task_id else {}))
        if subject_name is not None:
            subject = await profiles.find_subject(reports, selection, subject_name)
            answer = {"subject": subject, "totals": (await profiles.overview(reports, selection))["totals"]}
            if task_id:
                answer["calls"] = await profiles.subject_calls(reports, selection, subject, shown)
            else:
                answer |= await profiles.subject_sessions(reports, selection, subject, shown, calendar_zone(time_zone))
        else:
            answer = await profiles.profile(reports, selection, limit if form == "csv" else shown)
            if task_id and form != "csv":
                answer = await session_details(reports, task_id, shown) | {"profile": answer}
        task_ids = await reports.task_ids()

    if form == "json":
        write_out(json_text(answer), output)
    elif form == "csv":
        write_out(_as_csv(answer), output)
    elif subject_name is not None:
        _show_subject(answer, short_ids(task_ids))
    elif task_id:
        _show_session(answer)
    elif answer["totals"]["modelCallCount"]:
        _show_selection(answer)
    else:
        say(nothing_matches(options))
    return None


def _format(as_json: bool, as_csv: bool, output: Path | None) -> str | None:
    """None is for the terminal."""
    form = "json" if as_json else "csv" if as_csv else format_of(output)
    if output is not None and form not in ("html", "json", "csv"):
        raise click.BadParameter("the name must end in .html, .json or .csv.", param_hint="--output")
    return form


def _as_csv(answer: Json) -> str:
    if "subject" in answer:
        return csv_text(*csv_columns.subject_parts(answer))
    return csv_text(*csv_columns.subjects(answer["subjects"], answer["totals"]))


async def _report(name: str | None, chosen: Json, time_zone: str | None, limit: int | None, *, with_text: bool) -> str:
    from turnlens.cli.output.html import as_html
    from turnlens.reports.operations import open_reports
    from turnlens.reports.profiles import selection_of
    from turnlens.reports.shared import selection_report, session_report

    async with open_reports() as reports:
        if name is not None:
            return as_html(await session_report(reports, await reports.task_id(name), with_text=with_text, limit=limit))
        selection, zone = await selection_of(reports, chosen), calendar_zone(time_zone)
        return as_html(await selection_report(reports, selection, zone, with_text=with_text, limit=limit))


async def _against_previous(chosen: Json, zone: str, limit: int | None, form: str | None, output: Path | None) -> None:
    from turnlens.reports.compare import against_previous
    from turnlens.reports.operations import open_reports
    from turnlens.reports.profiles import selection_of

    async with open_reports() as reports:
        selection = await selection_of(reports, chosen)
        answer = await against_previous(reports, selection, limit or (MAX_PAGE_SIZE if form == "csv" else 10), zone)
    if form == "json":
        write_out(json_text(answer), output)
    elif form == "csv":
        write_out(comparison.changes_csv(answer), output)
    else:
        comparison.show_periods(answer)


def _show_selection(profile: Json) -> None:
    from turnlens.cli.output.terminal import say

    totals = profile["totals"]
    cost = "price unknown" if totals["cost"] is None else f"{units.cost(totals)} at list prices"
    say(
        f"{cost} · {units.total_tokens(totals)} tokens · {units.counted(totals['modelCallCount'], 'model call')}",
        "bold",
    )
    for note in totals_notes(totals):
        say(note, "yellow")
    _show_bill(profile)
    if profile["rebuilds"]:
        subjects.rebuilds_table(profile, "Cache rebuilds (their cost is part of the subjects above)").show()
    say()
    say("Raise --limit for more rows. --subject NAME shows a subject's weeks and sessions.", "dim")


def _show_session(session: Json) -> None:
    from turnlens.cli.output.session_profile import show_details
    from turnlens.cli.output.terminal import one_line, say

    say(one_line(session["label"]), "bold")
    for line in summary_lines(session):
        say(one_line(line))
    for line in gap_lines(session):
        say(one_line(line), "yellow")
    _show_bill(session["profile"], is_one_session=True)
    show_details(session)


def _show_bill(profile: Json, *, is_one_session: bool = False) -> None:
    from turnlens.cli.output.terminal import say

    totals = profile["totals"]
    for note in subjects.pending_notes(profile):
        say(note, "yellow")
    if not profile["kinds"]:
        return
    subjects.kinds_table(profile).show()
    if profile["startupCost"]:
        cost = units.dollars(profile["startupCost"], totals["certainty"]["promptCost"])
        say(f"All that was sent before the first prompt, of any kind, cost {cost}.")
    largest = subjects.subjects_table(profile["subjects"], totals, title="Largest subjects")
    (largest.without(">SESSIONS?") if is_one_session else largest).show()
    if profile["unused"]["rows"]:
        subjects.unused_table(profile["unused"], totals).show()


def _show_subject(answer: Json, short_ids: dict[str, str]) -> None:
    from turnlens.cli.output.terminal import one_line, say

    subject, totals = answer["subject"], answer["totals"]
    say(one_line(f"{subjects.subject_name(subject)} · {subjects.kind_name(subject['kind'])}"), "bold")
    facts = (
        "price unknown" if subject["cost"] is None else units.dollars(subject["cost"], subject["certainty"]),
        f"{units.percent(subject['share'])} of the {'tokens' if totals['ranksByTokens'] else 'bill'}",
        units.counted(subject["useCount"], "use"),
        units.counted(subject["sessionCount"], "session"),
    )
    say(" · ".join(facts))
    if subject["inferredCost"]:
        say(f"{units.dollars(subject['inferredCost'], subject['certainty'])} of this is for text that the log lacks.")
    if "calls" in answer:
        subjects.calls_table(answer["calls"], subject, totals).show()
        return
    if answer["weeks"]:
        subjects.weeks_table(answer["weeks"], subject, totals).show()
    subjects.sessions_table(answer["sessions"], subject, totals, short_ids).show()
    say()
    say("Add a SESSION to see the calls.", "dim")
