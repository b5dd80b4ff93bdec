"""The tables. A session's records lie in `records`. Its other rows repeat what SQL needs: see `encode/rows.py`.

`ids.py` says how a row's id is made.
"""

from __future__ import annotations

from typing import Any

from tortoise import fields
from tortoise.models import Model

from turnlens.analysis.graph import Numbered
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
    user_name: str | None = _optional_text()
    uploaded_by: str | None = _optional_text()
    digest = fields.TextField()  # Of what the import produced. Evicting text changes it.
    rewrite_count = fields.IntField(db_default=0)  # How often its rows were changed.
    imported_at: int = _big()
    last_used_at: int = _big()
    metadata_only = fields.BooleanField()
    masked_secret_count = fields.IntField(null=True)  # Null: secrets were kept.
    content_bytes: int = _big()  # Compressed, before any eviction.
    evicted = fields.BooleanField()
    repository: str | None = _optional_text()  # With the next two, its `Filing`.
    repository_name: str | None = _optional_text()
    subfolder = fields.TextField(db_default="")
    is_indexed = fields.BooleanField(db_default=True, db_index=True)  # Its text is in the search index.
    model: str | None = _optional_text()
    project: str | None = _optional_text()
    folder: str | None = _optional_text()
    checkout: str | None = _optional_text()
    remote: str | None = _optional_text()
    seen_remote: str | None = _optional_text()
    pull_requests: list[dict[str, Any]] = fields.JSONField(db_default=[])
    git_branch: str | None = _optional_text()
    agent_name: str | None = _optional_text()
    agent_version: str | None = _optional_text()
    forked_from: str | None = _optional_text()
    title: str | None = _optional_text()
    folded_text = fields.TextField()  # What the text filter looks in: the databases do not fold case alike.
    query: str | None = _optional_text()
    models: list[str] = fields.JSONField()
    analysis_version = fields.IntField(db_default=0)
    startup_sizes: dict[str, int] | None = fields.JSONField(null=True)
    compaction_sizes: list[list[int]] | None = fields.JSONField(null=True)
    offered_skills: list[str] | None = fields.JSONField(null=True)
    totals: dict[str, Any] = fields.JSONField()
    agent_cost: dict[str, Any] | None = fields.JSONField(null=True)
    warnings: list[dict[str, Any]] = fields.JSONField()

    class Meta:
        table = "sessions"


class NumberedRow(Model, Numbered, metaclass=WithoutComments):
    id: int = _big(primary_key=True)

    class Meta:
        abstract = True


class RecordsRow(NumberedRow):
    """One chunk of a session's records of one kind."""

    data = fields.BinaryField()

    class Meta:
        table = "records"


class ExecutionRow(NumberedRow):
    public_id: int = _big(db_index=True)

    class Meta:
        table = "executions"


class TurnRow(NumberedRow):
    public_id: int = _big(db_index=True)
    shared_key: int = _big()
    inherited = fields.BooleanField()
    copied = fields.BooleanField()
    output_in_remainder = fields.BooleanField()
    execution_no = fields.IntField()
    turn_index = fields.IntField()
    kind: str = _enum()
    cell_no = fields.IntField(null=True)
    created_at: int | None = _big(null=True)
    model: str | None = _optional_text()
    provider: str | None = _optional_text()
    price_source: str | None = _enum(null=True)
    cost = fields.FloatField(null=True)
    total_tokens: int | None = _big(null=True)
    latency_ms: int | None = _big(null=True)
    has_errors = fields.BooleanField()
    tool_call_count = fields.IntField()
    skill_use_count = fields.IntField()
    rebuild_tokens: int | None = _big(null=True)
    rebuild_extra_cost = fields.FloatField(null=True)
    rebuild_cause: str | None = _enum(null=True)

    class Meta:
        table = "turns"
        indexes = (("shared_key", "inherited"),)  # A turn's owner is found without reading its other copies.


class MessageRow(NumberedRow):
    """Where a text lies, for searching. A message that never had any has no row."""

    turn_no = fields.IntField(null=True)
    tool_call_no = fields.IntField(null=True)
    role: str = _enum()
    category: str = _enum()
    byte_count: int = _big()
    digest: int = _big()
    searchable = fields.BooleanField()
    pack_no = fields.IntField(null=True)
    pack_start = fields.IntField(null=True)
    pack_end = fields.IntField(null=True)
    blob = fields.CharField(max_length=64, null=True)

    class Meta:
        table = "messages"


class ToolCallRow(NumberedRow):
    turn_no = fields.IntField()
    execution_no = fields.IntField()
    parent_no = fields.IntField(null=True)
    name = fields.TextField()
    state: str = _enum()
    outcome: str = _enum()
    inherited = fields.BooleanField()
    duration_ms: int | None = _big(null=True)
    time_ms: int = _big()
    result_tokens: int | None = _big(null=True)
    carrying_cost = fields.FloatField(null=True)

    class Meta:
        table = "tool_calls"


class SkillEventRow(NumberedRow):
    turn_no = fields.IntField()
    name = fields.TextField()
    version: str | None = _optional_text()
    at: int | None = _big(null=True)
    sections: str | None = _optional_text()
    is_use = fields.BooleanField()
    run_version: str | None = _optional_text()
    is_attributed = fields.BooleanField()
    failure: str | None = _optional_text()
    success = fields.BooleanField(null=True)
    inherited = fields.BooleanField()
    token_count: int | None = _big(null=True)
    carrying_cost = fields.FloatField(null=True)

    class Meta:
        table = "skill_events"


class BridgeRow(NumberedRow):
    public_id: int = _big()

    class Meta:
        table = "bridges"


class SubjectRow(NumberedRow):
    kind: str = _enum()
    name = fields.TextField()
    in_repository = fields.BooleanField()

    class Meta:
        table = "subjects"


class TotalsRow(NumberedRow):
    """The ledger's measures of turns, as in `Totals`, with the dimensions that every table of them has."""

    model: str | None = _optional_text()
    subagent_type: str | None = _optional_text()
    model_ms: int = _big()
    retry_ms: int = _big()
    tool_ms: int = _big()
    running_or_waiting_ms: int = _big()
    waiting_ms: int = _big()
    inferred_waiting_ms: int = _big()
    hook_ms: int = _big()
    subagent_ms: int = _big()
    unknown_ms: int = _big()
    idle_ms: int = _big()
    untimed_call_count = fields.IntField()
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
    tool_failure_count = fields.IntField()
    tool_refusal_count = fields.IntField()
    skill_use_count = fields.IntField()
    rebuild_count = fields.IntField()
    rebuild_tokens: int = _big()
    rebuild_extra_cost = fields.FloatField(null=True)
    first_token_ms: int = _big()
    first_token_count = fields.IntField()
    generated_tokens: int = _big()
    generating_ms: int = _big()
    estimated_call_count = fields.IntField()
    no_usage_call_count = fields.IntField()
    missing_trace_count = fields.IntField()
    gap_count = fields.IntField()
    remainder_count = fields.IntField()
    long_context_call_count = fields.IntField()
    compaction_count = fields.IntField()
    startup_tokens: int = _big()
    duplicate_tokens: int = _big()
    superseded_tokens: int = _big()
    changed_since_tokens: int = _big()
    duplicate_cost = fields.FloatField()
    superseded_cost = fields.FloatField()
    changed_since_cost = fields.FloatField()
    uncounted_output_tokens: int = _big()
    uncounted_output_cost = fields.FloatField(null=True)

    class Meta:
        abstract = True


class CellRow(TotalsRow):
    """The ledger's other dimensions, as in `Cell`."""

    execution_no = fields.IntField()
    quarter: int | None = _big(null=True)
    branch: str | None = _optional_text()
    pull_request: str | None = _optional_text()
    prompt_band = fields.IntField(null=True)
    skill_event_no = fields.IntField(null=True)

    class Meta:
        table = "cells"
        indexes = (("branch", "pull_request"),)


class SessionTotalsRow(TotalsRow):
    """A roll-up of `cells`."""

    class Meta:
        table = "session_totals"


class AmountRow(NumberedRow):
    kind: str = _enum()
    cost = fields.FloatField(null=True)
    tokens: int = _big()

    class Meta:
        abstract = True


class FiguresRow(AmountRow):
    """The ledger's measures of a subject, as in `SubjectFigures`."""

    subject_key: int = _big()
    added_tokens: int = _big()
    use_count: int = _big()
    read_count: int = _big()
    reread_count: int = _big()
    edit_count: int = _big()
    startup_cost = fields.FloatField()
    inferred_cost = fields.FloatField()
    unused_cost = fields.FloatField()
    unused_tokens: int = _big()
    time_ms: int = _big()
    run_ms: int | None = _big(null=True)
    waiting_ms: int = _big()
    failure_count: int = _big()

    class Meta:
        abstract = True


class SubjectEntryRow(FiguresRow):
    cell_no = fields.IntField()
    subject_no = fields.IntField()

    class Meta:
        table = "subject_entries"


class ToolSumsRow(NumberedRow):
    tool_name: str | None = _optional_text()
    mcp_server: str | None = _optional_text()
    call_count = fields.IntField()
    failure_count = fields.IntField()
    refusal_count = fields.IntField()
    result_tokens: int = _big()
    carrying_cost = fields.FloatField(null=True)
    run_ms: int | None = _big(null=True)
    running_or_waiting_ms: int = _big()
    waiting_ms: int = _big()
    unclear_count = fields.IntField()
    failure_cost = fields.FloatField(null=True)
    failure_ms: int = _big()
    durations: str | None = _optional_text()
    run_times: str | None = _optional_text()

    class Meta:
        abstract = True


class ToolEntryRow(ToolSumsRow):
    execution_no = fields.IntField()
    cell_no = fields.IntField(null=True)
    quarter: int | None = _big(null=True)
    kind: str | None = _enum(null=True)
    action: str | None = _optional_text()
    failure: str | None = _optional_text()
    last_failed_no = fields.IntField(null=True)

    class Meta:
        table = "tool_entries"


class SessionToolRow(ToolSumsRow):
    """A roll-up of `tool_entries`."""

    class Meta:
        table = "session_tools"


class ReadingRow(Model, metaclass=WithoutComments):
    """As in `PlanReading`."""

    id: int = _big(primary_key=True)
    at: int = _big()
    length_minutes = fields.IntField(null=True)
    resets_at: int | None = _big(null=True)
    used_percent = fields.FloatField(null=True)
    is_refusal = fields.BooleanField()
    allowance: str | None = _optional_text()

    class Meta:
        abstract = True


class PlanReadingRow(ReadingRow):
    """One from a session's log. Its id is made as a `NumberedRow`'s is."""

    class Meta:
        table = "plan_readings"


class StatusReadingRow(ReadingRow):
    """One that Claude Code gave its status line, or printed. It is in no log. Its id is a digest of it."""

    user_name: str | None = _optional_text()

    class Meta:
        table = "status_readings"


class CellKindRow(AmountRow):
    """A roll-up of `subject_entries`."""

    cell_no = fields.IntField()

    class Meta:
        table = "cell_kinds"


class SubjectSumRow(FiguresRow):
    subject_id: int = _big()
    session_count: int = _big()
    unused_session_count: int = _big()

    class Meta:
        abstract = True


class SessionSubjectRow(SubjectSumRow):
    """A roll-up of `subject_entries`."""

    class Meta:
        table = "session_subjects"


class WeekSubjectRow(SubjectSumRow):
    """A roll-up of `session_subjects`, by the week in which each session began."""

    week: int = _big(db_index=True)

    class Meta:
        table = "week_subjects"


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


class LogRow(Model, metaclass=WithoutComments):
    """A log that the store has met, and what became of it."""

    log_id = fields.CharField(max_length=600, primary_key=True)
    session_id: int | None = _big(null=True, db_index=True)  # Null: a person deleted its session.
    is_part = fields.BooleanField()  # It is not its session's main log.
    parent_id = fields.CharField(max_length=600, null=True, db_index=True)  # Of a subagent's log.
    fingerprint: str | None = _optional_text()  # Of its files and the code that read them, at its last import.

    class Meta:
        table = "logs"


class SignOutRow(Model, metaclass=WithoutComments):
    """A pass that was signed out. It is refused until it would have expired."""

    pass_id = fields.CharField(max_length=64, primary_key=True)
    expires_at: int = _big()

    class Meta:
        table = "sign_outs"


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
    filed_with: str | None = _optional_text()  # The names of repositories that were last applied.
    analysed_with = fields.IntField(db_default=0)  # The `ANALYSIS_VERSION` of the last upgrade that finished.

    class Meta:
        table = "store_state"
