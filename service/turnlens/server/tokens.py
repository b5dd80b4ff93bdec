"""Named access tokens, and the passes that browsers hold in their place."""

from __future__ import annotations

import hashlib
import hmac
import os
import re
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from turnlens.store.write.author import Author
from turnlens.transcript import TurnlensError
from turnlens.unicode import valid_unicode

SETTING, FILE_SETTING = "TURNLENS_ACCESS_TOKENS", "TURNLENS_ACCESS_TOKENS_FILE"
PASS_LIFETIME_S = 30 * 86_400

_ENTRY = re.compile(r"(?P<name>[\w.@+-]{1,64}):(?P<secret>[A-Za-z0-9._~+/=-]*)(?P<admin>:admin)?")
_PASS = re.compile(r"(?P<claim>(?P<expiry>[0-9]{1,12})\.(?P<id>[0-9a-f]{32}))\.(?P<signature>[0-9a-f]{64})")
_SHORTEST_SECRET, _FEWEST_DISTINCT = 32, 8
_HOW = "Make one with `openssl rand -hex 32`."


class Pass(NamedTuple):
    id: str  # Each sign-in has its own, so a sign-out ends no other browser's.
    author: Author
    expires_at: int  # In milliseconds since the epoch.


class Tokens:
    """The server's access tokens. With none, there is no login.

    No message quotes an entry, since a mistyped one may hold a secret anywhere.
    """

    def __init__(self, text: str = "") -> None:
        """`text` lists NAME:SECRET or NAME:SECRET:admin, between commas or white space. `#` starts a comment."""
        self._authors: dict[bytes, Author] = {}
        for number, entry in enumerate(re.sub("#.*", "", text).replace(",", " ").split(), 1):
            match = _ENTRY.fullmatch(entry)
            if match is None:
                raise _bad_token(number, f"must be NAME:SECRET or NAME:SECRET:admin. {_HOW}")
            secret, author = match["secret"], Author(match["name"], is_admin=bool(match["admin"]))
            if _is_weak(secret):
                raise _bad_token(number, f"is weak: a secret is at least {_SHORTEST_SECRET} random characters. {_HOW}")
            if _key(secret) in self._authors or any(each.name == author.name for each in self._authors.values()):
                raise _bad_token(number, "repeats the name or the secret of an earlier one. Give each its own.")
            self._authors[_key(secret)] = author

    @classmethod
    def from_environment(cls) -> Tokens:
        text, file = os.environ.get(SETTING, ""), os.environ.get(FILE_SETTING)
        try:
            tokens = cls(f"{text}\n{Path(file).expanduser().read_text('utf-8-sig', 'replace')}" if file else text)
        except OSError as error:
            raise TurnlensError("BAD_SETTING", f"Cannot read {FILE_SETTING}, {file}: {error.strerror}.") from None
        if (text or file) and not tokens:  # A login was meant, so the server must not start without one.
            raise TurnlensError("BAD_SETTING", f"{FILE_SETTING if file else SETTING} lists no access token.")
        return tokens

    def __len__(self) -> int:
        return len(self._authors)

    def author_of_secret(self, secret: str) -> Author | None:
        return self._find(_key(secret), lambda key: key)

    def issue_pass(self, secret: str) -> str:
        """Make the pass that a browser keeps in place of a token.

        It is signed with the token, so it works on exactly those servers that still have the token.
        """
        claim = f"{int(time.time()) + PASS_LIFETIME_S}.{secrets.token_hex(16)}"
        return f"{claim}.{_signature(_key(secret), claim).hex()}"

    def read_pass(self, held: str) -> Pass | None:
        """None if it is forged or has expired. Only the store knows whether it was signed out."""
        match = _PASS.fullmatch(held)
        if match is None or int(match["expiry"]) < time.time():
            return None
        author = self._find(bytes.fromhex(match["signature"]), lambda key: _signature(key, match["claim"]))
        return Pass(match["id"], author, int(match["expiry"]) * 1000) if author else None

    def _find(self, given: bytes, expected: Callable[[bytes], bytes]) -> Author | None:
        """Find the token that matches. Every token is compared, in constant time."""
        matches = [author for key, author in self._authors.items() if hmac.compare_digest(given, expected(key))]
        return matches[0] if matches else None


def _key(secret: str) -> bytes:
    return hashlib.sha256(valid_unicode(secret).encode()).digest()


def _signature(key: bytes, claim: str) -> bytes:
    return hmac.digest(key, f"turnlens pass until {claim}".encode(), "sha256")


def _is_weak(secret: str) -> bool:
    repeats_itself = secret in (secret * 2)[1:-1]
    return len(secret) < _SHORTEST_SECRET or len(set(secret)) < _FEWEST_DISTINCT or repeats_itself


def _bad_token(number: int, fault: str) -> TurnlensError:
    return TurnlensError("BAD_SETTING", f"Access token {number} {fault}")
