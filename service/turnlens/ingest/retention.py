"""What an import keeps of a session, and how to tell that importing it again would change nothing."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.analysis.version import ANALYSIS_VERSION
from turnlens.sources.adapter import SessionRef
from turnlens.sources.registry import adapter_for


@dataclass(frozen=True, slots=True)
class Retention:
    keep_secrets: bool = False
    metadata_only: bool = False


def fingerprint(session: SessionRef, retention: Retention) -> str:
    """A digest of what an import depends on. While it stays the same, importing again would change nothing."""
    versions = f"{ANALYSIS_VERSION}.{adapter_for(session.source).version}"
    return f"{session.source}:{versions}:{retention.keep_secrets:d}{retention.metadata_only:d}:{session.fingerprint}"
