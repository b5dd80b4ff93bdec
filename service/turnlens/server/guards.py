"""Keep other users and other web pages from driving the server or reading from it."""

from __future__ import annotations

from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from turnlens.server.peers import Peers
from turnlens.server.refusals import refusal
from turnlens.server.tokens import SETTING

_SECURITY_HEADERS = {
    "content-security-policy": "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; font-src 'self' data:; connect-src 'self'; worker-src 'self' blob:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "cache-control": "no-store",
}
# A page can post a form to anywhere, but it cannot add a header. The last two are what Apollo's clients send.
_PREFLIGHT_HEADERS = ("graphql-preflight", "apollo-require-preflight", "x-apollo-operation-name")
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_OTHER_USER = (
    "This server has no access tokens, so it answers only the user who runs it, and no proxy. Connect as that user, "
    f"run your own `turnlens serve --port 0`, or have it started with {SETTING} set."
)


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class Guards:
    def __init__(self, app: ASGIApp, *, loopback_only: bool, peers: Peers | None) -> None:
        self.app = app
        self.loopback_only = loopback_only
        self.peers = peers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _SECURITY_HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        refused = self._check(headers)
        if self.loopback_only and not refused and await self._is_other_user(scope, headers):
            refused = refusal(403, "OTHER_USER", _OTHER_USER)
        await (refused or self.app)(scope, receive, send_with_headers)

    async def _is_other_user(self, scope: Scope, headers: Headers) -> bool:
        if any(name in headers for name in _PROXY_HEADERS):  # Anyone may be behind it.
            return True
        return self.peers is not None and not await self.peers.is_own(scope["client"], scope["server"])

    def _check(self, headers: Headers) -> Response | None:
        host, origin = headers.get("host", ""), headers.get("origin")
        try:
            host_name, origin_host = urlsplit(f"//{host}").hostname or "", origin and urlsplit(origin).netloc
        except ValueError:
            return refusal(400, "BAD_HOST", "The Host or Origin header is malformed.")
        # Without a login, the name is all that stops a site whose DNS has been pointed at this computer.
        if self.loopback_only and not is_loopback(host_name):
            return refusal(400, "BAD_HOST", "This server answers only to localhost and loopback addresses.")
        if origin is not None and (origin_host or "").lower() != host.lower():
            message = "Requests from another site's pages are refused. A proxy must pass the Host header on unchanged."
            return refusal(403, "BAD_ORIGIN", message)
        is_multipart = headers.get("content-type", "").lower().startswith("multipart/")
        if is_multipart and not any(headers.get(name) for name in _PREFLIGHT_HEADERS):
            return refusal(403, "PREFLIGHT_REQUIRED", "A multipart request needs the header `GraphQL-Preflight: 1`.")
        return None
