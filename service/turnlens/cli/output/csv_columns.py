"""The columns of each command's CSV. They hold the answers' own figures, and no row is a total of others."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from turnlens.cli.output.spreadsheet import Columns, Json, same_names, value_at

Sheet = tuple[Columns, list[Json]]


def _known(path: str, certainty: str) -> Callable[[Json], Any]:
    """A sum of nothing known is 0 in an answer, and only its certainty says so."""
    return lambda row: None if value_at(row, certainty) == "UNKNOWN" else value_at(row, path)


def _usage(of: str = "") -> Columns:
    """Of the totals or the model call that lies at the path `of`."""
    prompt, tokens = f"{of}certainty.promptTokens", f"{of}certainty.tokens"
    return {
        "inputTokens": _known(f"{of}usage.input", prompt),
        "cacheReadTokens": _known(f"{of}usage.cacheRead", prompt),
        "cacheWriteTokens": _known(f"{of}usage.cacheWrite", prompt),
        "promptTokensCertainty": prompt,
        "outputTokens": _known(f"{of}usage.output", tokens),
        "reasoningTokens": _known(f"{of}usage.reasoning", tokens),
        "tokens": _known(f"{of}usage.total", tokens),
        "tokensCertainty": tokens,
        "cost": _known(f"{of}cost", f"{of}certainty.cost"),
        "costCertainty": f"{of}certainty.cost",
    }


_TOTALS: Columns = {
    "modelCallCount": "totals.modelCallCount",
    "toolCallCount": "totals.toolCallCount",
    **_usage("totals."),
}

SESSIONS: Columns = {
    **same_names("taskId", "source", "label", "project", "gitBranch", "user", "model", "status"),
    **same_names("startTime", "endTime", "durationMs"),
    "subagentCount": _known("subagentCount", "subagentCountCertainty"),
    "subagentCountCertainty": "subagentCountCertainty",
    **_TOTALS,
}

TURNS: Columns = {
    "agentId": "execution.id",
    **same_names("turnIndex", "kind", "callNumber", "model", "createdAt", "latencyMs", "inherited", "undone"),
    **_usage(),
    "tools": lambda turn: ", ".join(call["toolName"] for call in turn["toolCalls"]),
    "error": "error",
    "text": lambda turn: turn["typedText"] or turn["contentSummary"],
}

SEARCH_HITS: Columns = {
    "taskId": "session.taskId",
    "agentId": "turn.execution.id",
    **{name: f"turn.{name}" for name in ("turnIndex", "callNumber", "kind", "createdAt")},
    "toolName": "toolCall.toolName",
    "snippet": "snippet",
}

LIMITS: Columns = {
    **same_names("name", "limit", "value", "certainty", "verdict"),
    "reasons": lambda row: "; ".join(row["reasons"]),
}


def groups(answer: Json, by: str, name_of: Callable[[str], str]) -> Sheet:
    columns: Columns = {by: lambda row: row["key"] and name_of(row["key"]), "sessionCount": "sessionCount", **_TOTALS}
    return columns, answer["rows"]


def uses(answer: Json, by: str) -> Sheet:
    if by == "skill":
        figures = same_names("useCount", "failureCount", "sessionCount", "tokenCount")
    else:
        figures = same_names(
            "callCount", "failureCount", "sessionCount", "medianDurationMs", "p95DurationMs", "resultTokens"
        )
    return {by: "name", **figures, **_prompt_cost("carryingCost", answer["total"])}, answer["rows"]


def rebuild_causes(answer: Json) -> Sheet:
    return {**same_names("cause", "count", "tokens"), **_prompt_cost("extraCost", answer["totals"])}, answer["rows"]


def subjects(ranking: Json, totals: Json) -> Sheet:
    counts = same_names("useCount", "readCount", "rereadCount", "editCount", "sessionCount")
    columns = {**same_names("kind", "name", "repository"), **_part_of_bill(totals, totals["certainty"]["cost"])}
    return {**columns, **counts, **same_names("unusedSessionCount", "unusedCost")}, _with_rest(ranking, "name")


def subject_parts(answer: Json) -> Sheet:
    """The calls of one subject in a session, or else its sessions."""
    subject = answer["subject"]
    figures = _part_of_bill(answer["totals"], subject["certainty"], subject["kind"])
    if "calls" in answer:
        calls: Columns = {
            "agentId": "turn.execution.id",
            "callNumber": "turn.callNumber",
            "toolName": "toolCall.toolName",
            "text": lambda row: (
                row.get("text") or value_at(row, "toolCall.argsPreview") or value_at(row, "message.preview")
            ),
        }
        return {**calls, **same_names("callCount", "isInferred"), **figures}, _with_rest(answer["calls"], "text")
    sessions: Columns = {
        "taskId": "session.taskId",
        "label": lambda row: row.get("label") or row["session"]["label"],
        "startTime": "session.startTime",
        "useCount": "useCount",
    }
    return {**sessions, **figures}, _with_rest(answer["sessions"], "label")


def _prompt_cost(name: str, totals: Json) -> Columns:
    certainty = totals["certainty"]["promptCost"]
    return {name: name, f"{name}Certainty": lambda row: "UNKNOWN" if row[name] is None else certainty}


def _part_of_bill(totals: Json, cost_certainty: str, kind: str | None = None) -> Columns:
    """`cost_certainty` and `kind` are for a row that does not have its own."""

    def tokens_certainty(row: Json) -> str:
        may_hold_output = row.get("kind", kind) in (None, "OUTPUT")
        return str(totals["certainty"]["tokens" if may_hold_output else "promptTokens"])

    return {
        "cost": "cost",
        "costCertainty": lambda row: "UNKNOWN" if row["cost"] is None else row.get("certainty", cost_certainty),
        "tokens": lambda row: None if tokens_certainty(row) == "UNKNOWN" else row["tokens"],
        "tokensCertainty": tokens_certainty,
        "shareOfTokens" if totals["ranksByTokens"] else "shareOfCost": "share",
    }


def _with_rest(ranking: Json, name: str) -> list[Json]:
    """What a limit cut off is one last row, so that the rows still add up to the whole."""
    rest = ranking["rest"]
    return [*ranking["rows"], *([rest | {name: f"({rest['count']} more)"}] if rest else [])]
