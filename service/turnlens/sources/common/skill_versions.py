"""A version for a skill that states none, so that an edited skill can be told from its earlier self."""

from __future__ import annotations

import re
from hashlib import sha256

# What agents add to a skill's own text: where it lies, which files lie beside it, and what it was passed.
_ADDITIONS = re.compile(
    r"^Base directory for this skill.*$|^<skill_files>$(?s:.*)|^ARGUMENTS: (?s:.*)",
    re.MULTILINE,
)


def version_of_body(body: str, arguments: str | None = None) -> str:
    """Derive a version from a skill's text. Its folder and its arguments make no difference."""
    own_text = _ADDITIONS.sub("", body)
    if arguments and "\nARGUMENTS: " not in body:  # They were put in place of a variable.
        own_text = re.sub(rf"(?<!\w){re.escape(arguments)}(?!\w)", "", own_text)
    words = " ".join(own_text.split())
    return f"body-{sha256(words.encode(errors='replace')).hexdigest()[:7]}"
