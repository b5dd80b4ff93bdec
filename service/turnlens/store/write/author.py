"""Who changes the store, and which sessions they may change."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.store.db.models import SessionRow
from turnlens.transcript import Problem, TurnlensError


@dataclass(frozen=True, slots=True)
class Author:
    """Who changes the store. Without a name it is whoever runs a command or a server with no login."""

    name: str | None = None
    is_admin: bool = True

    def may_change(self, session: SessionRow) -> bool:
        return self.is_admin or session.uploaded_by == self.name

    def refusal(self, session: SessionRow) -> Problem | None:
        if self.may_change(session):
            return None
        if session.uploaded_by:
            return Problem.of("FORBIDDEN.uploader", uploader=session.uploaded_by, session=session.task_id)
        return Problem.of("FORBIDDEN.admin", session=session.task_id)

    def check_may_change(self, session: SessionRow) -> None:
        if refusal := self.refusal(session):
            raise TurnlensError.from_problem(refusal)
