"""A bill by subject, from the answers of `profiles`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from turnlens.reports.explanation import explanation_table
from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone
from turnlens.reports.totals import COST, TOKENS, headline, totals_notes
from turnlens.reports.units import Unit, counted, dollars, tokens, words
from turnlens.wording import SUBJECT_NAMES, subject_key

KIND = Column("kind", "Kind", Unit.CODE)
USES = Column("useCount", "Uses", Unit.COUNT, optional=True)
SESSIONS = Column("sessionCount", "Sessions", Unit.COUNT, optional=True)
FIGURES = (COST, Column("share", "Share", Unit.SHARE), TOKENS)

_FOLDED_SHARE = 0.02
_FILE_COUNTS = (
    Column("readCount", "Reads", Unit.COUNT, optional=True),
    Column("rereadCount", "Rereads", Unit.COUNT, optional=True),
    Column("editCount", "Edits", Unit.COUNT, optional=True),
)
_REBUILD_COLUMNS = (
    Column("cause", "Cause", Unit.CODE),
    Column("count", "Rebuilds", Unit.COUNT),
    TOKENS,
    Column("extraCost", "Extra", Unit.DOLLARS),
)
_CSV_COUNTS = ("useCount", "readCount", "rereadCount", "editCount", "sessionCount", "unusedSessionCount", "unusedCost")


def selection_report(profile: Json, *, folds: bool = True) -> Report:
    """With `folds`, a table that explains little of the bill is one line."""
    totals = profile["totals"]
    rebuilds = rebuilds_table(profile["rebuilds"], totals)
    if folds and _is_small(totals["cacheRebuilds"]["extraCost"], totals):
        rebuilds = replace(rebuilds, rows=[], row_count=len(rebuilds.rows))
    extra = totals["estimatedExtraCost"]
    hint = "--limit shows more rows, and --subject NAME one subject. `turnlens what-if` replays other settings."
    return [
        headline(totals, extra and f"output that the logs undercount adds {dollars(extra, 'ESTIMATED')}"),
        *bill_report(profile, folds=folds),
        rebuilds,
        *totals_notes(totals),
        Note(hint, Tone.HINT),
    ]


def bill_report(profile: Json, *, folds: bool = True, is_one_session: bool = False) -> Report:
    totals, unused = profile["totals"], _unused_table(profile["unused"], profile["totals"])
    report: Report = [
        explanation_table(profile),
        subjects_table(profile["subjects"], totals, title="Largest subjects", is_one_session=is_one_session),
        _kinds_table(profile),
    ]
    if folds and unused.total and unused.rows and _is_small(profile["unused"]["total"]["cost"], totals):
        what = counted(unused.row_count or 0, "tool, skill or server", "tools, skills and servers")
        return [*report, Note(f"Offered and never used: {what}, {unused.total['cost']}."), replace(unused, rows=[])]
    return [*report, unused]


def _is_small(cost: float | None, totals: Json) -> bool:
    return cost is not None and not totals["ranksByTokens"] and cost < _FOLDED_SHARE * totals["cost"]


def subjects_table(
    ranking: Json, totals: Json, kind: str | None = None, title: str = "", *, is_one_session: bool = False
) -> Table:
    """Of one kind, or of all."""
    rows = [_subject_row(subject, totals) for subject in ranking["rows"]]
    columns = [*name_columns(rows, kind), *FIGURES, *([] if kind else [KIND])]
    columns += [*(_FILE_COUNTS if kind == "FILE" else [USES]), *([] if is_one_session else [SESSIONS])]
    return Table(
        columns,
        rows,
        title,
        "subjects",
        row_count(ranking),
        total=part_cells(ranking["total"], totals, kind),
        csv_keys=("kind", "name", "repository", *part_csv_keys(totals), *_CSV_COUNTS),
        mcp_keys=("kind", "name", "repositoryName", "meaning", "cost", "share", "uses"),
    )


def rebuilds_table(
    causes: Sequence[Json], totals: Json, title: str = "Cache rebuilds (their cost is part of the subjects above)"
) -> Table:
    def row(rebuilds: Json) -> Row:
        return rebuilds | {"extraCost": dollars(rebuilds["extraCost"], totals["certainty"]["promptCost"]).as_part()}

    return Table(_REBUILD_COLUMNS, [*map(row, causes)], title, "cacheRebuilds", total=row(totals["cacheRebuilds"]))


def name_columns(subjects: Sequence[Row], kind: str | None = None) -> list[Column]:
    """With the repository, where there are several."""
    columns = [Column("label", words(kind) if kind else "Subject", Unit.PATH)]
    if len({str(each["repository"]) for each in subjects if each["repository"]}) > 1:
        columns.append(Column("repositoryName", "Repository", Unit.PATH))
    return columns


def name_cells(subject: Json) -> Row:
    """A subject with no repository does not have an unknown one."""
    return {"label": label_of(subject), "repositoryName": subject["repositoryName"] or ""}


def label_of(subject: Json) -> str:
    """Its name as a newcomer needs it."""
    return _meaning(subject) or str(subject["name"])


def _meaning(subject: Json) -> str:
    return SUBJECT_NAMES.get(subject_key(subject["kind"], subject["name"]), "")


def part_cells(part: Json, totals: Json, kind: str | None) -> Row:
    """The figures of a part of the bill. Only output suffers from a missing output count."""
    of_cost, of_tokens = ("cost", "tokens") if kind in (None, "OUTPUT") else ("promptCost", "promptTokens")
    return {
        "cost": dollars(part["cost"], part.get("certainty", totals["certainty"][of_cost])).as_part(),
        "tokens": tokens(part["tokens"], totals["certainty"][of_tokens]).as_part(),
        "share": part["share"],
        _share_key(totals): part["share"],
    }


def part_csv_keys(totals: Json) -> tuple[str, ...]:
    return "cost", "costCertainty", "tokens", "tokensCertainty", _share_key(totals)


def row_count(ranking: Json) -> int:
    return len(ranking["rows"]) + int(ranking["rest"]["count"] if ranking["rest"] else 0)


def _share_key(totals: Json) -> str:
    return "shareOfTokens" if totals["ranksByTokens"] else "shareOfCost"


def _subject_row(subject: Json, totals: Json) -> Row:
    more = {"uses": subject["useCount"], "meaning": _meaning(subject)}
    return subject | name_cells(subject) | part_cells(subject, totals, subject["kind"]) | more


def _kinds_table(profile: Json) -> Table:
    totals = profile["totals"]
    rows = [each | part_cells(each, totals, each["kind"]) for each in profile["kinds"]]
    title = "Where the money went, by kind"
    if totals["ranksByTokens"]:
        reason = " (shares are of tokens, because some calls have no price)" if totals["unpricedCallCount"] else ""
        title = f"Where the tokens went{reason}"
    return Table((KIND, *FIGURES, Column("share", "", Unit.BAR)), rows, title, "kinds")


def _unused_table(ranking: Json, totals: Json) -> Table:
    rows = [
        _subject_row(each, totals)
        | {"unusedIn": f"{each['unusedSessionCount']:,} of {counted(each['sessionCount'], 'session')}"}
        for each in ranking["rows"]
    ]
    columns = (Column("name", "Subject", Unit.TEXT), COST, TOKENS, KIND, Column("unusedIn", "Unused in"))
    total = part_cells(ranking["total"], totals, "STARTUP")  # As of any kind but output.
    return Table(columns, rows, "Paid for and never used", "paidForAndNeverUsed", row_count(ranking), total)
