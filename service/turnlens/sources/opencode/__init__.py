"""opencode: its SQLite database, in both generations, and the files that its export commands write."""

from turnlens.sources.adapter import Adapter
from turnlens.sources.opencode.adapter import OpencodeAdapter

ADAPTER: Adapter = OpencodeAdapter()
