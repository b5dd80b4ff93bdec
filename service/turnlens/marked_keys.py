"""The key of a call whose id may also name a different call in another session, as a gateway's can.

A mark before the id tells the two apart. Within one session the id is enough, so a turn's public id has no mark.
"""

from __future__ import annotations

import hashlib
import re

_MARK_DIGITS = 16
_MARK = re.compile(rf"\A~[0-9a-f]{{{_MARK_DIGITS}}}:")


def with_mark(logged_id: str, distinguishing_text: str) -> str:
    return f"~{hashlib.sha256(distinguishing_text.encode()).hexdigest()[:_MARK_DIGITS]}:{logged_id}"


def without_mark(key: str) -> str:
    return _MARK.sub("", key)
