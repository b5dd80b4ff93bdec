"""Tell whether the calls that wrote a session's summaries are in its log. Most releases leave them out."""

from __future__ import annotations

from turnlens.transcript import CallPurpose, Problem, Transcript, TurnKind


def note_unlogged_compactions(transcript: Transcript) -> None:
    turns = [turn for execution in transcript.root.walk() for turn in execution.turns if not turn.copied]
    summary_count = sum(turn.kind is TurnKind.COMPACTION for turn in turns)
    call_count = sum(turn.call.purpose is CallPurpose.COMPACTION for turn in turns if turn.call)
    transcript.warnings = [each for each in transcript.warnings if each.template != "UNLOGGED_CALLS.compactions"]
    if summary_count > call_count:
        transcript.warnings.append(Problem.of("UNLOGGED_CALLS.compactions", count=summary_count - call_count))
