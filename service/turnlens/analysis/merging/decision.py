"""Decide what a new reading of a log does to the stored session. The store may be the only copy."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from turnlens.analysis.merging.readings import PARTLY_PRINTED, Reading, name_of
from turnlens.analysis.merging.sessions import is_rewrite
from turnlens.transcript import ContentState, Problem, Source, Turn, TurnKind, TurnlensError


class Action(Enum):
    REPLACE = auto()
    MERGE = auto()
    KEEP = auto()  # The stored session stays as it is.


class Decision(NamedTuple):
    action: Action
    warning: Problem | None = None


def is_same_session(new: Reading, stored: Reading, file_stem: str) -> bool:
    """Tell a session from a fork of it, or from another run with its id: one of the two goes on from the other."""
    has_its_name = stored.transcript.task_id in (new.transcript.task_id, file_stem)
    own_turns, stored_turns = new.conversation(), stored.conversation()
    if not (own_turns and stored_turns) or new.transcript.source is not stored.transcript.source:
        return has_its_name
    return _goes_on_from(stored_turns, new) or (has_its_name and _goes_on_from(own_turns, stored))


def _goes_on_from(conversation: list[Turn], reading: Reading) -> bool:
    """Whether a reading has, as its own, the first prompt and the last turn of a conversation."""
    first = next((turn for turn in conversation if turn.kind is TurnKind.PROMPT), conversation[-1])
    turns = {name_of(turn): turn for turn in reading.turns()}
    last = turns.get(name_of(conversation[-1]))
    return name_of(first) in turns and last is not None and not last.copied


def decide(new: Reading, stored: Reading, *, force: bool = False, changes_text: bool = False) -> Decision:
    """`changes_text` says that the import adds or removes text, so that even an older copy has something to do."""
    if new.transcript.source is not stored.transcript.source or new.is_sanitized != stored.is_sanitized:
        return _choose_one(new, stored, force)
    if new.is_printed and not stored.is_printed and new.call_names() <= stored.call_names() and not force:
        return Decision(Action.KEEP)
    if stored.is_printed and new.lacks_main_log:  # Its remainder counts the subagents' calls.
        return Decision(Action.KEEP)
    if not force:
        _check_text_is_kept(new, stored)
    if not stored.has_more_than(new) or _supersedes_print(new, stored):
        return Decision(Action.REPLACE)
    # What an agent removed from its own log was still spent, so not even force drops it.
    if is_rewrite(new.transcript.rewritten_at, stored.transcript.rewritten_at):
        return Decision(Action.MERGE)
    has_news = changes_text or new.has_more_than(stored)
    if new.lacks_main_log:
        return Decision(Action.MERGE if has_news else Action.KEEP)

    lost = stored.facts() - new.facts()
    turn_count = sum(kind == "turn" for kind, _ in lost)
    if force:
        return Decision(Action.REPLACE, Problem.of("DROPPED_BY_FORCE", turns=turn_count, others=len(lost) - turn_count))
    if not has_news and not new.is_printed and any(("turn", name_of(turn)) in lost for turn in stored.conversation()):
        raise TurnlensError.of("WOULD_LOSE_TURNS", session=stored.transcript.task_id, count=turn_count)
    return Decision(Action.MERGE, Problem.of("KEPT_FROM_STORE"))


def _choose_one(new: Reading, stored: Reading, force: bool) -> Decision:
    """A conversion to ATIF and a sanitized export say less than their log, and share no keys with it to merge by."""
    sources = {new.transcript.source, stored.transcript.source}
    task_id, stored_form = stored.transcript.task_id, stored.form
    if len(sources) > 1 and Source.ATIF not in sources:
        raise TurnlensError.of("TASK_ID_CLASH", form=stored_form, session=task_id)
    copy, log = (new, stored) if new.rank < stored.rank else (stored, new)
    copy_has_more = log.lacks_main_log or all(a > b for a, b in zip(_extent(copy), _extent(log), strict=True))
    if copy_has_more and copy is new and not force:
        raise TurnlensError.of("WOULD_LOSE_TEXT.copy", session=task_id, form=stored_form)
    kept, left_out = (copy, log) if copy_has_more else (log, copy)
    warning = Problem.of("DUPLICATE_SESSION", kept=kept.form, left_out=left_out.form)
    return Decision(Action.REPLACE if kept is new else Action.KEEP, warning)


def _extent(reading: Reading) -> tuple[int, int]:
    """How many calls it has, and how many tokens."""
    usages = [turn.call.usage for turn in reading.turns() if turn.call and turn.call.usage]
    return len(usages), sum(usage.total for usage in usages)


def _supersedes_print(new: Reading, stored: Reading) -> bool:
    """Whether the store has only what the agent printed, and this is its own log, with every one of those calls."""
    has_print = stored.is_printed or stored.warns_of(PARTLY_PRINTED)
    return has_print and not (new.is_printed or new.lacks_main_log) and stored.call_names() <= new.call_names()


def _check_text_is_kept(new: Reading, stored: Reading) -> None:
    """An export lacks the text that its own store had dropped."""
    if stored.transcript.source is not Source.ATIF:
        return
    with_text = {name_of(turn) for turn in stored.turns() if _has_text(turn)}
    if count := sum(name_of(turn) in with_text and not _has_text(turn) for turn in new.turns()):
        raise TurnlensError.of("WOULD_LOSE_TEXT.turns", count=count, session=stored.transcript.task_id)


def _has_text(turn: Turn) -> bool:
    is_gone = turn.message.state in (ContentState.EVICTED, ContentState.NOT_CAPTURED)
    return not is_gone and any(part.text for part in turn.message.parts)


def fold(copies: list[Reading]) -> Reading:
    """Several copies of a session as one, as if they were imported in turn. The largest comes first."""
    smallest_first = copies[::-1]
    whole, *later = sorted(smallest_first, key=lambda each: (each.rank, each.transcript.rewritten_at or 0))
    for copy in later:
        try:
            action = decide(copy, whole).action
        except TurnlensError:  # It has nothing new.
            continue
        if action is Action.MERGE:
            copy.add(whole)
        whole = whole if action is Action.KEEP else copy
    return whole
