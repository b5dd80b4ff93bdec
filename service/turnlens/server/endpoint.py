"""GraphQL over HTTP: JSON, multipart uploads and Server-Sent Events."""

from __future__ import annotations

import orjson
from cross_web import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from strawberry.asgi import GraphQL
from strawberry.http import GraphQLHTTPResponse
from strawberry.types import ExecutionResult

from turnlens.api.context import Context, Service
from turnlens.api.schema import schema
from turnlens.server.guards import refusal
from turnlens.server.pages import page
from turnlens.store.writer import Author

_MOST_ERRORS = 20  # One cause can fail thousands of fields.


class Endpoint(GraphQL[Context, None]):
    def __init__(self, service: Service) -> None:
        super().__init__(schema, subscription_protocols=["graphql-sse"], multipart_uploads_enabled=True)
        self.service = service

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        context = scope["context"] = Context(self.service, scope.get("author") or Author())
        request = Request(scope, receive)
        try:
            try:
                response = await self.run(request, context)
            except HTTPException as error:
                response = refusal(error.status_code, "BAD_REQUEST", error.reason)
            await response(scope, receive, send)
        finally:
            context.close()
            await request.close()

    async def render_graphql_ide(self, request: Request) -> Response:
        return page("graphiql.html")

    async def process_result(self, request: Request, result: ExecutionResult) -> GraphQLHTTPResponse:
        request.scope["context"].refresh()  # A slow client must not hold a reader while it downloads.
        result.errors = result.errors and result.errors[:_MOST_ERRORS]
        return await super().process_result(request, result)

    def encode_json(self, data: object) -> bytes:
        return orjson.dumps(data)
