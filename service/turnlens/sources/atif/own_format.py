"""Read one of turnlens's own exports from its `extra.turnlens`, which holds what ATIF has no field for.

`export.py` writes it, and docs/sources/atif.md describes it. Anyone can edit a file, so all of it is checked.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TypeVar

from turnlens.exported_keys import EXPORT_ID_PREFIX, ExportedKey
from turnlens.sources.atif.codec import InvalidExtra, decode, require
from turnlens.sources.atif.files import results_of
from turnlens.sources.atif.identity import own_extra
from turnlens.sources.common.fields import Json, count, json_text, mapping, mappings, text
from turnlens.transcript import (
    Category,
    Dispatch,
    Execution,
    Message,
    MessagePool,
    ModelCall,
    Part,
    PartKind,
    Problem,
    Request,
    SkillEvent,
    Source,
    ToolCall,
    Transcript,
    Turn,
    TurnKind,
    Value,
)
from turnlens.wording import PLACE, Note

Item = TypeVar("Item")

VERSION = 1
PRICE_SOURCES = ("price_file", "log", "list", "assumed", "estimate")

_DEEPEST_SUBAGENT = 128
_WORKED_OUT = (Category.REASONING, Category.UNLOGGED, Category.OUTPUT, Category.FEES)
_WARNING_KEY = re.compile(r"[A-Z_]{1,60}(\.\w{1,60})?")


class PartLayout(Value):
    """One part of a message. Its text is in the step's own fields, unless it is given here."""

    kind: PartKind
    name: str | None = None
    text: str | None = None
    length: int | None = None  # Of its share of a field that joins several parts with line breaks. None: the rest.


class MessageLayout(Value):
    """Where a message's text lies. Steps and results are counted from 0."""

    parts: list[PartLayout] = []
    step: int | None = None
    result: int | None = None


def key_of_exported_step(step: Json) -> str | None:
    extra = own_extra(step)
    source, key = extra.get("source"), text(extra.get("key"))
    if not key or source not in list(Source):
        return None
    return str(ExportedKey(Source(source), key, extra.get("inherited") is True))


def read_export(task_id: str, document: Json) -> Transcript:
    """Raises `InvalidExtra`, and the file can then still be read as plain ATIF."""
    require(own_extra(document).get("version") == VERSION)
    root = _read_execution(document, depth=0)
    keys = [execution.key for execution in root.walk()]
    require(len(keys) == len(set(keys)))
    written = own_extra(document).get("session")
    transcript = decode(
        Transcript, written, source=Source.ATIF, task_id=task_id, root=root, rewritten_at=None, record_ids={}
    )
    transcript.warnings = [_checked_warning(warning) for warning in transcript.warnings]
    transcript.forked_from = transcript.forked_from and EXPORT_ID_PREFIX + transcript.forked_from
    return transcript


def all_tool_calls(turn: Turn) -> list[ToolCall]:
    """The order in which a turn's tool calls are numbered."""
    return [each for call in turn.tool_calls for each in (call, *call.nested)]


def _read_execution(trajectory: Json, depth: int) -> Execution:
    require(depth < _DEEPEST_SUBAGENT)
    extra, steps = own_extra(trajectory), mappings(trajectory.get("steps"))
    messages = _read_messages(mappings(extra.get("messages")), steps)
    pool = MessagePool()
    pool.extend((), messages[: count(extra.get("pool_size")) or 0])
    turns = [_read_turn(step, messages, len(pool.messages)) for step in steps if own_extra(step) != {"no_turn": True}]
    children = [_read_execution(each, depth + 1) for each in mappings(trajectory.get("subagent_trajectories"))]
    dispatches = [_read_dispatch(each, messages, turns, children) for each in mappings(extra.get("dispatches"))]
    parts = {"pool": pool, "turns": turns, "dispatches": dispatches, "children": children}
    return decode(Execution, extra.get("execution"), **parts)


def _read_messages(written: list[Json], steps: list[Json]) -> list[Message]:
    layouts = [decode(MessageLayout, each) for each in written]
    places = [(layout.step, layout.result) for layout in layouts if layout.step is not None]
    require(len(places) == len(set(places)))  # Or a small file could stand for a huge session.
    messages = [
        decode(Message, each, parts=_read_parts(layout, steps), stands_for=None)
        for each, layout in zip(written, layouts, strict=True)
    ]
    for each, message in zip(written, messages, strict=True):
        require(message.category not in _WORKED_OUT)
        message.stands_for = _linked(messages, each.get("stands_for"))
    return messages


def _read_parts(layout: MessageLayout, steps: list[Json]) -> list[Part]:
    step = _linked(steps, layout.step) or {}
    result = _linked(results_of(step), layout.result)
    said = step.get("message") if result is None else result.get("content")
    require(isinstance(said, str | None))
    joined = {PartKind.TEXT: text(said) or "", PartKind.REASONING: text(step.get("reasoning_content")) or ""}
    starts = dict.fromkeys(joined, 0)
    tool_calls = iter(mappings(step.get("tool_calls")))
    parts = []
    for part in layout.parts:
        content = part.text
        if part.kind is PartKind.TOOL_USE:
            arguments = next(tool_calls, {}).get("arguments")
            content = json_text(mapping(arguments)) if content is None else content
        elif content is None and part.kind in joined:
            start = starts[part.kind]
            content = joined[part.kind][start : None if part.length is None else start + part.length]
            starts[part.kind] += len(content) + 1
        if part.kind is PartKind.ENCRYPTED:
            require(re.fullmatch(r"[0-9]{1,10}", part.name or ""))
        parts.append(Part(part.kind, "" if part.kind is PartKind.IMAGE else content or "", part.name))
    return parts


def _read_turn(step: Json, messages: list[Message], pool_size: int) -> Turn:
    written = own_extra(step)
    turn = decode(
        Turn,
        written,
        key=key_of_exported_step(step),
        message=_linked(messages, written.get("message")),
        call=_read_call(written.get("call"), messages, pool_size),
        tool_calls=[_read_tool_call(each, messages) for each in _objects(written, "tool_calls")],
        skill_events=[],
    )
    require((turn.call is not None) == (turn.kind is TurnKind.MODEL_CALL))
    asked = [part.name for part in turn.message.parts if part.kind is PartKind.TOOL_USE]
    require(not turn.message.parts or len(asked) == len(turn.tool_calls))
    tool_calls = all_tool_calls(turn)
    for each in mappings(written.get("skill_events")):
        tool_call, body = _linked(tool_calls, each.get("tool_call")), _linked(messages, each.get("body"))
        turn.skill_events.append(decode(SkillEvent, each, tool_call=tool_call, body=body))
        require((turn.skill_events[-1].body_share or 0) <= 1)
    return turn


def _read_call(written: object, messages: list[Message], pool_size: int) -> ModelCall | None:
    if written is None:
        return None
    call = decode(ModelCall, written, request=None)
    require(not call.price or (call.usage and call.price.source in PRICE_SOURCES))
    if (sent := mapping(written).get("request")) is not None:
        links = {name: _linked(messages, mapping(sent).get(name)) for name in ("system", "tools")}
        request = call.request = decode(Request, sent, **links)
        request.messages = tuple(map(tuple, request.messages))
        require(all(len(run) == 2 and run[0] < run[1] <= pool_size for run in request.messages))
        for note in request.notes:
            _check_wording(note)
    return call


def _read_tool_call(written: Json, messages: list[Message]) -> ToolCall:
    inner = _objects(written, "nested")
    require(not any(each.get("nested") for each in inner))
    nested = [_read_tool_call(each, messages) for each in inner]
    call = decode(ToolCall, written, result=_linked(messages, written.get("result")), nested=nested)
    require(not call.action or (call.action.subjects and call.action.weights is None))
    return call


def _read_dispatch(written: Json, messages: list[Message], turns: list[Turn], children: list[Execution]) -> Dispatch:
    turn, child = _linked(turns, written.get("turn")), _linked(children, written.get("child"))
    tool_calls, child_turns = all_tool_calls(turn) if turn else [], child.turns if child else []
    return decode(
        Dispatch,
        written,
        turn=turn,
        child=child,
        tool_call=_linked(tool_calls, written.get("tool_call")),
        first_turn=_linked(child_turns, written.get("first_turn")),
        last_turn=_linked(child_turns, written.get("last_turn")),
        answer=_linked(messages, written.get("answer")),
        encrypted_prompt=_linked(messages, written.get("encrypted_prompt")),
    )


def _linked(items: Sequence[Item], number: object) -> Item | None:
    if number is None:
        return None
    if type(number) is not int or not 0 <= number < len(items):
        raise InvalidExtra
    return items[number]


def _objects(written: Json, name: str) -> list[Json]:
    listed = written.get(name, [])
    require(mappings(listed) == listed)
    return mappings(listed)


def _checked_warning(warning: Problem) -> Problem:
    require(_WARNING_KEY.fullmatch(warning.template or warning.code))
    if warning.template is None:
        return warning
    require(not {"template", "cls"} & warning.parameters.keys() and isinstance(warning.parameters.get(PLACE, ""), str))
    _check_wording(Note(warning.template, warning.parameters))
    return Problem.of(warning.template, **warning.parameters)


def _check_wording(note: Note) -> None:
    """A sentence that lacks a parameter could be stored, and never shown."""
    try:
        require(note.message)
    except (KeyError, ValueError):
        raise InvalidExtra from None
