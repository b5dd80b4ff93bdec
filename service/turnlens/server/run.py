"""Listen, and serve until told to stop."""

from __future__ import annotations

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

import uvicorn
from starlette.types import ASGIApp

from turnlens.transcript import TurnlensError

_SHUTDOWN_GRACE_S = 1  # Subscriptions never end by themselves.


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
        raise TurnlensError(
            "CANNOT_LISTEN", f"Cannot listen on {host} port {port}: {reason}. Choose another."
        ) from None
    # Connections inherit this as they arrive. Without it, each small answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


async def serve(
    app: ASGIApp,
    listener: socket.socket,
    alongside: Coroutine[Any, Any, None] | None = None,
) -> None:
    """Serve until SIGINT or SIGTERM, or until `alongside` fails."""
    gc.freeze()  # The schema and the libraries live for ever, and need not be scanned in the middle of a request.
    config = uvicorn.Config(
        app,
        lifespan="off",
        ws="none",
        proxy_headers=False,  # Or a client could name another's address as its own.
        log_level="warning",
        timeout_graceful_shutdown=_SHUTDOWN_GRACE_S,
    )
    server = uvicorn.Server(config)
    # uvicorn raises the signal again once it has stopped, which would end the process before the store is closed.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: None)
    logging.getLogger("uvicorn.error").addFilter(_is_not_about_cancelled_requests)
    companion = asyncio.create_task(alongside or asyncio.Event().wait())
    companion.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
    finally:
        companion.cancel()
        with suppress(asyncio.CancelledError):
            await companion


def _is_not_about_cancelled_requests(record: logging.LogRecord) -> bool:
    """A log filter that drops the errors about cancelled subscriptions, which are an ordinary part of stopping."""
    cancelled = isinstance(record.exc_info, tuple) and isinstance(record.exc_info[1], asyncio.CancelledError)
    return not cancelled and "graceful shutdown" not in str(record.msg)
