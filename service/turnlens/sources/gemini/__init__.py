"""Gemini CLI: the chats under its `tmp` folder, as JSON Lines or, up to release 0.36, as one JSON document."""

from turnlens.sources.adapter import Adapter
from turnlens.sources.gemini.adapter import GeminiAdapter

ADAPTER: Adapter = GeminiAdapter()
