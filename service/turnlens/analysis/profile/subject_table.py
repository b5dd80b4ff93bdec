"""Name and number a session's subjects."""

from __future__ import annotations

from turnlens.analysis.graph import SessionGraph, SessionRecord, SubjectRecord
from turnlens.analysis.identity import derive_id
from turnlens.analysis.profile.repositories import FileNames, is_whole_path
from turnlens.analysis.text import storable
from turnlens.subjects import Subject, SubjectKind

UNTYPED_SUBAGENT = "unknown"
WITHHELD_NAME = "[name not kept]"

_PATH_KINDS = (SubjectKind.FILE, SubjectKind.INSTRUCTIONS)


class SubjectTable:
    """Numbers subjects as they are met."""

    def __init__(self, session: SessionRecord) -> None:
        self.records: list[SubjectRecord] = []
        self._repository = session.folder
        self._file_names = FileNames(session.project)
        self._numbers: dict[Subject, int] = {}  # By the name in the log, and by the name that is stored.

    def number(self, subject: Subject) -> int:
        no = self._numbers.get(subject)
        if no is None:
            no = self._numbers[subject] = self._number_of_new(subject)
        return no

    def keep_first(self, count: int) -> None:
        del self.records[count:]
        self._numbers = {subject: no for subject, no in self._numbers.items() if no < count}

    def _number_of_new(self, subject: Subject) -> int:
        kind, name = subject
        if name.startswith(WITHHELD_NAME):  # See `stored_subject`.
            self.records.append(subject_record(Subject(kind, WITHHELD_NAME), None))
            return len(self.records) - 1
        named = Subject(kind, storable(self._file_names.name(name) if kind in _PATH_KINDS else name))
        if named not in self._numbers:
            self._numbers[named] = len(self.records)
            self.records.append(subject_record(named, self._repository))
        return self._numbers[named]


def subject_record(subject: Subject, repository: str | None) -> SubjectRecord:
    """Two repositories' `README.md` are two subjects. A file outside any is one, whichever session reads it."""
    in_repository = repository is not None and subject.kind in _PATH_KINDS and not is_whole_path(subject.name)
    return SubjectRecord(subject_key(subject, repository if in_repository else None), *subject, in_repository)


def stored_subject(graph: SessionGraph, no: int) -> Subject:
    """The subject that a record stands for. Those whose names were withheld are told apart by their numbers."""
    record = graph.subjects[no]
    return Subject(SubjectKind(record.kind), f"{record.name} {no}" if record.name == WITHHELD_NAME else record.name)


def subject_key(subject: Subject, repository: str | None = None) -> int:
    return derive_id(*subject, repository or "")
