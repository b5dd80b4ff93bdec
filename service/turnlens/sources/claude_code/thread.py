"""One agent's rows, linked into a tree."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, field

from msgspec import Struct

from turnlens.sources.claude_code.files.log import Log, Row
from turnlens.sources.common.fields import Json, mapping, text, texts
from turnlens.transcript import Execution, ModelCall, Problem, ToolCall, Turn, TurnKind


class LoggedCall(Struct, eq=False):
    """A model call, with the rows that tell of it."""

    turn: Turn
    facts: ModelCall
    first: Row  # Its input is what lies above this row.
    rows: list[Row] = []  # The pieces of the answer, and the rows with its tools' results.
    logged_usage: Json = {}  # What `facts.usage` was read from.
    usage_is_final: bool = False  # It comes from a row with a stop reason.
    tool_searches: int = 0  # The web searches that its tools' results report.
    request: Row | None = None  # The `api-request` line of its last attempt.


class ToolUse(Struct, eq=False):
    call: ToolCall
    arguments: Json
    turn: Turn
    result_row: Row | None = None


@dataclass(slots=True, eq=False)
class Thread:
    log: Log
    rows: list[Row]
    execution: Execution
    meta: Json = field(default_factory=dict)
    calls: list[LoggedCall] = field(default_factory=list)
    tool_uses: list[ToolUse] = field(default_factory=list)
    children: dict[Row, list[Row]] = field(default_factory=lambda: defaultdict(list))
    kept_by: dict[Row, tuple[Row, list[Row]]] = field(default_factory=dict)  # A compaction's anchor and kept rows.
    brief: Turn | None = None  # A subagent's prompt, where only its dispatch holds it.
    unanswered: list[Row] = field(default_factory=list)  # Requests and errors that no call has taken.
    # The version of Claude Code that was logging the wording of every attachment, as of the first of `rows`.
    rendering_version: str | None = None

    @property
    def is_fork(self) -> bool:
        """Whether this subagent opens with a copy of the answer that started it. Known once that row is read."""
        first = self.rows[0] if self.rows else None
        return first is not None and first.type == "assistant" and first.answer is not None and first.turn is None


@dataclass(slots=True)
class Index:
    """What all the threads of a session know. One thread may continue or replay another."""

    rows: dict[str, tuple[Row, Thread]] = field(default_factory=dict)
    calls_by_id: dict[str, dict[Thread, list[LoggedCall]]] = field(default_factory=dict)
    calls: dict[Turn, tuple[LoggedCall, Thread]] = field(default_factory=dict)
    warnings: list[Problem] = field(default_factory=list)
    record_ids: dict[str, list[str]] = field(default_factory=dict)  # Of each file that was read.


def split_sidechains(log: Log) -> tuple[list[Row], list[list[Row]]]:
    """A main log's own rows, and those of each subagent that version 1.0 wrote in between."""
    aside = [row for row in log.rows if row.record.is_sidechain is True]
    own = [row for row in log.rows if row.record.is_sidechain is not True] if aside else log.rows
    by_uuid = {row.uuid: row for row in reversed(aside)}
    root_of: dict[str, str] = {}
    chains: dict[str, list[Row]] = defaultdict(list)
    root = ""
    for row in aside:
        trail, top = {row.uuid}, row
        while top.uuid not in root_of and (above := by_uuid.get(_above(top) or "")) and above.uuid not in trail:
            trail.add(above.uuid)
            top = above
        # A chain that hangs from a lost row goes on from the one before it: each is written as one block.
        root = root_of.get(top.uuid) or top.record.agent_id or (_above(top) and root) or top.uuid
        root_of |= dict.fromkeys(trail, root)
        chains[root].append(row)
    return own, list(chains.values())


def _above(row: Row) -> str | None:
    return row.parent_id or row.record.logical_parent_uuid


def link(thread: Thread, index: Index) -> list[Row]:
    """Give each row its parent. Repeated rows are taken out of the thread, and returned."""
    _rename_reused_uuids(thread.rows)
    by_uuid: dict[str, Row] = {}
    repeats = []
    for row in thread.rows:
        elsewhere = index.rows.get(row.uuid)
        if row.uuid in by_uuid or (elsewhere and elsewhere[0].at == row.at):
            repeats.append(row)
        else:
            by_uuid[row.uuid] = row
            index.rows[row.uuid] = elsewhere or (row, thread)
    thread.rows = list(by_uuid.values())

    previous, gaps, may_have_cycles = None, 0, False
    compacted: dict[Row, Row | None] = {}  # The rows that compactions cut after, and what stands for each.
    for row in thread.rows:
        if row.type == "api-request":
            row.parent = previous
            continue
        if row.subtype == "compact_boundary":
            compacted |= dict.fromkeys(_last_before(row, thread, by_uuid))
        elif row.parent_id:
            row.parent = by_uuid.get(row.parent_id) or index.rows.get(row.parent_id, (None,))[0]
            if row.parent is None or row.parent is row:
                row.parent, row.after_gap = previous, True
                gaps += 1
            elif row.parent in compacted:
                # The rows of `/compact` itself can hang from the old history, though they follow the summary.
                row.parent = compacted[row.parent] = compacted[row.parent] or previous
        elif row.record.parent_uuid is not None:
            row.parent = previous
        if row.parent:
            thread.children[row.parent].append(row)
            may_have_cycles = may_have_cycles or row.parent.position > row.position
        previous = row
    if may_have_cycles:
        gaps += _break_cycles(thread.rows)
    if gaps:
        index.warnings.append(Problem.of("MISSING_PARENT.history", count=gaps).at(thread.log.path.name))
    return repeats


def _rename_reused_uuids(rows: list[Row]) -> None:
    """Give different rows that share a uuid one each. A child belongs to the last of them before it."""
    if len({row.uuid for row in rows}) == len(rows):
        return
    namesakes: dict[str, list[Row]] = defaultdict(list)
    current: dict[str | None, str] = {}
    for row in rows:
        logged, row.parent_id = row.uuid, current.get(row.parent_id, row.parent_id)
        earlier = namesakes[logged]
        if original := next((each for each in earlier if _is_repeat(row, each)), None):
            row.uuid = original.uuid
        else:
            earlier.append(row)
            row.uuid = logged if len(earlier) == 1 else f"{logged}#{len(earlier)}"
        current[logged] = row.uuid


def _is_repeat(row: Row, earlier: Row) -> bool:
    if row.type != earlier.type:
        return False
    if row.parent_id == earlier.parent_id:
        return True
    # History that is written again may hang from another parent.
    if row.type in ("user", "assistant"):
        return row.at == earlier.at or row.record.message == earlier.record.message
    return row.at == earlier.at and row.type != "saved_hook_context"


def _break_cycles(rows: list[Row]) -> int:
    """Break each cycle of parents, and count them. Its first row then follows the row before it in the file."""
    own = set(rows)
    before = dict(zip(rows[1:], rows, strict=False))
    rooted: set[Row] = set()
    broken = 0
    for start in rows:
        trail: dict[Row, int] = {}
        row: Row | None = start
        while row in own and row and row not in rooted:
            if row in trail:
                row = min(list(trail)[trail[row] :], key=lambda each: each.position)
                earlier = before.get(row)
                row.parent, row.after_gap = earlier if earlier in rooted else None, True
                broken += 1
                break
            trail[row] = len(trail)
            row = row.parent
        rooted.update(trail)
    return broken


def _last_before(boundary: Row, thread: Thread, by_uuid: dict[str, Row]) -> list[Row]:
    """Note the rows that a compaction kept, and return the rows that ended the history before it."""
    metadata = mapping(boundary.record.compact_metadata)
    listed, segment = mapping(metadata.get("preservedMessages")), mapping(metadata.get("preservedSegment"))
    kept = [by_uuid[uuid] for uuid in texts(listed.get("uuids")) if uuid in by_uuid]
    if not kept:
        trail: dict[Row, None] = {}
        row = by_uuid.get(text(segment.get("tailUuid")) or "")
        while row and row not in trail and not kept:
            trail[row] = None
            if row.uuid == segment.get("headUuid"):
                kept = list(reversed(trail))
            row = row.parent
    anchor = by_uuid.get(text(listed.get("anchorUuid")) or text(segment.get("anchorUuid")) or "", boundary)
    if kept:
        thread.kept_by[boundary] = anchor, kept
    ends = [by_uuid.get(boundary.record.logical_parent_uuid or ""), *kept[-1:]]
    return [row for row in ends if row and row.position < boundary.position]


def mark_rewinds(thread: Thread) -> None:
    """Mark the turns that a rewind undid. A rewind leaves two prompts with one parent, and only one goes on."""
    forks = [
        prompts
        for children in thread.children.values()
        if len(children) > 1 and len(prompts := [row for row in children if _is_prompt(row)]) > 1
    ]
    if not forks:
        return
    by_uuid = {row.uuid: row for row in thread.rows}
    above = {row: row.parent or by_uuid.get(_above(row) or "") for row in thread.rows}
    below: dict[Row | None, list[Row]] = defaultdict(list)
    for each, parent in above.items():
        below[parent].append(each)
    live: set[Row] = set()
    row = next((row for row in reversed(thread.rows) if row.turn), None)
    while row and row not in live:
        live.add(row)
        row = above.get(row)
    pending = []
    for prompts in forks:
        chosen = next((row for row in prompts if row in live), prompts[-1])
        pending += [row for row in prompts if row is not chosen]
    while pending:
        undone = pending.pop()
        if undone.turn:
            undone.turn.undone = True
        pending += below.pop(undone, [])


def _is_prompt(row: Row) -> bool:
    return row.type == "user" and not row.results and row.turn is not None and row.turn.kind is TurnKind.PROMPT
