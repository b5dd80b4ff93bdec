"""GraphQL over HTTP: JSON, multipart uploads and Server-Sent Events."""

from __future__ import annotations

import json
import re
from contextlib import AsyncExitStack
from functools import partial
from typing import Any

import msgspec
from cross_web import AsyncHTTPRequestAdapter, HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse, GraphQLRequestData
from strawberry.types import ExecutionResult

from turnlens.api.context import RequestContext, Service
from turnlens.api.schema import schema
from turnlens.api.strawberry_internals import asgi_scope, response_protocol
from turnlens.ingest.finding.staging import staging_failure, staging_folder_async
from turnlens.limits import MAX_QUERY_BYTES
from turnlens.server.bodies import parse_json, read_body
from turnlens.server.login import Login
from turnlens.server.multipart import read_multipart
from turnlens.server.pages import page
from turnlens.server.refusals import Refused, bad_request, refusal
from turnlens.transcript import TurnlensError

_MOST_ERRORS = 20  # One cause can fail thousands of fields.
_C1_CONTROLS = re.compile(rb"\xc2[\x80-\x9f]")  # JSON allows them raw, but under `curl` a terminal obeys them.
_MEMBERS = {
    "query": (str, "a string"),
    "variables": (dict, "an object"),
    "operationName": (str, "a string"),
    "extensions": (dict, "an object"),
}


class Endpoint(GraphQL[RequestContext, None]):
    def __init__(self, service: Service, login: Login) -> None:
        super().__init__(schema, graphql_ide=None, subscription_protocols=["graphql-sse"])
        self.service = service
        self.login = login

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        if _asks_for_page(request):
            return await page("graphiql.html")(scope, receive, send)
        author = await self.login.require(request)
        async with AsyncExitStack() as stack:
            context = scope["context"] = RequestContext(self.service, author, partial(self.login.has_ended, request))
            stack.callback(context.close)
            scope["operation"] = _checked(await self._read_operation(request, stack))
            try:
                response: Response = await self.run(request, context)
            except HTTPException as error:
                response = refusal(error.status_code, "BAD_REQUEST", error.reason)
            return await response(scope, receive, send)

    async def _read_operation(self, request: Request, stack: AsyncExitStack) -> Any:
        content_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if request.method != "POST":
            return self.parse_query_params(request.query_params)
        if content_type == "application/json":
            return parse_json(await read_body(request, MAX_QUERY_BYTES))
        if content_type != "multipart/form-data":
            raise Refused(415, "BAD_REQUEST", "Send `Content-Type: application/json`, or a multipart form.")
        try:
            folder = await stack.enter_async_context(staging_folder_async(self.service.store.settings))
            return await read_multipart(request, folder)
        except (OSError, TurnlensError) as error:
            failure = staging_failure(error) if isinstance(error, OSError) else error
            raise Refused(507, failure.code, f"The server cannot hold the upload. {failure.message}") from None

    async def parse_http_body(self, request: AsyncHTTPRequestAdapter) -> GraphQLRequestData:
        operation = asgi_scope(request)["operation"]
        return GraphQLRequestData(
            query=operation.get("query"),
            variables=operation.get("variables"),
            operation_name=operation.get("operationName"),
            extensions=operation.get("extensions"),
            protocol=response_protocol(self, request.headers),
        )

    async def process_result(self, request: Request, result: ExecutionResult) -> GraphQLHTTPResponse:
        request.scope["context"].refresh()  # A slow client must not hold a reader while it downloads.
        result.errors = result.errors and result.errors[:_MOST_ERRORS]
        return await super().process_result(request, result)

    def decode_json(self, data: str | bytes) -> object:
        return parse_json(data)

    def encode_json(self, data: object) -> bytes:
        try:
            return _C1_CONTROLS.sub(lambda match: b"\\u%04x" % match[0][1], msgspec.json.encode(data))
        except UnicodeEncodeError:  # An error quotes a lone surrogate from the request.
            return json.dumps(data).encode()


def _asks_for_page(request: Request) -> bool:
    accepted = request.headers.get("accept", "*/*")
    wants_html = "text/html" in accepted or "*/*" in accepted
    return request.method != "POST" and wants_html and "query" not in request.query_params


def _checked(operation: Any) -> dict[str, Any]:
    if not isinstance(operation, dict):
        raise bad_request("The request must be one JSON object with a `query`. Batches are not supported.")
    for name, (kind, wording) in _MEMBERS.items():
        if operation.get(name) is not None and not isinstance(operation[name], kind):
            raise bad_request(f"`{name}` must be {wording}.")
    return operation
