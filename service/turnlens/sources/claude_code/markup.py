"""The tags that Claude Code wraps around text in user messages."""

from __future__ import annotations

_AROUND_PROMPTS = ("system-reminder", "ide_opened_file", "ide_selection", "ide_diagnostics")


def tagged(source: str, tag: str, *, outermost: bool = False) -> str | None:
    """Read the text inside the first such tag. Nothing in it is escaped, so pass `outermost` for free text."""
    _, opened, rest = source.partition(f"<{tag}>")
    inside, closed, _ = rest.rpartition(f"</{tag}>") if outermost else rest.partition(f"</{tag}>")
    return inside.strip() if opened and closed else None


def unwrapped(source: str) -> str:
    """The text of a reminder, which is sent with or without its tags."""
    source = source.strip()
    if source.startswith("<system-reminder>") and source.endswith("</system-reminder>"):
        return source.removeprefix("<system-reminder>").removesuffix("</system-reminder>").strip()
    return source


def without_injections(source: str) -> str:
    for tag in _AROUND_PROMPTS:
        if f"<{tag}>" in source:
            first, *others = source.split(f"<{tag}>")
            pieces = (piece.partition(f"</{tag}>") for piece in others)
            source = first + "".join(after if closed else f"<{tag}>{inside}" for inside, closed, after in pieces)
    return source.strip()


def command_of(source: str) -> tuple[str, str | None]:
    """A slash command's name, without the slash, and its arguments."""
    name = tagged(source, "command-name") or tagged(source, "command-message") or ""
    return name.removeprefix("/"), tagged(source, "command-args", outermost=True) or None
