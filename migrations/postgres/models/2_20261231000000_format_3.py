from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
-- The wide rows are set aside for turnlens.upgrade.format_2, which turns them into records and drops the tables.
DROP INDEX "idx_executions_public__28ae22";
DROP INDEX "idx_turns_public__2d8256";
DROP INDEX "idx_turns_key_2ca9c2";
DROP INDEX "idx_sessions_not_analysed";
DROP INDEX "idx_sessions_log_id_ab98fe";
ALTER TABLE "executions" RENAME TO "format_2_executions";
ALTER INDEX "executions_pkey" RENAME TO "format_2_executions_pkey";
ALTER SEQUENCE "executions_id_seq" RENAME TO "format_2_executions_id_seq";
ALTER TABLE "turns" RENAME TO "format_2_turns";
ALTER INDEX "turns_pkey" RENAME TO "format_2_turns_pkey";
ALTER SEQUENCE "turns_id_seq" RENAME TO "format_2_turns_id_seq";
ALTER TABLE "messages" RENAME TO "format_2_messages";
ALTER INDEX "messages_pkey" RENAME TO "format_2_messages_pkey";
ALTER SEQUENCE "messages_id_seq" RENAME TO "format_2_messages_id_seq";
ALTER TABLE "tool_calls" RENAME TO "format_2_tool_calls";
ALTER INDEX "tool_calls_pkey" RENAME TO "format_2_tool_calls_pkey";
ALTER SEQUENCE "tool_calls_id_seq" RENAME TO "format_2_tool_calls_id_seq";
ALTER TABLE "skill_events" RENAME TO "format_2_skill_events";
ALTER INDEX "skill_events_pkey" RENAME TO "format_2_skill_events_pkey";
ALTER SEQUENCE "skill_events_id_seq" RENAME TO "format_2_skill_events_id_seq";
ALTER TABLE "bridges" RENAME TO "format_2_bridges";
ALTER INDEX "bridges_pkey" RENAME TO "format_2_bridges_pkey";
ALTER SEQUENCE "bridges_id_seq" RENAME TO "format_2_bridges_id_seq";
ALTER TABLE "subjects" RENAME TO "format_2_subjects";
ALTER INDEX "subjects_pkey" RENAME TO "format_2_subjects_pkey";
ALTER SEQUENCE "subjects_id_seq" RENAME TO "format_2_subjects_id_seq";
DROP TABLE "slices";
DROP TABLE "buckets";
DROP TABLE "subject_costs";
DROP TABLE "weekly_subjects";
DROP TABLE "weeks";
DROP TABLE "tool_sums";

CREATE TABLE "bridges" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "public_id" BIGINT NOT NULL
);
CREATE TABLE "cell_kinds" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "kind" VARCHAR(32) NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "cell_no" INT NOT NULL
);
CREATE TABLE "cells" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "execution_no" INT NOT NULL,
    "quarter" BIGINT,
    "model" TEXT,
    "subagent_type" TEXT,
    "branch" TEXT,
    "pull_request" TEXT,
    "prompt_band" INT,
    "skill_event_no" INT,
    "model_ms" BIGINT NOT NULL,
    "retry_ms" BIGINT NOT NULL,
    "tool_ms" BIGINT NOT NULL,
    "running_or_waiting_ms" BIGINT NOT NULL,
    "waiting_ms" BIGINT NOT NULL,
    "inferred_waiting_ms" BIGINT NOT NULL,
    "hook_ms" BIGINT NOT NULL,
    "subagent_ms" BIGINT NOT NULL,
    "unknown_ms" BIGINT NOT NULL,
    "idle_ms" BIGINT NOT NULL,
    "untimed_call_count" INT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "reasoning_tokens" BIGINT,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost" DOUBLE PRECISION,
    "turn_count" INT NOT NULL,
    "prompt_count" INT NOT NULL,
    "llm_call_count" INT NOT NULL,
    "lower_bound_call_count" INT NOT NULL,
    "unpriced_call_count" INT NOT NULL,
    "failed_call_count" INT NOT NULL,
    "retry_count" INT NOT NULL,
    "tool_call_count" INT NOT NULL,
    "tool_error_count" INT NOT NULL,
    "tool_failure_count" INT NOT NULL,
    "tool_refusal_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "rebuild_count" INT NOT NULL,
    "rebuild_tokens" BIGINT NOT NULL,
    "rebuild_extra_cost" DOUBLE PRECISION,
    "first_token_ms" BIGINT NOT NULL,
    "first_token_count" INT NOT NULL,
    "generated_tokens" BIGINT NOT NULL,
    "generating_ms" BIGINT NOT NULL,
    "estimated_call_count" INT NOT NULL,
    "no_usage_call_count" INT NOT NULL,
    "missing_trace_count" INT NOT NULL,
    "gap_count" INT NOT NULL,
    "remainder_count" INT NOT NULL,
    "long_context_call_count" INT NOT NULL,
    "compaction_count" INT NOT NULL,
    "startup_tokens" BIGINT NOT NULL,
    "duplicate_tokens" BIGINT NOT NULL,
    "superseded_tokens" BIGINT NOT NULL,
    "changed_since_tokens" BIGINT NOT NULL,
    "duplicate_cost" DOUBLE PRECISION NOT NULL,
    "superseded_cost" DOUBLE PRECISION NOT NULL,
    "changed_since_cost" DOUBLE PRECISION NOT NULL,
    "uncounted_output_tokens" BIGINT NOT NULL,
    "uncounted_output_cost" DOUBLE PRECISION
);
CREATE INDEX "idx_cells_branch_2aff81" ON "cells" ("branch", "pull_request");
CREATE TABLE "executions" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "public_id" BIGINT NOT NULL
);
CREATE INDEX "idx_executions_public__28ae22" ON "executions" ("public_id");
CREATE TABLE "logs" (
    "log_id" VARCHAR(600) NOT NULL PRIMARY KEY,
    "session_id" BIGINT,
    "is_part" BOOL NOT NULL,
    "parent_id" VARCHAR(600),
    "fingerprint" TEXT
);
CREATE INDEX "idx_logs_session_69ce37" ON "logs" ("session_id");
CREATE INDEX "idx_logs_parent__7c1fca" ON "logs" ("parent_id");
CREATE TABLE "messages" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "turn_no" INT,
    "tool_call_no" INT,
    "role" VARCHAR(32) NOT NULL,
    "category" VARCHAR(32) NOT NULL,
    "byte_count" BIGINT NOT NULL,
    "digest" BIGINT NOT NULL,
    "searchable" BOOL NOT NULL,
    "pack_no" INT,
    "pack_start" INT,
    "pack_end" INT,
    "blob" VARCHAR(64)
);
CREATE TABLE "plan_readings" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "at" BIGINT NOT NULL,
    "length_minutes" INT,
    "resets_at" BIGINT,
    "used_percent" DOUBLE PRECISION,
    "is_refusal" BOOL NOT NULL,
    "allowance" TEXT
);
CREATE TABLE "records" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "data" BYTEA NOT NULL
);
ALTER TABLE "sessions" ADD "repository_name" TEXT;
ALTER TABLE "sessions" ADD "subfolder" TEXT NOT NULL DEFAULT '';
ALTER TABLE "sessions" ADD "is_indexed" BOOL NOT NULL DEFAULT True;
ALTER TABLE "sessions" ADD "folder" TEXT;
ALTER TABLE "sessions" ADD "checkout" TEXT;
ALTER TABLE "sessions" ADD "remote" TEXT;
ALTER TABLE "sessions" ADD "seen_remote" TEXT;
ALTER TABLE "sessions" ADD "pull_requests" JSONB NOT NULL DEFAULT '[]';
ALTER TABLE "sessions" ADD "compaction_sizes" JSONB;
CREATE INDEX "idx_sessions_is_inde_89c9c1" ON "sessions" ("is_indexed");
CREATE TABLE "session_subjects" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "kind" VARCHAR(32) NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" BIGINT NOT NULL,
    "read_count" BIGINT NOT NULL,
    "reread_count" BIGINT NOT NULL,
    "edit_count" BIGINT NOT NULL,
    "startup_cost" DOUBLE PRECISION NOT NULL,
    "inferred_cost" DOUBLE PRECISION NOT NULL,
    "unused_cost" DOUBLE PRECISION NOT NULL,
    "unused_tokens" BIGINT NOT NULL,
    "time_ms" BIGINT NOT NULL,
    "run_ms" BIGINT,
    "waiting_ms" BIGINT NOT NULL,
    "failure_count" BIGINT NOT NULL,
    "subject_id" BIGINT NOT NULL,
    "session_count" BIGINT NOT NULL,
    "unused_session_count" BIGINT NOT NULL
);
CREATE TABLE "session_tools" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "tool_name" TEXT,
    "mcp_server" TEXT,
    "call_count" INT NOT NULL,
    "failure_count" INT NOT NULL,
    "refusal_count" INT NOT NULL,
    "result_tokens" BIGINT NOT NULL,
    "carrying_cost" DOUBLE PRECISION,
    "run_ms" BIGINT,
    "running_or_waiting_ms" BIGINT NOT NULL,
    "waiting_ms" BIGINT NOT NULL,
    "unclear_count" INT NOT NULL,
    "failure_cost" DOUBLE PRECISION,
    "failure_ms" BIGINT NOT NULL,
    "durations" TEXT,
    "run_times" TEXT
);
CREATE TABLE "session_totals" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "model" TEXT,
    "subagent_type" TEXT,
    "model_ms" BIGINT NOT NULL,
    "retry_ms" BIGINT NOT NULL,
    "tool_ms" BIGINT NOT NULL,
    "running_or_waiting_ms" BIGINT NOT NULL,
    "waiting_ms" BIGINT NOT NULL,
    "inferred_waiting_ms" BIGINT NOT NULL,
    "hook_ms" BIGINT NOT NULL,
    "subagent_ms" BIGINT NOT NULL,
    "unknown_ms" BIGINT NOT NULL,
    "idle_ms" BIGINT NOT NULL,
    "untimed_call_count" INT NOT NULL,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "reasoning_tokens" BIGINT,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost" DOUBLE PRECISION,
    "turn_count" INT NOT NULL,
    "prompt_count" INT NOT NULL,
    "llm_call_count" INT NOT NULL,
    "lower_bound_call_count" INT NOT NULL,
    "unpriced_call_count" INT NOT NULL,
    "failed_call_count" INT NOT NULL,
    "retry_count" INT NOT NULL,
    "tool_call_count" INT NOT NULL,
    "tool_error_count" INT NOT NULL,
    "tool_failure_count" INT NOT NULL,
    "tool_refusal_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "rebuild_count" INT NOT NULL,
    "rebuild_tokens" BIGINT NOT NULL,
    "rebuild_extra_cost" DOUBLE PRECISION,
    "first_token_ms" BIGINT NOT NULL,
    "first_token_count" INT NOT NULL,
    "generated_tokens" BIGINT NOT NULL,
    "generating_ms" BIGINT NOT NULL,
    "estimated_call_count" INT NOT NULL,
    "no_usage_call_count" INT NOT NULL,
    "missing_trace_count" INT NOT NULL,
    "gap_count" INT NOT NULL,
    "remainder_count" INT NOT NULL,
    "long_context_call_count" INT NOT NULL,
    "compaction_count" INT NOT NULL,
    "startup_tokens" BIGINT NOT NULL,
    "duplicate_tokens" BIGINT NOT NULL,
    "superseded_tokens" BIGINT NOT NULL,
    "changed_since_tokens" BIGINT NOT NULL,
    "duplicate_cost" DOUBLE PRECISION NOT NULL,
    "superseded_cost" DOUBLE PRECISION NOT NULL,
    "changed_since_cost" DOUBLE PRECISION NOT NULL,
    "uncounted_output_tokens" BIGINT NOT NULL,
    "uncounted_output_cost" DOUBLE PRECISION
);
CREATE TABLE "sign_outs" (
    "pass_id" VARCHAR(64) NOT NULL PRIMARY KEY,
    "expires_at" BIGINT NOT NULL
);
CREATE TABLE "skill_events" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "turn_no" INT NOT NULL,
    "name" TEXT NOT NULL,
    "version" TEXT,
    "at" BIGINT,
    "sections" TEXT,
    "is_use" BOOL NOT NULL,
    "run_version" TEXT,
    "is_attributed" BOOL NOT NULL,
    "failure" TEXT,
    "success" BOOL,
    "inherited" BOOL NOT NULL,
    "token_count" BIGINT,
    "carrying_cost" DOUBLE PRECISION
);
ALTER TABLE "store_state" ADD "filed_with" TEXT;
ALTER TABLE "store_state" ADD "analysed_with" INT NOT NULL DEFAULT 0;
CREATE TABLE "status_readings" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "at" BIGINT NOT NULL,
    "length_minutes" INT,
    "resets_at" BIGINT,
    "used_percent" DOUBLE PRECISION,
    "is_refusal" BOOL NOT NULL,
    "allowance" TEXT,
    "user_name" TEXT
);
CREATE TABLE "subject_entries" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "kind" VARCHAR(32) NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" BIGINT NOT NULL,
    "read_count" BIGINT NOT NULL,
    "reread_count" BIGINT NOT NULL,
    "edit_count" BIGINT NOT NULL,
    "startup_cost" DOUBLE PRECISION NOT NULL,
    "inferred_cost" DOUBLE PRECISION NOT NULL,
    "unused_cost" DOUBLE PRECISION NOT NULL,
    "unused_tokens" BIGINT NOT NULL,
    "time_ms" BIGINT NOT NULL,
    "run_ms" BIGINT,
    "waiting_ms" BIGINT NOT NULL,
    "failure_count" BIGINT NOT NULL,
    "cell_no" INT NOT NULL,
    "subject_no" INT NOT NULL
);
CREATE TABLE "subjects" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "kind" VARCHAR(32) NOT NULL,
    "name" TEXT NOT NULL,
    "in_repository" BOOL NOT NULL
);
CREATE TABLE "tool_calls" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "turn_no" INT NOT NULL,
    "execution_no" INT NOT NULL,
    "parent_no" INT,
    "name" TEXT NOT NULL,
    "state" VARCHAR(32) NOT NULL,
    "outcome" VARCHAR(32) NOT NULL,
    "inherited" BOOL NOT NULL,
    "duration_ms" BIGINT,
    "time_ms" BIGINT NOT NULL,
    "result_tokens" BIGINT,
    "carrying_cost" DOUBLE PRECISION
);
CREATE TABLE "tool_entries" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "execution_no" INT NOT NULL,
    "cell_no" INT,
    "quarter" BIGINT,
    "tool_name" TEXT,
    "mcp_server" TEXT,
    "kind" VARCHAR(32),
    "action" TEXT,
    "failure" TEXT,
    "call_count" INT NOT NULL,
    "failure_count" INT NOT NULL,
    "refusal_count" INT NOT NULL,
    "result_tokens" BIGINT NOT NULL,
    "carrying_cost" DOUBLE PRECISION,
    "run_ms" BIGINT,
    "running_or_waiting_ms" BIGINT NOT NULL,
    "waiting_ms" BIGINT NOT NULL,
    "unclear_count" INT NOT NULL,
    "failure_cost" DOUBLE PRECISION,
    "failure_ms" BIGINT NOT NULL,
    "last_failed_no" INT,
    "durations" TEXT,
    "run_times" TEXT
);
CREATE TABLE "turns" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "public_id" BIGINT NOT NULL,
    "shared_key" BIGINT NOT NULL,
    "inherited" BOOL NOT NULL,
    "copied" BOOL NOT NULL,
    "output_in_remainder" BOOL NOT NULL,
    "execution_no" INT NOT NULL,
    "turn_index" INT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "cell_no" INT,
    "created_at" BIGINT,
    "model" TEXT,
    "provider" TEXT,
    "price_source" VARCHAR(32),
    "cost" DOUBLE PRECISION,
    "total_tokens" BIGINT,
    "latency_ms" BIGINT,
    "has_errors" BOOL NOT NULL,
    "tool_call_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "rebuild_tokens" BIGINT,
    "rebuild_extra_cost" DOUBLE PRECISION,
    "rebuild_cause" VARCHAR(32)
);
CREATE INDEX "idx_turns_public__2d8256" ON "turns" ("public_id");
CREATE INDEX "idx_turns_shared__b7c78c" ON "turns" ("shared_key", "inherited");
CREATE TABLE "week_subjects" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "kind" VARCHAR(32) NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" BIGINT NOT NULL,
    "read_count" BIGINT NOT NULL,
    "reread_count" BIGINT NOT NULL,
    "edit_count" BIGINT NOT NULL,
    "startup_cost" DOUBLE PRECISION NOT NULL,
    "inferred_cost" DOUBLE PRECISION NOT NULL,
    "unused_cost" DOUBLE PRECISION NOT NULL,
    "unused_tokens" BIGINT NOT NULL,
    "time_ms" BIGINT NOT NULL,
    "run_ms" BIGINT,
    "waiting_ms" BIGINT NOT NULL,
    "failure_count" BIGINT NOT NULL,
    "subject_id" BIGINT NOT NULL,
    "session_count" BIGINT NOT NULL,
    "unused_session_count" BIGINT NOT NULL,
    "week" BIGINT NOT NULL
);
CREATE INDEX "idx_week_subjec_week_5def5f" ON "week_subjects" ("week");
UPDATE "sessions" SET folder = repository;

INSERT INTO "logs" (log_id, session_id, is_part) SELECT task_id, id, FALSE FROM sessions;
INSERT INTO "logs" (log_id, session_id, is_part)
    SELECT log_id, id, FALSE FROM sessions WHERE log_id IS NOT NULL ON CONFLICT DO NOTHING;
INSERT INTO "logs" (log_id, session_id, is_part)
    SELECT agent_id, sessions.id, TRUE FROM format_2_executions e JOIN sessions ON sessions.id = e.id / 16777216
    WHERE agent_id IS NOT NULL AND source IN ('codex', 'opencode-db', 'kun', 'gemini') ON CONFLICT DO NOTHING;
INSERT INTO "logs" (log_id, is_part) SELECT task_id, FALSE FROM deletions WHERE TRUE ON CONFLICT DO NOTHING;

-- Release 0.1.0 could take a file's name for a session's id. Such a session is known by its start,
-- may be stored twice, and if it was deleted is known by that name alone.
INSERT INTO "logs" (log_id, session_id, is_part)
    SELECT 'began:' || source || ':' || COALESCE(CAST(created_at AS TEXT), task_id), id, FALSE FROM sessions
    WHERE log_id IS NULL AND source = 'claude-jsonl' AND task_id NOT LIKE '________-____-____-____-____________'
    ON CONFLICT DO NOTHING;
INSERT INTO "logs" (log_id, session_id, is_part)
    SELECT 'named-by-file:' || CAST(id AS TEXT), id, TRUE FROM sessions
    WHERE COALESCE(log_id, '') <> task_id AND source = 'claude-jsonl'
        AND task_id NOT LIKE '________-____-____-____-____________';
INSERT INTO "logs" (log_id, is_part, fingerprint)
    SELECT 'file:claude-jsonl:' || task_id, FALSE, CAST(deleted_at AS TEXT) FROM deletions
    WHERE task_id NOT LIKE '________-____-____-____-____________';
DROP TABLE "deletions";
ALTER TABLE "sessions" DROP COLUMN "fingerprint";
ALTER TABLE "sessions" DROP COLUMN "subjects_digest";
ALTER TABLE "sessions" DROP COLUMN "log_id";

-- The index entries of release 0.1.0 lack the joints of dotted names, and the mark that says they have them.
UPDATE "sessions" SET is_indexed = FALSE
    WHERE id IN (SELECT id / 16777216 FROM search_index WHERE NOT terms @@ $$'.'$$::tsquery);
DELETE FROM "search_index" WHERE id / 16777216 IN (SELECT id FROM sessions WHERE NOT is_indexed);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    raise NotImplementedError("Restore a backup instead.")


MODELS_STATE = (
    "eJztXVtz3Day/isovySpUlyOfEl23yQf7a73OFZKds7uVipFY0hoBhGHYABQY+1u/vsBOD"
    "deAIqNuYii+sVlkfg4M1+DjUajL/95NhcJS9Xz81RMrsTi2Z/Jf55ldM7Mf5q3Tsgzmufb"
    "G/aCppO0HDsxg8ordKK0pLE2F69pqpi5lDAVS55rLjI79IxMRHJH9IxqIllcSEVoLIVSRD"
    "GlzCB1QoQkNCN8TqfmATcs10RkMSNFljBJuFbk49/Ovj19/ea5/chExOYzeTY9yNOLjP9e"
    "sEiLKdMzJs1n/PKruczN4C9Mrf/Mb6JrztKkRmDCp0xp+5DyXqTv8vL62xmVfylH228/iW"
    "KRFvOsjsjv9ExkG4j5gfbqlGVMUs2SCr1ZkaYrMawvLb+zuaBlwTZfNtleSNg1LVIrJIte"
    "fovttWdR9OHyU/Tx4lMUPWsJcI2osL66FBt2jfB5plXJw5x+iVKWTfXM/Pnm1R/Lz9lysR"
    "xlP/D/zq7e/u3s6us3r76xHyjMDFrOqw+rO6flrT/KR1BNlw8p2d/SHZtpGUPY3gD2Q/b6"
    "wpbt7RtwdLpfnvag++Wpl257y9JdUQcs4XTJUYvjT+yLdnNcRwURvZqzQ+G5g9dPF//8ZJ"
    "88V+r3tMrn1z+e/bOken63uvP+8sNf18Mr/L99f3ne4F3xfzsYP+fTd5mH8zWiwbb5AY9x"
    "Wk/tl/j2T6enL19+f/ri5ZsfXr/6/vvXP7z4wYwtv3H71vcdMjp/99d3Hxq02wt10q2ScZ"
    "GeUXnnUd0rRIP0yZ1m6hHS3sWgnaPVWW4m+fm7D2dX/3JP8/X4XCg9leWDnp3/69PFmeHc"
    "rp3XNxV1bi9MaHyzoDKJWnfEqfCNbd+an86bV2hm1vxk9aPtT6zYOD8r1mEBre7eawRFhW"
    "L9DCG/KHYwOXgCUxXL8fcripUOHq6tcUQt4bdAHt7ga2uNx27xDUVDSJ5MvQpic7NbP5TD"
    "UDs8Ue2QF5OUxxFUCDUYmnQgcQxEebxlafq/hmyP+qje7lQgsRkY3ZiRvV0tUqTpt0VOxD"
    "X5rIrJbyzWEcuMeJj67HKe3Dsetc+Ap3uX9rHTBmKZrMejb6SHbyQWLrPvL6mgnrm9BjTY"
    "vbaIUblE/ufy5/P3F+Snq4u37z6+u/xQ2x0ub9pL5gLXJQVXF2fvG+xqccMyBVMeWwwumc"
    "FekHK9yUSbeS/tFcSYeD/97tX3r354+ebVhu7NlS6WB2eEdBggvYyPnnbHpxkjKTN7HfmV"
    "IsLaCSThc/M+Ls9fqCI8I5/tpzqMECj4fovkF7Pzolk8K2elISWSzCCMAv4VbZVB2irl7A"
    "OdMqwBeMAQcMBQTIzGyDT4bKcFRPbh7JdTN5oDzZsqakwL7ZENHMm0vAOTX0Uh+cHkayHg"
    "E78CQurD532RZeZbRUJGC8q1/S/4JfA9AsUSLJZQWaAA9iQAnl0zKVkS/FZ4HoAiCRbJTI"
    "gbsBgqIKQ+mPqNfQ+lvwFEEQSLoMhuMrHIwBKo41AA4StCkjL4KrAFIfU7zH3N52YpjWma"
    "GnKLzHHE0vECuMBjksZOPum60ZMXOgo5ZGkix0TvkSe7KHSoFFpQFMMODiGqRLmvDZGECx"
    "0kjIH5RB/o9JHGMxYZTpMgYTjh+GrsKI6F5JrtII8mHgWyF4F8N9tZJrVHoFjCxYKxQIeM"
    "BSpkBt4M1EFjmtt72wTkUsxzDWa2CUNuHdym6TxsE9sGIr8ufsWCyWhiOAp0FvgfgHw7HT"
    "O55HG4Z8aJRqYdTF9Tnoby7MQiy94oECi/DRQy6wvxCJq9DiQy7GOYSSlkGMUNKHLs49iq"
    "00KyMJZbYOTZx7Nk14WigQqjBUaeXef6N9zo1ULBJ7MDiQw7LYpJwc04uE3RwCG7HeyGHd"
    "E0sWOi+OinZUsy2RfzVSKw49MNRzdoDzfoNZdqdeQLjk5pY/EVCH4FqmSCd+gu7JhksTeN"
    "v/n5QTrfhR4TzUee8iuSQsKjW1AUQ7AYmNJ8Xs7qIAeLDz4miexN/2TCbHrolIVR7UEj0w"
    "6m51ypMoDKzHz4/tSDRqZdapzmYH5rGGTVuSWaU/tT4O5YBxIZdp72mhfcfIY228bQ417v"
    "E5BxZ0TTPKex/RZgql1Q5Njlk9VU6iIP2t+0sWOi+NiVn4s85TENDHJ1oVEYO2Qg5kwqlg"
    "Ru/J1wFEd4aOuMZlNDprGx48AgcM8TUCh7UFhgB3wbGuh8H5okDux9r+gVMOcOLJLeh/S6"
    "6oBH2TvhSH0f6ousNN4NezukKXY8BLX/DknSDVbBL4b3CXgQ2+PVMD8pLsr9LahOahM2pj"
    "dgb3vi3wuzr2USpmYqIEy9DdUq23qpdeL9tSArFVaxCCS4CGStKi2A9SYOuQ/gfpnCNqGu"
    "+vj3Jb6tUSNSNXsOM2W3thAUaHFsA5HeQZUSv7Ci8dQS39w76SomXgq3ZzXxKxabwSRjC0"
    "WuhSSqmGzuqxOymPF4RrgiM7EglCgmb5kkM0alsm1MaLasIW5e2Jgp9ZUiCyFv2mXHD/Yp"
    "2DFl0EYPdkxxi+DAHVNyemf2kw5+//7x8oNnyd1CGhQnPNbkvyTl6jFumzqotWR0GzxN2+"
    "ak3mfTPuB8QAvHetvrWzyq97sXkPVIbKf3RNXzkNvpjVMaA1Ei78X0rQ3eMb/fo0YaIzoV"
    "SSpWsUC97dF/lKagZLGQSWn8ca2IeUxpFirbpoYsqCJzmjBybbaJZc8akTESz4rsZmktEp"
    "bZ7vMJ+Vz5ro5mOAf+LFR+A37dupQf9ifvYHR8/cnNi+tXdX1UXO+GoVa36BnV5h9GlBaS"
    "kZlVMEwb1ZIlZh9s7k1YbL7FUh25uoiGPWQHZWSVuEsh+TdrW8R+tmsPq5PqfbdfvOixWz"
    "Oj/J237b1uBbRafcDmVx13IL/eWNeDyuqropxKx1nBuRApo5lnDd6imsuAgY1sFbi8fF9b"
    "Bc7fNQ8Dfv7x/OLq6+++qR/yOmrjUWld0TAFUwMd6FxmFDqmmkubTZnMJXeFmPsPwRowPA"
    "PrdwY2ENPmR7MgmDse86Zyt9PEmS/H9d7BMWOSUGITQEjKmTpZuvwZlfHMyOU5OSOrJy7t"
    "mIyV3n6aGPPlrrRlMkGkWLg2bPt8NO7PBr0e+82jsuIs6NCzgsDTzq5KcjBWGzCk1pGyaC"
    "xGiGWzHo/nXD3OuWx0/VTIOwjBVQyS3INk68TypSZ2rXl13JhiMI+dg8Knzsi1zlS5DQaJ"
    "DyZ+aVeWlLTJ73IF1IHoDYB4A+IbmBFSQaD94SG0zGGGcroBIa0eWhksqLUCQUodYfGpmE"
    "AMufX4MbikGv6/V33cf6/83r9X3wzHBfWTeYrH/7S+ddLlfLKvTU/P00exPPKyR/Sro5Cv"
    "1MYhNBFJ6TGyVTOkucYSsnb9tD1Nuz0KPUuDtvD8niUbyhGDdpNrAG4le2wlFf+3y5TuOt"
    "FcIXAXE759xGgWP4Pji2b5KaXZFaOJYcS37NZHdK++ZmzZ5tMM7rkKX2bLaLltFN1XZVTd"
    "c/JOK8ITm+dRhtRRZYZ8/lDMJ0yyxHyVz2YgV+3FeC9PxDV50PrKvyZToOuLottrtwVjaQ"
    "BEc54VK4Xfc4fbBuI+11XEUjGtIui0rsFGxOuxS3qYzVqUM2nzEdsC6Krk0QBiAY8eBTy4"
    "WncNAnrQ60D0oPf3oNM0FQuaxY6Nlj/KqwYag0PtCcV4XS3zVzzGfuVup6G/yoLpb+Jvc2"
    "AqRnkll8Z6zmzSrtucB6HRdB/04oqJNEEqf3yuh4/LN9mjiSp3OzXRSh9g6vETVRpDTj1+"
    "AhskTdUNMBujAhldvtfrXrkYrztyMV63czGUKKTLQPdTvEXgQVOfgyZNdeFwXXUQvEEgwT"
    "0InlEVLau0ATf2dSBu7Ptv7GPJyo5iUMdhHYeew9CFUbKF5FqzLMB1W0eiDIIjcm1MYqT5"
    "HBpGUMMh/6H8sywJYL+KQu6D4zgK29xTwFsSN4AogVAJwNsiYLH3P/c+K9JC0zSo+UETib"
    "v/8N2/TZSF9qGrg8bE/t4O/Xk2Y8YGtL2yQhj2wZFrZ1+zCZ3a8iBQlttA5NdberxQ8A7C"
    "DiQy7DKzpRTwHrcNFDLrnrt5btRoyjNXaFvnHrIJHRPBx4/CklH5R0sE/iCVGgiDVODNOI"
    "rclvg2U3jiqJjQwXsdhszDmfel8PtJ9ybwP87ziGMTvnS5wi2UFu5hlfyL4aycfJ4LGXL+"
    "0ADiqhkemE+Vjso4ZKgMmkgUQrAQ5kzTMnZFZKljGe08/Gxh8fyz//nnnKob22KWxZLB9/"
    "Ye9Iic4XvT9KuC/dEm6BJw1tyEoqIJP2u75bGlCKZiKihULv2Vi2S5UFw7a8n5jfQ6CjdG"
    "IXb6mkGwO8ABRQnAJaCKybVIE1cnYD/3NdADb1AfEddcReufB9PqdeDBFHuvMNvNoAGr8z"
    "KtADKhNwBUIUFNfn9jMci9VYEg43DG4Rp7R3X9xPmOZyy+EQVoilcxyHmIaTgXGmgRrhHI"
    "d4AhyJgt9QMlvQFD5gPWT/MtDIXmtyvtcLh0NO1tAgfSuveXXw/D/t469lbZn3IdTSTN4h"
    "lk2tdROOvhs34ZagXd9ddRyHso77dM2ixrOPUVILIfYrlLew5hy9nBzPcaDJmHM6+5TkGq"
    "ZgNAtgN3qOaTDLvgbeoWhrEvAdSbHw07xtgAcKLD2d5WMOlrtW8RAzHXD078Qex2mtH0Tn"
    "HlN2X8JUIdUAz0qubYFnlkS2+D5nULuNP0fjxq5SCz27YWoHGZtgkWhAuLsgiXhbi+tvWk"
    "ozJ9BSSJNhLlEC6HMs8TxP8WgUvtLkvtKivOFcLuJ7+Owokfzv+CymxdgL8v+1UMTn4g+c"
    "MqqPixmNjD8u66ipVBJz3KK0ZqOb5nxdczIkWaflvktjjr5xU2Mu+35Ex9btd47TEeCzQO"
    "OhDVX6DR1uVt8+8vrbYePwpnzsFbGmONEQ+d+6kxElJdBOuK7F64a7UC3DBXzkxX1nUdiC"
    "IIFgFNSs96wBvQRKIQgoXQUTWjSwKjLZlx9BqONAnhv45DAewggHARoBD2lVmWcG8CZWcd"
    "xxoOBRBuDa1OSsDGfhMYaPQPTQoHtvp5ds2kdcOD+W4hkfA+hBdZWWsATHcDh2QDyA4x7F"
    "tQ1OnBOt0WOAaX5q2AkPpwo7KAF0XeYkZUAuLIvC8o1+Zbgbmv43DiBwvgmvK0kEEehRYU"
    "xbCzcxN6LFXHoQDCBbA60wx4D1pQFEO4c3NpTu4gDd8TUCggoQwrfOGTEGl37MJ6xEmfwA"
    "VtBgdFLVhg75CF9mCMVxjwjLcYX7xCKUponmENhHkRAXkRcW70uLyFlamoo5D3gFIVNE3B"
    "1RHroDGttntLi7hnr/U0N1p7Y1ey60JR+MRt4ZBdJ7vKfL8gF3ELOiaCj90/jEp5Zx1f8C"
    "C/JhKj/XqcjKBf+MH88Tb1IBIyCnURex+B6gfd9Y9VAEVmblF4Y6cWbkwyOICBDlxcm0Bc"
    "W3usrWvSoMqkjhvTRH6gdsAO/ju6ClVB6F0JKEppzEMbtAFivQZC1vuxPrQzDJtIft8pxn"
    "rMSb9zjHVuOvQgI2Zpev8JRmUUHl0MWqn7jy6wjvkxlfum/2/JGoD1FhDZDyykBbYnqyi0"
    "JnfIy9HyDu6lqaCQ/PDQYXvWDA4d3oKQenRVjkss6Kp8YAFsEp9CJeF5AIokWCQzIW7AYq"
    "iAkPpdAryX9j2U/gYQRbDD2clNJhbw89w6DgUQviIkKdzbXwEh9TvMfes9TqKg0D43eEzS"
    "2F+L+ywvwqKkmsgx0XvkyS4KHSqFFhTFsINDiCpR7mvDogbbaIynCo8bjGcsKsvfhAjDCc"
    "dXY0dxLCTXbAd5NPEokL0I5LvZzjKpPQLFEi4WLGV6wAAsXUhviq3/0KAGGtPc3tsmIJdi"
    "nnvLo3mZbcKQWwe3aToP28S2gcivi1+xYDKaGI4CnQX+ByDfTsdMLnkc7plxopFpT3B3KM"
    "9OLLLsjQKB52DWUMisL8QjaPY6kMiwj2EmpYDn17igyLGP49BEeDcYefbxHJoS7wYjz65z"
    "fduWL+qoye8/2G8jkWGnRTEpeOot+N5hUzRwyG4Hu2FHNE3smCg++mnZkkz2xXwVeAaqG4"
    "5u0D55qFyq1ZEvPBe1hcVXIPgVqJIJ3qG7sGOSxd40/ubnB+l8F3pMNB95yq9ICgmPbkFR"
    "DMFiYErzeTmrgxwsPviYJLI3/ZMJs+mhUxZGtQeNTDuYnnOlygAqM/Ph+1MPGpl2qXGag/"
    "mtYZBV55ZoTu1PgbtjHUhk2HnaWxYEzLTZNoYe93qfgIw7I5rmOY11R3F7f4CZA4ocd/TG"
    "C9nftLFjovjoBabylMc0MMjVhUZh7JCBmDOpWGgHZyccxREe2jqj2dQ2KuFZHBgE7nkCCm"
    "UPCgvsgG9DsfdkH+97Ra/Ae9m2sUh6H9LrqgMeZe+EI/X9eq2Wxrthb4c0xY6HoPbfIUm6"
    "wWpA92HPE/Ag1vNqDKVGJ59ml4X2Vefc3j3prMtpxlnJ9y7JmVOliJ5RTRZUEQtnCTEPeE"
    "7eacIVKWOwzCWbgZ8SboaJIk3IjN4ywr7kXLLEVcNzX4/doein/QrObpZvZ1R68l+2kKDi"
    "hy0l9rDVP+f0S5SybKpn5s83rzrenXXlwzevvqmrqHVNxNPyVnedz6XcVEQdGqtrKanjcP"
    "UArR5D0V42lPDilmVeBVYb0K3DyrBEZsf2U2N+sWDN4AFP3S5dUuZ4ZgLgm64gxqRC9nfo"
    "DewduVPbyKGR2cHUQcoA3zJpy6ND+K5AsPAynHGo0bGDsTEwph/Il89icOOOKgbnOHyOc2"
    "WTNRzzXIiU0cxjl2xADconBjUuVX5+efm+Rvr5uyarP/94fnH19Xff1D0BzpLKUYASb8Bw"
    "kgdNcqrNV5oUliHwXK9jccr3n/KrrEbIdK9AcKqHtOqIY6ZcjveuSV5BhU3vx8P6Hmc3z8"
    "z+nweolCoO1Ul/wjuTaLp7QuyeQTOwKf5QFeWwU/NTOTzSRgg+z+v63kmn01ULySJlx/Y7"
    "Ovo0Y6QEfaWIWGSkhJ4QnhGRMSLF4jm5MKbwHSnrEZIJm/JMkckdKfKkzBkiXJ+QxYzHMz"
    "KnN0wtB0pFtPmLWHeeap8sHe1T9+w5fipu4x3dlX6HsGS33L0b684P36LG5BU+8kqSMZao"
    "yHzhYgI0nxpINKD6G1CrumoLrmeQPVkDhvsy+L7suiy1BiW+jkLeA3z4GU3vlJd6vy+/iX"
    "tYVf/iYVfRAZmkhbpiNDE/uMM0rY25x0S1o8sa8GZ4zwinS2MWlnFIb1NaJIy8Nc8lUxtm"
    "xLUiy0eSlGcGKiQxytPGzq2jlIxZmQmSiqm9YP5M7EVKEj5lStv+xFy3TdSjfCIGNgzadP"
    "LbsUc8pxya2fQwtusyAC6a86zQro73/rzSFnBErqg9ZkgrpuExfzXYiHg9dry4tXpyJmPm"
    "8rJ2hYk3gOjg65E4wdW6JCX8XLICxE1w/00wTVOxoFkMOpasgXAjBt+IGe0gI2jAYA2ErP"
    "djfSibtWLyG4v1RablnW+v1hhy0rlVWw6OzOoiOcMo7ie62bkxP77Nvz//Zj1+FDHH9fSb"
    "l6c90m9ennrTb+wt7Ex1xM5UATmxmAK7nzbl5dJxw+5g7DeAKIJgEdAktERLE4lC2GVrHx"
    "I9Ndpq/sdvHewt+H9P0+CRFvw/ugDCRYBC2FdV4oR7u0h2pnTXcCiAcGtoVQwQXpioAcTS"
    "OL08vNk1kzKkEFQLiYT3q0VUnkQElLmp4ZBsANlh5Z4aUNTpwTpd8zkD91qogJD6cKOygD"
    "fY2WLwnDqU9wXlQR1G6jic+MECuKffZWeDqTF3uzx2ShZLU1hZmwpiTLzvr9L6yusLIrUO"
    "Ql4HFjm8lE73OXTfI2g8e8azZzx73vfZMxYTO2ZFlCySLBeKayFdZ6Ld5QsaWAw+7A4+HM"
    "ga+MnI5S1NU88iWL3duQqWfdRtUyRcB5/oOoiVNPe95TC/IS7KJlggWpsw5NaV9Ewly4C7"
    "uRpmRD46LP36GK21TQmVvhuPDWAUdB965yEKHQvXdPYTXIEgxT0oxlJpR05ySgrbRV3Aj6"
    "YawBGtfXgk+1Sol0yZXxEUlNCC4gsQfDCFtQKfSq1A6zvqSvSr3T+517mEKX5P271k5wB0"
    "g1kDYaowfJM5j/NIMXnLJIT2Ogp5h/NuPem+GBp/CEcNNCZTcW8eqnvCk55mbNIea/SUtU"
    "fA7LZwyO4QNzADJRh3MINdG/eRTICh1A8Wwp7ZySpkFBpV7X0Eqh+McH+sAigyc4tKsJHT"
    "wo1JBgcw0IGLaxOIa2uPtXVNGlSZ1HFjmshHVibrgzVQe8saCL0rcO+KNQ/toRqI9RoIWY"
    "ezjuFsh1s2j5/vNbDJvG9Cfy+o1C6vd9eyWAGNiNMjL4lHzacZGuMHjriiZV9syKq3RYyB"
    "32Mvedjq9tiMp1TpyHLIEth62AaOSIWPIVv3UyEzXyTJ6tZJZxCJbblYDjlk9Mgvz5RZqc"
    "wcWlUH3caq/oqBJYMMLMmLScrjCCqEGuxQe5KxSqOSxVB7W/rTX8eNaU94ZAFgEP6Rg/Bj"
    "kXMw21sQUt2falHovNBRmZs+p/anujb0Xbx7noBC6C8EdPsdzktVZlCXvwXAbB2EvD60D2"
    "pwZB66nwj6qvfs/JfM/nZwb8Q6bkTMHtmELp0NEB/fBoAePriHL5filjstua5e9VsMch7C"
    "OY9ZpEQhXQ0S/etiEzcG7rHd1mOOeNJC0zQohr6JxPUydL1MDT9ZfAeOOqvjkP9Q/mdURU"
    "xKIV38d3lD6kB0gvR3gmzK44HDhh1I3LK7DhJuuOGoo5mZ/yihjUSGnflnk4LbcUEJaE0s"
    "qu/gxJwVl2a3Iyk8UN4NR+OxTyrairqYGm0B2Qe1gLgRcm+EBhJr8g/GbrqrwzdGnHRFni"
    "zM2AhUJv7ZGZEiTb8tciKuyWfFlLInIetnfD4hkzuiZ4zYRxOekcWMxzPCqPlnNZhM2JRm"
    "z581RLnfJ2M1lUGvGVi0Hj04o1uEsWE6Nkx/qiLAhukDEAI2TMeG6U9bANgw/cGFgA3TH9"
    "oawobp2DB9xIRjw/Tjk40N0x9Wp2N1/oesNodV/h6Adywnhw3TUQxbHyX0WKqOQwGEC2B1"
    "EhnwHrSgKIZw5+bSnNxBGr4noFDCF2nGboDL8wqBhQkgnA8k+uSMSR7PnjmiTlZ3TrqiTe"
    "h2zGDa5DyVqI4dYy398Rq3TCpn5S5/yEYFMsKojdPXr3uEbZhR3riN8l7jeNW8VACGV8NH"
    "yO53L170YNeM8rJb3muGxWSauayJv3+8/OALjNlAGiwnPNbkvyTl6jGaER3kWjJKF6I3f6"
    "+ZqmfJEUpPZfmU8gHnD72Y/fH/UvPPFA=="
)
