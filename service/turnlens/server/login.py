"""Who is asking: a script sends its token, and a browser trades it once for a cookie."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response

from turnlens.server.bodies import parse_json, read_body
from turnlens.server.refusals import Refused
from turnlens.server.tokens import PASS_LIFETIME_S, Tokens
from turnlens.store.db.database import Store
from turnlens.store.db.failures import StoreError
from turnlens.store.tables.sign_outs import is_signed_out, record_sign_out
from turnlens.store.write.author import Author

COOKIE = "turnlens_pass"
_LARGEST_FORM_BYTES = 4096


class Login:
    def __init__(self, tokens: Tokens, store: Store) -> None:
        self._tokens = tokens
        self._store = store

    async def require(self, request: Request) -> Author:
        if not self._tokens:
            return Author()
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._check(secret.strip())
        if held := self._tokens.read_pass(request.cookies.get(COOKIE, "")):
            async with self._store.read() as db:
                if not await is_signed_out(db, held.id):
                    return held.author
        raise Refused(401, "UNAUTHENTICATED", "Sign in, or send the header `Authorization: Bearer TOKEN`.")

    async def has_ended(self, request: Request) -> bool:
        """Whether the pass of a request that is still open has since expired or been signed out."""
        try:
            await self.require(request)
        except Refused:
            return True
        except StoreError:  # A subscription outlasts an outage, in which it can read nothing.
            pass
        return False

    async def sign_in(self, request: Request) -> Response:
        form = parse_json(await read_body(request, _LARGEST_FORM_BYTES))
        secret = form["token"].strip() if isinstance(form, dict) and isinstance(form.get("token"), str) else ""
        self._check(secret)
        return _with_cookie(request, self._tokens.issue_pass(secret), PASS_LIFETIME_S)

    async def sign_out(self, request: Request) -> Response:
        if held := self._tokens.read_pass(request.cookies.get(COOKIE, "")):
            await self._store.write(lambda db: record_sign_out(db, held.id, held.expires_at))
        return _with_cookie(request, "", 0)

    def _check(self, secret: str) -> Author:
        if author := self._tokens.author_of_secret(secret):
            return author
        raise Refused(401, "UNAUTHENTICATED", "This server has no such access token.")


def _with_cookie(request: Request, value: str, lifetime_s: int) -> Response:
    # Behind a proxy that ends TLS, the page's origin still says what the browser used.
    signs = (request.scope["scheme"], request.headers.get("origin", ""), request.headers.get("x-forwarded-proto", ""))
    secure = any(sign.startswith("https") for sign in signs)
    response = Response(status_code=204)
    response.set_cookie(COOKIE, value, max_age=lifetime_s, secure=secure, httponly=True, samesite="strict")
    return response
