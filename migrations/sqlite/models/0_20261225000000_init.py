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
    "content_bytes" BIGINT NOT NULL,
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
    "logged_context_window" BIGINT,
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
-- Each session adds a segment. Merging sixteen at a time rather than four halves the work of an import's merges.
INSERT INTO "search_index" ("search_index", "rank") VALUES ('automerge', 16), ('crisismerge', 32);
INSERT INTO "store_state" VALUES (1, 0, 0);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        """


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/tzngziXPdvNlZt00njTt2utPOzg4HImEJa4pgAdCKtu13X4C68Q"
    "LQPJBEyfR5akPyT0m/Ax9czsHBHydTHtNEPrtI+Oiaz07eB3+cpGRK9f/Ub50GJyTLNjfM"
    "BUVGSfHsSD9UXCEjqQSJlL54SxJJ9aWYykiwTDGemkfPgxGP54GaEBUIGuVCBiQSXMpAUi"
    "n1Q/I04CIgacCmZKxfcEczFfA0okGexlQETMng5ofzv5+9fvPMfGTMI/2ZLB3v5e15yn7P"
    "aaj4mKoJFfoz/v0ffZnph79SufpndhfeMprEFYAxG1OpzEuKe6GaZ8X1DxMiviueNt9+FE"
    "Y8yadpVZHN1YSna4n+gebqmKZUEEXjEt40T5KlGVaXFt9ZX1Aip+svG28uxPSW5IkxklEv"
    "vsXm2kkYfr76Et5cfgnDk4YBV4oS9eWlSNPVxmepkgWHKfkaJjQdq4n+55tXfy0+Z8Ni8Z"
    "T5wH+dX3/44fz62zev/mY+kOsWtGhXn5d3zopbfxWvIIosXlLQ3+COdLOMILTXgt3AXl3Y"
    "0N78BfSO++VZB9wvz5y4zS2Du+QOaMzIglGD8Rf6VdkZV1VeoJdt9lg4t3D9cvnrF/PmqZ"
    "S/J2We3/50/muBejpf3vl09fn71eMl/h8+XV3UuEv2PwvxCzb+mDqYrxQ12voHPMZmPTZf"
    "4u//ODt7+fLt2fOXb969fvX27et3z9/pZ4tv3Lz1tsVGFx+///i5ht1cqEI3TsYGPSVi7n"
    "DdS0UN+miuqHyE2NsImjZabuW6kV98/Hx+/Zu9ma+ez7hUY1G86OTity+X55q56Ttv70ru"
    "3FwYkehuRkQcNu7wM+56tnlrejatXyGp7vPj5Y82P7E0xvlF0pYR0PLug4OgMJe020DIbY"
    "othhwshrmKxfMPO4qlDz7esUaPXsI9Ajn8gK/pNR77iO9YPIRg8djpINY32/1D8Rh6hyfq"
    "HbJ8lLAohBqhIsMhnfeQTiqicglxzhsFThA7TBCNox0Lnqe2Bs55Qklq51wV1gfQWvkIYb"
    "c116urT5Xx88XH+jTwl58uLq+/fVHA1w8x5ZqmMJkRFU1C/ROj3HzHMOVN+k7f4tQPyc+c"
    "vXj19tW7l29erd3L+kqbV2mhrXLhC7ok9WJ8ZIshu0as9F97GJEkgeGtyxBtS+v1a7gI9i"
    "GwNA6JZfLXNrZrSAfEt+fhnaAy09+D+naFTv2ATLKzJn/LhFQe3WBDh3CbcBPixbYuQ7Qt"
    "TsLPNSDYdrCxRxdYVw6Ibs89YKL5pNE8nFoWOdosUNUhf1/+JJUzKmCupaIZEPodOpaIsn"
    "v9iR49olWLkC1Lo/mIaAIKnN3REGKCBzzBo/w1AexrMiTvQX61uJEJes/oDITfokUbwG2w"
    "Hlx72MCmRRvAbaC4Ioll1PjjzdVn14LrSlHjHbNIBX8GCZOPsF9t4W5QtHOvIz6tZjyZF1"
    "wcTz7D5b3uth3pDOt7p23ZDNQ81THn+1qPxFIVpHQmg1suAj1uWN+Xp8FswqJJwGQw4bOA"
    "BJKKeyqCCSVCBvw2ICk3mQ5BJnhEpfxGBjMu7pq533v7FEy5OOopmDvl4o7ZgtHuiP/qeY"
    "z3d4j3Z2SecGLh6+42SpKt+o1jQ/2UOo5VeMTVeZTvt3cgqycxI+6JuudjzogbqjVKnSOd"
    "QyZby8cH0TX2PcHKiDCrZKDVy4oGVy0teRc00yOb7kDXz2Nymy16Uazj2lyx2yWUNbjuAn"
    "cLxX8BvFfPI2uPbZQY4zgg/UXiz5RKqVn65AxVpejBLR6cprEf4aYQ+R5d0tvQ6ZpGCGdb"
    "UyFZe26W/n7glLeNBicfTajFehZkGLEW4PDBY/CGe/f2u5avcQndRzHbfKS11EhFNyBH0f"
    "NaXNGPgemXVcjel32ca0Jmvwc0cbYmRAv4Zy4LUwbDY+OfRTkgM+xwW+WBEnyOrR/tI1Bb"
    "W3VSgprYJNQATSUaYgtDRPo+iP9agNi3wG4f07S4HftoBrMKH0dyyE+LVURHakjp7mlbYs"
    "hyLRLTQgadiOBOC/HcwY01TLosBvLE4pDd6yir53EVpcMqSqRRjLmwpNW0FCEuaRByt6Uq"
    "BWrCawHi7VLFa66ohpenwH3cVd2QfG/PiyFFXXqXBdwjkKpqSPx3uApyR1Oftl0TDglu71"
    "V6iORpsSXbMAUuuNrUaAxvY0w1zlxQaLnGsgyLNXYv1gjPbsCyBVgs8DBo9Zg5jWV4y4H1"
    "TBo6hGsLOGYJM/O+kN8CqzE2lQjYlakH9wwNHcJtwi3wQKcnVdGQxmw75CrE3IxtTeSpif"
    "a7hBMn3JqyxvfWSB9fw22h98+rXy4+XQY/X19++HjzcRlDWaWVLW5WR2PXl+efGsVf7Id1"
    "tNdrdRzX8aibcM/TjoxEd9CtcGsFemQH0CITD8p0LUKsDqzUVkCiHSq11pBApO83P6PpdN"
    "sWHEoqXG/ovt5gjiODxElWzw8hQX0/Z4+WMxZHsPT/tWAIdHvfPg8vDbdtRbhH5DJ2hvxI"
    "koh+1m9xZBCtbp22pQ+ZTrhjXbIbPqWm9hdP6ep86G9ksMw/MidJMypPg4hPdXOSksbBKp"
    "moWXxsu1dhrtJRT17w0OlDJXvg4cd4+PExdbYDPPz4ZtFbObrc0t3WXnfZ52HS7hPtCI+5"
    "ltsT8NmKyDsrfPdIpCTZzVjksH8FlZHI6+fPOwxF9FPOsUhxrzYY4bmIYKmnawWO9jqm9u"
    "I2/z0CnhAZZkLPQW1xr7Yl2KoQV2G7r8JGghok4HOxqroBBRN6zzidCaYUTT1OJqsq0Qa+"
    "NsDqIlhd5Kmyx+oih7YAPJ8K06jed06jKupTeO3mqCtx9u8/+zcbBaA5mVXRkOjvMF9lQv"
    "UYkC6LTII35TnkyLrtEEoo5aYQ+dr43rEkCXMJ31tqUSJh2zBbCC7AdGsqJGtvu1mm3WjC"
    "UgocZTSkQwLc8zBDuwARQg8tqIgw+w2e/ZZn5sw03YRHoPN6ajIk73NqQTqmIhPM5tDd5G"
    "uyQUQm+kbv2p3TdiCzY28OAu8CnE0zLnwCFTUhdq/e3WtCpDLDbLgN6ko0grcRplSRIsmF"
    "p4mlv32gMkZNi4HS7oHSKZF3ugFLGgkKXwRwqAe0ar67jcY8VWa5ZJ2dCQhK16XoaPyDcv"
    "csUuC9cCUVOheAc8HjWnrdr8X/SyPQ6L0kQeJw4mOmnbIgaWQ5ENUNvapC7nDui8DDPRUm"
    "9x2CviFE+nD6iqkEtBa5FiBtj9UwnpjlRKXpglbDqjJcnPFAr3+0raq0G/pagA0dTnuzu6"
    "mK231sxUaBp4Vsc1oIHlN0GPAzIkxZXRD6sgbhP87zWm5MZsflvR6KunZ/Vh44bd0AWmSJ"
    "UPMsbgJ9optA+y9xfGzOY+c5RXgWzv7YGl+1YNIg695yWFUNYjqz722HTJrgJHCleyPChW"
    "5AkXnBxmMqIA26JBnCbHHvm5TzKKLSFjhra80llV9zPjLK/bRmHkW5EB4JETXhgMLAuH3t"
    "iVkAT7nY2wBwxOM5jGpJgUBb9ktBx3plHQ73AMO9Qx5pdpyNue/dxXhsQ6/7jRfLjNBNKF"
    "XVICbtfUfFPJIcML1hu+QSMc6nq+X0zoklZRFSf1SVr28SFlFXJGZ177Q1CGOewvDLEw2/"
    "/J4ToWyLf20mKIlwFOi9awTzi3vsGNcVH+yxm5ZhYF2I9D12CqZZrrwq/tSVQ4pK9uxweK"
    "58rdCQohm8zXAk55kfmUc61EpMNKGhZhp7GcMqxz+NLc1hSqjSLexR16NBdmKQF5OtbVJ5"
    "BZrF3yxYnnKPy8VYGXFPh6MWxeDBZOsyZGurA5JMQ69T1ptC5Gvjy2dUhCPNKPbk7HwB8r"
    "aVjUszwSLqCduhRtIW0reEJb6crVqkbJ30KzEH862pkGxrrht4yNZUImEXYb9CtTYpMsZK"
    "ywfxwKOc6efgPrimQ7otdP2WtOvaISHuPbqwgEm/6q8CTzC0y3HZqMOy0S0TchkiA+98aG"
    "rxT8D7T6AMEzyjsWmHZIudefz1z/fy+Tb1kDD33OSXkExYGOp6GlI0A8gMx5IHqrRxXHmg"
    "q3unrXmgigsamtNxizSnB5NBT65SGgg+exZc3lMxD4oQXzCiY5bKYDQP8iwumlXA1Gkwm7"
    "BoEkzJHZWLB4UMlP5XYOImMuBpQJlJHA1MouKISPrspGbnHj5ux0msTyWDdcsuxZ2bKug9"
    "s+8faJ9ObFToy7y7lJTSWIb6C+cjC/+2nXk1Je7Na9+bdyQdyBdtlw8kSRx9SPl2azeyXl"
    "XFLQVPdEsBVnTa+Qq84ZPlo4RFIbRtN7VDQtxzp5hxyZR1ROJOXylJhkQey5U9Arbr2VwV"
    "qruw01owiP3O+67rtIhs3ulfB2FcVQ1hO9HeOX9lJgEwtjTlFv9Q0gxoh8QOQ3ZSfz+Y06"
    "1oEKqlPJBg8ZgCCwSVNQjV2ot5HTNY1Q2IbN/HTqWxB/2yCtn7ssdieoe2ABYo67lA2XKQ"
    "4ZdKVJNis/ff+odFynrddWbWzaE1yiqiQUzZ+65MMY2yUFJxbyuB01KKpaIawhS+b+6b5H"
    "vbgvYDLb6kw0bvVyVOhpkJlNMZBH5dh/A94C/HKB74m0r0PI+qWN+XXKSu+Pry1mlrbN1k"
    "LxWPYFj9yYXVPeO/vYR+h2qNDf07ajlMs437UoDEvVcdMS6834SS4rcAyFZFyNXaZqMJSc"
    "cUzLYpRL62pUGegNIZVs8PYqKy7yg7NI9hqwyGpwZ3SqUk0MhwVYQewbZMLSjxiQ1XdRgm"
    "8A4T8GmWUC8L1JRoA38bZAwcntyIMDbZPTaZpzFPoceSbkSIujtqjLv3DHy1993r7EC7GI"
    "csWLEKK1YNkjFWrNp7vdxcZNx2Brp7Sl6SDCE0uO9JeaJJpNEcnFtZ1eHExXfiotjURCLD"
    "bUonud+BdvFPecXjeg5uBDyu5yjMgMf1HI8t8LieIzQHHtdzlAbB43qOxizLE0x8zNGQYu"
    "fhPdngiiReRqgr0QZbjmmZDEvnoQDX953vwLX+7mv9EReCRib4usU0o+Ul+Cfi+ycyo6NQ"
    "UiKiiWthtc0kNjX23N7GSPh4bA64gW6BrOlwA2SHDZB4qOE+6RYHYoWS5yKCRRRqOgwrdA"
    "grrP76U0W/qnCmfya3bPRqjTC4XoEdq3+WlL850A67t4Oe2t7TlKQwf2RXo1d62CtFJFN5"
    "ucJ7Z+R1IdJ+mLbJI5HAKrglyYDcy+4yTuZS0SmMaUWDUC0rMsU3ALbUqgix2pZ86T3juf"
    "TIpLRJEbEtFXs5SPZZurKIB8T4QGfOHfDwP7TDezz773CrK+tDQkkOS9hsCHFs3WFsTaeZ"
    "waEnJaAGXtNhy+7Qso0pffx6VYc+3denF1WAmuhbStOtBEPwJH3X5jKrSiyG1QIsa5A5nL"
    "nMqG2Pnxv4WoC0farPja3n17RVnVspkDec9y1LmZyEizxgCPaGEOn7tPaIixhYYrQiGkRx"
    "kwOUuMz0N6Bg8BUZNng4+WLnKoT5WoC04bRXwciU2yJqbuh1HbL3ZJ+qUObTKRGW4owP4K"
    "9K0c371PDWH6E/SHOG0K+qsOl7dK+ajGU55sebq8+OjnUlqNGOWaSCP4OEyUe4HtNC3ZBo"
    "p14HfFoc1KnGonhL8YIG9dy2BtYCPbeufSFzAHOizJqtAnEva5A9jL0p/X0EddLPqWDR5M"
    "RSJn1557StSjrZPHM0ZdLdG+aHVSN9y+i+u/r5PRXSunDljq2VJIMY3lXDamevX3eIq+mn"
    "nIG14l7N3+o/KgDh5eMDpPvi+fMOdPVTTrrFPeuUBdKZlSRb9WXHRnvwndlf/wezbitY"
)
