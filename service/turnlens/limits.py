"""Bounds on what one upload or request may ask for. Each is set well above real use; docs/security.md lists them."""

from __future__ import annotations

from turnlens.transcript import TurnlensError

MAX_UPLOAD_BYTES = 2 * 2**30
MAX_UPLOAD_FILES = 10_000
MAX_ZIP_BYTES = 8 * 2**30
MAX_ZIP_ENTRIES = 100_000
MAX_SESSION_ROWS = 2**24  # In any one table. Stored ids are made from it, so it can never change.
MAX_ZIP_INDEX_BYTES = 64 * 2**20
MAX_ROLLOUT_TEXT_BYTES = 2**30  # In one Codex session. What a compaction repeats counts once.
MAX_ROLLOUT_IMAGE_BYTES = 128 * 2**20
MAX_NAME_BYTES = 255
MAX_PATH_DEPTH = 64
MAX_BODY_SILENCE_S = 60

MAX_QUERY_BYTES = 2**20
MAX_QUERY_LENGTH = 100_000
MAX_QUERY_TOKENS = 10_000
MAX_QUERY_NESTING = 64
MAX_QUERY_DEPTH = 15
MAX_QUERY_ALIASES = 100
MAX_QUERY_FIELDS = 2000
MAX_PAGE_SIZE = 500
MAX_FILTER_ITEMS = 500
MAX_SEARCH_LENGTH = 500
MAX_RANKED_CANDIDATES = 500

MAX_REQUEST_ROWS = 50_000
MAX_REQUEST_VALUES = 500_000
MAX_INTROSPECTION_VALUES = 100_000
MAX_REQUEST_SESSION_ROWS = 250_000
MAX_REQUEST_REPLAYED_CALLS = 2_000_000  # A call counts once for each set of changes.
MAX_REQUEST_TEXT_BYTES = 128 * 2**20
MAX_ANSWER_BYTES = 128 * 2**20


class LimitExceeded(TurnlensError):
    def __init__(self, message: str) -> None:
        super().__init__("LIMIT_EXCEEDED", message)


def check_search_length(text: str) -> None:
    if len(text) > MAX_SEARCH_LENGTH:
        raise LimitExceeded(f"The limit for a search is {MAX_SEARCH_LENGTH} characters.")
