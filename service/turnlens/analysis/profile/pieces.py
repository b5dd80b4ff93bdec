"""Cut each message into pieces that have one subject each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from turnlens import subjects
from turnlens.analysis import runs
from turnlens.analysis.graph import MessageRecord, SessionGraph, SubjectRecord
from turnlens.analysis.identity import derive_id
from turnlens.analysis.profile.nesting import nested_shares
from turnlens.analysis.profile.repositories import FileNames, is_whole_path
from turnlens.analysis.profile.tokens import Features, features_of
from turnlens.analysis.text import TELLING_ARGUMENTS, parse_arguments, storable
from turnlens.subjects import Action, Subject, SubjectKind, Vocabulary
from turnlens.transcript import CallPurpose, Category, ContentState, Message, Part, PartKind, Runs, ToolCall

UNTYPED_SUBAGENT = "unknown"
WITHHELD_NAME = "[name not kept]"

_PATH_KINDS = (SubjectKind.FILE, SubjectKind.INSTRUCTIONS)
_TOOL_TRAFFIC = (Category.ASSISTANT, Category.TOOL_RESULT)
_ONE_IMAGE = Features(images=1)
_SHORTEST_REUSED = 200  # A shorter text's size is mostly the framing around it.
_CIPHERTEXT_PER_TOKEN = 6  # About 4.5 bytes of text, in base64.
_CATEGORY_SUBJECTS: dict[str, Subject] = {
    Category.SYSTEM: subjects.SYSTEM_PROMPT,
    Category.USER: subjects.PROMPTS,
    Category.ASSISTANT: subjects.ANSWERS,
    Category.SUMMARY: subjects.SUMMARIES,
}


@dataclass(slots=True, eq=False)
class Piece:
    subject: Subject
    features: Features | None  # None: its text is not at hand, and `tokens` is all that is known of its size.
    text: str | None = None  # Set if the size of the same text elsewhere may be used for it.
    tokens: float = 0
    is_encrypted: bool = False  # Its `tokens` are a rough guess, until a prompt's growth measures them.


class SubjectTable:
    """Numbers a session's subjects."""

    def __init__(self, graph: SessionGraph) -> None:
        self._graph = graph
        self._file_names = FileNames(graph.session.project)
        self._numbers: dict[Subject, int] = {}

    def number(self, subject: Subject) -> int:
        if subject not in self._numbers and subject.name.startswith(WITHHELD_NAME):  # See `stored_subject`.
            self._numbers[subject] = len(self._graph.subjects)
            self._graph.subjects.append(subject_record(Subject(subject.kind, WITHHELD_NAME), None))
        elif subject not in self._numbers:
            kind, name = subject
            named = Subject(kind, storable(self._file_names.name(name) if kind in _PATH_KINDS else name))
            if named not in self._numbers:
                self._numbers[named] = len(self._graph.subjects)
                self._graph.subjects.append(subject_record(named, self._graph.session.repository))
            self._numbers[subject] = self._numbers[named]
        return self._numbers[subject]


def subject_record(subject: Subject, repository: str | None) -> SubjectRecord:
    """Two repositories' `README.md` are two subjects. A file outside any is one, whichever session reads it."""
    in_repository = repository is not None and subject.kind in _PATH_KINDS and not is_whole_path(subject.name)
    return SubjectRecord(subject_key(subject, repository if in_repository else None), *subject, in_repository)


def stored_subject(graph: SessionGraph, no: int) -> Subject:
    """The subject that a record stands for. Those whose names were withheld are told apart by their numbers."""
    record = graph.subjects[no]
    return Subject(SubjectKind(record.kind), f"{record.name} {no}" if record.name == WITHHELD_NAME else record.name)


def subject_key(subject: Subject, repository: str | None = None) -> int:
    return derive_id(*subject, repository or "")


def cut_into_pieces(
    graph: SessionGraph,
    messages: Sequence[Message],
    tool_calls: Sequence[ToolCall],
    vocabulary: Vocabulary,
    table: SubjectTable,
) -> list[list[Piece]]:
    """The pieces of each message. It also notes what each tool call acts on, and which messages are start-up."""
    _mark_startup(graph)
    cutter = _Cutter(graph, messages, tool_calls, vocabulary)
    pieces = [cutter.pieces_of(no) for no in range(len(messages))]
    # Subjects are numbered in order of time, so that they keep their numbers as the session grows.
    for _, own in sorted(zip(graph.messages, pieces, strict=True), key=lambda pair: pair[0].turn_no or 0):
        for piece in own:
            table.number(piece.subject)
    for record, action in zip(graph.tool_calls, cutter.actions, strict=True):
        record.subject_nos = [table.number(subject) for subject in action.subjects]
        record.access = action.access
    return pieces


def _mark_startup(graph: SessionGraph) -> None:
    """Start-up is the system prompt, the tools, and what is injected into an agent's first request.

    The same kinds of injected text are start-up again when they are sent afresh after a compaction.
    """
    for message in graph.messages:
        message.is_startup = message.category in (Category.SYSTEM, Category.TOOL_SCHEMAS)
    for turn_nos in graph.turn_numbers():
        turns = (graph.turns[no] for no in turn_nos)
        first_labels: set[str | None] | None = None
        before: Runs = ()
        for turn in (turn for turn in turns if turn.purpose == CallPurpose.CONVERSATION and turn.runs):
            held = turn.runs or ()
            if first_labels is None or runs.appended(before, held) is None:
                added = [graph.messages[no] for no in runs.numbers(runs.without(held, before))]
                injected = [each for each in added if each.category == Category.INJECTED]
                if first_labels is None:
                    first_labels = {each.label for each in injected} - {"local command"}
                elif not any(each.category == Category.SUMMARY for each in added):
                    injected = []
                for message in injected:
                    message.is_startup |= message.label in first_labels
            before = held


class _Cutter:
    def __init__(
        self, graph: SessionGraph, messages: Sequence[Message], tool_calls: Sequence[ToolCall], vocabulary: Vocabulary
    ) -> None:
        self.graph, self.messages, self.vocabulary = graph, messages, vocabulary
        self.actions = list(self._actions(tool_calls))
        for parent_no, shares in nested_shares(graph).items():
            self.actions[parent_no] = _combined([(self.actions[no], share) for no, share in shares.items()])
        self.subagent_answers = {
            bridge.answer_no: Subject(SubjectKind.SUBAGENT, bridge.subagent_type or UNTYPED_SUBAGENT)
            for bridge in graph.bridges
        }

    def _actions(self, tool_calls: Sequence[ToolCall]) -> Iterator[Action]:
        arguments: list[str] = []
        for record, call in zip(self.graph.tool_calls, tool_calls, strict=True):
            if record.position == 0:
                answer = self.messages[self.graph.turns[record.turn_no].message_no]
                arguments = [part.text for part in answer.parts if part.kind is PartKind.TOOL_USE]
            if record.mcp_server:
                yield Action((Subject(SubjectKind.MCP_SERVER, record.mcp_server),))
            elif record.bridge_no is not None:
                subagent_type = self.graph.bridges[record.bridge_no].subagent_type
                yield Action((Subject(SubjectKind.SUBAGENT, subagent_type or UNTYPED_SUBAGENT),))
            else:
                written = arguments[record.position] if record.position < len(arguments) else ""
                written = call.arguments or written
                action = call.action or self.vocabulary.action(call.name, arguments_of(written, record.args_preview))
                yield action or Action((Subject(SubjectKind.TOOL, call.name),))

    def pieces_of(self, no: int) -> list[Piece]:
        record, message = self.graph.messages[no], self.messages[no]
        if message.known_pieces is not None and not any(part.text for part in message.parts):
            return [Piece(subject, None, tokens=tokens) for subject, tokens in message.known_pieces]
        no = self._original_of(no)
        record = self.graph.messages[no]
        own = self._own_action(no, record)
        if not message.parts:
            return self._pieces_without_text(record, own)

        pieces: list[Piece] = []
        turn = self.graph.turns[record.turn_no] if record.turn_no is not None else None
        tool_call_nos = iter(turn.tool_call_nos() if turn else ())
        for part in message.parts:
            if part.kind is PartKind.TEXT:
                pieces += self._text_pieces(part.text, record, own, is_first=not pieces)
            elif part.kind is PartKind.TOOL_USE:
                call_no = next(tool_call_nos, None)
                action = own if call_no is None else self.actions[call_no]
                pieces += _shared(action, f"{part.name} {part.text}", messages=1)
            else:
                pieces += self._other_pieces(part, record, own)
        return pieces

    def _original_of(self, no: int) -> int:
        """History that a subagent was given has no turn there. It is cut like the message that it is a copy of."""
        record = self.graph.messages[no]
        if record.turn_no is not None or not record.execution_no or record.category not in _TOOL_TRAFFIC:
            return no
        said = _said(self.messages[no])
        return self._originals.get(said, no) if any(said) else no

    @cached_property
    def _originals(self) -> dict[tuple[str, ...], int]:
        records = reversed(list(enumerate(self.graph.messages)))
        traffic = (no for no, record in records if record.turn_no is not None and record.category in _TOOL_TRAFFIC)
        return {_said(self.messages[no]): no for no in traffic}

    def _own_action(self, no: int, record: MessageRecord) -> Action:
        """Whose a message is, apart from any spans in it."""
        if record.category == Category.SKILL:
            return Action(tuple(Subject(SubjectKind.SKILL, name) for name in (record.label or "unknown").split(", ")))
        if record.category == Category.TOOL_RESULT and record.tool_call_no is not None:
            return self.actions[record.tool_call_no]
        if subject := self.subagent_answers.get(no if record.stands_for_no is None else record.stands_for_no):
            return Action((subject,))
        if record.category == Category.TOOL_RESULT:
            return Action((Subject(SubjectKind.TOOL, record.label or "unknown"),))
        if record.category == Category.TOOL_SCHEMAS:
            return Action((Subject(SubjectKind.STARTUP, "tool schemas"),))
        kind = SubjectKind.STARTUP if record.is_startup else SubjectKind.CONVERSATION
        name = subjects.REMINDERS.name if record.label in (None, "reminder") else (record.label or "").replace("_", " ")
        return Action((_CATEGORY_SUBJECTS.get(record.category) or Subject(kind, name),))

    def _pieces_without_text(self, record: MessageRecord, own: Action) -> list[Piece]:
        """A message that was stored with a size and no pieces, and whose text is gone."""
        if not record.token_count and record.turn_no is None and record.state == ContentState.AVAILABLE:
            return []  # It only holds a place.
        visible = (record.token_count - record.reasoning_tokens) / len(own.subjects)
        pieces = [Piece(subject, None, tokens=visible) for subject in own.subjects]
        return (
            [*pieces, Piece(subjects.REASONING, None, tokens=record.reasoning_tokens)]
            if record.reasoning_tokens
            else pieces
        )

    def _text_pieces(self, said: str, record: MessageRecord, own: Action, *, is_first: bool) -> list[Piece]:
        pieces, rest, position = [], [], 0
        for start, end, subject in self.vocabulary.spans(said, record.category, record.label):
            rest.append(said[position:start])
            pieces.append(_piece(subject, said[start:end]))
            position = end
        rest.append(said[position:])
        own_text = "".join(rest)
        if pieces and (record.category == Category.SKILL or not own_text.strip()):
            return pieces  # The little that is left is their framing.
        return [*_shared(own, own_text, messages=is_first), *pieces]

    def _other_pieces(self, part: Part, record: MessageRecord, own: Action) -> list[Piece]:
        if part.kind is PartKind.ENCRYPTED:
            if record.category == Category.ASSISTANT:
                return [Piece(subjects.REASONING, None)]
            length = int(part.name) if part.name and part.name.isdecimal() else 0
            return [Piece(own.subjects[0], None, tokens=length / _CIPHERTEXT_PER_TOKEN, is_encrypted=True)]
        if part.kind is PartKind.IMAGE:
            return [Piece(own.subjects[0], _ONE_IMAGE)]
        if part.kind is PartKind.REASONING:  # With no text, its size comes from the call's output.
            return [_piece(subjects.REASONING, part.text) if part.text else Piece(subjects.REASONING, None)]
        owner = self.vocabulary.schema_owner(part.name or "", part.text)
        return [_piece(owner, part.text)] if owner else []


def arguments_of(written: str, preview: str = "") -> dict[str, object]:
    """A tool's arguments by name. Where they are gone, the preview that was kept stands for the one that says most."""
    if not written:
        return dict.fromkeys(TELLING_ARGUMENTS, preview) if preview else {}
    arguments = parse_arguments(written)
    return arguments if isinstance(arguments, dict) else {"input": arguments}


def _combined(shares: Sequence[tuple[Action, float]]) -> Action:
    weights: defaultdict[Subject, float] = defaultdict(float)
    for action, share in shares:
        own_weights = action.weights or (1,) * len(action.subjects)
        for subject, weight in zip(action.subjects, own_weights, strict=True):
            weights[subject] += share * weight / sum(own_weights)
    return Action(tuple(weights), weights=tuple(weights.values()))


def _said(message: Message) -> tuple[str, ...]:
    return tuple(part.text for part in message.parts)


def _piece(subject: Subject, text: str, messages: float = 0) -> Piece:
    return Piece(subject, features_of(text, messages), text if len(text) >= _SHORTEST_REUSED else None)


def _shared(action: Action, text: str, messages: float) -> list[Piece]:
    if len(action.subjects) == 1:
        return [_piece(action.subjects[0], text, messages)]
    weights, whole = action.weights or (1,) * len(action.subjects), features_of(text, messages)
    shares = (weight / sum(weights) for weight in weights)
    return [
        Piece(subject, Features(*(count * share for count in whole)))
        for subject, share in zip(action.subjects, shares, strict=True)
    ]
