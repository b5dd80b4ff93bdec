from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
-- Without a BEGIN of its own, the script would commit each statement as it ran.
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS "blobs" (
    "digest" VARCHAR(64) NOT NULL PRIMARY KEY,
    "codec" VARCHAR(32) NOT NULL,
    "media_type" TEXT,
    "size" BIGINT NOT NULL,
    "data" BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS "blob_uses" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "digest" VARCHAR(64) NOT NULL
);
CREATE INDEX IF NOT EXISTS "idx_blob_uses_digest_ff3cfe" ON "blob_uses" ("digest");
CREATE TABLE IF NOT EXISTS "bridges" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "public_id" BIGINT NOT NULL,
    "status" VARCHAR(32) NOT NULL,
    "background" INT NOT NULL,
    "dispatch_execution_no" INT NOT NULL,
    "dispatch_turn_no" INT,
    "tool_call_no" INT,
    "dispatch_no" INT,
    "dispatched_at" BIGINT,
    "response_execution_no" INT,
    "first_turn_no" INT,
    "last_turn_no" INT,
    "response_no" INT,
    "responded_at" BIGINT,
    "latency_ms" BIGINT,
    "answer_no" INT,
    "receiving_turn_no" INT,
    "subagent_type" TEXT,
    "description" TEXT,
    "dispatch_preview" TEXT,
    "response_preview" TEXT,
    "totals" JSON
);
CREATE TABLE IF NOT EXISTS "events" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "payload" JSON NOT NULL
);
CREATE TABLE IF NOT EXISTS "executions" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "public_id" BIGINT NOT NULL,
    "key" TEXT NOT NULL,
    "parent_no" INT,
    "depth" INT NOT NULL,
    "agent_id" TEXT,
    "name" TEXT,
    "subagent_type" TEXT,
    "first_message_no" INT NOT NULL,
    "end_message_no" INT NOT NULL,
    "first_turn_no" INT NOT NULL,
    "end_turn_no" INT NOT NULL,
    "result_no" INT,
    "model" TEXT,
    "status" VARCHAR(32) NOT NULL,
    "start_time" BIGINT,
    "end_time" BIGINT,
    "duration_ms" BIGINT,
    "largest_call_no" INT,
    "totals" JSON NOT NULL,
    "subtree_totals" JSON NOT NULL,
    "costs" JSON NOT NULL,
    "time" JSON
);
CREATE INDEX IF NOT EXISTS "idx_executions_public__28ae22" ON "executions" ("public_id");
CREATE TABLE IF NOT EXISTS "messages" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "execution_no" INT NOT NULL,
    "role" VARCHAR(32) NOT NULL,
    "category" VARCHAR(32) NOT NULL,
    "state" VARCHAR(32) NOT NULL,
    "byte_count" BIGINT NOT NULL,
    "image_count" INT NOT NULL,
    "token_count" BIGINT NOT NULL,
    "reasoning_tokens" BIGINT NOT NULL,
    "measured" INT NOT NULL,
    "turn_no" INT,
    "tool_call_no" INT,
    "stands_for_no" INT,
    "duplicate_of_no" INT,
    "first_call_no" INT,
    "call_count" INT NOT NULL,
    "carrying_cost" REAL,
    "digest" BIGINT NOT NULL,
    "pack_no" INT,
    "pack_start" INT,
    "pack_end" INT,
    "indexed" INT NOT NULL,
    "blob" VARCHAR(64),
    "label" TEXT,
    "preview" TEXT NOT NULL
);
CREATE TABLE IF NOT EXISTS "packs" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "codec" VARCHAR(32) NOT NULL,
    "size" BIGINT NOT NULL,
    "data" BLOB NOT NULL
);
CREATE TABLE IF NOT EXISTS "sessions" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "public_id" BIGINT NOT NULL,
    "task_id" VARCHAR(500) NOT NULL UNIQUE,
    "source" VARCHAR(32) NOT NULL,
    "status" VARCHAR(32) NOT NULL,
    "has_prompt" INT NOT NULL,
    "created_at" BIGINT,
    "rewritten_at" BIGINT,
    "start_time" BIGINT,
    "end_time" BIGINT,
    "duration_ms" BIGINT,
    "cost" REAL,
    "total_tokens" BIGINT NOT NULL,
    "turn_count" INT NOT NULL,
    "inherited_turn_count" INT NOT NULL,
    "subagent_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "error_count" INT NOT NULL,
    "skipped_lines" BIGINT NOT NULL,
    "user_name" TEXT,
    "uploaded_by" TEXT,
    "fingerprint" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "imported_at" BIGINT NOT NULL,
    "last_used_at" BIGINT NOT NULL,
    "metadata_only" INT NOT NULL,
    "masked_secret_count" INT,
    "evicted" INT NOT NULL,
    "model" TEXT,
    "project" TEXT,
    "git_branch" TEXT,
    "agent_version" TEXT,
    "title" TEXT,
    "folded_text" TEXT NOT NULL,
    "query" TEXT,
    "models" JSON NOT NULL,
    "totals" JSON NOT NULL,
    "warnings" JSON NOT NULL
);
CREATE TABLE IF NOT EXISTS "skill_events" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "turn_no" INT NOT NULL,
    "execution_no" INT NOT NULL,
    "event_type" VARCHAR(32) NOT NULL,
    "is_use" INT NOT NULL,
    "trigger" VARCHAR(32),
    "success" INT,
    "occurred_at" BIGINT,
    "duration_ms" BIGINT,
    "tool_call_no" INT,
    "body_no" INT,
    "inherited" INT NOT NULL,
    "token_count" BIGINT,
    "carrying_cost" REAL,
    "skill_name" TEXT NOT NULL,
    "version" TEXT,
    "arguments" TEXT
);
CREATE TABLE IF NOT EXISTS "slices" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "quarter" BIGINT,
    "model" TEXT,
    "subagent_type" TEXT,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "reasoning_tokens" BIGINT,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "cost" REAL,
    "turn_count" INT NOT NULL,
    "prompt_count" INT NOT NULL,
    "llm_call_count" INT NOT NULL,
    "lower_bound_call_count" INT NOT NULL,
    "unpriced_call_count" INT NOT NULL,
    "failed_call_count" INT NOT NULL,
    "retry_count" INT NOT NULL,
    "tool_call_count" INT NOT NULL,
    "tool_error_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "rebuild_count" INT NOT NULL,
    "rebuild_tokens" BIGINT NOT NULL,
    "rebuild_extra_cost" REAL,
    "first_token_ms" BIGINT NOT NULL,
    "first_token_count" INT NOT NULL,
    "generated_tokens" BIGINT NOT NULL,
    "generating_ms" BIGINT NOT NULL
);
CREATE TABLE IF NOT EXISTS "store_state" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "revision" BIGINT NOT NULL,
    "needs_scrub" INT NOT NULL
);
CREATE TABLE IF NOT EXISTS "tool_calls" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "turn_no" INT NOT NULL,
    "turn_public_id" BIGINT NOT NULL,
    "position" INT NOT NULL,
    "execution_no" INT NOT NULL,
    "state" VARCHAR(32) NOT NULL,
    "error_kind" VARCHAR(32),
    "exit_code" INT,
    "result_no" INT,
    "bridge_no" INT,
    "started_at" BIGINT,
    "ended_at" BIGINT,
    "duration_ms" BIGINT,
    "inherited" INT NOT NULL,
    "result_tokens" BIGINT,
    "carrying_cost" REAL,
    "tool_name" TEXT NOT NULL,
    "mcp_server" TEXT,
    "tool_call_id" TEXT NOT NULL,
    "args_preview" TEXT NOT NULL,
    "result_preview" TEXT
);
CREATE TABLE IF NOT EXISTS "turns" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "public_id" BIGINT NOT NULL,
    "key" BIGINT NOT NULL,
    "execution_no" INT NOT NULL,
    "turn_index" INT NOT NULL,
    "exchange_index" INT NOT NULL,
    "role" VARCHAR(32) NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "message_no" INT NOT NULL,
    "created_at" BIGINT,
    "completed_at" BIGINT,
    "copied" INT NOT NULL,
    "undone" INT NOT NULL,
    "inherited" INT NOT NULL,
    "first_tool_call_no" INT NOT NULL,
    "tool_call_count" INT NOT NULL,
    "tool_error_count" INT NOT NULL,
    "skill_use_count" INT NOT NULL,
    "purpose" VARCHAR(32),
    "latency_ms" BIGINT,
    "time_to_first_token_ms" BIGINT,
    "input_tokens" BIGINT NOT NULL,
    "output_tokens" BIGINT NOT NULL,
    "reasoning_tokens" BIGINT,
    "cache_read_tokens" BIGINT NOT NULL,
    "cache_write_tokens" BIGINT NOT NULL,
    "cache_write_1h_tokens" BIGINT NOT NULL,
    "prompt_tokens" BIGINT,
    "total_tokens" BIGINT,
    "output_is_lower_bound" INT NOT NULL,
    "corrected_output_tokens" BIGINT,
    "web_search_count" BIGINT NOT NULL,
    "logged_cost" REAL,
    "cost" REAL,
    "price_source" VARCHAR(32),
    "context_window" BIGINT,
    "context_provenance" VARCHAR(32),
    "capture_state" VARCHAR(32),
    "tools_no" INT,
    "system_no" INT,
    "options_no" INT,
    "previous_call_no" INT,
    "unlogged_tokens" BIGINT,
    "rebuild_tokens" BIGINT,
    "rebuild_extra_cost" REAL,
    "rebuild_cause" VARCHAR(32),
    "temperature" REAL,
    "max_tokens" BIGINT,
    "model" TEXT,
    "provider" TEXT,
    "speed" TEXT,
    "region" TEXT,
    "finish_reason" TEXT,
    "record_id" TEXT NOT NULL,
    "response_id" TEXT,
    "error" TEXT,
    "context_note" TEXT,
    "content_summary" TEXT NOT NULL,
    "typed_text" TEXT,
    "rates" JSON,
    "runs" JSON,
    "attempts" JSON
);
CREATE INDEX IF NOT EXISTS "idx_turns_public__2d8256" ON "turns" ("public_id");
CREATE INDEX IF NOT EXISTS "idx_turns_key_29149f" ON "turns" ("key");
CREATE TABLE IF NOT EXISTS "aerich" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "version" VARCHAR(255) NOT NULL,
    "app" VARCHAR(100) NOT NULL,
    "content" JSON NOT NULL
);
CREATE VIRTUAL TABLE "search_index" USING fts5(terms, content='', columnsize=0, tokenize='ascii');
INSERT INTO "store_state" VALUES (1, 0, 0);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        """


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/tzngziXPdvNlZt00njTt2utPOzg4HImEJa4pgAdCKtu13X4C68Q"
    "LQPJBEyfR5akPyT0m/A+NyzsHBHydTHtNEPrtI+Oiaz07eB3+cpGRK9f/Ub50GJyTLNjfM"
    "BUVGSfHsSD9UXCEjqQSJlL54SxJJ9aWYykiwTDGemkfPgxGP54GaEBUIGuVCBiQSXMpAUi"
    "n1Q/I04CIgacCmZKxfcEczFfA0okGexlQETMng5ofzv5+9fvPMfGTMI/2ZLB3v5e15yn7P"
    "aaj4mKoJFfoz/v0ffZnph79SufpndhfeMprEFYAxG1OpzEuKe6GaZ8X1DxMiviueNt9+FE"
    "Y8yadpVZHN1YSna4n+gebqmKZUEEXjEt40T5KlGVaXFt9ZX1Aip+svG28uxPSW5IkxklEv"
    "vsXm2kkYfr76Et5cfgnDk4YBV4oS9eWlSNPVxmepkgWHKfkaJjQdq4n+55tXfy0+Z8Ni8Z"
    "T5wH+dX3/44fz62zev/mY+kOsWtGhXn5d3zopbfxWvIIosXlLQ3+COdLOMILTXgt3AXl3Y"
    "0N78BfSO++VZB9wvz5y4zS2Du9Qd0JiRBaMG4y/0q7Izrqq8QC/b7LFwbuH65fLXL+bNUy"
    "l/T8o8v/3p/NcC9XS+vPPp6vP3q8dL/D98urqocZfsfxbiF2z8MXUwXylqtPUPeIzNemy+"
    "xN//cXb28uXbs+cv37x7/ert29fvnr/TzxbfuHnrbYuNLj5+//FzDbu5UIVuOhkb9JSIua"
    "PrXipq0EdzReUjxN5G0LTRcivXjfzi4+fz69/szXz1fMalGoviRScXv325PNfMzdh5e1fq"
    "zs2FEYnuZkTEYeMOP+OuZ5u3pmfT+hWS6jE/Xv5o8xNLc5xfJG2ZAS3vPjgJCnNJu02E3K"
    "bYYsrBYlhXsXj+4Y5i2Qcf71yjx17CPQM5/ISv2Ws89hnfsfQQgsVjZwexvtnePxSPYe/w"
    "RHuHLB8lLAqhRqjIcErnPaWTiqhcQjrnjQIXiB0WiKajHQuep7YGznlCSWrnXBXWJ9Ba+Q"
    "hhtzXXq6tPlfnzxcf6MvCXny4ur799UcDXDzHlWqYwmREVTUL9E6PcfMcw5U36zr7FqR9S"
    "P3P24tXbV+9evnm17l7WV9p6lRbaKhe+oEtSL8ZH5gzZNWKl/9rDiCQJDG9dhmhbWq9fw0"
    "WwD4GlcUgsi7+2uV1DOiC+PU/vBJWZ/h7Udyh06gdkkp01+VsmpPIYBhs6hNuEmxAvtnUZ"
    "om3pJPy6BgTbDjb2GALrygHR7XkETDSfNJqHU4uTo80CVR3y9+VPUjmjAta1VDQDQr/Dji"
    "Wi7F5/oseIaNUiZItrNB8RTUCBszsaQkzwgCd4lL8mgH1NhuQ9yK+cG5mg94zOQPgtWrQB"
    "3AbrybWHDWxatAHcBoorklhmjT/eXH12OVxXihrvmEUq+DNImHyE42oLd4OinXsd8Wk148"
    "m84OJ48hku7/Ww7UhnWN87bctmoOapjjnf13omlqogpTMZ3HIR6HnD+r48DWYTFk0CJoMJ"
    "nwUkkFTcUxFMKBEy4LcBSbnJdAgywSMq5TcymHFx18z93tunYMrFUS/B3CkXd8wWjHZH/F"
    "fPY7y/Q7w/I/OEEwtf97BRkmw1bhwb6qc0cKzCI67Bo3y/fQBZPYkZcU+0ez7mjLihWqM0"
    "ONI5ZLG1fHwQQ2PfC6yMCOMlA3kvKxr0WlryLmimZzbdga6fx+Q2W/Si8OPaumJ3l1DWoN"
    "8F3i0U/wXwXj2PrD22UWKM44D0F4k/UyqlZumTM1SVYg9u6cFpGvsRbgqR79ElvQ2drmmE"
    "cLY1FZK152bp7wdOedtocPHRhFr4syDTiLUApw8ekzfcu7dfX77GJfQYxWzrkdZSIxXdgD"
    "qKnn1xxTgGpl9WIXtf9nGuCZn9HtDE2ZoQLeCfuSxMGQyPjX8W5YDMsMNtlQdK8Dm2cbSP"
    "QG3N66QENbFJqAGaSjTEFoaI9H0Q/7UAsW+B3T6nael27LMZzCp8HMkhPy28iI7UkNLd07"
    "bEkKUvEtNCBp2I4E4L8dzBjTVMujgDeWLpkN1+lNXz6EXp4EWJNIoxF5a0mpYixCUNQu7m"
    "qlKgJrwWIN4uVbzmimp4eQrcx13VDanv7dkZUtSld1nAPQOpqobEf4dekDua+rTtmnBIcH"
    "uv0kMkT4st2YYp0OFqU6MxvI0x1ThzQaHlGssyLNbYvVgjPLsByxZgscDDoNVz5jSW4S0H"
    "1jNp6BCuLeCYJcys+0J+C6zG2FQiYFemHrxnaOgQbhNugQe6PKmKhjRn2yFXIeZmbmsiT0"
    "203yWcOOHWlDW+t0b6+BpuC71/Xv1y8eky+Pn68sPHm4/LGMoqrWxxszobu748/9Qo/mI/"
    "rKO9XqvjuI5H3YR7XnZkJLqDboVbK7BHdgAtMvGgTNcixOrASm0FJNqhUmsNCUT6fvMzmp"
    "1um8OhpEJ/Q3d/gzmODBInWT0/hAT1/Zw9Ws5YHMHS/9eCIdDtffs8vDTcthXhHlGXsTPk"
    "R5JE9LN+iyODaHXrtC19yAzCHeuS3fApNbW/eEpX50N/I4Nl/pE5SZpReRpEfKqbk5Q0Dl"
    "bJRM3iY9u9CnOVjnrxgodOHyrZAw8/xsOPj2mwHeDhxzeL0cox5Jbuto66yzEPk3af6EB4"
    "zLXcnkCfrYi8s8J3z0RKkt3MRQ77V1CZibx+/rzDVEQ/5ZyLFPdqkxGeiwiWerpW4GyvY2"
    "ovbvPfI+AJkWEm9BrUFvdqc8FWheiF7e6FjQQ1SMDnYlV1Awom9J5xOhNMKZp6nExWVaIN"
    "fG2A1UWwushTZY/VRQ5tAXg+FaZRve+cRlXUp/DazVFX4urff/VvNgpAczKroiHR32G+yo"
    "TqOSBdFpkEb8pzyJF12yGUUMpNIfK18b1jSRLmEr631KJEwrZpthBcgOnWVEjW3nazTHej"
    "CUspcJbRkA4JcM/TDN0FiBB6aEFFhNlv8Oy3PDNnpukmPAKd11OTIXmfUwvSMRWZYLYO3U"
    "2+JhtEZKJv9K7dOW0HMjv25iDwLsDZNOPCJ1BRE+Lw6j28JkQqM82G26CuRCN4G2FKFSmS"
    "XHiaWMbbBypj1LQYKO0eKJ0SeacbsKSRoHAngEM9IK/57pap9yxS4E1YJRW2akCrxnNCet"
    "0oxP9LI9C0sSRB4nDiY6bCkSBpZDmJ0w29qkLucO4Lj/c9FSbpGoK+IUT6cPqKqQTkBFsL"
    "kLaHG4Ynxo+lNF2QG6YqQ6+AB3r9o23ljN3Q1wJs6HDam201Vdzu8xI2CjymYptjKvB8nM"
    "OAnxFh6rmC0Jc1CP9xHhRyY1IKLu/1VNS17bDywGnrzsMiPYGaZ3H34RPdfdh/bd1j6zx2"
    "7iXEQ1j26IE1a/CCSYOse69bVTWI5cy+97sxaaJiQE/3RoSObkB1c8HGYyogDbokGcJqce"
    "+7Y/MootKW/tbWmksqv+Z8ZJT7ac08inIhPCLxNeGA4o+4b+qJWQCPV9jbBHDE4zmMakmB"
    "QFs26kDnemUdTvcA071DnqV1nI25722teF5ArxtdF25G6O6HqmoQi/a+o2IeSQ6Y3rBdco"
    "kY59OVO71zYklZhNQfVcnlm4RFrlPb1/dOW4Mw5ikMvzzR8MvvORHK5vxrM0FJhLNA7+0K"
    "mF/c48C4LjVgj920TAPrQqTvsUUtzXLlVWqmrhxSVLLnDofnytcKDSmawdsMR3KQ9pH1SI"
    "fyxEQTGmqmsZcxrHL809jSHKZ2J93CHnU9GmQnBnkx2domlVegWfzNgnUR9+guxpJ8ezqV"
    "s6hCDiZblyFbWwGKZBp6He/dFCJfG18+oyIcaUaxJ2fnC5C3rV5ZmgkWUU/YDjWStpC+JS"
    "zx5WzVImXrol+JOZhvTYVkW3PdwFO2phIJuwj7VUi1SZExlvg9SA88ypl+Dt4H13RIt4Wu"
    "n0u7rh0S4t6jCwuY9Kv+KvAEQ7sc3UYd3Ea3TMhliAy886GpxT8B7z+BMkzwisamHZItdt"
    "bjr3++V59vUw8Jc89NfgnJhIWhXU9DimYAmeFY8kCVNo4rD3R177Q1D1RxQUNzLGuR5vRg"
    "MujJVUoDwWfPgst7KuZBEeILRnTMUhmM5kGexUWzCpg6DWYTFk2CKbmjcvGgkIHS/wpM3E"
    "QGPA0oM4mjgUlUHBFJn53U7NzDx+04ifWpZLBuOaS4c1MFvWf2/QPty4mNCvsy7yElpTSW"
    "of7C+cjCv21nXk2Je/Pa9+YdyQDyRdvlA0kSxxhSvt06jKy9qril4IluKcCKTjv3wBs+WT"
    "5KWBRC23ZTOyTEPQ+KGZdMWWck7vSVkmRI5LFc2SNgu17NVaG6CzutBYPY77zvuk6LyOad"
    "/nUQxlXVELYT7Z3zV2YSAGNLU27pH0qaAe2Q2GHITurvB+t0KxqEaikPJFg8psACQWUNQr"
    "WOYl7n21V1AyLb86yXprEH/bIK2fuyx2J6h7YAFijruUDZcpLhl0pUk2Kz99/6h0XKet11"
    "Zvzm0BplFdEglux9V6aYRlkoqbi3lcBpKcVSUQ1hCd83903yvc2h/UCLL+mw0ftViZNhZg"
    "LldAaBX9chfA/4yzmKB/6mEnueR1Ws70suUld8fXnrtDW2brKXikcwrP7kwuqe8d9eQr9D"
    "tcaG/h21HKbZxn0pQOLeXkeMC+83oaT4LQCyVRFytbbZaELSMQWzbQqRr801yBNQOsPq+U"
    "EsVPYdZYfmMWyVwfDU4E6plAQaGa6KsEewuakFJT6x4aoOwwTeYQI+zRLqZYGaEm3gb4OM"
    "gcOTGxHGJrvHJvM05in0WNKNCFF3R41x956Br/a+e50daBfjlAUrVmHFqkEyxopVe6+Xm4"
    "uM285Ady/JS5IhhAb3vShPNIk0moNzK6s6XLj4LlwUm5pIZLhN6ST3O9Au/imveFzPwY2A"
    "x/UchRnwuJ7jsQUe13OE5sDjeo7SIHhcz9GYZXmCiY85GlIcPLwXG1yRxMsIdSXaYMs5LZ"
    "Nh6TwUoH/f+Q709Xf39UdcCBqZ4OsWy4yWl+CfiO+fyIyOQkmJiCYux2qbSWxqHLm9jZHw"
    "8dgccAPdAlnT4QbIDhsg8VDDfdItDsQKJc9FBIso1HQYVng4rKA/TtGvKpzp38ctO7zax9"
    "S6FodS/7yoBUu9iLqnKUlhLd+uxvbfof2TTOXlWuKdkdeFSPth2iZjQQLrrZYkA+pedpfb"
    "MJeKTmFMKxqEaln7F98A2FKrIsRqcy7Se8Zz6ZGzZ5MiYlvS73I95+MksYgHxPhAp5sd8J"
    "g5tMN7PGXucOv49XGUJIelBjaEOLfuMLem08zg0IsSUAOv6bBld2jZxpQ+/XpVh326b59e"
    "1Jtpom8pgrYSDKEn6bsKlPEqsRhWda6sQeZw5jKjtt1kbuBrAdL2qXM2tp6U0lbfbKVA3n"
    "DetyxlchIuMk4h2BtCpO/T2iMuYmAxy4poEGU0DlBMMdPfgILBV2TY4OHkiz2SEOZrAdKG"
    "014FI1Nui6i5odd1yN6TfapCmU+nRFjKAD6AvyrFbt6nWrT+CP1BmjOEflWFTd9jeNVkLO"
    "6YH2+uPjsG1pWgRjtmkQr+DBImH6E/poW6IdFOvQ74tDgSUo1F8ZbiBQ3quc0H1gI9t/q+"
    "kDmAOVHGZ6tA3MsaZA9jb4pMH0FF7nMqWDQ5sRTkXt45bavHTTbPHE1B7qdSjXvL6L67zv"
    "Y9FdLquHLH1kqSQUzvqmG1s9evO8TV9FPOwFpxr9bf6j8qAOHl4wOk++L58w509VNOusU9"
    "65IFMpiVJFuNZcdGe/CD2V//B9twMjY="
)
