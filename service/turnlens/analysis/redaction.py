"""Reduce a graph to metadata: usage, timing, tools, sizes, costs and structure, and no text."""

from __future__ import annotations

from turnlens.analysis.graph import SessionGraph
from turnlens.transcript import ContentState

WITHHELD_ERROR = "[error text not kept]"


def drop_text(graph: SessionGraph) -> None:
    graph.session.query = graph.session.title = None
    for execution in graph.executions:
        execution.name = None
    for message in graph.messages:
        message.preview, message.state = "", ContentState.NOT_CAPTURED
    for turn in graph.turns:
        turn.content_summary, turn.typed_text = "", None
        if turn.error is not None:
            turn.error = WITHHELD_ERROR
        for attempt in turn.attempts or ():
            attempt["error"] = attempt["error"] and WITHHELD_ERROR
    for call in graph.tool_calls:
        call.args_preview, call.result_preview = "", None
    for event in graph.skill_events:
        event.arguments = None
    for bridge in graph.bridges:
        bridge.description = bridge.dispatch_preview = bridge.response_preview = None
