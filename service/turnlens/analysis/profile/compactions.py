"""What each compaction took out of a context, and what was read again after it."""

from __future__ import annotations

from collections import Counter, defaultdict
from dataclasses import dataclass

from turnlens import runs
from turnlens.analysis.graph import CompactionSizes, SessionGraph, ToolCallRecord, ToolOutcome, TurnRecord
from turnlens.analysis.profile.carrying import token_sums, unlogged_parts
from turnlens.analysis.profile.redundancy import files_read
from turnlens.analysis.profile.subject_table import stored_subject
from turnlens.subjects import Subject
from turnlens.transcript import CallPurpose, Category, TurnKind

_SHORTEST_HISTORY = 20_000


@dataclass(slots=True)
class Compaction:
    """The last call with the whole history, and the first without it."""

    before: TurnRecord
    after: TurnRecord
    later: list[TurnRecord]  # That call and the agent's next ones, until its next compaction.


def mark_compactions(graph: SessionGraph) -> None:
    pending: set[int] = set()  # The executions that were compacted since their last call.
    for turn in graph.turns:
        turn.follows_compaction = is_step(turn) and turn.execution_no in pending
        if turn.kind is TurnKind.COMPACTION or turn.call.purpose is CallPurpose.COMPACTION:
            pending.add(turn.execution_no)
        elif turn.follows_compaction:
            pending.remove(turn.execution_no)


def is_step(turn: TurnRecord) -> bool:
    """Whether it is a call of the conversation whose prompt has a known size."""
    return turn.call.purpose is CallPurpose.CONVERSATION and bool(turn.prompt_tokens)


def compactions_of(graph: SessionGraph) -> list[Compaction]:
    """Those with a call on each side, in order."""
    found: list[Compaction] = []
    last_calls: dict[int, TurnRecord] = {}
    latest: dict[int, Compaction] = {}
    for turn in filter(is_step, graph.turns):
        if turn.follows_compaction and turn.execution_no in last_calls:
            latest[turn.execution_no] = Compaction(last_calls[turn.execution_no], turn, [])
            found.append(latest[turn.execution_no])
        if turn.execution_no in latest:
            latest[turn.execution_no].later.append(turn)
        last_calls[turn.execution_no] = turn
    return found


def tokens_by_subject(graph: SessionGraph, compaction: Compaction) -> dict[Subject, tuple[int, int]]:
    """Each subject's tokens before and after. They add up to the two prompts."""
    sums, sides = token_sums(graph), []
    for call in (compaction.before, compaction.after):
        held = runs.billed_runs(call)
        tokens: Counter[Subject] = Counter()
        for subject, _, count in unlogged_parts(call, (call.prompt_tokens or 0) - runs.tokens_in(held, sums)):
            tokens[subject] += count
        for message in (graph.messages[no] for no in runs.numbers(held)):
            for subject_no, count in (*(message.pieces or ()), *(message.arrivals or ())):
                tokens[stored_subject(graph, subject_no)] += count
        sides.append(tokens)
    return {subject: (sides[0][subject], sides[1][subject]) for subject in {**sides[0], **sides[1]}}


def read_again(graph: SessionGraph, compaction: Compaction) -> list[int]:
    """The tool calls that read lines which the compaction had dropped. Each dropped read is made good once."""
    dropped: defaultdict[int, list[ToolCallRecord]] = defaultdict(list)
    for no in runs.numbers(runs.without(compaction.before.runs or (), compaction.after.runs or ())):
        message = graph.messages[no]
        if message.category == Category.TOOL_RESULT and message.tool_call_no is not None:
            for file in files_read(graph, message.tool_call_no):
                dropped[file].append(graph.tool_calls[message.tool_call_no])
    found = []
    for call_no in (no for turn in compaction.later for no in turn.tool_call_nos()):
        call, is_again = graph.tool_calls[call_no], False
        for file in files_read(graph, call_no) if call.outcome is ToolOutcome.SUCCEEDED else ():
            left = [earlier for earlier in dropped[file] if not _overlap(earlier, call)]
            is_again, dropped[file] = is_again or len(left) < len(dropped[file]), left
        if is_again:
            found.append(call_no)
    return found


def _overlap(first: ToolCallRecord, second: ToolCallRecord) -> bool:
    if first.lines and second.lines:
        return first.lines[0] <= second.lines[1] and second.lines[0] <= first.lines[1]
    return first.request_key is not None and first.request_key == second.request_key


def sizes_of(graph: SessionGraph, compaction: Compaction) -> CompactionSizes | None:
    """None unless the size of start-up is known, and the history was long enough to say what is usual."""
    startup, after = compaction.before.whole_startup_tokens, compaction.after
    if not startup or (compaction.before.prompt_tokens or 0) - startup < _SHORTEST_HISTORY:
        return None
    new = (graph.messages[no] for no in runs.numbers(runs.without(after.runs or (), compaction.before.runs or ())))
    return CompactionSizes(
        added=max((after.prompt_tokens or 0) - startup, 0),
        summary=sum(message.token_count for message in new if message.category == Category.SUMMARY),
        cached_percent=min(100 * after.usage.cache_read // startup, 100),
        read_again=sum(graph.tool_calls[no].result_tokens or 0 for no in read_again(graph, compaction)),
    )
