"""What an import keeps of a session. Whether its text is kept belongs to the session, until a person changes that."""

from __future__ import annotations

from dataclasses import dataclass, replace

from turnlens.transcript import TurnlensError


@dataclass(frozen=True, slots=True)
class Retention:
    keep_secrets: bool = False
    metadata_only: bool = False  # Store no text. That alone never removes any.
    remove_text: bool = False  # Store no text, and remove what is stored.
    add_text: bool = False  # Store the text even of a session that is metadata only.

    def __post_init__(self) -> None:
        if self.add_text and (self.metadata_only or self.remove_text):
            raise TurnlensError("BAD_ARGUMENT", "Text cannot be both added and left out. Ask for one of the two.")

    def unattended(self) -> Retention:
        """For a watcher, which never changes what a stored session keeps."""
        return replace(self, metadata_only=self.metadata_only or self.remove_text, remove_text=False, add_text=False)

    def drops_text(self, is_metadata_only: bool) -> bool:
        """Whether the import stores no text, given whether the session is metadata only now."""
        return self.metadata_only or self.remove_text or (is_metadata_only and not self.add_text)

    def check_may_remove_text(self, task_id: str) -> None:
        if not self.remove_text:
            raise TurnlensError.of("WOULD_REMOVE_TEXT", session=task_id)
