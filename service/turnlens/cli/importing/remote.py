"""Talk to a turnlens server."""

from __future__ import annotations

import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import httpx

from turnlens.ingest.pricing.network import FAILURES, client_for, is_on_this_computer
from turnlens.settings import bundled
from turnlens.transcript import TurnlensError

TOKEN_SETTING = "TURNLENS_TOKEN"

_TIMEOUT = httpx.Timeout(60, connect=10, read=1800)  # The answer to an upload comes once it is imported.
_GATEWAY_FAILURES = (502, 503, 504)

Json = dict[str, Any]


class Remote:
    def __init__(self, http: httpx.AsyncClient, url: httpx.URL) -> None:
        self._http = http
        self._endpoint = url.copy_with(path=url.path.rstrip("/").removesuffix("/graphql") + "/graphql")
        self._name = f"{url.scheme}://{url.netloc.decode()}"
        self._document = bundled("graphql/operations/cli_upload.graphql").read_text("utf-8")

    async def ask(self, operation: str, **variables: object) -> Json:
        return await self._post(
            content=self._request(operation, variables), headers={"content-type": "application/json"}
        )

    async def upload(self, operation: str, file: Path, **variables: object) -> Json:
        """The file is the variable `$file`."""
        operations = self._request(operation, variables | {"file": None})
        form = {"operations": operations, "map": json.dumps({"0": ["variables.file"]})}
        with file.open("rb") as opened:
            return await self._post(data=form, files={"0": (file.name, opened)}, headers={"graphql-preflight": "1"})

    def _request(self, operation: str, variables: Json) -> str:
        return json.dumps({"query": self._document, "operationName": operation, "variables": variables})

    async def _post(self, **request: Any) -> Json:
        try:
            response = await self._http.post(self._endpoint, **request)
        except FAILURES as error:
            reason = str(error).rstrip(".") or type(error).__name__
            raise TurnlensError("SERVER_UNREACHABLE", f"Cannot reach {self._name}: {reason}.") from None
        if response.status_code == httpx.codes.UNAUTHORIZED:
            fault = "does not know the access token in" if "authorization" in self._http.headers else "needs a token in"
            raise TurnlensError("UNAUTHENTICATED", f"{self._name} {fault} {TOKEN_SETTING}.")
        try:
            answer = response.json()
            for problem in answer.get("errors", ()):
                raise TurnlensError(problem["extensions"]["code"], problem["message"])
            return dict(answer["data"])
        except (ValueError, LookupError, TypeError, AttributeError):
            raise self._foreign(response) from None

    def _foreign(self, response: httpx.Response) -> TurnlensError:
        said = f"{self._name} answered {response.status_code} {response.reason_phrase}"
        if response.status_code in _GATEWAY_FAILURES:
            return TurnlensError("SERVER_UNREACHABLE", f"{said}. Try again later.")
        if response.status_code == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            return TurnlensError("LIMIT_EXCEEDED", f"{said}. Raise its proxy's limit on the size of a request.")
        if response.has_redirect_location:  # Following it could hand the logs to another site.
            return TurnlensError("BAD_SERVER", f"{said}. Give its new address, {response.headers['location']}.")
        return TurnlensError("BAD_SERVER", f"{said}, and not as turnlens would. Check the address.")


@asynccontextmanager
async def connect(address: str, *, allow_http: bool = False) -> AsyncIterator[Remote]:
    try:
        url = httpx.URL(address)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host or url.userinfo or (url.port or 0) > 65535:
        message = f"--server must look like https://HOST or http://HOST:PORT. The token goes in {TOKEN_SETTING}."
        raise TurnlensError("BAD_SERVER", message)
    if url.scheme == "http" and not allow_http and not is_on_this_computer(url):
        risk = f"Plain HTTP would show your logs and token to anyone on the way to {url.host}."
        raise TurnlensError("BAD_SERVER", f"{risk} Use https://, or add --allow-http on a network that you trust.")
    token = os.environ.get(TOKEN_SETTING, "").strip()
    if not token.isascii() or not token.isprintable() or ":" in token:
        raise TurnlensError("BAD_SETTING", f"{TOKEN_SETTING} must hold a token's secret alone, without its name.")
    headers = {"authorization": f"Bearer {token}"} if token else {}
    async with client_for(url, headers=headers, timeout=_TIMEOUT) as http:
        yield Remote(http, url)
