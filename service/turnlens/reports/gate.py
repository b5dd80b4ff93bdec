"""Holds the totals of some sessions against limits. A figure that leaves out whole calls never passes one."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum

from turnlens.reports.operations import Json


class Verdict(StrEnum):
    WITHIN = "WITHIN"
    EXCEEDED = "EXCEEDED"
    CANNOT_CHECK = "CANNOT_CHECK"


# The warnings which mean that calls of any size may be missing.
_INCOMPLETE_LOG = {
    *("SKIPPED_LINES", "UNFINISHED_LINE", "DAMAGED_FILE", "MISSING_RESULT"),
    *("MISSING_MAIN_LOG", "MISSING_TRACE", "MISSING_WAL"),
}


def judge(limits: Mapping[str, float], totals: Json, warnings: Sequence[str], has_unread_files: bool) -> list[Json]:
    """One row for each limit, which is on `cost`, `tokens` or `calls`. `warnings` are the codes that the logs gave."""
    rows = []
    for name, limit in limits.items():
        gaps = list(_gaps(name, totals, warnings, has_unread_files))
        value, certainty, likely = _figure(name, totals, warnings)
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


def _is_over(value: float | None, limit: float) -> bool:
    return value is not None and round(value, 9) > limit  # A sum of prices has noise in its last digits.


def _figure(name: str, totals: Json, warnings: Sequence[str]) -> tuple[float | None, str, float | None]:
    """The figure, its certainty, and what it is likely to be with the output that the log did not count."""
    if name == "calls":
        return totals["modelCallCount"], "AT_LEAST" if "UNLISTED_CALLS" in warnings else "EXACT", None
    certainty, usage = totals["certainty"][name], totals["usage"]
    if certainty == "UNKNOWN":
        return None, certainty, None
    if name == "cost":
        return totals["cost"], certainty, totals["estimatedCost"]
    likely_output = totals["estimatedOutputTokens"] or usage["output"]
    return usage["total"], certainty, usage["total"] - usage["output"] + likely_output


def _gaps(name: str, totals: Json, warnings: Sequence[str], has_unread_files: bool) -> Iterator[str]:
    if has_unread_files:
        yield "some logs could not be read"
    if codes := sorted(_INCOMPLETE_LOG.intersection(warnings)):
        yield f"a log is incomplete ({', '.join(codes)})"
    if totals["missingTraceCount"] and "MISSING_TRACE" not in warnings:
        yield "a subagent has no log"
    if not totals["modelCallCount"]:
        yield "the logs hold no answered model call"
    if name != "calls" and totals["noUsageCallCount"]:
        yield "some calls logged no usage"
    if name == "cost" and (totals["unpricedCallCount"] or totals["estimatedCallCount"]):
        yield "the price of some calls is unknown"
