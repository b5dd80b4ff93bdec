"""File a session's subjects under its repository, so that a file is one subject in all its checkouts."""

from __future__ import annotations

from turnlens.analysis.filing import Filing
from turnlens.analysis.graph import SubjectRecord
from turnlens.store.db.models import SessionRow
from turnlens.store.encode.rows import Rows


def filing_of(session: SessionRow) -> Filing:
    return Filing(session.repository, session.repository_name, session.subfolder)


def filed_key(subject: SubjectRecord, session: SessionRow) -> int:
    """What the ledger and the API know a subject by."""
    return filing_of(session).key_of(subject.kind, subject.name) if subject.in_repository else subject.key


def filed_rows(rows: Rows, filing: Filing) -> Rows:
    if "subject_entries" not in rows or filing.repository is None:
        return rows
    subjects = rows["subjects"].items()
    keys = {no: filing.key_of(kind, name) for no, (kind, name, in_repository) in subjects if in_repository}
    entries = {
        no: (cell_no, subject_no, keys.get(subject_no, key), *rest)
        for no, (cell_no, subject_no, key, *rest) in rows["subject_entries"].items()
    }
    return rows | {"subject_entries": entries}
