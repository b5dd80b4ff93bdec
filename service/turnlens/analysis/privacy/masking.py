"""Mask recognisable credentials."""

from __future__ import annotations

from typing import overload

from turnlens.analysis.privacy.patterns import find_secrets
from turnlens.unicode import valid_unicode


class Masker:
    """Masks texts, and remembers the different credentials that it met."""

    def __init__(self, masked_earlier: int = 0) -> None:
        self.masked_earlier = masked_earlier
        self.secrets: set[bytes] = set()

    @property
    def count(self) -> int:
        return self.masked_earlier + len(self.secrets)

    @overload
    def mask(self, text: str) -> str: ...
    @overload
    def mask(self, text: str | None) -> str | None: ...
    def mask(self, text: str | None) -> str | None:
        if not text:
            return text
        data = valid_unicode(text).encode()
        # A mask changes what its neighbours look like, so look again until nothing is left.
        while (masked := self._mask_once(data)) is not None:
            data, text = masked, masked.decode()
        return text

    def _mask_once(self, data: bytes) -> bytes | None:
        """None if there is nothing to mask."""
        kept: list[bytes] = []
        position = 0
        for secret in find_secrets(data):
            self.secrets.add(secret.value)
            for start, end in secret.spans:
                kept += data[position:start], secret.mask
                position = end
        return b"".join([*kept, data[position:]]) if kept else None
