"""Differences between texts."""

from __future__ import annotations

import difflib

_LONGEST_DIFF_LINES = 20_000  # difflib can take quadratic time.


def unified_diff(before: list[str], after: list[str]) -> str:
    """Of two lists of lines. Very long ones are shown as replaced whole."""
    if len(before) + len(after) > _LONGEST_DIFF_LINES:
        heading = ["--- before", "+++ after", f"@@ -1,{len(before)} +1,{len(after)} @@"]
        return "\n".join([*heading, *(f"-{line}" for line in before), *(f"+{line}" for line in after)])
    return "\n".join(difflib.unified_diff(before, after, "before", "after", lineterm=""))
