"""What a folder on this computer says of its repository. Git's files are read, and git is never run."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from turnlens.remotes import remote_name
from turnlens.transcript import Transcript

_REMOTE = re.compile(r'^\s*\[remote "(.*)"\][^\[]*?^\s*url\s*=\s*"?([^"\n]+)', re.MULTILINE)
_LARGEST_FILE = 2**20


def add_checkout(transcript: Transcript) -> None:
    """What the log says comes first, since the folder may have been put to another use."""
    project = Path(transcript.project or "")
    with suppress(OSError, ValueError):
        if not _is_local(project) or not project.is_dir():
            return
        # A repository of dotfiles at home is not that of every folder below it.
        folders = (each for each in (project, *project.parents) if each == project or each != Path.home())
        if top := next((each for each in folders if (each / ".git").exists()), None):
            data = _git_folder(top)
            remotes = dict(_REMOTE.findall(_text_of(data / "config")))
            url = remotes.get("origin") or next(iter(remotes.values()), None)
            transcript.checkout = str(top)
            transcript.remote = transcript.remote or remote_name(url and url.strip()) or remote_name(str(data))


def keep_checkout(transcript: Transcript, stored_columns: Mapping[str, Any]) -> None:
    """The folder may have gone since the session was stored, as worktrees do."""
    transcript.remote = transcript.remote or stored_columns["remote"]
    transcript.checkout = transcript.checkout or stored_columns["checkout"]


def _git_folder(top: Path) -> Path:
    """A worktree's `.git` is a file that leads to the data which all of them share."""
    own = top / (_text_of(top / ".git").removeprefix("gitdir:").strip() or ".git")
    return (own / _text_of(own / "commondir").strip()).resolve() if _is_local(own) else top


def _is_local(path: Path) -> bool:
    """A log can name any path, and to look at a network share is to call its host."""
    return path.is_absolute() and not path.as_posix().startswith(("//", "/net/"))


def _text_of(file: Path) -> str:
    is_readable = _is_local(file) and file.is_file() and file.stat().st_size < _LARGEST_FILE
    return file.read_text("utf-8-sig") if is_readable else ""
