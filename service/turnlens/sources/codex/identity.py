"""Give each record an id that survives a fork's copying, a migration, and damage to other lines.

Line numbers and timestamps survive none of these. So an id is made of the record's exchange and what the record says.
"""

from __future__ import annotations

import re

from xxhash import xxh3_64_hexdigest

from turnlens.sources.common.fields import Json, mapping, mappings

_UUID_7 = re.compile(r"([0-9a-f]{8}-[0-9a-f]{4})-7")


class RecordIds:
    def __init__(self, thread_id: str) -> None:
        self._thread_id = self._scope = thread_id
        self._seen: dict[str, int] = {}

    def enter_thread(self, thread_id: str) -> None:
        """A fork copies its original's header too, so its copies get the ids that they have there."""
        self._thread_id = self._scope = thread_id

    def enter_exchange(self, turn_id: str) -> None:
        self._scope = turn_id if time_of(turn_id) else f"{self._thread_id} {turn_id}"

    def next(self, digest: str) -> str:
        name = xxh3_64_hexdigest(f"{self._scope} {digest}".encode())
        number = self._seen[name] = self._seen.get(name, 0) + 1
        return f"{name}-{number}"


def digest_of_item(item: Json) -> str:
    """The same for an item and its copies, whichever fields a release adds."""
    pieces = [f"{item.get('type')} {item.get('role')} {item.get('call_id')}"]
    blocks = [item]
    for name in ("content", "summary"):
        if listed := item.get(name):
            blocks += mappings(listed)
    for block in blocks:
        said = block.get("text") or block.get("encrypted_content") or block.get("image_url")
        if isinstance(said, str):
            pieces.append(said)
    return xxh3_64_hexdigest("".join(pieces).encode())


def digest_of_event(kind: str, payload: Json) -> str:
    if kind == "token_count":
        info = mapping(payload.get("info"))
        total, last = mapping(info.get("total_token_usage")), mapping(info.get("last_token_usage"))
        return f"{kind} [{total.get('total_tokens')!r}, {last.get('total_tokens')!r}]"
    return f"{kind} {payload.get('response_id') or payload.get('call_id') or mapping(payload.get('item')).get('id')}"


def time_of(uuid: str) -> str | None:
    """The part of a version 7 UUID that sorts by time. `None` for any other id."""
    found = _UUID_7.match(uuid)
    return found[1] if found else None
