"""Who is asking: a script sends its token, and a browser trades it once for a cookie."""

from __future__ import annotations

from starlette.requests import Request
from starlette.responses import Response

from turnlens.server.bodies import parse_json, read_body
from turnlens.server.refusals import Refused
from turnlens.server.tokens import PASS_LIFETIME_S, Tokens
from turnlens.store.write.author import Author

COOKIE = "turnlens_pass"
_LARGEST_FORM_BYTES = 4096


class Login:
    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens

    def require(self, request: Request) -> Author:
        if not self._tokens:
            return Author()
        scheme, _, secret = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return self._check(secret.strip())
        if author := self._tokens.author_of_pass(request.cookies.get(COOKIE, "")):
            return author
        raise Refused(401, "UNAUTHENTICATED", "Sign in, or send the header `Authorization: Bearer TOKEN`.")

    async def sign_in(self, request: Request) -> Response:
        form = parse_json(await read_body(request, _LARGEST_FORM_BYTES))
        secret = form["token"].strip() if isinstance(form, dict) and isinstance(form.get("token"), str) else ""
        self._check(secret)
        return _with_cookie(request, self._tokens.issue_pass(secret), PASS_LIFETIME_S)

    async def sign_out(self, request: Request) -> Response:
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
