from tortoise import BaseDBAsyncClient

RUN_IN_TRANSACTION = True


async def upgrade(db: BaseDBAsyncClient) -> str:
    return """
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
        ALTER TABLE "sessions" ADD "agent_cost" JSONB;
        ALTER TABLE "sessions" ADD "offered_skills" JSONB;
        ALTER TABLE "skill_events" ADD "body_share" DOUBLE PRECISION;
        ALTER TABLE "store_state" ADD "priced_with" TEXT;
        ALTER TABLE "turns" ADD "is_batch" BOOL NOT NULL DEFAULT FALSE;
        ALTER TABLE "turns" ADD "long_context" BOOL NOT NULL DEFAULT FALSE;
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        ALTER TABLE "sessions" DROP COLUMN "agent_cost";
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "store_state" DROP COLUMN "priced_with";
        ALTER TABLE "turns" DROP COLUMN "is_batch";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/bnVEzqXPdvNmp26aTxp043W1np8NCJCRhTREsAFpRL999AUqieA"
    "FgApIomT5PiUn8KeoH6OByDg7+PJvTGCf8yWVCxx/p4uxN8OdZiuZY/qd5axScoSzb3lAX"
    "BBonRdmxLFRcQWMuGIqEvDhBCcfyUox5xEgmCE1V0YtgTONlIGZIBAxHOeMBihjlPOCYc1"
    "mIjwLKApQGZI6m8gG3OBMBTSMc5GmMWUAED26+u/jy/MXLJ+ojYxrJzyTp9CBPz1Pye45D"
    "QadYzDCTn/HfX+VlIgt/xnzzZ3YbTghO4hrAmEwxF+ohxb1QLLPi+tsZYt8UpdXbj8OIJv"
    "k8rSuypZjRtJTIL6iuTnGKGRI4ruBN8yRZV8Pm0uqd5QXBcly+bLy9EOMJyhNVSUq9eovt"
    "tbMw/HD9Kby5+hSGZ60K3Cgq1NeXIklXVj5JBS84zNHnMMHpVMzkny+f/736nC2LVSn1gf"
    "+++Pj2u4uPX7x8/k/1gVS2oFW7+rC+c17c+rt4BBJo9ZCC/hZ3JJtl5EK7FOwH9ubClvb2"
    "F9A77mfnHXA/OzfiVrcU7oo5wDFBK0Ytxp/wZ6FnXFd5gV632VPhbOH66ernT+rJc85/T6"
    "o8v/jh4ucC9Xy5vvP++sO3m+IV/m/fX182uHPyh4b4JZm+Sw3MN4oGbfkFHmKznqqX+PJf"
    "5+fPnr06f/rs5esXz1+9evH66WtZtnjj9q1Xljq6fPftuw8N7OpCHboyMjroKWJLg+leKx"
    "rQx0uB+QPEbiOo2mi1lctGfvnuw8XHX/TNfFM+o1xMWfGgs8tfPl1dSOaq75zcVsy5ujBG"
    "0e0CsThs3aHn1FS2fWt+Pm9eQans8+P1l1ZfsTLG+YljywhofffeQVCYc9xtIGSuih2GHC"
    "R2MxWr8vcbirUNPt2xRo9WwjwCOf6Ar201HvqI71QsBCPx1Gggypt2+1AUA+vwSK1Dlo8T"
    "EoWulVCTwZDOe0jHBRI5dzHOWwVMEDtMEJWhnTKap7oGTmmCUarnXBc2B9BS+QBh25rr9f"
    "X72vj58l1zGvjTD5dXH7/4qoAvCxFhmqYQniERzUL5FaNcvWOY0jZ9o20x6odkZ86/ev7q"
    "+etnL5+X5qW8YrMqFtoiZ76gK1Ivxie2GLJvxEL+2sMIJYkb3qYM0Fpar1/DBbD3gcVxiD"
    "STP9vYriUdEN+eh3cM80y+B/btCo36AVXJ3pr8hDAuPLrBlg7gtuEmyIttUwZoLUbCzzQA"
    "WDvY2KMLbCoHRLfnHjCRfNJoGc41ixy2GqjrgL8vf5TyBWZupqWmGRD6PRqWCJM7+YkePa"
    "JWC5A1S6P5GEkCwjm6oyWEAA/3AI/qazqwb8iAvAf5zeJGxvAdwQsn/Bot1IF7HZSDa486"
    "0GmhDtzrQFCBEs2o8fub6w+mBdeNosE7JpEI/goSwh9gv2rhrlDYuTcRj+oRT+oBl6cTz/"
    "A1TrDCY4hoqN4e2WIa4nXBzsHf6zDsVYQ2CjLMuPyreAyOR8FiRqJZwAVa8oDmIshTQZKA"
    "iIDwgMwzymSpYLwM1Pvqor/3/fgdoi0E4rdab7/Z41yRDC4A/MXTpx08zrKU0eVc3LsnAm"
    "tV0e4L8TXdkLyfPUyCT8SkXd3JmYjBnpX3rMYMq1IdLdlHOblMRZDiBQ8mlAVyKlTe5xtD"
    "I63KjC6kHeKY3WEWzDBi0vBMApRSZU6CjNFIWqx/8GBB2W3boB3sUyCK7IR/UDYLd0t08T"
    "XmLmVTHkKYOoQwZWiZUKThax4JVyQ7DYVPDfUjGgtfbTy+ps6jet/egWxKQpDvIzXPpxzk"
    "O9TaqHSOeOmyfrQuPoiuse81owwxtfDv5JCpacARowklw5kc2XQHWpYf0ox1bzRXrimdKT"
    "abhKoGlpLdzULxrwPvTXlg7bEzHNy2R6S/imWcY84lS58wyLoULLjGguM09iPcFgLfk4vj"
    "HTpd1Qjd2TZUQFYfbirfzzmKd6uByUcbarGe5TKMKAUwfPAYvMF25MOu5UtcTPZRRDcfsW"
    "ZPqukGZCh6Xosr+jFn+lUVsPdlH+eSkNrC5roXoCGEGvDfjMFUZh+Pvcwa5YCqYY87xY8U"
    "s3hq/WgfjtrGqpNgWPkmXSugrYSK2KEiInnfiX8pAOw7YNePaSxmRz+agUDphxEc8p5O39"
    "JUqMBAQ3hIo8TIFiCS0KlsGqvCRcl74wz/U4T4MRxRFhdBfSpBtXxMEe63inVeIB7MUYyD"
    "CaPzUSD/QmmAU5XeOA5+q7zeb+0Aw/0/HkJXTnqIaomdhpy3ZqLDy3n7w8o9YjBqlbtWg7"
    "Z2skC82yM1Gp7ZdiDfXBcvB000I03zAvGmPCwPd1gejiSKKWWaeEHLgREVDUDutgYvnJpw"
    "KQC8XTKuyoGWhJenjrvd6roh2d6eV3mLM4RMNWAegdRVQ+K/x+XdW5z6tO2GcEhwe8+oiD"
    "hNi/Q5iqmjJ0mnhsrwroy5xJkz7JpauyqDxNrdE2u7h21BiilI7HwctHLMnMY8nFDH3HMt"
    "HcDVRVJkCVHzvpBOHDNnt5UA2BSC7G4ZWjqA24Zb4HGdntRFQxqz7ZErY0s1tlUu9Tbabx"
    "KKjHAbygbfiZI+vIZroff19U+X76+CHz9evX13827tHN74SlY366Oxj1cX71uJ+vQHq9lz"
    "6xuOVnvQTbjnaUeGolvXPb6lAiyyAWgRYuzKtBQBVgNWrMuMY4eKtclxAOmb7ddoG13bgk"
    "NFBesN3dcb1NGxLn6STfkh7Lw5zDnx1VDssdu+plIwBLq95wVxT+O7a/beB2Qy9ob8RIKI"
    "fpRPMUQQbW6NbOFDqhPuGAh5Q+dYBSjSFG9CE//Bg3X8UTCmMcF8FER0LpsT5zgONsFE7a"
    "DH3R4FsUonPXkxxyqpiNXIpZctBYMwSwcP9iB/uG61XCtggu49QYegXQvB4QXt3qx6K0OX"
    "W7lr7XXXfR4E7T7SjvCUk1Q+ApsNBwMc6mCAymCE5ixyCz0tFTDa6xjaC/lLDgh4hniYMT"
    "kH1fm9bEuwdSGswnZfhY0YRj6nh9R1A3Im9B5xumBECJx6nCJbV0Id+NYBpE2CtEmPlT2k"
    "TTp2DbjHU0EY1ZvOYVRF4h2v3RxNJcz+/Wf/aqOAa0xmXTQk+nuMV5lhOQbE6+y5zpvyDH"
    "JgbTsw3JVyWwh8dXxvSZKEOXffW6pRAmHdMJsxypzpNlRAVt92s0ya0YSk2HGU0ZIOCXDP"
    "wwxpAljoehpLTQTRb+7Rb3mmDoOUTXjsdBBZQwbkfY5jSaeYZYzoDLqZfEM2CM9E3+hNu3"
    "PM1I17cwB4F+Cbk+qdl8kbQuhevbvXBHGhhtnuddBUQiV4V8IcC1QEudA00fS392TGaGjB"
    "UdrdUTpH/FY2YI4jht0XAQzqAa2a72+j8Sq1blhGZzo4pZtSMDT+Trk7EgnnvXAVFRgXB+"
    "MC51D1ul+L/g9HTqP3igSIuxOfEmmUGUojzUnPZuh1FXB3575yPNxhpmLfXdC3hEDfnb4g"
    "InFaiywFQNtjNYwmajlRSLpOq2F1GSzOeKCXX1qXVdoMvRRAQ3envd3dVMdtPo9nq4BjkH"
    "Y4BolOJpipWbxyODtVQFsJRyPtcBwVnIN3HPCbOBad58MMv66Chu/Pf4GYSi/t1PSrGmj8"
    "D/NAthvVbVzdyZ+RaRd0rcDIuhG6iJbCd52PYzNXCGyGPum1XPNm6P5TfZ+a8dh7bB2cCX"
    "U4tspWrZi0yJq33tZVg5jWH3r7LeHKSa8xzNbsh6UIHD4Ohy0wMp1i5tKgK5IhrJocfLN+"
    "HkWY6xzIttZcUfk15xOj3E9rplGUM+YRGNQQDigcArZxPrIagNNeDjYAHNN46Ua1ogCgBq"
    "BcjjQ0gz3LxuO6DLYfd9h+XG6xdB1VV3UwsHYYWB/zEMUTa9tHymcAB8X0amJWC7qu297q"
    "qkEsj/Tth/cIq4KAqt3C2dg0n28cF51D2aoioP6gcu3fJCTCJp/X5t7I6u5SpcDR9UgdXb"
    "/niAndMqutCioiGAV671ODHQ09doxljhm9l8wyDGwKgb7H3uQ0y4VXjrGmckj+354NDs2F"
    "by20pFAN3tXAMOJUBZx51YRODX2w/0pMNMOhZBp7VYZWDj+NHatDJW3GO9RHUw8VspcK+W"
    "q2c53UHgHV4l8tkBD3gMvFkIv1QMcxF8dPOJNtyoCtLvNQMl/FSLjSbQuBr44vXWAWjiWj"
    "2JOz8QHAW5eoMs0YibAnbIMaSGtITxBJfDlrtUBZO+kXbOnMt6ECstaoQuchW1sJhE2E/V"
    "Jj66TAGHK7H8UCj3Miy7nb4IYO6Fro+i1pN7VDQty7d2EFE3+Wr+IeYKiXw7JRh2WjCWF8"
    "7SJz3mPS1sJPwPsnUIXpPKPRaYdUF3uz+OXX97L5OvWQMPfc5NeQlFvY1fS0pFANTtVwKn"
    "GgQlaOKQ50c29kjQMVlOFQncddhDndGwx6dp3igNHFk+DqDrNlULj4gjGekpQH42WQZ3HR"
    "rAIiRsFiRqJZMEe3mK8KMh4I+Veg/CY8oGmAiQocDVSg4hhx/OSsUc89fNyeg1gfSwTrjl"
    "2KOTaV4Tui3z9gn05sVWDLvLuUFOOYh/KF87GGv21nXkMJe/O6781buy0W0ji1odtyb9dk"
    "EKH6oLZwfJK/iLcoSQy9d/W2tQMv17NhM8cj3cwBWcv27vtQfLJ8nJAodG3bbe2QEPc8HM"
    "koJ0I7FjQHDlUkQyIPKfkeANtyHl2Hak5eVgoGsdP80LnLVj7lW/ntXBjXVUMYJh+c82ei"
    "Qi9jTVO22IeKZkB7U/boLOXy/dyMbk0DUDUZmxiJp9gxCVZVA1C1vZjXkbJ13YDI9n3EYB"
    "p70K+qgL0ve0gYeewagNRwPS8/rwcZfkFcDSk0e/9Nl5Aertf9fmrd3DU7XE00iCl73zlB"
    "5lEWcszudMmHLElwaqohTOH75r7d9qBb0L6nxVd00Oj98vPxMFMhCnjhAr+pA/ge8NdjFA"
    "/8bSVYnoflY89ZavKvr2+NrL51FTdWFAG3+qNzq3v6f3tx/Q61Nrb0b7Hm4GQb97UAiHuv"
    "OoJf+LABJcV3cSBbFwFXbZuNZiidYme2bSHw1S0N0sQpnGFTfhATlUN72V3jGHaKYHhscO"
    "eYc+TqGa6LwCLolqkZRj6+4boO3ATebgI6zxLsVQMNJdSBfx1kxNk9uRWBb7K7bzJPY5q6"
    "Hr27FQHq7qjB794z8E3WAa/zMfViGLJArjDIFTZIxpAr7OCZinOWUe603lGRDME1eOhJeS"
    "JJpNHSObayroOJi+/ERZC58kSGuyStMj8D6sU/5BUOSjp6JcBBSSdRDXBQ0unUBRyUdILV"
    "AQclnWSFwEFJJ1Mt67NjfKqjJYXOw3uyQQVKvCqhqYQ62HFMS3hYOYnGcX3f+AxY6+++1h"
    "9RxnCknK87TDMsD4GfiPfcm4djJCJN5j2716siO/IPwTUi/Sg/gAUehxwjFs1M69e2lq9T"
    "wwDJu80ndDpVJzi57jRt6GCfaYd9pnBq5yHpFjlQQ05zFrk5bho68N508N7QYo95KvBnnf"
    "m29ZZNKfSY9/eYpbEtqIUL+SWpZvui1W9megQMF/1j//yrA+ph//WQMXqHU5S6mX+9GjqB"
    "+zuBCGUir54Y0Rl5Uwi076etoqO4Y27nimRA5mV/cVRLLvDcjWlNA1A164zFGzi21LoIsO"
    "ocGfiO0Jx7xAfrpIBYt8FgPUj2WZDViAfE+EhnWB7xMFGohzdwlujxFrPKQ4dR7haG3BLC"
    "2LrD2BrPM4VDTkqcGnhDBy27Q8tWVelj1+s6sOm+Nr3IbdVGb0m4uBEMwZL0nXFOrSqR2C"
    "3DZVUDzN2Z8wzrdq6agZcCoO2TU3GqPZXJlktxowDe7rwnJCV8Fq6i212wt4RA36e1R5TF"
    "jolza6JBpOw5QuLWTL4BdgZfk0GDdydf7Md2YV4KgLY77Y0zMqU6j5oZelMH7D3ZpyLk+X"
    "yOmCbl6D3461Iw8z6Z6eVHyA/SBhVZ8tLXVND0PbpXSUazHPP9zfUHQ8e6ETRoxyQSwV9B"
    "QvgDXI+xUFck7NSbgEfF8bNiyoqnFA9oUc91a2AW6Ll27QuYOzBHQq3ZCifuVQ2wd2P/6+"
    "gksv9fYEaiWfH1Gsn/13dGttz/aFvmZJL/m9NADCvz/47efXNO/zvMuHbhyuxbq0gGMbyr"
    "u9XOX7zo4FeTpYyOteJew97KH5UD4XXxAdL96unTDnRlKSPd4p52yuLSmVUkO/Vlp0Z78J"
    "3Z3/8Hap4TAQ=="
)
