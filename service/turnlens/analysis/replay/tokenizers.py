"""Tell which models count the same text differently."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

_CLAUDE = re.compile(r"claude-(?:[a-z]+-)?(\d+)(?:[-.](\d)(?!\d))?")
_FIRST_WITH_NEWER_TOKENIZER = (4, 7)
_FAMILY = re.compile(r"(?:.*/)?([a-z]*)")


class Tokenizer(NamedTuple):
    maker: str
    is_newer: bool = False


@lru_cache(maxsize=256)
def tokenizer_of(model: str | None) -> Tokenizer:
    name = (model or "").lower()
    if claude := _CLAUDE.search(name):
        return Tokenizer("claude", (int(claude[1]), int(claude[2] or 0)) >= _FIRST_WITH_NEWER_TOKENIZER)
    return Tokenizer(_FAMILY.findall(name)[0])
