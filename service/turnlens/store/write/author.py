"""Who changes the store, and which sessions they may change."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.store.db.models import SessionRow
from turnlens.transcript import TurnlensError


@dataclass(frozen=True, slots=True)
class Author:
    """Who changes the store. Without a name it is whoever runs a command or a server with no login."""

    name: str | None = None
    is_admin: bool = True

    def may_change(self, session: SessionRow) -> bool:
        return self.is_admin or session.uploaded_by == self.name

    def check_may_change(self, session: SessionRow) -> None:
        if not self.may_change(session):
            owner = f"{session.uploaded_by}, who uploaded it, or " if session.uploaded_by else ""
            raise TurnlensError("FORBIDDEN", f"Only {owner}an admin may replace or delete session {session.task_id}.")
