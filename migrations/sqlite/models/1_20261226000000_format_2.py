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
-- Earlier releases did not notice text that was edited out of a log.
UPDATE store_state SET needs_scrub = TRUE WHERE EXISTS (SELECT 1 FROM sessions);"""


async def downgrade(db: BaseDBAsyncClient) -> str:
    return """
        DROP TABLE IF EXISTS "log_contents";
        DROP TABLE IF EXISTS "deletions";"""


MODELS_STATE = (
    "eJztnVtz2zYWx78Kxy/tzqiZ1Llu3uzUbdNJ447t7razs8NCJCxhTRIsAFpRL999AUqUeA"
    "FoApIomj5PiUn8KeoH6OByDg7+PIlpiCP+7Dyi0yu6OHnn/XmSoBjL/9RvTbwTlKbbG+qC"
    "QNMoLzuVhfIraMoFQ4GQF29RxLG8FGIeMJIKQhNV9Myb0nDpiTkSHsNBxriHAkY59zjmXB"
    "biE48yDyUeidFMPuAOp8KjSYC9LAkx84jg3vX3Z1+dvnr9TH1kSAP5mSSZHeTpWUJ+z7Av"
    "6AyLOWbyM/7zX3mZyMKfMS/+TO/8W4KjsAIwJDPMhXpIfs8XyzS//n6O2Ld5afX2Uz+gUR"
    "YnVUW6FHOabCTyC6qrM5xghgQOS3iTLIrW1VBcWr2zvCBYhjcvG24vhPgWZZGqJKVevcX2"
    "2onvf7q88a8vbnz/pFGBhaJEfX0pkHRl5ZNE8JxDjD77EU5mYi7/fP3y79XnbFmsSqkP/N"
    "fZ1fvvz66+fP3yH+oDqWxBq3b1aX3nNL/1d/4IJNDqITn9Le5ANsvAhvZGsB/YxYUt7e0v"
    "oHfcL0474H5xasStbincJXOAQ4JWjBqMb/BnoWdcVTmBXrfZoXBu4Xpz8cuNenLM+e9Rme"
    "eXP579kqOOl+s7Hy8/fVcUL/F///HyvMadkz80xM/J7ENiYF4oarTlF3iMzXqmXuKrf56e"
    "vnjx5vT5i9dvX7188+bV2+dvZdn8jZu33rTU0fmH7z58qmFXF6rQlZHRQU8QWxpM91pRgz"
    "5dCswfIfY2gqqNllu5bOTnHz6dXf2qb+ZF+ZRyMWP5g07Of725OJPMVd95e1cy5+rCFAV3"
    "C8RCv3GHnlJT2eat+DSuX0GJ7PPD9ZdWX7E0xvmZ45YR0Prug4MgP+O420DIXBU7DDlIaG"
    "cqVuUfNhRrGzzcsUaPVsI8Ajn+gK9pNR77iG8oFoKRcGY0EJub7fYhLwbW4YlahzSbRiTw"
    "bSuhIoMhnfOQjgskMm5jnLcKmCB2mCAqQztjNEt0DZzSCKNEz7kqrA+gpfIRwm5rrpeXHy"
    "vj5/MP9Wngzz+eX1x9+XUOXxYiwjRNITxFIpj78isGmXpHP6FN+kbbYtSPyc6cfv3yzcu3"
    "L16/3JiXzZU2q9JCW2TMFXRJ6sR4YIsh+0Ys5K/dD1AU2eGtywBtS+t1a7gA9iGwOPSRZv"
    "LXNrZrSEfEt+fhHcM8le+BXbtCo35EVbK3Jn9LGBcO3WBDB3CbcCPkxLYuA7QtRsLNNADY"
    "drChQxdYV46Ibs89YCT5JMHSjzWLHG01UNUBf1f+KOELzOxMS0UzIvR7NCwBJvfyEx16RK"
    "0WIGuWRrMpkgSEdXRHQwgBHvYBHuXXtGBfkwF5B/LF4kbK8D3BCyv8Gi3UgX0dbAbXDnWg"
    "00Id2NeBoAJFmlHjD9eXn0wLroWixjskgfD+8iLCH2G/2sJdoWjnXkc8qUY8qQecDyee4R"
    "scYYXHENFQvj1pi2kI1wU7B3+vw7BXEdrISzHj8q/8MTiceIs5CeYeF2jJPZoJL0sEiTwi"
    "PMI9EqeUyVLedOmp99VFf+/78TtEWwjE77TefrPHuSQZXQD4q+fPO3icZSmjyzm/90AE1q"
    "qi7RfiK7oxeT97mAQPxKRd3MuZiMGebe61GjOsSnW0ZFdycpkIL8EL7t1S5smp0OY+LwyN"
    "tCpzupB2iGN2j5k3x4hJw3ProYQqc+KljAbSYn3BvQVld02DdrBPgSiyAf+g2izcHdHF15"
    "i7lKI8hDB1CGFK0TKiSMPXPBIuSXYaCg8N9RMaC18UHl9T51G+396BFCUhyPeJmuchB/mO"
    "tTZKnSNe2qwfrYuPomvse80oRUwt/Fs5ZCoacMRoQslwKkc23YFuyo9pxro3mivXlM4Um0"
    "1CWQNLyfZmIf/XgndRHlg77AwHt+0R6a9iGWPMuWTpEgZZlYIF11hwnIRuhJtC4Du4ON6x"
    "01WN0J5tTQVk9eGm8v2so3i3Gph8NKHm61k2w4iNAIYPDoM32I582LV8iYvJPoro5iOt2Z"
    "MquhEZip7X4vJ+zJp+WQXsXdmHmSSktrDZ7gWoCaEG3DdjMJXZx2Evs0Y5omrY407xI8Us"
    "Dq0f7cNRW1t1Egwr36RtBTSVUBE7VEQg71vx3wgA+w7Y9WOaFrOjH81AoPTjCA75SGfvaS"
    "JUYKAhPKRWYtIWIBLRmWwaq8J5yQfjDP+dh/gxHFAW5kF9KkG1fEwe7reKdV4g7sUoxN4t"
    "o/HEk3+hxMOJSm8cer+VXu+3ZoDh/h8PoSuDHqK2xE5Dzlsz0fHlvP1x5R4xGLXS3VaDtn"
    "ayQLzbEzUajtl2IN9cFy8HjTQjTfMCcVEeloc7LA8HEsWMMk28YMuBESUNQO62Bi+smvBG"
    "AHi7ZFyVAy0JL0ssd7tVdWOyvT2v8uZnCJlqwDwCqarGxH+Py7t3OHFp2zXhmOD2nlERcZ"
    "rk6XMUU0tPkk4NleFcGbHEmTFsm1q7LIPE2t0Ta9uHbUGKKUjsfBy0csychNy/pZa55xo6"
    "gKuLpEgjouZ9Pr21zJzdVAJgUwiyvWVo6ABuE26Ox3Z6UhWNacy2R66MLdXYVrnUm2i/jS"
    "gywq0pa3xvlfTxNdwWet9c/nz+8cL76eri/YfrD2vncOErWd2sjsauLs4+NhL16Q9Wa8+t"
    "bzha7VE34Z6nHSkK7mz3+G4UYJENQPMQY1umGxFgNWDFusw47VCxNjkOIH23/RpNo9u24F"
    "BSwXpD9/UGdXSsjZ+kKD+GnTeHOSe+HIo9tdvXtBGMgW7veUHs0/jumr33EZmMvSEfSBDR"
    "T/Iphgii4takLXxIdcIdAyGvaYxVgCJNcBGa+AX31vFH3pSGBPOJF9BYNifOcegVwUTNoM"
    "fdHgWxSoOevJhjlVTEamDTy24EozBLBw/2IH/YbrVcK2CC7jxBh6DdFoLjC9q9XvVWhi63"
    "dLe11133eRC0+0Q7wiEnqXwCNhsOBjjUwQClwQjNWGAXerpRwGivY2gv5C85IOA54n7K5B"
    "xU5/dqW4KtCmEVtvsqbMAwcjk9pKobkTOh94jTBSNC4MThFNmqEurAtQ4gbRKkTXqq7CFt"
    "0rFrwD6eCsKo3nUOo8oT7zjt5qgrYfbvPvtXGwVsYzKrojHR32O8yhzLMSBeZ8+13pRnkA"
    "PrtgPDbSk3hcBXx/eORJGfcfu9pRolENYNsxmjzJpuTQVk9W03TaUZjUiCLUcZDemYAPc8"
    "zJAmgPm2p7FURBD9Zh/9lqXqMEjZhKdWB5HVZEDe5TiWZIZZyojOoJvJ12Sj8Ez0jd60O8"
    "dM3bg3B4B3AV6cVG+9TF4TQvfq3L1GiAs1zLavg7oSKsG5EmIsUB7kQpNI098+kBmjpgVH"
    "aXdHaYz4nWzAHAcM2y8CGNQjWjXf30bjVWpdfxOdaeGUrkvB0Lg75e5JIKz3wpVUYFwsjA"
    "ucQ9Xrfi36PxxYjd5LEiBuT3xGpFFmKAk0Jz2boVdVwN2e+8rxcI+Zin23Qd8QAn17+oKI"
    "yGotciMA2g6rYTRSy4lC0rVaDavKYHHGAb380rqs0mboGwE0dHva291NVdzm83i2CjgGaZ"
    "djkOD8teOAXyCm0upaoS9rAP7jPIjqWkV2XNzLoahp92elwKR1A2geJYLvOx9DZa4Q2AQ6"
    "6DUs8ybQ/lMcD8147D2mCM7CORxbZatWTBpkzVsOq6pRTGcOve2QcOWctFzp3opgodsiyT"
    "wjsxlmNg26JBnDbPHgm5SzIMBc5zhra80llVtzHhjlflozDYKMMYeAiJpwRG5g2L72xGoA"
    "Trk42ABwSsOlHdWSAoC27JeyHeuVdTDcsxjuHfNIs2E25r53F8OxDb3uN14tM9puQqmqRj"
    "Fp79sr5hDkAOENuwWXsFkWF8vpnQNLyiKg/qgyX19HJMAmT0xxb9LqhFGlwP3yRN0vv2eI"
    "Cd3iX1sVlEQwCnTeNQLxxT12jJuMD3rfTcswsC4E+g47BZM0E04Zf+rKMXklezY4NBOutd"
    "CQQjU4V8NAzjMfmEU61kpMMMe+ZBo6VYZWDj+NHatDpVDFO9RHXQ8VspcK+Xq+c51UHgHV"
    "4l4tkJ7ygMvFkBnxQIej5sngrcnWZcBWlwckin2nU9abQuCr40sXmPlTySh05Gx8APDWpY"
    "1LUkYC7AjboAbSGtK3iESunLVaoKyd9Au2tOZbUwHZ1lg36yFbUwmETYTdEtXqpMAYMi0f"
    "xQJPMyLL2dvgmg7ottB1W9Kua8eEuHfvwgom/ixfxT7AUC+HZaMOy0a3hPG1i8x650NTCz"
    "8B559AGab1jEanHVNd7M3ib76+k83XqceEuecmv4ak3MK2pqchhWqwqoahxIEKWTmmONDi"
    "3qQ1DlRQhn11Om4e5vRgMOjJZYI9RhfPvIt7zJZe7uLzpnhGEu5Nl16Whnmz8oiYeIs5Ce"
    "ZejO4wXxVk3BPyL0/5TbhHEw8TFTjqqUDFKeL42Umtnnv4uD0HsT6VCNYduxRzbCrD90S/"
    "f6B9OrFVgS1z7lISjEPuyxfOphr+bTvzakrYm9e+N28gHciNrJf3KIoMfUj5dms3sllVhS"
    "0FT3RLAWR02vsKvOKTZtOIBL5t225qx4S4504xpZwI7YjEHL5SkoyJPKQrewRsN7O5KlRz"
    "YqeNYBT7nQ+d12nl2byT386GcVU1hu1EB+f8magAwFDTlFvsQ0kzoh0Se3TZcfl+dka3og"
    "GomvRAjIQzbJkgqKwBqNpezOmYwapuRGT7PnYqCR3ol1XA3pU9JNM7dg1AgrKeE5StBxlu"
    "oUQ1KTR7961/kKSs111nat3cNkdZRTSKKXvfmSniIPU5Zve6FDgtqVgqqjFM4fvmvg2+1y"
    "1oP9DiSzpo9G5Z4rifKkc5XtjAr+sAvgP89RjFAX9TCZbnUSXru8lYYvKvr29NWn3rKnop"
    "LwJu9SfnVnf0//bi+h1rbWzp32HNYZpt3NcCIO686gh+4cMGlOTfxYJsVQRctW02mKNkhq"
    "3ZNoXAV7c0SCOrcIai/CgmKof2stvGMewUwfDU4MaYc2TrGa6KwCLolqkZRi6+4aoO3ATO"
    "bgIapxF2qoGaEurAvQ5SYu2e3IrAN9ndN5klIU1sjyXdigB1d9Tgd+8ZeLH33ensQL0Yhi"
    "yQsQoyVo2SMWSsOni+3IylVHcGunlKXpKMwTV46El5JEkkwdI6trKqg4mL68RFkFh5Iv1d"
    "UieZnwH14h7yCsf1HL0S4LieQVQDHNcznLqA43oGWB1wXM8gKwSO6xlMtaxPMHGpjoYUOg"
    "/nyQYVKHKqhLoS6mDHMS3hfuk8FMv1feMzYK2/+1p/QBnDgXK+7jDNaHkI/ERcfyILPPU5"
    "RiyYmxZW26pEp4ae27kyIjqbqQNubLdA1nSwAbLDBkg41PCQdPMDsXxOMxbYeRRqOnArdH"
    "ArFL/+RODPwl/Ir0k1G71aPQymR0DH6h4l5V4dUA/7rwc5tb3HCUrs7JFeDVbpYasUoFRk"
    "5QzvnZHXhUD7YdoqjoRbZsEtSUZkXvYXcbLkAsd2TCsagKpZkcnfwLKlVkWAVbfki+8Jzb"
    "hDJKVOCoh1odjrQbLL0pVGPCLGRzpz7oiH/0E9vIOz/463urI5JBRldgGbDSGMrTuMrXGc"
    "KhxyUmLVwGs6aNkdWraqShe7XtWBTXe16XkWoCb6ltR0hWAMlqTv3FxqVYmEdrkAyxpgbs"
    "+cp1i3x88MfCMA2i7Z52ba82vass4VCuBtz/uWJITP/VUcsA32hhDou7T2gLLQMsVoRTSK"
    "5CZHSHGZyjfA1uArMmjw9uTznas2zDcCoG1Pu3BGJlTnUTNDr+uAvSP7RPg8i2PENMkZH8"
    "BflYKZd8nhLT9CfpDkbEO/qoKm79C9SjKa5Zgfri8/GTrWQlCjHZJAeH95EeGPcD2mhboi"
    "0U69DniSH9QpZix/Sv6ABvVMtwbWAj3Trn0BcwvmSKg1W2HFvawB9nbsVervAeRJP8OMBP"
    "MTTZr09Z1JW5Z0tC0zmDTp5g3z48qRvqN335z9/B4zrl24MvvWSpJRDO+qbrXTV686+NVk"
    "KaNjLb9Xs7fyR2VBeF18hHS/fv68A11Zykg3v6edsth0ZiXJTn3Z0GiPvjP7+/83wEaU"
)
