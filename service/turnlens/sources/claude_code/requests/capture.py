"""Read the exact requests that recent versions log.

An `api-request` line lists its messages by hash: some of an earlier request's, then a tail. A hash names either a
blob line or a message that is made of rows, which is found by hashing the candidates.
"""

from __future__ import annotations

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import msgspec

from turnlens.sources.claude_code.files.log import Row
from turnlens.sources.claude_code.requests.matching import Matcher
from turnlens.sources.claude_code.thread import LoggedCall, Thread
from turnlens.sources.common.context import RunningContext
from turnlens.sources.common.fields import Json, count, json_text, mapping, number, texts
from turnlens.sources.common.wire.anthropic import blocks_of, parts_of
from turnlens.sources.common.wire.messages import read_tool_schemas
from turnlens.transcript import (
    Category,
    ContentState,
    Message,
    MessageRole,
    Part,
    Provenance,
    Request,
    Runs,
)
from turnlens.wording import Note

_MAX_JOINED_ROWS = 4


@dataclass(slots=True, eq=False)
class _Prefix:
    """A list of messages, as its last hash and the list before that. Requests share their common prefixes."""

    before: _Prefix | None
    digest: str
    length: int
    runs: Runs | None = None  # Its messages, once they are matched.
    undone: bool = False  # `runs` holds messages of turns that the person took back.
    unresolved: bool = False  # The log lacks one of its messages.

    def is_matched_for(self, call: LoggedCall) -> bool:
        """Whether `runs` can be used for this call. Words that are undone and then typed again are a new message."""
        return self.runs is not None and (call.turn.undone or not self.undone)


@dataclass(slots=True)
class CapturedSoFar:
    """What a thread's later requests can build on. It holds none of the thread's rows."""

    empty: _Prefix = field(default_factory=lambda: _Prefix(None, "", 0, ()))
    longer: dict[tuple[_Prefix, str], _Prefix] = field(default_factory=dict)
    prefixes: dict[str, _Prefix] = field(default_factory=dict)  # The messages of each request, by its id.
    shapes: dict[str, tuple[Message | None, Message | None]] = field(default_factory=dict)
    interned: dict[tuple[Category, tuple[str, ...]], Message] = field(default_factory=dict)
    missing: set[str] = field(default_factory=set)  # The hashes of the messages and shapes that were not found.

    def add_requests(self, rows: list[Row]) -> None:
        """A request whose base is lost is left out."""
        for row in rows:
            if row.type != "api-request":
                continue
            keep, tail = count(row.record.keep), row.record.tail
            prefix = self.prefixes.get(row.record.base or "") if keep else self.empty
            if prefix is None or keep is None or prefix.length < keep or texts(tail) != tail:
                continue
            while prefix.before and prefix.length > keep:
                prefix = prefix.before
            for digest in texts(tail):
                prefix = self.longer.setdefault((prefix, digest), _Prefix(prefix, digest, prefix.length + 1))
            self.prefixes[row.uuid] = prefix


class Captures:
    """Reads the captured requests of one thread."""

    def __init__(self, thread: Thread, so_far: CapturedSoFar | None = None) -> None:
        self.thread = thread
        self.matcher = Matcher(thread)
        self.so_far = so_far or CapturedSoFar()
        self.so_far.add_requests(thread.rows)
        self.wire: dict[str, Json] = dict(thread.log.blobs)
        self.candidates = _candidates(thread.rows)

    def request(self, call: LoggedCall) -> Request:
        """A call's request. If that is not CAPTURED, its messages are left to the rebuild, and its notes say why."""
        request = Request((), Provenance.RECONSTRUCTED, capture_state=ContentState.NOT_CAPTURED)
        if call.request is None:
            request.notes = (Note("context.forked"),)
            return request
        record = call.request.record
        if options := mapping(record.params):
            request.options = json_text(options)
            call.facts.max_tokens = count(options.get("max_tokens"))
            call.facts.temperature = number(options.get("temperature"))
            if any(beta.startswith("context-1m") for beta in texts(options.get("betas"))):
                call.facts.context_window = 1_000_000
        shape_hash = record.shape_hash or ""
        shape = self._shape(shape_hash)
        prefix = self.so_far.prefixes.get(call.request.uuid)
        request.system, request.tools = shape or (None, None)
        if shape is None:
            request.notes = (Note("context.system_missing"),)
            self.so_far.missing.add(shape_hash)
        elif prefix is None:
            request.notes = (Note("context.request_missing"),)
        elif (runs := self._messages(prefix, call)) is None:
            request.notes = (Note("context.message_missing"),)
        else:
            request.messages, request.provenance = runs, Provenance.CAPTURED
            request.capture_state = ContentState.AVAILABLE
        return request

    def has_any(self, hashes: Iterable[str]) -> bool:
        return any(digest in self.thread.log.shapes or self._find(digest) for digest in hashes)

    def _shape(self, digest: str) -> tuple[Message | None, Message | None] | None:
        """Look up the system prompt and the tools that a request names by one hash."""
        if digest not in self.so_far.shapes and (shape := self.thread.log.shapes.get(digest)) is not None:
            tools = list(read_tool_schemas(shape.get("tools")))
            system = self._intern(Category.SYSTEM, parts_of(shape.get("system")))
            self.so_far.shapes[digest] = system, self._intern(Category.TOOL_SCHEMAS, tools)
        return self.so_far.shapes.get(digest)

    def _intern(self, category: Category, parts: list[Part]) -> Message | None:
        key = category, tuple(part.text for part in parts)
        return self.so_far.interned.setdefault(key, Message(MessageRole.SYSTEM, category, parts)) if parts else None

    def _messages(self, whole: _Prefix, call: LoggedCall) -> Runs | None:
        """Work out a request's messages. `None` if the log lacks one of them.

        Only the end that no earlier request had is matched. Each prefix remembers its result for later requests.
        """
        known, new = _split_at_known(whole, call)
        if known.unresolved:
            whole.unresolved = True
            return None
        for prefix in reversed(new):
            if not self._find(prefix.digest):
                prefix.unresolved = whole.unresolved = True
                self.so_far.missing.add(prefix.digest)
                return None

        context, undone = RunningContext(self.thread.execution.pool, known.runs or ()), known.undone
        matched = self.matcher.match([self.wire[prefix.digest] for prefix in new], call.first.position, context.runs)
        for prefix, messages in zip(new, matched, strict=True):
            context.append(messages)
            undone = undone or any(message in self.matcher.undone for message in messages)
            prefix.runs, prefix.undone = context.runs, undone
        return context.runs

    def _find(self, digest: str) -> bool:
        """Put the message with this hash in `wire`, and say whether there is one."""
        while digest not in self.wire and (candidate := next(self.candidates, None)):
            self.wire.setdefault(_hash(candidate), candidate)
        return digest in self.wire


def _candidates(rows: list[Row]) -> Iterator[Json]:
    """The messages that rows can make, the likeliest first: hashing stops when every hash is found."""
    answers: dict[object, list[Json]] = defaultdict(list)
    runs: list[list[list[Json]]] = [[]]
    for row in rows:
        if row.type == "assistant" and (row.answer or row.sent):
            if (row.answer or row) not in answers and runs[-1]:
                runs.append([])
            answers[row.answer or row] += row.blocks
        elif row.type == "user":
            runs[-1].append(row.blocks)
        elif row.subtype == "local_command":
            runs[-1].append(blocks_of(row.record.content))
    for blocks in answers.values():
        yield {"role": "assistant", "content": blocks}
    for run in runs:
        yield from _joined(run)
    for run in runs:
        results = [blocks for blocks in run if blocks and blocks[0].get("type") == "tool_result"]
        if _MAX_JOINED_ROWS < len(results) < len(run):
            yield from _joined(results)
        for size in range(1, min(len(run) - 1, _MAX_JOINED_ROWS) + 1):
            for start in range(len(run) - size + 1):
                yield from _joined(run[start : start + size])


def _split_at_known(whole: _Prefix, call: LoggedCall) -> tuple[_Prefix, list[_Prefix]]:
    """Return the longest prefix whose result is known, and the longer ones up to `whole`, shortest first."""
    known, new = whole, []
    while known.before and not known.unresolved and not known.is_matched_for(call):
        new.append(known)
        known = known.before
    return known, new[::-1]


def _joined(rows: list[list[Json]]) -> Iterator[Json]:
    """Consecutive user rows as one message. Where text meets text, a line break may have been put between."""
    blocks = [block for row in rows for block in row]
    yield {"role": "user", "content": blocks}
    results = [block for block in blocks if block.get("type") == "tool_result"]
    others = [block for block in blocks if block.get("type") != "tool_result"]
    if len(rows) > 1 and others:
        spaced = [{**block, "text": f"{block['text']}\n"} if "text" in block else block for block in others[:-1]]
        yield {"role": "user", "content": results + spaced + others[-1:]}


def _hash(message: Json) -> str:
    blocks = [
        {name: value for name, value in block.items() if name != "cache_control"} if "cache_control" in block else block
        for block in message["content"]
    ]
    try:
        return hashlib.sha256(msgspec.json.encode({**message, "content": blocks}, order="sorted")).hexdigest()
    except RecursionError:
        return ""
