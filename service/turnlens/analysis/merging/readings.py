"""Two readings of one session: what each lacks of the other, and the two as one."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace

from turnlens.analysis.merging.contents import Comparison, LogContents
from turnlens.analysis.merging.sessions import merge
from turnlens.analysis.messages import KeptFields
from turnlens.marked_keys import without_mark
from turnlens.transcript import CallPurpose, Execution, PlanReading, Problem, Provenance, Source, Transcript, Turn

PARTLY_PRINTED = "MISSING_RESULT.mixed"

Fact = tuple[str, str]
"""A kind of thing that a session can have, and the turn or tool call that has it."""


@dataclass(slots=True)
class Reading:
    """A session as a log, or the store, has it."""

    transcript: Transcript
    contents: LogContents
    kept: KeptFields = field(default_factory=dict)
    printed_plan_readings: list[PlanReading] = field(default_factory=list)  # Of any copy. The agent's log lacks them.

    @classmethod
    def of(cls, transcript: Transcript) -> Reading:
        return cls(transcript, LogContents.of(transcript))

    def warns_of(self, key: str) -> bool:
        return any(key in (warning.code, warning.template) for warning in self.transcript.warnings)

    @property
    def is_printed(self) -> bool:
        """Whether it is only what the agent printed, and not its own log."""
        return self.warns_of("OUTPUT_STREAM")

    @property
    def is_sanitized(self) -> bool:
        return self.warns_of("SANITIZED_EXPORT")

    @property
    def lacks_main_log(self) -> bool:
        return self.warns_of("MISSING_MAIN_LOG")

    @property
    def rank(self) -> int:
        """1 for an agent's own log, and 0 for what was made from one."""
        return int(not (self.is_printed or self.is_sanitized or self.transcript.source is Source.ATIF))

    @property
    def form(self) -> str:
        return self.transcript.source.display_name + (" --sanitize" if self.is_sanitized else "")

    def call_names(self) -> set[str]:
        calls = (turn for turn in self.turns() if turn.call and turn.call.purpose is not CallPurpose.REMAINDER)
        return set(map(name_of, calls))

    def turns(self) -> Iterator[Turn]:
        return (turn for execution in self.transcript.root.walk() for turn in execution.turns)

    def conversation(self) -> list[Turn]:
        """The main agent's turns, without the calls that were made aside."""
        turns = self.transcript.root.turns
        return [turn for turn in turns if not turn.call or turn.call.purpose is CallPurpose.CONVERSATION]

    def facts(self) -> set[Fact]:
        facts: set[Fact] = set()
        for turn in self.turns():
            key = name_of(turn)
            facts.add(("turn", key))
            for tool_call in turn.all_tool_calls():
                facts.add(("tool call", tool_call.call_id))
                if tool_call.result:
                    facts.add(("result", tool_call.call_id))
            if call := turn.call:
                details = {
                    "capture": call.request and call.request.provenance is Provenance.CAPTURED,
                    "attempts": call.attempts,
                    "usage": call.usage and call.usage.prompt,
                    "first token": call.time_to_first_token_ms,
                }
                facts.update((name, key) for name, value in details.items() if value)
        return facts

    def has_more_than(self, other: Reading) -> bool:
        """Records decide where they are known: a log that has them all knows best what they mean."""
        if self.contents and other.contents:
            return bool(self.contents.files_with_more_than(other.contents))
        return bool(self.facts() - other.facts())

    def add(self, other: Reading) -> None:
        """Take in what only `other` has. It is of no use afterwards."""
        if self.is_printed and not (other.is_printed or other.lacks_main_log):  # The log says more of each call.
            self.transcript, other.transcript = other.transcript, self.transcript
            self.contents, other.contents = other.contents, self.contents
        if self.is_printed != other.is_printed:
            (self if self.is_printed else other)._drop_remainders()
        merge(self.transcript, other.transcript, Comparison(self.contents, other.contents))
        self.contents = other.contents.union(self.contents)
        self.kept |= other.kept

    def _drop_remainders(self) -> None:
        """A log lists some of what a remainder of printed output stood for, so both would count that twice."""
        for execution in self.transcript.root.walk():
            calls = {turn: turn.call for turn in execution.turns if turn.call}
            remainders = {turn for turn, call in calls.items() if call.purpose is CallPurpose.REMAINDER}
            execution.turns = [turn for turn in execution.turns if turn not in remainders]
            for call in calls.values():
                call.output_in_remainder = False
        others = [each for each in self.transcript.warnings if each.code not in ("OUTPUT_STREAM", "UNLISTED_CALLS")]
        self.transcript.warnings = [*others, Problem.of(PARTLY_PRINTED)]

    def leave_out(self, agent_ids: Collection[str]) -> None:
        """Remove these subagents, as if their logs were absent."""
        for execution in self.transcript.root.walk():
            gone = [child for child in execution.children if child.agent_id in agent_ids]
            execution.children = [child for child in execution.children if child not in gone]
            for dispatch in (each for each in execution.dispatches if each.child in gone):
                dispatch.child = dispatch.first_turn = dispatch.last_turn = None
            self.transcript.warnings += [
                Problem.of("MISSING_TRACE.apart", subagent=each.agent_id or "") for each in gone
            ]

    def as_subagent(self, agent_id: str) -> Reading:
        """A subagent that was read by itself, as a reading of its parent's session."""
        if self.lacks_main_log:
            return self
        own = self.transcript
        own.root.agent_id = agent_id
        warnings = [warning for warning in own.warnings if warning.template != "MISSING_PARENT.session"]
        root = Execution("", children=[own.root])
        shell = Transcript(own.source, own.task_id, root, warnings=[*warnings, Problem.of("MISSING_MAIN_LOG")])
        return replace(self, transcript=shell)


def name_of(turn: Turn) -> str:
    """What a turn is called in every reading of its session."""
    return without_mark(turn.key)
