"""A version for a skill that states none, so that an edited skill can be told from its earlier self."""

from __future__ import annotations

import re
from hashlib import sha256

# What agents add to a skill's own text: where it lies, which files lie beside it, and what it was passed.
_ADDITIONS = re.compile(
    r"^Base directory for this skill.*$|^<skill_files>$(?s:.*)|^ARGUMENTS: (?s:.*)",
    re.MULTILINE,
)
_HEADING = re.compile(r"^#{1,2} ", re.MULTILINE)


def version_of_body(body: str, arguments: str | None = None) -> str:
    """Derive a version from a skill's text. Its folder and its arguments make no difference."""
    return f"body-{_digest(_own_text(body, arguments))[:7]}"


def sections_of_body(body: str, arguments: str | None) -> str:
    """A short digest of what stands under each heading. Across uses, they show which parts are live output."""
    sections = _HEADING.split(_own_text(body, arguments))
    return " ".join(_digest(section)[:4] for section in sections if section.strip())


def _own_text(body: str, arguments: str | None) -> str:
    own_text = _ADDITIONS.sub("", body)
    if arguments and "\nARGUMENTS: " not in body:  # They were put in place of a variable.
        own_text = re.sub(rf"(?<!\w){re.escape(arguments)}(?!\w)", "", own_text)
    return own_text


def _digest(text: str) -> str:
    return sha256(" ".join(text.split()).encode()).hexdigest()
