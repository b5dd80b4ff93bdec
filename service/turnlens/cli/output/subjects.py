"""The tables of a bill by subject, made from the answers of `reports.profiles`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from turnlens.cli.output import units
from turnlens.cli.output.summary import place
from turnlens.cli.output.tables import Table

Json = dict[str, Any]
Cells = Sequence[object]

_FIGURES = (">COST", ">SHARE", ">TOKENS")
_KIND_NAMES = {"MCP_SERVER": "MCP server", "STARTUP": "start-up"}
_FILE_COUNTS = {">READS?": "readCount", ">REREADS?": "rereadCount", ">EDITS?": "editCount"}


def kind_name(kind: str) -> str:
    return _KIND_NAMES.get(kind) or units.words(kind)


def subject_name(subject: Json, *, with_repository: bool = True) -> str:
    name: str = subject["name"] or kind_name(subject["kind"])
    return f"{name} ({subject['repositoryName']})" if with_repository and subject["repositoryName"] else name


def pending_notes(profile: Json) -> Iterator[str]:
    if count := profile["pendingSessionCount"]:
        yield f"The cost of {units.counted(count, 'older session')} is unexplained until `turnlens reanalyse` has run."


def kinds_table(profile: Json) -> Table:
    totals = profile["totals"]
    rows = [
        (kind_name(each["kind"]), *_figures(each, totals), units.bar(each["share"] or 0)) for each in profile["kinds"]
    ]
    title = "Where the money went"
    if totals["ranksByTokens"]:
        title = "Where the tokens went (shares are of tokens, because some calls have no price)"
    return Table(("KIND", *_FIGURES, ""), rows, title)


def subjects_table(ranking: Json, totals: Json, kind: str | None = None, title: str = "") -> Table:
    """Of one kind, or of all."""
    counts = (_FILE_COUNTS if kind == "FILE" else {">USES?": "useCount"}) | {">SESSIONS?": "sessionCount"}
    several_repositories = len({row["repository"] for row in ranking["rows"]} - {None}) > 1

    def cells(subject: Json) -> Cells:
        name = subject_name(subject, with_repository=several_repositories)
        numbers = [f"{subject[key]:,}" for key in counts.values()]
        return name, *([] if kind else [kind_name(subject["kind"])]), *numbers

    names = [f"<{kind_name(kind).upper()}"] if kind else ["<SUBJECT", "KIND"]
    return _ranked(ranking, totals, [*names, *counts], cells, title, _certainty(totals, kind))


def unused_table(ranking: Json, totals: Json) -> Table:
    def cells(subject: Json) -> Cells:
        sessions = f"{subject['unusedSessionCount']:,} of {units.counted(subject['sessionCount'], 'session')}"
        return subject["name"], kind_name(subject["kind"]), sessions

    certainty = totals["certainty"]["promptCost"]
    table = _ranked(ranking, totals, ("~SUBJECT", "KIND", ">UNUSED IN"), cells, "Paid for and never used", certainty)
    return table.without(">SHARE")


def rebuilds_table(profile: Json, title: str = "") -> Table:
    totals = profile["totals"]

    def row(name: str, rebuilds: Json) -> Cells:
        extra = units.dollars(rebuilds["extraCost"], totals["certainty"]["promptCost"])
        return name, f"{rebuilds['count']:,}", units.tokens(rebuilds["tokens"]), extra

    rows = [row(units.words(each["cause"]), each) for each in profile["rebuilds"]]
    return Table(("CAUSE", ">REBUILDS", ">TOKENS", ">EXTRA"), [*rows, row("Total", totals["cacheRebuilds"])], title)


def weeks_table(weeks: Sequence[Json], subject: Json, totals: Json) -> Table:
    figure = "tokens" if totals["ranksByTokens"] else "cost"
    largest = max((week[figure] or 0 for week in weeks), default=0)
    rows = [
        (
            week["start"],
            units.dollars(week["cost"], subject["certainty"]),
            units.tokens(week["tokens"], totals["certainty"]["promptTokens"]),
            f"{week['useCount']:,}",
            units.bar((week[figure] or 0) / largest) if largest > 0 else "",
        )
        for week in weeks
    ]
    return Table(("WEEK OF", ">COST", ">TOKENS", ">USES", ""), rows, "By week")


def sessions_table(ranking: Json, subject: Json, totals: Json, short_ids: dict[str, str]) -> Table:
    def cells(row: Json) -> Cells:
        session = row["session"]
        return short_ids.get(session["taskId"], session["taskId"]), f"{row['useCount']:,}", session["label"]

    return _ranked(ranking, totals, ("SESSION", ">USES", "~PROMPT"), cells, "By session", subject["certainty"])


def calls_table(ranking: Json, subject: Json, totals: Json) -> Table:
    def cells(item: Json) -> Cells:
        call, message = item["toolCall"], item["message"]
        what = f"{call['toolName']} {call['argsPreview'] or ''}" if call else message and message["preview"]
        inferred = "[inferred] " if item["isInferred"] else ""
        at = place(item["turn"]) if item["turn"] else units.UNKNOWN
        return at, f"{item['callCount']:,}", inferred + (what or "")

    return _ranked(ranking, totals, ("~AT", ">CARRIED", "~WHAT"), cells, "By call", subject["certainty"])


def _certainty(totals: Json, kind: str | None) -> str:
    """Of a sum of subjects. Only output suffers from a missing output count."""
    return str(totals["certainty"]["cost" if kind in (None, "OUTPUT") else "promptCost"])


def _figures(row: Json, totals: Json, certainty: str = "EXACT") -> Cells:
    """`certainty` is for a row that does not have its own."""
    has_output = row.get("kind") == "OUTPUT"
    tokens = units.tokens(row["tokens"], totals["certainty"]["tokens" if has_output else "promptTokens"])
    return units.dollars(row["cost"], row.get("certainty", certainty)), units.percent(row["share"]), tokens


def _ranked(
    ranking: Json, totals: Json, columns: Sequence[str], cells: Callable[[Json], Cells], title: str, certainty: str
) -> Table:
    """The figures go after the first of `columns`. Under the rows come the rest and the total."""
    rows: list[Cells] = []
    for row in ranking["rows"]:
        name, *others = cells(row)
        rows.append((name, *_figures(row, totals, certainty), *others))
    blanks = [None] * (len(columns) - 1)
    if rest := ranking["rest"]:
        rows.append((f"{rest['count']:,} more", *_figures(rest, totals, certainty), *blanks))
    rows.append(("Total", *_figures(ranking["total"], totals, certainty), *blanks))
    return Table((columns[0], *_FIGURES, *columns[1:]), rows, title)
