"""Tell which messages are start-up: what an agent is sent before its work begins."""

from __future__ import annotations

from itertools import takewhile

from turnlens import runs
from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.transcript import CallPurpose, Category, Runs

_ALWAYS_STARTUP = {Category.SYSTEM, Category.TOOL_SCHEMAS}


def mark_startup(graph: SessionGraph) -> None:
    """Start-up is the system prompt, the tools, and what is injected into an agent's first request.

    The same kinds of injected text are start-up again when they are sent afresh after a compaction.
    """
    for message in graph.messages:
        message.is_startup = message.category in _ALWAYS_STARTUP
    contexts: list[list[Runs]] = [[] for _ in graph.executions]
    for turn in graph.turns:
        if turn.runs and turn.call.purpose == CallPurpose.CONVERSATION:
            contexts[turn.execution_no].append(turn.runs)
    for first, *later in filter(None, contexts):
        # A forked subagent's first request goes on with its parent's work.
        sent = (graph.messages[no] for no in runs.numbers(first))
        before_work = takewhile(lambda message: message.category != Category.ASSISTANT, sent)
        opening = [message for message in before_work if message.category == Category.INJECTED]
        labels = {message.label for message in opening if not _is_of_a_command(message)}
        for before, held in zip([first, *later], later if labels else (), strict=False):
            if not runs.begins_with(held, before):
                added = runs.without(held, before)
                if _of_category(graph, added, Category.SUMMARY):
                    opening += _of_category(graph, added, Category.INJECTED)
        for message in opening:
            message.is_startup = message.label in labels


def _is_of_a_command(message: MessageRecord) -> bool:
    """What a typed command brings in is the person's doing, even in the first request."""
    return message.label == "local command" or (message.label or "").startswith("/")


def _of_category(graph: SessionGraph, held: Runs, category: Category) -> list[MessageRecord]:
    return [message for start, end in held for message in graph.messages[start:end] if message.category == category]
