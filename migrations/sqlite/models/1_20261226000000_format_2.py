from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
BEGIN IMMEDIATE;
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
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "fallback_cost" REAL;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "log_contents";"""


MODELS_STATE = (
    "eJztXVuT27iV/issv8xsVWfKbt9m563b6STe8tgp25NLbaUYiIQkbFMEByBbVpL57wtQos"
    "QLAPFAEltinye7SXwU9R3o4ADn9u9nCx7TRP5wm/DJZ7589lPw72cpWVD1n/atq+AZybLd"
    "DX0hJ5OkHDtRg8orZCJzQaJcXZySRFJ1KaYyEizLGU/10JtgwuNVkM9JHggaFUIGJBJcyk"
    "BSKdUgeRVwEZA0YAsyUw+4p1ke8DSiQZHGVAQsl8GXP9387vr1mx/0R8Y8Up/J0tlJnl6k"
    "7NeChjmf0XxOhfqM//2HuszU4G9UVn9m9+GU0SRuEBizGZW5fkh5L8xXWXn93ZyIP5Sj9d"
    "tPwognxSJtIrJVPufpFqK+oL46oykVJKdxjd60SJKNGKpL63dWF3JR0O3LxrsLMZ2SItFC"
    "0uj1W+yuPQvDj5++hl/uvobhs44AK0SN9c2lSLGrhM/SXJY8LMi3MKHpLJ+rP9+8+m39OT"
    "su1qP0B/7l5vO7P918/v7Nq//SH8jVDFrPq4+bO9flrd/KR5CcrB9Ssr+jO1LTMoKwvQUc"
    "h+zqwo7t3S9gcLpfXveg++W1lW59S9NdUwc0ZmTNUYfjr/Rbbua4ifIiejNnz4VnB69f7/"
    "72VT95IeWvSZ3P73+++VtJ9WK1ufPh08c/VsNr/L/78Om2xbtk/zIwfstm71ML5xWixbb6"
    "Apc4rWf6JX7339fXL1++vX7+8s2Pr1+9ffv6x+c/qrHlG3dvvXXI6Pb9H99/bNGuLzRJ10"
    "rGRHpKxMqiujeIFumTVU7lBdLuYlDP0fosV5P89v3Hm89/N0/zanzGZT4T5YOe3f79692N"
    "4lyvndP7mjrXFyYkul8SEYedO/ya28Z2by2uF+0rJFVrfrz50vor1mycXyR1WECbu3uNoL"
    "CQtJ8hZBfFASYHi2GqYj1+v6LY6ODztTUG1BJ2C+TxDb6u1rh0i+9cNIRg8cyqILY33fqh"
    "HIba4Ylqh6yYJCwKoUJowNCk8zbpZE7yQkKU8w6BG8QeG0StaGeCF6lpgnOeUJKaeW4C2w"
    "a0Ql4g2a7p+unTh4b9fPu+vQ385efbu8/fvyjJV4NYbtumMJmRPJqH6itGhX7HMOVd9q26"
    "xYofk565fvHq7asfX755tVUv2ysureJgOy+EL9E1qBfHZ3YYcmyKc/VrDyOSJDB62zCk1j"
    "F7/SYuEruPWBqHxLD5c9l2HeiI+B3YvBNUZuo9qO9SaMWPSCRHm/JTJmTusQx2cEhul9yE"
    "eHHbhiG1DiXhpxqQWDexsccS2EaOiN2BV8BE8ZNGq3BhOORwSaCJQ/59+SepXFIBUy0NzI"
    "ioP6JiiSh7UJ/osSIasUiy4Wi0mBDFQA6O7ugAMcADHuBRf00A9y0YMu/BfHW4kQn6wOgS"
    "RL8BizKAy2BrXHvIwIRFGcBlkPOcJAar8X++fPpoO3CtEC2+YxblwX+ChMkLXFcdvGsq3L"
    "y3Kb5qRjzpB9yeUTxDEd3T3BbPsL155YxnKIdhPMMTjWdISGowFh3bzHR0UalHs8B/LYjI"
    "qYBN5xpoRLuagXftOb+nqTIgWGSYzH9IOLG6HBu4lgCmGniB89pB5+8//XL74S748+e7d+"
    "+/vN+shpWtsb6pL+3CFT7f3XxokV26aCNepIZDQus0b4JQfWwm8ZkYEr+nCdVf32JK1G87"
    "jYl4M7B3Ftkmn2ud6kWCjAqp/iofQ+OrYDln0TyQOVnJgBd5oKYPSwKWB0wGbJFxpTnjYL"
    "IK9Pua0siO/fgDzJycyHtj2KA9dK0GGV0m2evnz3uErqlR1ti18t6eUO61oOEe/QZuTMpq"
    "gHX5TFTa3QNNbVuj7T2nMqN6VE9N9plGanCQ0qUMplwEsphs78tK0SitMudLpYckFQ9UBH"
    "NKhFI804CkXKuTIBM8UhrrOxksubjvKrSTfQpu3874B+XScPfMFKhrX1Kq8RgL3SMWOiMr"
    "tQMw8Gs/UqtBDjpTOzeqn9Ch2l0VOmZbPOr33QtINRJP156oej7nbKGxSqO2ONIVxBG1GT"
    "6KpXFo51NGhI4gAEV2NDAjOvs8Xkw6zZRl05/Q7fgx7ViPxuY6xsWkiu0qoY5BnzRcLZT/"
    "AviuxiPXHiVmMP7rEdlfJ0UsqJSKS598iiYUNbhBg9M09mO4C0R+zy4haOzs6kkI57aFQm"
    "bNeSvq/cDpQDsMbj66pJbnWRAzYgtA88HDeMO6Jqc9y1d0CbVGMdN+xFmGsYEbkaIY+Cyu"
    "XMfA7NdRyL0v93GhGNK58NCkwhYQJeArgYQIXSLQoyiKATkiMRyx5MwjJT+c2zo6hKO2de"
    "qUC6p9k1ABdJEoiAMEEan7IP63AKT9ANrNNo1D7ZitGcy4uozgkA989o6nuQ4MtISHtEZc"
    "uQJEEj5TU2M9uBy5N87wr2WIn6ARF3EZ1Kc7XajHlOF+61jnJZHBgsQ0mAq+uArUXyQNaK"
    "r7JMTBP2uv989ugOHxH4+hK2dtojpip7F4vp3R8RXP/3ntHrEotdpdp0LbOFkw3u2JKg3P"
    "sn1YuLaPl4MnBkvTfkBcjcfj4R7Hw5GiYsaFIV7Q0XmqhkGS+53B56ApvAUgvX1KtytDy5"
    "aX61oCm7gx6d6BT3nLZoTgzOgWakz8H/F4V+fpe8ztFnBM5A5emplInpZ1+DSnQE+SCY3C"
    "8BbGQtFZCArt0VGHYYeO/h064GFbWKsSO0Q8DrXKZk5jGU45sIhtB4fkmiIpsoTpfV/Ip8"
    "AWHF0kEmwLQYZrhg4Oye2Si4WbTsWrECtt22qXepdaR/2xDtKzAtmZTVwHe8coQGbr0Opu"
    "0mPp0XrRU3jgbUdGontoju8WgRrZQmgZYgzldAtCWi20UlNlHDep1FgcByn9afc1ukrXde"
    "BQQ+F5Q//zBt2DHuInqcaPIfPmFO3Hm6HYE1he0xYwBnYHrwsC7wdwaBuAC1IZJ6GcybVx"
    "UGRQZd0APrK+hoYMPYqezhiNKCjoeofAAGD/oGu1a2YPNPbyRHWxj7shfH6wjTd0hzRNID"
    "DXo47BiX+Rke9/Vk+xRIdWt65coaF6g9UzyP0LX1AdfM5TWoWdfyeDTWxpMOExo/IqiPhC"
    "mQpS0jioAkW7Ae2HPQrjUM9aJ9njUHU2QgTZQW0BozA5Tx7Ix/4FTaPfIPDw1XvdxYQMB4"
    "PjS8j4sl6tLEtu7a5z1d2seZiQ8UQXwnMuQPwEdDY2fTlV05eaMcILYWr75Ugr2CLQ2uuZ"
    "toG1qU5I8JzIMBNqD2qKaXCd2DaB6GHrf3IbCUp8OkM1cSNyFA+eTbAULM9pCpZAG4ky8J"
    "UBlsTDknhPlXssiffYEoDHymKI7E+9Q2TLompe/tE2Enf//rt/nQQGjbdvgsbE/hFjEedU"
    "2YB0UxkdnHBtgSPXJiOxag4CZbkLRH5N/N6zJAkLCa8bYEAiwyYzWwguwOy2UMisee5mmV"
    "KjCUtNUXDOPWQbOiaChy4uzWdAH8MOcaKY5pG5GJSSFSG0l1kDhLHj8EDmItOtlJWSmIDa"
    "eLZgyLxPM7N0RkUmmGnJtDPfgo3C9zM09bbcVjvr1sxWJLxXusQi48LHFdQCogHjb8AQme"
    "uNDFwGbSQKwVsIC5qTMoyIp4lhvd1TV6qFRVd0f1f0gsh7NYEljQSFH7NY0CPySxyvTMe6"
    "MH24jX8FuP3bUFQ0/m7PBxbl4EzyGgqVC0C5YBfHQbOd+f/RCGS91yDIOJxxQTMuWW6s3G"
    "0nvYlC3uG8z5haDAVJozmE9yYKeYfzvnapQY8imyjk3Zf3Byp0Ng2c+hoQ2fc4j+RCb3J0"
    "xynQeWQThszDmc9ZnoBUzRaAbPvM80Q7LnLFLmyeN2B4DOxBvfrSMBtyC8CJDmd7l6napN"
    "teQWSHwHalh1TOSUmykkzaTRl74RwD9NJL5xyz6rounBXqOgewLshtIJbH8Z/dfDqlQp+G"
    "69A4kBi6SJTDAU2RsRv7I6n3TcStKYLAUZ2rgcKJ78//kgjd5Ag09esYnPyXWRzti1427h"
    "7Uz8hWr6Ux4MpZsqWM66YPvZuC2wWCZVvO2idqL9syfMOpc1MeR88CwM7Ep+NW66o1Jx1m"
    "7UHoTdQoDq1OXShEbb4LacoX31PWeQPCwAlAyz/BZjMqIBO6BhnDmeDJywoVUUSlKRDLNZ"
    "trKL/pfGYsDzObeRQVQngE2LaAIworxIITT0wC2HP0ZAbghMcrGKs1BBJqIVQqS8Ng7DlK"
    "pDRhWCilR6GUbTEIqFVdx6FhDTCsdWUZW5qDuzBNAzgitTF05SVsVzqoilkf6EJjNpuoUR"
    "yPDB1l4hGuiYGah4XJilmxqBwXvUNk6yBkvR/r5+L4SlhEbT6v6t6V092lR6Gj64k6un4t"
    "iMhNx6wuEdRAaAX6WoGYGTjkwrithmf2kjnMwDYQ2feo8ZFmRe5VDbWNHJP/d2CFw4vcVw"
    "odKIrBWwyCEsl1wJmXJExoXIP9T2KiOQ0Vp7GXMIxw/GkcKA7dXoIeII82HgVyFIG8mB8s"
    "k8YjUCz+YsHS/Sc8Lsaq8afxqa4bZYGZbcOQW1MFv2SxjpGAstsFIr/GEs9LKsKJ4ij25N"
    "n6AOTbwHeRZoJF1JNsCxqZNjA9JSzx5dmIRZaNm/5crMD8tlDIrDOqEGyydZHIsI1hvyYe"
    "JihyjF1oHkUDTwqmxsF1cAuH7DrY9TvSbmPHRPHg3oU1mfSbehV4gKEZjsdGPY6NpkzIjY"
    "sMnGPSxeJPwPsnUCcTvKMxYccki6Np/O3X99L5JvSYaB54ym9I0m5hqOrpQFEM3mKgMmeL"
    "clZ7bUhtcCzytuE35WqjQ2bUj14LGtmtAhKZlGVgiZrh8H2oBT2i2JQjOhPKDJ5U14v19S"
    "ZYn4DTeetCKDlR2vSAwDfHQy6d6IHXxg6T4L2p9Qm4PbVsT88lRyVXQrDlqFT3rpw5KjkX"
    "NJR6bDlwX6LKs69zGpSg72TAl2lQQq8ClgY8pYHgyx+CuwcqVkEZmBRM6IylMpisgiKLS2"
    "M4YPlVsJyzaB4syD2V64FCBrn6K9DRHvKHZy25DvepR063eSq5NgeuLfYsGkEfmDnT0X3w"
    "uUPhrst7ZUkpjWWoXriYGPh31RBoIbGKQP8qApsAiyXLQQ2IWjDMpbmsZNNionulvVN2l2"
    "05b45wL+rrsaUZh/mnTzT/tJoE99TU89YhhhYQ10/v9bNiElQ/qgkaE/tHO4C4V9+jy6i9"
    "fGU1fhSlRk5dvFKZzjFNI2DB2x0GSe5BcpHq1u5Ao3oHQnu6vz2NKT0nTenxOPo9l5Pei7"
    "YtSBx7Rgi0kSgE/6N3j7BSDCjdH/JIfKJJCYaS7uPVk1nkdi+3NGbwBMwmCHnFWk6PXcuJ"
    "CgZs8rhFYHO1y+zvtT5ucp869z1xxsPmJ3rYDD5kxsNlPxHgIegg53MsDQVVWpvl3NQ7fU"
    "/9/BYWT+v6n9ZBa4ljFfHLdHh/VT+CdyRJLHZH/bbT8NimmqPp8URND2woevSyBJqfrJgk"
    "LAqhc7uLHRPFA5t4pRFhDH601/SqQcbEPHbLvQBut2HkffckW8AozLeTR2aU5V6g+74mag"
    "ynoifn+Vt5LB8bprJDP9QwmJpncj5J9X4wpdvAIKmGZoqCxTMK7E9ZxyCppqwHWWaKQ5Og"
    "W7BLz2I8XnVaInSXD9AkbWBwkhrCf6rOYjBe2zCk1mjFityjoXgTNyJmh671kcYe7NdRyL"
    "0v99jL/bElgF2bB/Y4bTYZfvUVW1Cc9r7THjs3Dx23z+GNmxugURzZDR1gt4iyUFLxYOoL"
    "6ohpbKDGcIQ3NO+7iuQmh9aeGV/D4aT3a50tw0zX5KBLCPltHJLvQf7GRvGgv4tEzePVHn"
    "eTzg2Lq27CMLgaFlzdUD9RRKWBfLvLbIcYw4w/hbvsXKLICpHaIsg2t66c0WO67lc5BAPH"
    "nlzgmGeE0yDBTWOVxvlmDIyfcYx8OnHIZPldAMw2Qcircc5Gc5LOKJjbLhD5NR1+8wQUsF"
    "eNH8VW/NRxZJihdUJyF2qHRqCxT00QagSTI0ZQ4hP90MShI8zbEcYXWUK9JNBCogz8ZZAx"
    "sAN+B0Lve3/ve5HGPDWYIHsK4VUgpLo/1RhZMjDhVcu7yoUIMlXMYDRZsFH1I4bEezUHM2"
    "ExOB5bgA/GMbYAP3mKRyEyLkEnSTUIOln3H3ckiok0WoHjsps43BL6bglzttA+3vCQXtT2"
    "Z6Bc/MPlfRsQtpFjUuwDC+GANpBn1vzxosUgKJE8LVvFeiUzdNGol/zzGaI5DcvCyT7CMM"
    "Lxp3GgOMqejwfIo41HgRxFIC/mB8uk8QgUi7dYMsEXmd9K3oHi4uG92eA5SbyE0EaiDA60"
    "aZkME76kIpzwwhTN4fScWJ+BXhRI/yYhaHRgt3nHQ/An4r33luGE5JGhTa3bn1iDPfIPAR"
    "rr/yg/gCWdhJISEc1t59eumW9Co4HkPecTPpuVVZ6AWeotHOao98hRV98l0XlCcLY7SOS7"
    "B9/YKfGU7JYN2kPJCwHrrdrGobesh7eMl/VA0px+My2XLuukDUULZb+Fsl3cStbCpfqS3J"
    "Bq7vRT2h6B5rl/FKu/OFAOx5dDJvgDTQmwtbYZjYvA/kUgIlleCLV0QquSd4DI9n62dTQa"
    "sBhpHTIi9XK8uLWVzOkCxmkDg6QaznXLNwDO1CYIaTU5jugD44X0iHQ3QZFiU6rMxkj2OQ"
    "A3gEfE8cAWXVnpuci8BNHFXnos/MDkz5nUjRW9yO9ikXwQ+bHgWaa0yGGhZq6noECAMX+T"
    "giV+a0IXi0vCoXJQW3VB4A4LMxzP1Xucq1fURaSAZaB0gLjN37/Nr0jLEgI7x+oAke3+bH"
    "sVOzGDR6Tij5eESReZ/vqFMExph9Zu4VBd91DX+hfjY6w0cSOaxQMbKmUV1C71juLzFWAM"
    "CttB30mqP2uvDYth1f7rGOTco+J2Rk01TuyEbwHItk99+ZmxQ7WrrnyFQL7hfNPplAvD5t"
    "LO9w6BfMP5XmcZLZiUm+MqCPVGMEoBLoUpS5mce0igA0T2fXR8xEUMbJ3TAI2ipOnwtMtM"
    "vQEFE9+A4YT3WGR1VSXQGlsBkG2PJXYT4pZyU5yWY3Vt4ZB7T+7TPJTFYkGEoSXDHvqbUF"
    "TzPr3pVtoXag5Vd3Sma6Bw6nssr4oZUE+uLQC7cfl34xKF6eTXQXphPPFFziEd0HLtqchB"
    "vNcxyD2M+39cnUV3tBsqWDQvv16rOdrmzpWrNxrZjTmb5mj2Ym7j6ox2oGfT3vPsgQppPK"
    "61O+5rkFGYd02f/fXr1z2c9mqU1Wtf3mvpW/WjAjC8GT5Cdl88f96DXTXKym55z7hlgSxm"
    "NchBa9m5sT36xey3/wcwjyny"
)
