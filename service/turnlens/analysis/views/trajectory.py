"""A session as one ledger: every turn in the order it happened, each followed by its tool calls."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto

from turnlens.analysis.certainty import Coverage
from turnlens.analysis.measures import add_known


class RecordKind(StrEnum):
    """The kinds of turn, then the kinds of tool call."""

    PROMPT = auto()
    MODEL_CALL = auto()
    CONTEXT = auto()
    NOTIFICATION = auto()
    COMPACTION = auto()
    LOCAL_COMMAND = auto()
    INTERRUPTION = auto()
    NOTICE = auto()
    TOOL_RUN = auto()
    ANSWER = auto()
    TOOL = auto()
    SKILL = auto()
    DISPATCH = auto()


@dataclass(slots=True)
class Record:
    """What it takes to place a turn or a tool call, without any of its text."""

    row_id: int
    turn_public_id: int
    position: int | None  # Of a tool call within its turn. None on a turn.
    kind: str
    execution_no: int
    exchange_index: int  # Within its own execution.
    name: str | None
    started_at: int | None
    duration_ms: int | None
    tokens: int | None
    cost: float | None
    failed: bool
    inherited: bool
    skill_name: str | None
    call_number: int | None = None
    first_token_ms: int | None = None
    timing: str | None = None
    run_ms: int | None = None
    waiting_ms: int | None = None
    has_text: bool = False
    is_nested: bool = False
    subagent_no: int | None = None  # The execution that a dispatch started.
    coverage: Coverage | None = None  # Of a model call, or of a dispatched run.


@dataclass(frozen=True, slots=True)
class RecordFilter:
    """None never narrows."""

    execution_no: int | None = None
    kinds: Collection[str] | None = None
    tool_name: str | None = None
    failed: bool | None = None
    has_skill: bool | None = None

    def admits(self, record: Record) -> bool:
        return (
            self.execution_no in (None, record.execution_no)
            and (self.kinds is None or record.kind in self.kinds)
            and (self.tool_name is None or (record.position is not None and record.name == self.tool_name))
            and self.failed in (None, record.failed)
            and self.has_skill in (None, record.skill_name is not None)
        )


@dataclass(slots=True)
class Exchange:
    cost: float | None = None
    start: int | None = None
    end: int | None = None
    coverage: Coverage = field(default_factory=Coverage)

    def add(self, record: Record) -> None:
        # The calls of a subagent with a trace are records of their own.
        if record.coverage and record.subagent_no is None and not record.inherited:
            self.cost = add_known(self.cost, record.cost)
            self.coverage = self.coverage.plus(record.coverage)
        if record.started_at is not None:
            end = record.started_at + (record.duration_ms or 0)
            self.start = record.started_at if self.start is None else min(self.start, record.started_at)
            self.end = end if self.end is None else max(self.end, end)

    @property
    def duration_ms(self) -> int | None:
        return None if self.start is None or self.end is None else self.end - self.start


class RecordList:
    """The records of one execution and those below it. A subagent's belong to the exchange that was then under way."""

    def __init__(
        self, session: Iterable[Record], top_no: int, members: Collection[int], narrowed: RecordFilter
    ) -> None:
        self.records: list[Record] = []
        self.exchange_indexes: list[int] = []
        self.exchanges = [Exchange()]  # Whatever the filter.
        self.tool_names: set[str] = set()  # Whatever the filter.
        self.unfiltered_count = 0
        for record in session:
            if record.execution_no not in members:
                continue
            while record.execution_no == top_no and record.exchange_index >= len(self.exchanges):
                self.exchanges.append(Exchange())
            self.exchanges[-1].add(record)
            self.unfiltered_count += 1
            if record.position is not None and record.name:
                self.tool_names.add(record.name)
            if narrowed.admits(record):
                self.records.append(record)
                self.exchange_indexes.append(len(self.exchanges) - 1)


def subtree(parent_nos: Sequence[int | None], top_no: int) -> list[int]:
    """An execution and all below it, given each execution's parent. Parents come first."""
    members = {top_no}
    for no, parent_no in enumerate(parent_nos):
        if parent_no in members:
            members.add(no)
    return sorted(members)
