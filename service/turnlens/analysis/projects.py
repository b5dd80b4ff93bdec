"""One name for a project's folder. Windows programs write its drive letter in either case."""

from __future__ import annotations


def project_name(folder: str | None) -> str | None:
    if folder and folder[1:2] == ":" and folder[0].isascii():
        return folder[0].upper() + folder[1:]
    return folder
