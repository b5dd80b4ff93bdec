"""Give a turn what its stored copy has and it lacks: blocks of its message, tool calls, usage and attempts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from difflib import SequenceMatcher
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import astuple

from turnlens.transcript import Attempt, AttemptStatus, Entity, ModelCall, Part, PartKind, ToolCall, Turn


class _Block(NamedTuple):
    """One part of a message, with its tool call if it asks for one."""

    identity: Hashable
    part: Part
    tool_call: ToolCall | None


def fill_blanks(target: Entity, source: Entity, *, but: Sequence[str] = ()) -> None:
    """Set each field that is None from another piece of the same class."""
    for name in target.__struct_fields__:
        if name not in but and getattr(target, name) is None:
            setattr(target, name, getattr(source, name))


def by_call_id(calls: Iterable[ToolCall]) -> dict[tuple[str, int], ToolCall]:
    """Some providers repeat an id, so each comes with a count."""
    seen: Counter[str] = Counter()
    found = {}
    for call in calls:
        call_id = call.call_id
        seen[call_id] += 1
        found[call_id, seen[call_id]] = call
    return found


def merge_turn(new: Turn, stored: Turn, *, new_is_behind: bool) -> None:
    """Change `new` in place. Unless it is behind, its words stand where the two differ, as after an edit."""
    blocks = _merge_blocks(_blocks(new), _blocks(stored), new_is_behind)
    parts = [block.part for block in blocks]
    if parts != new.message.parts:
        new.message.parts = parts
        new.completed_at = max(filter(None, (new.completed_at, stored.completed_at)), default=None)
    new.tool_calls = [block.tool_call for block in blocks if block.tool_call]

    new.plan_readings = list(dict.fromkeys([*(stored.plan_readings or ()), *(new.plan_readings or ())])) or None
    logged_hooks = {(hook.ended_at, hook.duration_ms) for hook in new.hooks or ()}  # A name may not have been kept.
    lost_hooks = [hook for hook in stored.hooks or () if (hook.ended_at, hook.duration_ms) not in logged_hooks]
    new.hooks = sorted([*(new.hooks or ()), *lost_hooks], key=attrgetter("ended_at")) or None

    stored_calls = by_call_id(stored.tool_calls)
    for call_id, call in by_call_id(new.tool_calls).items():
        if earlier := stored_calls.get(call_id):
            _merge_tool_call(call, earlier)

    if new_is_behind:
        new.undone |= stored.undone
        if not (new.call or stored.call):  # What a record is can depend on the records after it.
            new.kind, new.message.role = stored.kind, stored.message.role
            new.message.category, new.message.label = stored.message.category, stored.message.label
    if new.call and stored.call:
        if _detail(stored.call.attempts) > _detail(new.call.attempts):  # The records that timed the call are gone.
            new.call.attempts = stored.call.attempts
            new.created_at, new.completed_at = stored.created_at, stored.completed_at
        _merge_call(new.call, stored.call, new_is_behind)


def settle_nested_calls(new: Iterable[Turn], stored: Iterable[Turn]) -> None:
    """Leave each nested call under one script, where the two readings put it under different ones.

    A reading that lacks a script gives its calls to another, so the reading that has the script is right.
    """
    new_calls, stored_calls = ([call for turn in turns for call in turn.tool_calls] for turns in (new, stored))
    new_ids = {call.call_id for call in new_calls}
    of_lost_scripts = _nested_ids(call for call in stored_calls if call.call_id not in new_ids)
    for call in new_calls:
        call.nested = [each for each in call.nested if each.call_id not in of_lost_scripts]

    placed = _nested_ids(new_calls)
    twins = by_call_id(new_calls)
    for call_id, call in by_call_id(stored_calls).items():
        under_twin = _nested_ids([twins[call_id]]) if call_id in twins else set()
        call.nested = [each for each in call.nested if each.call_id in under_twin or each.call_id not in placed]


def settle_hooks(turns: Iterable[Turn]) -> None:
    """Leave each hook with one turn. A reading that lacks the call before a hook gives it to another."""
    seen: set[tuple[int, int | None]] = set()
    for turn in turns:
        if turn.hooks:
            turn.hooks = [hook for hook in turn.hooks if (hook.ended_at, hook.duration_ms) not in seen] or None
            seen.update((hook.ended_at, hook.duration_ms) for hook in turn.hooks or ())


def _nested_ids(calls: Iterable[ToolCall]) -> set[str]:
    return {each.call_id for call in calls for each in call.nested}


def _merge_tool_call(new: ToolCall, stored: ToolCall) -> None:
    """In place, since dispatches and skill events refer to it."""
    nested = list((by_call_id(stored.nested) | by_call_id(new.nested)).values())
    if stored.result and not new.result:
        for name in new.__struct_fields__:
            setattr(new, name, getattr(stored, name))
    new.nested = nested
    if new.patch is None:
        new.patch = stored.patch
    if new.running_at is None and stored.running_at is not None:  # The line that told of it is gone.
        new.running_at, new.longest_run_ms = stored.running_at, stored.longest_run_ms


def _blocks(turn: Turn) -> list[_Block]:
    calls = iter(by_call_id(turn.tool_calls).items())
    blocks = []
    for part in turn.message.parts:
        call_id, call = next(calls, (None, None)) if part.kind is PartKind.TOOL_USE else (None, None)
        blocks.append(_Block(call_id or (part.kind, part.text), part, call))
    # A message whose text was evicted has tool calls and no parts.
    return blocks + [_Block(call_id, Part(PartKind.TOOL_USE, "", call.name), call) for call_id, call in calls]


def _merge_blocks(new: list[_Block], stored: list[_Block], new_is_behind: bool) -> list[_Block]:
    stored_names, new_names = [block.identity for block in stored], [block.identity for block in new]
    if stored_names == new_names:
        return new
    merged: list[_Block] = []
    differences = SequenceMatcher(None, stored_names, new_names, autojunk=False).get_opcodes()
    for _, stored_start, stored_end, new_start, new_end in differences:
        current = new[new_start:new_end]
        lost = [block for block in stored[stored_start:stored_end] if block.identity not in new_names]
        for block in lost:
            rival = next((each for each in current if _same_kind_of_text(each, block)), None)
            if rival is None:
                merged.append(block)
            elif new_is_behind and len(block.part.text) > len(rival.part.text):
                current[current.index(rival)] = block
        merged += current
    return merged


def _same_kind_of_text(first: _Block, second: _Block) -> bool:
    return first.part.kind is second.part.kind and not (first.tool_call or second.tool_call)


def _detail(attempts: list[Attempt]) -> int:
    """How much is known of some attempts. One with no ending may only have been under way when the log was read."""
    ended = (attempt for attempt in attempts if attempt.status is not AttemptStatus.INTERRUPTED)
    return sum(value is not None for attempt in ended for value in astuple(attempt))


def _merge_call(new: ModelCall, stored: ModelCall, new_is_behind: bool) -> None:
    fill_blanks(new, stored, but=("request", "error", "usage", "logged_cost"))
    if not new_is_behind:
        return
    new.error = new.error or stored.error
    new.web_searches = max(new.web_searches, stored.web_searches)
    if new.usage and stored.usage and new.usage.output_is_lower_bound and not stored.usage.output_is_lower_bound:
        new.usage, new.logged_cost = stored.usage, stored.logged_cost  # A gateway's first counts may be an estimate.
    # An answer's usage is logged again as it grows, and only the last record has the whole output.
    if new.usage and stored.usage and new.usage.prompt == stored.usage.prompt and stored.usage.total >= new.usage.total:
        is_final = not (new.usage.output_is_lower_bound and stored.usage.output_is_lower_bound)
        new.usage, new.logged_cost = stored.usage, stored.logged_cost
        new.usage.output_is_lower_bound = not is_final


def restore_usage(pairs: Sequence[tuple[ModelCall, ModelCall]], calls: Iterable[ModelCall]) -> None:
    """Give an execution's `calls` the usage that they lost. `pairs` are the stored ones, each with its stored copy.

    Where a log of running totals has lost some, later calls have taken on the lost ones' tokens. So the stored counts
    come back all together, and only if no call that is new can hold any of them.
    """
    counted = [(new, stored) for new, stored in pairs if _total([stored])]
    if all(new.usage for new, _ in counted):
        return
    now, before = _total(new for new, _ in counted), _total(stored for _, stored in counted)
    last_is_intact = counted[-1][0].usage is not None  # Then any lost tokens went to a stored call, or nowhere.
    if last_is_intact or now in (before, _total(calls)):
        for new, stored in counted:
            new.usage, new.logged_cost = stored.usage, stored.logged_cost


def _total(calls: Iterable[ModelCall]) -> int:
    return sum(call.usage.total for call in calls if call.usage)
