"""The routes."""

from __future__ import annotations

from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route

from turnlens.analysis.text import storable
from turnlens.api.context import Service
from turnlens.limits import MAX_UPLOAD_BYTES
from turnlens.server import pages
from turnlens.server.endpoint import Endpoint
from turnlens.server.guards import Guards, refusal
from turnlens.store.content import read_image
from turnlens.store.events import latest_event_id
from turnlens.store.failures import StoreError

# A log can claim any type, and SVG or HTML would run scripts.
_SAFE_IMAGE_TYPES = {"image/png", "image/jpeg", "image/gif", "image/webp"}


def create_app(service: Service) -> Starlette:
    async def health(request: Request) -> Response:
        try:
            async with service.store.read() as db:
                await latest_event_id(db)
        except StoreError:
            return JSONResponse({"status": "store unavailable"}, 503)
        return JSONResponse({"status": "ok"})

    async def image(request: Request) -> Response:
        try:
            async with service.store.read() as db:
                found = await read_image(db, storable(request.path_params["digest"], 64))
        except StoreError as error:
            return refusal(503, error.code, error.message)
        if found is None:
            return refusal(404, "NOT_FOUND", "The store has no such image.")
        media_type = found[0] if found[0] in _SAFE_IMAGE_TYPES else "application/octet-stream"
        return Response(found[1], media_type=media_type, headers={"cache-control": "no-store"})

    return Starlette(
        routes=[
            Route("/graphql", Endpoint(service), methods=["GET", "POST"]),
            Route("/healthz", health),
            Route("/images/{digest}", image),
            Mount("/assets", pages.assets()),
            Route("/{path:path}", pages.client),
        ],
        middleware=[Middleware(Guards, loopback_only=True)],
        max_body_size=MAX_UPLOAD_BYTES,
    )
