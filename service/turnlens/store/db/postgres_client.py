"""Connect to PostgreSQL, directly or through a pooler, and outlive a restart of the database.

Nothing of our own but the application's name is sent at start-up, because PgBouncer refuses other settings there.
"""

from __future__ import annotations

import socket
import ssl
from typing import Any

import asyncpg
from tortoise.backends.asyncpg.client import AsyncpgDBClient, TransactionWrapper
from tortoise.backends.base_postgres.client import translate_exceptions

from turnlens.store.db.postgres_options import PostgresOptions
from turnlens.store.db.tortoise_internals import RecoveringPool, driver_connection

_SESSION_SETTINGS = "SET jit = off;"  # Compiling a query never pays back here.
# None where this system lacks the setting. macOS has a name of its own for the first.
_TCP_SETTINGS: dict[str, int | None] = {
    "keepalives_idle": getattr(socket, "TCP_KEEPIDLE", getattr(socket, "TCP_KEEPALIVE", None)),
    "keepalives_interval": getattr(socket, "TCP_KEEPINTVL", None),
    "keepalives_count": getattr(socket, "TCP_KEEPCNT", None),
    "tcp_user_timeout": getattr(socket, "TCP_USER_TIMEOUT", None),
}


class Connection(asyncpg.Connection):
    _transport: Any

    def get_reset_query(self) -> str:
        """The SQL that the pool runs on a returned connection. It restores our settings after RESET ALL."""
        return f"{super().get_reset_query()}\n{_SESSION_SETTINGS}"

    @property
    def socket(self) -> socket.socket:
        found: socket.socket = self._transport.get_extra_info("socket")
        return found


async def connect(url: str) -> Connection:
    """Open a connection. Every failure is raised as a ConnectionError that names the cause."""
    options = PostgresOptions.of(url)
    timeout: Any = options.connect_timeout_s  # asyncpg takes None for no limit, although its stubs do not.
    try:
        connection = await asyncpg.connect(options.driver_url, timeout=timeout, connection_class=Connection)
    except Exception as error:
        raise ConnectionError(_reason(error, options)) from error
    try:
        _tune_socket(connection.socket, options)
        await connection.execute(_SESSION_SETTINGS)
    except BaseException:
        connection.terminate()
        raise
    return connection


def _reason(error: Exception, options: PostgresOptions) -> str:
    if isinstance(error, TimeoutError) and not str(error):
        return f"it did not answer within {options.connect_timeout_s} s"
    if isinstance(error, FileNotFoundError) and "ssl" in options.driver_url:
        return "a certificate, key or socket file that the URL names does not exist"
    if isinstance(error, ssl.SSLCertVerificationError) and options.requires_channel_binding:
        return (
            f"its certificate was refused ({error.verify_message}). turnlens has no channel binding, and verifies the "
            "certificate in its place. Add sslrootcert=FILE with your provider's root certificate, or remove "
            "channel_binding=require"
        )
    return str(error).rstrip(".") or type(error).__name__


def _tune_socket(connected: socket.socket, options: PostgresOptions) -> None:
    if connected.family not in (socket.AF_INET, socket.AF_INET6):
        return
    connected.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, options.keepalives)
    for name, value in options.tcp.items():
        if (setting := _TCP_SETTINGS[name]) is not None:
            try:
                connected.setsockopt(socket.IPPROTO_TCP, setting, value)
            except OSError as error:
                raise ConnectionError(f"this system does not allow {name}={value}") from error


class _Snapshot(TransactionWrapper):
    """A transaction that sees one moment of the store, and cannot change it."""

    @translate_exceptions
    async def begin(self) -> None:
        self.transaction = driver_connection(self).transaction(isolation="repeatable_read", readonly=True)
        await self.transaction.start()


class PostgresClient(RecoveringPool, AsyncpgDBClient):
    def __init__(self, *, url: str, writing: bool, **options: Any) -> None:
        super().__init__(**options)
        self._url = url
        self._writing = writing

    async def create_pool(self, **_: Any) -> asyncpg.Pool[asyncpg.Record]:
        async def connect_to_url(*_: Any, **__: Any) -> Connection:
            return await connect(self._url)

        return await asyncpg.create_pool(connect=connect_to_url, min_size=self.pool_minsize, max_size=self.pool_maxsize)

    def new_transaction_client(self) -> TransactionWrapper:
        return TransactionWrapper(self) if self._writing else _Snapshot(self)


client_class = PostgresClient
