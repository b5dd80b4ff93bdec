"""Mask recognisable credentials, before anything is hashed, indexed or stored."""

from __future__ import annotations

from typing import overload

import re2

from turnlens.transcript import Execution, Message, PartKind, Transcript

MASK = "[masked]"

# Tool arguments are JSON, where a line starts after the two characters `\n`. No secret below can hold a quote or half
# an escape, so masked JSON is still JSON.
_START = r"(?:\b|\\[nrt]|\[[0-9;]*m|%[0-9A-Fa-f]{2})"  # Also after a colour code, or inside a URL.
_QUOTE = r"""(?:\\*["'])?"""
_AUTHORIZATION = rf"(?i:authorization){_QUOTE}\]? ?[:=,] ?{_QUOTE}"
_KEY_LINE = r"(?:[A-Za-z0-9+/=:,\s\-→|]|\\+[nrt])"
_TOKENS = (
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}",  # Anthropic, OpenAI, OpenRouter
    r"sk-[A-Za-z0-9]{20,}",  # OpenAI and the providers that copy it
    r"(?:sk|rk)_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}",  # Stripe
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",  # AWS
    r"AIza[\w-]{35}|ya29\.[\w-]{20,}|GOCSPX-[\w-]{20,}",  # Google
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}|glpat-[\w-]{20,}",
    r"xox[abeprs]-[A-Za-z0-9-]{16,}|xapp-\d-[A-Za-z0-9-]{16,}",  # Slack
    r"(?:npm|hf|gsk|r8)_[A-Za-z0-9]{30,}|(?:xai|pplx)-[A-Za-z0-9]{40,}|pypi-AgE[\w-]{40,}|dop_v1_[a-f0-9]{64}",
    r"SG\.[\w-]{22}\.[\w-]{43}",  # SendGrid
    r"eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}",  # A signed JSON Web Token
)
# Each alternative has one group, which is the secret.
_PATTERNS = (
    rf"{_START}({'|'.join(_TOKENS)})",
    rf"(-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----{_KEY_LINE}*?[A-Za-z0-9+/]{{16}}{_KEY_LINE}*?"
    r"-----END [A-Z ]*PRIVATE KEY(?: BLOCK)?-----)",
    r"(-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:(?:[\s\d→|]|\\+[nrt])*[A-Za-z0-9+/=]{16,})+)",
    rf"{_AUTHORIZATION}(?i:bearer|basic|token|apikey|api-key) +([\w.~+/=-]{{8,}})",
    rf"{_AUTHORIZATION}([\w~+/=-]{{24,}})",
    rf"(?i:api-key|x-auth-token|private-token){_QUOTE} ?[:,] ?{_QUOTE}([\w~+/=-]{{16,}})",
    rf"(?i:secret_?access_?key|session_?token){_QUOTE} *[:=] *{_QUOTE}([A-Za-z0-9+/=]{{40,}})",
    r"AccountKey=([A-Za-z0-9+/=]{40,})",  # Azure
    r"https?://([A-Za-z0-9]{32,})(?::x-oauth-basic)?@\w",
    r"""://[^\s/:@"'\\?#]*:(?P<password>[^\s/@"'\\$<{\[?#][^\s/"'\\?#]*)@[\w\[]""",
)
_SECRET = re2.compile("|".join(_PATTERNS).encode())
# After a header's name, these are words, names and placeholders. A real token has digits or mixed capitals.
_NOT_A_TOKEN = re2.compile(rb"[A-Z_-]+|[A-Z]?[a-z._-]+|[a-z]+(?:[A-Z][a-z]{2,})+")
_NOT_A_PASSWORD = re2.compile(rb"%(?:\(\w+\))?[sv]|\*+|(?i:(?:your[-_]?)?password)")


class Masker:
    def __init__(self) -> None:
        self.secrets: set[bytes] = set()

    @overload
    def mask(self, text: str) -> str: ...
    @overload
    def mask(self, text: str | None) -> str | None: ...
    def mask(self, text: str | None) -> str | None:
        if not text:
            return text
        data = text.encode(errors="replace")
        pieces, position = [], 0
        while match := _SECRET.search(data, position):
            start, end = match.span(match.lastindex or 0)
            if _is_harmless(data, start, end, match.lastgroup is not None):
                pieces.append(data[position:end])
            else:
                self.secrets.add(data[start:end])
                pieces += [data[position:start], MASK.encode()]
            position = end
        return b"".join([*pieces, data[position:]]).decode() if pieces else text


def _is_harmless(data: bytes, start: int, end: int, is_password: bool) -> bool:
    if is_password:
        return data.startswith(b"@sha256:", end) or bool(_NOT_A_PASSWORD.fullmatch(data[start:end]))
    return bool(_NOT_A_TOKEN.fullmatch(data[start:end]))


def mask_secrets(transcript: Transcript) -> int:
    """Mask in place, and return how many different credentials there were."""
    masker = Masker()
    transcript.title = masker.mask(transcript.title)
    for execution in transcript.root.walk():
        _mask_fields(execution, masker)
        for message in _messages(execution):
            for part in message.parts:
                if part.kind is not PartKind.IMAGE:
                    part.text = masker.mask(part.text)
    return len(masker.secrets)


def _mask_fields(execution: Execution, masker: Masker) -> None:
    execution.name = masker.mask(execution.name)
    for dispatch in execution.dispatches:
        dispatch.description = masker.mask(dispatch.description)
        dispatch.prompt = masker.mask(dispatch.prompt)
        dispatch.response = masker.mask(dispatch.response)
    for turn in execution.turns:
        turn.typed = masker.mask(turn.typed)
        for event in turn.skill_events:
            event.arguments = masker.mask(event.arguments)
        if call := turn.call:
            call.error = masker.mask(call.error)
            for attempt in call.attempts:
                attempt.error = masker.mask(attempt.error)
            if call.request:
                call.request.options = masker.mask(call.request.options)


def _messages(execution: Execution) -> set[Message]:
    found: list[Message | None] = [*execution.pool.messages, *(each.answer for each in execution.dispatches)]
    for turn in execution.turns:
        found += [turn.message, *(call.result for call in turn.tool_calls), *(each.body for each in turn.skill_events)]
        if turn.call and turn.call.request:
            found += [turn.call.request.system, turn.call.request.tools]
    messages: set[Message] = set()
    for message in found:
        while message and message not in messages:
            messages.add(message)
            message = message.stands_for
    return messages
