"""Kun: the threads, subagent runs and request records in its data folder."""

from turnlens.sources.adapter import Adapter
from turnlens.sources.kun.adapter import KunAdapter

ADAPTER: Adapter = KunAdapter()
