"""Codex: the rollout files in its home folder."""

from turnlens.sources.adapter import Adapter
from turnlens.sources.codex.adapter import CodexAdapter

ADAPTER: Adapter = CodexAdapter()
