"""The URI by which SQLite opens a file. The store and the sources both need it."""

from __future__ import annotations

import os
from pathlib import PurePath
from urllib.parse import quote


def sqlite_uri(file: PurePath, options: str) -> str:
    """The URI of `file` with options such as `mode=ro`.

    Separators are escaped too. `Path.as_uri` would make a Windows share's server the host, which SQLite refuses.
    """
    return f"file:{quote(os.fsencode(file), safe='')}?{options}"
