"""Bytes as text. What cannot be decoded becomes U+FFFD, so the result is always valid Unicode."""

from __future__ import annotations

import json


def utf8_text(data: bytes) -> str:
    return data.decode("utf-8", "replace")


def file_text(data: bytes) -> str:
    """For a whole file, which an editor may have saved with a byte order mark, or PowerShell's `>` as UTF-16."""
    return data.decode(json.detect_encoding(data), "replace")
