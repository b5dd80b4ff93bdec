"""The routes."""

from __future__ import annotations

import asyncio
from dataclasses import replace
from typing import Any

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from turnlens.analysis.text import storable
from turnlens.api.context import Service
from turnlens.server import pages
from turnlens.server.endpoint import Endpoint
from turnlens.server.guards import Guards
from turnlens.server.login import Login
from turnlens.server.refusals import Refused, refusal
from turnlens.server.tokens import Tokens
from turnlens.store.db.failures import StoreError
from turnlens.store.tables.content import read_image
from turnlens.store.tables.events import latest_event_id

# A log can claim any type, and SVG or HTML would run scripts.
_SAFE_IMAGE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}
_HEALTH_TIMEOUT_S = 10


def create_app(service: Service, tokens: Tokens | None = None) -> Starlette:
    """Build the web application.

    With tokens it is a team's server: it needs a login, and does not offer the logs in its own folders.
    """
    login = Login(tokens or Tokens())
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
        login.require(request)
        try:
            async with service.store.read() as db:
                found = await read_image(db, storable(request.path_params["digest"], 64))
        except StoreError as error:
            return refusal(503, error.code, error.message)
        if found is None:
            return refusal(404, "NOT_FOUND", "The store has no such image.")
        media_type = found[0] if found[0] in _SAFE_IMAGE_TYPES else "application/octet-stream"
        return Response(found[1], media_type=media_type)

    async def refuse(request: Request, refused: Any) -> Response:
        response: Response = refused.response
        return response

    return Starlette(
        routes=[
            Route("/graphql", Endpoint(service, login), methods=["GET", "POST"]),
            Route("/login", login.sign_in, methods=["POST"]),
            Route("/logout", login.sign_out, methods=["POST"]),
            Route("/healthz", health),
            Route("/images/{digest}", image),
            Mount("/assets", pages.assets()),
            Route("/{path:path}", pages.client),
        ],
        middleware=[Middleware(Guards, loopback_only=not tokens)],
        exception_handlers={Refused: refuse},
    )
