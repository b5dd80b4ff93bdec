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
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "subjects_digest" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "action_is_logged" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "fallback_cost" REAL;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "output_in_remainder" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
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
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "subjects_digest";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "action_is_logged";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "output_in_remainder";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "weekly_subjects";
        DROP TABLE IF EXISTS "weeks";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "tool_sums";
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
    "i4T3StaYZ1z4uIJaQDRg/A0YInO9kYHLoI1EIXgLYU5zUoYR8TQxrLc7qlq1sOiK7u+Knh"
    "N5pyawpJGg8GMWC3pEfonDFQlZlcUPN9G3ALd/G4qKxt/tec+iHJzHXkOhcgEoF+whOWiu"
    "Nf8XjUDWew2CjMMZFzTjkuXGuuF20pso5B3O+5SpxVCQNJpBeG+ikHc47yuXGvQosolC3n"
    "15X2e8wKmvAZF9j/NILvQmR/e7Ap1HNmHIPJz5nOUJSNVsAMi2zzxPtOMiV+zC5nkDhsfA"
    "HtSrLw2zITcAnOhwtrd5sk267fVLtghslrpP3Z5W8i7gpNEEPffCPYcMk9PbeBn6VMY1gM"
    "+d2IdIZSmyUBe5gLXAbgOxNpK/cuG3t1RoZ4SOTASJoYtEOezRERvcCR47wB9mdV0HPJsW"
    "AEdptgYKJ74//wsidIcr0NSvY3Dyn2dlvE962bi5Vz8jW7GexoBLZ72eMqye3vfuCG8XCB"
    "avO2nz0V41Z/huY6emPA6ehIFtqY/HrdZVK046zNpzAJqoUZwZHrtOC5M61tCgmHfU9F6D"
    "MG4F0O9RsOmUCsiErkHGcCR79KpORRRRaYqDc83mGspvOp8Yy8PMZh5FhRAe8c0t4IiiOr"
    "HexyOTADacPZoBOOHxEsZqDYGEWgiVytIwGHuOCjVNGNap6VGnZlOLA2pV13FoWAMMa13Y"
    "x5Zl4q4L1ACOSG0MXfgKe9UOqmJWB7rQkNkmahTHI0MH+XhEy2Kc7H5RymJazCvHRe8I5T"
    "oIWe/H+qk4vhIWUZvPq7p36XR36VHo6Hqkjq4vBRG56ZjVJYIaCK1AXysQEzOHXBg3xQjN"
    "XjKHGdgGIvseJVbSrMi9itG2kWPy/w6scHiR+0qhA0UxeItBUCK5DjjzkoQJjWuw/0lMNK"
    "Oh4jT2EoYRjj+NPcWhu3vQPeTRxqNADiKQZ7O9ZdJ4BIrFXyzYOeGIx8VYtP84PtVVnzIw"
    "s20YcmsqoJjMVzESUHa7QOTXWGF7QUU4URzFnjxbH4B8G/gu0kywiHqSbUEj0wambwlLfH"
    "k2YpFl46Y/F0swvy0UMuuMKgSbbF0kMmxj2K+HigmKHGMToAfRwJOCqXFwHdzCIbsOdv2O"
    "tNvYMVE8uHdhRSb9ql4FHmBohuOxUY9jo1sm5NpFBs4x6WLxJ+D9E6iTCd7RmLBjksXBNP"
    "7m63vpfBN6TDQPPOXXJGm3MFT1dKAoBm8xUJmzeTmrvTakNvi5l4I7mM5JudrokCn1o9eC"
    "RnargEQmZRlYomY4fB9qQY8oNuWAzoQygyfV5Xp9vQnWJ+B03rgQSk6UNt0j8M3xkHMneu"
    "C1scMkeG9qfQJuTy3b01PJUcmVEGw5KtW9S2eOSs4FDaUeWw7clahy8XlGgxL0jQz4Ig1K"
    "6GXA0oCnNBB88SS4uadiGZSBScGETlkqg8kyKLK4NIYDll8GixmLZsGc3FG5GihkkKu/Ah"
    "3tIZ9ctOQ63KceON3mseTa7Lm22LNoBL1n5kxH98HnFoW7Lu+VJaU0lqF64WJi4N9VQ6CF"
    "xCoC/asIrAMsFiwH9X9qwTCX5rySTVdl6t8ou8u2nDdHuBf11djSjMP800eaf1pNgjtqaj"
    "m8u2VCBcT103v9rJgE1Y9qgsbE/sEOIO7U9+gyai9fWY0fRamRYxevVKZzTNMIWPB2i0GS"
    "e5BcpIUEF+bagtCe7m9PY0rPUVN6PI5+T+Wk96xtCxLHnhECbSQKwf/o3SOsFANKd4c8Ep"
    "9oUoKhpLt49WQWud3JLY0ZPAGzCUJesZbTQ9dyooIBmzxuENhc7Tz7e62Om9ynzn1PnPGw"
    "+ZEeNoMPmfFw2U8EeAg6yPkcS0NBldZmOTe1rt9RP7+FxdO6/qd10FriWEX8PB3en9WP4A"
    "1JEovdUb/tNDw2qeZoejxS0wMbih68LIHmJysmCYtC6NzuYsdE8cAmXmlEGIMf7TW9apAx"
    "MY/dcs+A200Yed89yQYwCvPt6JEZZbkX6L6viRrDqejRef5aHsvHhqns0A81DKbmmZxPUr"
    "0fTOk2MEiqoZmiYPGUAvtT1jFIqinrQZaZ4tAk6Bbs3LMYD1edlgjd5QM0SRsYnKSG8J+q"
    "sxiM1zYMqTVasSL3aCjexI2I2aFrfaSxB/t1FHLvyz32cn9oCWDX5oE9TutNhl99xRYUp7"
    "3vtMfOzUPH7XN44+YGaBRHdkMH2M2jLJRU3Jv6gjpiGhuoMRzhDc37tiK5yaG1Y8bXcDjp"
    "/VpnyzDTNTnoAkJ+G4fke5C/tlE86O8iUfN4tcddp3PD4qqbMAyuhgVXN9RPFFFpIN/uMt"
    "sixjDjj+0uI1G58WcyTPh0Ct64muAPvH+Fxo4Ntm89oeC9T8XcEbu3vnu5M3RPFnOM3Huk"
    "kXtfCn1gbtgJuURQA+Fpi+9pC+7+cff/iHj3qgR9SsWfT9RTqrsUFgJeAqGDQ3ZP0TFxog"
    "SjZ+JktfchPBOVJ9kw5e1rZAOES+R5pYIVIrVtJde3Lp37SF28++h7yH9WKctbR/uvuK88"
    "yX2lZ+rSIFlLY5UGlgJ4yIg5zGk6bjJk+V0AzDZByKtxzkYzkk4pmNsuEPk17R55AkrFq8"
    "aP4mDv2C4vrL1yRHLnVJbNBEFrWROEGsF0kCEo8clraOLQ6eJ9kMTnWUK9JNBCogz8ZZAx"
    "cITCFoRx9f3j6os05qnBBNlR4r4CIdX9qcackYEJr5rZV8HBIFPFDEaTxRan4OW9NSCRYU"
    "eyu1fbbxMW097rc3dVfMVr8ragOHtNqdp3TM09ny4MBiQybCreUIiMS9BJUg0yBk/ssY87"
    "EsVEGi3BGddNHG4JvWMh2Vw7fsPKLLuj8Ox3+zNQLr5yYanuRO8T/dRGjkmxDywEXuS+Uu"
    "hAUQzeYhCUSJ7qUDK/aMAuGvWSfzxgNKNh2RLJRxhGOP409hTHQh9j7SGPNh4FchCBPJvt"
    "LZPGI1As3mLJBJ9nfit5B4qLh3/iVU4SLyG0kSiDPW3aMuF4QUU44YUpmsPpObE+A70okM"
    "7MQtBIHyHvsc1wPAR/It57bxlOSB7NoP7EGgxT+Hf/ACotohtGzYn+iqZk6D56qPUEJH83"
    "+Qs6CSUlIprZnAcutWNCo3XqrXBWpT/gKXYtHCbY9UiwU98l0ZlbcLY7SOS7B9/wvFFktz"
    "+7mWARDSUvRATzUrZw6Krs4arkZTJzmtOvpuXSZai0oWih7LZQNotbyVq4UF+SGyr4OZ3E"
    "tkfg3sg/hNhfHCiHw8shE/yepiSFqX8zGheB3YtARLJcF28BN3vrAJHt3WzrUEBgj5c6ZE"
    "Tq5XBBg0uZ0zmM0wYGSTUcZZVvAJypTRDSavLa0XvGC+mRZmCCIsWmPKW1kezjfTCAR8Tx"
    "wBZd2UCryLwE0cWeeyLCwOTPmMy5WHqR38Ui+SDyY8GzTGmR/eL8XE9BgQADLicFS/zWhC"
    "4Wl4R95aC26oLAHRZmOJ6r9zhXr6iLSAFL/+kAcZu/e5tfkZYlBHaO1QEi2/3Z9qo0YwaP"
    "SMUfLgOWzjP99QthmNIOrd3Cobruoa71L8bHWGniRjSLBzZUyrq0XeodVf0rwBgU9hDVil"
    "vB7PfMGC1nJ7yOQc49Gpll1FRgxk74BoBs+7Ttm+o3BNC9RSDfcL7p7S0Xhs2lne8tAvn2"
    "acmiU7zmTMr1cRWEeiMYpQCXwi1LmZx5SKADRPZ9dHzERQzsSNwAjaKe7PC0y0y9AQUT34"
    "DhhPdYZHVJK9AaWwGQbY8ldh3ilnJTnJZjdW3hkHtP7tNctzedE2FoiLGD/iYU1byHCPRH"
    "qA8yhqo7mlw2UDj1PZZXxQyo1fkGgE3O/Zuci8J08usgvTCe+CLnkMbyufZU5CDe6xjkHs"
    "b9r5cn0a/uF0rvLP3qqluXrn51CzWoX7+6i+tADw4WMy5pIKmUOlw2IIIGJI5pHBRZwNLg"
    "Nz0oWSqLYfIvGuXytycXLZnt9SDsr37SPih7HzyZk3kGE8AGgrns3q5A3ewH1Lx0A0A7/7"
    "w6l/5SqstPK23pWBIaY3auDTUF3GuVsEsGNfdJqwy75tbTAMZ/hcC+pd7ZB6vfXAjuX9oC"
    "4sq518rZ5R7b6h0k6LGaplDN3sTh7PZXMKttl0+1qQ4UxbB3lhk4maANxLjUHnGpLL2lQv"
    "iU9uogke8efBdpIX3YbuGQ6/5c++UNt6AYee2rz9dU7rG62p6Ai6y3ULDm3TEVj1/98NNI"
    "BT7raV06S7wUfhuJQvBX+PZ2f04tP9Zef8P3Iop9+G/iUAB7CMBfBCiEAwmBxiz3EUEThw"
    "IACeBE3H7XVLBodmFw9q3vXLpcfGQ75mQ8e4/FrbdnarvdYXdPhTTm69mdFzXICP0XVy9f"
    "9nBgqFFWD0Z5r2V+Z4ZwFjvD6+EjZPfZ06c92FWjrOyW94wx612G7dGMNchewYynxvboox"
    "n/+H+GTfEw"
)
