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
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "agent_name" TEXT;
        ALTER TABLE "sessions" ADD "subjects_digest" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "forked_from" TEXT;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "nested_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "tool_calls" ADD "action_is_logged" INT NOT NULL DEFAULT 0;
        ALTER TABLE "tool_calls" ADD "parent_no" INT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "arguments_no" INT;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "fallback_cost" REAL;
        ALTER TABLE "turns" ADD "nested_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "output_in_remainder" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "effort" TEXT;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
        CREATE INDEX "idx_turns_key_2ca9c2" ON "turns" ("key", "inherited");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_turns_key_2ca9c2";
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "agent_name";
        ALTER TABLE "sessions" DROP COLUMN "subjects_digest";
        ALTER TABLE "sessions" DROP COLUMN "forked_from";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "nested_count";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "tool_calls" DROP COLUMN "action_is_logged";
        ALTER TABLE "tool_calls" DROP COLUMN "parent_no";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "arguments_no";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "fallback_cost";
        ALTER TABLE "turns" DROP COLUMN "nested_call_count";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "output_in_remainder";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "effort";
        DROP TABLE IF EXISTS "tool_sums";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "weekly_subjects";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "weeks";
        CREATE INDEX "idx_turns_key_29149f" ON "turns" ("key");"""


MODELS_STATE = (
    "eJztXVuT27ix/iusedlN1cRlj2979m3sTBKnvHbK9p5NKrXFhUiMhAxF0AA5spKz//0AlC"
    "jxAkBsSOJInH6yh8RHUV9DjQb69t+LOY9pIp+8SfjkE19c/Bj89yIlc6r+0751GVyQLNve"
    "0BdyMknKsRM1qLxCJjIXJMrVxVuSSKouxVRGgmU546keeh1MeLwM8hnJA0GjQsiARIJLGU"
    "gqpRokLwMuApIGbE6m6gF3NMsDnkY0KNKYioDlMvj81+s/Xr189UR/ZMwj9ZksnR7l6UXK"
    "vhY0zPmU5jMq1Gf861d1manB36is/szuwltGk7hBYMymVOb6IeW9MF9m5fW3MyL+XI7Wbz"
    "8JI54U87SJyJb5jKcbiPqC+uqUplSQnMY1etMiSdZiqC6t3lldyEVBNy8bby/E9JYUiRaS"
    "Rq/eYnvtIgw/fPwSfr75EoYXHQFWiBrr60uRYlcJn6W5LHmYk29hQtNpPlN/vnrx++pztl"
    "ysRukP/N/rT2//ev3p+1cv/qA/kKsZtJpXH9Z3rspbv5ePIDlZPaRkf0t3pKZlBGF7AzgM"
    "2dWFLdvbX8DgdD+/6kH38ysr3fqWprumDmjMyIqjDsdf6LfczHET5UX0es6eCs8OXr/c/O"
    "OLfvJcyq9Jnc/vf7r+R0n1fLm+8/7jh79Uw2v8v33/8U2Ld8n+Y2D8DZu+Sy2cV4gW2+oL"
    "nOO0nuqX+OP/XF09f/766unzVz+8fPH69csfnv6gxpZv3L312iGjN+/+8u5Di3Z9oUm6Vj"
    "Im0lMilhbVvUa0SJ8scyrPkHYXg3qO1me5muRv3n24/vRP8zSvxmdc5lNRPujizT+/3Fwr"
    "zvXaeXtXU+f6woREdwsi4rBzh19x29jurfnVvH2FpGrNj9dfWn/Fmo3zs6QOC2h9d6cRFB"
    "aS9jOE7KLYw+RgMUxVrMbvVhRrHXy6tsaAWsJugTy8wdfVGudu8Z2KhhAsnloVxOamWz+U"
    "w1A7PFLtkBWThEUhVAgNGJp03iadzEleSIhy3iJwg9hjg6gV7VTwIjVNcM4TSlIzz01g24"
    "BWyDMk2zVdP35837Cf37xrbwN//unNzafvn5Xkq0Est21TmMxIHs1C9RWjQr9jmPIu+1bd"
    "YsWPSc9cPXvx+sUPz1+92KiXzRWXVnGwnRfCl+ga1IvjEzsMOTTFufq1hxFJEhi9bRhS65"
    "i9fhMXid1FLI1DYtj8uWy7DnRE/A5s3gkqM/Ue1HcptOJHJJKDTflbJmTusQx2cEhul9yE"
    "eHHbhiG1DiXhpxqQWDexsccS2EaOiN2BV8BE8ZNGy3BuOORwSaCJQ/59+SepXFABUy0NzI"
    "ioP6BiiSi7V5/osSIasUiy4Wi0mBDFQA6O7ugAMcADHuBRf00A9y0YMu/BfHW4kQl6z+gC"
    "RL8BizKAy2BjXHvIwIRFGcBlkPOcJAar8W+fP36wHbhWiBbfMYvy4P+ChMkzXFcdvGsq3L"
    "y3Kb5sRjzpB7w5oXiGIrqjuS2eYXPz0hnPUA7DeIZHGs+QkNRgLDq2menoolIPZoF/LYjI"
    "qYBN5xpoRLuagXftOb+jqTIgWGSYzH9OOLG6HBu4lgBuNfAM57WDzj99/PnN+5vg759u3r"
    "77/G69Gla2xuqmvrQNV/h0c/2+RXbpoo14kRoOCa3TvAlC9bGexCdiSPyJJlR/fYspUb/t"
    "NCbi9cDeWWTrfK5VqhcJMiqk+qt8DI0vg8WMRbNA5mQpA17kgZo+LAlYHjAZsHnGleaMg8"
    "ky0O9rSiM79OP3MHNyIu+MYYP20LUaZHSZZC+fPu0RuqZGWWPXyns7QrlXgoZ79Bu4MSmr"
    "AdblE1FpN/c0tW2NNvecyozqUT012ScaqcFBShcyuOUikMVkc19WikZplRlfKD0kqbinIp"
    "hRIpTiuQ1IyrU6CTLBI6WxvpPBgou7rkI72qfg9u2Ef1AuDXfHTIG69iWlGo+x0D1ioTOy"
    "VDsAA7/2I7UaZK8ztVOj+hEdqt1UoWO2xaN+372AVCPxdO2RqudTzhYaqzRqiyNdQhxR6+"
    "GjWBqHdj5lROgIAlBkRwMzorPPw8Wk00xZNv0J3Ywf0471YGyuYlxMqtiuEuoY9EnD1UL5"
    "L4Dvajxy7VFiBuO/HpD9VVLEnEqpuPTJp2hCUYMbNDhNYz+Gu0Dk9+QSgsbOrp6EcG5bKG"
    "TWnLei3g+cDrTF4OajS2p5ngUxIzYANB88jDesa3Lcs3xFl1BrFDPtR5xlGBu4ESmKgc/i"
    "ynUMzH4dhdz7ch8XiiGdCw9NKmwBUQK+EkiI0CUCPYqiGJAjEsMBS848UPLDqa2jQzhqW6"
    "dOuaDaNwkVQBeJgthDEJG6D+J/A0Da96DdbNM41I7ZmsGMq/MIDnnPp295muvAQEt4SGvE"
    "pStAJOFTNTVWg8uRO+MMfylD/ASNuIjLoD7d6UI9pgz3W8U6L4gM5iSmwa3g88tA/UXSgK"
    "a6T0Ic/FZ7vd+6AYaHfzyGrpy0ieqIncbi+XZGx1c8/6eVe8Si1Gp3nQpt7WTBeLdHqjQ8"
    "y/Zh4do+Xg6eGCxN+wFxNR6Ph3scD0eKiikXhnhBR+epGgZJ7ncGn4Om8AaA9PYp3a4MLV"
    "termsJbOLGpHsHPuUtmxGCM6NbqDHxf8DjXZ2n7zG3W8AxkTt4aWYieVrW4dOcAj1JJjQK"
    "w1sYc0VnISi0R0cdhh06+nfogIdtYa1K7BDxMNQqmzmNZXjLgUVsOzgk1xRJkSVM7/tCfg"
    "tswdFFIsG2EGS4ZujgkNwuuVi46Vi8CrHUtq12qXepddQf6yA9K5Cd2MR1sHeIAmS2Dq3u"
    "Jj2WHq1nPYUH3nZkJLqD5vhuEKiRLYSWIcZQTjcgpNVCKzVVxnGTSo3FcZDSH7dfo6t0XQ"
    "cONRSeN/Q/b9A96CF+kmr8GDJvjtF+vBmKPYHlNW0AY2B38Log8H4A+7YBOCOVcRTKmVwZ"
    "B0UGVdYN4APra2jI0IPo6YzRiIKCrrcIDAD2D7pWu2Z2T2MvT1QX+7Abwqd723hDd0jTBA"
    "JzPeoYnPhnGfn+d/UUS3RodevSFRqqN1g9g9w/8znVwec8pVXY+XcyWMeWBhMeMyovg4jP"
    "lakgJY2DKlC0G9C+36MwDvWkdZI9DlVnI0SQHdQGMAqT8+iBfOw/0DT6NQIPX73XXUzIcD"
    "A4voSMz6vVyrLk1u46V931mocJGY90ITzlAsSPQGdj05djNX2pGSO8EKa2X460gg0Crb2e"
    "aRtYm+qIBM+IDDOh9qCmmAbXiW0TiB62/ie3kaDEpzNUEzciR/Hg2QQLwfKcpmAJtJEoA1"
    "8ZYEk8LIn3WLnHkngPLQF4rCyGyP7YO0S2LKrm5R9tI3H377/710lg0Hj7JmhM7B8wFnFG"
    "lQ1I15XRwQnXFjhybTISq+YgUJa7QOTXxO8dS5KwkPC6AQYkMmwys4XgAsxuC4XMmuduli"
    "k1mrDUFAXn3EO2oWMieOji0nwK9DFsEUeKaR6Zi0EpWRFCe5k1QBg7Dg9kLjLdSlkpiQmo"
    "jWcLhsz7NDNLp1RkgpmWTDvzLdgofD9DU2/LbbWzbs1sRcJ7pUvMMy58XEEtIBow/gYMkb"
    "neyMBl0EaiELyFMKc5KcOIeJoY1tsddaVaWHRF93dFz4m8UxNY0khQ+DGLBT0iv8ThynSs"
    "CtOHm/hXgNu/DUVF4+/2vGdRDs4kr6FQuQCUC3ZxHDTbmf+bRiDrvQZBxuGMC5pxyXJj5W"
    "476U0U8g7nfcrUYihIGs0gvDdRyDuc95VLDXoU2UQh776831Ohs2ng1NeAyL7HeSQXepOj"
    "O06BziObMGQeznzO8gSkajYAZNtnnifacZErdmHzvAHDY2AP6tWXhtmQGwBOdDjb20zVJt"
    "32CiJbBLYr3adyTkqSpWTSbsrYC+cYoOdeOueQYXJ6Gy9Dn9q0BvC5E/sQqSxFFuoyE7Am"
    "1G0gVifyVy789pYK7YzQkYkgMXSRKIc9elKDe7FjD/bDrK7rgGfTAuAojtZA4cT3539BhO"
    "4xBZr6dQxO/vOsTfdZLxs39+pnZCuX0xhw6ayYU4bV0/vePdntAsGqOSdtPtqr5gzf7+vU"
    "lMfBkzCwMfTxuNW6asVJh1l7DkATNYozw2PXaWFSxxoaFPOOqtprEMatADouCjadUgGZ0D"
    "XIGI5kj17VqYgiKk1xcK7ZXEP5TecTY3mY2cyjqBDCI765BRxRVCfW+3hkEsCWr0czACc8"
    "XsJYrSGQUAuhUlkaBmPPUaGmCcM6NT3q1GxqcUCt6joODWuAYa0L+9iyTNx1gRrAEamNoQ"
    "tfYbfYQVXM6kAXGjLbRI3ieGToIB+PaFmMk90vSllMi3nluOgdoVwHIev9WD8Vx1fCImrz"
    "eVX3Lp3uLj0KHV2P1NH1tSAiNx2zukRQA6EV6GsFYmLmkAvjphih2UvmMAPbQGTfo8RKmh"
    "W5VzHaNnJM/t+BFQ4vcl8pdKAoBm8xCEok1wFnXpIwoXEN9j+JiWY0VJzGXsIwwvGnsac4"
    "dHcPuoc82ngUyEEE8my2t0waj0Cx+IsFOycc8bgYi/Yfx6e66lMGZrYNQ25NBRST+SpGAs"
    "puF4j8GitsL6gIJ4qj2JNn6wOQbwPfRZoJFlFPsi1oZNrA9C1hiS/PRiyybNz052IJ5reF"
    "QmadUYVgk62LRIZtDPv1UDFBkWNsAvQgGnhSMDUOroNbOGTXwa7fkXYbOyaKB/curMik39"
    "SrwAMMzXA8NupxbHTLhFy7yMA5Jl0s/gS8fwJ1MsE7GhN2TLI4mMbffH0vnW9Cj4nmgaf8"
    "miTtFoaqng4UxeAtBipzNi9ntdeG1AY/91JwB9M5KVcbHTKlfvRa0MhuFZDIpCwDS9QMh+"
    "9DLegRxaYc0JlQZvCkulyvrzfB+gSczhsXQsmJ0qZ7BL45HnLuRA+8NnaYBO9NrU/A7all"
    "e3oqOSq5EoItR6W6d+nMUcm5oKHUY8uBuxJVLr7MaFCCvpMBX6RBCb0MWBrwlAaCL54EN/"
    "dULIMyMCmY0ClLZTBZBkUWl8ZwwPLLYDFj0SyYkzsqVwOFDHL1V6CjPeSTi5Zch/vUA6fb"
    "PJZcmz3XFnsWjaD3zJzp6D743KJw1+W9sqSUxjJUL1xMDPy7agi0kFhFoH8VgXWAxYLloP"
    "5PLRjm0pxXsumqTP1bZXfZlvPmCPeivhpbmnGYf/pI80+rSXBHTS2Hd7dMqIC4fnqvnxWT"
    "oPpRTdCY2D/YAcSd+h5dRu3lK6vxoyg1cuzilcp0jmkaAQvebjFIcg+Si7SQ4MJcWxDa0/"
    "3taUzpOWpKj8fR76mc9J61bUHi2DNCoI1EIfgfvXuElWJA6e6QR+ITTUowlHQXr57MIrc7"
    "uaUxgydgNkHIK9ZyeuhaTlQwYJPHDQKbq51nf6/VcZP71LnviTMeNj/Sw2bwITMeLvuJAA"
    "9BBzmfY2koqNLaLOem1vU76ue3sHha1/+0DlpLHKuIn6fD+4v6EbwlSWKxO+q3nYbHJtUc"
    "TY9HanpgQ9GDlyXQ/GTFJGFRCJ3bXeyYKB7YxCuNCGPwo72mVw0yJuaxW+4ZcLsJI++7J9"
    "kARmG+HT0yoyz3At33NVFjOBU9Os/fymP52DCVHfqhhsHUPJPzSar3gyndBgZJNTRTFCye"
    "UmB/yjoGSTVlPcgyUxyaBN2CnXsW4+Gq0xKhu3yAJmkDg5PUEP5TdRaD8dqGIbVGK1bkHg"
    "3Fm7gRMTt0rY809mC/jkLufbnHXu4PLQHs2jywx2m9yfCrr9iC4rT3nfbYuXnouH0Ob9zc"
    "AI3iyG7oALt5lIWSintTX1BHTGMDNYYjvKF531YkNzm0dsz4Gg4nvV/rbBlmuiYHXUDIb+"
    "OQfA/y1zaKB/1dJGoer/a463RuWFx1E4bB1bDg6ob6iSIqDeTbXWZbxBhm/LHdZSQqN/5M"
    "hgmfTsEbVxP8gfev0NixwfatJxS897mYO2L31ncvd4buyWKOkXuPNHLva6EPzA07IZcIai"
    "A8bfE9bcHdP+7+HxHvXpWgT6n484l6SnWXwkLASyB0cMjuKTomTpRg9EycrPY+hGei8iQb"
    "prx9jWyAcIk8r1SwQqS2reT61qVzH6mLdx99D/mvKmV562j/FfeVJ7mv9ExdGiRraazSwF"
    "IADxkxhzlNx02GLL8LgNkmCHk1ztloRtIpBXPbBSK/pt0jT0CpeNX4URzsHdvlhbVXjkju"
    "nMqymSBoLWuCUCOYDjIEJT55DU0cOl28D5L4PEuolwRaSJSBvwwyBo5Q2IIwrr5/XH2Rxj"
    "w1mCA7StxXIKS6P9WYMzIw4VUz+yo4GGSqmMFostjiFLy8twYkMuxIdvdq+23CYtp7fe6u"
    "iq94Td4WFGevKVX7jqm559OFwYBEhk3FGwqRcQk6SapBxuCJPfZxR6KYSKMlOOO6icMtoX"
    "csJJtrx29YmWV3FJ79bn8GysVXLizVneh9op/ayDEp9oGFwIvcVwodKIrBWwyCEslTHUrm"
    "Fw3YRaNe8o8HjGY0LFsi+QjDCMefxp7iWOhjrD3k0cajQA4ikGezvWXSeASKxVssmeDzzG"
    "8l70Bx8fBPvMpJ4iWENhJlsKdNWyYcL6gIJ7wwRXM4PSfWZ6AXBdKZWQga6SPkPbYZjofg"
    "T8R77y3DCcmjGdSfWINhCv/uH0ClRXTDqDnRX9GUDN1HD7WegOTvJn9BJ6GkREQzm/PApX"
    "ZMaLROvRXOqvQHPMWuhcMEux4Jduq7JDpzC852B4l89+AbnjeK7PZnNxMsoqHkhYhgXsoW"
    "Dl2VPVyVvExmTnP6zbRcugyVNhQtlN0WymZxK1kLF+pLckMFP6eT2PYI3Bv5hxD7iwPlcH"
    "g5ZILf05SkMPVvRuMisHsRiEiW6+It4GZvHSCyvZttHQoI7PFSh4xIvRwuaHApczqHcdrA"
    "IKmGo6zyDYAztQlCWk1eO3rPeCE90gxMUKTYlKe0NpJ9vA8G8Ig4HtiiKxtoFZmXILrYc0"
    "9EGJj8GZM5F0sv8rtYJB9Efix4liktsl+cn+spKBBgwOWkYInfmtDF4pKwrxzUVl0QuMPC"
    "DMdz9R7n6hV1ESlg6T8dIG7zd2/zK9KyhMDOsTpAZLs/216VZszgEan4w2XA0nmmv34hDF"
    "PaobVbOFTXPdS1/sX4GCtN3Ihm8cCGSlmXtku9o6p/BRiDwh6iWnErmP2eGaPl7ITXMci5"
    "RyOzjJoKzNgJ3wCQbZ+2fVP9hgC6twjkG843vb3lwrC5tPO9RSDfPi1ZdIrXnEm5Pq6CUG"
    "8EoxTgUrhlKZMzDwl0gMi+j46PuIiBHYkboFHUkx2edpmpN6Bg4hswnPAei6wuaQVaYysA"
    "su2xxK5D3FJuitNyrK4tHHLvyX2a6/amcyIMDTF20N+Eopr3EIH+CPVBxlB1R5PLBgqnvs"
    "fyqpgBtTrfALDJuX+Tc1GYTn4dpBfGE1/kHNJYPteeihzEex2D3MO4//XyJPrV/ULpnaVf"
    "XXXr0tWvbqEG9etXd3Ed6MHBYsYlDSSVUofLBkTQgMQxjYMiC1ga/KYHJUtlMUz+TaNc/v"
    "bkoiWzvR6E/dVP2gdl74MnczLPYALYQDCX3dsVqJv9gJqXbgBo559X59JfSnX5eaUtHUtC"
    "Y8zOtaGmgHutEnbJoOY+aZVh19x6GsD4rxDYt9Q7+2D1mwvB/UtbQFw591o5u9xjW72DBD"
    "1W0xSq2Zs4nN3+Cma17fKpNtWBohj2zjIDJxO0gRiX2iMulaW3VAif0l4dJPLdg+8iLaQP"
    "2y0cct2fa7+84RYUI6999fmayj1WV9sTcJH1FgrWvDum4vGrH34aqcBnPa1LZ4mXwm8jUQ"
    "j+Ct/e7s+p5cfa62/4XkSxD/9NHApgDwH4iwCFcCAh0JjlPiJo4lAAIAGciNvvmgoWzS4M"
    "zr71nUuXi49sx5yMZ++xuPX2TG23O+zuqZDGfD2786IGGaH/4urlyx4ODDXK6sEo77XM78"
    "wQzmJneD18hOw+e/q0B7tqlJXd8p4xZr3LsD2asQbZK5jx1NgefTTj7/8PJdDIOA=="
)
