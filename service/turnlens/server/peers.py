"""Whether a loopback connection comes from the user who runs the server."""

from __future__ import annotations

import asyncio
import os
import platform
import socket
import struct
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import psutil

Address = tuple[str, int]
Lookup = Callable[[Address, Address], bool]
"""Given the client's address and the server's, says whether the client is this user's."""

# From Linux's sock_diag(7).
_NETLINK_SOCK_DIAG, _SOCK_DIAG_BY_FAMILY, _REQUEST_FLAG = 4, 20, 1
_ESTABLISHED, _LOOPBACK_INTERFACE = 1, 1
_ANY_STATE, _NO_COOKIE = 2**32 - 1, 2**64 - 1
_HEADER = struct.Struct("=IHH8x")
_ANSWER = struct.Struct("=4xH10xxB62xI")  # The type of the message, then the socket's state and its owner.

_IN_WSL = "microsoft" in platform.release().lower() if sys.platform == "linux" else False


class Peers:
    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._admitted: dict[int, Address] = {}

    @classmethod
    def of(cls, listener: socket.socket) -> Peers | None:
        """Use the quickest lookup that recognises a connection of our own. None if this system has none."""
        for lookup in (ask_kernel, ask_processes):
            with (
                suppress(OSError, psutil.Error),
                socket.create_server((listener.getsockname()[0], 0), family=listener.family) as trial,
                socket.create_connection(trial.getsockname()[:2]) as client,
            ):
                if lookup(client.getsockname()[:2], client.getpeername()[:2]):
                    return cls(lookup)
        return None

    async def is_own(self, client: Address | None, server: Address) -> bool:
        if client is None:  # It has hung up.
            return False
        # Equal addresses would not do, since another user may get the port next. uvicorn makes one object a connection.
        if self._admitted.get(client[1]) is not client:
            if not await asyncio.to_thread(self._lookup, client, server):
                return False
            self._admitted[client[1]] = client
        return True


def ask_kernel(client: Address, server: Address) -> bool:
    """Linux finds one socket by its addresses, however many are open."""
    if sys.platform != "linux":
        return False
    if found := _find_socket(client, server):
        # Root can read the store anyway, and WSL relays a Windows browser as root. A closed socket also seems root's.
        return found.is_connected and found.uid in (os.geteuid(), 0)
    # With WSL's mirrored networking, the other end of a live connection is in Windows.
    own_end = _find_socket(server, client) if _IN_WSL else None
    return own_end is not None and own_end.is_connected


class _Socket(NamedTuple):
    is_connected: bool
    uid: int


def _find_socket(local: Address, remote: Address) -> _Socket | None:
    family = socket.AF_INET6 if ":" in local[0] else socket.AF_INET
    hosts = [socket.inet_pton(family, host) for host, _ in (local, remote)]
    request = (
        struct.pack("=BB2xI", family, socket.IPPROTO_TCP, _ANY_STATE)
        + struct.pack("!HH16s16s", local[1], remote[1], *hosts)
        + struct.pack("=IQ", _LOOPBACK_INTERFACE, _NO_COOKIE)
    )
    with socket.socket(socket.AF_NETLINK, socket.SOCK_DGRAM, _NETLINK_SOCK_DIAG) as kernel:
        kernel.send(_HEADER.pack(_HEADER.size + len(request), _SOCK_DIAG_BY_FAMILY, _REQUEST_FLAG) + request)
        kind, state, uid = _ANSWER.unpack_from(kernel.recv(4096).ljust(_ANSWER.size))
    return _Socket(state == _ESTABLISHED, uid) if kind == _SOCK_DIAG_BY_FAMILY else None


def ask_processes(client: Address, server: Address) -> bool:
    """Look for a process of this user's that holds the client's end."""
    user = psutil.Process().username()
    try:
        pids = [each.pid for each in psutil.net_connections("tcp") if (each.laddr, each.raddr) == (client, server)]
    except psutil.AccessDenied:  # macOS shows the whole list only to root.
        pids = [*reversed(psutil.pids())]
    for pid in filter(None, pids):
        with suppress(psutil.Error):
            process = psutil.Process(pid)
            held = process.net_connections("tcp") if process.username() == user else []
            if any((each.laddr, each.raddr) == (client, server) for each in held):
                return True
    return False
