"""The warnings of a merged session. One reading can fill another's gap, and must never hide one."""

from __future__ import annotations

from turnlens.analysis.certainty import is_gap
from turnlens.analysis.trace_warnings import PARTIAL_TRACE
from turnlens.transcript import Problem, Transcript
from turnlens.wording import PLACE


def subagent_ids(transcript: Transcript) -> list[str]:
    return [execution.agent_id or execution.key for execution in transcript.root.walk()][1:]


def without_found_traces(warnings: list[Problem], found: set[str]) -> list[Problem]:
    """`found` are the subagents that only the other reading had."""
    kept = []
    for warning in warnings:
        if warning.template == "MISSING_TRACE.count":
            if (count := int(warning.parameters["count"]) - len(found)) > 0:
                kept.append(Problem.of(warning.template, **warning.parameters | {"count": count}))
        elif warning.code != "MISSING_TRACE" or warning.parameters.get("subagent") not in found:
            kept.append(warning)
    return kept


def merged_warnings(new: list[Problem], stored: list[Problem]) -> list[Problem]:
    """A gap in either reading stays, until one whole reading replaces both. Only the main log is known to be found."""
    has_main_log = [all(each.code != "MISSING_MAIN_LOG" for each in warnings) for warnings in (new, stored)]
    fuller, other = (stored, new) if has_main_log == [False, True] else (new, stored)
    told = set(map(_topic, fuller))
    told |= {_topic(Problem(each.code, each.message)) for each in fuller if is_gap(each)}  # As a bare sentence.
    merged = fuller + [each for each in other if is_gap(each) and _topic(each) not in told]
    merged = [each for each in merged if each.code != PARTIAL_TRACE]  # The analysis counts those again.
    return [each for each in merged if each.code != "MISSING_MAIN_LOG" or not any(has_main_log)]


def _topic(warning: Problem) -> tuple[object, ...]:
    """What a warning is about, without its counts."""
    return warning.template or warning.code, *map(warning.parameters.get, (PLACE, "file", "subagent"))
