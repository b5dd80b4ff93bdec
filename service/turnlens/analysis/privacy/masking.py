"""Mask recognisable credentials, before anything is hashed, indexed or stored."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import is_dataclass
from functools import cache
from itertools import chain
from operator import attrgetter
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


def mask_secrets(transcript: Transcript, masker: Masker | None = None, new: Iterable[object] | None = None) -> int:
    """Mask in place, and return how many different credentials the masker has met.

    If the transcript was masked before, `new` is the turns and messages that it has gained since.
    """
    masker = masker or Masker()
    _Walk(masker, skipped=[] if new is None else [transcript.root]).mask_all([transcript, *(new or ())])
    return len(masker.secrets)


class _Walk:
    """Visits each object of a transcript once. It takes one field of many objects at a time, which is far quicker."""

    def __init__(self, masker: Masker, skipped: list[object]) -> None:
        self._mask = cache(masker.mask)  # Names and prompts repeat a great deal.
        self._pending: list[Any] = []
        self._seen = set(map(id, skipped))

    def mask_all(self, roots: list[object]) -> None:
        self._pending += roots
        while self._pending:
            by_id = dict(zip(map(id, self._pending), self._pending, strict=True))
            by_kind: defaultdict[type, list[Any]] = defaultdict(list)
            for identity, owner in by_id.items():
                if identity not in self._seen:
                    by_kind[type(owner)].append(owner)
            self._seen.update(by_id)
            self._pending = []
            for kind, owners in by_kind.items():
                for name in _fields_to_mask(kind):
                    is_content = kind is Part and name == "text"
                    self._mask_field(_without_images(owners) if is_content else owners, name)

    def _mask_field(self, owners: list[Any], name: str) -> None:
        values = list(filter(None, map(attrgetter(name), owners)))
        kinds = set(map(type, values))
        if kinds == {list}:
            values = list(chain.from_iterable(values))
            kinds = set(map(type, values))
        if all(map(_has_fields, kinds)):
            self._pending += values
        elif kinds != {str} or any(self._mask(text) != text for text in set(values)):
            for owner in owners:
                object.__setattr__(owner, name, self._masked(getattr(owner, name)))  # Some classes are frozen.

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


def _without_images(parts: list[Part]) -> list[Part]:
    """A mask would corrupt their base64."""
    image = PartKind.IMAGE
    return [part for part in parts if part.kind is not image]
