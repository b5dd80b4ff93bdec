"""A reader gives only valid Unicode. File names, arguments and requests can still hold a lone surrogate."""

from __future__ import annotations


def valid_unicode(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()
