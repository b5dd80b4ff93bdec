"""The cells, columns and notes of any totals."""

from __future__ import annotations

from collections.abc import Iterator

from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Note, Row, Tone, facts
from turnlens.reports.units import Figure, Unit, counted, dollars, tokens

CALLS = Column("modelCallCount", "Calls", Unit.COUNT, optional=True)
COST = Column("cost", "Cost", Unit.DOLLARS)
TOKENS = Column("tokens", "Tokens", Unit.TOKENS)

USAGE_CSV_KEYS = (
    *("inputTokens", "cacheReadTokens", "cacheWriteTokens", "promptTokensCertainty"),
    *("outputTokens", "reasoningTokens", "tokens", "tokensCertainty", "cost", "costCertainty"),
)
TOTALS_CSV_KEYS = ("modelCallCount", "toolCallCount", *USAGE_CSV_KEYS)
TOTALS_MCP_KEYS = ("cost", "tokens", "modelCalls")


def cost_of(spent: Json) -> Figure:
    """`spent` is some totals, or one model call."""
    return dollars(spent["cost"], spent["certainty"]["cost"])


def usage_cells(spent: Json) -> Row:
    usage = spent["usage"] or {}
    of_prompt, of_all = spent["certainty"]["promptTokens"], spent["certainty"]["tokens"]
    return {
        "inputTokens": tokens(usage.get("input"), of_prompt),
        "cacheReadTokens": tokens(usage.get("cacheRead"), of_prompt),
        "cacheWriteTokens": tokens(usage.get("cacheWrite"), of_prompt),
        "promptTokens": tokens(usage.get("prompt"), of_prompt),
        "outputTokens": tokens(usage.get("output"), of_all),
        "reasoningTokens": tokens(usage.get("reasoning"), of_all),
        "tokens": tokens(usage.get("total"), of_all),
        "cost": cost_of(spent),
    }


def totals_cells(totals: Json) -> Row:
    counts = {key: totals[key] for key in ("modelCallCount", "toolCallCount", "toolFailureCount")}
    return usage_cells(totals) | counts | {"modelCalls": totals["modelCallCount"]}


def priced(cost: Figure, basis: str = "") -> str:
    return "price unknown" if cost.known is None else f"{cost} {basis}".strip()


def headline(totals: Json, *more: str) -> Note:
    cost, calls = priced(cost_of(totals), "at list prices"), counted(totals["modelCallCount"], "model call")
    return facts(cost, f"{usage_cells(totals)['tokens']} tokens", calls, *more, tone=Tone.TITLE)


def totals_notes(totals: Json, prefix: str = "") -> list[Note]:
    """Why some totals are not exact, and what else explains their cost."""
    return [Note(prefix + sentence, Tone.CAVEAT) for sentence in _caveats(totals)]


def _caveats(totals: Json) -> Iterator[str]:
    if count := totals["unpricedCallCount"]:
        yield f"The cost leaves out {counted(count, 'call')} with no known price."
    if count := totals["lowerBoundCallCount"]:
        yield f"The log lacks the final output count of {counted(count, 'call')}, so output is a lower bound."
    if output := totals["estimatedOutputTokens"]:
        estimate = f"By the size of the answers, output is {tokens(output, 'ESTIMATED')} tokens"
        if cost := totals["estimatedCost"]:
            estimate += f", which makes the cost {dollars(cost, 'ESTIMATED')}"
        elif cost := totals["estimatedExtraCost"]:
            estimate += f", which adds {dollars(cost, 'ESTIMATED')}"
        yield f"{estimate}."
    if count := totals["estimatedCallCount"]:
        basis = "from the agent's own total, or for an assumed region or tier"
        yield f"The price of {counted(count, 'call')} is an estimate: {basis}."
    if count := totals["noUsageCallCount"]:
        yield f"Tokens and cost leave out {counted(count, 'call')} with no logged usage."
    if count := totals["missingTraceCount"]:
        yield f"Tokens and cost leave out {counted(count, 'subagent run')} with no trace."
    if totals["hasGaps"]:
        yield "Tokens and cost may leave out calls that a log lacks."
    if count := totals["longContextCallCount"]:
        yield f"{count:,} of {counted(totals['modelCallCount'], 'call')} paid the higher long-context rates."
