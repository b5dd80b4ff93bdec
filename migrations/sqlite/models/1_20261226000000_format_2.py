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
        ALTER TABLE "skill_events" ADD "body_share" REAL;
        ALTER TABLE "turns" ADD "long_context" INT NOT NULL DEFAULT 0;
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        ALTER TABLE "sessions" DROP COLUMN "offered_skills";
        ALTER TABLE "skill_events" DROP COLUMN "body_share";
        ALTER TABLE "turns" DROP COLUMN "long_context";
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztndty4zYShl+F5Ztkq5Spiee4c2dPnGRSk3HKdnaT2tpiIBKWsKYIBgCtUQ7vvgAlUT"
    "wAMAFJlEz3VTIkf0r6Gm4cutH482RGY5zwZ+cJHV/R+cm74M+TFM2w/J/mrVFwgrJsc0Nd"
    "EGicFM+O5UPFFTTmgqFIyIu3KOFYXooxjxjJBKGpevQsGNN4EYgpEgHDUc54gCJGOQ845l"
    "w+xEcBZQFKAzJDE/mCO5yJgKYRDvI0xiwgggfX3599dfrq9TP1kTGN5GeSdLKXt+cp+T3H"
    "oaATLKaYyc/4z3/lZSIf/oz5+p/ZXXhLcBLXAMZkgrlQLynuhWKRFdffTxH7tnhafftxGN"
    "Ekn6V1RbYQU5qWEvkD1dUJTjFDAscVvGmeJCszrC8tv7O8IFiOyy8bby7E+BbliTKSUi+/"
    "xebaSRh+urwJry9uwvCkZcC1okJ9dSmSdKXxSSp4wWGGPocJTidiKv/5+uXfy8/ZsFg+pT"
    "7wX2dX778/u/ry9ct/qA+ksgUt29Wn1Z3T4tbfxSuQQMuXFPQ3uCPZLCMX2qVgN7DXFza0"
    "N38BveN+cdoB94tTI251S+GuuAMcE7Rk1GJ8gz8LPeO6ygv0qs0eC2cL15uLX27Um2ec/5"
    "5UeX7549kvBerZYnXn4+Wn79aPV/i//3h53uDOyR8a4udk8iE1MF8rGrTlD3iMzXqivsRX"
    "/zw9ffHizenzF6/fvnr55s2rt8/fymeLb9y+9cZio/MP33341MCuLtShKyejg54itjC47p"
    "WiAX28EJg/Quw2gqqNVlu5bOTnHz6dXf2qb+br5zPKxYQVLzo5//Xm4kwyV33n7V3FnasL"
    "YxTdzRGLw9YdekpNz7ZvzU5nzSsolX1+vPrR6idWxjg/c2wZAa3uPjgICnOOuw2EzKbYYs"
    "hBYjdXsXz+YUex8sHHO9bo0UuYRyCHH/C1vcZjH/Edi4dgJJ4YHUR50+4fisfAOzxR75Dl"
    "44REoasRajIY0nkP6bhAIucuznmjgAlihwmicrQTRvNU18ApTTBK9ZzrwuYAWiofIWxbc7"
    "28/FgbP59/aE4Df/7x/OLqy68L+PIhIkzTFMIzJKJpKH9ilKvvGKa0Td/oW4z6IfmZ069f"
    "vnn59sXrl6V7Ka/YvIqFtsiZL+iK1IvxkS2G7BqxkH/tYYSSxA1vUwZoLa3Xr+EC2IfA4j"
    "hEmsmfbWzXkg6Ib8/DO4Z5Jr8H9u0KjfoBmWRnTf6WMC48usGWDuC24SbIi21TBmgtTsLP"
    "NQBYO9jYowtsKgdEt+ceMJF80mgRzjSLHDYL1HXA35c/SvkcMzfXUtMMCP0OHUuEyb38RI"
    "8eUasFyJql0XyMJAHhnN3REkKCh3uCR/VrOrBvyIC8B/n14kbG8D3Bcyf8Gi3YwN0G5eDa"
    "wwY6LdjA3QaCCpRoRo0/XF9+Mi24rhUN3jGJRPBXkBD+CPtVC3eFws69iXhUz3hSLzg/nn"
    "yGb3CCFR5DRkP19siW0xCvHuyc/L1Kw15maKMgw4zLfxWvwfEomE9JNA24QAse0FwEeSpI"
    "EhAREB6QWUaZfCoYLwL1fXXZ37t+/RbZFgLxO2203xxxrkgGlwD+6vnzDhFn+ZQx5Fzcey"
    "ADa2lo94X4mm5I0c8eJsFH4tIu7uVMxODPyntWZ4bVUx092ZWcXKYiSPGcB7eUBXIqVN7n"
    "a0cjvcqUzqUf4pjdYxZMMWLS8dwGKKXKnQQZo5H0WF/wYE7ZXduh7e1TIIvsiP+gbB7uju"
    "jya8xdyvp5SGHqkMKUoUVCkYaveSRckWw1FD421E9oLHyxjviaOo/qfXsHsn4SknyfqHs+"
    "5iTfoVqj0jnihcv60erxQXSNfa8ZZYiphX+ngExNA4EYTSoZzuTIpjvQ8vkhzVh3RnMZmt"
    "K5YrNLqGpgKdndLRT/deC9fh5Ye+wMh7DtAekvcxlnmHPJ0icNsi4FD67x4DiN/Qi3hcD3"
    "6PJ4h05XNUJ3tg0VkNWnm8rv55zFu9HA5KMNtVjPchlGlAIYPngM3mA78n7X8iUuJvsoop"
    "uPWKsn1XQDchQ9r8UV/Zgz/aoK2Puyj3NJSG1hc90L0BCCBfw3YzBV2cdjL7NGOSAz7HCn"
    "+IFyFo+tH+0jUNtYdRIMq9ikqwHaSjDEFoaI5H0n/qUAsG+BXT+msbgd/WgGEqUfR3LIRz"
    "p5T1OhEgMN6SGNJ0a2BJGETmTTWD5cPPlgnuG/ixQ/hiPK4iKpTxWolq8p0v2Wuc5zxIMZ"
    "inFwy+hsFMh/oTTAqSpvHAe/Vb7eb+0Ew92/HlJXjnqIasmdhpq3ZqLDq3n74zI8YnBqlb"
    "tWh7YKskC+2xN1Gp7VdqDeXJcoB000I03zAvH6eVge7rA8HEkUE8o0+YKWAyMqGoDcbQ1e"
    "ODXhUgB4u1RclQMtCS9PHXe71XVD8r09r/IWZwiZLGAegdRVQ+K/w+XdO5z6tO2GcEhwe6"
    "+oiDhNi/I5iqljJEmnBmN4G2MmceYMu5bWrsqgsHb3wtruaVtQYgoKOx8GrRwzpzEPb6lj"
    "7bmWDuDqMimyhKh5X0hvHStnt5UA2JSC7O4ZWjqA24Zb4HGdntRFQxqz7ZArYws1tlUh9T"
    "babxOKjHAbygbfWyV9fA3XQu+by5/PP14EP11dvP9w/WEVHF7HSpY366Oxq4uzj61CffqD"
    "1ey19Q1Hqz3qJtzztCND0Z3rHt9SAR7ZALRIMXZlWooAqwEr1lXGsUPF2uI4gPTd5me0na"
    "5twaGigvWG7usN6uhYlzjJ+vkh7LzZzznx1VTssdu+plIwBLq91wVxL+O7bfXeR+Qydob8"
    "SJKIfpJvMWQQrW+NbOlDqhPumAh5TWdYJSjSFK9TE7/gwSr/KBjTmGA+CiI6k82JcxwH62"
    "SidtLjdq+CXKWjnryYc5VUxmrk0suWgkG4pb0ne5A/XLdarhQwQfeeoEPSroXg8JJ2r5e9"
    "laHLrdy19rqrPg+Sdp9oR3jMRSqfgM+GgwH2dTBAZTBCcxa5pZ6WChjtdUzthfolewQ8RT"
    "zMmJyD6uJetiXYuhBWYbuvwkYMI5/TQ+q6AQUTes84nTMiBE49TpGtK8EGvjaAsklQNump"
    "soeySYe2gHs+FaRRveucRlUU3vHazdFUwuzff/avNgq45mTWRUOiv8N8lSmWY0C8qp7rvC"
    "nPIAfWtgPDXSm3hcBXx/eOJEmYc/e9pRolENYNsxmjzJluQwVk9W03y6QbTUiKHUcZLemQ"
    "APc8zJAugIWup7HURJD95p79lmfqMEjZhMdOB5E1ZEDe5ziWdIJZxojOoZvJN2SDiEz0jd"
    "60O8dM3bg3B4B3Ab4+qd55mbwhhO7Vu3tNEBdqmO1ug6YSjOBthBkWqEhyoWmi6W8fqIzR"
    "0EKgtHugdIb4nWzAHEcMuy8CGNQDWjXf3UbjZWndsMzOdAhKN6XgaPyDcvckEs574SoqcC"
    "4OzgXOoep1vxb9H46cRu8VCRB3Jz4h0ikzlEaak57N0Osq4O7OfRl4uMdM5b67oG8Jgb47"
    "fUFE4rQWWQqAtsdqGE3UcqKQdJ1Ww+oyWJzxQC9/tK6qtBl6KYCG7k57s7upjtt8Hs9GAc"
    "cgbXEMEr29xUzN4lXA2ckAbSUcjbTFcVRwDt5hwM8RU+WNndBXNQD/cR4Idq3c1sW9nBKY"
    "duHWHhhZN+IW2Tr4vvNxYGaDwGbco15LNG/G7b/U9LE5j53ndsGZRPtjq3zVkkmLrHnrZ1"
    "01iGnlvrd/Eq6CxI4Rh40IAg4Oxf4ZmUwwc2nQFckQZu173yyeRxHmugCmrTVXVH7N+cgo"
    "99OaaRTljHkkpjSEAwrHwzbCJ2YBOG1kbwPAMY0XblQrCgBqAMrlSEMz2LNsfK3LYPtrh+"
    "2v5RY/11F1VQcDa4eB9SEP8Tuytn2g/fRwUEmvLma5oOu67aquGsTySN9xYI+0Hkjo2S6d"
    "ik3y2Tpw0TmVqioC6o+q1vt1QiJsinmt742s4S71FAS6nmig6/ccMaFbZrWZoCKCUaD3Pi"
    "nIqO+xYyxrnOijZJZhYFMI9D32xqZZLrxqXDWVQ4r/9uxwaC58rdCSghm8zcAw4lQlnHlZ"
    "QqeGPth/JSaa4lAyjb2MoZXDn8aW5lBFg/EW9mjqwSA7McjX061tUnsFmMXfLFCQdY/LxV"
    "ALdE/HARfHHziTbcqAra7yTTJb5ki40m0Lga+OL51jFo4lo9iTs/EFwFtXKDHNGImwJ2yD"
    "GkhrSN8ikvhy1mqBsnbSL9jCmW9DBWStWYXOQ7a2EgibCPuVZtZJgTHUFj+IBx7nRD7n7o"
    "MbOqBroeu3pN3UDglx79GFJUz8WX4V9wRDvRyWjTosG90SxlchMuc9Jm0t/Al4/wlUYTrP"
    "aHTaIdliZx6//PlePl+nHhLmnpv8CpIKC7u6npYUzOBkhmPJAxXSOKY80PW9kTUPVFCGQ3"
    "UedJHm9GAy6MlligNG58+Ci3vMFkER4gvGeEJSHowXQZ7FRbMKiBgF8ymJpsEM3WG+fJDx"
    "QMh/BSpuwgOaBpioxNFAJSqOEcfPThp27uHjdpzE+lQyWLfsUsy5qQzfE/3+Aft0YqMCX+"
    "bdpaQYxzyUXzgfa/jbduY1lLA3z74370g6kBtpl/coSQx9SPW2tRspV1VhS8ET3VIAtbN2"
    "vgKv+GT5OCFR6Nq229ohIe65U8woJ0I7IjGnr1QkQyIPheEeAdtyNleHai6hVQoGsd953x"
    "W0lpHNO/nrXBjXVUPYTrR3zp+JSgCMNU3Z4h8qmgHtkNhhyI7L7+fmdGsagKqpG8RIPMGO"
    "pZiqGoCq7cW8Dtas6wZEtu+D1tLYg35VBex92UPZwkNbAAqU9VygbDXI8Eslakih2ftv/Y"
    "MiZb3uOlPr5q41ymqiQUzZ+65MMYuykGN2ryuBYynFUlMNYQrfN/dN8r1uQfuBFl/RQaP3"
    "qxLHw0wFyvHcBX5TB/A94K/GKB7420rwPI+qWN9NzlJTfH11a2SNravspeIRCKs/ubC6Z/"
    "y3l9DvUK2xoX+HNcfH2rivBEDce9UR4sL7TSgpfosD2boIuGrbbDRF6QQ7s20Lga9uaZAm"
    "TukM6+cHMVHZd5TdNY9hqwyGpwZ3hjlHrpHhugg8gm6ZmmHkExuu6yBM4B0moLMswV4WaC"
    "jBBv42yIhzeHIjgthk99hknsY0dT0AdiMC1N1RQ9y9Z+Drve9epzTqxTBkgYpVULFqkIyh"
    "YtXe6+XmLKO60+bNU/KKZAihwX1PyhNJIo0WzrmVdR1MXHwnLoLMVCQy3KZ0kvkdYBf/lF"
    "c4rufgRoDjeo7CDHBcz/HYAo7rOUJzwHE9R2kQOK7naMyyOsHExxwtKXQe3pMNKlDiZYSm"
    "Emyw5ZiW8LByHorj+r7xHbDW332tP6KM4UgFX7eYZlheAn8ivn8iczwOOUYsmpoWVm0m0a"
    "mh5/Y2RkInE3XAjesWyIYONkB22AAJhxruk25xIFbIac4it4hCQwdhhQ5hBVpsfk4F/qxz"
    "37bBTVN64DGN6+aig4xlSmdbUAvn8kdSzb46a0DH9AoYx/gnpfmbA+yweztkjN7jFKVu7l"
    "+vhk7g4U4gQpnIqwX1OyNvCoH2w7RV2g53LDpckQzIvewuwWfBBZ65Ma1pAKpmAaz4Bo4t"
    "tS4CrLoVdnxPaM49Eld1UkCsy3xfDZJ9Vgo14gExPtARfwc8axHs8A6OWjzcYlZ5JivK3f"
    "JjW0IYW3cYW+NZpnDISYlTA2/ooGV3aNnKlD5+va4Dn+7r04uiS230lkqAa8EQPEnfpdDU"
    "qhKJ3UovVjXA3J05z7BuS6UZeCkA2j7F/iba44JsRf7WCuDtzvuWpIRPw2XatQv2lhDo+7"
    "T2iLLYsaJrTTSIWjIHqCiayW+AncHXZNDg3ckXG4VdmJcCoO1Oex2MTKkuomaG3tQBe0/2"
    "qQh5PpshpqmF+QD+uhTcvE/JdPkR8oO0SUWWguk1FTR9j+5VktEsx/xwffnJ0LGuBQ3aMY"
    "lE8FeQEP4I12Ms1BUJO/Um4FFxLqqYsOItxQta1HPdGpgFeq5d+wLmDsyRUGu2wol7VQPs"
    "3dirSutHUJb+DDMSTYuf16hKv7ozshWlR5tnjqYqvbk+wbBK0m8Z3TcXm7/HjGsXrsyxtY"
    "pkEMO7eljt9NWrDnE1+ZQxsFbca/hb+UflQHj1+ADpfv38eQe68ikj3eKedsri0plVJFv1"
    "ZcdGe/Cd2d//B8uBrgw="
)
