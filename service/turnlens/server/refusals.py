"""Answers to requests that are turned away before any GraphQL runs."""

from __future__ import annotations

from starlette.responses import JSONResponse, Response

from turnlens.unicode import valid_unicode


def refusal(status: int, code: str, message: str) -> Response:
    """An error response in the shape of GraphQL's, so that a client has one kind of error to read."""
    text = valid_unicode(message)  # It may quote the request.
    headers = {"www-authenticate": "Bearer"} if status == 401 else None
    return JSONResponse({"errors": [{"message": text, "extensions": {"code": code}}]}, status, headers)


class Refused(Exception):
    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message)
        self.response = refusal(status, code, message)


def bad_request(message: str) -> Refused:
    return Refused(400, "BAD_REQUEST", message)


def too_large(message: str) -> Refused:
    return Refused(413, "LIMIT_EXCEEDED", message)
