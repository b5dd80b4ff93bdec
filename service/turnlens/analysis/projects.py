"""One name for a project's folder. Windows programs write its drive letter in either case, or after a prefix."""

from __future__ import annotations

_LONG_PATH = "\\\\?\\"


def project_name(folder: str | None) -> str | None:
    if folder and folder.startswith(_LONG_PATH):
        folder = folder.removeprefix(_LONG_PATH).replace("UNC\\", "\\\\", folder[4:8] == "UNC\\")
    if folder and folder[1:2] == ":" and folder[0].isascii():
        return folder[0].upper() + folder[1:]
    return folder
