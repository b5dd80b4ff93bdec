"""The kind of a tool's failure, read from its message where the log does not say."""

from __future__ import annotations

import re2

from turnlens.transcript import ToolErrorKind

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


def error_kind(message: str) -> ToolErrorKind:
    ends = f"{message[:_END_LENGTH]}\n{message[-_END_LENGTH:]}".encode(errors="replace")
    return next((kind for kind, pattern in _PATTERNS.items() if pattern.search(ends)), ToolErrorKind.OTHER)
