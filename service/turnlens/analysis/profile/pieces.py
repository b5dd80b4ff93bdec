"""Cut each message into pieces that have one subject each."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from turnlens import subjects
from turnlens.analysis.graph import MessageRecord, SessionGraph
from turnlens.analysis.profile.nesting import nested_shares
from turnlens.analysis.profile.requests import request_of
from turnlens.analysis.profile.subject_table import UNTYPED_SUBAGENT
from turnlens.analysis.profile.tokens import Features, features_of
from turnlens.analysis.text import TELLING_ARGUMENTS, parse_arguments
from turnlens.subjects import Action, Span, Subject, SubjectKind, Vocabulary
from turnlens.transcript import Category, ContentState, Message, Part, PartKind, ToolCall

_TOOL_TRAFFIC = (Category.ASSISTANT, Category.TOOL_RESULT)
_ONE_IMAGE = Features(images=1)
_SHORTEST_REUSED = 200  # A shorter text's size is mostly the framing around it.
_CIPHERTEXT_PER_TOKEN = 6  # About 4.5 bytes of text, in base64.
_CATEGORY_ACTIONS: dict[str, Action] = {
    Category.SYSTEM: Action((subjects.SYSTEM_PROMPT,)),
    Category.TOOL_SCHEMAS: Action((Subject(SubjectKind.STARTUP, "tool schemas"),)),
    Category.USER: Action((subjects.PROMPTS,)),
    Category.ASSISTANT: Action((subjects.ANSWERS,)),
    Category.SUMMARY: Action((subjects.SUMMARIES,)),
}


@dataclass(slots=True, eq=False)
class Piece:
    subject: Subject
    features: Features | None  # None: its text is not at hand, and `tokens` is all that is known of its size.
    text: str | None = None  # Set if the size of the same text elsewhere may be used for it.
    tokens: float = 0
    is_encrypted: bool = False  # Its `tokens` are a rough guess, until a prompt's growth measures them.
    is_reported: bool = False  # Its `tokens` are its share of an answer's reported output.


class SubjectSplitter:
    """Works out a message's pieces, or what a tool call acts on, when it is first asked."""

    def __init__(
        self, graph: SessionGraph, messages: Sequence[Message], tool_calls: Sequence[ToolCall], vocabulary: Vocabulary
    ) -> None:
        self.graph, self.messages, self.tool_calls, self.vocabulary = graph, messages, tool_calls, vocabulary
        self._pieces: dict[int, list[Piece]] = {}
        self._actions: dict[int, Action] = {}
        self._nested_shares = nested_shares(graph)
        self._subagent_answers = {
            bridge.answer_no: Subject(SubjectKind.SUBAGENT, bridge.subagent_type or UNTYPED_SUBAGENT)
            for bridge in graph.bridges
        }

    def pieces_of(self, message_no: int) -> list[Piece]:
        pieces = self._pieces.get(message_no)
        if pieces is None:
            pieces = self._pieces[message_no] = self._cut(message_no)
        return pieces

    def action_of(self, tool_call_no: int) -> Action:
        action = self._actions.get(tool_call_no)
        if action is None:
            action = self._actions[tool_call_no] = self._action(tool_call_no)
        return action

    def _action(self, no: int) -> Action:
        record, call = self.graph.tool_calls[no], self.tool_calls[no]
        if shares := self._nested_shares.get(no):
            return _combined([(self.action_of(nested_no), share) for nested_no, share in shares.items()])
        if record.mcp_server:
            return Action((Subject(SubjectKind.MCP_SERVER, record.mcp_server),))
        if record.bridge_no is not None:
            subagent_type = self.graph.bridges[record.bridge_no].subagent_type
            return Action((Subject(SubjectKind.SUBAGENT, subagent_type or UNTYPED_SUBAGENT),))
        answer = self.messages[self.graph.turns[record.turn_no].message_no]
        in_answer = [part.text for part in answer.parts if part.kind is PartKind.TOOL_USE]
        written = call.arguments or (in_answer[record.position] if record.position < len(in_answer) else "")
        arguments = arguments_of(written, record.args_preview)
        action = call.action or self.vocabulary.action(call.name, arguments)
        if action and written:  # Otherwise the record has kept them.
            record.request_key, record.lines = request_of(action, arguments)
        return action or Action((Subject(SubjectKind.TOOL, call.name),))

    def _cut(self, no: int) -> list[Piece]:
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
                action = own if call_no is None else self.action_of(call_no)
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
        if record.tool_call_no is not None and record.category == Category.TOOL_RESULT:
            return self.action_of(record.tool_call_no)
        if record.category == Category.SKILL:
            return Action(tuple(Subject(SubjectKind.SKILL, name) for name in (record.label or "unknown").split(", ")))
        if subject := self._subagent_answers.get(no if record.stands_for_no is None else record.stands_for_no):
            return Action((subject,))
        if action := _CATEGORY_ACTIONS.get(record.category):
            return action
        if record.category == Category.TOOL_RESULT:
            return Action((Subject(SubjectKind.TOOL, record.label or "unknown"),))
        kind = SubjectKind.STARTUP if record.is_startup else SubjectKind.CONVERSATION
        name = subjects.REMINDERS.name if record.label in (None, "reminder") else (record.label or "").replace("_", " ")
        return Action((Subject(kind, name),))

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
        spans = self.vocabulary.spans(said, record.category, record.label)
        if not spans:
            return _shared(own, said, messages=is_first)
        if record.turn_no is not None and (servers := self.graph.turns[record.turn_no].mcp_servers):
            spans = _joined_to_servers(spans, servers)
        pieces, rest, position = [], [], 0
        for start, end, subject in spans:
            rest.append(said[position:start])
            pieces.append(_piece(subject, said[start:end]))
            position = end
        rest.append(said[position:])
        own_text = "".join(rest)
        if record.category == Category.SKILL or not own_text.strip():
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


def _joined_to_servers(spans: list[Span], names: list[str]) -> list[Span]:
    """A heading inside a server's instructions is no server."""
    servers = set(map(subjects.mcp_server, names))
    joined: list[Span] = []
    for span in spans:
        if span.subject in servers:
            joined.append(span)
        elif joined:
            joined[-1] = joined[-1]._replace(end=span.end)
    return joined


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
