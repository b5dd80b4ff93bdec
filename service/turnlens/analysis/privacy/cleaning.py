"""Make a transcript fit to store, before anything is hashed or indexed: mask its credentials, and bound its names."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any

from msgspec import Struct, structs

from turnlens.analysis.privacy.fields import has_fields, text_fields
from turnlens.analysis.privacy.masking import Masker
from turnlens.analysis.text import NOTE_LENGTH, storable
from turnlens.transcript import MessagePool, Part, PartKind, Transcript

Cleaner = Callable[[str], str]

# Every text field is masked, except these ids, by which records are matched and found again.
NEVER_MASKED = {"task_id", "forked_from", "key", "agent_id", "response_id", "call_id", "code", "template"}
# Every text field is cut to the length of a name, except these, by their class and their name.
_LONG = {"Turn.typed", "ModelCall.error", "Attempt.error", "SkillEvent.arguments", "Transcript.project"}
_LONG |= {"Transcript.checkout", "Problem.message", "Problem.parameters"}
_BODIES = {"Part.text", "Dispatch.prompt", "Dispatch.response", "ToolCall.arguments", "Request.options", "Action.edits"}
_BODIES |= {"ToolCall.patch"}


def clean(transcript: Transcript, masker: Masker | None, new: Iterable[object] | None = None) -> None:
    """Clean it in place. If it was cleaned before, `new` is the turns and messages that it has gained since."""
    _Walk(masker, skipped=[] if new is None else [transcript.root]).clean_all([transcript, *(new or ())])


class _Walk:
    """Visits each object of a transcript once. It takes one field of many objects at a time, which is far quicker."""

    def __init__(self, masker: Masker | None, skipped: list[object]) -> None:
        self._mask: Cleaner = cache(masker.mask) if masker else lambda text: text  # Names and prompts repeat.
        self._pending: list[Any] = []
        self._seen = set(map(id, skipped))

    def clean_all(self, roots: list[object]) -> None:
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
                for name in ["messages"] if kind is MessagePool else text_fields(kind):
                    if name != "record_ids":  # They are only ever hashed.
                        chosen = _without_images(owners) if kind is Part and name == "text" else owners
                        self._clean_field(chosen, name, self._cleaner(f"{kind.__name__}.{name}", name))

    def _cleaner(self, place: str, name: str) -> Cleaner:
        if place in _BODIES:
            return self._mask
        if name in NEVER_MASKED:
            return storable
        if place in _LONG:
            return lambda text: storable(self._mask(text), NOTE_LENGTH)
        return lambda text: storable(self._mask(text))

    def _clean_field(self, owners: list[Any], name: str, cleaner: Cleaner) -> None:
        values = list(filter(None, map(attrgetter(name), owners)))
        kinds = set(map(type, values))
        if kinds == {list}:
            values = list(chain.from_iterable(values))
            kinds = set(map(type, values))
        if all(map(_is_visited, kinds)):
            self._pending += values
        elif kinds != {str} or any(cleaner(text) != text for text in set(values)):
            for owner in owners:  # Some classes are frozen.
                assign = structs.force_setattr if isinstance(owner, Struct) else object.__setattr__
                assign(owner, name, self._cleaned(getattr(owner, name), cleaner))

    def _cleaned(self, value: Any, cleaner: Cleaner) -> Any:
        """`value` with its text cleaned. An object with fields is returned as it is, and visited later."""
        kind: type = type(value)
        if kind is list:
            value[:] = [self._cleaned(each, cleaner) for each in value]
        elif _is_visited(kind):
            self._pending.append(value)
        elif kind is str:
            return cleaner(value)
        elif isinstance(value, dict):
            return {self._cleaned(key, cleaner): self._cleaned(each, cleaner) for key, each in value.items()}
        elif isinstance(value, tuple | set | frozenset):  # A named tuple is built by `_make`.
            return getattr(kind, "_make", kind)(self._cleaned(each, cleaner) for each in value)
        return value


def _is_visited(kind: type) -> bool:
    return kind is MessagePool or has_fields(kind)


def _without_images(parts: list[Part]) -> list[Part]:
    """A mask would corrupt their base64."""
    image = PartKind.IMAGE
    return [part for part in parts if part.kind is not image]
