"""Mask recognisable credentials, before anything is hashed, indexed or stored."""

from __future__ import annotations

from dataclasses import is_dataclass
from functools import cache
from typing import Any, overload

from turnlens.analysis.privacy.fields import text_fields
from turnlens.analysis.privacy.patterns import find_secrets
from turnlens.analysis.privacy.placeholders import MASK
from turnlens.transcript import Execution, MessagePool, ModelCall, Part, PartKind, Problem, ToolCall, Transcript, Turn
from turnlens.wording import Note

# Every text field of a transcript is masked, except these ids, by which records are matched and found again.
NEVER_MASKED: dict[type, set[str]] = {
    Transcript: {"record_ids", "task_id", "forked_from"},
    Execution: {"key", "agent_id"},
    Turn: {"key"},
    ModelCall: {"response_id"},
    ToolCall: {"call_id"},
    Problem: {"code", "template"},
    Note: {"template"},
}


class Masker:
    """Masks texts, and remembers the different credentials that it met."""

    def __init__(self) -> None:
        self.secrets: set[bytes] = set()

    @overload
    def mask(self, text: str) -> str: ...
    @overload
    def mask(self, text: str | None) -> str | None: ...
    def mask(self, text: str | None) -> str | None:
        if not text:
            return text
        data = text.encode(errors="replace")
        # A mask changes what its neighbours look like, so look again until nothing is left.
        while (masked := self._mask_once(data)) is not None:
            data, text = masked, masked.decode()
        return text

    def _mask_once(self, data: bytes) -> bytes | None:
        """None if there is nothing to mask."""
        kept, position = [], 0
        for secret in find_secrets(data):
            self.secrets.add(secret.value)
            for start, end in secret.spans:
                kept.append(data[position:start])
                position = end
        return MASK.encode().join([*kept, data[position:]]) if kept else None


def mask_secrets(transcript: Transcript) -> int:
    """Mask in place, and return how many different credentials there were."""
    masker = Masker()
    _Walk(masker).mask_all(transcript)
    return len(masker.secrets)


class _Walk:
    """Visits each object of a transcript once, without recursion, since chains of messages can be long."""

    def __init__(self, masker: Masker) -> None:
        self._mask = cache(masker.mask)  # Names and prompts repeat a great deal.
        self._pending: list[Any] = []

    def mask_all(self, transcript: Transcript) -> None:
        pending, seen = self._pending, set()
        pending.append(transcript)
        while pending:
            owner = pending.pop()
            if id(owner) in seen:
                continue
            seen.add(id(owner))
            kind: type = type(owner)
            is_image = kind is Part and owner.kind is PartKind.IMAGE
            for name in _IMAGE_FIELDS if is_image else _fields_to_mask(kind):
                if value := getattr(owner, name):
                    masked = self._mask(value) if type(value) is str else self._masked(value)
                    if masked is not value:
                        object.__setattr__(owner, name, masked)  # Some classes are frozen.

    def _masked(self, value: Any) -> Any:
        """`value` with its text masked. An object with fields is returned as it is, and visited later."""
        kind: type = type(value)
        if kind is list:
            value[:] = map(self._masked, value)
        elif _has_fields(kind):
            self._pending.append(value)
        elif kind is str:
            return self._mask(value)
        elif isinstance(value, dict):
            return {self._masked(key): self._masked(each) for key, each in value.items()}
        elif isinstance(value, tuple | set | frozenset):
            return getattr(kind, "_make", kind)(map(self._masked, value))  # A named tuple is built by `_make`.
        return value


@cache
def _has_fields(kind: type) -> bool:
    return is_dataclass(kind) or kind is MessagePool


@cache
def _fields_to_mask(kind: type) -> list[str]:
    if kind is MessagePool:
        return [name for name in vars(MessagePool()) if name != "positions"]  # That one only indexes the same messages.
    return [field.name for field in text_fields(kind) if field.name not in NEVER_MASKED.get(kind, ())]


_IMAGE_FIELDS = [name for name in _fields_to_mask(Part) if name != "text"]  # A mask would corrupt the base64.
