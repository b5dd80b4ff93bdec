"""The texts that steer a session, and how they differ between two sessions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple

from turnlens.analysis.graph import SessionGraph
from turnlens.analysis.profile.repositories import FileNames
from turnlens.analysis.text import storable
from turnlens.subjects import SubjectKind, Vocabulary
from turnlens.transcript import CallPurpose, TurnKind


class TextKind(StrEnum):
    PROMPT = auto()
    SKILL = auto()
    INSTRUCTIONS = auto()
    SYSTEM_PROMPT = auto()


class TextName(NamedTuple):
    kind: TextKind
    name: str = ""


class TextOutcome(StrEnum):
    SAME = auto()
    CHANGED = auto()
    ONLY_A = auto()
    ONLY_B = auto()
    UNKNOWN = auto()


class PairedText(NamedTuple):
    kind: TextKind
    name: str
    outcome: TextOutcome
    a: str | None
    b: str | None


Texts = dict[TextName, str | None]  # None: the session had the text, and the log or the store lacks it.

_KINDS: dict[str, TextKind] = {SubjectKind.SKILL: TextKind.SKILL, SubjectKind.INSTRUCTIONS: TextKind.INSTRUCTIONS}


def places_of_texts(graph: SessionGraph) -> dict[TextName, list[int]]:
    """The messages that hold each text: all the main agent's prompts, and the first copy of anything else."""
    own = [turn for turn in graph.turns if turn.execution_no == 0]
    systems = [turn.system_no for turn in own if turn.call.purpose == CallPurpose.CONVERSATION]
    places = {
        TextName(TextKind.PROMPT): [turn.message_no for turn in own if turn.kind == TurnKind.PROMPT],
        TextName(TextKind.SYSTEM_PROMPT): [no for no in systems if no is not None][:1],
    }
    for event in graph.skill_events:
        found = places.setdefault(TextName(TextKind.SKILL, event.name), [])
        if event.body_no is not None and not found:
            found.append(event.body_no)
    for no, message in enumerate(graph.messages):
        for subject_no, _ in message.pieces or ():
            subject = graph.subjects[subject_no]
            if subject.kind == SubjectKind.INSTRUCTIONS:
                places.setdefault(TextName(TextKind.INSTRUCTIONS, subject.name), [no])
    return places


def texts_of(
    graph: SessionGraph,
    places: Mapping[TextName, list[int]],
    bodies: Mapping[int, str | None],
    vocabulary: Vocabulary,
) -> Texts:
    """`bodies` has the text of each message in `places`, or None where it is not kept."""
    texts: Texts = {}
    for name, message_nos in places.items():
        kept = [body for no in message_nos if (body := bodies[no]) is not None]
        if not kept or len(kept) < len(message_nos):
            texts[name] = None
        elif name.kind in _KINDS.values():
            texts[name] = _parts_by_name(graph, message_nos[0], kept[0], vocabulary).get(name, kept[0])
        else:
            texts[name] = "\n\n".join(kept)
    if not places[TextName(TextKind.PROMPT)]:
        del texts[TextName(TextKind.PROMPT)]
    return texts


def _parts_by_name(graph: SessionGraph, message_no: int, body: str, vocabulary: Vocabulary) -> dict[TextName, str]:
    """One message can hold several instruction files or skills."""
    message, file_names = graph.messages[message_no], FileNames(graph.session.project)
    parts: defaultdict[TextName, str] = defaultdict(str)
    for start, end, (kind, name) in vocabulary.spans(body, message.category, message.label):
        if kind in _KINDS:
            stored_name = storable(file_names.name(name)) if kind == SubjectKind.INSTRUCTIONS else name
            parts[TextName(_KINDS[kind], stored_name)] += body[start:end]
    return parts


def paired_texts(a: Texts, b: Texts) -> list[PairedText]:
    kinds = list(TextKind)
    names = sorted(a | b, key=lambda each: (kinds.index(each.kind), each.name))
    return [PairedText(*name, _outcome(name, a, b), a.get(name), b.get(name)) for name in names]


def _outcome(name: TextName, a: Texts, b: Texts) -> TextOutcome:
    if name not in b:
        return TextOutcome.ONLY_A
    if name not in a:
        return TextOutcome.ONLY_B
    if a[name] is None or b[name] is None:
        return TextOutcome.UNKNOWN
    return TextOutcome.SAME if a[name] == b[name] else TextOutcome.CHANGED
