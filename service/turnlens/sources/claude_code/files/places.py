"""Where Claude Code and Claude Desktop keep their logs."""

from __future__ import annotations

import os
import sys
from pathlib import Path

from turnlens.sources.listing import matching


def usual_places() -> list[Path]:
    places = [folder / "projects" for folder in _config_folders()]
    places += [folder / "local-agent-mode-sessions" for folder in _desktop_folders()]
    return list(dict.fromkeys(places))


def _config_folders() -> list[Path]:
    configured = os.environ.get("CLAUDE_CONFIG_DIR", "")
    is_one_folder = os.path.isdir(os.path.expanduser(configured))  # A folder's own name may hold a comma.
    names = [configured] if is_one_folder else [name.strip() for name in configured.split(",")]
    folders = [Path(os.path.expanduser(name)) for name in names if name]
    home = Path.home()
    return folders or [home / ".claude", home / ".config" / "claude", _folder("XDG_CONFIG_HOME", ".config") / "claude"]


def _desktop_folders() -> list[Path]:
    system: str = sys.platform
    if system == "darwin":
        return [Path.home() / "Library" / "Application Support" / "Claude"]
    if system == "win32":
        # Windows gives an app from its store a private copy of the roaming folder.
        packaged = matching(_folder("LOCALAPPDATA", "AppData/Local") / "Packages", "Claude_*/LocalCache/Roaming/Claude")
        return [_folder("APPDATA", "AppData/Roaming") / "Claude", *packaged]
    return [_folder("XDG_CONFIG_HOME", ".config") / "Claude"]


def _folder(variable: str, under_home: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / under_home)
