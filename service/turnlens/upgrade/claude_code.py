"""Correct a Claude Code session that an earlier release stored, from what the store holds."""

from __future__ import annotations

from turnlens.sources.claude_code import skills
from turnlens.sources.claude_code.compactions import note_unlogged_compactions
from turnlens.sources.claude_code.vocabulary import REATTACHED_SKILL
from turnlens.transcript import CallPurpose, Execution, SkillEventType, SkillTrigger, Source, Transcript, TurnKind


def correct_claude_code(transcript: Transcript) -> None:
    """A transcript that is already right stays as it is."""
    if transcript.source is not Source.CLAUDE_JSONL:
        return
    note_unlogged_compactions(transcript)
    for execution in transcript.root.walk():
        _mark_reattached_skills(execution)
    turns = (turn for execution in transcript.root.walk() for turn in execution.turns)
    # A list made from only some of the listings would pass for the whole.
    if all(turn.message.parts for turn in turns if turn.message.label == "skill_listing"):
        transcript.offered_skills = transcript.offered_skills or skills.offered_skills(transcript.root)


def _mark_reattached_skills(execution: Execution) -> None:
    """Release 0.1.0 took the skills that came back after a compaction for new uses, and charged only the first."""
    just_compacted = False
    for turn in execution.turns:
        if turn.kind is TurnKind.COMPACTION:
            just_compacted = True
        elif turn.call and turn.call.purpose is CallPurpose.CONVERSATION:
            just_compacted = False
        loads = [event for event in turn.skill_events if event.type is SkillEventType.LOAD]
        if not loads or any(event.trigger is not SkillTrigger.AGENT for event in loads):
            continue
        if just_compacted or len(loads) > 1 or REATTACHED_SKILL.search(turn.message.text):
            turn.skill_events = [event for event in turn.skill_events if event.type is not SkillEventType.LOAD]
            skills.note_reattached(turn, [event.name for event in loads])
