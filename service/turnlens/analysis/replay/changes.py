"""The changes that a person can ask about."""

from __future__ import annotations

from enum import Enum

from msgspec import Struct

from turnlens.subjects import SubjectKind
from turnlens.wording import SUBJECT_NAMES, Note, Parameters, subject_key


class CacheLifetime(Enum):
    FIVE_MINUTES = "FIVE_MINUTES"
    ONE_HOUR = "ONE_HOUR"


class _Change(Struct, frozen=True, rename="camel", omit_defaults=True):
    """Its fields are those of the API's input."""


class ModelChange(_Change, frozen=True):
    to: str
    subagents_only: bool | None = None
    subagent_type: str | None = None
    only: str | None = None

    def applies_to(self, model: str | None, *, is_subagent: bool, subagent_type: str | None) -> bool:
        if (self.subagents_only or self.subagent_type) and not is_subagent:
            return False
        return self.subagent_type in (None, subagent_type) and (self.only or "").lower() in (model or "").lower()

    @property
    def note(self) -> Note:
        whose = "type" if self.subagent_type else "subagents" if self.subagents_only else "all"
        named = {"to": self.to, "type": self.subagent_type, "only": self.only}
        parameters: Parameters = {name: value for name, value in named.items() if value}
        return Note(f"change.model.{whose}{'.only' if self.only else ''}", parameters)


class SubjectChange(_Change, frozen=True):
    kind: SubjectKind
    name: str
    scale: float
    repository: str | None = None

    @property
    def note(self) -> Note:
        key = subject_key(self.kind, self.name)
        named: Parameters = (
            {"name": SUBJECT_NAMES[key], "nameKey": key} if key in SUBJECT_NAMES else {"name": self.name}
        )
        if not self.scale:
            return Note("change.subject.removed", named)
        return Note("change.subject.scaled", named | {"percent": f"{self.scale * 100:g}"})


class ResultCap(_Change, frozen=True):
    tokens: int
    of: str | None = None

    @property
    def note(self) -> Note:
        parameters: Parameters = {"tokens": f"{self.tokens:,}"}
        return Note("change.cap.of", parameters | {"name": self.of}) if self.of else Note("change.cap", parameters)


class Changes(_Change, frozen=True):
    cache_lifetime: CacheLifetime | None = None
    models: tuple[ModelChange, ...] = ()
    subjects: tuple[SubjectChange, ...] = ()
    caps: tuple[ResultCap, ...] = ()
    compact_at: int | None = None
    summary_tokens: int | None = None

    @property
    def by_name(self) -> set[object]:
        """Those that name a subject, a source of results, a type of subagent or the models to replace."""
        return {
            *self.subjects,
            *(cap for cap in self.caps if cap.of),
            *(each for each in self.models if each.subagent_type or each.only),
        }

    @property
    def notes(self) -> list[Note]:
        notes = [Note(f"change.cache.{self.cache_lifetime.name.lower()}")] if self.cache_lifetime else []
        notes += [change.note for change in self.models]
        notes += [change.note for change in self.subjects]
        notes += [change.note for change in self.caps]
        return [*notes, Note("change.compaction", {"tokens": f"{self.compact_at:,}"})] if self.compact_at else notes
