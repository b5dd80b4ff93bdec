"""Claude Code's JSON Lines logs, from 1.0 on. docs/sources/claude-code.md describes them."""

from turnlens.sources.claude_code.adapter import ClaudeCodeAdapter

ADAPTER = ClaudeCodeAdapter()
