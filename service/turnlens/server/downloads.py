"""Every call of a selection as a file, sent while it is read."""

from __future__ import annotations

from collections.abc import AsyncIterator

from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from turnlens.api.client import stream_calls
from turnlens.api.context import Service
from turnlens.server.bodies import parse_json
from turnlens.server.login import Login
from turnlens.server.refusals import refusal
from turnlens.transcript import TurnlensError

_KINDS = {"calls": "MODEL_CALLS", "tool-calls": "TOOL_CALLS"}
_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/jsonl"}


async def download_calls(service: Service, login: Login, request: Request) -> Response:
    await login.require(request)
    name, _, form = request.path_params["name"].partition(".")
    if name not in _KINDS or form not in _MEDIA_TYPES:
        return refusal(404, "NOT_FOUND", "Ask for `calls` or `tool-calls`, ending in `.csv` or `.jsonl`.")
    asked = request.query_params
    selection, with_text = parse_json(asked.get("selection", "{}")), asked.get("withText") == "true"
    pages = stream_calls(service, selection=selection, of=_KINDS[name], format=form.upper(), withText=with_text)
    try:
        first = await anext(pages)
    except TurnlensError as error:
        return refusal(400, error.code, error.message)

    async def body() -> AsyncIterator[bytes]:
        yield first
        async for page in pages:
            await login.require(request)  # Failing here breaks the download off, so that it cannot pass for whole.
            yield page

    headers = {"content-disposition": f'attachment; filename="turnlens-{name}.{form}"'}
    return StreamingResponse(body(), media_type=_MEDIA_TYPES[form], headers=headers)
