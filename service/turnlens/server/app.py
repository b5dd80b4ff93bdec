"""The routes."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from turnlens.analysis.text import storable
from turnlens.api.context import Service
from turnlens.server import pages
from turnlens.server.downloads import download_calls
from turnlens.server.endpoint import Endpoint
from turnlens.server.guards import Guards
from turnlens.server.login import Login
from turnlens.server.peers import Peers
from turnlens.server.refusals import Refused, refusal
from turnlens.server.tokens import Tokens
from turnlens.store.db.failures import StoreError
from turnlens.store.tables.content import read_image
from turnlens.store.tables.events import latest_event_id

# A log can claim any type, and SVG or HTML would run scripts.
_SAFE_IMAGE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}
_HEALTH_TIMEOUT_S = 10


def create_app(service: Service, tokens: Tokens | None = None, peers: Peers | None = None) -> Starlette:
    """Build the web application.

    With tokens it is a team's server: it needs a login, and does not offer the logs in its own folders.
    Without them, `peers` keeps the computer's other users out.
    """
    login = Login(tokens or Tokens(), service.store)
    if tokens:
        service = replace(service, offers_local_logs=False)

    async def health(request: Request) -> Response:
        try:
            async with asyncio.timeout(_HEALTH_TIMEOUT_S), service.store.read() as db:
                await latest_event_id(db)
        except (StoreError, TimeoutError):
            return JSONResponse({"status": "store unavailable"}, 503)
        return JSONResponse({"status": "ok"})

    async def image(request: Request) -> Response:
        await login.require(request)
        async with service.store.read() as db:
            found = await read_image(db, storable(request.path_params["digest"], 64))
        if found is None:
            return refusal(404, "NOT_FOUND", "The store has no such image.")
        media_type = found[0] if found[0] in _SAFE_IMAGE_TYPES else "application/octet-stream"
        return Response(found[1], media_type=media_type)

    async def refuse(request: Request, refused: Any) -> Response:
        response: Response = refused.response
        return response

    async def store_failed(request: Request, error: Any) -> Response:
        return refusal(503, error.code, error.message)

    return Starlette(
        routes=[
            Route("/graphql", Endpoint(service, login), methods=["GET", "POST"]),
            Route("/login", login.sign_in, methods=["POST"]),
            Route("/logout", login.sign_out, methods=["POST"]),
            Route("/healthz", health),
            Route("/images/{digest}", image),
            Route("/export/{name}", partial(download_calls, service, login)),
            Mount("/assets", pages.assets()),
            Route("/{path:path}", pages.client),
        ],
        middleware=[Middleware(Guards, loopback_only=not tokens, peers=peers)],
        exception_handlers={Refused: refuse, StoreError: store_failed},
    )
