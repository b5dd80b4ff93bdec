"""Find the extent of a PEM private key, whatever stands around its lines: file names, numbers, quotes or comments."""

from __future__ import annotations

import re
from itertools import groupby

from turnlens.analysis.privacy.placeholders import MASK, reads_as_words

_LABEL = r" [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
_FIRST_BYTES = (
    r"MII[A-Za-z0-9+/]{2}[AQgw]IBA(?:AK[BC]|DANBgkqhkiG9w0BAQEFAAS)",  # RSA, as PKCS #1 and PKCS #8
    r"MHcCAQEEI|MIGHAgEAMBMGByqGSM49|MC4CAQAwBQYDK2V|b3BlbnNzaC1rZXktdjE",  # P-256 in both ways, Ed25519, OpenSSH
    r"LS0tLS1CRUdJTiB(?:QUklWQVRF|SU0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NI)",  # A whole PEM file in base64
)
# What gives a key away: either of the lines around it, or how its own base64 begins.
SIGN = "|".join((f"-----(?:BEGIN|END){_LABEL}", *_FIRST_BYTES))

Span = tuple[int, int]

_SHORTEST_LINE, _WHOLE_LINE = 16, 64
_LONGEST_KEY = 16_384
_LONGEST_GAP = 400  # Room for a long path before each line, or for an encrypted key's own headers.
_PIECE = re.compile(
    "|".join(
        (
            rf"(?P<footer>-----END{_LABEL})",
            rf"(?P<stop>-----(?:BEGIN|END) |{re.escape(MASK)})",
            r"(?P<base64>(?:[A-Za-z0-9+/=]|\\++(?:/|u002[Bb]|u003[Dd]))++)",  # Some JSON writers escape / + =.
            r'(?P<quote>")',
            r"\\++(?:u[0-9A-Fa-f]{4}|[bfnrt])?",  # An escape, whose letters are no part of the key.
        )
    ).encode()
)
_PUNCTUATION_OR_LITERAL = re.compile(rb"[\d+/=]*+(?:[eE]\+?\d*+)?|true|false|null")


def find_key(data: bytes, sign: Span, earliest: int) -> tuple[bytes, list[Span]] | None:
    """The key's lines, which identify it, and the spans to mask. None if there is no key at the sign."""
    header = sign
    if not data.startswith(b"-----BEGIN", sign[0]):
        is_footer = data.startswith(b"-----END", sign[0])
        start = _first_line(data, max(earliest, sign[0] - _LONGEST_KEY), sign[0]) if is_footer else sign[0]
        header = start, start
    pieces: list[re.Match[bytes]] = []
    lines: list[bytes] = []
    end = header[1]
    for piece in _PIECE.finditer(data, end):
        if piece.lastgroup == "stop" or piece.start() - end > _LONGEST_GAP:
            break
        pieces.append(piece)
        if piece.lastgroup == "footer":
            end = piece.end()
            break
        if piece.lastgroup == "base64" and _is_key_line(piece[0]):
            lines.append(piece[0].lstrip(b"+/"))  # Without the marks of a diff or a comment.
            end = piece.end()
    if not lines:
        return None
    return b"".join(lines), _between_quotes(header, [piece for piece in pieces if piece.end() <= end])


def _first_line(data: bytes, earliest: int, footer: int) -> int:
    """Where the whole lines that lead up to a footer begin."""
    start = footer
    for piece in reversed(list(_PIECE.finditer(data, earliest, footer))):
        if piece.lastgroup in ("stop", "footer") or start - piece.end() > _LONGEST_GAP:
            break
        if piece.lastgroup == "base64" and len(piece[0]) >= _WHOLE_LINE and _is_key_line(piece[0]):
            start = piece.start()
    return start


def _is_key_line(run: bytes) -> bool:
    return len(run) >= _SHORTEST_LINE and run not in (run.lower(), run.upper()) and not reads_as_words(run)


def _between_quotes(header: Span, pieces: list[re.Match[bytes]]) -> list[Span]:
    """One span for each stretch of the key. Double quotes and what JSON has between its strings are left standing."""
    marks: list[Span | None] = [header]
    for piece in pieces:
        if piece.lastgroup == "quote":
            marks.append(None)
        elif piece.lastgroup and not _PUNCTUATION_OR_LITERAL.fullmatch(piece[0]):
            marks.append(piece.span())
    stretches = ([span for span in group if span] for _, group in groupby(marks, key=bool))
    return [(spans[0][0], spans[-1][1]) for spans in stretches if spans]
