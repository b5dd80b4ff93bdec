from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
BEGIN IMMEDIATE;
        CREATE TABLE IF NOT EXISTS "deletions" (
    "task_id" VARCHAR(500) NOT NULL PRIMARY KEY,
    "deleted_at" BIGINT NOT NULL
) /* A session that a person deleted, which stays out until it is imported by name. */;
        CREATE TABLE IF NOT EXISTS "log_contents" (
    "id" INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL,
    "data" BLOB NOT NULL
) /* Which records of its log a session was made from, as an encoded `LogContents`. */;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        DROP TABLE IF EXISTS "deletions";
        DROP TABLE IF EXISTS "log_contents";"""


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/bnVEzqXPdvNmp26aTxp043W1np8NCJCxhTREsAFpRL999AUqUeA"
    "FgApIoiT5PiUn8KeoH6OByDg7+PJvRGCf8yWVCxx/p/OxN8OdZimZY/qd5axScoSzb3FAX"
    "BBonRdmxLFRcQWMuGIqEvHiLEo7lpRjziJFMEJqqohfBmMaLQEyRCBiOcsYDFDHKecAx57"
    "IQHwWUBSgNyAxN5APucCYCmkY4yNMYs4AIHtx8d/Hl+YuXT9RHxjSSn0nSyV6enqfk9xyH"
    "gk6wmGImP+O/v8rLRBb+jHn5Z3YX3hKcxDWAMZlgLtRDinuhWGTF9bdTxL4pSqu3H4cRTf"
    "JZWldkCzGl6Voiv6C6OsEpZkjguII3zZNkVQ3lpeU7ywuC5Xj9svHmQoxvUZ6oSlLq5Vts"
    "rp2F4YfrT+HN1acwPGtVYKmoUF9diiRdWfkkFbzgMEOfwwSnEzGVf758/vfyczYslqXUB/"
    "774uPb7y4+fvHy+T/VB1LZgpbt6sPqznlx6+/iEUig5UMK+hvckWyWkQvttWA3sMsLG9qb"
    "X0DvuJ+dd8D97NyIW91SuCvmAMcELRm1GH/Cn4WecV3lBXrVZo+Fs4Xrp6ufP6knzzj/Pa"
    "ny/OKHi58L1LPF6s776w/flsUr/N++v75scOfkDw3xSzJ5lxqYl4oGbfkFTrFZT9RLfPmv"
    "8/Nnz16dP3328vWL569evXj99LUsW7xx+9YrSx1dvvv23YcGdnWhDl0ZGR30FLGFwXSvFA"
    "3o44XA/ASx2wiqNlpt5bKRX777cPHxF30zL8tnlIsJKx50dvnLp6sLyVz1nbd3FXOuLoxR"
    "dDdHLA5bd+g5NZVt35qdz5pXUCr7/Hj1pdVXrIxxfuLYMgJa3X1wEBTmHHcbCJmrYoshB4"
    "ndTMWy/MOGYmWDj3es0aOVMI9ADj/ga1uNUx/xHYuFYCSeGA3E+qbdPhTFwDo8UuuQ5eOE"
    "RKFrJdRkMKTzHtJxgUTOXYzzRgETxA4TRGVoJ4zmqa6BU5pglOo514XNAbRUniBsW3O9vn"
    "5fGz9fvmtOA3/64fLq4xdfFfBlISJM0xTCMySiaSi/YpSrdwxT2qZvtC1G/ZDszPlXz189"
    "f/3s5fO1eVlfsVkVC22RM1/QFakX4yNbDNk1YiF/7WGEksQNb1MGaC2t16/hAtiHwOI4RJ"
    "rJn21s15IOiG/PwzuGeSbfA/t2hUb9gKpkZ03+ljAuPLrBlg7gtuEmyIttUwZoLUbCzzQA"
    "WDvY2KMLbCoHRLfnHjCRfNJoEc40ixy2GqjrgL8vf5TyOWZupqWmGRD6HRqWCJN7+YkePa"
    "JWC5A1S6P5GEkCwjm6oyWEAA/3AI/qazqwb8iAvAf5cnEjY/ie4LkTfo0W6sC9DtaDa486"
    "0GmhDtzrQFCBEs2o8fub6w+mBddS0eAdk0gEfwUJ4SfYr1q4KxR27k3Eo3rEk3rA5fHEM3"
    "yNE6zwGCIaqrdHtpiGeFWwc/D3Kgx7GaGNggwzLv8qHoPjUTCfkmgacIEWPKC5CPJUkCQg"
    "IiA8ILOMMlkqGC8C9b666O9dP36LaAuB+J3W22/2OFckgwsAf/H0aQePsyxldDkX9x6IwF"
    "pWtPtCfE03JO9nD5PgIzFpV/dyJmKwZ+t7VmOGVamOluyjnFymIkjxnAe3lAVyKrS+z0tD"
    "I63KlM6lHeKY3WMWTDFi0vDcBiilypwEGaORtFj/4MGcsru2Qdvbp0AU2RH/oGwW7o7o4m"
    "vMXUpZHkKYOoQwZWiRUKThax4JVyRbDYWPDfUjGgtflR5fU+dRvW/vQMqSEOT7SM3zMQf5"
    "DrU2Kp0jXrisH62KD6Jr7HvNKENMLfw7OWRqGnDEaELJcCZHNt2BrssPaca6M5pL15TOFJ"
    "tNQlUDS8nuZqH414F3WR5Ye+wMB7ftAekvYxlnmHPJ0icMsi4FC66x4DiN/Qi3hcD36OJ4"
    "h05XNUJ3tg0VkNWHm8r3c47i3Whg8tGGWqxnuQwj1gIYPngM3mA78n7X8iUuJvsoopuPWL"
    "Mn1XQDMhQ9r8UV/Zgz/aoK2Puyj3NJSG1hc90L0BBCDfhvxmAqs4/HXmaNckDVsMOd4geK"
    "WTy2frQPR21j1UkwrHyTrhXQVkJFbFERkbzvxH8tAOxbYNePaSxmRz+agUDp0wgOeU8nb2"
    "kqVGCgITykUWJkCxBJ6EQ2jWXhouSDcYb/KUL8GI4oi4ugPpWgWj6mCPdbxjrPEQ9mKMbB"
    "LaOzUSD/QmmAU5XeOA5+q7zeb+0Aw90/HkJXjnqIaomdhpy3ZqLDy3n7w9I9YjBqlbtWg7"
    "ZyskC82yM1Gp7ZdiDfXBcvB000I03zAnFZHpaHOywPRxLFhDJNvKDlwIiKBiB3W4MXTk14"
    "LQC8XTKuyoGWhJenjrvd6roh2d6eV3mLM4RMNWAegdRVQ+K/w+XdO5z6tO2GcEhwe8+oiD"
    "hNi/Q5iqmjJ0mnhsrwroyZxJkz7JpauyqDxNrdE2u7h21BiilI7HwYtHLMnMY8vKWOueda"
    "OoCri6TIEqLmfSG9dcyc3VYCYFMIsrtlaOkAbhtugcd1elIXDWnMtkOujC3U2Fa51Ntov0"
    "koMsJtKBt8b5X09Bquhd7X1z9dvr8Kfvx49fbdzbuVc7j0lSxv1kdjH68u3rcS9ekPVrPn"
    "1jccrXbSTbjnaUeGojvXPb5rBVhkA9AixNiV6VoEWA1YsS4zjh0q1ibHAaRvNl+jbXRtCw"
    "4VFaw3dF9vUEfHuvhJyvJD2Hmzn3Piq6HYY7d9TWvBEOj2nhfEPY3vttl7T8hk7Az5kQQR"
    "/SifYoggKm+NbOFDqhPuGAh5Q2dYBSjSFJehif/gwSr+KBjTmGA+CiI6k82JcxwHZTBRO+"
    "hxu0dBrNJRT17MsUoqYjVy6WXXgkGYpb0He5A/XLdarhQwQfeeoEPQroXg8IJ2b5a9laHL"
    "rdy19rqrPg+Cdh9pR3jMSSofgc2GgwH2dTBAZTBCcxa5hZ6uFTDa6xjaC/lL9gh4iniYMT"
    "kH1fm9bEuwdSGswnZfhY0YRj6nh9R1A3Im9B5xOmdECJx6nCJbV0Id+NYBpE2CtEmPlT2k"
    "TTp0DbjHU0EY1ZvOYVRF4h2v3RxNJcz+/Wf/aqOAa0xmXTQk+juMV5liOQbEq+y5zpvyDH"
    "JgbTsw3JVyWwh8dXzvSJKEOXffW6pRAmHdMJsxypzpNlRAVt92s0ya0YSk2HGU0ZIOCXDP"
    "wwxpAljoehpLTQTRb+7Rb3mmDoOUTXjsdBBZQwbkfY5jSSeYZYzoDLqZfEM2CM9E3+hNu3"
    "PM1I17cwB4F+DlSfXOy+QNIXSv3t1rgrhQw2z3OmgqoRK8K2GGBSqCXGiaaPrbBzJjNLTg"
    "KO3uKJ0hficbMMcRw+6LAAb1gFbNd7fReJlaN1xHZzo4pZtSMDT+Trl7EgnnvXAVFRgXB+"
    "MC51D1ul+L/g9HTqP3igSIuxOfEGmUGUojzUnPZuh1FXB35750PNxjpmLfXdC3hEDfnb4g"
    "InFai1wLgLbHahhN1HKikHSdVsPqMlic8UAvv7Quq7QZ+loADd2d9mZ3Ux23+TyejQKOQd"
    "riGCR6e4uZmsUrh7NTBbSVcDTSFsdRwTl4hwFfxrHoPB9m+HUVNHx//nPEVHppp6Zf1UDj"
    "P80D2W5Ut3F1L39Gpl3QtQIj60boIloK33c+js1cIbAZ+qjXcs2boftP9X1sxmPnsXVwJt"
    "T+2CpbtWTSImveeltXDWJav+/tt4QrJ73GMFuzH65F4PBxOGyBkckEM5cGXZEMYdVk75v1"
    "8yjCXOdAtrXmisqvOR8Z5X5aM42inDGPwKCGcEDhELCN85HVAJz2srcB4JjGCzeqFQUANQ"
    "DlcqShGexZNh7XZbD9uMP24/UWS9dRdVUHA2uHgfUhD1E8srZ9oHwGcFBMryZmuaDruu2t"
    "rhrE8kjffniPsCoIqNounI1N8lnpuOgcylYVAfWTyrV/k5AIm3xe5b2R1d2lSoGj65E6un"
    "7PERO6ZVZbFVREMAr03qcGOxp67BjXOWb0XjLLMLApBPoee5PTLBdeOcaayiH5f3s2ODQX"
    "vrXQkkI1eFcDw4hTFXDmVRM6NfTB/isx0RSHkmnsVRlaOfw0tqwOlbQZb1EfTT1UyE4q5K"
    "vp1nVSewRUi3+1QELcPS4XQy7WPR3HXBw/4Uy2KQO2usxDyWwZI+FKty0Evjq+dI5ZOJaM"
    "Yk/OxgcAb12iyjRjJMKesA1qIK0hfYtI4stZqwXK2km/YAtnvg0VkLVGFToP2dpKIGwi7J"
    "caWycFxpDb/SAWeJwTWc7dBjd0QNdC129Ju6kdEuLevQtLmPizfBX3AEO9HJaNOiwb3RLG"
    "Vy4y5z0mbS38BLx/AlWYzjManXZIdbEzi7/++l42X6ceEuaem/wKknILu5qelhSqwbsaMB"
    "dkVrRqrwmpSX7YGnl6PDYnpXKigybYD69BDXTLgETCeRFYIlu4+zzUoB5QbMoOnQnFDp5U"
    "ZdT09SYYnwDNee1CKJhIa7pF4JvlIacOuu+jx5okneemxifA9NQwPT2WPSpCVoJpj0p5b2"
    "TdoyIowyFXZYuCD21UObtOccDo/ElwdY/ZIijCj4IxnpCUB+NFkGdxMeQNiBgF8ymJpsEM"
    "3WG+LMh4IORfgYrp4AFNA0zUppZAbaIYI46fnDUqtIeP2/EGm8eyu2bL3sS8b4bhe6Lf22"
    "hf6tyoYJ7l3ZekGMc8lC+cjzX8bVkDGkrIG9A9b8AqpGIujVMbuu1ckJoMds+c1PbST/IX"
    "8VbOLwy9d/W2tQNf+9pho+kj3WgKGVV3Hpeh+GT5OCFR6Nq229ohIe55OJJRToR2LGgOaq"
    "5IhkQe0gWfANv1PLoO1ZxYdS0YRBacfedVXca73clv58K4rhrCMHnvnD8TtQYYa5qyxT5U"
    "NOCb0MUPcfl+bka3pgGommySjMQT7Jigs6oBqNpezOu4+7puQGT7DnZIYw/6VRWw92UPya"
    "wPXQOQtrbn5efVIMMvwLwhhWbv2+whdW3PuQjUurlr5tqaaBBT9r7zlc2iLOSY3esSI1oS"
    "9NVUQ5jC9819syVTt6D9QIuv6KDR++UO5mGmQhTw3AV+UwfwPeCvxige+NtKsDyn5WPPWW"
    "ryr69ujay+dRU3VhQBt/qjc6t7+n97cf0OtTY29O/wwo37SgDEvVcdwS+834CS4rs4kK2L"
    "gKu2zUZTlE6wM9u2EPjqlgZp4hTOUJYfxERl31521ziGrSIYHhvcGebFjlSnvqwuAougW6"
    "ZmGPn4hus6cBN4uwnoLEuwVw00lFAH/nWQEWf35EYEvsnuvsk8jWmqGYJYUW9EgLo7avC7"
    "9wy8zIjkdXa3XgxDFshjCnlMB8kY8pju/RSFnGWUO613VCRDcA3ue1KeSBJptHCOrazrYO"
    "LiO3ERZKY8keE2CTXNz4B68Q95hUMcD14JcIjjUVQDHOJ4PHUBhzgeYXXAIY5HWSFwiOPR"
    "VMvqXDuf6mhJofPwnmxQgRKvSmgqoQ62HNMSHlZOyXNc3zc+A9b6u6/1R5QxHG2ZMtfyEP"
    "iJeM+9eThGItJk3rN7vSqyA/8QXCPSD/IDmONxyDFi0dS0fm1r+To1DJC823xCJxN1FoLr"
    "TtOGDvaZdthnCieK75NukQM15DRnkZvjpqED700H703laATH3rIphR7z4R5zbWyXZ1HM5Z"
    "ekmu2LVr+Z6REwXPSP/fOvDqiH3ddDxug9TlHqZv71augEHu4EIpSJvHpiRGfkTSHQfpi2"
    "io7ijrmdK5IBmZfdxVEtuMAzN6Y1DUDVrDMWb+DYUusiwKpzZOB7QnPuER+skwJi3QaD1S"
    "DZ7wyzlnhAjA90vvYBDzqHengD55wfbjGrRBeh3C0MuSWEsXWHsTWeZQqHnJQ4NfCGDlp2"
    "h5atqtLHrtd1YNN9bXqR26qN3pJwsRQMwZL0nXFOrSqR2C3DZVUDzN2Z8wzrdq6aga8FQN"
    "snp+JEeyqTLZdiqQDe7rxvSUr4NFxGt7tgbwmBvk9rjyiLHRPn1kSDSNlzgMStmXwD7Ay+"
    "JoMG706+2I/twnwtANrutEtnZEp1HjUz9KYO2HuyT0XI89kMMU3K0Qfw16Vg5n0y08uPkB"
    "+kDSqy5KWvqaDpe3SvkoxmOeb7m+sPho61FDRoxyQSwV9BQvgJrsdYqCsSdupNwKPi+Fkx"
    "YcVTige0qOe6NTAL9Fy79gXMHZgjodZshRP3qgbYu7H/dXQU2f8vMCPRtPh6jeT/qzsjW+"
    "5/tClzNMn/zWkghpX5f0vvvjmn/z1mXLtwZfatVSSDGN7V3WrnL1508KvJUkbHWnGvYW/l"
    "j8qB8Kr4AOl+9fRpB7qylJFucU87ZXHpzCqSrfqyY6M9+M7s7/8D/FDXiA=="
)
