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
        ALTER TABLE "sessions" ADD "agent_cost" JSON;
        ALTER TABLE "sessions" ADD "offered_skills" JSON;
        ALTER TABLE "sessions" ADD "log_id" VARCHAR(500);
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "slices" ADD "long_context_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_tokens" BIGINT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "uncounted_output_cost" REAL;
        ALTER TABLE "slices" ADD "no_usage_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "estimated_call_count" INT NOT NULL DEFAULT 0;
        ALTER TABLE "slices" ADD "missing_trace_count" INT;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
        ALTER TABLE "turns" ADD "is_batch" INT NOT NULL DEFAULT 0;
        CREATE INDEX "idx_sessions_log_id_ab98fe" ON "sessions" ("log_id");
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP INDEX IF EXISTS "idx_sessions_log_id_ab98fe";
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "sessions" DROP COLUMN "log_id";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "slices" DROP COLUMN "long_context_call_count";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_tokens";
        ALTER TABLE "slices" DROP COLUMN "uncounted_output_cost";
        ALTER TABLE "slices" DROP COLUMN "no_usage_call_count";
        ALTER TABLE "slices" DROP COLUMN "estimated_call_count";
        ALTER TABLE "slices" DROP COLUMN "missing_trace_count";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/bnVEzqXPdvNmp26aTxp043W1np8NCJCxhTREsAFpRL999AUqieA"
    "FgApIoiT5PiUn8KeoH6OByDg7+PJvRGCf8yWVCxx/p/OxN8OdZimZY/qd5axScoSzb3FAX"
    "BBonRdmxLFRcQWMuGIqEvHiLEo7lpRjziJFMEJqqohfBmMaLQEyRCBiOcsYDFDHKecAx57"
    "IQHwWUBSgNyAxN5APucCYCmkY4yNMYs4AIHtx8d/Hl+YuXT9RHxjSSn0nSyV6enqfk9xyH"
    "gk6wmGImP+O/v8rLRBb+jPn6z+wuvCU4iWsAYzLBXKiHFPdCsciK62+niH1TlFZvPw4jmu"
    "SztK7IFmJK01Iiv6C6OsEpZkjguII3zZNkVQ3rS8t3lhcEy3H5svHmQoxvUZ6oSlLq5Vts"
    "rp2F4YfrT+HN1acwPGtV4FpRob66FEm6svJJKnjBYYY+hwlOJ2Iq/3z5/O/l52xYLEupD/"
    "z3xce33118/OLl83+qD6SyBS3b1YfVnfPi1t/FI5BAy4cU9De4I9ksIxfapWA3sNcXNrQ3"
    "v4DecT8774D72bkRt7qlcFfMAY4JWjJqMf6EPws947rKC/SqzR4LZwvXT1c/f1JPnnH+e1"
    "Ll+cUPFz8XqGeL1Z331x++XRev8H/7/vqywZ2TPzTEL8nkXWpgvlY0aMsvcIrNeqJe4st/"
    "nZ8/e/bq/Omzl69fPH/16sXrp69l2eKN27deWero8t237z40sKsLdejKyOigp4gtDKZ7pW"
    "hAHy8E5ieI3UZQtdFqK5eN/PLdh4uPv+ib+bp8RrmYsOJBZ5e/fLq6kMxV33l7VzHn6sIY"
    "RXdzxOKwdYeeU1PZ9q3Z+ax5BaWyz49XX1p9xcoY5yeOLSOg1d0HB0FhznG3gZC5KrYYcp"
    "DYzVQsyz9sKFY2+HjHGj1aCfMI5PADvrbVOPUR37FYCEbiidFAlDft9qEoBtbhkVqHLB8n"
    "JApdK6EmgyGd95COCyRy7mKcNwqYIHaYICpDO2E0T3UNnNIEo1TPuS5sDqCl8gRh25rr9f"
    "X72vj58l1zGvjTD5dXH7/4qoAvCxFhmqYQniERTUP5FaNcvWOY0jZ9o20x6odkZ86/ev7q"
    "+etnL5+X5qW8YrMqFtoiZ76gK1Ivxke2GLJrxEL+2sMIJYkb3qYM0Fpar1/DBbAPgcVxiD"
    "STP9vYriUdEN+eh3cM80y+B/btCo36AVXJzpr8LWFceHSDLR3AbcNNkBfbpgzQWoyEn2kA"
    "sHawsUcX2FQOiG7PPWAi+aTRIpxpFjlsNVDXAX9f/ijlc8zcTEtNMyD0OzQsESb38hM9ek"
    "StFiBrlkbzMZIEhHN0R0sIAR7uAR7V13Rg35ABeQ/y68WNjOF7gudO+DVaqAP3OigH1x51"
    "oNNCHbjXgaACJZpR4/c31x9MC65rRYN3TCIR/BUkhJ9gv2rhrlDYuTcRj+oRT+oBl8cTz/"
    "A1TrDCY4hoqN4e2WIa4lXBzsHfqzDsZYQ2CjLMuPyreAyOR8F8SqJpwAVa8IDmIshTQZKA"
    "iIDwgMwyymSpYLwI1Pvqor93/fgtoi0E4ndab7/Z41yRDC4A/MXTpx08zrKU0eVc3HsgAm"
    "tZ0e4L8TXdkLyfPUyCj8SkXd3LmYjBnpX3rMYMq1IdLdlHOblMRZDiOQ9uKQvkVKi8z9eG"
    "RlqVKZ1LO8Qxu8csmGLEpOG5DVBKlTkJMkYjabH+wYM5ZXdtg7a3T4EosiP+Qdks3B3Rxd"
    "eYu5R1eQhh6hDClKFFQpGGr3kkXJFsNRQ+NtSPaCx8tfb4mjqP6n17B7IuCUG+j9Q8H3OQ"
    "71Bro9I54oXL+tGq+CC6xr7XjDLE1MK/k0OmpgFHjCaUDGdyZNMdaFl+SDPWndFcuqZ0pt"
    "hsEqoaWEp2NwvFvw681+WBtcfOcHDbHpD+MpZxhjmXLH3CIOtSsOAaC47T2I9wWwh8jy6O"
    "d+h0VSN0Z9tQAVl9uKl8P+co3o0GJh9tqMV6lsswohTA8MFj8Abbkfe7li9xMdlHEd18xJ"
    "o9qaYbkKHoeS2u6Mec6VdVwN6XfZxLQmoLm+tegIYQasB/MwZTmX089jJrlAOqhh3uFD9Q"
    "zOKx9aN9OGobq06CYeWbdK2AthIqYouKiOR9J/6lALBvgV0/prGYHf1oBgKlTyM45D2dvK"
    "WpUIGBhvCQRomRLUAkoRPZNJaFi5IPxhn+pwjxYziiLC6C+lSCavmYItxvGes8RzyYoRgH"
    "t4zORoH8C6UBTlV64zj4rfJ6v7UDDHf/eAhdOeohqiV2GnLemokOL+ftD0v3iMGoVe5aDd"
    "rKyQLxbo/UaHhm24F8c128HDTRjDTNC8Tr8rA83GF5OJIoJpRp4gUtB0ZUNAC52xq8cGrC"
    "pQDwdsm4KgdaEl6eOu52q+uGZHt7XuUtzhAy1YB5BFJXDYn/Dpd373Dq07YbwiHB7T2jIu"
    "I0LdLnKKaOniSdGirDuzJmEmfOsGtq7aoMEmt3T6ztHrYFKaYgsfNh0Moxcxrz8JY65p5r"
    "6QCuLpIiS4ia94X01jFzdlsJgE0hyO6WoaUDuG24BR7X6UldNKQx2w65MrZQY1vlUm+j/S"
    "ahyAi3oWzwvVXS02u4FnpfX/90+f4q+PHj1dt3N+9WzuG1r2R5sz4a+3h18b6VqE9/sJo9"
    "t77haLWTbsI9TzsyFN257vEtFWCRDUCLEGNXpqUIsBqwYl1mHDtUrE2OA0jfbL5G2+jaFh"
    "wqKlhv6L7eoI6OdfGTrMsPYefNfs6Jr4Zij932NZWCIdDtPS+IexrfbbP3npDJ2BnyIwki"
    "+lE+xRBBtL41soUPqU64YyDkDZ1hFaBIU7wOTfwHD1bxR8GYxgTzURDRmWxOnOM4WAcTtY"
    "Met3sUxCod9eTFHKukIlYjl162FAzCLO092IP84brVcqWACbr3BB2Cdi0Ehxe0e7PsrQxd"
    "buWutddd9XkQtPtIO8JjTlL5CGw2HAywr4MBKoMRmrPILfS0VMBor2NoL+Qv2SPgKeJhxu"
    "QcVOf3si3B1oWwCtt9FTZiGPmcHlLXDciZ0HvE6ZwRIXDqcYpsXQl14FsHkDYJ0iY9VvaQ"
    "NunQNeAeTwVhVG86h1EViXe8dnM0lTD795/9q40CrjGZddGQ6O8wXmWK5RgQr7LnOm/KM8"
    "iBte3AcFfKbSHw1fG9I0kS5tx9b6lGCYR1w2zGKHOm21ABWX3bzTJpRhOSYsdRRks6JMB9"
    "JyClE0cfw0axp7i3gbkYpJFloet5NzURxBe6xxfmmTpuUxqJsdNRbw0ZkPc58CadYJYxou"
    "syzeQbskH4fvpGb9r/ZKZu3P0EwLsAJ7OMMh9XUEMIAxj/AQziQk1k3OugqYRK8K6EGRao"
    "CCOiaaLpbx/IPdLQgiu6uyt6hvidbMAcRwy7L7MY1APyS+xuK/cyeXFYxr86uP2bUjA0/m"
    "7PexIJ592GFRUYFwfjAid99bojjv4PR06j94oEiLsTnxBplBlKI81Z2mbodRVwd+e+dO3c"
    "Y6Z2F7igbwmBvjt9QUTitBZZCoC2x2oYTdRyopB0nVbD6jJYnPFAL7+0Lm+3GXopgIbuTn"
    "uzf6yO23zi0UYBB01tcdAUvb3FTM3ilUvfqQLaSjh8aosDv+CkwcOAX0cK6TwfZvh1FTR8"
    "f/5zxFQCb6emX9VA4z/NI+9uVLdxdS9/RqZ95rUCI+tW8yIeDd93PvDOXCGw3fyo13LN28"
    "37T6Z+bMZj59GLcOrW/tgqW7Vk0iJrDp6rqwYxrd/3BmfClZNeY5it+SVLETh8HI6zYGQy"
    "wcylQVckQ1g12Xs6hDyKMNc5kG2tuaLya85HRrmf1kyjKGfMIzCoIRxQOARslH1kNQDn6e"
    "xtADim8cKNakUBQA1AuRxpaAZ7lq3ddRls8O6wwbvcxOo6qq7qYGDtMLA+5DGVR9a2D5Qx"
    "Ao7i6dXELBd0Xbe91VWDWB7p2w/vEVYFAVXbhbOxST5bOy46h7JVRUD9pE4zuElIhE0+r/"
    "W9kdXdpUqBo+uROrp+zxETumVWWxVURDAK9N6nBjsaeuwYyyw+ei+ZZRjYFAJ9j73JaZYL"
    "ryxuTeWQ/L89GxyaC99aaEmhGryrgWHEqQo486oJnRr6YP+VmGiKQ8k09qoMrRx+GltWh0"
    "qLjbeoj6YeKmQnFfLVdOs6qT0CqsW/WiDl8B6XiyHb7Z4OvC4O+HAm25QBW13moWS2jJFw"
    "pdsWAl9taso5ZuFYMoo9ORsfALw1vPM0YyTCnrANaiCtIX2LSOLLWasFytpJv2ALZ74NFZ"
    "C1RhU6D9naSiBsIuyXfFwnBcaQPf8gFnicE1nO3QY3dEDXQtdvSbupHRLi3r0LS5j4s3wV"
    "9wBDvRyWjTosG90SxlcuMuc9Jm0t/AS8fwJVmM4zGp12SHWxM4tffn0vm69TDwlzz01+BU"
    "m5hV1NT0sK1eBdDZgLMitatdeE1CQ/bI08PR6bk1I50UET7IfXoAa664BEwnkRWCJbuPs8"
    "1KAeUGzKDp0JxQ6eVGXU9PUmGJ8Azbl0IRRMpDXdIvDN8pBTB91z39gi6Tw3NT4BpqeG6e"
    "mx7FERshJMe1TW90bWPSqCMhxyVbYo+NBGlbPrFAeMzp8EV/eYLYIi/CgY4wlJeTBeBHkW"
    "F0PegIhRMJ+SaBrM0B3my4KMB0L+FaiYDh7QNMBEbWoJ1CaKMeL4yVmjQnv4uB1vsHksu2"
    "u27E3M+2YYvif6vY32pc6NCuZZ3n1JinHMQ/nC+VjD35Y1oKGEvAHd8wasQirm0ji1odvO"
    "BanJYPfMSW0v/SR/EW/l/MLQe1dvWzvw0tcOG00f6UZTyKi687gMxSfLxwmJtMdmW3O5tL"
    "RDQtzzcCSjnAjtWNAc1FyRDIk8pAs+AbblPLoO1ZxYtRQMIgvOvvOqLuPd7uS3c2FcVw1h"
    "mLx3zp+JWgOMNU3ZYh8qGvBN6OKHuHw/N6Nb0wBUTTZJRuIJdkzQWdUAVG0v5nXcfV03IL"
    "J9BzuksQf9qgrY+7KHZNaHrgFIW9vz8vNqkOEXYN6QQrP3bfaQurbnXARq3dw1c21NNIgp"
    "e9/5ymZRFnLM7nWJES0J+mqqIUzh++a+2ZKpW9B+oMVXdNDo/XIH8zBTIQp47gK/qQP4Hv"
    "BXYxQP/G0lWJ7T8rHnLDX511e3RlbfuoobK4qAW/3RudU9/b+9uH6HWhsb+nd44cZ9JQDi"
    "3quO4Bfeb0BJ8V0cyNZFwFXbZqMpSifYmW1bCHx1S4M0cQpnWJcfxERl31521ziGrSIYHh"
    "vcGebFjlSnvqwuAougW6ZmGPn4hus6cBN4uwnoLEuwVw00lFAH/nWQEWf35EYEvsnuvsk8"
    "jWmqGYJYUW9EgLo7avC79wx8nRHJ6+xuvRiGLJDHFPKYDpIx5DHd+ykKOcsod1rvqEiG4B"
    "rc96Q8kSTSaOEcW1nXwcTFd+IiyEx5IsNtEmqanwH14h/yCoc4HrwS4BDHo6gGOMTxeOoC"
    "DnE8wuqAQxyPskLgEMejqZbVuXY+1dGSQufhPdmgAiVeldBUQh1sOaYlPKyckue4vm98Bq"
    "z1d1/rjyhjONoyZa7lIfAT8Z5783CMRKTJvGf3elVkB/4huEakH+QHMMfjkGPEoqlp/drW"
    "8nVqGCB5t/mETibqLATXnaYNHewz7bDPFE4U3yfdIgdqyGnOIjfHTUMH3psO3pvK0QiOvW"
    "VTCj3mwz1maWyXZ1HM5Zekmu2LVr+Z6REwXPSP/fOvDqiH3ddDxug9TlHqZv71augEHu4E"
    "IpSJvHpiRGfkTSHQfpi2io7ijrmdK5IBmZfdxVEtuMAzN6Y1DUDVrDMWb+DYUusiwKpzZO"
    "B7QnPuER+skwJi3QaD1SDZ7wyzlnhAjA90vvYBDzqHengD55wfbjFrjS5CuVsYcksIY+sO"
    "Y2s8yxQOOSlxauANHbTsDi1bVaWPXa/rwKb72vQit1UbvSXh4lowBEvSd8Y5tapEYrcMl1"
    "UNMHdnzjOs27lqBl4KgLZPTsWJ9lQmWy7FtQJ4u/O+JSnh03AZ3e6CvSUE+j6tPaIsdkyc"
    "WxMNImXPARK3ZvINsDP4mgwavDv5Yj+2C/NSALTdaa+dkSnVedTM0Js6YO/JPhUhz2czxD"
    "QpRx/AX5eCmffJTC8/Qn6QNqjIkpe+poKm79G9SjKa5Zjvb64/GDrWtaBBOyaRCP4KEsJP"
    "cD3GQl2RsFNvAh4Vx8+KCSueUjygRT3XrYFZoOfatS9g7sAcCbVmK5y4VzXA3o39r6OjyP"
    "5/gRmJpsXXayT/X90Z2XL/o02Zo0n+b04DMazM/1t69805/e8x49qFK7NvrSIZxPCu7lY7"
    "f/Gig19NljI61op7DXsrf1QOhFfFB0j3q6dPO9CVpYx0i3vaKYtLZ1aRbNWXHRvtwXdmf/"
    "8fsvRHdg=="
)
