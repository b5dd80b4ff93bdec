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
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "turns" ADD "fallback_cost" REAL;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "output_in_remainder" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
        CREATE INDEX "idx_turns_key_2ca9c2" ON "turns" ("key", "inherited");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_turns_key_2ca9c2";
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "output_in_remainder";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "subject_costs";
        CREATE INDEX "idx_turns_key_29149f" ON "turns" ("key");"""


MODELS_STATE = (
    "eJztXVuT27iV/issv8xsVWfKbt9m563b6STe8tgp27ObVGqKgUhIwjZFcACyZSU7/30BSp"
    "R4ASAeSGJL7PNkN4mPor4DHRzg3P79bMFjmsgfbhM++cyXz34K/v0sJQuq/tO+dRU8I1m2"
    "u6Ev5GSSlGMnalB5hUxkLkiUq4tTkkiqLsVURoJlOeOpHnoTTHi8CvI5yQNBo0LIgESCSx"
    "lIKqUaJK8CLgKSBmxBZuoB9zTLA55GNCjSmIqA5TL48pebP1y/fvOD/siYR+ozWTo7ydOL"
    "lP1W0DDnM5rPqVCf8Y9f1WWmBn+jsvozuw+njCZxg8CYzajM9UPKe2G+ysrr7+ZE/Kkcrd"
    "9+EkY8KRZpE5Gt8jlPtxD1BfXVGU2pIDmNa/SmRZJsxFBdWr+zupCLgm5fNt5diOmUFIkW"
    "kkav32J37VkYfvz0Nfxy9zUMn3UEWCFqrG8uRYpdJXyW5rLkYUG+hQlNZ/lc/fnm1e/rz9"
    "lxsR6lP/C/bz6/+8vN5+/fvPoP/YFczaD1vPq4uXNd3vq9fATJyfohJfs7uiM1LSMI21vA"
    "cciuLuzY3v0CBqf75XUPul9eW+nWtzTdNXVAY0bWHHU4/kq/5WaOmygvojdz9lx4dvD69e"
    "5vX/WTF1L+ltT5/P7nm7+VVC9WmzsfPn38czW8xv+7D59uW7xL9i8D47ds9j61cF4hWmyr"
    "L3CJ03qmX+IP/3l9/fLl2+vnL9/8+PrV27evf3z+oxpbvnH31luHjG7f//n9xxbt+kKTdK"
    "1kTKSnRKwsqnuDaJE+WeVUXiDtLgb1HK3PcjXJb99/vPn8d/M0r8ZnXOYzUT7o2e3fv97d"
    "KM712jm9r6lzfWFCovslEXHYucOvuW1s99bietG+QlK15sebL62/Ys3G+UVShwW0ubvXCA"
    "oLSfsZQnZRHGBysBimKtbj9yuKjQ4+X1tjQC1ht0Ae3+Drao1Lt/jORUMIFs+sCmJ7060f"
    "ymGoHZ6odsiKScKiECqEBgxNOm+TTuYkLyREOe8QuEHssUHUinYmeJGaJjjnCSWpmecmsG"
    "1AK+QFku2arp8+fWjYz7fv29vAX36+vfv8/YuSfDWI5bZtCpMZyaN5qL5iVOh3DFPeZd+q"
    "W6z4MemZ6xev3r768eWbV1v1sr3i0ioOtvNC+BJdg3pxfGaHIcemOFe/9jAiSQKjtw1Dah"
    "2z12/iIrH7iKVxSAybP5dt14GOiN+BzTtBZabeg/ouhVb8iERytCk/ZULmHstgB4fkdslN"
    "iBe3bRhS61ASfqoBiXUTG3ssgW3kiNgdeAVMFD9ptAoXhkMOlwSaOOTfl3+SyiUVMNXSwI"
    "yI+iMqloiyB/WJHiuiEYskG45GiwlRDOTg6I4OEAM84AEe9dcEcN+CIfMezFeHG5mgD4wu"
    "QfQbsCgDuAy2xrWHDExYlAFcBjnPSWKwGv/ry6ePtgPXCtHiO2ZRHvxfkDB5geuqg3dNhZ"
    "v3NsVXzYgn/YDbM4pnKKJ7mtviGbY3r5zxDOUwjGd4ovEMCUkNxqJjm5mOLir1aBb4bwUR"
    "ORWw6VwDjWhXM/CuPef3NFUGBIsMk/lPCSdWl2MD1xLAVAMvcF476Pzjp19uP9wFf/189+"
    "79l/eb1bCyNdY39aVduMLnu5sPLbJLF23Ei9RwSGid5k0Qqo/NJD4TQ+KPNKH661tMifpt"
    "pzERbwb2ziLb5HOtU71IkFEh1V/lY2h8FSznLJoHMicrGfAiD9T0YUnA8oDJgC0yrjRnHE"
    "xWgX5fUxrZsR9/gJmTE3lvDBu0h67VIKPLJHv9/HmP0DU1yhq7Vt7bE8q9FjTco9/AjUlZ"
    "DbAun4lKu3ugqW1rtL3nVGZUj+qpyT7TSA0OUrqUwZSLQBaT7X1ZKRqlVeZ8qfSQpOKBim"
    "BOiVCKZxqQlGt1EmSCR0pjfSeDJRf3XYV2sk/B7dsZ/6BcGu6emQJ17UtKNR5joXvEQmdk"
    "pXYABn7tR2o1yEFnaudG9RM6VLurQsdsi0f9vnsBqUbi6doTVc/nnC00VmnUFke6gjiiNs"
    "NHsTQO7XzKiNARBKDIjgZmRGefx4tJp5mybPoTuh0/ph3r0dhcx7iYVLFdJdQx6JOGq4Xy"
    "XwDf1Xjk2qPEDMZ/PSL766SIBZVScemTT9GEogY3aHCaxn4Md4HI79klBI2dXT0J4dy2UM"
    "isOW9FvR84HWiHwc1Hl9TyPAtiRmwBaD54GG9Y1+S0Z/mKLqHWKGbajzjLMDZwI1IUA5/F"
    "lesYmP06Crn35T4uFEM6Fx6aVNgCogR8JZAQoUsEehRFMSBHJIYjlpx5pOSHc1tHh3DUtk"
    "6dckG1bxIqgC4SBXGAICJ1H8T/FoC0H0C72aZxqB2zNYMZV5cRHPKBz97xNNeBgZbwkNaI"
    "K1eASMJnamqsB5cj98YZ/k8Z4idoxEVcBvXpThfqMWW43zrWeUlksCAxDaaCL64C9RdJA5"
    "rqPglx8M/a6/2zG2B4/Mdj6MpZm6iO2Gksnm9ndHzF839eu0csSq1216nQNk4WjHd7okrD"
    "s2wfFq7t4+XgicHStB8QV+PxeLjH8XCkqJhxYYgXdHSeqmGQ5H5n8DloCm8BSG+f0u3K0L"
    "Ll5bqWwCZuTLp34FPeshkhODO6hRoT/0c83tV5+h5zuwUcE7mDl2YmkqdlHT7NKdCTZEKj"
    "MLyFsVB0FoJCe3TUYdiho3+HDnjYFtaqxA4Rj0OtspnTWIZTDixi28EhuaZIiixhet8X8i"
    "mwBUcXiQTbQpDhmqGDQ3K75GLhplPxKsRK27bapd6l1lF/rIP0rEB2ZhPXwd4xCpDZOrS6"
    "m/RYerRe9BQeeNuRkegemuO7RaBGthBahhhDOd2CkFYLrdRUGcdNKjUWx0FKf9p9ja7SdR"
    "041FB43tD/vEH3oIf4SarxY8i8OUX78WYo9gSW17QFjIHdweuCwPsBHNoG4IJUxkkoZ3Jt"
    "HBQZVFk3gI+sr6EhQ4+ipzNGIwoKut4hMADYP+ha7ZrZA429PFFd7ONuCJ8fbOMN3SFNEw"
    "jM9ahjcOJfZOT7X9VTLNGh1a0rV2io3mD1DHL/whdUB5/zlFZh59/JYBNbGkx4zKi8CiK+"
    "UKaClDQOqkDRbkD7YY/CONSz1kn2OFSdjRBBdlBbwChMzpMH8rF/QdPoNwg8fPVedzEhw8"
    "Hg+BIyvqxXK8uSW7vrXHU3ax4mZDzRhfCcCxA/AZ2NTV9O1fSlZozwQpjafjnSCrYItPZ6"
    "pm1gbaoTEjwnMsyE2oOaYhpcJ7ZNIHrY+p/cRoISn85QTdyIHMWDZxMsBctzmoIl0EaiDH"
    "xlgCXxsCTeU+UeS+I9tgTgsbIYIvtT7xDZsqial3+0jcTdv//uXyeBQePtm6AxsX/EWMQ5"
    "VTYg3VRGBydcW+DItclIrJqDQFnuApFfE7/3LEnCQsLrBhiQyLDJzBaCCzC7LRQya567Wa"
    "bUaMJSUxSccw/Zho6J4KGLS/MZ0MewQ5wopnlkLgalZEUI7WXWAGHsODyQuch0K2WlJCag"
    "Np4tGDLv08wsnVGRCWZaMu3Mt2Cj8P0MTb0tt9XOujWzFQnvlS6xyLjwcQW1gGjA+BswRO"
    "Z6IwOXQRuJQvAWwoLmpAwj4mliWG/31JVqYdEV3d8VvSDyXk1gSSNB4ccsFvSI/BLHK9Ox"
    "LkwfbuNfAW7/NhQVjb/b84FFOTiTvIZC5QJQLtjFcdBsZ/6/NAJZ7zUIMg5nXNCMS5YbK3"
    "fbSW+ikHc47zOmFkNB0mgO4b2JQt7hvK9datCjyCYKeffl/YEKnU0Dp74GRPY9ziO50Jsc"
    "3XEKdB7ZhCHzcOZzlicgVbMFINs+8zzRjotcsQub5w0YHgN7UK++NMyG3AJwosPZ3mWqNu"
    "m2VxDZIbBd6SGVc1KSrCSTdlPGXjjHAL300jnHrLquC2eFus4BrAtyG4jlcfxnN59OqdCn"
    "4To0DiSGLhLlcEBTZOzG/kjqfRNxa4ogcFTnaqBw4vvzvyRCNzkCTf06Bif/ZRZH+6KXjb"
    "sH9TOy1WtpDLhylmwp47rpQ++m4HaBYNmWs/aJ2su2DN9w6tyUx9GzALAz8em41bpqzUmH"
    "WXsQehM1ikOrUxcKUZvvQpryxfeUdd6AMHAC0PJPsNmMCsiErkHGcCZ48rJCRRRRaQrEcs"
    "3mGspvOp8Zy8PMZh5FhRAeAbYt4IjCCrHgxBOTAPYcPZkBOOHxCsZqDYGEWgiVytIwGHuO"
    "EilNGBZK6VEoZVsMAmpV13FoWAMMa11Zxpbm4C5M0wCOSG0MXXkJ25UOqmLWB7rQmM0mah"
    "THI0NHmXiEa2Kg5mFhsmJWLCrHRe8Q2ToIWe/H+rk4vhIWUZvPq7p35XR36VHo6Hqijq7f"
    "CiJy0zGrSwQ1EFqBvlYgZgYOuTBuq+GZvWQOM7ANRPY9anykWZF7VUNtI8fk/x1Y4fAi95"
    "VCB4pi8BaDoERyHXDmJQkTGtdg/5OYaE5DxWnsJQwjHH8aB4pDt5egB8ijjUeBHEUgL+YH"
    "y6TxCBSLv1iwdP8Jj4uxavxpfKrrRllgZtsw5NZUwS9ZrGMkoOx2gcivscTzkopwojiKPX"
    "m2PgD5NvBdpJlgEfUk24JGpg1MTwlLfHk2YpFl46Y/Fyswvy0UMuuMKgSbbF0kMmxj2K+J"
    "hwmKHGMXmkfRwJOCqXFwHdzCIbsOdv2OtNvYMVE8uHdhTSb9pl4FHmBohuOxUY9joykTcu"
    "MiA+eYdLH4E/D+CdTJBO9oTNgxyeJoGn/79b10vgk9JpoHnvIbkrRbGKp6OlAUg7cYqMzZ"
    "opzVXhtSGxyLvG34Tbna6JAZ9aPXgkZ2q4BEJmUZWKJmOHwfakGPKDbliM6EMoMn1fVifb"
    "0J1ifgdN66EEpOlDY9IPDN8ZBLJ3rgtbHDJHhvan0Cbk8t29NzyVHJlRBsOSrVvStnjkrO"
    "BQ2lHlsO3Jeo8uzrnAYl6DsZ8GUalNCrgKUBT2kg+PKH4O6BilVQBiYFEzpjqQwmq6DI4t"
    "IYDlh+FSznLJoHC3JP5XqgkEGu/gp0tIf84VlLrsN96pHTbZ5Krs2Ba4s9i0bQB2bOdHQf"
    "fO5QuOvyXllSSmMZqhcuJgb+XTUEWkisItC/isAmwGLJclADohYMc2kuK9m0mOheae+U3W"
    "Vbzpsj3Iv6emxpxmH+6RPNP60mwT019bx1iKEFxPXTe/2smATVj2qCxsT+0Q4g7tX36DJq"
    "L19ZjR9FqZFTF69UpnNM0whY8HaHQZJ7kFykurU70KjegdCe7m9PY0rPSVN6PI5+z+Wk96"
    "JtCxLHnhECbSQKwf/o3SOsFANK94c8Ep9oUoKhpPt49WQWud3LLY0ZPAGzCUJesZbTY9dy"
    "ooIBmzxuEdhc7TL7e62Pm9ynzn1PnPGw+YkeNoMPmfFw2U8EeAg6yPkcS0NBldZmOTf1Tt"
    "9TP7+FxdO6/qd10FriWEX8Mh3eX9WP4B1JEovdUb/tNDy2qeZoejxR0wMbih69LIHmJysm"
    "CYtC6NzuYsdE8cAmXmlEGIMf7TW9apAxMY/dci+A220Yed89yRYwCvPt5JEZZbkX6L6viR"
    "rDqejJef5WHsvHhqns0A81DKbmmZxPUr0fTOk2MEiqoZmiYPGMAvtT1jFIqinrQZaZ4tAk"
    "6Bbs0rMYj1edlgjd5QM0SRsYnKSG8J+qsxiM1zYMqTVasSL3aCjexI2I2aFrfaSxB/t1FH"
    "Lvyz32cn9sCWDX5oE9TptNhl99xRYUp73vtMfOzUPH7XN44+YGaBRHdkMH2C2iLJRUPJj6"
    "gjpiGhuoMRzhDc37riK5yaG1Z8bXcDjp/VpnyzDTNTnoEkJ+G4fke5C/sVE86O8iUfN4tc"
    "fdpHPD4qqbMAyuhgVXN9RPFFFpIN/uMtshxjDjT+EuO5coskKktgiyza0rZ/SYrvtVDjll"
    "4Ng/qmjn3R79VwwmO8tgMs+op0ECnsYqDcwieMzDdgyHOm0cZfldAMw2Qcircc5Gc5LOKJ"
    "jbLhD5NZ2I8wQUxVeNH8X+/NTBZZi2dUJyF2rbRqABUU0QagSTd0ZQ4hMS0cShd8zbO8YX"
    "WUK9JNBCogz8ZZAxsFd+B0KXfH+XfJHGPDWYIHuq41UgpLo/1RhuMjDhVR+8yq8IMlXMYD"
    "RZsHv1I8bJe3UMM2ExYh77gg/GMfYFP3neRyEyLkEnSTUIel73H3ckiok0WoGDtZs43BL6"
    "bglzttCO3/CQBtX2Z6Bc/GPofbsStpFjUuwDC+GA3pBn1hHyosUgKJE8LfvHemU4dNGol/"
    "yTHKI5Dctqyj7CMMLxp3GgOMpGkAfIo41HgRxFIC/mB8uk8QgUi7dYMsEXmd9K3oHi4uG9"
    "2eA5SbyE0EaiDA60aZkME76kIpzwwhTN4fScWJ+BXhRIUychaHRgC3rHQ/An4r33luGE5J"
    "Ghd63bn1iDPfIPAZoA8Cg/gEqL6FrTC6K/oiGjtJceaj0Byd9P/pJOQkmJiOY254FL7ZjQ"
    "aJ16K5yEz2Zl3S1g3YAWDqsG9KgaoL5LojO34Gx3kMh3D76xd+Up2c0Ei2goeSFg3W7bOH"
    "RV9nBV8rJCS5rTb6bl0mWotKFooey3ULaLW8lauFRfkhuS/51OYtsjcG/kH0LsLw6Uw/Hl"
    "kAn+QFMCbHZuRuMisH8RiEiWF0ItndA68R0gsr2fbR0KCCwPW4eMSL0cL2hwJXO6gHHawC"
    "CphqOs8g2AM7UJQlpNXjv6wHghPdIMTFCk2JSntDGSfbwPBvCIOB7YoitrbxeZlyC62EtP"
    "RBiY/DmTutWlF/ldLJIPIj8WPMuUFjkszs/1FBQIMOByUrDEb03oYnFJOFQOaqsuCNxhYY"
    "bjuXqPc/WKuogUsPSfDhC3+fu3+RVpWUJg51gdILLdn22vSjNm8IhU/PEyYOki01+/EIYp"
    "7dDaLRyq6x7qWv9ifIyVJm5Es3hgQ6WsS9ul3tEOoAKMQWE76DtJPW7ttWHGaDk74XUMcu"
    "5RAz2jpgIzdsK3AGTbp+L/zNgz3FXpv0Ig33C+6XTKhWFzaed7h0C+4XyvU7wWTMrNcRWE"
    "eiMYpQCXwpSlTM49JNABIvs+Oj7iIgY2M2qARlFPdnjaZabegIKJb8BwwnsssrqkFWiNrQ"
    "DItscSuwlxS7kpTsuxurZwyL0n92keymKxIMLQEGMP/U0oqnmfboEr7Qs1h6o7egU2UDj1"
    "PZZXxQyoS9oWgP3R/PujicJ08usgvTCe+CLnkJ50ufZU5CDe6xjkHsb9r1dn0a/uhgoWzc"
    "uv12pXt7lz5epWR3ZjTtmuTv/ZuzWdvZLeuPrSHejZtHece6BCGo9r7Y77GmQU5l3TZ3/9"
    "+nUPp70aZfXal/da+lb9qAAMb4aPkN0Xz5/3YFeNsrJb3jNuWSCLWQ1y0Fp2bmyPfjH7/f"
    "8BGZqssA=="
)
