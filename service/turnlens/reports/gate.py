"""Holds the totals of some sessions against limits. A figure that leaves out whole calls never passes one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from enum import StrEnum

from turnlens.reports.bill import subjects_table
from turnlens.reports.operations import Json
from turnlens.reports.tables import Note, Report, Table, Tone
from turnlens.reports.totals import headline, totals_notes
from turnlens.reports.units import MARKS, counted

_CSV_KEYS = ("name", "limit", "value", "certainty", "verdict", "reasons")
_VERDICT_WORDS = {"WITHIN": "within", "EXCEEDED": "OVER", "CANNOT_CHECK": "CANNOT BE CHECKED against"}


class Verdict(StrEnum):
    WITHIN = "WITHIN"
    EXCEEDED = "EXCEEDED"
    CANNOT_CHECK = "CANNOT_CHECK"


def judge(limits: Mapping[str, float], totals: Json, has_unread_files: bool) -> list[Json]:
    """One row for each limit, which is on `cost`, `tokens` or `calls`."""
    rows = []
    for name, limit in limits.items():
        gaps = list(_gaps(name, totals, has_unread_files))
        value, certainty, likely = _figure(name, totals)
        if gaps and certainty == "EXACT":
            certainty = "AT_LEAST"
        if _is_over(likely, limit) and not _is_over(value, limit):
            gaps.append("some output counts are missing, and the size of the answers puts it over")
        if _is_over(value, limit):
            verdict, gaps = Verdict.EXCEEDED, []
        else:
            verdict = Verdict.CANNOT_CHECK if gaps else Verdict.WITHIN
        row = {"name": name, "limit": limit, "value": value, "certainty": certainty}
        rows.append(row | {"verdict": verdict.value, "reasons": gaps})
    return rows


def check_report(answer: Json) -> Report:
    totals, sessions, limits = answer["totals"], answer["sessions"], answer["limits"]
    caveats = [*{each["priceAdvice"] for each in sessions}]
    caveats += [f"{each['taskId']}: {note}" for each in sessions if (note := (each["agentCost"] or {}).get("note"))]
    caveats += [each["message"] for each in answer["warnings"] if each["code"] != "OUTPUT_STREAM"]
    no_limit = Note("No limit was given. Use --max-cost, --max-tokens or --max-calls.", Tone.HINT)
    return [
        Table((), [row | {"reasons": "; ".join(row["reasons"])} for row in limits], csv_keys=_CSV_KEYS),
        *([headline(totals, counted(len(sessions), "session"))] if sessions else []),
        *totals_notes(totals),
        *(Note(caveat, Tone.CAVEAT) for caveat in caveats if caveat),
        subjects_table(answer["subjects"], totals, title="Largest subjects"),
        Note("Limits", Tone.HEADING),
        *([_verdict_note(row) for row in limits] or [no_limit]),
    ]


def _verdict_note(row: Json) -> Note:
    def in_full(amount: float) -> str:
        """Not rounded as in a table, where a figure just over its limit would look equal to it."""
        return f"${amount:,.6f}".rstrip("0").rstrip(".") if row["name"] == "cost" else f"{amount:,}"

    is_within = row["verdict"] == Verdict.WITHIN
    value = "unknown" if row["value"] is None else MARKS[row["certainty"]] + in_full(row["value"])
    line = f"{row['name'].capitalize()}: {value}, {_VERDICT_WORDS[row['verdict']]} the limit of {in_full(row['limit'])}"
    if row["reasons"]:
        line += f": {'; '.join(row['reasons'])}"
    elif is_within and row["certainty"] == "AT_LEAST":
        line += ". The true figure may be higher, as noted above"
    return Note(f"{line}.", Tone.GOOD if is_within else Tone.BAD)


def _is_over(value: float | None, limit: float) -> bool:
    return value is not None and round(value, 9) > limit  # A sum of prices has noise in its last digits.


def _figure(name: str, totals: Json) -> tuple[float | None, str, float | None]:
    """The figure, its certainty, and what it is likely to be with the output that the log did not count."""
    if name == "calls":
        return totals["modelCallCount"], totals["certainty"]["calls"], None
    certainty, usage = totals["certainty"][name], totals["usage"]
    if certainty == "UNKNOWN":
        return None, certainty, None
    if name == "cost":
        return totals["cost"], certainty, totals["estimatedCost"]
    likely_output = totals["estimatedOutputTokens"] or usage["output"]
    return usage["total"], certainty, usage["total"] - usage["output"] + likely_output


def _gaps(name: str, totals: Json, has_unread_files: bool) -> Iterator[str]:
    if has_unread_files:
        yield "some logs could not be read"
    if totals["hasGaps"]:
        yield "a log lacks some calls"
    if totals["missingTraceCount"]:
        yield "a subagent has no log"
    if not totals["modelCallCount"]:
        yield "the logs hold no answered model call"
    if name == "calls" and totals["certainty"]["calls"] != "EXACT":
        yield "the number of calls is a lower bound"
    if name != "calls" and totals["noUsageCallCount"]:
        yield "some calls logged no usage"
    if name == "cost" and (totals["unpricedCallCount"] or totals["estimatedCallCount"]):
        yield "the price of some calls is unknown or estimated"
