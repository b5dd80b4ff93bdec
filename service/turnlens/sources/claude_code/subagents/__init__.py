"""Work out which tool call started which subagent, and how each one ended.

A *launch* is a tool call that starts a subagent. A *trace* is the subagent's own thread.
"""

from turnlens.sources.claude_code.subagents.launches import find_launches
from turnlens.sources.claude_code.subagents.pairing import match_by_content
from turnlens.sources.claude_code.subagents.tree import add_dispatches

__all__ = ["add_dispatches", "find_launches", "match_by_content"]
