"""Make subjects or results smaller or larger, in every call that carried them."""

from __future__ import annotations

import math
from bisect import bisect_right
from functools import partial
from itertools import accumulate

from turnlens import runs, subjects
from turnlens.analysis.graph import MessageRecord, SubjectRecord, TurnRecord
from turnlens.analysis.profile.carrying import unlogged_parts
from turnlens.analysis.profile.subject_table import WITHHELD_NAME
from turnlens.analysis.replay.changes import Changes
from turnlens.analysis.replay.prompt import Prompt
from turnlens.analysis.replay.recording import Recording
from turnlens.subjects import Subject, SubjectKind
from turnlens.transcript import Category, Runs


class Resizing:
    def __init__(self, recording: Recording, changes: Changes) -> None:
        self._recording, self._changes = recording, changes
        graph = recording.graph
        self.names_found: set[object] = {cap for cap in changes.caps if cap.of and cap.of in self._all_sources()}
        withheld = {each.kind for each in graph.subjects if each.name == WITHHELD_NAME}
        asked = {each.kind for each in changes.subjects if each.name != WITHHELD_NAME}
        asked |= {SubjectKind.COMMAND for cap in changes.caps if cap.of and cap not in self.names_found}
        self.lacks_names = bool(withheld & asked)  # Metadata only: a change may be of something here, or not.
        places = (None, recording.filing.repository, recording.filing.repository_name)
        self._here = [each for each in changes.subjects if each.repository in places]
        self._scales = [self._scale_of(subject) if self._here else 1 for subject in graph.subjects]
        self._unlogged = {Subject(each.kind, each.name): each.scale for each in reversed(self._here)}
        self.fee_scale = self._unlogged.get(subjects.FEES, 1)
        is_scaled = any(scale != 1 for scale in self._scales)
        least = 0 if is_scaled else min((cap.tokens for cap in changes.caps), default=None)
        gains = (
            []
            if least is None
            else [self._gain_of(each) if each.token_count >= least else 0 for each in graph.messages]
        )
        self.has_effect = is_scaled or any(gains)
        self._gains = [0.0, *accumulate(gains)]  # For each message, what all those before it gain.

    def apply(self, turn: TurnRecord, prompt: Prompt) -> None:
        held = runs.billed_runs(turn)
        front = (turn.prompt_tokens or 0) - runs.tokens_in(held, self._recording.sums)
        parts = [(tokens, self._unlogged.get(subject, 1)) for subject, _, tokens in unlogged_parts(turn, front)]
        prompt.move(partial(self._new_place, held, parts, prompt.size))
        prompt.output *= self._unlogged.get(subjects.OUTPUT, 1)

    def _new_place(self, held: Runs, parts: list[tuple[int, float]], size: float, place: float) -> float:
        """A message that lies across the place gains on each side in proportion, as it is charged."""
        if place <= 0:
            return 0
        sums, gains = self._recording.sums, self._gains
        limit = place if place < size else math.inf  # A negative part can push others past the end.
        position, gain = 0, 0.0
        for tokens, scale in parts:
            gain += (scale - 1) * (min(position + tokens, limit) - min(position, limit))
            position += tokens
        for start, end in held:
            if position >= limit:
                break
            reached, position = limit - position + sums[start], position + sums[end] - sums[start]
            if position > limit:
                end = bisect_right(sums, reached, start, end) - 1
                gain += (gains[end + 1] - gains[end]) * (reached - sums[end]) / (sums[end + 1] - sums[end])
            gain += gains[end] - gains[start]
        return place + gain

    def _scale_of(self, subject: SubjectRecord) -> float:
        """The first change that fits decides."""
        name = self._recording.filing.subfolder + subject.name if subject.in_repository else subject.name
        found = [each for each in self._here if (each.kind, each.name) == (subject.kind, name)]
        self.names_found.update(found)
        return found[0].scale if found else 1

    def _gain_of(self, message: MessageRecord) -> float:
        scales, pieces = self._scales, message.pieces or ()
        size = sum([tokens * scales[no] for no, tokens in pieces])
        arrived = sum([tokens * scales[no] for no, tokens in message.arrivals or ()])
        if message.category == Category.TOOL_RESULT:
            for cap in self._changes.caps:
                if size > cap.tokens and (cap.of is None or cap.of in self._sources_of(message)):
                    size = cap.tokens
        return size + arrived - message.token_count - message.arrived_tokens

    def _all_sources(self) -> set[str | None]:
        results = (each for each in self._recording.graph.messages if each.category == Category.TOOL_RESULT)
        return {name for result in results for name in self._sources_of(result)}

    def _sources_of(self, result: MessageRecord) -> list[str | None]:
        """The tool, and the commands or the MCP server, that a result came from."""
        named = (self._recording.graph.subjects[no] for no, _ in result.pieces or ())
        return [
            result.label,
            *(each.name for each in named if each.kind in (SubjectKind.COMMAND, SubjectKind.MCP_SERVER)),
        ]
