"""A store that lasts for one command."""

from __future__ import annotations

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from turnlens.ingest.pricing.fetched_prices import find_fetched_list
from turnlens.ingest.pricing.prices import price_file_of
from turnlens.settings import Settings


@contextmanager
def scratch_settings() -> Iterator[Settings]:
    """Settings for an empty store in a temporary folder. Of the user's own, only the prices apply."""
    own = Settings.from_environment()
    price_file = price_file_of(own)
    with tempfile.TemporaryDirectory(prefix="turnlens-") as folder:
        if fetched := find_fetched_list(own):
            shutil.copy2(fetched.file, folder)
        yield Settings(Path(folder), price_file=price_file if own.price_file or price_file.exists() else None)
