"""Ids, derived from the log alone so that they survive a re-import and are the same in every store."""

from __future__ import annotations

from hashlib import sha256


def derive_id(*names: object) -> int:
    """63 bits, which fit a signed column in either database."""
    return int.from_bytes(sha256("\x1f".join(map(str, names)).encode()).digest()[:8]) >> 1


def format_id(public_id: int) -> str:
    return f"{public_id:016x}"


def parse_id(text: str) -> int | None:
    try:
        public_id = int(text, 16)
    except ValueError:
        return None
    return public_id if 0 <= public_id < 2**63 and format_id(public_id) == text else None
