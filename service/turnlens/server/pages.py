"""The built web client."""

from __future__ import annotations

from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Scope

_STATIC = Path(__file__).parents[1] / "static"

# Python's own table takes types from the Windows registry, where `.js` is often text/plain. No browser runs that.
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def page(name: str) -> Response:
    if not (_STATIC / name).is_file():
        return PlainTextResponse("The web client is not built. Run `make web` in the checkout.", 503)
    return FileResponse(_STATIC / name, media_type="text/html", headers={"cache-control": "no-cache"})


async def client(request: Request) -> Response:
    """Every path that is nothing else is one of the client's own routes."""
    return page("index.html")


class _Assets(StaticFiles):
    async def check_config(self) -> None:
        """Skip the check that the folder exists, so that a checkout with no built client answers "not found"."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["cache-control"] = "public, max-age=31536000, immutable"  # Their names hold a hash.
        if isinstance(response, FileResponse):
            response.headers["content-type"] = _MEDIA_TYPES.get(Path(path).suffix, "application/octet-stream")
        return response


def assets() -> ASGIApp:
    return GZipMiddleware(_Assets(directory=_STATIC / "assets", check_dir=False), compresslevel=6)
