"""Short names for folders, which the web client and the commands share."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection


def endings(path: str) -> list[str]:
    """The folder's name, then that name with one more parent each time."""
    parts = [part for part in re.split(r"[/\\]", path) if part]
    return ["/".join(parts[-length:]) for length in range(1, len(parts) + 1)]


def short_names(paths: Collection[str]) -> dict[str, str]:
    """For each path, its shortest ending that no other path has and that is not just a number, or else the path."""
    uses = Counter(ending for path in paths for ending in endings(path) if not ending.isdigit())
    return {path: next((ending for ending in endings(path) if uses[ending] == 1), path) for path in paths}
