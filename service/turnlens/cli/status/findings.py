"""What only the log and the price list can tell. They are too slow to read, so another process leaves it in a file."""

from __future__ import annotations

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec

from turnlens.cli.status.given import Billing, Status
from turnlens.status_inbox import FINDINGS_FOLDER
from turnlens.transcript import Value

_LONGEST_STUDY_S = 120  # After this, the process is taken to have died.


class Findings(Value):
    """They are of a session's last call, when it was studied."""

    session_id: str | None
    log_size: int
    rests_until: float
    billing: Billing
    # From each size of prompt on, in rising order: dollars for each token that is written to the cache.
    cold_rates: list[tuple[int, float]] = []
    context_tokens: int = 0
    cached_tokens: int = 0
    largest_name: str | None = None
    largest_tokens: int = 0

    def growth(self, status: Status) -> int | None:
        """What the context has gained since. None unless it still begins as it did, which the cache shows."""
        growth = (status.context_tokens or 0) - self.context_tokens
        return growth if growth == 0 or (growth > 0 and status.cache_read_tokens >= self.cached_tokens) else None

    def cold_cost(self, status: Status) -> float | None:
        """Of a next call that finds nothing in the cache."""
        size = status.cold_tokens or 0
        rates = [rate for least, rate in self.cold_rates if least <= size]
        return rates[-1] * size if rates and self.billing == status.billing else None

    def knows_largest(self, status: Status) -> bool:
        """Nothing that came since can be larger than all that came since."""
        growth = self.growth(status)
        return growth is not None and growth < self.largest_tokens


def file_of(data_dir: Path, status: Status) -> Path:
    return data_dir / FINDINGS_FOLDER / f"{crc32((status.session_id or '').encode()):08x}"


def current_findings(data_dir: Path, status: Status) -> Findings | None:
    """The last findings, which are renewed in the background if they are, or soon will be, out of date."""
    file, findings = file_of(data_dir, status), None
    with suppress(OSError, ValueError, msgspec.DecodeError):
        findings = msgspec.json.decode(file.read_bytes(), type=Findings)
        findings = findings if findings.session_id == status.session_id else None
    with suppress(OSError, ValueError):
        if status.log and status.context_tokens and _needs_study(findings, status, os.path.getsize(status.log)):
            _start_study(file, status)
    return findings


def _needs_study(findings: Findings | None, status: Status, log_size: int) -> bool:
    if findings is None or findings.billing != status.billing:
        return True
    growth = findings.growth(status)
    is_wearing_out = growth is None or growth > findings.largest_tokens / 2
    return is_wearing_out and log_size != findings.log_size and time.time() > findings.rests_until


def _start_study(file: Path, status: Status) -> None:
    """One at a time for each session. It is detached, so that the agent neither waits for it nor kills it."""
    request = file.with_suffix(".request")
    file.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    if request.exists() and time.time() - request.stat().st_mtime > _LONGEST_STUDY_S:
        request.unlink()
    import subprocess  # Most runs never get here.

    with request.open("xb") as opened:
        opened.write(msgspec.json.encode(status))
    subprocess.Popen(
        [sys.executable, "-P", "-m", "turnlens.cli.status.study", request],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
