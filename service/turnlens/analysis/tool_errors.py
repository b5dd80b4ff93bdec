"""What kind a tool's error is, and whether it is a refusal, read from its message where the log does not say."""

from __future__ import annotations

import re2

from turnlens.analysis.text import PREVIEW_LENGTH, storable
from turnlens.transcript import ToolErrorKind
from turnlens.unicode import valid_unicode

_SIGNS = {
    ToolErrorKind.PERMISSION: r"permission (denied|to use|for this)|requested permission|not permitted"
    r"|access (is )?denied|\bE(ACCES|PERM)\b|want to proceed|\buser (rejected|denied|declined)"
    r"|(was|been|is) (rejected|denied|blocked)\b|requires? approval|prevents you from using"
    r"|\b40[13]\b[ :]*(unauthori[sz]ed|forbidden)|(status code|HTTP) 40[13]\b",
    ToolErrorKind.TIMEOUT: r"\btimed out\b|\btimeout(error| of| after| exceeded)|exceed\w+ timeout|ETIMEDOUT"
    r"|deadline exceeded",
    ToolErrorKind.FORMAT: r"validation ?error|invalid (input|argument|param|json|tool)|required parameter"
    r"|no such tool|unknown tool|unavailable tool",
    ToolErrorKind.SERVER: r"(status code|HTTP|error)[: ]+5\d\d\b|internal server error|service unavailable"
    r"|bad gateway|overloaded|\bECONN(REFUSED|RESET)\b|connection (refused|reset|closed)|MCP error",
}
_PATTERNS = {kind: re2.compile(f"(?i){pattern}".encode()) for kind, pattern in _SIGNS.items()}
# A failure is announced at either end. The middle is the command's own output, which may mention anything.
_END_LENGTH = 300
# What the agents tell the model when the person refuses a call or stops it. A command's output may quote them.
_REFUSAL = re2.compile(
    rb"\A(The user doesn't want to|\[Request interrupted by user"  # Claude Code
    rb"|Permission for this tool use was denied\. The tool use was rejected"  # The same, in a subagent
    rb"|(Error: )?The user (rejected permission|dismissed)|Tool execution (aborted|interrupted)"  # opencode
    rb"|\[Operation Cancelled\]"  # Gemini CLI
    rb"|(Wall time: .*\n)?aborted by user|(exec command|patch) rejected by user)"  # Codex
    rb"|(Rejected\(\W*|Script error:\n)[\w ]*rejected by user\W*\z"
)
_FRAMING = re2.compile(
    r"(?m)</?tool_use_error>|\x1b\[[0-9;]*[A-Za-z]|[ \t]+\(?\d+\.\d+m?s\)?$"  # Colours, and how long a test took.
    r"|\A(?s:(Command|Chunk ID|Exit code|Wall time):.*?\nOutput:)|\AExit code \d+$"
)
_TELLING_LINE = re2.compile(
    r"(?m)^.*(\b(FAIL(ED)?|ERROR|[Ff]atal|panic)\b|\w(Error|Exception):|\b[Ee]rror(:|\[| TS)|\S:\d+:\d+: ).*"
)
_SEARCHED_LENGTH = 20_000


def failure_line(message: str) -> str | None:
    """The first line that reports an error, or else the first. It is the same each time that the same goes wrong."""
    said = _FRAMING.sub("", valid_unicode(message[:_SEARCHED_LENGTH])).strip()
    telling = _TELLING_LINE.search(said)
    return storable(" ".join((telling[0] if telling else said.partition("\n")[0]).split()), PREVIEW_LENGTH) or None


def error_kind(message: str) -> ToolErrorKind:
    ends = _ends_of(message)
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(ends)), ToolErrorKind.OTHER)


def is_refusal(message: str) -> bool:
    return _REFUSAL.search(_ends_of(message)) is not None


def _ends_of(message: str) -> bytes:
    return f"{message[:_END_LENGTH]}\n{message[-_END_LENGTH:]}".encode()
