"""Fetches a bill by subject. Nothing here prints: the answers are what `--json` shows.

A `selection` holds the arguments of `Query.profile`. A list that can be cut is a ranking:
its `rows`, the `rest` summed in one (null if nothing was cut), and the `total` that they add up to.
"""

from __future__ import annotations

from collections.abc import Sequence

from turnlens.limits import MAX_PAGE_SIZE
from turnlens.reports.operations import Json, Reports
from turnlens.reports.projects import repository_names, resolve_project


async def selection_of(reports: Reports, chosen: Json) -> Json:
    """From a `SessionFilter`. Its dates and models narrow the calls; the rest chooses whole sessions."""
    sessions = dict(await resolve_project(reports, chosen))
    period = {name: sessions.pop(name, None) for name in ("since", "until")}
    models = sessions.pop("models", None)
    return {"filter": sessions, "period": period, "models": models}


async def overview(reports: Reports, selection: Json) -> Json:
    """The totals, the kinds, start-up and cache rebuilds."""
    found: Json = (await reports.run("CliOverview", **selection))["profile"]
    found["totals"]["ranksByTokens"] |= selection.get("measure") == "TOKENS"
    return found


async def profile(reports: Reports, selection: Json, limit: int | None) -> Json:
    """The overview, with the largest subjects and those that were paid for and never used."""
    found = await overview(reports, selection)
    unused = [
        each | {"cost": each["unusedCost"], "tokens": each["unusedTokens"], "share": None}
        for each in await subjects(reports, selection, None, unused=True)
    ]
    return found | {
        "explanation": (await reports.run("CliExplanation", **selection))["profile"]["explanation"],
        "subjects": await largest_subjects(reports, selection, found["kinds"], None, limit),
        "unused": ranking(unused[:limit], len(unused), _sum(unused)),
    }


async def largest_subjects(
    reports: Reports, selection: Json, kinds: Sequence[Json], kind: str | None, limit: int | None
) -> Json:
    """A ranking of the subjects of one kind, or of all. `kinds` are those of the selection's overview."""
    chosen = [each for each in kinds if kind in (None, each["kind"])]
    rows = await subjects(reports, selection, limit, kind=kind)
    return ranking(rows, sum(each["subjectCount"] for each in chosen), _sum(chosen))


async def subjects(reports: Reports, selection: Json, limit: int | None, **narrowed: object) -> list[Json]:
    rows = await reports.nodes("CliSubjects", "profile.subjects", limit, MAX_PAGE_SIZE, **selection, **narrowed)
    names = await repository_names(reports)
    return [row | {"repositoryName": names.get(row["repository"])} for row in rows]


def _sum(rows: Sequence[Json]) -> Json:
    known = {name: [row[name] for row in rows if row[name] is not None] for name in ("cost", "tokens", "share")}
    return {name: sum(values) if values else None for name, values in known.items()}


def ranking(rows: list[Json], count: int, total: Json) -> Json:
    rest = None
    if count > len(rows):
        shown = _sum(rows)
        rest = {name: None if whole is None else round(whole - (shown[name] or 0), 9) for name, whole in total.items()}
        rest["cost"] = rest["cost"] or None  # With none of the cost left over, the rest has no price.
        rest["count"] = count - len(rows)
    return {"rows": rows, "rest": rest, "total": total}
