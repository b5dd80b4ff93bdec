"""Give each call the context window that its model ran with."""

from __future__ import annotations

from datetime import UTC, datetime
from functools import cache

from turnlens.analysis.graph import MILLION, SessionGraph
from turnlens.analysis.pricing.agent_cost import decode_agent_cost
from turnlens.analysis.pricing.book import ModelPricing, PriceBook
from turnlens.analysis.pricing.names import LONG_WINDOW_MARK, plain_name
from turnlens.transcript import Source

_STANDARD_WINDOW = 200_000
_LARGER_WINDOWS = (_STANDARD_WINDOW, MILLION, 2 * MILLION, 10 * MILLION)
# Listed at a million tokens. That was an extra in the API until the date below, and still is one in Claude Code.
_OPT_IN_MODELS = ("claude-opus-4-6", "claude-sonnet-4-6")
_MILLION_IN_API_SINCE_MS = datetime(2026, 3, 13, tzinfo=UTC).timestamp() * 1000


def assign_windows(graph: SessionGraph, book: PriceBook) -> None:
    """A prompt over the usual window proves that the whole execution ran with a larger one."""
    calls = [turn for turn in graph.turns if turn.call.model or turn.call.context_window]
    largest: dict[tuple[int, str | None], int] = {}
    for turn in calls:
        key = (turn.execution_no, turn.call.model)
        if (turn.prompt_tokens or 0) >= largest.setdefault(key, 0):
            largest[key] = max(largest[key], turn.single_prompt_tokens)
    opted_in, is_claude_code = _models_with_long_window(graph), graph.session.source == Source.CLAUDE_JSONL

    @cache
    def window_of(execution_no: int, model: str, provider: str | None, million_is_extra: bool) -> int | None:
        usual = _usual_window(model, book.look_up(model, provider), million_is_extra)
        window = MILLION if model in opted_in else usual
        prompt = largest[execution_no, model]
        larger = (size for size in _LARGER_WINDOWS if size >= prompt)
        return window if window is None or prompt <= window else next(larger, None)

    for turn in calls:
        set_by_user = book.look_up(turn.call.model, turn.call.provider).rule.context_window
        turn.context_window = int(set_by_user or 0) or turn.call.context_window
        if turn.context_window is None and turn.call.model:
            is_early = turn.created_at is not None and turn.created_at < _MILLION_IN_API_SINCE_MS
            turn.context_window = window_of(
                turn.execution_no, turn.call.model, turn.call.provider, is_early or is_claude_code
            )


def _models_with_long_window(graph: SessionGraph) -> set[str]:
    """Those that are marked `[1m]`, in their own name or wherever the agent's total names them."""
    total = decode_agent_cost(graph.session.agent_cost)
    totalled = [part.model for part in total.models] if total else []
    marked = {plain_name(name) for name in totalled if name.endswith(LONG_WINDOW_MARK)}
    marked -= {plain_name(name) for name in totalled if not name.endswith(LONG_WINDOW_MARK)}
    models = {turn.call.model for turn in graph.turns if turn.call.model}
    return {model for model in models if model.endswith(LONG_WINDOW_MARK) or plain_name(model) in marked}


def _usual_window(model: str, known: ModelPricing, million_is_extra: bool) -> int | None:
    if million_is_extra and known.list_window and plain_name(known.rule.same_as or model) in _OPT_IN_MODELS:
        return _STANDARD_WINDOW
    return known.list_window
