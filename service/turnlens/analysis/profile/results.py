"""Copy what measuring found onto the records that show it: tool calls, bridges and the session."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate

from turnlens import runs
from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.profile.nesting import nested_shares
from turnlens.analysis.profile.sizes import whole_shares
from turnlens.subjects import SubjectKind
from turnlens.transcript import CallPurpose, Category


def note_sizes(graph: SessionGraph) -> None:
    for call in graph.tool_calls:
        call.result_tokens = None if call.result_no is None else graph.messages[call.result_no].token_count
    for parent_no, shares in nested_shares(graph).items():
        whole = graph.tool_calls[parent_no].result_tokens
        for no, tokens in zip(shares, whole_shares(whole or 0, list(shares.values())), strict=True):
            graph.tool_calls[no].result_tokens = None if whole is None else tokens
    _link_answers(graph)
    _size_startup(graph)
    _size_startup_of_calls(graph)


def _link_answers(graph: SessionGraph) -> None:
    first_calls = {
        message.stands_for_no: message.first_call_no
        for message in reversed(graph.messages)
        if message.stands_for_no is not None
    }
    for bridge in graph.bridges:
        if bridge.answer_no is not None:
            first_call_no = graph.messages[bridge.answer_no].first_call_no
            bridge.receiving_turn_no = first_calls.get(bridge.answer_no) if first_call_no is None else first_call_no


def _size_startup(graph: SessionGraph) -> None:
    """It stays unknown for a log that opens in mid-conversation."""
    calls = (turn for turn in graph.turns if turn.execution_no == 0 and turn.call.purpose == CallPurpose.CONVERSATION)
    first = next((turn for turn in calls if turn.prompt_tokens), None)
    if first is None or (first.history_tokens and not first.startup_tokens):
        return
    sizes = Counter({SubjectKind.STARTUP.value: first.startup_tokens})
    for message in (graph.messages[no] for no in runs.numbers(runs.billed_runs(first))):
        for subject_no, tokens in (message.pieces if message.is_startup else None) or ():
            sizes[str(graph.subjects[subject_no].kind)] += tokens
    graph.session.startup_sizes = dict(sizes)


def _size_startup_of_calls(graph: SessionGraph) -> None:
    """It stays 0 where start-up cannot be told from history that the log lacks."""
    sums = [0, *accumulate([message.token_count * message.is_startup for message in graph.messages])]
    unlogged: dict[int, int] = {}  # Each agent's first. A later one can take in a summary that the log hides.
    for turn in graph.turns:
        turn.whole_startup_tokens = 0
        if turn.prompt_tokens and (turn.startup_tokens or not turn.history_tokens):
            if turn.call.purpose is CallPurpose.CONVERSATION and turn.execution_no not in unlogged:
                # What the log lacks of a forked subagent's first prompt takes in errors in its parent's history.
                is_fork = any(graph.messages[no].category == Category.ASSISTANT for no in runs.numbers(turn.runs or ()))
                unlogged[turn.execution_no] = (is_fork and unlogged.get(0)) or turn.startup_tokens
            own = min(turn.startup_tokens, unlogged.get(turn.execution_no) or turn.startup_tokens)
            turn.whole_startup_tokens = min(own + runs.tokens_in(runs.billed_runs(turn), sums), turn.prompt_tokens)
