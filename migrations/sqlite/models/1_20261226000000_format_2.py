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
        ALTER TABLE "messages" ADD "is_startup" INT NOT NULL DEFAULT 0;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_place" VARCHAR(32);
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "rebuild_message_no" INT;
        ALTER TABLE "turns" ADD "effort" TEXT;
        ALTER TABLE "turns" ADD "cache_miss_reason" TEXT;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "rebuild_place";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        ALTER TABLE "turns" DROP COLUMN "rebuild_message_no";
        ALTER TABLE "turns" DROP COLUMN "effort";
        ALTER TABLE "turns" DROP COLUMN "cache_miss_reason";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztXVuT27ix/issv+yeqsmWPb7t2bcZZ5L4lNdO2d5c6lSKgUhIwhmK4ALkyEqy//0AlC"
    "jxAkBsSOJInH6yh8RHUV9DjUajL/9+tuAxTeQPtwmffObLZz8F/36WkgVV/2nfugqekSzb"
    "3dAXcjJJyrETNai8QiYyFyTK1cUpSSRVl2IqI8GynPFUD70JJjxeBfmc5IGgUSFkQCLBpQ"
    "wklVINklcBFwFJA7YgM/WAe5rlAU8jGhRpTEXAchl8+dPN765fv/lBf2TMI/WZLJ2d5OlF"
    "yn4taJjzGc3nVKjP+N9/qMtMDf5GZfVndh9OGU3iBoExm1GZ64eU98J8lZXX382J+EM5Wr"
    "/9JIx4UizSJiJb5XOebiHqC+qrM5pSQXIa1+hNiyTZiKG6tH5ndSEXBd2+bLy7ENMpKRIt"
    "JI1ev8Xu2rMw/Pjpa/jl7msYPusIsELUWN9cihS7SvgszWXJw4J8CxOazvK5+vPNq9/Wn7"
    "PjYj1Kf+Bfbj6/+9PN5+/fvPov/YFczaD1vPq4uXNd3vqtfATJyfohJfs7uiM1LSMI21vA"
    "cciuLuzY3v0CBqf75XUPul9eW+nWtzTdNXVAY0bWHHU4/kq/5WaOmygvojdz9lx4dvD69e"
    "5vX/WTF1L+mtT5/P7nm7+VVC9WmzsfPn38YzW8xv+7D59uW7xL9i8D47ds9j61cF4hWmyr"
    "L3CJ03qmX+J3/319/fLl2+vnL9/8+PrV27evf3z+oxpbvnH31luHjG7f//H9xxbt+kKTdK"
    "1kTKSnRKwsqnuDaJE+WeVUXiDtLgb1HK3PcjXJb99/vPn8d/M0r8ZnXOYzUT7o2e3fv97d"
    "KM712jm9r6lzfWFCovslEXHYucOvuW1s99bietG+QlK15sebL62/Ys3G+UVShwW0ubvXCA"
    "oLSfsZQnZRHGBysBimKtbj9yuKjQ4+X1tjQC1ht0Ae3+Drao1Lt/jORUMIFs+sCmJ7060f"
    "ymGoHZ6odsiKScKiECqEBgxNOm+TTuYkLyREOe8QuEHssUHUinYmeJGaJjjnCSWpmecmsG"
    "1AK+QFku2arp8+fWjYz7fv29vAX36+vfv8/YuSfDWI5bZtCpMZyaN5qL5iVOh3DFPeZd+q"
    "W6z4MemZ6xev3r768eWbV1v1sr3i0ioOtvNC+BJdg3pxfGbOkGNTnKtfexiRJIHR24YhtY"
    "7Z6zdxkdh9xNI4JIbNn8u260BHxO/A5p2gMlPvQX2XQit+RCI52pSfMiFzj2Wwg0Nyu+Qm"
    "xIvbNgypdSgJP9WAxLqJjT2WwDZyROwOvAImip80WoULg5PDJYEmDvn35Z+kckkFTLU0MC"
    "Oi/oiKJaLsQX2ix4poxCLJBtdoMSGKgRwc3dEBYoAHPMCj/poA7lswZN6D+cq5kQn6wOgS"
    "RL8BizKAy2BrXHvIwIRFGcBlkPOcJAar8X++fPpoc7hWiBbfMYvy4D9BwuQFrqsO3jUVbt"
    "7bFF81I570A27PKJ6hiO5pbotn2N68csYzlMMwnuGJxjMkJDUYi45tZjq6qNSjWeC/FkTk"
    "VMCmcw00ol3NwLv2nN/TVBkQLDJM5j8knFiPHBu4lgCmGniB89pB5+8//XL74S748+e7d+"
    "+/vN+shpWtsb6pL+3CFT7f3XxokV0e0Ua8SA1OQus0b4JQfWwm8ZkYEr+nCdVf32JK1G87"
    "jYl4M7B3Ftkmn2ud6kWCjAqp/iofQ+OrYDln0TyQOVnJgBd5oKYPSwKWB0wGbJFxpTnjYL"
    "IK9Pua0siO/fgDzJycyHtj2KA9dK0GGV0m2evnz3uErqlR1ti18t6eUO61oOEn+g3cmJTV"
    "AOvymai0uwea2rZG23tOZUb1qJ6a7DON1OAgpUsZTLkIZDHZ3peVolFaZc6XSg9JKh6oCO"
    "aUCKV4pgFJuVYnQSZ4pDTWdzJYcnHfVWgn+xTcvp3xD8ql4e6ZKVDXvqRU4zEWukcsdEZW"
    "agdg4NfuUqtBDvKpnRvVT8ipdleFjtkWj/p99wJSjUTv2hNVz+ecLTRWadQWR7qCHERtho"
    "9iaRz68CkjQkcQgCI7GpgR+T6PF5NOM2XZ9Cd0O35MO9ajsbmOcTGpYrtKqGPwTBquFsp/"
    "AXxX45FrjxIzGP/1iOyvkyIWVErFpU8+RROKGtygwWka+zHcBSK/Z5cQNHZ29SSEc9tCIb"
    "PmvBX1fuB0oB0GNx9dUkt/FsSM2ALQfPAw3rCuyWl9+YouodYoZtqPOMswNnAjUhQD++LK"
    "dQzMfh2F3PtyHxeKIZ0LD00qbAFRAr4SSIjQJQI9iqIYkCMSwxFLzjxS8sO5raNDHNS2vE"
    "65oPpsEiqALhIFcYAgInUfxP8WgLQfQLvZpnGoHbM1gxlXlxEc8oHP3vE014GBlvCQ1ogr"
    "V4BIwmdqaqwHlyP3xhn+tQzxEzTiIi6D+nSnC/WYMtxvHeu8JDJYkJgGU8EXV4H6i6QBTX"
    "WfhDj4Z+31/tkNMDz+4zF05axNVEfsNBbPtzM6vuL5P6+PRyxKrXbXqdA2hywY7/ZElYZn"
    "2T4sXNvnlIMnBkvT7iCuxqN7uId7OFJUzLgwxAs6Ok/VMEhyPx98DprCWwDS26d0uzK0bH"
    "m5riWwiRuT7h3Yy1s2IwRnRrdQY+L/iO5dnafvMbdbwDGRO3hpZiJ5Wtbh05wCT5JMaBSG"
    "tzAWis5CUGiPjjoMO3T079ABD9vCWpXYIeJxqFU2cxrLcMqBRWw7OCTXFEmRJUzv+0I+Bb"
    "bg6CKRYFsIMlwzdHBIbpdcLNx0Kl6FWGnbVh+pd6l11B/rID0rkJ3ZxHWwd4wCZLYOre4m"
    "PZYerRc9hQfedmQkuofm+G4RqJEthJYhxlBOtyCk1UIrNVXGcZNKjcVxkNKfdl+jq3RdDo"
    "caCv0N/f0Nugc95JykGj+GzJtTtB9vhmJPYHlNW8AY2B28Lgi8H8ChbQAuSGWchHIm18ZB"
    "kUGVdQP4yPoaGjL0KHo6YzSioKDrHQIDgP2DrtWumT3Q2Oskqot93A3h84NtvKE7pGkCgb"
    "kedQxO/IuMfP+zeoolOrS6deUKDdUbrJ5B7l/4gurgc57SKuz8OxlsYkuDCY8ZlVdBxBfK"
    "VJCSxkEVKNoNaD/sURiHetY6yR6HqrMRIsgOagsYhcl58kA+9i9oGv0Ggc5X73UXEzIcDI"
    "4vIePLerWyLLm1u85Vd7PmYULGE10Iz7kA8RPQ2dj05VRNX2rGCC+Eqe2XI61gi0Brr2fa"
    "BtamOiHBcyLDTKg9qCmmweWxbQLxhK2/5zYSlPh0hmriRnRQPHg2wVKwPKcpWAJtJMrAVw"
    "ZYEg9L4j1V7rEk3mNLAB4riyGyP/UOkS2Lqnmdj7aRuPv33/3rJDBovH0TNCb2jxiLOKfK"
    "BqSbyujghGsLHLk2GYlVcxAoy10g8mvi954lSVhIeN0AAxIZNpnZQnABZreFQmbNczfLlB"
    "pNWGqKgnPuIdvQMRE8dHFpPgOeMewQJ4ppHtkRg1KyIoT2MmuAMHYcHshcZLqVslISE1Ab"
    "zxYMmfdpZpbOqMgEMy2ZduZbsFGc/QxNvS231c66NbMVCe+VLrHIuPA5CmoB0YDxN2CIzP"
    "VGBi6DNhKF4C2EBc1JGUbE08Sw3u6pK9XC4lF0/6PoBZH3agJLGgkKd7NY0CM6lzhemY51"
    "YfpwG/8KOPZvQ1HR+B97PrAoB2eS11CoXADKBbs4DprtzP+PRiDrvQZBxuGMC5pxyXJj5W"
    "476U0U8g7nfcbUYihIGs0hvDdRyDuc9/WR2gMVOqsDQn0HiOzD2c9ZnoB8wFsAsu3hheSJ"
    "duPmil2QF7IJQ6eYB/XqS8NW1C0AJzqc7V3eXpNuez2FHQKbNx5SRyQlyUoyaV9Q7WVEDN"
    "BLLyRyzBrUuoxQqLO+YT1h20AsFuI/u/l0SoX2DepAIZAYukiUwwEtYrE39SOp9038oek8"
    "1VGrqIHCie/P/5II3fIFNPXrGJz8l1kq6oteNu4e1M/IVr2iMeDKWcCijHKlD71bJNsFgk"
    "UszvqEyF7EYvj2O+emPI4eE419Wk/HrdZVa046zNpDcpuoUTitTl02QW2+C2nKnt1T5HYD"
    "wmNkQAM0wWYzKiATugYZg0/w5EVWiiii0hSW4prNNZTfdD4zloeZzTyKCiE8wg1bwBEFWW"
    "H6/ROTAHZgPJkBOOHxCsZqDYGEWgiVytIwGHuOghFNGJaN6FE2YpsaD7Wq6zg0rAGG9WM2"
    "Nj+zuf1IdWiweeOgKmbt0IUm0zZRo3CPDB1l4hE0iOGChwVrilmxqA4uegdq1kHIej/Wz+"
    "XgK2ERtZ15VfeunMddehQedD3Rg65fCyJyk5vVJYIaCK1AXysQ86SGXBi3tcHMp2QOM7AN"
    "RPY9Kh6kWZF71YZsI8d0/juwwuFF7iuFDhTF4C0GQYnkOuDMSxImNK7B/p6YaE5DxWnsJQ"
    "wjHH8aB4pDF9unB8ijjUeBHEUgL+YHy6TxCBSLv1iwkPkJ3cVYQ/s0Z6rrtkFgZtsw5NZU"
    "zyxZrGMkoOx2gcivseDtkopwojiKPXm2PgD5NvBdpJlgEfUk24JGpg1MTwlLfHk2YpFl46"
    "Y/Fyswvy0UMuuMKgSbbF0kMmxj2K+lgQmKHGNPjkfRwJOCqXFwHdzCIbsOdv1c2m3smCge"
    "/HRhTSb9pl4FHmBohqPbqIfbaMqE3ByRgXNMulj8CXj/BOpkgnc0JuyYZHE0jb/9+l4634"
    "QeE80DT/kNSfpYGKp6OlAUg7cYqMzZopzVXhtSGxyLvG34Tbna6JAZ9aPXgkZ2q4BEJmUZ"
    "WKJmOHwfakGPKDbliIcJZQZPquvF+p4mWJ+A03l7hFByorTpAYFvjodcOtEDr40dJsF7U+"
    "sTcHtq2Z6eS45KroRgy1Gp7l05c1RyLmgo9dhy4L5ElWdf5zQoQd/JgC/ToIReBSwNeEoD"
    "wZc/BHcPVKyCMjApmNAZS2UwWQVFFpfGcMDyq2A5Z9E8WJB7KtcDhQxy9Vegoz3kD89ach"
    "3uU4+cbvNUcm0OXFvsWTSCPjBzpqPb8blD4a7Le2VJKY1lqF64mBj4d9UQaCGxikD/KgKb"
    "AIsly0HtWFowzKW5rGTTYqI7R71TdpdtOW+OcC/q67GlGYf5p080/7SaBPfU1AHUIYYWEN"
    "dP7/WzYhJUP6oJGhP7R3NA3Kvv0WXUXr6yGj+KUiOnLl6pTOeYphGw4O0OgyT3ILlIdaNr"
    "oFG9A6E93d+expSek6b0eLh+z8XTe9G2BYljzwiBNhKF4O969wgrxYDS/SGPxCealGAo6T"
    "5ePZlFbvdyS2MGT8BsgpBXrOX02LWcqGDAJo9bBDZXu8z+Xmt3k9vr3NfjjM7mJ+psBjuZ"
    "0bnsJwJ0gg7in2NpKKjS2iznpt7pe+rnt7DorevvrYPWEscq4pd54P1V/QjekSSx2B3120"
    "7DY5tqjqbHEzU9sKHo0csSaH6yYpKwKITO7S52TBQPbOKVRoQx+NFe06sGGRPz2C33Arjd"
    "hpH33ZNsAaMw304emVGWe4Hu+5qoMXhFT87zt9ItHxumskM/1DCYmmc6fJLq/WBKt4FBUg"
    "3NFAWLZxTYn7KOQVKNq5jIPRoKN3EjYnboXP809mC/jkLufbnHXs6PLQHs2jqwx3ljZPjV"
    "V2tBcdr7Tnvs3Dp03C6HN25tgEaxZR86wGYRZaGk4sHUF9AR09RAjWELPzTvu4rEJof2nh"
    "lfw+Gk92udK8NM5+TTJYT8Ng7J9yB/Y6N40N9Foubxao+5SeeExVU2YRhcCQuubKifKKLS"
    "QL7dZb5DjGHGn8Jdfi5RJIVIbREkm1tXzugRXfenHIKBI08ucMQzwmGQ4IaxSuN8I4bHzz"
    "hGPpw4ZKr8LgBmmyDk1ThnozlJZxTMbReI/Jqc3zwBBexU40exFT91HAlmaJyQ3IXaoRFo"
    "7EMThBrBdBAjKPGJfmji8CDM+yCML7KEekmghUQZ+MsgY+AD+B0IT9/7n74XacxTgwmypx"
    "BWBUKq+1ONkSUDE161vKqOEEGmihmMJgs2qsVGtaPkGBvVnprhrBAZlyB/Rw2CR4H7N+WJ"
    "YiKNVuDo4SYONy6+G5ecLfRJZHhIx1T7M1Au/kHdvm2y2sgxKfaBhXBAs7Iza1F20WIQlE"
    "ielg0NvULuu2jUS/5R99GchmV5Tx9hGOH40zhQHGVnsgPk0cajQI4ikBfzg2XSeASKxVss"
    "meCLzG8l70Bx8fDebPCcJF5CaCNRBgfatEyGCV9SEU54YYo5cPr3rc9AXz+ky4gQNDqwJ7"
    "LjIfgT8d57y3BC8sjQTNF96lWDPfIPARqR/ig/gCWdhJISEc1t/mvXzDeh0UDynvMJn81o"
    "DM+lbuEwk7pHJjX2lzolu2Vb21DyQsA60rVxeHrT4/SGl1UU0px+M6lv12rZhuKKuX/F3C"
    "rbkrVwqb4kNyToOs/NbI9Ac9E/9s9fHCiH48shE/yBpgTYkNSMxkVg/yIQkSwvhFo6obVc"
    "O0Bkez/bOjpKAquX1yAjUi/Hi6NayZwugD236xgk1eBnLN8AOFObIKTVdJBBHxgvpEd8sA"
    "mKFJsSDDZGso9D1gAeEccDW3Rlfdwi8xJEF/u43sHnl0b+nEndjsqL/C4WyQeRHwueZUqL"
    "HBb65HoKCgQYgzYpWOK3JnSxuCQcKge1VRcEflxhhqNfvYdfvaIuIgUsI6IDxG3+/m1+RV"
    "qWEJgfqwNEtvuz7VUiwgwekYo/XlIgXWT66xfCMKUdWruFQ3XdQ13rX4yPsdLEjWgWD2yo"
    "lLUju9Q7SnZXgDEo7KFr5upTGxbDaqTXMci5R53ijJoqQ9gJ3wKQbZ+q3DNjX09XNe4KgX"
    "zD+abTKReGzaWd7x0C+Ybzvc56WTApN+4qCPVGMEoBLoUpS5mce0igA0T2fXR8xEUMbDjS"
    "AI2iEOTwtMtMvQEFE9+A4YT3WGR1lR/QGlsBkG2PJXYT4pZyU5yWY3Vt4ZB7T+7TPJTFYk"
    "GEoZD9HvqbUFTzPh29Vvos1Byq7ujn1UDh1PdYXhUzoE5GWwD2MPLvYSQKk+fXQXph9Pgi"
    "55C+Ubk+qchBvNcxyD2M+39cnUVPqRsqWDQvv16rpdTmzpWroxTZjTmbllL24mLj6id14M"
    "mmvVPUAxXS6K61H9zXIKMw75pn9tevX/c4tFejrKf25b2WvlU/KgDDm+EjZPfF8+c92FWj"
    "rOyW94xbFshiVoMctJadG9ujX8x++3/vbRFM"
)
