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
        ALTER TABLE "messages" ADD "arrivals" JSON;
        ALTER TABLE "messages" ADD "pieces" JSON;
        ALTER TABLE "messages" ADD "arrived_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "startup_sizes" JSON;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "analysis_version" INT NOT NULL DEFAULT 0;
        ALTER TABLE "sessions" ADD "repository" TEXT;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "tool_calls" ADD "subject_nos" JSON;
        ALTER TABLE "tool_calls" ADD "access" VARCHAR(32);
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "history_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "startup_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "dropped_reasoning_tokens" BIGINT NOT NULL DEFAULT 0;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "messages" DROP COLUMN "is_startup";
        ALTER TABLE "messages" DROP COLUMN "arrivals";
        ALTER TABLE "messages" DROP COLUMN "pieces";
        ALTER TABLE "messages" DROP COLUMN "arrived_tokens";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "startup_sizes";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "analysis_version";
        ALTER TABLE "sessions" DROP COLUMN "repository";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "tool_calls" DROP COLUMN "subject_nos";
        ALTER TABLE "tool_calls" DROP COLUMN "access";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "history_tokens";
        ALTER TABLE "turns" DROP COLUMN "startup_tokens";
        ALTER TABLE "turns" DROP COLUMN "dropped_reasoning_tokens";
        DROP TABLE IF EXISTS "subjects";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "subject_costs";
        DROP TABLE IF EXISTS "buckets";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztXW2T27iR/issf8le1WTLHtvrvf3mcSaJr7x2yvbeJXWVYiASI+GGIrgAOLKS7H8/gH"
    "rjCwCxIYkjcfqTPSQeinoaajQa/fKvZ3Oe0kx+f5PxyWe+ePZT9K9nOZlT/Z/2ravoGSmK"
    "3Q1zQZFJVo2d6EHVFTKRSpBE6Yt3JJNUX0qpTAQrFOO5Gfo2mvB0GakZUZGgSSlkRBLBpY"
    "wklVIPklcRFxHJIzYnU/2Ae1qoiOcJjco8pSJiSkZf/vz299evf/jefGTKE/2ZLJ+e5Oll"
    "zn4taaz4lKoZFfoz/vfv+jLTg79RufmzuI/vGM3SBoEpm1KpzEOqe7FaFtX1dzMi/liNNm"
    "8/iROelfO8iSiWasbzLUR/QXN1SnMqiKJpjd68zLK1GDaXVu+sLyhR0u3LprsLKb0jZWaE"
    "ZNCrt9hdexbHHz99jb/cfo3jZx0BbhA11teXEs2uFj7Llax4mJNvcUbzqZrpP3949dvqc3"
    "ZcrEaZD/zvt5/f/fnt5+9+ePUf5gO5nkGrefVxfee6uvVb9QiiyOohFfs7uhM9LRMI21vA"
    "ccjeXNixvfsFDE73y+sedL+8dtJtbhm6a+qApoysOOpw/JV+U3aOm6ggotdz9lx49vD69f"
    "avX82T51L+mtX5/O7nt3+tqJ4v13c+fPr4p83wGv/vPny6afEu2T8tjN+w6fvcwfkG0WJb"
    "f4FLnNZT8xK//8/r65cv31w/f/nDj69fvXnz+sfnP+qx1Rt3b73xyOjm/Z/ef2zRbi40ST"
    "dKxkZ6TsTSobrXiBbpk6Wi8gJp9zFo5mh9lutJfvP+49vPf7NP8834gks1FdWDnt387evt"
    "W825WTvv7mvq3FyYkOR+QUQad+7wa+4a2701v563r5Bcr/np+kubr1izcX6R1GMBre/uNY"
    "LiUtJ+hpBbFAeYHCyFqYrV+P2KYq2Dz9fWGFBLuC2Qxzf4ulrj0i2+c9EQgqVTp4LY3vTr"
    "h2oYaocnqh2KcpKxJIYKoQFDky7YpJOKqFJClPMOgRvEHhtEo2ingpe5bYJznlGS23luAt"
    "sGtEZeINm+6frp04eG/Xzzvr0N/OXnm9vP372oyNeDmHJtU5gsiEpmsf6KSWneMc55l32n"
    "bnHix6Rnrl+8evPqx5c/vNqql+0Vn1bxsK1KEUp0DRrE8Zk5Q45NsdK/9jghWQajtw1Daj"
    "2zN2ziIrH7iKVpTCybP59t14GOiN+BzTtBZaHfg4YuhU78iERytCl/x4RUActgB4fkdsnN"
    "SBC3bRhS61ESYaoBifUTmwYsgW3kiNgdeAXMND95soznFieHTwJNHPIfyj/J5YIKmGppYE"
    "ZE/REVS0LZg/7EgBXRikWSLa7RckI0Awoc3dEBYoAHPMCj/poA7lswZD6A+Y1zoxD0gdEF"
    "iH4LFmUAl8HWuA6QgQ2LMoDLQHFFMovV+F9fPn10OVw3iBbfKUtU9O8oY/IC11UP74YKP+"
    "9tiq+aEU/mATdnFM9QJvdUueIZtjevvPEM1TCMZ3ii8QwZyS3GomebmY8uKvVoFvivJRGK"
    "Cth0roFGtKsZeNeu+D3NtQHBEstk/mPGifPIsYFrCeDOAC9wXnvo/MOnX24+3EZ/+Xz77v"
    "2X9+vVcGNrrG6aS7twhc+3bz+0yK6OaBNe5hYnoXOaN0GoPtaT+EwMiT/QjJqv7zAl6re9"
    "xkS6Htg7i2ydz7VK9SJRQYXUf1WPoelVtJixZBZJRZYy4qWK9PRhWcRUxGTE5gXXmjONJs"
    "vIvK8tjezYjz/AzFFE3lvDBt2hazXI6DLJXj9/3iN0TY9yxq5V9/aEcq8EDT/Rb+DGpKwG"
    "WJfPRKXdPtDctTXa3vMqM2pG9dRkn2miB0c5XcjojotIlpPtfblRNFqrzPhC6yFJxQMV0Y"
    "wSoRXPXURybtRJVAieaI31OxktuLjvKrSTfQpu3874B+XTcPfMFqjrXlI24zEWukcsdEGW"
    "egdg4dftUqtBDvKpnRvVT8ipdrsJHXMtHvX7/gVkMxK9a09UPZ9zttBYpVFbHOkSchC1Hj"
    "6KpXHow6eCCBNBAIrsaGBG5Ps8Xkw6LbRl05/Q7fgx7ViPxuYqxsWmit0qoY7BM2m4Wqj+"
    "BfC9GY9cB5SYwfivR2R/lRQxp1JqLkPyKZpQ1OAWDU7zNIzhLhD5PbuEoLGzayYhnNsWCp"
    "m1563o9wOnA+0wuPnoklr5syBmxBaA5kOA8YZ1TU7ry9d0Cb1GMdt+xFuGsYEbkaIY2BdX"
    "rWNg9uso5D6U+7TUDJlceGhSYQuIEgiVQEaEKREYUBTFghyRGI5YcuaRkh/ObR0d4qC25X"
    "VSgpqzSagAukgUxAGCSPR9EP9bANJ+AO12m8ajduzWDGZcXUZwyAc+fcdzZQIDHeEhrRFX"
    "vgCRjE/11FgNrkbujTP8nyrET9CEi7QK6jOdLvRjqnC/VazzgshoTlIa3Qk+v4r0XySPaG"
    "76JKTRP2qv949ugOHxH4+hK2dtonpip7F4vpvR8RXP/3l1POJQarW7XoW2PmTBeLcnqjQC"
    "y/Zh4do+pxw8s1iabgfxZjy6h3u4hxNNxZQLS7ygp/NUDYMk9/PBK9AU3gKQ3j6l27Wh5c"
    "rL9S2BTdyYdO/AXt6qGSE4M7qFGhP/R3Tvmjz9gLndAo6J3MFLMxPJ86oOn+EUeJJkQ6Mw"
    "goUx13SWgkJ7dNRh2KGjf4cOeNgW1qrEDhGPQ622mfNUxnccWMS2g0NybZEURcbMvi/md8"
    "AWHF0kEuwKQYZrhg4Oye2Si4WbTsWrEEtj25oj9S61nvpjHWRgBbIzm7ge9o5RgMzVodXf"
    "pMfRo/Wip/DA246CJPfQHN8tAjWyg9AqxBjK6RaEtDpopbbKOH5SqbU4DlL60+5rdJWuz+"
    "FQQ6G/ob+/wfSgh5yTbMaPIfPmFO3Hm6HYE1he0xYwBnYHrwsC7wdwaBuAC1IZJ6GcyZVx"
    "UBZQZd0APrK+hoYMPYqeLhhNKCjoeofAAODwoGu9a2YPNA06iepiH3dD+PxgG2/oDmmGQG"
    "CuRx2DE/8iI9//op/iiA7d3LryhYaaDVbPIPcvfE5N8DnP6Sbs/HcyWseWRhOeMiqvooTP"
    "takgJU2jTaBoN6D9sEdhHOpZ6yR3HKrJRkggO6gtYBQm58kD+dg/oWn0awQ6X4PXXUzI8D"
    "A4voSML6vVyrHk1u56V931mocJGU90ITznAsRPQGdj05dTNX2pGSO8FLa2X560gi0Crb2e"
    "aRtYm+qEBM+IjAuh96C2mAafx7YJxBO2/p7bRFAS0hmqiRvRQfHg2QQLwZSiOVgCbSTKIF"
    "QGWBIPS+I9Ve6xJN5jSwAeK4shsj/1DpGtiqoFnY+2kbj7D9/9myQwaLx9EzQm9o8Yizij"
    "2gak68ro4IRrBxy5thmJm+YgUJa7QOTXxu89y7K4lPC6ARYkMmwzs4XgAsxuC4XM2uduUW"
    "g1mrHcFgXn3UO2oWMieOji0nwKPGPYIU4U0zyyIwatZEUM7WXWAGHsODyQuSxMK2WtJCag"
    "Np4tGDIf0swsn1JRCGZbMt3Mt2CjOPsZmnpXbqubdWdmKxLeK11iXnARchTUAqIBE27AEK"
    "nMRgYugzYShRAshDlVpAoj4nlmWW/31JVqYfEouv9R9JzIez2BJU0EhbtZHOgRnUscr0zH"
    "qjB9vI1/BRz7t6GoaMKPPR9YosCZ5DUUKheAcsEujoNmO/P/ownIeq9BkHE444IWXDJlrd"
    "ztJr2JQt7hvE+ZXgwFyZMZhPcmCnmH8746UnugwmR1QKjvAJF9OPuKqQzkA94CkO0ALyTP"
    "jBtXaXZBXsgmDJ1iAdTrLw1bUbcAnOhwtnd5e0263fUUdghs3nhIHZGcZEvJpHtBdZcRsU"
    "AvvZDIMWtQmzJCscn6hvWEbQOxWEj47OZ3d1QY36AJFAKJoYtEORzQIhZ7Uz+Sel/HH9rO"
    "Uz21ihoonPjh/C+IMC1fQFO/jsHJf5mlor6YZeP2Qf+MXNUrGgOuvAUsqihX+tC7RbJbIF"
    "jE4qxPiNxFLIZvv3NuyuPoMdHYp/V03BpdteKkw6w7JLeJGoXT6tRlE/Tmu5S27Nk9RW7X"
    "IDxGBjRAE2w6pQIyoWuQMfgET15kpUwSKm1hKb7ZXEOFTeczY3mY2cyTpBQiINywBRxRkB"
    "Wm3z8xCWAHxpMZgBOeLmGs1hBIqINQqS0Ni7HnKRjRhGHZiB5lI7ap8VCruo5DwxpgWD9m"
    "Y/Mzm9uPVIcGmzcOqmJWDl1oMm0TNQr3yNBRJgFBgxgueFiwppiW883BRe9AzToIWe/H+r"
    "kcfGUsoa4zr829K+9xlxmFB11P9KDr15IIZXOz+kRQA6EVGGoFYp7UkAvjtjaY/ZTMYwa2"
    "gch+QMWDvChVUG3INnJM578DKxxeqlApdKAohmAxCEokNwFnQZKwoXENDvfEJDMaa07TIG"
    "FY4fjTOFAcptg+PUAebTwK5CgCeTE7WCaNR6BYwsWChcxP6C7GGtqnOVNdtQ0CM9uGIbe2"
    "embZfBUjAWW3C0R+rQVvF1TEE81RGsiz8wHIt4XvMi8ES2gg2Q40Mm1h+o6wLJRnKxZZtm"
    "76lViC+W2hkFlvVCHYZOsikWEXw2EtDWxQ5Bh7cjyKBp6UTI+D6+AWDtn1sBvm0m5jx0Tx"
    "4KcLKzLpN/0q8ABDOxzdRj3cRndMyPURGTjHpIvFn0DwT6BOJnhHY8OOSRZH0/jbrx+k82"
    "3oMdE88JRfk2SOhaGqpwNFMQSLgUrF5tWsDtqQuuBY5G3Nb871RodMaRi9DjSyuwlIZFJW"
    "gSV6hsP3oQ70iGJTjniYUGXw5KZebOhpgvMJOJ23RwgVJ1qbHhD45nnIpRM98NrYYRK8N3"
    "U+Abenju3pueSoKC0EV47K5t6VN0dFcUFjacZWA/clqjz7lNNI8MX30e0DFcuoCj+KJnTK"
    "chlNllFZpJXJGzF1FS1mLJlFc3JP5WqgkJHSf0UmpkNGPI8oM0ktkUmimBBJv3/WEugAH3"
    "fkBJunkl1z4GrizpsR9IHZcxv9rs4dCvdZwWtJTmkqY/3C5cTCv69qQAuJdQP61w1Yh1Qs"
    "tHLqku7rNtSAYfbMZaWXlhPTK+qdtrRcC3hzhH8ZX42tDDfMOH2iGaebSXBPbT0/PWJoAX"
    "H9DF4/N0yCKkY1QWNi/2guh3v9PbqMugtWbsaPorjIqctVatM5pXkCLHG7wyDJPUguc9Pa"
    "GmhU70BoT/e3pzGJ56RJPAHO3nPx7V60bUHSNDAmoI1EIYQ72wMCSTGEdH+QIwmJHyUYPL"
    "qP10Bmkdu93NKUwVMumyDkFas3PXb1JioYsK3jFoHt1C6zo9fK3eT3Ovf1OKOz+Yk6m8FO"
    "ZnQuh4kAnaCD+OdYHguqtTZT3NYtfU/F/BYWvXX9vXXQ6uFYN/wyD7y/6h/BO5JlDrujft"
    "treGyTy9H0eKKmB7YQPXohAsNPUU4ylsTQud3FjonigU28yoiwBj+6q3jVIGNiHvvjXgC3"
    "28DxvnuSLWAU5tvJIzOqAi/QfV8TNQav6Ml5/la55VPLVPbohxoGk/Fsh09Svx9M6TYwSK"
    "qlfaJg6ZQCO1LWMUiqdRUTKqCFcBM3ImaHzu7P0wD26yjkPpR77N782BLAPq0De5zXRkZY"
    "RbUWFKd96LTHXq1Dx+1yeKvWBmgUW/ahA2zmSRFLKh5snQA9MU0N1Bi28EPzvqtBbHNo75"
    "nxNRxO+rBmuTIuTE4+XUDIb+OQ/ADy1zZKAP1dJGqeoIaY63ROWFxlE4bBlbDgyob6SRIq"
    "LeS7XeY7xBhm/Cnc5ecSRVKK3BVBsr515Y0eMaWAqiEYOPLkAkcCIxwGCW4YqzTON2J4/I"
    "xj5MOJQ6aq7wJgtglCXq1zNpmRfErB3HaByK/N+c0zUMDOZvwotuKnjiPBDI0TkjvXOzQC"
    "jX1oglAj2A5iBCUh0Q9NHB6EBR+E8XmR0SAJtJAog3AZFAx8AL8D4el7/9P3Mk95bjFB9h"
    "TC2oCQ6v5UY2TJwIRvmlxtjhBBpoodjCYLtqbF1rSj5Bhb056a4aIUBZcgf0cNgkeB+zfl"
    "mWYiT5bg6OEmDjcuoRsXxebmJDI+pEeq+xkol/Cg7tDGWG3kmBT7wEI4oD3ZmTUlu2gxCE"
    "okz6sWhkEh91006qXwqPtkRuOqvGeIMKxw/GkcKI6qWdkB8mjjUSBHEciL2cEyaTwCxRIs"
    "lkLweRG2kneguHgEbza4IlmQENpIlMGBNi2TccYXVMQTXtpiDrz+fecz0NcP6TIiBE0O7I"
    "LseQj+RIL33jKeEJVYmin6T71qsEf+IUAj0h/lB7Cgk1hSIpKZy3/tm/k2NBpIwXM+49Mp"
    "TeG51C0cZlL3yKTG/lKnZLdqaxtLXgpYR7o2Dk9vepze8KqKQq7oN5v69q2WbSiumPtXzK"
    "2yrViLF/pLckuCrvfczPUINBfDY//CxYFyOL4cCsEfaE6ADUntaFwE9i8CCSlUKfTSCa3l"
    "2gEi2/vZNtFREli9vAYZkXo5XhzVUio6B/bcrmOQVIufsXoD4ExtgpBW20EGfWC8lAHxwT"
    "YoUmxLMFgbySEOWQt4RBwPbNFV9XHLIkgQXezjegefXxr5MyZNO6og8rtYJB9Efip4UWgt"
    "cljok+8pKBBgDNqkZFnYmtDF4pJwqBz0Vl0Q+HGFHY5+9R5+9Q11CSlhGREdIG7ze2zz6b"
    "wwdJTCwrVngrdwOLN7zGwjyhC93sShTg/V6dix3UHfScqLGgc3S2HlpOsY5DygpGtBbUn0"
    "bsK3AGQ7pIDx1NoC0Ve4eINAvuF837Gcydl6lwmhvQNE9kNme8JFCqxS3wCNonrY8LTLQr"
    "8BBRPfgOGEhzNflYaAcL4FINtwtjdxETm3He67SW/jkPtA7nMVy3I+J8JS/XgP/U0oqvmQ"
    "NjBL40C3xzd6msA0UDj1A5ZXzQyo/cUWgI0vwhtfiNLmA/OQXlp9X8g5pNmIMj5bBeK9jk"
    "HuYdz//eosGpG8pYIls+rrtfqQrO9c+dqQkN2Ys+lD4q5IM64mJAcGGrnbizxQIa2OK/fZ"
    "Wg0yCvOueax2/fp1j3M1Pcp5sFbda+lb/aMCMLwePkJ2Xzx/3oNdPcrJbnXPumWBLGY1yE"
    "Fr2bmxPfrF7Lf/B7ElM10="
)
