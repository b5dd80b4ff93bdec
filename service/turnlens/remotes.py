"""One name for a git remote, however its URL is written."""

from __future__ import annotations

import re

_SCHEME = re.compile(r"[a-z+]+://", re.IGNORECASE)
_FOLDER = re.compile(r"[/.]|[A-Za-z]:/")
# A query can hold an @. So can a password, which can also look like the start of a query, but has no slash before it.
_QUERY = re.compile(r"(/[^?#]*)[?#][^/]*$")


def remote_name(url: str | None) -> str | None:
    """`git@github.com:team/shop.git` is `github.com/team/shop`. It never holds a user, a password or a query."""
    if not url:
        return None
    has_scheme = _SCHEME.match(url)
    address = url[has_scheme.end() if has_scheme else 0 :].replace("\\", "/")
    if not _FOLDER.match(address):
        address = re.split("[?#]", _QUERY.sub(r"\1", address).rpartition("@")[2])[0]
        address = re.sub(r"^([^/:]+):\d*", r"\1", address) if has_scheme else re.sub(":/?", "/", address, count=1)
    return address.rstrip("/").removesuffix(".git").rstrip("/") or None
