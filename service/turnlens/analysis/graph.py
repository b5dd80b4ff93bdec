"""A session as flat records, which are also the store's rows.

Records refer to each other by number: a field that ends in `_no` is a position in one of the graph's lists.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any, NamedTuple

from turnlens.transcript import CallPurpose, Runs

MILLION = 1_000_000  # Rates are for this many tokens.

Json = dict[str, Any]
# A member of an enum, which comes back from the store as its value: compare it with `==`.
Choice = Annotated[str, "enum"]


class Status(StrEnum):
    RUNNING = auto()  # Never stored: it is UNFINISHED, and recent.
    COMPLETED = auto()
    FAILED = auto()
    INTERRUPTED = auto()
    UNFINISHED = auto()


class PriceSource(StrEnum):
    PRICE_FILE = auto()
    LOG = auto()
    LIST = auto()
    ESTIMATE = auto()  # No list has the model, so its rates were worked out from the agent's own total.


class Rates(NamedTuple):
    """US dollars per million tokens. The store holds them as a JSON array, in this order."""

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


@dataclass(slots=True)
class MessageRecord:
    execution_no: int
    role: Choice
    category: Choice
    label: str | None
    preview: str
    state: Choice
    byte_count: int
    image_count: int
    token_count: int = 0
    reasoning_tokens: int = 0  # The part of `token_count` that is reasoning.
    measured: bool = False
    turn_no: int | None = None
    tool_call_no: int | None = None
    stands_for_no: int | None = None
    duplicate_of_no: int | None = None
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
    indexed: bool = False


@dataclass(slots=True)
class TurnRecord:
    public_id: int
    key: int  # Shared by the copies that forks make.
    record_id: str
    execution_no: int
    turn_index: int
    exchange_index: int
    role: Choice
    kind: Choice
    message_no: int
    content_summary: str
    typed_text: str | None
    created_at: int | None
    completed_at: int | None
    copied: bool
    undone: bool
    inherited: bool = False
    first_tool_call_no: int = 0
    tool_call_count: int = 0
    nested_call_count: int = 0  # Their records follow those of the turn's own calls.
    tool_error_count: int = 0
    skill_use_count: int = 0
    # The rest is set on model calls only.
    purpose: Choice | None = None
    model: str | None = None
    provider: str | None = None
    response_id: str | None = None
    error: str | None = None
    finish_reason: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    speed: str | None = None
    region: str | None = None
    effort: str | None = None
    cache_miss_reason: str | None = None
    latency_ms: int | None = None
    time_to_first_token_ms: int | None = None
    attempts: list[Json] | None = None
    input_tokens: int = 0
    output_tokens: int = 0
    reasoning_tokens: int | None = None
    cache_read_tokens: int = 0
    cache_write_tokens: int = 0
    cache_write_1h_tokens: int = 0
    prompt_tokens: int | None = None  # None: the call logged no usage.
    total_tokens: int | None = None
    output_is_lower_bound: bool = False
    corrected_output_tokens: int | None = None
    is_batch: bool = False
    output_in_remainder: bool = False
    web_search_count: int = 0
    logged_cost: float | None = None
    fallback_cost: float | None = None
    cost: float | None = None
    price_source: Choice | None = None
    rates: Rates | None = None
    long_context: bool = False  # It paid the higher rates for a long prompt.
    logged_context_window: int | None = None
    context_window: int | None = None
    context_provenance: Choice | None = None
    context_note: str | None = None
    capture_state: Choice | None = None
    runs: Runs | None = None  # The messages sent, after the tools and the system prompt.
    tools_no: int | None = None
    system_no: int | None = None
    options_no: int | None = None
    previous_call_no: int | None = None
    unlogged_tokens: int | None = None
    # Parts of `unlogged_tokens`. The others are what arrived with its messages, and a signed remainder.
    startup_tokens: int = 0
    history_tokens: int = 0
    dropped_reasoning_tokens: int = 0  # Logged, and no longer sent. It counts against the rest.
    rebuild_tokens: int | None = None
    rebuild_extra_cost: float | None = None
    rebuild_cause: Choice | None = None
    rebuild_place: Choice | None = None
    rebuild_message_no: int | None = None  # The first message that was not read whole from the cache.

    @property
    def single_prompt_tokens(self) -> int:
        """The size of one prompt, which decides rates and windows. A remainder sums an unknown number of them."""
        return 0 if self.purpose == CallPurpose.REMAINDER else self.prompt_tokens or 0

    def tool_call_nos(self) -> range:
        return range(self.first_tool_call_no, self.first_tool_call_no + self.tool_call_count)

    def all_tool_call_nos(self) -> range:
        return range(self.first_tool_call_no, self.first_tool_call_no + self.tool_call_count + self.nested_call_count)


@dataclass(slots=True)
class ToolCallRecord:
    turn_no: int
    turn_public_id: int
    position: int
    execution_no: int
    tool_call_id: str
    tool_name: str
    mcp_server: str | None
    state: Choice
    error_kind: Choice | None
    exit_code: int | None
    args_preview: str
    result_no: int | None
    started_at: int | None
    ended_at: int | None
    duration_ms: int | None
    bridge_no: int | None = None
    nested_count: int = 0
    # A nested call's result is in no context. Its `result_tokens` and `carrying_cost` are its share of its parent's.
    parent_no: int | None = None
    arguments_no: int | None = None  # Of a nested call. Any other call's arguments are in its turn's message.
    inherited: bool = False
    subject_nos: list[int] | None = None
    access: Choice | None = None
    action_is_logged: bool = False  # Other records told what it acts on, which its arguments do not.
    result_tokens: int | None = None
    carrying_cost: float | None = None
    result_preview: str | None = None  # Only release 0.1.0 stored this copy of its result's `preview`.


@dataclass(slots=True)
class SkillEventRecord:
    turn_no: int
    execution_no: int
    skill_name: str
    event_type: Choice
    is_use: bool  # An INVOKE, or a LOAD that no INVOKE asked for.
    trigger: Choice | None = None
    success: bool | None = None
    arguments: str | None = None
    version: str | None = None
    occurred_at: int | None = None
    duration_ms: int | None = None
    tool_call_no: int | None = None
    body_no: int | None = None
    body_share: float | None = None  # None: the whole message.
    inherited: bool = False
    token_count: int | None = None
    carrying_cost: float | None = None


@dataclass(slots=True)
class BridgeRecord:
    public_id: int
    status: Choice
    subagent_type: str | None
    description: str | None
    background: bool
    dispatch_execution_no: int
    dispatch_turn_no: int | None
    tool_call_no: int | None
    dispatch_no: int | None
    dispatch_preview: str | None
    dispatched_at: int | None
    response_execution_no: int | None
    first_turn_no: int | None
    last_turn_no: int | None
    response_no: int | None
    response_preview: str | None
    responded_at: int | None
    latency_ms: int | None
    answer_no: int | None  # The message that carried the answer to the parent.
    receiving_turn_no: int | None = None
    totals: Json | None = None


@dataclass(slots=True)
class ExecutionRecord:
    public_id: int
    key: str
    parent_no: int | None
    depth: int
    agent_id: str | None
    name: str | None
    subagent_type: str | None
    first_message_no: int
    end_message_no: int = 0
    first_turn_no: int = 0
    end_turn_no: int = 0  # Turns of other executions may lie in between.
    result_no: int | None = None
    model: str | None = None
    status: Choice = Status.COMPLETED
    start_time: int | None = None
    end_time: int | None = None
    duration_ms: int | None = None
    largest_call_no: int | None = None
    totals: Json = field(default_factory=dict)
    subtree_totals: Json = field(default_factory=dict)
    costs: list[Any] = field(default_factory=list)  # [category, label, dollars] for its own calls.
    time: Json | None = None


@dataclass(slots=True)
class SliceRecord:
    """The totals of one agent type and model in one quarter of an hour: every time zone's days are made of these."""

    quarter: int | None
    model: str | None
    subagent_type: str | None
    totals: Json


@dataclass(slots=True)
class SubjectRecord:
    key: int  # The same in every session that has this subject.
    kind: Choice
    name: str
    in_repository: bool  # Its name is a path inside the session's repository.


@dataclass(slots=True)
class BucketRecord:
    """One agent's consecutive calls to one model in one quarter of an hour. See `profile.series`."""

    lane: int
    quarter: int | None
    token_price: float = 0  # What its calls paid together, in dollars, to carry one token.
    call_count: int = 0


@dataclass(slots=True)
class SubjectCostRecord:
    """One subject's figures in a session, for one model and kind of evidence."""

    subject_key: int
    subject_no: int
    kind: Choice
    evidence: Choice
    model: str | None
    unused: bool  # It was offered to the model, and the session never used it.
    series: list[list[float]] | None  # See `profile.series`. None if all the session's calls fall in one quarter.
    cost: float | None
    tokens: int
    added_tokens: int
    use_count: int
    read_count: int
    reread_count: int
    edit_count: int


@dataclass(slots=True)
class ToolSumRecord:
    """One tool's calls in a session, in one quarter of an hour."""

    quarter: int | None
    tool_name: str
    mcp_server: str | None
    call_count: int = 0
    failure_count: int = 0
    result_tokens: int = 0
    carrying_cost: float | None = None
    durations: str | None = None  # Milliseconds, joined by commas, so that SQL can join those of many rows.


@dataclass(slots=True)
class SessionRecord:
    public_id: int
    task_id: str
    source: Choice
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
    analysis_version: int = 0  # 0 for a session stored by release 0.1.0, which has no subjects until analysed again.
    subjects_digest: int = 0  # Changes whenever its subject costs do.
    repository: str | None = None
    startup_sizes: Json | None = None  # Tokens by kind of subject, in the main agent's first request.
    query: str | None = None
    agent_cost: Json | None = None  # See `pricing/agent_cost.py`.
    has_prompt: bool = False
    model: str | None = None
    models: list[str] = field(default_factory=list)
    status: Choice = Status.COMPLETED
    start_time: int | None = None
    end_time: int | None = None
    duration_ms: int | None = None
    subagent_count: int = 0
    inherited_turn_count: int = 0
    totals: Json = field(default_factory=dict)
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
    slices: list[SliceRecord] = field(default_factory=list)
    buckets: list[BucketRecord] = field(default_factory=list)
    subject_costs: list[SubjectCostRecord] = field(default_factory=list)
    tool_sums: list[ToolSumRecord] = field(default_factory=list)

    def turn_numbers(self) -> list[list[int]]:
        """For each execution, the numbers of its turns."""
        numbers: list[list[int]] = [[] for _ in self.executions]
        for no, turn in enumerate(self.turns):
            numbers[turn.execution_no].append(no)
        return numbers
