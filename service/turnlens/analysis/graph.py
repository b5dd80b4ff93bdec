"""A session as flat records, which is how it is stored: what the log said, and what the analysis worked out.

Records refer to each other by number: a field that ends in `_no` is a position in one of the graph's lists.
They are stored by the names of their fields, so a new field needs only a default.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import chain
from typing import Any, NamedTuple

import msgspec

from turnlens.analysis.certainty import PriceSource, lacks_trace
from turnlens.analysis.measures import SubjectFigures, TimeSpent, Totals
from turnlens.limits import MAX_SESSION_ROWS
from turnlens.subjects import Access, SubjectKind
from turnlens.transcript import (
    CallFacts,
    CallPurpose,
    Category,
    ContentState,
    DispatchFacts,
    Entity,
    ExecutionFacts,
    MessageRole,
    Provenance,
    PullRequest,
    SkillEventFacts,
    Source,
    ToolCallFacts,
    TurnFacts,
    Usage,
    Value,
)
from turnlens.wording import Note

MILLION = 1_000_000  # Rates are for this many tokens.
QUARTER_MS = 15 * 60_000
PROMPT_BANDS = {"0-50k": 50_000, "50k-100k": 100_000, "100k-200k": 200_000, "200k-500k": 500_000, "500k+": math.inf}
"""The name of each band of prompt sizes, with the largest size in it."""
_NO_USAGE = Usage()

Json = dict[str, Any]


class Status(StrEnum):
    RUNNING = auto()  # Never stored: it is UNFINISHED, and recent.
    COMPLETED = auto()
    FAILED = auto()
    INTERRUPTED = auto()
    UNFINISHED = auto()


class ToolOutcome(StrEnum):
    SUCCEEDED = auto()
    FAILED = auto()
    REFUSED = auto()
    UNFINISHED = auto()


class Timing(StrEnum):
    """How a tool call's running is told from its waiting."""

    LOGGED = auto()
    INFERRED = auto()
    UNCLEAR = auto()


class Rates(NamedTuple):
    """US dollars per million tokens. They are stored in this order."""

    cache_read: float
    cache_write: float
    input: float
    output: float


class Evidence(StrEnum):
    """How some tokens are known to be a subject's."""

    LOGGED = auto()
    STARTUP = auto()  # They were sent before the agent's first prompt.
    INFERRED = auto()  # The log lacks their text. They came or went in a step that had only this subject.


class RebuildCause(StrEnum):
    IDLE = auto()
    MODEL_SWITCH = auto()
    SYSTEM_CHANGED = auto()
    TOOLS_CHANGED = auto()
    HISTORY_EDITED = auto()
    UNKNOWN = auto()
    INSTRUCTIONS_CHANGED = auto()
    SETTINGS_CHANGED = auto()
    REASONING_DROPPED = auto()
    TOO_MUCH_ADDED = auto()


class RebuildPlace(StrEnum):
    TOOLS = auto()
    STARTUP = auto()
    EARLIER_HISTORY = auto()
    MESSAGE = auto()


class Redundancy(StrEnum):
    """Why a message adds nothing new to a context. The first that fits is its reason."""

    DUPLICATE = auto()
    SUPERSEDED = auto()
    CHANGED_SINCE = auto()


class Mark(NamedTuple):
    """What is true of a message from one call on, until its next mark."""

    turn_no: int
    reason: Redundancy | None
    tokens: int


class CompactionSizes(NamedTuple):
    """What one real compaction led to, in tokens. They are stored in this order."""

    added: int  # What the next prompt held beyond start-up.
    summary: int  # The part of that which was the summary. 0 if the log hides it.
    cached_percent: int  # How much of start-up the next call still read from the cache.
    read_again: int


class Numbered:
    """A record that is read from a store by itself knows its id there. See `store/db/ids.py`."""

    __slots__ = ()
    id: int

    @property
    def session_id(self) -> int:
        return self.id // MAX_SESSION_ROWS

    @property
    def no(self) -> int:
        return self.id % MAX_SESSION_ROWS

    def id_of(self, no: int) -> int:
        """The id of the same session's record with that number, of any kind."""
        return self.id - self.id % MAX_SESSION_ROWS + no


class MessageRecord(Entity, Numbered, gc=False):
    execution_no: int
    role: MessageRole
    category: Category
    label: str | None = None
    preview: str = ""
    state: ContentState = ContentState.AVAILABLE
    byte_count: int = 0
    image_count: int = 0
    token_count: int = 0
    reasoning_tokens: int = 0  # The part of `token_count` that is reasoning.
    measured: bool = False
    turn_no: int | None = None
    tool_call_no: int | None = None
    stands_for_no: int | None = None
    duplicate_of_no: int | None = None
    marks: list[Mark] | None = None  # See `profile/redundancy.py`.
    first_call_no: int | None = None  # The first call that was sent it.
    call_count: int = 0
    carrying_cost: float | None = None
    is_startup: bool = False
    pieces: list[list[int]] | None = None  # A subject's number and its tokens, for each subject in it.
    # What the prompt grew by beyond the logged text when this message arrived. It is not part of `token_count`.
    arrived_tokens: int = 0
    arrivals: list[list[int]] | None = None  # Those tokens by subject, as in `pieces`.
    # Where the body lies: in a pack of the session's, in a shared blob, or nowhere.
    digest: int = 0
    pack_no: int | None = None
    pack_start: int | None = None
    pack_end: int | None = None
    blob: str | None = None
    searchable: bool = False
    id: int = 0

    def mark_at(self, turn_no: int) -> Mark | None:
        """Why it added nothing new to a call that was sent it, if that is so."""
        mark = next((each for each in reversed(self.marks or ()) if each.turn_no <= turn_no), None)
        return mark if mark and mark.reason else None


class TurnRecord(TurnFacts, Numbered, kw_only=True, gc=False):
    public_id: int
    shared_key: int  # Its `key` as a number, which the copies in other sessions have too.
    execution_no: int
    turn_index: int
    exchange_index: int
    message_no: int = 0
    content_summary: str = ""
    inherited: bool = False
    cell_no: int | None = None  # Where the ledger counts it. None if it is inherited.
    first_tool_call_no: int = 0
    tool_call_count: int = 0
    nested_call_count: int = 0  # Their records follow those of the turn's own calls.
    tool_error_count: int = 0
    tool_failure_count: int = 0
    tool_refusal_count: int = 0
    skill_use_count: int = 0
    time: TimeSpent | None = None  # Its part of its agent's, with its tools and the pause after them.
    # The rest is set on model calls only.
    call: CallFacts = msgspec.field(default_factory=CallFacts)
    latency_ms: int | None = None
    prompt_tokens: int | None = None  # None: the call logged no usage.
    total_tokens: int | None = None
    cost: float | None = None
    price_source: PriceSource | None = None
    rates: Rates | None = None
    long_context: bool = False  # It paid the higher rates for a long prompt.
    context_window: int | None = None
    context_provenance: Provenance | None = None
    context_notes: tuple[Note, ...] = ()
    capture_state: ContentState | None = None
    runs: list[tuple[int, int]] | None = None  # The messages sent, after the tools and the system prompt.
    tools_no: int | None = None
    system_no: int | None = None
    options_no: int | None = None
    previous_call_no: int | None = None
    unlogged_tokens: int | None = None
    # Parts of `unlogged_tokens`. The others are what arrived with its messages, and a signed remainder.
    startup_tokens: int = 0
    history_tokens: int = 0
    dropped_reasoning_tokens: int = 0  # Logged, and no longer sent. It counts against the rest.
    whole_startup_tokens: int = 0  # `startup_tokens`, and the messages that are start-up.
    follows_compaction: bool = False
    redundant_tokens: tuple[int, ...] = ()  # For each `Redundancy`, unless all are 0.
    rebuild_tokens: int | None = None
    rebuild_extra_cost: float | None = None
    rebuild_cause: RebuildCause | None = None
    rebuild_place: RebuildPlace | None = None
    rebuild_message_no: int | None = None  # The first message that was not read whole from the cache.
    id: int = 0

    @property
    def usage(self) -> Usage:
        """Zeros if it logged none."""
        return self.call.usage or _NO_USAGE

    @property
    def has_errors(self) -> bool:
        return self.call.error is not None or self.tool_failure_count > 0

    @property
    def single_prompt_tokens(self) -> int:
        """The size of one prompt, which decides rates and windows. A remainder sums an unknown number of them."""
        if self.call.purpose is CallPurpose.REMAINDER:
            return 0
        return (self.prompt_tokens or 0) // max(self.call.request_count, 1)

    def tool_call_nos(self) -> range:
        return range(self.first_tool_call_no, self.first_tool_call_no + self.tool_call_count)

    def all_tool_call_nos(self) -> range:
        return range(self.first_tool_call_no, self.first_tool_call_no + self.tool_call_count + self.nested_call_count)


class ToolCallRecord(ToolCallFacts, Numbered, kw_only=True, gc=False):
    turn_no: int
    turn_public_id: int
    position: int
    execution_no: int
    args_preview: str = ""
    result_no: int | None = None
    duration_ms: int | None = None
    timing: Timing | None = None
    run_ms: int | None = None  # Only an upper bound, where the timing is unclear. None if it never ran.
    # Its parts of its agent's wall time.
    running_or_waiting_ms: int = 0
    waiting_ms: int = 0
    failure: str | None = None  # The line of its result that says what went wrong.
    bridge_no: int | None = None
    nested_count: int = 0
    # A nested call's result is in no context. Its `result_tokens` and `carrying_cost` are its share of its parent's.
    parent_no: int | None = None
    arguments_no: int | None = None  # Of a nested call. Any other call's arguments are in its turn's message.
    patch_no: int | None = None
    outcome: ToolOutcome = ToolOutcome.UNFINISHED
    inherited: bool = False
    subject_nos: list[int] | None = None
    access: Access | None = None
    request_key: int | None = None  # The same for reads of the same lines, and for runs of the same command.
    lines: tuple[int, int] | None = None  # The first and the last that a read of one file asks for.
    action_is_logged: bool = False  # Other records told what it acts on, which its arguments do not.
    result_tokens: int | None = None
    carrying_cost: float | None = None
    id: int = 0

    @property
    def changes_files(self) -> bool:
        return self.access in (Access.WRITE, Access.EDIT)

    @property
    def known_run_ms(self) -> int | None:
        return None if self.timing is Timing.UNCLEAR else self.run_ms

    @property
    def time_ms(self) -> int:
        """Without what is known to be waiting."""
        return (self.known_run_ms or 0) + self.running_or_waiting_ms


class SkillEventRecord(SkillEventFacts, Numbered, kw_only=True, gc=False):
    turn_no: int
    execution_no: int
    is_use: bool = False  # An INVOKE, or a LOAD that no INVOKE asked for.
    # Of a use.
    run_version: str | None = None  # That of the body which it loaded.
    is_attributed: bool = False  # The log says which calls were made under it.
    failure: str | None = None
    tool_call_no: int | None = None
    body_no: int | None = None
    inherited: bool = False
    token_count: int | None = None
    carrying_cost: float | None = None
    id: int = 0


class BridgeRecord(DispatchFacts, Numbered, kw_only=True, gc=False):
    public_id: int
    dispatch_execution_no: int
    dispatch_turn_no: int | None = None
    tool_call_no: int | None = None
    dispatch_no: int | None = None
    dispatch_preview: str | None = None
    response_execution_no: int | None = None
    first_turn_no: int | None = None
    last_turn_no: int | None = None
    response_no: int | None = None
    response_preview: str | None = None
    latency_ms: int | None = None
    answer_no: int | None = None  # The message that carried the answer to the parent.
    receiving_turn_no: int | None = None
    inherited: bool = False
    totals: Totals | None = None
    id: int = 0

    @property
    def is_untraced(self) -> bool:
        """An inherited dispatch belongs to another session, and so does its trace."""
        return not self.inherited and lacks_trace(self.status, self.background, self.response_execution_no)


class ExecutionRecord(ExecutionFacts, Numbered, kw_only=True, gc=False):
    public_id: int
    parent_no: int | None = None
    depth: int = 0
    first_message_no: int = 0
    end_message_no: int = 0
    first_turn_no: int = 0
    end_turn_no: int = 0  # Turns of other executions may lie in between.
    result_no: int | None = None
    model: str | None = None
    status: Status = Status.COMPLETED
    start_time: int | None = None
    end_time: int | None = None
    duration_ms: int | None = None
    largest_call_no: int | None = None
    totals: Totals = msgspec.field(default_factory=Totals)
    subtree_totals: Totals = msgspec.field(default_factory=Totals)
    costs: list[tuple[Category, str | None, float]] = []  # Dollars for its own calls, by category and label.
    time: TimeSpent | None = None
    id: int = 0


class SubjectRecord(Entity, Numbered, gc=False):
    key: int  # The same in every session that has this subject in the same `folder`. See `Filing`.
    kind: SubjectKind
    name: str
    in_repository: bool = False  # Its name is a path inside the session's repository.
    id: int = 0


class Cell(NamedTuple):
    """What the ledger tells a session's turns apart by. Every time zone's days are made of quarters of an hour."""

    execution_no: int
    quarter: int | None
    model: str | None
    subagent_type: str | None
    branch: str | None = None
    pull_request: str | None = None
    prompt_band: int | None = None  # The position of its calls' prompt size in `PROMPT_BANDS`.
    skill_event_no: int | None = None  # The use of a skill that they ran under.


class SubjectEntry(NamedTuple):
    cell_no: int
    subject_no: int
    figures: SubjectFigures


class ToolEntry(Value):
    """One tool's calls or one hook's runs in one quarter of an hour, by the turns of one cell."""

    execution_no: int
    cell_no: int | None
    quarter: int | None
    tool_name: str | None
    mcp_server: str | None
    # The command or the hook, or else the tool. None for a script whose calls' entries say how it went.
    kind: SubjectKind | None
    action: str | None
    failure: str | None  # Calls that failed with another message have another entry.
    call_count: int = 0
    failure_count: int = 0
    refusal_count: int = 0
    result_tokens: int = 0
    carrying_cost: float | None = None
    run_ms: int | None = None
    running_or_waiting_ms: int = 0
    waiting_ms: int = 0
    unclear_count: int = 0
    # Of the calls that failed, with their shares of the model calls that asked for them.
    failure_cost: float | None = None
    failure_ms: int = 0
    last_failed_no: int | None = None
    # Milliseconds, joined by commas, so that SQL can join those of many rows.
    durations: str | None = None
    run_times: str | None = None


@dataclass(slots=True)
class Ledger:
    """A session's sums, from which every figure across sessions is added up."""

    cells: list[tuple[Cell, Totals]] = field(default_factory=list)
    subject_entries: list[SubjectEntry] = field(default_factory=list)
    tool_entries: list[ToolEntry] = field(default_factory=list)


class SessionRecord(Entity):
    """Its fields are columns of the table `sessions`."""

    public_id: int
    task_id: str
    source: Source
    title: str | None
    project: str | None
    git_branch: str | None
    agent_version: str | None
    created_at: int | None
    rewritten_at: int | None
    skipped_lines: int
    warnings: list[Json]
    offered_skills: list[str] | None = None  # None: the log does not say.
    agent_name: str | None = None
    forked_from: str | None = None
    analysis_version: int = 0
    folder: str | None = None  # Its repository, as far as the path of its project tells.
    remote: str | None = None
    seen_remote: str | None = None  # A weaker clue: see `seen_remotes.py`.
    checkout: str | None = None
    pull_requests: list[PullRequest] = []
    startup_sizes: Json | None = None  # Tokens by kind of subject, in the main agent's first request.
    compaction_sizes: list[CompactionSizes] | None = None
    query: str | None = None
    agent_cost: Json | None = None  # See `pricing/agent_cost.py`.
    has_prompt: bool = False
    model: str | None = None
    models: list[str] = []
    status: Status = Status.COMPLETED
    start_time: int | None = None
    end_time: int | None = None
    duration_ms: int | None = None
    subagent_count: int = 0
    inherited_turn_count: int = 0
    totals: Totals = msgspec.field(default_factory=Totals)
    # Copies of what is in `totals`, to sort and filter by.
    cost: float | None = None
    total_tokens: int = 0
    turn_count: int = 0
    skill_use_count: int = 0
    error_count: int = 0


@dataclass(slots=True)
class SessionGraph:
    """Executions come parents first, and each one's messages lie together. Turns are in the order they happened."""

    session: SessionRecord
    executions: list[ExecutionRecord] = field(default_factory=list)
    turns: list[TurnRecord] = field(default_factory=list)
    messages: list[MessageRecord] = field(default_factory=list)
    tool_calls: list[ToolCallRecord] = field(default_factory=list)
    skill_events: list[SkillEventRecord] = field(default_factory=list)
    bridges: list[BridgeRecord] = field(default_factory=list)
    subjects: list[SubjectRecord] = field(default_factory=list)
    ledger: Ledger | None = None  # None in a graph that was loaded, until `account` has run.

    def turn_numbers(self) -> list[list[int]]:
        """For each execution, the numbers of its turns."""
        numbers: list[list[int]] = [[] for _ in self.executions]
        for no, turn in enumerate(self.turns):
            numbers[turn.execution_no].append(no)
        return numbers

    def records(self) -> Iterator[Entity]:
        return chain.from_iterable(getattr(self, name) for name in RECORDS.values())


RECORDS: dict[type[Any], str] = {
    ExecutionRecord: "executions",
    TurnRecord: "turns",
    MessageRecord: "messages",
    ToolCallRecord: "tool_calls",
    SkillEventRecord: "skill_events",
    BridgeRecord: "bridges",
    SubjectRecord: "subjects",
}
"""Each kind of record, with the name of its list in a graph and of its table. Never change their order."""
