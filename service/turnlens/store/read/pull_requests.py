"""Which pull request a cell belongs to, in SQL. Work on its branch counts from every session of the repository."""

from __future__ import annotations

import re
from collections.abc import Sequence

from turnlens.analysis.ledger.branches import MAIN_BRANCHES
from turnlens.analysis.text import storable
from turnlens.store.db.ids import session_id_sql
from turnlens.store.db.sql import Where, like_literal

_REPOSITORY_OF = "(SELECT repository FROM sessions WHERE id = {})".format
_ON_ITS_BRANCH = f"""SELECT linked.pull_request FROM cells linked
WHERE linked.branch = cells.branch AND linked.pull_request > '' AND linked.branch NOT IN {MAIN_BRANCHES}
AND {_REPOSITORY_OF(session_id_sql("linked.id"))} = {_REPOSITORY_OF(session_id_sql("cells.id"))}"""
PULL_REQUEST = f"""COALESCE(cells.pull_request,
({_ON_ITS_BRANCH} AND linked.quarter >= cells.quarter ORDER BY linked.quarter, linked.id LIMIT 1),
({_ON_ITS_BRANCH} ORDER BY linked.quarter DESC, linked.id DESC LIMIT 1))"""


def is_in_any(names: Sequence[str]) -> Where:
    """A name is a URL, a number, or a number after its repository and a #."""
    patterns = [_pattern(storable(name).rstrip("/")) for name in names]
    return Where(" OR ".join([f"{PULL_REQUEST} LIKE ? ESCAPE '!'"] * len(patterns)) or "FALSE", tuple(patterns))


def _pattern(name: str) -> str:
    if short := re.fullmatch(r"(?:([^#]*)#)?(\d+)", name):
        return f"%/{like_literal(short[1])}/%/{short[2]}" if short[1] else f"%/{short[2]}"
    return like_literal(name)
