"""Try every limit against a server with capped memory: `python -m benchmarks.abuse`. Linux only.

It fails if a request is not refused with its limit named, takes too long, or leaves the server unable to answer.
"""

from __future__ import annotations

import io
import json
import os
import sys
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, repeat

import httpx
import psutil

from benchmarks.product import MB, TURNLENS, Product, scratch
from tests.builders.claude_code import SessionLog, tool
from tests.server.test_query_limits import TOO_MUCH, aliased, around
from tests.support.zips import zipped
from turnlens import limits
from turnlens.sources.common.jsonl import MAX_LINE_BYTES

MEMORY_CAP = 1024 * MB  # On each process's data segment.
TIME_CAP_S = 5
SLOWEST_UPLOAD = 30 * MB  # A second. The time that a body takes to arrive is added to the cap.

_IMPORT = "mutation($files: [Upload!]!) { importFiles(files: $files) { errors { message } warnings { message } } }"
_MULTIPART = {"content-type": "multipart/form-data; boundary=edge", "graphql-preflight": "1"}
_JSON = {"content-type": "application/json"}
_MIB = b"x" * 2**20

Request = dict[str, object]


def query(text: str, **variables: object) -> Request:
    return {"json": {"query": text, "variables": variables}}


def parts(count: int, content: Callable[[], Iterable[bytes]], name: str = "a.jsonl") -> Request:
    def opening(field: object, more: str = "") -> bytes:
        return f'--edge\r\nContent-Disposition: form-data; name="{field}"{more}\r\n\r\n'.encode()

    def body() -> Iterator[bytes]:
        operations = {"query": _IMPORT, "variables": {"files": [None]}}
        for field, value in (("operations", operations), ("map", {"0": ["variables.files.0"]})):
            yield opening(field) + json.dumps(value).encode() + b"\r\n"
        for number in range(count):
            yield from chain([opening(number, f'; filename="{name}"')], content(), [b"\r\n"])
        yield b"--edge--\r\n"

    return {"content": body(), "headers": _MULTIPART}


def file(name: str, data: bytes) -> Request:
    return parts(1, lambda: [data], name)


def zip_bomb() -> bytes:
    """Entries that all point at one block of zeros."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("0.jsonl", bytes(2**26))
        for number in range(1, 200):
            entry = zipfile.ZipInfo(f"{number}.jsonl")
            for name in ("CRC", "file_size", "compress_size", "compress_type", "header_offset"):
                setattr(entry, name, getattr(archive.filelist[0], name))
            archive.filelist.append(entry)
    return data.getvalue()


def crowded_zip(count: int) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("a", b"")
        archive.filelist *= count
    return data.getvalue()


def log_with(line: bytes) -> Request:
    log = SessionLog(str(len(line)))
    log.prompt("Hello.")
    [(name, data)] = log.files().items()
    return file(name, data + line + b"\n")


def cases() -> Iterator[tuple[str, str, Request]]:
    """What is tried, what the answer must say, and the request."""
    for limit, text in TOO_MUCH.items():
        yield f"query: {limit}", limit, query(text)
    yield "cyclic fan-out", "limit of 50,000 rows", query(around(4))
    yield "cyclic fan-out, small pages", "limit of 50,000 rows", query(around(4, 20))
    wide = " ".join(["turnIndex"] + [f"a{n}: cost" for n in range(99)])
    fan = f"{{ sessions {{ nodes {{ turns {{ nodes {{ session {{ turns(first: 200) {{ nodes {{ {wide} }}" + " }" * 7
    yield "wide fan-out", "limit of 500,000 values", query(fan)
    results = " ".join(f"a{n}: result" for n in range(100))
    text = f"{{ sessions {{ nodes {{ turns {{ nodes {{ toolCalls {{ {results} }} }} }} }} }} }}"
    yield "one text many times", "128 MiB of text", query(text)
    yield "one ATIF many times", "128 MiB of text", query(f"{{ sessions {{ nodes {{ {aliased(100, 'atif')} }} }} }}")
    comparisons = aliased(100, 'compareSessions(a: "last", b: "last") { sharedStepCount }')
    yield "one comparison many times", "rows of whole sessions", query(f"{{ {comparisons} }}")
    alias = f"{'x' * 90_000}: turnIndex"
    named = f"{{ sessions {{ nodes {{ turns {{ nodes {{ session {{ turns {{ nodes {{ {alias} }}" + " }" * 7
    yield "a long alias", "128 MiB in its answer", query(named)
    yield (
        "clashing fields",
        "limit of what can be validated",
        query("{" + " ".join(f'session(taskId: "{n}") {{ id }}' for n in range(999)) + "}"),
    )
    lists = " ".join(f"a{n}: types {{ fields {{ type {{ fields {{ name description }} }} }} }}" for n in range(100))
    yield "repeated introspection", "limit of 100,000 values", query(f"{{ __schema {{ {lists} }} }}")
    yield "JSON body of 64 MiB", "limit of 1 MiB", {"content": repeat(_MIB, 64), "headers": _JSON}
    yield "nested JSON", "limit of 64 levels", {"content": b"[" * 10**6, "headers": _JSON}
    yield "a string as an upload", "multipart", query(_IMPORT, files=["log.jsonl"])
    yield "malformed multipart", "The multipart request", {"content": os.urandom(2**20), "headers": _MULTIPART}
    yield "upload past 2 GiB", "limit of 2 GiB", parts(1, lambda: repeat(_MIB, limits.MAX_UPLOAD_BYTES // 2**20 + 1))
    yield "too many files", "limit of 10,000 files", parts(limits.MAX_UPLOAD_FILES + 1, lambda: [b"x"])
    yield "1,200 files of 0.9 MB", "not a session log", parts(1200, lambda: [_MIB[:900_000]])
    yield "zip bomb", "limit of 8 GiB", file("a.zip", zip_bomb())
    yield "zip of a million entries", "limit of 100,000", file("a.zip", crowded_zip(10**6))
    yield "zip that escapes", "leads outside", file("a.zip", zipped({"../../a.jsonl": b"{}"}))
    yield "nested log line", "1024 levels", log_with(b'{"a":' * 10**6)
    yield "log line past 128 MiB", "128 MiB a line", log_with(b"x" * (MAX_LINE_BYTES + 1))


def _measured(chunks: Iterator[bytes], sizes: list[int]) -> Iterator[bytes]:
    for chunk in chunks:
        sizes.append(len(chunk))
        yield chunk


def main() -> int:
    failures = 0
    with scratch() as home:
        product, log = Product(home), SessionLog()
        log.call("", tool("Read", "word " * 300_000))
        for _ in range(1000):
            log.prompt("Again.")
        product.output("import", log.write(home / "logs"))
        with product.serving() as client:
            [server] = [each for each in psutil.Process().children() if TURNLENS in each.cmdline()]
            server.rlimit(psutil.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
            for name, expected, request in cases():
                sizes: list[int] = []
                if isinstance(body := request.get("content"), Iterator):
                    request["content"] = _measured(body, sizes)
                started = time.perf_counter()
                response = client.post("/graphql", **request)  # type: ignore[arg-type]
                took = time.perf_counter() - started
                good = expected in response.text and response.status_code < 500
                good &= took < TIME_CAP_S + sum(sizes) / SLOWEST_UPLOAD
                good &= client.get("/healthz").status_code == httpx.codes.OK
                failures += not good
                memory = server.memory_info().rss / MB
                print(f"{'ok' if good else 'FAILED':6} {response.status_code} {took:6.2f} s {memory:4.0f} MB  {name}")
                if not good:
                    print(f"       {response.text[:300]}")
            with open(f"/proc/{server.pid}/status") as status:
                peak = next(int(line.split()[1]) for line in status if line.startswith("VmHWM"))
        staged = list((product.data / "staging").iterdir())
    print(f"{failures} failed. The server peaked at {peak * 1024 / MB:.0f} MB, and left {len(staged)} staged.")
    return int(bool(failures or staged))


if __name__ == "__main__":
    sys.exit(main())
