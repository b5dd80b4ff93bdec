"""Change a graph's records when some of its text is evicted."""

from __future__ import annotations

from collections.abc import Iterable

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.text import SUMMARY_LENGTH
from turnlens.transcript import ContentState


def mark_evicted(graph: SessionGraph, message_nos: Iterable[int]) -> None:
    for message in (graph.messages[no] for no in message_nos):
        message.state, message.searchable = ContentState.EVICTED, False
        message.pack_no = message.pack_start = message.pack_end = message.blob = None
    shorten_excerpts(graph)


def shorten_excerpts(graph: SessionGraph) -> None:
    """Cut the long excerpts of the session, and of its evicted turns, down to previews."""
    states = (graph.messages[turn.message_no].state for turn in graph.turns)
    evicted = {no for no, state in enumerate(states) if state is ContentState.EVICTED}
    _shorten([graph.session], "query", "title")
    _shorten(graph.executions, "name")
    _shorten((event for event in graph.skill_events if event.turn_no in evicted), "arguments")
    _shorten((bridge for bridge in graph.bridges if bridge.dispatch_turn_no in evicted), "description")
    for turn in (graph.turns[no] for no in evicted):
        _shorten([turn], "typed")
        _shorten([turn.call], "error")
        _shorten(turn.call.attempts, "error", "reason")


def _shorten(records: Iterable[object], *names: str) -> None:
    for record in records:
        for name in names:
            if text := getattr(record, name):
                setattr(record, name, text[:SUMMARY_LENGTH])
