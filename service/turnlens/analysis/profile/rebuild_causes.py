"""Say why a cache was rebuilt: by the provider's own reason where it is logged, or else by what the two calls show."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from turnlens import runs, subjects
from turnlens.analysis.graph import MessageRecord, RebuildCause, RebuildPlace, SessionGraph, TurnRecord
from turnlens.analysis.profile.caches import CacheRules, drops_reasoning
from turnlens.analysis.profile.rebuild_places import CACHE_BLOCK, Break
from turnlens.subjects import Subject, SubjectKind
from turnlens.transcript import Category

# The cause that each of the provider's reasons states. Its other reasons, such as "unavailable", say nothing.
_STATED_CAUSES = {
    "model_changed": RebuildCause.MODEL_SWITCH,
    "system_changed": RebuildCause.SYSTEM_CHANGED,
    "tools_changed": RebuildCause.TOOLS_CHANGED,
    "messages_changed": RebuildCause.HISTORY_EDITED,
}
# Tools alone are up to four fifths of a start-up, so a read of this share of it took in the system prompt too.
_TOOLS_AND_SYSTEM_SHARE = 0.85
_NEAR_TOKENS = 8 * CACHE_BLOCK


def is_inferred(cause: str | None, logged_reason: str | None) -> bool:
    """Whether a cause was worked out, and not stated by the provider. An unknown cause is neither."""
    return cause not in (RebuildCause.UNKNOWN, _STATED_CAUSES.get(logged_reason or ""))


@dataclass
class CacheMiss:
    """A call that did not read all that the call before it had cached."""

    graph: SessionGraph
    previous: TurnRecord
    turn: TurnRecord
    broke_at: Break
    rules: CacheRules
    is_first_fast_call: bool  # Only that one pays for fast mode. Later switches keep the cache.
    thinking_changed: bool

    def cause(self) -> RebuildCause:
        stated = _STATED_CAUSES.get(self.turn.call.cache_miss_reason or "")
        before, after = self.previous.call, self.turn.call
        is_same_model = stated is RebuildCause.MODEL_SWITCH and after.model == before.model
        if is_same_model and (self._effort_changed() or (after.speed == "fast") != (before.speed == "fast")):
            return RebuildCause.SETTINGS_CHANGED  # The provider counts another speed as another model.
        if stated is RebuildCause.HISTORY_EDITED:
            return self._change_in_messages() or stated
        return stated or self._inferred_cause()

    def follows_summary(self) -> bool:
        return any(message.category == Category.SUMMARY for message in self._added)

    def _inferred_cause(self) -> RebuildCause:
        previous, turn = self.previous, self.turn
        if turn.call.model != previous.call.model:
            return RebuildCause.MODEL_SWITCH
        if self._paused_longer_than(self.rules.longest_lifetime_ms):
            return RebuildCause.IDLE
        if self._tools_changed():
            return RebuildCause.TOOLS_CHANGED
        if None not in (turn.system_no, previous.system_no) and turn.system_no != previous.system_no:
            return RebuildCause.SYSTEM_CHANGED
        if self.is_first_fast_call or self._effort_changed():
            return RebuildCause.SETTINGS_CHANGED
        if cause := self._change_in_messages():
            return cause
        if self._added_too_much():
            return RebuildCause.TOO_MUCH_ADDED
        return RebuildCause.IDLE if self._paused_longer_than(self.rules.usual_lifetime_ms) else RebuildCause.UNKNOWN

    def _change_in_messages(self) -> RebuildCause | None:
        before, after = self.previous.runs, self.turn.runs
        if before is not None and after is not None and runs.appended(before, after) is None:
            dropped = [self.graph.messages[no] for no in runs.numbers(runs.without(before, after))]
            only_instructions = dropped and all(map(self._holds_instructions, dropped))
            return RebuildCause.INSTRUCTIONS_CHANGED if only_instructions else RebuildCause.HISTORY_EDITED
        if self.thinking_changed:
            return RebuildCause.SETTINGS_CHANGED
        if self._reasoning_was_dropped():
            return RebuildCause.REASONING_DROPPED
        if self._lost_history_unlogged():
            return RebuildCause.HISTORY_EDITED
        return RebuildCause.INSTRUCTIONS_CHANGED if self._broke_at_unlogged_instructions() else None

    @cached_property
    def _added(self) -> list[MessageRecord]:
        added = runs.without(self.turn.runs or (), self.previous.runs or ())
        return [self.graph.messages[no] for no in runs.numbers(added)]

    @property
    def _follows_prompt(self) -> bool:
        return self.turn.exchange_index != self.previous.exchange_index

    def _subjects_of(self, message: MessageRecord) -> list[Subject]:
        records = (self.graph.subjects[subject_no] for subject_no, _ in message.pieces or ())
        return [Subject(SubjectKind(record.kind), record.name) for record in records]

    def _holds_instructions(self, message: MessageRecord) -> bool:
        kinds = {subject.kind for subject in self._subjects_of(message)}
        return message.is_startup and SubjectKind.INSTRUCTIONS in kinds

    def _paused_longer_than(self, lifetime_ms: int | None) -> bool:
        sent, sent_before = self.turn.created_at, self.previous.created_at
        return bool(lifetime_ms and sent and sent_before and sent - sent_before > lifetime_ms)

    def _effort_changed(self) -> bool:
        before, after = self.previous.call.effort, self.turn.call.effort
        return None not in (before, after) and before != after

    def _tools_changed(self) -> bool:
        if self.broke_at.place is RebuildPlace.MESSAGE:
            return False  # The tools were read from the cache.
        before, after = self.previous.tools_no, self.turn.tools_no
        loaded_schemas = any(map(self._loads_schema, self._added))
        if before is None or after is None:
            return loaded_schemas
        # A deferred schema joins the list when it is loaded. It is paid for in the messages, and has no piece here.
        owners_before, owners_after = (self._subjects_of(self.graph.messages[no]) for no in (before, after))
        return before != after and not (loaded_schemas and owners_before == owners_after)

    def _loads_schema(self, message: MessageRecord) -> bool:
        """Whether it is the result of a search for tools. An MCP server's own results also have it as their subject."""
        if message.tool_call_no is None or self.graph.tool_calls[message.tool_call_no].mcp_server:
            return False
        return any(map(subjects.is_offer, self._subjects_of(message)))

    def _reasoning_was_dropped(self) -> bool:
        """Whether some reasoning was cached, and the read ended before it."""
        if not (self._follows_prompt and self.turn.usage.cache_read and drops_reasoning(self.turn.call.model)):
            return False
        first_to_reason, later = None, self.previous
        while later.previous_call_no is not None:
            call = self.graph.turns[later.previous_call_no]
            if call.exchange_index == later.exchange_index:
                has_reasoned = self.graph.messages[call.message_no].reasoning_tokens > 0
                if has_reasoned and runs.holds(self.previous.runs or (), call.message_no):
                    first_to_reason = call
            elif later.rebuild_tokens or later.inherited or not call.usage.cache_write:
                break  # Only a prompt that left the cache whole is known to have kept the reasoning before it.
            later = call
        if first_to_reason is None:
            return False
        read, start = self.turn.usage.cache_read, first_to_reason.prompt_tokens or 0
        # A cache without breakpoints is read up to near the change. A far earlier end had another cause.
        is_near = start - read <= max((self.previous.prompt_tokens or 0) - start, _NEAR_TOKENS)
        return read < start + CACHE_BLOCK and (is_near or self.rules.lookback is not None)

    def _lost_history_unlogged(self) -> bool:
        """Whether the prompt shrank by more than the unread part of start-up, and dropped reasoning cannot be why."""
        previous, turn = self.previous, self.turn
        if turn.runs is None or (self._follows_prompt and drops_reasoning(turn.call.model)):
            return False
        shrinkage = (previous.prompt_tokens or 0) - (turn.prompt_tokens or 0)
        unread_startup = max(previous.startup_tokens - turn.usage.cache_read, 0)
        return shrinkage > unread_startup + _NEAR_TOKENS

    def _broke_at_unlogged_instructions(self) -> bool:
        """Instructions that the log lacks are the end of start-up, and are read again only when a prompt is sent."""
        if not self._follows_prompt or self.broke_at.place is not RebuildPlace.STARTUP or self.rules.lookback is None:
            return False
        return 0 < _TOOLS_AND_SYSTEM_SHARE * self.turn.startup_tokens <= self.turn.usage.cache_read

    def _added_too_much(self) -> bool:
        if self.rules.lookback is None or self.broke_at.place is RebuildPlace.TOOLS or self.previous.runs is None:
            return False
        return sum(map(self._block_count, self._added)) >= self.rules.lookback

    def _block_count(self, message: MessageRecord) -> int:
        """An answer has a block for its reasoning, one for its text and one for each tool call."""
        if message.category != Category.ASSISTANT or message.turn_no is None:
            return 1
        said = [each for each in self._subjects_of(message) if each in (subjects.REASONING, subjects.ANSWERS)]
        return len(said) + self.graph.turns[message.turn_no].tool_call_count
