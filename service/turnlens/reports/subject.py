"""One subject: its weeks and sessions, or its calls in one session."""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.reports import profiles
from turnlens.reports.bill import FIGURES, USES, label_of, part_cells, part_csv_keys, row_count
from turnlens.reports.operations import Json, Reports
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone, facts
from turnlens.reports.time import TIME_SPLIT
from turnlens.reports.totals import COST, TOKENS, priced
from turnlens.reports.turns import place
from turnlens.reports.units import UNKNOWN, Figure, Unit, counted, dollars, duration, words
from turnlens.transcript import TurnlensError

_CANDIDATES_SHOWN = 10


async def subject_profile(reports: Reports, selection: Json, name: str, limit: int, time_zone: str | None) -> Json:
    """With no `time_zone` the selection is one session, and the answer has `calls`, not `weeks` and `sessions`."""
    subject, *others = await subjects_named(reports, selection, name)
    if any(each["repository"] for each in others):
        message = f"Several subjects are called {name!r}. Give the id of one:{_candidates([subject, *others])}"
        raise TurnlensError("AMBIGUOUS_SUBJECT", message)
    answer = {"subject": subject, "others": others, "totals": (await profiles.overview(reports, selection))["totals"]}
    answer["sections"] = (await reports.run("CliSections", **selection, id=subject["id"]))["profile"]["subject"][
        "sections"
    ]
    whole = {"cost": subject["cost"], "tokens": subject["tokens"], "share": 1.0}
    variables = selection | {"id": subject["id"], "first": limit}
    if time_zone is None:
        [session] = (await reports.run("CliSubjectItems", **variables))["profile"]["subject"]["sessions"]["nodes"]
        return answer | {"calls": profiles.ranking(session["items"]["nodes"], session["items"]["totalCount"], whole)}
    found = (await reports.run("CliSubjectSessions", **variables, timeZone=time_zone))["profile"]["subject"]
    sessions = profiles.ranking(found["sessions"]["nodes"], found["sessions"]["totalCount"], whole)
    return answer | {"weeks": found["weeks"], "sessions": sessions}


def subject_report(answer: Json, short_ids: dict[str, str]) -> Report:
    subject, totals = answer["subject"], answer["totals"]
    name, repository = label_of(subject) or words(subject["kind"]), subject["repositoryName"]
    report: Report = [
        facts(f"{name} ({repository})" if repository else name, words(subject["kind"]), tone=Tone.TITLE),
        facts(
            priced(dollars(subject["cost"], subject["certainty"])),
            f"{Figure(subject['share'], Unit.SHARE)} of the {'tokens' if totals['ranksByTokens'] else 'bill'}",
            counted(subject["useCount"], "use"),
            counted(subject["sessionCount"], "session"),
        ),
    ]
    if inferred := subject["inferredCost"]:
        report.append(
            Note(f"{dollars(inferred, subject['certainty']).as_part()} of this is for text that the log lacks.")
        )
    if others := answer["others"]:
        report.append(
            Note(f"This is the largest of that name. Give an id for another:{_candidates(others)}", Tone.QUOTE)
        )
    if subject["kind"] == "SUBAGENT":
        report.append(Note("The subagent's own calls are not in this. Usage by subagent type has them."))
    if "calls" in answer:
        return [*report, _calls_table(answer), _sections_table(answer)]
    hint = Note("Add a SESSION to see the calls.", Tone.HINT)
    return [*report, _weeks_table(answer), _sessions_table(answer, short_ids), _sections_table(answer), hint]


def subject_time_report(answer: Json, short_ids: dict[str, str]) -> Report:
    subject = answer["subject"]
    split = (f"{duration(subject[each.key])} {each.heading.lower()}" for each in TIME_SPLIT if subject[each.key])
    time = Column("timeMs", "Time", Unit.MILLISECONDS)
    if ranking := answer.get("calls"):
        rows = [item | (item["toolCall"] or {}) | {"at": place(item["turn"])} for item in ranking["rows"]]
        columns = [Column("at", "At"), time, *TIME_SPLIT, Column("argsPreview", "What", Unit.TEXT)]
    else:
        ranking = answer["sessions"]
        rows = [each | each["session"] | {"id": short_ids.get(each["session"]["taskId"])} for each in ranking["rows"]]
        columns = [Column("id", "Session"), time, USES, Column("label", "Prompt", Unit.TEXT)]
    return [
        facts(label_of(subject), words(subject["kind"]), tone=Tone.TITLE),
        facts(counted(subject["useCount"], "use"), *split),
        Table(columns, rows, row_count=row_count(ranking), total={"timeMs": subject["timeMs"]}),
    ]


def _part_cells(part: Json, answer: Json) -> Row:
    subject = answer["subject"]
    return part_cells({"share": None, "certainty": subject["certainty"]} | part, answer["totals"], subject["kind"])


def _sections_table(answer: Json) -> Table:
    names = {None: "(text not logged, not kept or not read)", "": "(before the first heading)"}
    sections = answer["sections"] if any(each["heading"] for each in answer["sections"]) else []
    rows = [_part_cells(each, answer) | {"heading": names.get(each["heading"], each["heading"])} for each in sections]
    return Table((Column("heading", "Heading", Unit.TEXT), COST, TOKENS), rows, "By heading")


def _weeks_table(answer: Json) -> Table:
    measure, weeks = "tokens" if answer["totals"]["ranksByTokens"] else "cost", answer["weeks"]
    largest = max((week[measure] or 0 for week in weeks), default=0)
    rows = [
        week | _part_cells(week, answer) | {"bar": (week[measure] or 0) / largest if largest > 0 else 0}
        for week in weeks
    ]
    return Table((Column("start", "Week of"), COST, TOKENS, USES, Column("bar", "", Unit.BAR)), rows, "By week")


def _sessions_table(answer: Json, short_ids: dict[str, str]) -> Table:
    ranking, rows = answer["sessions"], []
    for part in ranking["rows"]:
        task_id = part["session"]["taskId"]
        rows.append(part | part["session"] | _part_cells(part, answer) | {"shortId": short_ids.get(task_id, task_id)})
    columns = (Column("shortId", "Session"), *FIGURES, USES, Column("label", "Prompt", Unit.TEXT))
    csv_keys = ("taskId", "label", "startTime", "useCount", *part_csv_keys(answer["totals"]))
    total = _part_cells(ranking["total"], answer)
    return Table(columns, rows, "By session", row_count=row_count(ranking), total=total, csv_keys=csv_keys)


def _calls_table(answer: Json) -> Table:
    ranking, rows = answer["calls"], []
    for item in ranking["rows"]:
        turn, call = item["turn"], item["toolCall"] or {}
        row = item | call | _part_cells(item, answer)
        row["text"] = call.get("argsPreview") or (item["message"] or {}).get("preview")
        row["at"] = (place(turn) if turn else UNKNOWN) + (" [inferred]" if item["isInferred"] else "")
        rows.append(row | ({"agentId": turn["execution"]["id"], "callNumber": turn["callNumber"]} if turn else {}))
    columns = (
        Column("at", "At"),
        *FIGURES,
        Column("callCount", "Carried", Unit.COUNT),
        Column("toolName", "Tool", optional=True),
        Column("text", "What", Unit.TEXT),
    )
    csv_keys = (
        "agentId",
        "callNumber",
        "toolName",
        "text",
        "callCount",
        "isInferred",
        *part_csv_keys(answer["totals"]),
    )
    total = _part_cells(ranking["total"], answer)
    return Table(columns, rows, "By call", row_count=row_count(ranking), total=total, csv_keys=csv_keys)


async def subjects_named(reports: Reports, selection: Json, name: str) -> list[Json]:
    """Those with this name or id, the largest first. There is at least one."""
    subjects = await profiles.subjects(reports, selection, None)
    if found := [each for each in subjects if name in (each["id"], each["name"], label_of(each))]:
        return found
    similar = [each for each in subjects if name.casefold() in each["name"].casefold()]
    hint = f"These are similar:{_candidates(similar)}" if similar else "`turnlens usage --by subject` lists them."
    raise TurnlensError("SUBJECT_NOT_FOUND", f"No subject in this selection is called {name!r}. {hint}")


def _candidates(subjects: Sequence[Json]) -> str:
    lines = [
        f"{each['id']}  {each['kind'].lower()}  {each['name']}  {each['repositoryName'] or ''}".rstrip()
        for each in subjects[:_CANDIDATES_SHOWN]
    ]
    if more := len(subjects) - len(lines):
        lines.append(f"and {more:,} more")
    return "".join(f"\n  {line}" for line in lines)
