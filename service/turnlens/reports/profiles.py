"""Fetches a bill by subject. Nothing here prints: the answers are what `--json` shows.

A `selection` holds the `filter`, `period` and `model` of `Query.profile`. A list that can be cut is a ranking:
its `rows`, the `rest` summed in one (null if nothing was cut), and the `total` that they add up to.
"""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names, resolve_project
from turnlens.transcript import TurnlensError

_CANDIDATES_SHOWN = 10


async def selection_of(reports: Reports, chosen: Json) -> Json:
    """From a `SessionFilter`. Its dates and model narrow the calls; the rest chooses whole sessions."""
    sessions = dict(await resolve_project(reports, chosen))
    period = {name: sessions.pop(name, None) for name in ("since", "until")}
    model = sessions.pop("model", None)
    return {"filter": sessions, "period": period, "model": model}


async def overview(reports: Reports, selection: Json) -> Json:
    """The totals, the kinds, start-up and cache rebuilds."""
    found: Json = (await reports.run("CliOverview", **selection))["profile"]
    return found


async def profile(reports: Reports, selection: Json, limit: int | None) -> Json:
    """The overview, with the largest subjects and those that were paid for and never used."""
    found = await overview(reports, selection)
    unused = [
        each | {"cost": each["unusedCost"], "tokens": each["unusedTokens"], "share": None}
        for each in await _subjects(reports, selection, None, unused=True)
    ]
    return found | {
        "subjects": await largest_subjects(reports, selection, found["kinds"], None, limit),
        "unused": _ranking(unused[:limit], len(unused), _sum(unused)),
    }


async def largest_subjects(
    reports: Reports, selection: Json, kinds: Sequence[Json], kind: str | None, limit: int | None
) -> Json:
    """A ranking of the subjects of one kind, or of all. `kinds` are those of the selection's overview."""
    chosen = [each for each in kinds if kind in (None, each["kind"])]
    rows = await _subjects(reports, selection, limit, kind=kind)
    return _ranking(rows, sum(each["subjectCount"] for each in chosen), _sum(chosen))


async def find_subject(reports: Reports, selection: Json, name: str) -> Json:
    """The subject with this name or id."""
    subjects = await _subjects(reports, selection, None)
    found = [each for each in subjects if name in (each["id"], each["name"])]
    if len(found) == 1:
        return found[0]
    if found:
        message = f"Several subjects are called {name!r}. Give the id of one:{_candidates(found)}"
        raise TurnlensError("AMBIGUOUS_SUBJECT", message)
    similar = [each for each in subjects if name.casefold() in each["name"].casefold()]
    hint = f"These are similar:{_candidates(similar)}" if similar else "`turnlens usage --by subject` lists them."
    raise TurnlensError("SUBJECT_NOT_FOUND", f"No subject in this selection is called {name!r}. {hint}")


async def subject_sessions(reports: Reports, selection: Json, subject: Json, limit: int, time_zone: str) -> Json:
    """A subject's weeks, and a ranking of its sessions."""
    answer = await reports.run("CliSubjectSessions", **selection, id=subject["id"], first=limit, timeZone=time_zone)
    found = answer["profile"]["subject"]
    return {"weeks": found["weeks"], "sessions": _parts_of(subject, found["sessions"])}


async def subject_calls(reports: Reports, selection: Json, subject: Json, limit: int) -> Json:
    """A ranking of the calls and messages that made a subject's cost, in a selection of one session."""
    answer = await reports.run("CliSubjectItems", **selection, id=subject["id"], first=limit)
    [session] = answer["profile"]["subject"]["sessions"]["nodes"]
    return _parts_of(subject, session["items"])


async def _subjects(reports: Reports, selection: Json, limit: int | None, **narrowed: object) -> list[Json]:
    rows = await reports.nodes("CliSubjects", "profile.subjects", limit, MAX_PAGE_SIZE, **selection, **narrowed)
    names = await repository_names(reports)
    return [row | {"repositoryName": names.get(row["repository"])} for row in rows]


def _parts_of(subject: Json, page: Json) -> Json:
    whole = {"cost": subject["cost"], "tokens": subject["tokens"], "share": 1.0}
    return _ranking(page["nodes"], page["totalCount"], whole)


def _sum(rows: Sequence[Json]) -> Json:
    known = {name: [row[name] for row in rows if row[name] is not None] for name in ("cost", "tokens", "share")}
    return {name: sum(values) if values else None for name, values in known.items()}


def _ranking(rows: list[Json], count: int, total: Json) -> Json:
    rest = None
    if count > len(rows):
        shown = _sum(rows)
        rest = {name: None if whole is None else round(whole - (shown[name] or 0), 9) for name, whole in total.items()}
        rest["cost"] = rest["cost"] or None  # With none of the cost left over, the rest has no price.
        rest["count"] = count - len(rows)
    return {"rows": rows, "rest": rest, "total": total}


def _candidates(subjects: Sequence[Json]) -> str:
    lines = [
        f"{each['id']}  {each['kind'].lower()}  {each['name']}  {each['repositoryName'] or ''}".rstrip()
        for each in subjects[:_CANDIDATES_SHOWN]
    ]
    if more := len(subjects) - len(lines):
        lines.append(f"and {more:,} more")
    return "".join(f"\n  {line}" for line in lines)
