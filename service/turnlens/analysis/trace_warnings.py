"""Keep the warnings about subagents' traces in step with the totals, whatever was merged or is inherited."""

from __future__ import annotations

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.records import stored_warning
from turnlens.transcript import Problem

PARTIAL_TRACE = "PARTIAL_TRACE"
_MISSING = "MISSING_TRACE.count"


def count_in_warnings(graph: SessionGraph) -> None:
    templates = [each.get("template") for each in graph.session.warnings if each["code"] == "MISSING_TRACE"]
    missing = sum(bridge.is_untraced for bridge in graph.bridges)
    if missing and templates == [_MISSING]:  # Beside warnings that name subagents, it counts those with no dispatch.
        _set_count(graph, _MISSING, missing)
    if partial := {no for no, execution in enumerate(graph.executions) if execution.is_partial}:
        paid_for = {turn.execution_no for turn in graph.turns if not turn.inherited}
        _set_count(graph, PARTIAL_TRACE, len(partial & paid_for))


def _set_count(graph: SessionGraph, template: str, count: int) -> None:
    warnings, counted = graph.session.warnings, stored_warning(Problem.of(template, count=count))
    place = next((at for at, each in enumerate(warnings) if each.get("template") == template), len(warnings))
    warnings[place : place + 1] = [counted] if count else []
