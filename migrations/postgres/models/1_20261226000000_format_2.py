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
        ALTER TABLE "messages" ADD "arrivals" JSONB;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "is_startup" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "messages" ADD "pieces" JSONB;
        ALTER TABLE "sessions" ADD "agent_cost" JSONB;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "startup_sizes" JSONB;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "offered_skills" JSONB;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "skill_events" ADD "body_share" DOUBLE PRECISION;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "uncounted_output_cost" DOUBLE PRECISION;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSONB;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "turns" ADD "fallback_cost" DOUBLE PRECISION;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "is_batch" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "effort" TEXT;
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
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "effort";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "deletions";
        CREATE INDEX IF NOT EXISTS "idx_turns_key_29149f" ON "turns" ("key");"""


MODELS_STATE = (
    "eJztXW2T27iR/issf9m9qsmWPX7b228zziTxlddO2d67pFJbDERCEm4ogguQIyu5/e8HUK"
    "LEFwBiQxJH4vQne0g8FPU01Gg0+uXfzxY8pon84Tbhk898+eyn4N/PUrKg6j/tW1fBM5Jl"
    "uxv6Qk4mSTl2ogaVV8hE5oJEubo4JYmk6lJMZSRYljOe6qE3wYTHqyCfkzwQNCqEDEgkuJ"
    "SBpFKqQfIq4CIgacAWZKYecE+zPOBpRIMijakIWC6DL3+5+cP16zc/6I+MeaQ+k6Wzkzy9"
    "SNlvBQ1zPqP5nAr1Gf/4VV1mavA3Kqs/s/twymgSNwiM2YzKXD+kvBfmq6y8/m5OxJ/K0f"
    "rtJ2HEk2KRNhHZKp/zdAtRX1BfndGUCpLTuEZvWiTJRgzVpfU7qwu5KOj2ZePdhZhOSZFo"
    "IWn0+i12156F4cdPX8Mvd1/D8FlHgBWixvrmUqTYVcJnaS5LHhbkW5jQdJbP1Z9vXv2+/p"
    "wdF+tR+gP/++bzu7/cfP7+zav/0B/I1Qxaz6uPmzvX5a3fy0eQnKwfUrK/oztS0zKCsL0F"
    "HIfs6sKO7d0vYHC6X173oPvltZVufUvTXVMHNGZkzVGH46/0W27muInyInozZ8+FZwevX+"
    "/+9lU/eSHlb0mdz+9/vvlbSfVitbnz4dPHP1fDa/y/+/DptsW7ZP8yMH7LZu9TC+cVosW2"
    "+gKXOK1n+iX+8J/X1y9fvr1+/vLNj69fvX37+sfnP6qx5Rt3b711yOj2/Z/ff2zRri80Sd"
    "dKxkR6SsTKoro3iBbpk1VO5QXS7mJQz9H6LFeT/Pb9x5vPfzdP82p8xmU+E+WDnt3+/evd"
    "jeJcr53T+5o61xcmJLpfEhGHnTv8mtvGdm8trhftKyRVa368+dL6K9ZsnF8kdVhAm7t7ja"
    "CwkLSfIWQXxQEmB4thqmI9fr+i2Ojg87U1BtQSdgvk8Q2+rta4dIvvXDSEYPHMqiC2N936"
    "oRyG2uGJaoesmCQsCqFCaMDQpPM26WRO8kJClPMOgRvEHhtErWhnghepaYJznlCSmnluAt"
    "sGtEJeINmu6frp04eG/Xz7vr0N/OXn27vP378oyVeDWG7bpjCZkTyah+orRoV+xzDlXfat"
    "usWKH5OeuX7x6u2rH1++ebVVL9srLq3iYDsvhC/RNagXx2fmDDk2xbn6tYcRSRIYvW0YUu"
    "uYvX4TF4ndRyyNQ2LY/Llsuw50RPwObN4JKjP1HtR3KbTiRySSo035KRMy91gGOzgkt0tu"
    "Qry4bcOQWoeS8FMNSKyb2NhjCWwjR8TuwCtgovhJo1W4MDg5XBJo4pB/X/5JKpdUwFRLAz"
    "Mi6o+oWCLKHtQneqyIRiySbHCNFhOiGMjB0R0dIAZ4wAM86q8J4L4FQ+Y9mK+cG5mgD4wu"
    "QfQbsCgDuAy2xrWHDExYlAFcBjnPSWKwGv/ry6ePNodrhWjxHbMoD/4vSJi8wHXVwbumws"
    "17m+KrZsSTfsDtGcUzFNE9zW3xDNubV854hnIYxjM80XiGhKQGY9GxzUxHF5V6NAv8t4KI"
    "nArYdK6BRrSrGXjXnvN7mioDgkWGyfynhBPrkWMD1xLAVAMvcF476Pzjp19uP9wFf/189+"
    "79l/eb1bCyNdY39aVduMLnu5sPLbLLI9qIF6nBSWid5k0Qqo/NJD4TQ+KPNKH661tMifpt"
    "pzERbwb2ziLb5HOtU71IkFEh1V/lY2h8FSznLJoHMicrGfAiD9T0YUnA8oDJgC0yrjRnHE"
    "xWgX5fUxrZsR9/gJmTE3lvDBu0h67VIKPLJHv9/HmP0DU1yhq7Vt7bE8q9FjT8RL+BG5Oy"
    "GmBdPhOVdvdAU9vWaHvPqcyoHtVTk32mkRocpHQpgykXgSwm2/uyUjRKq8z5UukhScUDFc"
    "GcEqEUzzQgKdfqJMgEj5TG+k4GSy7uuwrtZJ+C27cz/kG5NNw9MwXq2peUajzGQveIhc7I"
    "Su0ADPzaXWo1yEE+tXOj+gk51e6q0DHb4lG/715AqpHoXXui6vmcs4XGKo3a4khXkIOozf"
    "BRLI1DHz5lROgIAlBkRwMzIt/n8WLSaaYsm/6EbsePacd6NDbXMS4mVWxXCXUMnknD1UL5"
    "L4Dvajxy7VFiBuO/HpH9dVLEgkqpuPTJp2hCUYMbNDhNYz+Gu0Dk9+wSgsbOrp6EcG5bKG"
    "TWnLei3g+cDrTD4OajS2rpz4KYEVsAmg8exhvWNTmtL1/RJdQaxUz7EWcZxgZuRIpiYF9c"
    "uY6B2a+jkHtf7uNCMaRz4aFJhS0gSsBXAgkRukSgR1EUA3JEYjhiyZlHSn44t3V0iIPalt"
    "cpF1SfTUIF0EWiIA4QRKTug/jfApD2A2g32zQOtWO2ZjDj6jKCQz7w2Tue5jow0BIe0hpx"
    "5QoQSfhMTY314HLk3jjD/ylD/ASNuIjLoD7d6UI9pgz3W8c6L4kMFiSmwVTwxVWg/iJpQF"
    "PdJyEO/ll7vX92AwyP/3gMXTlrE9URO43F8+2Mjq94/s/r4xGLUqvddSq0zSELxrs9UaXh"
    "WbYPC9f2OeXgicHStDuIq/HoHu7hHo4UFTMuDPGCjs5TNQyS3M8Hn4Om8BaA9PYp3a4MLV"
    "termsJbOLGpHsH9vKWzQjBmdEt1Jj4P6J7V+fpe8ztFnBM5A5emplInpZ1+DSnwJMkExqF"
    "4S2MhaKzEBTao6MOww4d/Tt0wMO2sFYldoh4HGqVzZzGMpxyYBHbDg7JNUVSZAnT+76QT4"
    "EtOLpIJNgWggzXDB0cktslFws3nYpXIVbattVH6l1qHfXHOkjPCmRnNnEd7B2jAJmtQ6u7"
    "SY+lR+tFT+GBtx0Zie6hOb5bBGpkC6FliDGU0y0IabXQSk2VcdykUmNxHKT0p93X6Cpdl8"
    "OhhkJ/Q39/g+5BDzknqcaPIfPmFO3Hm6HYE1he0xYwBnYHrwsC7wdwaBuAC1IZJ6GcybVx"
    "UGRQZd0APrK+hoYMPYqezhiNKCjoeofAAGD/oGu1a2YPNPY6iepiH3dD+PxgG2/oDmmaQG"
    "CuRx2DE/8iI9//qp5iiQ6tbl25QkP1BqtnkPsXvqA6+JyntAo7/04Gm9jSYMJjRuVVEPGF"
    "MhWkpHFQBYp2A9oPexTGoZ61TrLHoepshAiyg9oCRmFynjyQj/0Lmka/QaDz1XvdxYQMB4"
    "PjS8j4sl6tLEtu7a5z1d2seZiQ8UQXwnMuQPwEdDY2fTlV05eaMcILYWr75Ugr2CLQ2uuZ"
    "toG1qU5I8JzIMBNqD2qKaXB5bJtAPGHr77mNBCU+naGauBEdFA+eTbAULM9pCpZAG4ky8J"
    "UBlsTDknhPlXssiffYEoDHymKI7E+9Q2TLompe56NtJO7+/Xf/OgkMGm/fBI2J/SPGIs6p"
    "sgHppjI6OOHaAkeuTUZi1RwEynIXiPya+L1nSRIWEl43wIBEhk1mthBcgNltoZBZ89zNMq"
    "VGE5aaouCce8g2dEwED11cms+AZww7xIlimkd2xKCUrAihvcwaIIwdhwcyF5lupayUxATU"
    "xrMFQ+Z9mpmlMyoywUxLpp35FmwUZz9DU2/LbbWzbs1sRcJ7pUssMi58joJaQDRg/A0YIn"
    "O9kYHLoI1EIXgLYUFzUoYR8TQxrLd76kq1sHgU3f8oekHkvZrAkkaCwt0sFvSIziWOV6Zj"
    "XZg+3Ma/Ao7921BUNP7Hng8sysGZ5DUUKheAcsEujoNmO/P/pRHIeq9BkHE444JmXLLcWL"
    "nbTnoThbzDeZ8xtRgKkkZzCO9NFPIO5319pAZ1RTZRyLsv7w9U6GwaOPU1ILLv4Y/kQm9y"
    "dMcpkD+yCUPm4cznLE9AqmYLQLZ95nmiDy5yxS5snjdg6Ab2oF59aZgNuQXgRIezvctUbd"
    "JtryCyQ2C70kMq56QkWUkm7aaMvXCOAXrppXOOWXVdF84KdZ0DWBfkNhDL4/jPbj6dUqG9"
    "4To0DiSGLhLlcEBTZOzG/kjqfRNxa4ogcFTnaqBw4vvzvyRCNzkCTf06Bif/ZRZH+6KXjb"
    "sH9TOy1WtpDLhylmwp47rpQ++m4HaBYNmWsz4TtZdtGb7h1Lkpj6NnAWBn4tNxq3XVmpMO"
    "s/Yg9CZqFE6rUxcKUZvvQpryxfeUdd6AMHAC0PJPsNmMCsiErkHG4BM8eVmhIoqoNAViuW"
    "ZzDeU3nc+M5WFmM4+iQgiPANsWcERhhVhw4olJAHuOnswAnPB4BWO1hkBCLYRKZWkYjD1H"
    "iZQmDAul9CiUsi0GAbWq6zg0rAGGta4sY0tzcBemaQBHpDaGrryE7UoHVTFrhy40ZrOJGo"
    "V7ZOgoE49wTQzUPCxMVsyKRXVw0TtEtg5C1vuxfi4HXwmLqO3Mq7p35Tzu0qPwoOuJHnT9"
    "VhCRm9ysLhHUQGgF+lqBmBk45MK4rYZnPiVzmIFtILLvUeMjzYrcqxpqGzmm89+BFQ4vcl"
    "8pdKAoBm8xCEok1wFnXpIwoXEN9vfERHMaKk5jL2EY4fjTOFAcur0EPUAebTwK5CgCeTE/"
    "WCaNR6BY/MWCpftP6C7GqvGnOVNdN8oCM9uGIbemCn7JYh0jAWW3C0R+jSWel1SEE8VR7M"
    "mz9QHIt4HvIs0Ei6gn2RY0Mm1gekpY4suzEYssGzf9uViB+W2hkFlnVCHYZOsikWEbw35N"
    "PExQ5Bi70DyKBp4UTI2D6+AWDtl1sOvn0m5jx0Tx4KcLazLpN/Uq8ABDMxzdRj3cRlMm5O"
    "aIDJxj0sXiT8D7J1AnE7yjMWHHJIujafzt1/fS+Sb0mGgeeMpvSNLHwlDV04GiGLzFQGXO"
    "FuWs9tqQ2uBY5G3Db8rVRofMqB+9FjSyWwUkMinLwBI1w+H7UAt6RLEpRzxMKDN4Ul0v1v"
    "c0wfoEnM7bI4SSE6VNDwh8czzk0okeeG3sMAnem1qfgNtTy/b0XHJUciUEW45Kde/KmaOS"
    "c0FDqceWA/clqjz7OqdBCfpOBnyZBiX0KmBpwFMaCL78Ibh7oGIVlIFJwYTOWCqDySoosr"
    "g0hgOWXwXLOYvmwYLcU7keKGSQq78CHe0hf3jWkutwn3rkdJunkmtz4Npiz6IR9IGZMx3d"
    "js8dCndd3itLSmksQ/XCxcTAv6uGQAuJVQT6VxHYBFgsWQ5qQNSCYS7NZSWbFhPdK+2dsr"
    "tsy3lzhHtRX48tzTjMP32i+afVJLinpp63DjG0gLh+eq+fFZOg+lFN0JjYP5oD4l59jy6j"
    "9vKV1fhRlBo5dfFKZTrHNI2ABW93GCS5B8lFqlu7A43qHQjt6f72NKb0nDSlx8P1ey6e3o"
    "u2LUgce0YItJEoBH/Xu0dYKQaU7g95JD7RpARDSffx6skscruXWxozeAJmE4S8Yi2nx67l"
    "RAUDNnncIrC52mX291q7m9xe574eZ3Q2P1FnM9jJjM5lPxGgE3QQ/xxLQ0GV1mY5N/VO31"
    "M/v4VFb11/bx20ljhWEb/MA++v6kfwjiSJxe6o33YaHttUczQ9nqjpgQ1Fj16WQPOTFZOE"
    "RSF0bnexY6J4YBOvNCKMwY/2ml41yJiYx265F8DtNoy8755kCxiF+XbyyIyy3At039dEjc"
    "ErenKev5Vu+dgwlR36oYbB1DzT4ZNU7wdTug0MkmpopihYPKPA/pR1DJJqynqQZaY4NAm6"
    "Bbv0LMbjVaclQnf5AE3SBgYnqSH8p+osBuO1DUNqjVasyD0aijdxI2J26FofaezBfh2F3P"
    "tyj73cH1sC2LV54BOnzSbDr75iC4rT3nfaY+fmoeP2ObxxcwM0Cpfd0AF2iygLJRUPpr6g"
    "jpjGBmoMLryhed9VJDcdaO2Z8TUcTnq/1tkyzHRNDrqEkN/GIfke5G9sFA/6u0jUPF7tcT"
    "fp3LC46iYMg6thwdUN9RNFVBrItx+Z7RBjmPGnOC47lyiyQqS2CLLNrStn9Jiu+1UOOWXg"
    "2D+qaOfdHv1XDCY7y2Ayz6inQQKexioNzCJ4TGc7hkOdNo6y/C4AZpsg5NU4Z6M5SWcUzG"
    "0XiPyaPOI8AUXxVeNHsT8/dXAZpm2dkNyF2rYRaEBUE4QawXQ6IyjxCYlo4vB0zPt0jC+y"
    "hHpJoIVEGfjLIGPgU/kdCI/k+x/JF2nMU4MJsqc6XgVCqvtTjeEmAxNe9cGrzhVBpooZjC"
    "YLdq9+xDh5r45hJixGzGNf8ME4xr7gJ8/7KETGJciTVIPgyet+d0eimEijFThYu4nDLaHv"
    "ljBnC33wGx7SoNr+DJSLfwy9b1fCNnJMin1gIRzQG/LMOkJetBgEJZKnZf9YrwyHLhr1kn"
    "+SQzSnYVlN2UcYRjj+NA4UR9kI8gB5tPEokKMI5MX8YJk0HoFi8RZLJvgi81vJO1BcPLw3"
    "GzwniZcQ2kiUwYE2LZNhwpdUhBNemKI5nCcn1mfgKQqkqZMQNDqwBb3jIfgT8d57y3BC8s"
    "jQu9Z9nliDPfIPAZoA8Cg/gCWdhJISEc1t/mvXzDeh0UDynvMJn83K0k/A1PUWDhPXeySu"
    "q++S6OQhONsdJPLdg29sn3hKdsuu7aHkhYA1XG3j8LSsx2kZL4uEpDn9ZlouXdZJG4oWyn"
    "4LZbu4layFS/UluSH/3HlOaXsEmuf+Uaz+4kA5HF8OmeAPNCXAfttmNC4C+xeBiGR5IdTS"
    "CS1V3gEi2/vZ1tFowAqldciI1Mvx4tZWMqcLGKcNDJJq8OuWbwCcqU0Q0mo6OKIPjBfSI9"
    "LdBEWKTakyGyPZxwFuAI+I44EturL8c5F5CaKLvfRY+IHJnzOpuy16kd/FIvkg8mPBs0xp"
    "kcNCzVxPQYEAY/4mBUv81oQuFpeEQ+WgtuqCwA8szHD0q/fwq1fURaSAZaB0gLjN37/Nr0"
    "jLEgLzY3WAyHZ/tr2KnZjBI1Lxx0vCpItMf/1CGKa0Q2u3cKiue6hr/YvxMVaauBHN4oEN"
    "lbI0apd6R0X6CjAGhe2g7yQlofWpDYthLQDqGOTcowx3Rk01TuyEbwHItk/R+ZmxbbWr2H"
    "yFQL7hfNPplAvD5tLO9w6BfMP5XmcZLZiUG3cVhHojGKUAl8KUpUzOPSTQASL7Pjo+4iIG"
    "9tNpgEZR0nR42mWm3oCCiW/AcMJ7LLK6qhJoja0AyLbHErsJcUu5KU7Lsbq2cMi9J/dpHs"
    "pisSDC0JNhD/1NKKp5n4Z1K30Wag5Vd7Sra6Bw6nssr4oZUKOuLQBbdPm36BKFyfPrIL0w"
    "enyRc0hbtFyfVOQg3usY5B7G/a9XZ9Ey7YYKFs3Lr9fqmLa5c+VqmEZ2Y07ZMU3/2bs7mr"
    "2Y27haox14smlvevZAhTS6a+0H9zXIKMy75pn99evXPQ7t1SjrqX15r6Vv1Y8KwPBm+AjZ"
    "ffH8eQ921Sgru+U945YFspjVIAetZefG9ugXs9//H9SZMM4="
)
