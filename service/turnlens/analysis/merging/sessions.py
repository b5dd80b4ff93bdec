"""Merge a stored session into a new reading of its log."""

from __future__ import annotations

from collections import defaultdict

from turnlens.analysis.merging.contents import Comparison
from turnlens.analysis.merging.requests import RequestMover, says_more
from turnlens.analysis.merging.turns import (
    by_call_id,
    fill_blanks,
    merge_turn,
    restore_usage,
    settle_hooks,
    settle_nested_calls,
)
from turnlens.analysis.merging.warnings import merged_warnings, subagent_ids, without_found_traces
from turnlens.subagents import link_child
from turnlens.transcript import (
    BridgeStatus,
    CallPurpose,
    Dispatch,
    Execution,
    Message,
    ToolCall,
    Transcript,
    Turn,
)

_UNDER_WAY = (BridgeStatus.DISPATCHED, BridgeStatus.RUNNING)


def is_rewrite(new_rewritten_at: int | None, stored_rewritten_at: int | None) -> bool:
    """Whether the agent itself changed the log since it was stored, so that what it lacks was taken back."""
    return new_rewritten_at is not None and new_rewritten_at >= (stored_rewritten_at or 0)


def merge(new: Transcript, stored: Transcript, comparison: Comparison) -> None:
    """Put what `new` lacks back where it stood. It takes over parts of `stored`, which is of no use afterwards."""
    _Merge(new, stored, comparison).run()


class _Merge:
    def __init__(self, new: Transcript, stored: Transcript, comparison: Comparison) -> None:
        self.new, self.stored, self.comparison = new, stored, comparison
        self.rewritten = is_rewrite(new.rewritten_at, stored.rewritten_at)
        # What each stored piece is in the merged session: its twin in the new reading, or else itself.
        self.executions: dict[Execution, Execution] = {}
        self.turns: dict[Turn, Turn] = {}
        self.tool_calls: dict[ToolCall, ToolCall] = {}
        self.messages: dict[Message, Message] = {}

    def run(self) -> None:
        stored_executions = list(self.stored.root.walk())
        new_ids, stored_ids = set(subagent_ids(self.new)), set(subagent_ids(self.stored))
        self.new.warnings = merged_warnings(
            without_found_traces(self.new.warnings, stored_ids - new_ids),
            without_found_traces(self.stored.warnings, new_ids - stored_ids),
        )
        self._drop_disproved_turns(stored_executions)
        self._pair_executions(stored_executions)
        present = {turn.key for execution in self.new.root.walk() for turn in execution.turns}
        for stored, new in self.executions.items():
            self._merge_turns(stored, new, present)
        for stored, new in self.executions.items():
            self._merge_dispatches(stored, new)
        _link_late_subagents(self.new.root)
        self._merge_description()

    def _drop_disproved_turns(self, stored_executions: list[Execution]) -> None:
        stored_keys = {turn.key for execution in stored_executions for turn in execution.turns}
        for execution in self.new.root.walk():
            execution.turns = [
                turn
                for turn in execution.turns
                if turn.key in stored_keys or not self.comparison.stored_disproves(turn.key)
            ]

    def _pair_executions(self, stored_executions: list[Execution]) -> None:
        by_key = {execution.key: execution for execution in self.new.root.walk()}
        by_turn = {turn.key: execution for execution in by_key.values() for turn in execution.turns}
        parents = {child: parent for parent in stored_executions for child in parent.children}
        self.executions[self.stored.root] = self.new.root
        for stored in stored_executions[1:]:
            # Damage can change an execution's key, or hide what it was for. Its turns still tell where it went.
            moved_to = (by_turn[turn.key] for turn in stored.turns if turn.key in by_turn)
            new = by_key.get(stored.key) or next(moved_to, None)
            if new is None:
                new = Execution(stored.key, is_partial=stored.is_partial)
                siblings = self.executions[parents[stored]].children
                siblings.insert(parents[stored].children.index(stored), new)
            if new is not self.new.root:
                fill_blanks(new, stored)
                new.is_partial &= stored.is_partial
            self.executions[stored] = new

    def _merge_turns(self, stored: Execution, new: Execution, present: set[str]) -> None:
        settle_nested_calls(new.turns, stored.turns)
        twins = {turn.key: turn for turn in new.turns}
        pairs: list[tuple[Turn, Turn]] = []  # Each stored turn that stays, after its form in the merged session.
        lost_after: defaultdict[Turn | None, list[Turn]] = defaultdict(list)
        previous = new.turns[-1] if _comes_after(stored, new) else None
        for turn in stored.turns:
            if twin := twins.get(turn.key):
                previous = twin
                if not self.comparison.new_is_complete(turn.key):
                    merge_turn(twin, turn, new_is_behind=not self.rewritten)
                pairs.append((twin, turn))
            elif turn.key not in present and not self.comparison.new_disproves(turn.key):
                turn.undone |= self.rewritten and not (turn.call and turn.call.purpose is CallPurpose.HOUSEKEEPING)
                lost_after[previous].append(turn)
                pairs.append((turn, turn))
        for merged, turn in pairs:
            self._note_twins(merged, turn)
        self._note_calls_of_dropped_turns(stored, new)

        surviving = [(one.call, other.call) for one, other in pairs if one is not other and one.call and other.call]
        restore_usage(surviving, [turn.call for turn in new.turns if turn.call])
        mover = RequestMover(stored, new, self.messages)
        for merged, turn in pairs:
            self._merge_request(merged, turn, mover)
            self._merge_skill_events(merged, turn)
        new.turns = lost_after[None] + [each for turn in new.turns for each in (turn, *lost_after[turn])]
        settle_hooks(new.turns)

    def _note_twins(self, merged: Turn, stored: Turn) -> None:
        self.turns[stored] = merged
        self.messages[stored.message] = merged.message
        calls = by_call_id(merged.all_tool_calls())
        for call_id, call in by_call_id(stored.all_tool_calls()).items():
            if twin := calls.get(call_id):
                self.tool_calls[call] = twin
                if call.result and twin.result:
                    self.messages[call.result] = twin.result

    def _note_calls_of_dropped_turns(self, stored: Execution, new: Execution) -> None:
        """The new reading may have such a tool call in another turn. Its dispatch is then the same one."""
        calls = by_call_id(call for turn in new.turns for call in turn.all_tool_calls())
        for call_id, call in by_call_id(call for turn in stored.turns for call in turn.all_tool_calls()).items():
            if call_id in calls:
                self.tool_calls.setdefault(call, calls[call_id])

    def _merge_request(self, merged: Turn, stored: Turn, mover: RequestMover) -> None:
        if not (merged.call and stored.call and stored.call.request):
            return
        behind = not (self.rewritten or self.comparison.new_is_complete(stored.key))
        if merged is stored or says_more(stored.call.request, merged.call.request, new_is_behind=behind):
            merged.call.request = mover.move(stored.call.request)

    def _merge_skill_events(self, merged: Turn, stored: Turn) -> None:
        if merged is stored or self.comparison.new_is_complete(stored.key):
            return
        logged = {(event.name, event.type): event for event in merged.skill_events}
        for event in stored.skill_events:
            event.tool_call = event.tool_call and self.tool_calls.get(event.tool_call)
            event.body = event.body and self.messages.get(event.body, event.body)
            if twin := logged.get((event.name, event.type)):
                fill_blanks(twin, event)
            else:
                merged.skill_events.append(event)

    def _merge_dispatches(self, stored: Execution, new: Execution) -> None:
        unpaired = list(new.dispatches)
        for position, dispatch in enumerate(stored.dispatches):
            self._repoint(dispatch)
            twin = next((each for each in unpaired if _is_same_dispatch(each, dispatch)), None)
            if twin is None:
                new.dispatches.insert(position, dispatch)
                continue
            unpaired.remove(twin)
            if dispatch.turn and not twin.turn:  # With its tool call gone, the source could only guess at the rest.
                new.dispatches[new.dispatches.index(twin)] = dispatch
                continue
            if twin.status in _UNDER_WAY and (dispatch.status not in _UNDER_WAY or not twin.child):
                twin.status = dispatch.status
            twin.background |= dispatch.background
            # A run that is still in the log may have grown past its stored last turn.
            fill_blanks(twin, dispatch, but=("first_turn", "last_turn") if twin.child else ())

    def _repoint(self, dispatch: Dispatch) -> None:
        """Make a stored dispatch refer to the pieces of the merged session."""
        dispatch.turn = dispatch.turn and self.turns.get(dispatch.turn)
        dispatch.tool_call = dispatch.tool_call and self.tool_calls.get(dispatch.tool_call)
        dispatch.first_turn = dispatch.first_turn and self.turns.get(dispatch.first_turn)
        dispatch.last_turn = dispatch.last_turn and self.turns.get(dispatch.last_turn)
        dispatch.answer = dispatch.answer and self.messages.get(dispatch.answer, dispatch.answer)
        child = dispatch.child and self.executions[dispatch.child]
        dispatch.child = None if child is self.new.root else child

    def _merge_description(self) -> None:
        new, stored = self.new, self.stored
        fill_blanks(new, stored)
        new.created_at = min(filter(None, (new.created_at, stored.created_at)), default=None)
        totals = filter(None, (new.agent_cost, stored.agent_cost))
        new.agent_cost = max(totals, key=lambda total: total.as_of or 0, default=None)
        new.rewritten_at = max(filter(None, (new.rewritten_at, stored.rewritten_at)), default=None)
        new.pull_requests = list({each.url: each for each in (*new.pull_requests, *stored.pull_requests)}.values())
        new.root.key = new.root.key or stored.root.key


def _link_late_subagents(root: Execution) -> None:
    """Put each subagent that was read apart from its parent below the dispatches that name it."""
    parents = {child: parent for parent in root.walk() for child in parent.children}
    linked = {dispatch.child for execution in root.walk() for dispatch in execution.dispatches}
    unlinked = {child.agent_id: child for child in parents if child.agent_id and child not in linked}
    for execution in list(root.walk()):
        for agent_id in dict.fromkeys(each.agent_id for each in execution.dispatches if each.agent_id in unlinked):
            child = unlinked.pop(agent_id)
            if execution not in child.walk():
                parents[child].children.remove(child)
                execution.children.append(child)
                link_child(child, [each for each in execution.dispatches if each.agent_id == agent_id])


def _comes_after(stored: Execution, new: Execution) -> bool:
    """Whether all that is stored is later than the new reading, as when a log's second half was imported first."""
    if not (stored.turns and new.turns):
        return False
    start, end = stored.turns[0].created_at, new.turns[-1].created_at
    return start is not None and end is not None and start > end


def _is_same_dispatch(new: Dispatch, stored: Dispatch) -> bool:
    if new.tool_call and stored.tool_call:  # One call can start several subagents.
        return new.tool_call is stored.tool_call and (new.child is stored.child or None in (new.child, stored.child))
    return new.child is not None and new.child is stored.child
