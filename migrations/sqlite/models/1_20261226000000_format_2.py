from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
BEGIN IMMEDIATE;
        DROP INDEX IF EXISTS "idx_turns_key_29149f";
        CREATE TABLE IF NOT EXISTS "buckets" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "lane" INT NOT NULL,
    "quarter" BIGINT,
    "token_price" REAL NOT NULL,
    "call_count" INT NOT NULL
);
        CREATE TABLE IF NOT EXISTS "deletions" (
    "task_id" VARCHAR(500) NOT NULL PRIMARY KEY,
    "deleted_at" BIGINT NOT NULL
) /* A session that a person deleted, which stays out until it is imported by name. */;
        CREATE TABLE IF NOT EXISTS "log_contents" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "data" BLOB NOT NULL
) /* Which records of its log a session was made from, as an encoded `LogContents`. */;
        CREATE TABLE IF NOT EXISTS "subject_costs" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "subject_no" INT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "evidence" VARCHAR(32) NOT NULL,
    "unused" INT NOT NULL,
    "cost" REAL,
    "tokens" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" INT NOT NULL,
    "read_count" INT NOT NULL,
    "reread_count" INT NOT NULL,
    "edit_count" INT NOT NULL,
    "model" TEXT,
    "series" JSON
);
        CREATE TABLE IF NOT EXISTS "subjects" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "key" BIGINT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "in_repository" INT NOT NULL,
    "name" TEXT NOT NULL
);
        CREATE TABLE IF NOT EXISTS "tool_sums" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "quarter" BIGINT,
    "tool_name" TEXT NOT NULL,
    "mcp_server" TEXT,
    "call_count" INT NOT NULL,
    "failure_count" INT NOT NULL,
    "result_tokens" BIGINT NOT NULL,
    "carrying_cost" REAL,
    "durations" TEXT
);
        CREATE TABLE IF NOT EXISTS "weeks" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "stamp" BIGINT NOT NULL,
    "kinds" TEXT NOT NULL
) /* A week whose sessions are added up in `weekly_subjects`. */;
        CREATE TABLE IF NOT EXISTS "weekly_subjects" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "week" BIGINT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "subject_id" BIGINT NOT NULL,
    "session_count" BIGINT NOT NULL,
    "startup_cost" REAL,
    "inferred_cost" REAL,
    "unused_cost" REAL,
    "unused_tokens" BIGINT,
    "unused_session_count" BIGINT NOT NULL,
    "cost" REAL,
    "tokens" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" BIGINT NOT NULL,
    "read_count" BIGINT NOT NULL,
    "reread_count" BIGINT NOT NULL,
    "edit_count" BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS "idx_weekly_subj_week_ca6389" ON "weekly_subjects" ("week");
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "subjects_digest" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "rewrite_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "tool_calls" ADD "action_is_logged" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "output_in_remainder" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "fallback_cost" REAL;
        CREATE INDEX IF NOT EXISTS "idx_sessions_not_analysed" ON "sessions" ("id") WHERE analysis_version = 0;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
        CREATE INDEX "idx_turns_key_2ca9c2" ON "turns" ("key", "inherited");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_turns_key_2ca9c2";
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        DROP INDEX IF EXISTS "idx_sessions_not_analysed";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "subjects_digest";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "rewrite_count";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "tool_calls" DROP COLUMN "action_is_logged";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "output_in_remainder";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        DROP TABLE IF EXISTS "weeks";
        DROP TABLE IF EXISTS "weekly_subjects";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "tool_sums";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "subject_costs";
        CREATE INDEX "idx_turns_key_29149f" ON "turns" ("key");"""


MODELS_STATE = (
    "eJztXW2T2zaS/ius+ZJc1azLHttxLlX3Yeyd3fjKsbds57JbWykGIjESdiiCBsiRtdn89w"
    "MoUeILALEhiSNx+pM9JB6KehpqNNBvv1/MeUwT+eR1wicf+eLih+D3i5TMqfpP+9ZlcEGy"
    "bHtDX8jJJCnHTtSg8gqZyFyQKFcXb0kiqboUUxkJluWMp3rodTDh8TLIZyQPBI0KIQMSCS"
    "5lIKmUapC8DLgISBqwOZmqB9zRLA94GtGgSGMqApbL4NOP13+6evndE/2RMY/UZ7J0epSn"
    "Fyn7UtAw51Oaz6hQn/HPX9VlpgZ/pbL6M7sLbxlN4gaBMZtSmeuHlPfCfJmV19/MiPhLOV"
    "q//SSMeFLM0yYiW+Yznm4g6gvqq1OaUkFyGtfoTYskWYuhurR6Z3UhFwXdvGy8vRDTW1Ik"
    "WkgavXqL7bWLMHz/4XP46eZzGF50BFghaqyvL0WKXSV8luay5GFOvoYJTaf5TP353Ys/Vp"
    "+z5WI1Sn/g/11/fPPj9cdvv3vxX/oDuZpBq3n1fn3nqrz1R/kIkpPVQ0r2t3RHalpGELY3"
    "gMOQXV3Ysr39BQxO9/OrHnQ/v7LSrW9pumvqgMaMrDjqcPyZfs3NHDdRXkSv5+yp8Ozg9f"
    "PN3z/rJ8+l/JLU+fz2p+u/l1TPl+s77z68/2s1vMb/m3cfXrd4l+zfBsZfs+nb1MJ5hWix"
    "rb7AOU7rqX6JP/331dXz56+unj7/7vuXL169evn90+/V2PKNu7deOWT0+u1f375v0a4vNE"
    "nXSsZEekrE0qK614gW6ZNlTuUZ0u5iUM/R+ixXk/z12/fXH/9hnubV+IzLfCrKB128/sfn"
    "m2vFuV47b+9q6lxfmJDobkFEHHbu8CtuG9u9Nb+at6+QVK358fpL669Ys3F+ltRhAa3v7j"
    "SCwkLSfoaQXRR7mBwshqmK1fjdimKtg0/X1hhQS9gtkIc3+Lpa49wtvlPREILFU6uC2Nx0"
    "64dyGGqHR6odsmKSsCiECqEBQ5PO26STOckLCVHOWwRuEHtsELWinQpepKYJznlCSWrmuQ"
    "lsG9AKeYZku6brhw/vGvbz67ftbeDPP72++fjts5J8NYjltm0KkxnJo1movmJU6HcMU95l"
    "36pbrPgx6ZmrZy9evfj++XcvNuplc8WlVRxs54XwJboG9eL4xA5DDk1xrn7tYUSSBEZvG4"
    "bUOmav38RFYncRS+OQGDZ/LtuuAx0RvwObd4LKTL0H9V0KrfgRieRgU/6WCZl7LIMdHJLb"
    "JTchXty2YUitQ0n4qQYk1k1s7LEEtpEjYnfgFTBR/KTRMpwbDjlcEmjikH9f/kkqF1TAVE"
    "sDMyLqD6hYIsru1Sd6rIhGLJJsOBotJkQxkIOjOzpADPCAB3jUXxPAfQuGzHswXx1uZILe"
    "M7oA0W/AogzgMtgY1x4yMGFRBnAZ5DwnicFq/N9PH97bDlwrRIvvmEV58J8gYfIM11UH75"
    "oKN+9tii+bEU/6Aa9PKJ6hiO5obotn2Ny8dMYzlMMwnuGRxjMkJDUYi45tZjq6qNSDWeBf"
    "CiJyKmDTuQYa0a5m4F17zu9oqgwIFhkm818STqwuxwauJYBbDTzDee2g888ffn797ib428"
    "ebN28/vV2vhpWtsbqpL23DFT7eXL9rkV26aCNepIZDQus0b4JQfawn8YkYEn+mCdVf32JK"
    "1G87jYl4PbB3Ftk6n2uV6kWCjAqp/iofQ+PLYDFj0SyQOVnKgBd5oKYPSwKWB0wGbJ5xpT"
    "njYLIM9Pua0sgO/fg9zJycyDtj2KA9dK0GGV0m2cunT3uErqlR1ti18t6OUO6VoOEe/QZu"
    "TMpqgHX5RFTazT1NbVujzT2nMqN6VE9N9pFGanCQ0oUMbrkIZDHZ3JeVolFaZcYXSg9JKu"
    "6pCGaUCKV4bgOScq1OgkzwSGmsb2Sw4OKuq9CO9im4fTvhH5RLw90xU6CufUmpxmMsdI9Y"
    "6Iws1Q7AwK/9SK0G2etM7dSofkSHajdV6Jht8ajfdy8g1Ug8XXuk6vmUs4XGKo3a4kiXEE"
    "fUevgolsahnU8ZETqCABTZ0cCM6OzzcDHpNFOWTX9CN+PHtGM9GJurGBeTKrarhDoGfdJw"
    "tVD+C+C7Go9ce5SYwfivB2R/lRQxp1IqLn3yKZpQ1OAGDU7T2I/hLhD5PbmEoLGzqychnN"
    "sWCpk1562o9wOnA20xuPnoklqeZ0HMiA0AzQcP4w3rmhz3LF/RJdQaxUz7EWcZxgZuRIpi"
    "4LO4ch0Ds19HIfe+3MeFYkjnwkOTCltAlICvBBIidIlAj6IoBuSIxHDAkjMPlPxwauvoEI"
    "7a1qlTLqj2TUIF0EWiIPYQRKTug/jfAJD2PWg32zQOtWO2ZjDj6jyCQ97x6Rue5jow0BIe"
    "0hpx6QoQSfhUTY3V4HLkzjjDX8oQP0EjLuIyqE93ulCPKcP9VrHOCyKDOYlpcCv4/DJQf5"
    "E0oKnukxAHv9Ve77dugOHhH4+hKydtojpip7F4vp3R8RXP/2nlHrEotdpdp0JbO1kw3u2R"
    "Kg3Psn1YuLaPl4MnBkvTfkBcjcfj4R7Hw5GiYsqFIV7Q0XmqhkGS+53B56ApvAEgvX1Kty"
    "tDy5aX61oCm7gx6d6BT3nLZoTgzOgWakz8H/B4V+fpe8ztFnBM5A5emplInpZ1+DSnQE+S"
    "CY3C8BbGXNFZCArt0VGHYYeO/h064GFbWKsSO0Q8DLXKZk5jGd5yYBHbDg7JNUVSZAnT+7"
    "6Q3wJbcHSRSLAtBBmuGTo4JLdLLhZuOhavQiy1batd6l1qHfXHOkjPCmQnNnEd7B2iAJmt"
    "Q6u7SY+lR+tZT+GBtx0Zie6gOb4bBGpkC6FliDGU0w0IabXQSk2VcdykUmNxHKT0h+3X6C"
    "pd14FDDYXnDf3PG3QPeoifpBo/hsybY7Qfb4ZiT2B5TRvAGNgdvC4IvB/Avm0AzkhlHIVy"
    "JlfGQZFBlXUD+MD6Ghoy9CB6OmM0oqCg6y0CA4D9g67Vrpnd09jLE9XFPuyG8OneNt7QHd"
    "I0gcBcjzoGJ/5ZRr7/TT3FEh1a3bp0hYbqDVbPIPdPfE518DlPaRV2/o0M1rGlwYTHjMrL"
    "IOJzZSpISeOgChTtBrTv9yiMQz1pnWSPQ9XZCBFkB7UBjMLkPHogH/s3NI1+jcDDV+91Fx"
    "MyHAyOLyHj02q1siy5tbvOVXe95h0/IeP3i+330ouZvk2/lqtq+flrxHZ5/BpW7xamPA8V"
    "DclSro4Kq4l6UT5DvbP+I/jlx5uPN8FqnNqq3lNR5qP9T/D04g9chk9yGT7l8sePYMXAlj"
    "PHajlTM4V4IUxNxxxJDRsE2po9k0awMtYRCZ4RGWZC7YBNERWu8+ImEP17/c+NI0GJT1+q"
    "Jm5EburBcxkWguU5TcESaCNRBr4ywIJ8WJDvsXKPBfkeWgLwSF0M0P2hd4BuWdLNyzvbRu"
    "Lu33/3r1PQoNH+TdCY2D9gJOSMKhuQruuyg9O9LXDk2mQkVq1JoCx3gcivid87liRhIeFV"
    "CwxIZNhkZgvBBZjdFgqZNc/dLFNqNGGpKQbPuYdsQ8dE8NClrfkU6GPYIo4UUT0yF4NSsi"
    "KEdlJrgDByHR5GXWS6kbNSEhNQE9EWDJn3aaWWTqnIBDMtmXbmW7BR+H6Gpt6WWWtn3ZpX"
    "i4T3IXzlT4Cb3x3cuQexH257Ps+48HGutYBoEvqbhETmemsIl0EbiULwFsKc5qQMzOJpYr"
    "BgdtQJa2HRud/fuT8n8k5NYEkjQeEHVxb0iDw9hyu7smo0EG7imQGBFG0oKhp/R/I9i3Jw"
    "ZYAaCpULQLlgV85Bs9f5v2gE2g/VIMi4z34o45LlxkrsdtKbKOQdzvuUqcVQkDSaQXhvop"
    "B3OO8rJyX0cLeJQt59eV/nEMGprwGRfY8TXi70Jkd3EAOd8DZhyDyc+ZzlCUjVbADIts88"
    "T7QrKFfswuZ5A4YH6x7Uqy8NsyE3AJzocLa3mcdNuu0VYbYIbD+7TyWkVjo04KTRBEUv0j"
    "bwUG/jZehTa9gAPndiHyI5qMhCXTYE1lS8DcRqU/7Khd/eUqGdETrWEySGLhLlsEePcZ0U"
    "AeJ/i8DVdZ/VdR1CbloAHMXuGiic+P78L4jQPcNAU7+Owcl/nrUGP+ll4+Ze/Yxs5Y8aAy"
    "6dFZDKRAWqx2Jb6kdah2j4/m2npjwOntaCjb6Px63WVStOOszasyqaqFGcGR678g2TOtbQ"
    "oJh3VElfgzBuBdBBU7DplArIhK5BxnAke/Q6WUUUUWmKg3PN5hrKbzqfGMvDzGYeRYUQHv"
    "HNLeCIojqxgsojkwC28D2aATjh8RLGag2BhFoIlcrSMBh7jpo/TRhW/ulR+WdT3QRqVddx"
    "aFgDDGtdKsmWZeKutNQAjkhtDF1KDLv/DqpiVge60JDZJmoUxyNDB/l4RMtinOx+UcpiWs"
    "wrx0XvCOU6CFnvx/qpOL4SFlGbz6u6d+l0d+lR6Oh6pI6uLwURuemY1SWCGgitQF8rEBMz"
    "h1wYN+UdzV4yhxnYBiL7Hh2G06zIvcr7tpFj8v8OrHB4kftKoQNFMXiLQVAiuQ4485KECY"
    "1rsP9JTDSjoeI09hKGEY4/jT3FsapT5i+PNh4FchCBPJvtLZPGI1As/mLBXhRHPC7GNgjH"
    "8amuOr+BmW3DkFtTAcVkvoqRgLLbBSK/xprlCyrCieIo9uTZ+gDk28B3kWaCRdSTbAsamT"
    "YwfUtY4suzEYssGzf9uVh61GxuoJBZZ1Qh2GTrIpFhG8N+XWlMUOQY2yo9iAaeFEyNg+vg"
    "Fg7ZdbDrd6Tdxo6J4sG9Cysy6Vf1KvAAQzMcj416HBvdMiHXLjJwjkkXiz8B759AnUzwjs"
    "aEHZMsDqbxN1/fS+eb0GOieeApvyZJu4WhqqcDRTF4i4HKnM3LWe21IbXBz70U3MF0TsrV"
    "RodMqR+9FjSyWwUkMinLwBI1w+H7UAt6RLEpB3QmlBk8qS7X6+tNsD4Bp/PGhVByorTpHo"
    "FvjoecO9EDr40dJsF7U+sTcHtq2Z6eSo5KroRgy1Gp7l06c1RyLmgo9dhy4K5ElYvPMxqU"
    "oG9kwBdpUEIvA5YGPKWB4Isnwc09FcugDEwKJnTKUhlMlkGRxaUxHLD8MljMWDQL5uSOyt"
    "VAIYNc/RXoaA/55KIl1+E+9cDpNo8l12bPtcWeRSPoPTNnOroPPrco3HV5rywppbEM1QsX"
    "EwP/rhoCLSRWEehfRWAdYLFgOaj/UwuGuTTnlWy6KlP/RtldtuW8OcK9qK/GlmYc5p8+0v"
    "zTahLcUVPL4d0tEyogrp/e62fFJKh+VBM0JvYPdgBxp75Hl1F7+cpq/ChKjRy7eKUynWOa"
    "RsCCt1sMktyD5CItJLgw1xaE9nR/expTeo6a0uNx9HsqJ71nbVuQOPaMEGgjUQj+R+8eYa"
    "UYULo75JH4RJMSDCXdxasns8jtTm5pzOAJmE0Q8oq1nB66lhMVDNjkcYPA5mrn2d9rddzk"
    "PnXue+KMh82P9LAZfMiMh8t+IsBD0EHO51gaCqq0Nsu5qXX9jvr5LSye1vU/rYPWEscq4u"
    "fp8P6sfgRvSJJY7I76bafhsUk1R9PjkZoe2FD04GUJND9ZMUlYFELndhc7JooHNvFKI8IY"
    "/Giv6VWDjIl57JZ7Btxuwsj77kk2gFGYb0ePzCjLvUD3fU3UGE5Fj87z1/JYPjZMZYd+qG"
    "EwNc/kfJLq/WBKt4FBUg3NFAWLpxTYn7KOQVJNWQ+yzBSHJkG3YOeexXi46rRE6C4foEna"
    "wOAkNYT/VJ3FYLy2YUit0YoVuUdD8SZuRMwOXesjjT3Yr6OQe1/usZf7Q0sAuzYP7HFabz"
    "L86iu2oDjtfac9dm4eOm6fwxs3N0CjOLIbOsBuHmWhpOLe1BfUEdPYQI3hCG9o3rcVyU0O"
    "rR0zvobDSe/XOluGma7JQRcQ8ts4JN+D/LWN4kF/F4max6s97jqdGxZX3YRhcDUsuLqhfq"
    "KISgP5dpfZFjGGGX9sdxmJyo0/k2HCp1PwxtUEf+D9KzR2bLB96wkF730q5o7YvfXdy52h"
    "e7KYY+TeI43c+1LoA3PDTsglghoIT1t8T1tw94+7/0fEu1cl6FMq/nyinlLdpbAQ8BIIHR"
    "yye4qOiRMlGD0TJ6u9D+GZqDzJhilvXyMbIFwizysVrBCpbSu5vnXp3Efq4t1H30P+s0pZ"
    "3jraf8V95UnuKz1TlwbJWhqrNLAUwENGzGFO03GTIcvvAmC2CUJejXM2mpF0SsHcdoHIr2"
    "n3yBNQKl41fhQHe8d2eWHtlSOSO6eybCYIWsuaINQIpoMMQYlPXkMTh04X74MkPs8S6iWB"
    "FhJl4C+DjIEjFLYgjKvvH1dfpDFPDSbIjhL3FQip7k815owMTHjVzL4KDgaZKmYwmiy2OA"
    "Uv760BiQw7kt292n6bsJj2Xp+7q+IrXpO3BcXZa0rVvmNq7vl0YTAgkWFT8YZCZFyCTpJq"
    "kDF4Yo993JEoJtJoCc64buJwS+gdC8nm2vEbVmbZHYVnv9ufgXLxlQtLdSd6n+inNnJMin"
    "1gIfAi95VCB4pi8BaDoETyVIeS+UUDdtGol/zjAaMZDcuWSD7CMMLxp7GnOBb6GGsPebTx"
    "KJCDCOTZbG+ZNB6BYvEWSyb4PPNbyTtQXDz8E69ykngJoY1EGexp05YJxwsqwgkvTNEcTs"
    "+J9RnoRYF0ZhaCRvoIeY9thuMh+BPx3nvLcELyaAb1J9ZgmMK/+wdQaRHdMGpO9Fc0JUP3"
    "0UOtJyD5u8lf0EkoKRHRzOY8cKkdExqtU2+Fsyr9AU+xa+Ewwa5Hgp36LonO3IKz3UEi3z"
    "34hueNIrv92c0Ei2goeSEimJeyhUNXZQ9XJS+TmdOcfjUtly5DpQ1FC2W3hbJZ3ErWwoX6"
    "ktxQwc/pJLY9AvdG/iHE/uJAORxeDpng9zQlKUz9m9G4COxeBCKS5bp4C7jZWweIbO9mW4"
    "cCAnu81CEjUi+HCxpcypzOYZw2MEiq4SirfAPgTG2CkFaT147eM15IjzQDExQpNuUprY1k"
    "H++DATwijge26MoGWkXmJYgu9twTEQYmf8ZkzsXSi/wuFskHkR8LnmVKi+wX5+d6CgoEGH"
    "A5KVjityZ0sbgk7CsHtVUXBO6wMMPxXL3HuXpFXUQKWPpPB4jb/N3b/Iq0LCGwc6wOENnu"
    "z7ZXpRkzeEQq/nAZsHSe6a9fCMOUdmjtFg7VdQ91rX8xPsZKEzeiWTywoVLWpe1S76jqXw"
    "HGoLCHqFbcCma/Z8ZoOTvhdQxy7tHILKOmAjN2wjcAZNunbd9UvyGA7i0C+YbzTW9vuTBs"
    "Lu18bxHIt09LFp3iNWdSro+rINQbwSgFuBRuWcrkzEMCHSCy76PjIy5iYEfiBmgU9WSHp1"
    "1m6g0omPgGDCe8xyKrS1qB1tgKgGx7LLHrELeUm+K0HKtrC4fce3Kf5rq96ZwIQ0OMHfQ3"
    "oajmPUSgP0J9kDFU3dHksoHCqe+xvCpmQK3ONwBscu7f5FwUppNfB+mF8cQXOYc0ls+1py"
    "IH8V7HIPcw7n+9PIl+db9QemfpV1fdunT1q1uoQf361V1cB3pwsJhxSQNJpdThsgERNCBx"
    "TOOgyAKWBr/pQclSWQyTf9Eol789uWjJbK8HYX/1k/ZB2fvgyZzMM5gANhDMZfd2BepmP6"
    "DmpRsA2vnn1bn0l1JdflppS8eS0Bizc22oKeBeq4RdMqi5T1pl2DW3ngYw/isE9i31zj5Y"
    "/eZCcP/SFhBXzr1Wzi732FbvIEGP1TSFavYmDme3v4JZbbt8qk11oCiGvbPMwMkEbSDGpf"
    "aIS2XpLRXCp7RXB4l89+C7SAvpw3YLh1z359ovb7gFxchrX32+pnKP1dX2BFxkvYWCNe+O"
    "qXj86oefRirwWU/r0lnipfDbSBSCv8K3t/tzavmx9vobvhdR7MN/E4cC2EMA/iJAIRxICD"
    "RmuY8ImjgUAEgAJ+L2u6aCRbMLg7NvfefS5eIj2zEn49l7LG69PVPb7Q67eyqkMV/P7ryo"
    "QUbov7h6+bKHA0ONsnowynst8zszhLPYGV4PHyG7z54+7cGuGmVlt7xnjFnvMmyPZqxB9g"
    "pmPDW2Rx/N+Mf/A1xhXME="
)
