from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_turns_key_29149f";
        CREATE TABLE IF NOT EXISTS "buckets" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "lane" INT NOT NULL,
    "quarter" BIGINT,
    "token_price" DOUBLE PRECISION NOT NULL,
    "call_count" INT NOT NULL
);
        CREATE TABLE IF NOT EXISTS "deletions" (
    "task_id" VARCHAR(500) NOT NULL PRIMARY KEY,
    "deleted_at" BIGINT NOT NULL
);
COMMENT ON TABLE "deletions" IS 'A session that a person deleted, which stays out until it is imported by name.';
        CREATE TABLE IF NOT EXISTS "log_contents" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "data" BYTEA NOT NULL
);
COMMENT ON TABLE "log_contents" IS 'Which records of its log a session was made from, as an encoded `LogContents`.';
        CREATE TABLE IF NOT EXISTS "subject_costs" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "subject_key" BIGINT NOT NULL,
    "subject_no" INT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "evidence" VARCHAR(32) NOT NULL,
    "unused" BOOL NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" INT NOT NULL,
    "read_count" INT NOT NULL,
    "reread_count" INT NOT NULL,
    "edit_count" INT NOT NULL,
    "model" TEXT,
    "series" JSONB
);
        CREATE TABLE IF NOT EXISTS "subjects" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "key" BIGINT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "in_repository" BOOL NOT NULL,
    "name" TEXT NOT NULL
);
        CREATE TABLE IF NOT EXISTS "tool_sums" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "quarter" BIGINT,
    "tool_name" TEXT NOT NULL,
    "mcp_server" TEXT,
    "call_count" INT NOT NULL,
    "failure_count" INT NOT NULL,
    "result_tokens" BIGINT NOT NULL,
    "carrying_cost" DOUBLE PRECISION,
    "durations" TEXT
);
        CREATE TABLE IF NOT EXISTS "weeks" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "stamp" BIGINT NOT NULL
);
COMMENT ON TABLE "weeks" IS 'A week whose sessions are added up in `weekly_subjects`.';
        CREATE TABLE IF NOT EXISTS "weekly_subjects" (
    "id" BIGSERIAL NOT NULL PRIMARY KEY,
    "week" BIGINT NOT NULL,
    "subject_key" BIGINT NOT NULL,
    "kind" VARCHAR(32) NOT NULL,
    "subject_id" BIGINT NOT NULL,
    "session_count" BIGINT NOT NULL,
    "startup_cost" DOUBLE PRECISION,
    "inferred_cost" DOUBLE PRECISION,
    "unused_cost" DOUBLE PRECISION,
    "unused_tokens" BIGINT,
    "unused_session_count" BIGINT NOT NULL,
    "cost" DOUBLE PRECISION,
    "tokens" BIGINT NOT NULL,
    "added_tokens" BIGINT NOT NULL,
    "use_count" BIGINT NOT NULL,
    "read_count" BIGINT NOT NULL,
    "reread_count" BIGINT NOT NULL,
    "edit_count" BIGINT NOT NULL
);
CREATE INDEX IF NOT EXISTS "idx_weekly_subj_week_ca6389" ON "weekly_subjects" ("week");
        ALTER TABLE "messages" ADD "arrivals" JSONB;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "pieces" JSONB;
        ALTER TABLE "messages" ADD "is_startup" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "sessions" ADD "offered_skills" JSONB;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "agent_cost" JSONB;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "subjects_digest" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "startup_sizes" JSONB;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "skill_events" ADD "body_share" DOUBLE PRECISION;
        ALTER TABLE "slices" ADD "uncounted_output_cost" DOUBLE PRECISION;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSONB;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "is_batch" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "fallback_cost" DOUBLE PRECISION;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "output_in_remainder" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "long_context" BOOL NOT NULL DEFAULT FALSE;
        CREATE INDEX IF NOT EXISTS "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
        CREATE INDEX IF NOT EXISTS "idx_turns_key_2ca9c2" ON "turns" ("key", "inherited");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_turns_key_2ca9c2";
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "subjects_digest";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "output_in_remainder";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "weeks";
        DROP TABLE IF EXISTS "weekly_subjects";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "tool_sums";
        CREATE INDEX IF NOT EXISTS "idx_turns_key_29149f" ON "turns" ("key");"""


MODELS_STATE = (
    "eJztXW2T27iR/ius+bJ7VROXPbbXe/ttxpkkvvLaKdt7SSq1xYVIjIQMRdAAObKS2/9+AC"
    "VKfAEgNiRxJE5/2rWIRyM9DTUa/fqfizmPaSKf3SR88okvLn4K/nORkjlV/9N+dBlckCzb"
    "PtAv5GSSlGsnalH5CpnIXJAoVy/ekURS9VJMZSRYljOe6qXXwYTHyyCfkTwQNCqEDEgkuJ"
    "SBpFKqRfIy4CIgacDmZKre4J5mecDTiAZFGlMRsFwGn/9y/Yer1z88038y5pH6myydHuXd"
    "i5R9LWiY8ynNZ1Sov/HPX9XLTC3+RmX1z+w+vGM0iRsExmxKZa7fpHwW5susfP3tjIg/la"
    "v1p5+EEU+KedpEZMt8xtMNRH1B/eqUplSQnMY1etMiSdZiqF5afWb1Qi4Kuvmw8faFmN6R"
    "ItFC0ujVp9i+dhGGHz5+CT/ffgnDi44AK0SN9fVLkWJXCZ+luSx5mJNvYULTaT5T//zh1e"
    "+rv7PlYrVK/8H/vf709i/Xn77/4dV/6T/I1Q5a7asP6ydX5aPfy7cgOVm9Scn+lu5IbcsI"
    "wvYGcBiyqxe2bG9/AYPT/fKqB90vr6x060ea7po6oDEjK446HH+h33Izx02UF9HrPXsqPD"
    "t4/XL79y/6nedSfk3qfH7/8/XfS6rny/WT9x8//LlaXuP/7fuPNy3eJfu3gfEbNn2XWjiv"
    "EC221Rc4x2091R/iD/99dfXy5Zur5y9/+PH1qzdvXv/4/Ee1tvzE3UdvHDK6effndx9atO"
    "sXmqRrJWMiPSViaVHda0SL9Mkyp/IMaXcxqPdofZerTX7z7sP1p3+Yt3m1PuMyn4ryjS5u"
    "/vHl9lpxrs/Ou/uaOtcvTEh0vyAiDjtP+BW3re0+ml/N26+QVJ358fpL669Ys3F+kdRhAa"
    "2f7jSCwkLSfoaQXRR7mBwshqmK1frdimKtg0/X1hhQS9gtkMc3+Lpa49wtvlPREILFU6uC"
    "2Dx064dyGWqHJ6odsmKSsCiECqEBQ5PO26STOckLCVHOWwReEHtcELWinQpepKYNznlCSW"
    "rmuQlsG9AKeYZku7brx4/vG/bzzbv2NfCXn29uP33/oiRfLWK57ZrCZEbyaBaqrxgV+jOG"
    "Ke+yb9UtVvyY9MzVi1dvXv348odXG/WyecWlVRxs54XwJboG9eL4xJwhh6Y4V7/2MCJJAq"
    "O3DUNqHbvXb+MisbuIpXFIDJc/l23XgY6I34HNO0Flpj4H9T0KrfgRieRgW/6OCZl7HIMd"
    "HJLbJTchXty2YUitQ0n4qQYk1k1s7HEEtpEjYnfgEzBR/KTRMpwbnBwuCTRxyL8v/ySVCy"
    "pgqqWBGRH1B1QsEWUP6i96nIhGLJJscI0WE6IYyMHZHR0gJnjAEzzqHxPAfQuGzHswXzk3"
    "MkEfGF2A6DdgUQZwGWyMaw8ZmLAoA7gMcp6TxGA1/s/njx9sDtcK0eI7ZlEe/F+QMHmG56"
    "qDd02Fm/c2xZfNjCf9BjcnlM9QRPc0t+UzbB5eOvMZymWYz/BE8xkSkhqMRcc1Mx1dVurB"
    "LPCvBRE5FbDtXAON6FYz8K095/c0VQYEiwyb+U8JJ9aQYwPXEsCdBp7hvnbQ+cePv9y8vw"
    "3++un27bvP79anYWVrrB7ql7bpCp9ur9+3yC5DtBEvUoOT0LrNmyBUH+tNfCKGxB9pQvXX"
    "t5gS9cdOYyJeL+xdRbau51qVepEgo0Kqf5VvQ+PLYDFj0SyQOVnKgBd5oLYPSwKWB0wGbJ"
    "5xpTnjYLIM9Oc1lZEd+u33MHNyIu+NaYP21LUaZHSVZK+fP++RuqZWWXPXymc7UrlXgoZH"
    "9Bu4MSmrAc7lE1Fptw80tV2NNs+cyozqVT012ScaqcVBShcyuOMikMVk81xWikZplRlfKD"
    "0kqXigIphRIpTiuQtIyrU6CTLBI6WxvpPBgov7rkI72l/B69sJ/6BcGu6emRJ17UdKtR5z"
    "oXvkQmdkqW4ABn7tLrUaZC+f2qlR/YScardV6pjt8Kg/dx8g1Ur0rj1R9XzK1UJjlUbtcK"
    "RLSCBqvXwUR+PQwaeMCJ1BAMrsaGBG5Ps8XE46zZRl05/Qzfox3VgPxuYqx8Wkiu0qoY7B"
    "mDRcLZT/BfBdrUeuPVrMYP7XI7K/KoqYUykVlz71FE0oanCDBqdp7MdwF4j8nlxB0NjZ1Z"
    "sQzm0Lhcya61bU5wOXA20xePnoklr6syBmxAaA5oOH8YZ9TY7ry1d0CXVGMdN9xNmGsYEb"
    "kaIY2BdXnmNg9uso5N6X+7hQDOlaeGhRYQuIEvCVQEKEbhHo0RTFgByRGA7YcuaRih9O7R"
    "wdIlDb8jrlgurYJFQAXSQKYg9BROo5iP8NAGnfg3azTeNQO2ZrBiuuziM55D2fvuVprhMD"
    "LekhrRWXrgSRhE/V1lgtLlfuzDP8W5niJ2jERVwm9elJF+ptynS/Va7zgshgTmIa3Ak+vw"
    "zUv0ga0FTPSYiD32of77duguHh3x5TV07aRHXkTmPzfDuj42ue//MqPGJRarWnToW2DrJg"
    "vtsTVRqebfuwcW2fKAdPDJam3UFcrUf3cA/3cKSomHJhyBd0TJ6qYZDkfj74HLSFNwCkt0"
    "/rdmVo2epyXUdgEzcm3Tuwl7ccRgiujG6hxsT/Ad27uk7fY2+3gGMid/DWzETytOzDpzkF"
    "RpJMaBSGtzDmis5CUOiMjjoMJ3T0n9ABT9vCXpU4IeJxqFU2cxrL8I4Dm9h2cEiuKZMiS5"
    "i+94X8DjiCo4tEgm0pyHDN0MEhuV1ysXHTsXgVYqltWx1S71Lr6D/WQXp2IDuxjetg7xAN"
    "yGwTWt1DeiwzWs96Cw987chIdA+t8d0gUCNbCC1TjKGcbkBIq4VWauqM4yaVGpvjIKU/bb"
    "9GV+m6HA41FPob+vsb9Ax6SJykWj+GyptjjB9vpmJPYHVNG8AY2B28Lwh8HsC+YwDOSGUc"
    "hXImV8ZBkUGVdQP4yPoamjL0KHo6YzSioKTrLQITgP2TrtWtmT3Q2CsS1cU+7oXw+d423t"
    "AT0jSBwFqPOgY3/llmvv9VvYslO7R6dOlKDdUXrJ5J7p/5nOrkc57SKu38Oxmsc0uDCY8Z"
    "lZdBxOfKVJCSxkGVKNpNaN/vrTAP9aR1kj0PVVcjRJAb1AYwCpPz6Il87N/QMvo1Ap2v3u"
    "cuFmQ4GBxfQcbn1WllOXJrT52n7vrMw4KMJ3oQnnID4iegs3Hoy7GGvtSMEV4I09gvR1nB"
    "BoHWXs+yDexNdUSCZ0SGmVB3UFNOg8tj2wRihK2/5zYSlPhMhmriRhQoHryaYCFYntMULI"
    "E2EmXgKwNsiYct8Z4q99gS77ElAM+VxRTZn3qnyJZN1bzio20k3v79b/+6CAyab98EjYn9"
    "A+YizqiyAem6Mzq44NoCR65NRmI1HATKcheI/Jr4vWdJEhYS3jfAgESGTWa2EFyA2W2hkF"
    "nz3s0ypUYTlpqy4Jx3yDZ0TAQP3VyaT4Exhi3iSDnNIwsxKCUrQugsswYIc8fhicxFpkcp"
    "KyUxAY3xbMGQeZ9hZumUikww05FpZ74FG0XsZ2jqbbWtdtatla1IeK9yiXnGhU8oqAVEA8"
    "bfgCEy1xcZuAzaSBSCtxDmNCdlGhFPE8N5u6OvVAuLoej+oeg5kfdqA0saCQp3s1jQI4pL"
    "HK5Nx6oxfbjJfwWE/dtQVDT+Yc8HFuXgSvIaCpULQLngFMdBq535v2gEst5rEGQczrigGZ"
    "csN3butpPeRCHvcN6nTB2GgqTRDMJ7E4W8w3lfhdSgrsgmCnn35f2BCl1NA6e+BkT2PfyR"
    "XOhLjp44BfJHNmHIPJz5nOUJSNVsAMi2zz5PdOAiV+zC9nkDhm5gD+rVl4bZkBsAbnQ429"
    "tK1Sbd9g4iWwSOK92nc05KkqVk0m7K2BvnGKDn3jrnkGly+hovQ5/etAbwuRP7GKUsRRbq"
    "NhOwIdRtIHYn8lcu/O6OCh2M0JmJIDF0kSiHPWZSg2ex4wz2w5yu64Rn0wHgaI7WQOHG9+"
    "d/QYSeMQXa+nUMbv7z7E33WR8btw/qZ2Rrl9NYcOnsmFOm1dOH3jPZ7QLBrjknbT7au+YM"
    "P+/r1JTHwYswcDD08bjVumrFSYdZew1AEzUKn+Gx+7QwqXMNDYp5R1ftNQjzVgATFwWbTq"
    "mAbOgaZAwu2aN3dSqiiEpTHpxrN9dQftv5xFgeZjfzKCqE8MhvbgFHlNWJ/T6emARw5OvR"
    "DMAJj5cwVmsIJNRCqFSWhsHYc3SoacKwT02PPjWbXhxQq7qOQ8MaYFjrxj62KhN3X6AGcE"
    "RqY+jGVzgtdlAVs3LoQlNmm6hRuEeGTvLxyJbFPNn9spTFtJhXgYveGcp1ELLej/VTCXwl"
    "LKK2mFf17NIZ7tKrMND1RANdXwsicpOb1SWCGgitQF8rEAszhzwYN80IzVEyhxnYBiL7Hi"
    "1W0qzIvZrRtpFjiv8OrHB4kftKoQNFMXiLQVAiuU4485KECY1nsL8nJprRUHEaewnDCMef"
    "xp7i0NM96B7yaONRIAcRyIvZ3jJpvAWKxV8sODnhiO5ibNp/nJjqak4ZmNk2DLk1NVBM5q"
    "scCSi7XSDya+ywvaAinCiOYk+erW+AfBv4LtJMsIh6km1BI9MGpu8IS3x5NmKRZeOlPxdL"
    "ML8tFDLrzCoEm2xdJDJsY9hvhooJihzjEKBH0cCTgql1cB3cwiG7Dnb9XNpt7JgoHjy6sC"
    "KTflMfBZ5gaIaj26iH2+iOCbkOkYFrTLpY/Al4/wTqZIJvNCbsmGRxMI2/+fpeOt+EHhPN"
    "A2/5NUk6LAxVPR0oisFbDFTmbF7uaq8LqQ1+7q3gDqZzUq4uOmRK/ei1oJHdKiGRSVkmlq"
    "gdDr+HWtAjyk05YDChrOBJdbte32iC9R1wO29CCCUnSpvukfjmeJNzJ3rgs7HDJPhuan0H"
    "vJ5arqenUqOSKyHYalSqZ5fOGpWcCxpKvbZcuKtQ5eLLjAYl6DsZ8EUalNDLgKUBT2kg+O"
    "JZcPtAxTIoE5OCCZ2yVAaTZVBkcWkMByy/DBYzFs2CObmncrVQyCBX/wp0tod8dtGS63B/"
    "9cDlNk+l1mbPs8VeRSPoAzNXOrodn1sU3rq8T5aU0liG6gMXEwP/rh4CLSR2EejfRWCdYL"
    "FgOWj+UwuGtTTnVWy6alP/VtldtuO8ucJ9qK/WlmYc1p8+0frTahPcU9PI4d0jEyognp/e"
    "52fFJKh/VBM0JvYP5oC4V9+jy6i9fWW1fhStRo7dvFKZzjFNI2DD2y0GSe5BcpEWEtyYaw"
    "tCe7q/PY0lPUct6fFw/Z6Kp/esbQsSx54ZAm0kCsHf9e6RVooJpbtTHolPNinBVNJdvHoy"
    "i9zu5JbGDF6A2QQhr9jL6bF7OVHBgEMeNwgcrnae871W7ia317mvxxmdzU/U2Qx2MqNz2U"
    "8E6AQdxD/H0lBQpbVZzk2j63f0z29h0VvX31sH7SWOXcTPM+D9Rf0I3pIksdgd9cdOw2NT"
    "ao6mxxM1PXCg6MHbEmh+smKSsCiE7u0udkwUD2zilUaEMfnR3tOrBhkT8zgt9wy43aSR97"
    "2TbACjMN+OnplRtnuB3vuaqDF4RY/O87fSLR8btrJDP9QwWJpnCj5J9flgSreBQVINwxQF"
    "i6cUOJ+yjkFSTVUPsqwUhxZBt2DnXsV4uO60ROgpH6BN2sDgJjWk/1STxWC8tmFIrdGKFb"
    "nHQPEmbkTMDt3rI4092K+jkHtf7nGW+2NLAKc2DxxxWl8y/PortqC47X23PU5uHjpvn8MH"
    "NzdAo3DZDZ1gN4+yUFLxYJoL6shpbKDG4MIbmvdtR3JTQGvHjq/hcNP7jc6WYaZ7ctAFhP"
    "w2Dsn3IH9to3jQ30Wi5vEaj7su54blVTdhmFwNS65uqJ8ootJAvj1ktkWMYccfI1x2Qllk"
    "n4u5I4ls/fRyZw6ZLOaYQvZEU8i+FtpzazDJXSKogfDa73vtx2soXkOfEO9eLYlPqQvxiY"
    "bs9Li8QsBr8Ts4ZPcUPeQnSjC6yE9Wex/CRV6FNA1b3n5GNkB4RJ5XTVIhUttVcv3o0nmP"
    "1F2kj36H/GdVO7uN+P6K98qTvFd61tAMUj4zVmlgTfpjpm5hcc1xq/LK7wJgtglCXo17Np"
    "qRdErB3HaByK/p9sgTUE1YtX4Ujr1jlyphE5AjkjunspxqBzrLmiDUCCZHhqDEJ8G+icOg"
    "i7cjic+zhHpJoIVEGfjLIGPgHO8tCBO8+yd4F2nMU4MJsqPXegVCqvtTjcULAxNeTVWvsl"
    "RBpooZjCaLLU/BK3prQCLDjqprr/nTJizWX9f37qoLiNfmbUFx95pqhu+Z2ns+4wAMSGTY"
    "1EWgEBmXIE9SDTKGSOyx3R2JYiKNluDS3yYOr4TeuZBsrgO/YWWW3VN4Gbb9PVAuvnJhqe"
    "+M+zZyTIp9YCGsB9P7SKEDRTF4i0FQInmqU8n8sgG7aNRL/vmA0YyG5WweH2EY4fjT2FMc"
    "C+3G2kMebTwK5CACeTHbWyaNt0CxeIslE3ye+Z3kHSgeHv6FVzlJvITQRqIM9rRpmQwTvq"
    "AinPDClM3hjJxY3wOjKJARwULQSLuQ97hmON4EfyLed28ZTkgezaDxxBrskX8I0AKAR/kB"
    "VFpETy6aE/0VTcXQffRQ6x2Q/N3kL+gklJSIaGYLHrjUjgmN1qm3wkn4dFp2cQaW2LVwWG"
    "DXo8BOfZdEV27B2e4gke8efMPrRpHd/uxmgkU0lLwQESxK2cJhqLJHqJKXxcxpTr+ZjkuX"
    "odKGooWy20LZHG4la+FCfUluaCXnDBLb3gLvRv4pxP7iQDkcXg6Z4A80JSlM/ZvReAjsPg"
    "QikuW6eQt46lgHiGzvZlunAgKHjdQhI1Ivh0saXMqczmGcNjBIqsGVVX4C4E5tgpBWU9SO"
    "PjBeSI8yAxMUKTbVKa2NZJ/ogwE8Io4HtujKSU5F5iWILvbcCxEGJn/GZM7F0ov8LhbJB5"
    "EfC55lSovsl+fnehcUCDDhclKwxO9M6GLxSNhXDuqqLgg8YGGGo1+9h1+9oi4iBaz8pwPE"
    "a/7ua35FWpYQmB+rA0S2+7Pt1WnGDB6Rij9cBSydZ/rrF8KwpR1au4VDdd1DXetfjI+x0s"
    "SNaBcPbKiUfWm71Du6+leAMSjsIboVt5LZH5gxW85OeB2DnHtM1MqoqcGMnfANANn2mR83"
    "1Z8QQPcWgXzD+aZ3d1wYLpd2vrcI5NtnJIsu8ZozKdfuKgj1RjBKAS6FO5YyOfOQQAeI7P"
    "vo+IiLGDgatwEaRT/Z4WmXmfoEFEx8A4Yb3uOQ1S2tQGdsBUC2PY7YdYpbyk15Wo7TtYVD"
    "7j25T3M93nROhGEgxg76m1BU8z6z55c6FmpOVXcMuWygcOt7HK+KGdDM7Q0Ap237T9sWhc"
    "nz6yC9MHp8kXPIhPNcRypyEO91DHIP4/7Xy5OYV/c3Su8t8+qqR5eueXULtajfvLqL60Av"
    "DhYzLmkgqZQ6XTYgggYkjmkcFFnA0uA3vShZKoth8i8a5fK3Zxctme31Rjhf/aRjUPY5eD"
    "In8wwmgA0Ea9lBYjgh1ZQsP69+vg4d1VizU1nVNEIvtWWXD6qSE97DLlWitwGM/wqBgzS9"
    "0+FXv7kQPFCzBURV7i0CnPN2xCy8aptCNXsTh7vbX8Gs7gE+7Y86UBTD3mVP4Oz2NhATJX"
    "skSrL0jgrh02uqg0S+e/BdpIX0YbuFQ677c+1XyNqCYiqwrz5fU7nH6Wp7BzxkvYWCTdiO"
    "qXj8GlqfRm3qWW/r0nvvpfDbSBSCv8K3z59zavmxDp8bfjhO7MN/E4cC2EMA/iJAIRxICD"
    "RmuY8ImjgUwDmG/a6pYNHswhDsWz+5dIX4yHbNyUT2nkpYb89aa3vA7oEKaSwgswcvapAR"
    "xi+uXr/uEcBQq6wRjPJZy/zODPkVdobXy0fI7ovnz3uwq1ZZ2S2fGZOouwzb0+tqkL2y60"
    "6N7dGn1/3+/3o923k="
)
