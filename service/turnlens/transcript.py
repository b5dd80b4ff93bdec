"""What every source produces: one session as plain data, free of any log format and of the store.

Times are milliseconds since the Unix epoch. `None` always means that the log does not say.

A class named `…Facts` holds what the log said of one thing. It is stored, merged and exported by the names
of its fields. So a new field needs only a default, and a stored one must keep its name and its type.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

import msgspec
from msgspec import Struct, structs

from turnlens.subjects import Action, Subject
from turnlens.wording import PLACE, Note, Parameters, in_english

_YEAR_2020_MS, _YEAR_3000_MS, _YEAR_MINUTES = 1_577_836_800_000, 32_503_680_000_000, 366 * 24 * 60


class Source(StrEnum):
    """The list of agents whose logs can be read. The API, the commands and `sources/registry.py` all follow it.

    Each line gives the stored value, which `--source` takes too, the name to show, and the folder in `sources/`.
    """

    CLAUDE_JSONL = "claude-jsonl", "Claude Code", "claude_code"
    OPENCODE_DB = "opencode-db", "opencode", "opencode"
    KUN = "kun", "Kun", "kun"
    CODEX = "codex", "Codex", "codex"
    ATIF = "atif", "ATIF", "atif"
    GEMINI = "gemini", "Gemini CLI", "gemini"

    display_name: str
    folder: str

    # The defaults are for type checkers, which take a look-up such as `Source("kun")` for a call to this.
    def __new__(cls, value: str, display_name: str = "", folder: str = "") -> Source:
        member = str.__new__(cls, value)
        member._value_, member.display_name, member.folder = value, display_name, folder
        return member


@dataclass(frozen=True, slots=True)
class Problem:
    """Something a person should be told: a stable UPPER_SNAKE code, and a sentence.

    It is stored even with metadata only, so it may name files and ids but never quotes a conversation.
    """

    code: str
    message: str
    template: str | None = None  # The key in `wording` that `message` was made from. Rare errors have none.
    parameters: Parameters = field(default_factory=dict, hash=False)

    @classmethod
    def of(cls, template: str, /, **parameters: str | int) -> Problem:
        """One from the catalogue in `wording`."""
        return cls(template.partition(".")[0], in_english(template, parameters), template, parameters)

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Problem:
        """One of a stored session's warnings. Those from 0.1.0 have a message, and no template."""
        if "template" in stored:
            return cls.of(stored["template"], **stored["parameters"])
        return cls(stored["code"], stored["message"])

    def at(self, place: str) -> Problem:
        """The same problem, starting with the session, thread or file that it is about."""
        if self.template is None:
            return Problem(self.code, f"{place}: {self.message}")
        if PLACE in self.parameters:
            place = f"{place}: {self.parameters[PLACE]}"
        return Problem.of(self.template, **{**self.parameters, PLACE: place})

    def with_text(self, change: Callable[[str], str]) -> Problem:
        """The same problem, with `change` applied to the text that it was given."""
        if self.template is None:
            return Problem(self.code, change(self.message))
        changed = {name: change(each) if isinstance(each, str) else each for name, each in self.parameters.items()}
        return Problem.of(self.template, **changed)


class TurnlensError(Exception):
    """An expected failure, whose message names the cause and what to do. It is shown as written."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.problem = Problem(code, message)

    @staticmethod
    def of(template: str, /, **parameters: str | int) -> TurnlensError:
        """An error from the catalogue in `wording`."""
        return TurnlensError.from_problem(Problem.of(template, **parameters))

    @staticmethod
    def from_problem(problem: Problem) -> TurnlensError:
        error = TurnlensError(problem.code, problem.message)
        error.problem = problem
        return error

    def __str__(self) -> str:
        return self.message


class Entity(Struct, eq=False, omit_defaults=True):
    """A piece of a session. Two are the same only if they are one object."""


class Value(Struct, omit_defaults=True, gc=False):
    """Plain data that refers to no piece."""


def facts_of(piece: Entity, facts: type[Entity]) -> tuple[Any, ...]:
    """The fields that a piece has from one of the `…Facts` classes, as the first arguments of another subclass."""
    return structs.astuple(piece)[: len(facts.__struct_fields__)]


class PartKind(StrEnum):
    TEXT = auto()
    REASONING = auto()  # Empty text: the model reasoned, and the log kept only a signature.
    TOOL_USE = auto()  # `name` is the tool, `text` its arguments as JSON.
    TOOL_SCHEMA = auto()  # `name` is the tool, `text` its definition as JSON.
    IMAGE = auto()  # `name` is the media type, `text` base64 (empty when the log lacks the data).
    ENCRYPTED = auto()  # Only the provider can read it. `text` is empty, and `name` is the ciphertext's length.


class Part(Value):
    kind: PartKind
    text: str
    name: str | None = None


class MessageRole(StrEnum):
    SYSTEM = auto()
    USER = auto()
    ASSISTANT = auto()
    TOOL_RESULT = auto()


class Category(StrEnum):
    """What tokens and money are attributed to."""

    SYSTEM = auto()
    TOOL_SCHEMAS = auto()
    USER = auto()
    ASSISTANT = auto()
    TOOL_RESULT = auto()
    SKILL = auto()
    INJECTED = auto()
    SUMMARY = auto()
    # Shares that the analysis works out. No message has one of these.
    REASONING = auto()
    UNLOGGED = auto()
    OUTPUT = auto()
    FEES = auto()


class ContentState(StrEnum):
    AVAILABLE = auto()
    TRUNCATED = auto()
    REDACTED = auto()
    ENCRYPTED = auto()
    NOT_CAPTURED = auto()
    EVICTED = auto()


class Message(Entity):
    """One piece of a conversation, sized and priced on its own.

    Identity matters: the object that a turn or tool call holds is the object that contexts refer to,
    which is how a context item is traced to whatever brought it in.
    """

    role: MessageRole
    category: Category
    parts: list[Part]
    label: str | None = None  # The tool of a result, the name of a skill, the kind of injected context.
    stands_for: Message | None = None  # The message that this one replaced on the wire, such as a pruned result.
    state: ContentState = ContentState.AVAILABLE
    known_pieces: list[tuple[Subject, int]] | None = None  # Where its text is gone: each subject's tokens in it.
    repeats: Message | None = None  # Where its text is gone: an earlier message that had the same.

    @classmethod
    def of(cls, role: MessageRole, category: Category, text: str, label: str | None = None) -> Message:
        return cls(role, category, [Part(PartKind.TEXT, text)], label)

    @property
    def text(self) -> str:
        """The prose alone, without reasoning or tool arguments."""
        return "\n".join([part.text for part in self.parts if part.kind is PartKind.TEXT])


Runs = Sequence[Sequence[int]]
"""Stretches of consecutive messages, each as `[start, end]` with `end` left out, in the order sent."""


class MessagePool:
    """The messages of one execution, each held once.

    A call's input is a few ranges into the pool. Build it by extending the previous call's ranges:
    listing every message for every call would take quadratic time.
    """

    def __init__(self) -> None:
        self.messages: list[Message] = []
        self.positions: dict[Message, int] = {}

    def add(self, message: Message) -> int:
        position = self.positions.get(message)
        if position is None:
            position = self.positions[message] = len(self.messages)
            self.messages.append(message)
        return position

    def extend(self, ranges: Runs, messages: Iterable[Message]) -> Runs:
        """`ranges` followed by `messages`, which join the pool if they are new to it."""
        runs = list(ranges)
        for message in messages:
            position = self.add(message)
            if runs and runs[-1][1] == position:
                runs[-1] = (runs[-1][0], position + 1)
            else:
                runs.append((position, position + 1))
        return tuple(runs)

    def resolve(self, ranges: Runs) -> list[Message]:
        return [message for start, end in ranges for message in self.messages[start:end]]

    def holds(self, ranges: Runs, message: Message) -> bool:
        position = self.positions.get(message, -1)
        return any(start <= position < end for start, end in ranges)

    def substitute(self, ranges: Runs, changes: Mapping[Message, Message | None]) -> Runs:
        """`ranges` with some messages replaced, or dropped for `None`. Takes time in the length of the context."""
        changed = (changes.get(message, message) for message in self.resolve(ranges))
        return self.extend((), (message for message in changed if message is not None))


class Provenance(StrEnum):
    CAPTURED = auto()
    RECONSTRUCTED = auto()
    PARTIAL = auto()


class Request(Entity):
    """What one call was sent. The system prompt and the tools join the pool by themselves."""

    messages: Runs
    provenance: Provenance
    system: Message | None = None
    tools: Message | None = None  # One TOOL_SCHEMA part for each tool.
    options: str | None = None  # The other request parameters, as a JSON object.
    notes: tuple[Note, ...] = ()  # Why this is less than it could be, such as a capture that did not resolve.
    capture_state: ContentState | None = None  # What became of the agent's own capture, if it can make one.


class Usage(Value):
    """Five buckets that never overlap."""

    input: int = 0
    output: int = 0
    reasoning: int | None = None
    cache_read: int = 0
    cache_write: int = 0
    cache_write_1h: int = 0  # The part of `cache_write` that is kept for an hour.
    output_is_lower_bound: bool = False

    @property
    def prompt(self) -> int:
        return self.input + self.cache_read + self.cache_write

    @property
    def total(self) -> int:
        return self.prompt + self.output + (self.reasoning or 0)


class AttemptStatus(StrEnum):
    SUCCEEDED = auto()
    FAILED = auto()
    CANCELLED = auto()
    INTERRUPTED = auto()  # It was sent, and the log never says how it ended.


class Attempt(Value):
    status: AttemptStatus
    reason: str | None = None  # Why it was made, in the agent's words: "initial", "transport_retry"…
    http_status: int | None = None
    error: str | None = None
    started_at: int | None = None
    ended_at: int | None = None


class CallPurpose(StrEnum):
    CONVERSATION = auto()
    COMPACTION = auto()
    HOUSEKEEPING = auto()
    REMAINDER = auto()  # What the agent's exact total holds beyond the calls that it lists.


class KnownPrice(Value):
    """What the store that exported a call had charged for it. The fields are those of a stored turn."""

    cost: float
    rates: tuple[float, float, float, float]
    source: str
    long_context: bool = False


class CallFacts(Entity):
    model: str | None = None
    provider: str | None = None
    purpose: CallPurpose | None = None
    response_id: str | None = None
    usage: Usage | None = None
    error: str | None = None
    finish_reason: str | None = None
    temperature: float | None = None
    max_tokens: int | None = None
    time_to_first_token_ms: int | None = None
    attempts: list[Attempt] = []  # All of them, the last included; empty if not logged.
    logged_cost: float | None = None  # US dollars; only where the agent's own figure can be trusted.
    fallback_cost: float | None = None  # US dollars by someone's estimate. It is used only if the model has no price.
    context_window: int | None = None  # Only where the log states it.
    speed: str | None = None  # Or the service tier. Any but "standard" has its own rates.
    region: str | None = None  # "us" is billed at its own rates.
    effort: str | None = None  # How hard the model was asked to think, in the provider's words.
    cache_miss_reason: str | None = None  # Why the cache was not read, in the provider's words.
    is_batch: bool = False  # It was billed at the batch tier.
    output_in_remainder: bool = False  # The output that `usage` lacks is counted in a REMAINDER call.
    web_searches: int = 0
    corrected_output: int | None = None  # The true output count, where another record has it and `usage` does not.
    request_count: int = 1  # More where the log gives only the sum of several calls.


class ModelCall(CallFacts):
    purpose: CallPurpose = CallPurpose.CONVERSATION
    request: Request | None = None
    price: KnownPrice | None = None  # Only in an export. Once it is stored, it is kept like any other price.


class ToolCallState(StrEnum):
    """What the model was told. The analysis works out the call's outcome from this and the other facts."""

    OK = auto()
    ERROR = auto()
    UNFINISHED = auto()


class ToolErrorKind(StrEnum):
    TIMEOUT = auto()
    PERMISSION = auto()
    FORMAT = auto()
    SERVER = auto()
    OTHER = auto()


class ToolCallFacts(Entity):
    call_id: str
    name: str
    state: ToolCallState = ToolCallState.UNFINISHED
    started_at: int | None = None
    ended_at: int | None = None
    exit_code: int | None = None
    mcp_server: str | None = None
    error_kind: ToolErrorKind | None = None  # Only where the log says; otherwise it is read from the result.
    is_refused: bool = False  # The person said no, or stopped it. It too is read from the result, if the log lacks it.
    # What tells running from waiting. See `analysis/tool_times.py`.
    asked_at: int | None = None  # When the model asked for it, if that was before `started_at`.
    running_at: int | None = None  # When it really began, after any wait. Its end, if it never did.
    longest_run_ms: int | None = None  # It cannot have run for longer.
    asked_person: bool | None = None  # Whether a person was asked to allow it.


class ToolCall(ToolCallFacts, kw_only=True):
    result: Message | None = None
    action: Action | None = None  # Only where the source's vocabulary cannot tell it from the arguments.
    # The tools that a script ran, whose output is in this call's result. Their own results are in no context.
    nested: list[ToolCall] = []
    arguments: str | None = None  # Of a nested call, as JSON. Any other call's are in its turn's message.
    patch: str | None = None  # The changes that the log says it made, as a JSON list of `Edit`.


class SkillEventType(StrEnum):
    INVOKE = auto()
    LOAD = auto()
    UNLOAD = auto()


class SkillTrigger(StrEnum):
    MODEL = auto()
    USER = auto()
    AGENT = auto()  # The agent's own code, unasked.
    COMPACTION = auto()  # The agent sent an earlier body again, since a compaction had dropped it. It is no new use.


class SkillEventFacts(Entity):
    name: str
    type: SkillEventType
    trigger: SkillTrigger | None = None
    success: bool | None = None
    arguments: str | None = None
    version: str | None = None
    at: int | None = None
    duration_ms: int | None = None
    sections: str | None = None  # Where a body can embed live output: see `sections_of_body`.
    body_share: float | None = None  # Its part of its body's message, from 0 to 1, if that holds several skills.


class SkillEvent(SkillEventFacts, kw_only=True):
    """Sources need not report an UNLOAD: the analysis adds one when a loaded body leaves the context."""

    tool_call: ToolCall | None = None
    body: Message | None = None  # On a LOAD: the message, of category SKILL, that holds it.


class TurnRole(StrEnum):
    USER = auto()
    ASSISTANT = auto()
    SYSTEM = auto()


class TurnKind(StrEnum):
    PROMPT = auto()  # What the agent was asked, by a person or in a subagent's brief.
    MODEL_CALL = auto()
    CONTEXT = auto()  # Text that the agent injected.
    NOTIFICATION = auto()  # A background job woke the model.
    COMPACTION = auto()
    LOCAL_COMMAND = auto()
    INTERRUPTION = auto()
    NOTICE = auto()
    TOOL_RUN = auto()  # The agent's own code called tools, with no model call.
    ANSWER = auto()  # A model's words that are no call of their own here, such as those that another agent wrote.

    @property
    def role(self) -> TurnRole:
        return {TurnKind.PROMPT: TurnRole.USER, TurnKind.MODEL_CALL: TurnRole.ASSISTANT}.get(self, TurnRole.SYSTEM)


NO_BRANCH = "HEAD"


class PlanReading(Struct, frozen=True, omit_defaults=True, gc=False):
    """What the agent was told of a window of a subscription. A refusal may not say which window it is for."""

    at: int
    length_minutes: int | None = None
    resets_at: int | None = None
    used_percent: float | None = None
    is_refusal: bool = False
    allowance: str | None = None  # Its name, if the window is not for the whole plan but for one model, say.

    @property
    def is_possible(self) -> bool:
        """Whether its figures can be stored, and its window's ends are dates."""
        times = (self.at, self.at if self.resets_at is None else self.resets_at)
        return (
            all(_YEAR_2020_MS < time < _YEAR_3000_MS for time in times)
            and (self.length_minutes is None or 0 < self.length_minutes <= _YEAR_MINUTES)
            and (self.used_percent is None or 0 <= self.used_percent <= 100)
            and (self.is_refusal or None not in (self.length_minutes, self.resets_at, self.used_percent))
        )


class HookRun(Value):
    name: str  # Its event and its command.
    ended_at: int
    duration_ms: int | None = None


class TurnFacts(Entity):
    """`key` names the record in every session of its source, and stays the same as the log grows.

    Copies made by a fork share it, and nothing else may: of all turns with one key, a store charges exactly one.
    """

    key: str
    kind: TurnKind
    created_at: int | None = None  # Of a call: when its request was sent.
    completed_at: int | None = None  # Of a call: when its answer ended, tool time excluded.
    copied: bool = False  # The log itself shows that this is a fork's copy.
    undone: bool = False  # The person took it back. What it cost still counts.
    typed: str | None = None  # What the person typed, where its message holds it wrapped in the agent's markup.
    branch: str | None = None  # Where the log has one for each turn. `NO_BRANCH` says that there was none.
    asks_for_thinking: bool = False  # The log shows that this prompt was sent with thinking on.
    mcp_servers: list[str] | None = None  # Those whose instructions its message holds.
    plan_readings: list[PlanReading] | None = None  # Those that came with it, or before the next turn.
    hooks: list[HookRun] | None = None  # Of a call: those that ran before the next call, or before the first.
    skill: str | None = None  # The one that the log says a call was made under.
    is_unattended: bool = False  # Until the next prompt, the agent asks nobody's permission.


class Turn(TurnFacts, kw_only=True):
    """A prompt, a model call or a system event. The TOOL_USE parts of `message` match `tool_calls`, in order."""

    message: Message
    call: ModelCall | None = None  # Set exactly when `kind` is MODEL_CALL.
    tool_calls: list[ToolCall] = []
    skill_events: list[SkillEvent] = []

    def all_tool_calls(self) -> list[ToolCall]:
        """Its own calls, then the ones nested in them."""
        return [*self.tool_calls, *(nested for call in self.tool_calls for nested in call.nested)]


class BridgeStatus(StrEnum):
    DISPATCHED = auto()
    RUNNING = auto()
    COMPLETED = auto()
    FAILED = auto()
    CANCELLED = auto()
    TIMEOUT = auto()


class DispatchFacts(Entity):
    status: BridgeStatus
    subagent_type: str | None = None
    description: str | None = None
    dispatched_at: int | None = None
    responded_at: int | None = None
    background: bool = False
    agent_id: str | None = None  # The subagent's, where its log may arrive by itself.


class Dispatch(DispatchFacts, kw_only=True):
    """One request to a subagent. It belongs to the execution that made it."""

    turn: Turn | None = None
    tool_call: ToolCall | None = None
    prompt: str | None = None
    response: str | None = None  # The subagent's answer, without the agent's framing.
    child: Execution | None = None  # None when the trace is missing.
    first_turn: Turn | None = None  # With `last_turn`, this run's share of a resumed child. None: all of it.
    last_turn: Turn | None = None
    answer: Message | None = None  # What carried the answer to the parent, if not the tool call's result.
    encrypted_prompt: Message | None = None  # In place of `prompt`, where the log has it only as ciphertext.
    is_one_of_many: bool = False  # Its tool call starts several subagents, so only `child` tells which this is.


class ExecutionFacts(Entity):
    key: str  # Unique in its session. It stays the same as the log grows.
    agent_id: str | None = None
    name: str | None = None
    subagent_type: str | None = None
    is_partial: bool = False  # The log shows that it made more calls than it has.


class Execution(ExecutionFacts, kw_only=True):
    """One agent's run."""

    pool: MessagePool = msgspec.field(default_factory=MessagePool)
    turns: list[Turn] = []
    dispatches: list[Dispatch] = []
    children: list[Execution] = []

    def walk(self) -> Iterator[Execution]:
        """This execution and all below it, parents first."""
        pending = [self]
        while pending:
            execution = pending.pop()
            yield execution
            pending.extend(reversed(execution.children))


class ModelCost(Value):
    """One model's part of an `AgentCost`."""

    model: str
    cost: float
    usage: Usage
    web_searches: int = 0


class AgentCost(Value):
    """The agent's own running total for a session, in US dollars. It may include calls that the log lacks."""

    cost: float
    models: list[ModelCost] = []
    is_guess: bool = False  # The agent did not know the price of some model.
    as_of: int | None = None  # The time of the last record before it.


class PullRequest(Value):
    """As it was when the session first linked it."""

    url: str
    remote: str  # Of its repository. See `remotes.py`.
    branch: str | None = None
    linked_at: int | None = None


class Transcript(Entity):
    source: Source
    task_id: str
    root: Execution
    title: str | None = None
    project: str | None = None  # The folder that the agent worked in.
    git_branch: str | None = None  # The first.
    remote: str | None = None  # See `remotes.py`. Of a repository that has none, its main folder.
    seen_remote: str | None = None  # Only from a store, which may have lost the text that showed it.
    checkout: str | None = None  # The top folder of the working tree, if that is on this computer.
    pull_requests: list[PullRequest] = []
    agent_name: str | None = None  # Only where the source is a format that several agents write.
    agent_version: str | None = None
    forked_from: str | None = None  # The original's task id, where the log names it.
    created_at: int | None = None  # When this log began. Of two equal copies of a call, the older log's is charged.
    rewritten_at: int | None = None  # For a source that deletes undone turns: when it last changed this session.
    offered_skills: list[str] | None = None  # The skills that the model was told it could use.
    agent_cost: AgentCost | None = None
    skipped_lines: int = 0
    warnings: list[Problem] = []
    # For logs that are only appended to: by file, the id of each record in order. A turn's key must then be built
    # on one of these ids, as `id`, `prefix:id` or `id:number`.
    record_ids: dict[str, list[str]] = {}
