"""The tables. Their columns are the fields of the records in `analysis.graph`, which say what each one means.

`ids.py` says how a row's id is made.
"""

from __future__ import annotations

from typing import Any

from tortoise import fields
from tortoise.indexes import PartialIndex
from tortoise.models import Model

from turnlens.store.db.ids import number_of, session_id_of, sibling_id
from turnlens.store.db.tortoise_internals import WithoutComments


def _enum(**options: Any) -> Any:
    """A column for an enum. It is plain text, so that a new value needs no migration."""
    return fields.CharField(max_length=32, **options)


def _big(**options: Any) -> Any:
    return fields.BigIntField(**options)


def _optional_text() -> Any:
    return fields.TextField(null=True)


class SessionRow(Model, metaclass=WithoutComments):
    id: int = _big(primary_key=True)
    public_id: int = _big()
    task_id = fields.CharField(max_length=500, unique=True)
    source: str = _enum()
    status: str = _enum()
    has_prompt = fields.BooleanField()
    created_at: int | None = _big(null=True)
    rewritten_at: int | None = _big(null=True)
    start_time: int | None = _big(null=True)
    end_time: int | None = _big(null=True)
    duration_ms: int | None = _big(null=True)
    cost = fields.FloatField(null=True)
    total_tokens: int = _big()
    turn_count = fields.IntField()
    inherited_turn_count = fields.IntField()
    subagent_count = fields.IntField()
    skill_use_count = fields.IntField()
    error_count = fields.IntField()
    skipped_lines: int = _big()
    # What the store knows of it, beyond the log.
    # The id that its log gives it. Release 0.1.0 left it null, and could take a file's name for the `task_id`.
    log_id = fields.CharField(max_length=500, null=True, db_index=True)
    user_name: str | None = _optional_text()
    uploaded_by: str | None = _optional_text()
    fingerprint = fields.TextField()  # Of the files, the adapter and the options it was imported with.
    digest = fields.TextField()  # Of what the import produced.
    rewrite_count = fields.IntField(db_default=0)  # How often its rows were changed.
    imported_at: int = _big()
    last_used_at: int = _big()
    metadata_only = fields.BooleanField()
    masked_secret_count = fields.IntField(null=True)  # Null: secrets were kept.
    content_bytes: int = _big()  # Compressed, before any eviction.
    evicted = fields.BooleanField()
    model: str | None = _optional_text()
    project: str | None = _optional_text()
    repository: str | None = _optional_text()
    git_branch: str | None = _optional_text()
    agent_name: str | None = _optional_text()
    agent_version: str | None = _optional_text()
    forked_from: str | None = _optional_text()
    title: str | None = _optional_text()
    folded_text = fields.TextField()  # What the text filter looks in: the databases do not fold case alike.
    query: str | None = _optional_text()
    models: list[str] = fields.JSONField()
    analysis_version = fields.IntField(db_default=0)
    subjects_digest: int = _big(db_default=0)
    startup_sizes: dict[str, int] | None = fields.JSONField(null=True)
    offered_skills: list[str] | None = fields.JSONField(null=True)
    totals: dict[str, Any] = fields.JSONField()
    agent_cost: dict[str, Any] | None = fields.JSONField(null=True)
    warnings: list[dict[str, Any]] = fields.JSONField()

    class Meta:
        table = "sessions"
        # It is nearly always empty. Without it, every profile would read all sessions to learn that.
        indexes = (PartialIndex(fields=("id",), name="idx_sessions_not_analysed", condition={"analysis_version": 0}),)


class NumberedRow(Model, metaclass=WithoutComments):
    id: int = _big(primary_key=True)

    class Meta:
        abstract = True

    @property
    def session_id(self) -> int:
        return session_id_of(self.id)

    @property
    def no(self) -> int:
        return number_of(self.id)

    def id_of(self, no: int) -> int:
        """The id of this session's row with that number, in any table."""
        return sibling_id(self.id, no)


class ExecutionRow(NumberedRow):
    public_id: int = _big(db_index=True)
    key = fields.TextField()
    parent_no = fields.IntField(null=True)
    depth = fields.IntField()
    agent_id: str | None = _optional_text()
    name: str | None = _optional_text()
    subagent_type: str | None = _optional_text()
    first_message_no = fields.IntField()
    end_message_no = fields.IntField()
    first_turn_no = fields.IntField()
    end_turn_no = fields.IntField()
    result_no = fields.IntField(null=True)
    model: str | None = _optional_text()
    status: str = _enum()
    start_time: int | None = _big(null=True)
    end_time: int | None = _big(null=True)
    duration_ms: int | None = _big(null=True)
    largest_call_no = fields.IntField(null=True)
    totals: dict[str, Any] = fields.JSONField()
    subtree_totals: dict[str, Any] = fields.JSONField()
    costs: list[Any] = fields.JSONField()
    time: dict[str, Any] | None = fields.JSONField(null=True)

    class Meta:
        table = "executions"


class TurnRow(NumberedRow):
    public_id: int = _big(db_index=True)
    key: int = _big()
    execution_no = fields.IntField()
    turn_index = fields.IntField()
    exchange_index = fields.IntField()
    role: str = _enum()
    kind: str = _enum()
    message_no = fields.IntField()
    created_at: int | None = _big(null=True)
    completed_at: int | None = _big(null=True)
    copied = fields.BooleanField()
    undone = fields.BooleanField()
    inherited = fields.BooleanField()
    first_tool_call_no = fields.IntField()
    tool_call_count = fields.IntField()
    nested_call_count = fields.IntField(db_default=0)
    tool_error_count = fields.IntField()
    skill_use_count = fields.IntField()
    purpose: str | None = _enum(null=True)
    latency_ms: int | None = _big(null=True)
    time_to_first_token_ms: int | None = _big(null=True)
    input_tokens: int = _big()
    output_tokens: int = _big()
    reasoning_tokens: int | None = _big(null=True)
    cache_read_tokens: int = _big()
    cache_write_tokens: int = _big()
    cache_write_1h_tokens: int = _big()
    prompt_tokens: int | None = _big(null=True)
    total_tokens: int | None = _big(null=True)
    output_is_lower_bound = fields.BooleanField()
    corrected_output_tokens: int | None = _big(null=True)
    is_batch = fields.BooleanField(db_default=False)
    output_in_remainder = fields.BooleanField(db_default=False)
    web_search_count: int = _big()
    logged_cost = fields.FloatField(null=True)
    fallback_cost = fields.FloatField(null=True)
    cost = fields.FloatField(null=True)
    price_source: str | None = _enum(null=True)
    long_context = fields.BooleanField(db_default=False)
    logged_context_window: int | None = _big(null=True)
    context_window: int | None = _big(null=True)
    context_provenance: str | None = _enum(null=True)
    capture_state: str | None = _enum(null=True)
    tools_no = fields.IntField(null=True)
    system_no = fields.IntField(null=True)
    options_no = fields.IntField(null=True)
    previous_call_no = fields.IntField(null=True)
    unlogged_tokens: int | None = _big(null=True)
    startup_tokens: int = _big(db_default=0)
    history_tokens: int = _big(db_default=0)
    dropped_reasoning_tokens: int = _big(db_default=0)
    rebuild_tokens: int | None = _big(null=True)
    rebuild_extra_cost = fields.FloatField(null=True)
    rebuild_cause: str | None = _enum(null=True)
    rebuild_place: str | None = _enum(null=True)
    rebuild_message_no = fields.IntField(null=True)
    temperature = fields.FloatField(null=True)
    max_tokens: int | None = _big(null=True)
    model: str | None = _optional_text()
    provider: str | None = _optional_text()
    speed: str | None = _optional_text()
    region: str | None = _optional_text()
    effort: str | None = _optional_text()
    cache_miss_reason: str | None = _optional_text()
    finish_reason: str | None = _optional_text()
    record_id = fields.TextField()
    response_id: str | None = _optional_text()
    error: str | None = _optional_text()
    context_note: str | None = _optional_text()
    content_summary = fields.TextField()
    typed_text: str | None = _optional_text()
    rates: list[float] | None = fields.JSONField(null=True)
    runs: list[list[int]] | None = fields.JSONField(null=True)
    attempts: list[dict[str, Any]] | None = fields.JSONField(null=True)

    class Meta:
        table = "turns"
        indexes = (("key", "inherited"),)  # A turn's owner is found without reading its other copies.


class MessageRow(NumberedRow):
    execution_no = fields.IntField()
    role: str = _enum()
    category: str = _enum()
    state: str = _enum()
    byte_count: int = _big()
    image_count = fields.IntField()
    token_count: int = _big()
    reasoning_tokens: int = _big()
    measured = fields.BooleanField()
    turn_no = fields.IntField(null=True)
    tool_call_no = fields.IntField(null=True)
    stands_for_no = fields.IntField(null=True)
    duplicate_of_no = fields.IntField(null=True)
    first_call_no = fields.IntField(null=True)
    call_count = fields.IntField()
    carrying_cost = fields.FloatField(null=True)
    digest: int = _big()
    pack_no = fields.IntField(null=True)
    pack_start = fields.IntField(null=True)
    pack_end = fields.IntField(null=True)
    indexed = fields.BooleanField()
    blob = fields.CharField(max_length=64, null=True)
    label: str | None = _optional_text()
    preview = fields.TextField()
    is_startup = fields.BooleanField(db_default=False)
    pieces: list[list[int]] | None = fields.JSONField(null=True)
    arrived_tokens: int = _big(db_default=0)
    arrivals: list[list[int]] | None = fields.JSONField(null=True)

    class Meta:
        table = "messages"


class ToolCallRow(NumberedRow):
    turn_no = fields.IntField()
    turn_public_id: int = _big()
    position = fields.IntField()
    execution_no = fields.IntField()
    state: str = _enum()
    error_kind: str | None = _enum(null=True)
    exit_code = fields.IntField(null=True)
    result_no = fields.IntField(null=True)
    bridge_no = fields.IntField(null=True)
    nested_count = fields.IntField(db_default=0)
    parent_no = fields.IntField(null=True)
    arguments_no = fields.IntField(null=True)
    started_at: int | None = _big(null=True)
    ended_at: int | None = _big(null=True)
    duration_ms: int | None = _big(null=True)
    inherited = fields.BooleanField()
    result_tokens: int | None = _big(null=True)
    carrying_cost = fields.FloatField(null=True)
    tool_name = fields.TextField()
    mcp_server: str | None = _optional_text()
    tool_call_id = fields.TextField()
    args_preview = fields.TextField()
    result_preview: str | None = _optional_text()
    subject_nos: list[int] | None = fields.JSONField(null=True)
    access: str | None = _enum(null=True)
    action_is_logged = fields.BooleanField(db_default=False)

    class Meta:
        table = "tool_calls"


class SkillEventRow(NumberedRow):
    turn_no = fields.IntField()
    execution_no = fields.IntField()
    event_type: str = _enum()
    is_use = fields.BooleanField()
    trigger: str | None = _enum(null=True)
    success = fields.BooleanField(null=True)
    occurred_at: int | None = _big(null=True)
    duration_ms: int | None = _big(null=True)
    tool_call_no = fields.IntField(null=True)
    body_no = fields.IntField(null=True)
    body_share = fields.FloatField(null=True)
    inherited = fields.BooleanField()
    token_count: int | None = _big(null=True)
    carrying_cost = fields.FloatField(null=True)
    skill_name = fields.TextField()
    version: str | None = _optional_text()
    arguments: str | None = _optional_text()

    class Meta:
        table = "skill_events"


class BridgeRow(NumberedRow):
    public_id: int = _big()
    status: str = _enum()
    background = fields.BooleanField()
    dispatch_execution_no = fields.IntField()
    dispatch_turn_no = fields.IntField(null=True)
    tool_call_no = fields.IntField(null=True)
    dispatch_no = fields.IntField(null=True)
    dispatched_at: int | None = _big(null=True)
    response_execution_no = fields.IntField(null=True)
    first_turn_no = fields.IntField(null=True)
    last_turn_no = fields.IntField(null=True)
    response_no = fields.IntField(null=True)
    responded_at: int | None = _big(null=True)
    latency_ms: int | None = _big(null=True)
    answer_no = fields.IntField(null=True)
    receiving_turn_no = fields.IntField(null=True)
    subagent_type: str | None = _optional_text()
    description: str | None = _optional_text()
    dispatch_preview: str | None = _optional_text()
    response_preview: str | None = _optional_text()
    totals: dict[str, Any] | None = fields.JSONField(null=True)

    class Meta:
        table = "bridges"


class SliceRow(NumberedRow):
    quarter: int | None = _big(null=True)
    model: str | None = _optional_text()
    subagent_type: str | None = _optional_text()
    input_tokens: int = _big()
    output_tokens: int = _big()
    reasoning_tokens: int | None = _big(null=True)
    cache_read_tokens: int = _big()
    cache_write_tokens: int = _big()
    cache_write_1h_tokens: int = _big()
    cost = fields.FloatField(null=True)
    turn_count = fields.IntField()
    prompt_count = fields.IntField()
    llm_call_count = fields.IntField()
    lower_bound_call_count = fields.IntField()
    unpriced_call_count = fields.IntField()
    failed_call_count = fields.IntField()
    retry_count = fields.IntField()
    tool_call_count = fields.IntField()
    tool_error_count = fields.IntField()
    skill_use_count = fields.IntField()
    rebuild_count = fields.IntField()
    rebuild_tokens: int = _big()
    rebuild_extra_cost = fields.FloatField(null=True)
    first_token_ms: int = _big()
    first_token_count = fields.IntField()
    generated_tokens: int = _big()
    generating_ms: int = _big()
    estimated_call_count = fields.IntField(db_default=0)
    no_usage_call_count = fields.IntField(db_default=0)
    missing_trace_count = fields.IntField(null=True)  # Null: stored by 0.1.0, which did not count them.
    long_context_call_count = fields.IntField(db_default=0)
    uncounted_output_tokens: int = _big(db_default=0)
    uncounted_output_cost = fields.FloatField(null=True)

    class Meta:
        table = "slices"


class SubjectRow(NumberedRow):
    key: int = _big()
    kind: str = _enum()
    in_repository = fields.BooleanField()
    name = fields.TextField()

    class Meta:
        table = "subjects"


class BucketRow(NumberedRow):
    lane = fields.IntField()
    quarter: int | None = _big(null=True)
    token_price = fields.FloatField()
    call_count = fields.IntField()

    class Meta:
        table = "buckets"


class SubjectCostRow(NumberedRow):
    subject_key: int = _big()
    subject_no = fields.IntField()
    kind: str = _enum()
    evidence: str = _enum()
    unused = fields.BooleanField()
    cost = fields.FloatField(null=True)
    tokens: int = _big()
    added_tokens: int = _big()
    use_count = fields.IntField()
    read_count = fields.IntField()
    reread_count = fields.IntField()
    edit_count = fields.IntField()
    model: str | None = _optional_text()
    series: list[list[float]] | None = fields.JSONField(null=True)

    class Meta:
        table = "subject_costs"


class ToolSumRow(NumberedRow):
    quarter: int | None = _big(null=True)
    tool_name = fields.TextField()
    mcp_server: str | None = _optional_text()
    call_count = fields.IntField()
    failure_count = fields.IntField()
    result_tokens: int = _big()
    carrying_cost = fields.FloatField(null=True)
    durations: str | None = _optional_text()

    class Meta:
        table = "tool_sums"


class WeekRow(Model, metaclass=WithoutComments):
    """A week whose sessions are added up in `weekly_subjects`."""

    id: int = _big(primary_key=True)  # Counted from 1970.
    stamp: int = _big()
    kinds = fields.TextField()  # JSON: the cost and tokens of each kind of subject, by quarter of an hour.

    class Meta:
        table = "weeks"


class WeeklySubjectRow(Model, metaclass=WithoutComments):
    id: int = _big(primary_key=True)
    week: int = _big(db_index=True)
    subject_key: int = _big()
    kind: str = _enum()
    subject_id: int = _big()
    session_count: int = _big()
    startup_cost = fields.FloatField(null=True)
    inferred_cost = fields.FloatField(null=True)
    unused_cost = fields.FloatField(null=True)
    unused_tokens: int | None = _big(null=True)
    unused_session_count: int = _big()
    cost = fields.FloatField(null=True)
    tokens: int = _big()
    added_tokens: int = _big()
    use_count: int = _big()
    read_count: int = _big()
    reread_count: int = _big()
    edit_count: int = _big()

    class Meta:
        table = "weekly_subjects"


class PackRow(NumberedRow):
    """Some of one session's message bodies, compressed together."""

    codec: str = _enum()
    size: int = _big()
    data = fields.BinaryField()

    class Meta:
        table = "packs"


class BlobRow(Model, metaclass=WithoutComments):
    """A body that recurs across sessions, or an image, kept once under its SHA-256."""

    digest = fields.CharField(max_length=64, primary_key=True)
    codec: str = _enum()
    media_type: str | None = _optional_text()  # Set on images.
    size: int = _big()
    data = fields.BinaryField()

    class Meta:
        table = "blobs"


class BlobUseRow(NumberedRow):
    digest = fields.CharField(max_length=64, db_index=True)

    class Meta:
        table = "blob_uses"


class LogContentsRow(NumberedRow):
    """Which records of its log a session was made from, as one chunk of an encoded `LogContents`."""

    data = fields.BinaryField()

    class Meta:
        table = "log_contents"


class DeletionRow(Model, metaclass=WithoutComments):
    """A session that a person deleted, which stays out until it is imported by name."""

    task_id = fields.CharField(max_length=500, primary_key=True)
    deleted_at: int = _big()

    class Meta:
        table = "deletions"


class EventRow(Model, metaclass=WithoutComments):
    """Recent news for subscriptions, which is how a server hears of another process's work."""

    id: int = _big(primary_key=True)
    kind: str = _enum()
    payload: dict[str, Any] = fields.JSONField()

    class Meta:
        table = "events"


class StateRow(Model, metaclass=WithoutComments):
    """The store's own state, in one row. Every write begins by updating it, which makes writers take turns."""

    id = fields.IntField(primary_key=True)
    revision: int = _big()
    needs_scrub = fields.BooleanField()  # Text was removed, and its traces may not have been yet.
    priced_with: str | None = _optional_text()  # A digest of the prices that unpriced calls were last offered.

    class Meta:
        table = "store_state"
