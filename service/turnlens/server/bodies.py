"""Read the body of a request, within limits."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from typing import Any

from starlette.requests import ClientDisconnect, Request

from turnlens.limits import MAX_BODY_SILENCE_S, MAX_QUERY_NESTING
from turnlens.server.refusals import Refused, bad_request, too_large


def shown_size(byte_count: int) -> str:
    return next(
        f"{byte_count // 2**power:,} {unit}"
        for power, unit in ((30, "GiB"), (20, "MiB"), (10, "KiB"), (0, "bytes"))
        if byte_count % 2**power == 0
    )


async def stream_body(request: Request, limit: int, what: str) -> AsyncIterator[bytes]:
    """Yield a request's body in pieces, up to a limit.

    A body that declares itself too large is refused before any of it is read.
    """
    over = too_large(f"{what} is over the limit of {shown_size(limit)}.")
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise over
    size, chunks = 0, request.stream()
    while True:
        try:
            async with asyncio.timeout(MAX_BODY_SILENCE_S):
                chunk = await anext(chunks, None)
        except ClientDisconnect:
            raise bad_request(f"{what} was cut off.") from None
        except TimeoutError:
            raise Refused(408, "LIMIT_EXCEEDED", f"{what} stalled past the limit of {MAX_BODY_SILENCE_S} s.") from None
        if chunk is None:
            return
        size += len(chunk)
        if size > limit:
            raise over
        yield chunk


async def read_body(request: Request, limit: int) -> bytes:
    return b"".join([chunk async for chunk in stream_body(request, limit, "The request")])


def parse_json(data: str | bytes) -> Any:
    too_deep = Refused(400, "LIMIT_EXCEEDED", f"The request's JSON nests past the limit of {MAX_QUERY_NESTING} levels.")
    try:
        value = json.loads(data)
    except ValueError as error:
        raise bad_request(f"The request is not valid JSON: {error}.") from None
    except RecursionError:
        raise too_deep from None
    level = [value]
    for _ in range(MAX_QUERY_NESTING + 1):
        containers = [each.values() if type(each) is dict else each for each in level if type(each) in (dict, list)]
        if not containers:
            return value
        level = [item for container in containers for item in container]
    raise too_deep
