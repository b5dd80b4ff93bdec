"""Recognise credentials: by their own prefix, by the name before them, or by their place in a URL.

The text may be JSON, even JSON inside JSON, so a quote may have backslashes before it and a line may end in the two
characters `\\n`. No secret holds a double quote or half an escape, which is why masked JSON is still JSON.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import re2

from turnlens.analysis.privacy import passwords, private_keys
from turnlens.analysis.privacy.placeholders import MASK, is_blanked, is_placeholder, reads_as_words

_PREFIXED_TOKENS = (
    r"sk-(?:ant|proj|svcacct|admin|or)-[\w-]{20,}",  # Anthropic, OpenAI, OpenRouter
    r"sk-[A-Za-z0-9]{20,}",  # OpenAI and the providers that copy it
    r"(?:sk|rk)_(?:live|test)_[A-Za-z0-9]{16,}|whsec_[A-Za-z0-9]{24,}",  # Stripe
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",  # AWS
    r"AIza[\w-]{35,}|ya29\.(?:[a-z]\.)?[\w-]{20,}(?:\.[\w-]+)*|GOCSPX-[\w-]{20,}",  # Google
    r"gh[pousr]_[A-Za-z0-9]{30,}|github_pat_\w{30,}",  # GitHub
    r"gl(?:pat|rtr?|dt|ptt|cbt|ft|imt|oas|soat|ffct|agent|wt)-[\w-]{20,}(?:\.[\w-]+)*",  # GitLab
    r"xox[abceprs]-[A-Za-z0-9-]{16,}|xapp-\d-[A-Za-z0-9-]{16,}",  # Slack
    r"(?:npm|hf|gsk|r8)_[A-Za-z0-9]{30,}|(?:xai|pplx)-[A-Za-z0-9]{40,}|pypi-AgE[\w-]{40,}|do[opr]_v1_[a-f0-9]{64,}",
    r"SG\.[\w-]{22}\.[\w-]{43,}",  # SendGrid
    r"eyJ\w{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}",  # A signed JSON Web Token
)
_AZURE_CLIENT_SECRET = r"[\w~.-]{3}[78]Q~[\w~.-]{31,}"
_ESCAPE = r"\\[nrt]|\\u[0-9A-Fa-f]{4}|\[[0-9;]*m|%[0-9A-Fa-f]{2}"  # Of JSON, a terminal's colours or a URL.

# How the name of a credential ends, in any case: `token` covers GITHUB_TOKEN, x-auth-token and sessionToken.
_KINDS_OF_KEY = "api|access|secret|private|account|app|auth|client|subscription|signing|encryption|master|license"
_NAME = rf"(?i:authorization|token|secret|password|passwd|secret_key_base|(?:{_KINDS_OF_KEY})[_ -]?key)"
# Variables that always hold a credential, which a person may have made up out of words.
_CERTAIN_NAME = r"(?:TURNLENS_TOKEN|ANTHROPIC_AUTH_TOKEN)"
# Tokens that only mark a place in a list.
_CURSOR_NAME = re.compile(rb"(?i)(?:page|next|continuation|pagination|sync)[_-]?token\W*$")

# What may stand between a name and its value, in any language: `"] = "`, `: [`, ` => `, `: str = `, or just a space.
_QUOTE = r"""\\*["'`]"""
_PUNCTUATION = rf"(?::-|[ \t:=,>?|()\[\]{{]|{_QUOTE}|\\+t)"
_INDENTED_LINE = r"(?:(?:\r?\n|(?:\\+r)?\\+n)(?:[ \t]|\\+t)+(?:\d+(?:→|\t|\\+t))?)"
_LINKING_WORD = rf"(?:(?i:value|str|string|is|or|default|[bfr]){_PUNCTUATION})"
_SEPARATOR = rf"(?:{_PUNCTUATION}|{_INDENTED_LINE})(?:{_PUNCTUATION}|{_INDENTED_LINE}|{_LINKING_WORD})*"
_SCHEME = r"(?i:bearer|basic|token|bot|key|api-?key|oauth|negotiate|ssws)(?:[ \t]|\\+t|%20)+"

# A bare value holds no separator, so looking inside one that proved harmless cannot take quadratic time.
_CHARACTER = r"(?:[\w~+/-]|\\+/)"
_QUOTED_CHARACTER = r"[!#-&(-\[\]-_a-~]"  # Printable ASCII, except spaces, quotes and backslashes.
_SLASHES = r":\\*/\\*/"
_URL_USER = rf"""{_SLASHES}[^\s/:"'\\?#\[]*:"""
# It never holds `:/`, so that it cannot run on through any number of other URLs.
_URL_CHARACTER = r"""(?:[^\s:@"'`\\]|\\+/|:+[^\s:@"'`\\/])"""
_PLAIN_PASSWORD = r"[\w+!#%^&=-]"


def _bare_value(shortest: int) -> str:
    return rf"(?:\d+[:|])?{_CHARACTER}(?:{_CHARACTER}|[.!@#$%^*]){{{shortest - 2},}}(?:{_CHARACTER}|[!#$%*])=*"


class _Candidate(NamedTuple):
    """What a pattern matched, which may yet prove harmless."""

    before: bytes  # The few bytes that lead up to the value.
    value: bytes
    after: bytes
    may_be_json: bool  # It has no quotes, and follows a string other than its own key.


_LOWER_CASE_NAME = re.compile(rb"[a-z._-]+")
_NUMBER = re.compile(rb"-?\d++(?:\.\d++)?(?:[eE][+-]?\d++)?")
_CODE_OR_ADDRESS = re.compile(rb"^--|^[a-z]++://|^[\w.]++\(.*\)$")
_PASSWORD_PLACEHOLDER = re.compile(
    rb"%(?:\(\w+\))?[sv]|\*+|[#$][({].*|(?i:(?:your[-_]?)?password)"
    rb"|(?:[<{\[][\w.:()\[\]-]*[>}\]]|\$[A-Z_\d]+|\$[A-Za-z_.:]+\d?)(?:[?#:].*)?"
)
_PORT_AND_QUERY = re.compile(rb"(?:\d{2,5}|(?i:port))\\*[/?#]")
_WEB_HOST = re.compile(rb"(?:http|ws)s?:[\\/]+[\w.-]*:$")
_SCHEME_WITH_VERSIONS = re.compile(rb"(?:ssh|git|docker|oci):[\\/]+[\w.@-]*:$")
_HOST_OR_DRIVE = re.compile(rb"(?:/[A-Za-z]|\.\w+|localhost):$")


def _is_sample_token(found: _Candidate) -> bool:
    return is_blanked(found.value[-6:]) or bool(_LOWER_CASE_NAME.fullmatch(found.value))


def _is_code(found: _Candidate) -> bool:
    """A call, a flag, an address, or a number that JSON would not survive the masking of."""
    is_bare_number = found.may_be_json and _NUMBER.fullmatch(found.value)
    return bool(is_bare_number or found.after.startswith(b"(") or _CODE_OR_ADDRESS.search(found.value))


def _is_not_filled_in(found: _Candidate) -> bool:
    is_in_prose = found.before.rstrip(b" ").endswith((b"TOKEN", b"`", b",", b" is", b" or"))
    is_prose = is_in_prose and found.value.isalpha() and reads_as_words(found.value)
    return is_prose or _is_code(found) or is_placeholder(found.value)


def _is_not_random(found: _Candidate) -> bool:
    is_cursor = bool(_CURSOR_NAME.search(found.before))
    return is_cursor or _is_code(found) or is_blanked(found.value) or reads_as_words(found.value)


def _is_not_a_password(found: _Candidate) -> bool:
    is_image_tag = found.after.startswith(b"@sha256:")
    is_port = _PORT_AND_QUERY.match(found.value) and _WEB_HOST.search(found.before)
    return bool(is_image_tag or is_port or is_blanked(found.value) or _PASSWORD_PLACEHOLDER.fullmatch(found.value))


def _is_path(found: _Candidate) -> bool:
    """As in `ssh://git@example.com:team/shop@v1`, where what seems to be the user is a host."""
    may_hold_at_sign = b"?" in found.value or _SCHEME_WITH_VERSIONS.search(found.before)
    is_after_host = _HOST_OR_DRIVE.search(found.before) or (may_hold_at_sign and _PORT_AND_QUERY.match(found.value))
    return bool(is_after_host and reads_as_words(found.value.lstrip(b"0123456789"))) or _is_not_a_password(found)


def _is_not_for_curl(found: _Candidate) -> bool:
    """Other programs take a user and a group in the same form."""
    return b"curl" not in found.before or _is_not_a_password(found)


class _Rule(NamedTuple):
    pattern: str  # It has one group, which is the secret.
    is_harmless: Callable[[_Candidate], bool]
    may_hold_another: bool = True  # A harmless value is searched in turn: it may be a URL with a password.


# Of two rules that match at the same place, the first is used.
_RULES = (
    _Rule(rf"(?:\b|{_ESCAPE})({'|'.join(_PREFIXED_TOKENS)})", _is_sample_token, may_hold_another=False),
    _Rule(rf"(?:^|[^\w\\]|{_ESCAPE})({_AZURE_CLIENT_SECRET})", _is_sample_token, may_hold_another=False),
    _Rule(rf"(?i:authorization){_SEPARATOR}{_SCHEME}({_bare_value(8)})", _is_not_random),
    _Rule(rf"Bearer +({_bare_value(16)})", _is_not_random),
    _Rule(rf"{_CERTAIN_NAME}{_SEPARATOR}({_bare_value(8)})", _is_not_filled_in),
    _Rule(rf"{_NAME}{_SEPARATOR}{_QUOTE}([\w~+/.-]{_QUOTED_CHARACTER}{{15,}}){_QUOTE}", _is_not_random),
    _Rule(rf"{_NAME}{_SEPARATOR}({_bare_value(16)})", _is_not_random),
    _Rule(rf"https?{_SLASHES}([A-Za-z0-9]{{32,}})(?::x-oauth-basic)?@\w", _is_not_random),
    _Rule(r""" (?:-u|--user) \\*["']?[A-Za-z][\w.@-]*:([^\s"'\\$<{\[]+)""", _is_not_for_curl),
    # As in `bob:p@ss/word@host`, where the next rule would take `ss` for the host.
    _Rule(rf"{_URL_USER}({_PLAIN_PASSWORD}*@{_PLAIN_PASSWORD}*(?:\\*/{_PLAIN_PASSWORD}+)+)@[a-z]", _is_not_a_password),
    _Rule(rf"""{_URL_USER}([^\s/"'\\]+)@[\w\[]""", _is_not_a_password),
    _Rule(rf"""{_URL_USER}((?:[^\s/:@"'\\$<{{\[]|\\*/[\w+]){_URL_CHARACTER}*)@[\w\[]""", _is_path),
)


def _compile() -> re2._Regexp:
    """One search for everything, by RE2, which takes linear time. Each rule has a group, and so has a private key."""
    options = re2.Options()
    options.encoding = re2.Options.Encoding.LATIN1  # Matching plain bytes keeps the automaton small.
    options.max_mem = 64 * 2**20  # With too little room for the automaton, RE2 falls back on a far slower method.
    patterns = [*(rule.pattern for rule in _RULES), f"({private_keys.SIGN})", passwords.SIGN]
    return re2.compile("|".join(patterns).encode(), options)


_SEARCH = _compile()
_CONTEXT_BYTES = 80


class Secret(NamedTuple):
    value: bytes
    spans: list[private_keys.Span]  # Where it lies. Only a private key can lie in several pieces.
    mask: bytes = MASK.encode()


def find_secrets(data: bytes) -> Iterator[Secret]:
    """The credentials in UTF-8 text, in order and without overlap."""
    position = 0
    while match := _SEARCH.search(data, position):
        secret, position = _judge(data, match, position)
        if secret:
            yield secret
            position = secret.spans[-1][1]


def _judge(data: bytes, match: re2._Match, searched_from: int) -> tuple[Secret | None, int]:
    """The secret that a match leads to, if any, and where to search on if there is none."""
    first = match.start()
    if password := passwords.find_value(data, first):
        return _secret_at(data, *password), first
    if not (group := match.lastindex):
        return None, first + 1
    start, end = match.span(group)
    if group > len(_RULES):
        key = private_keys.find_key(data, (start, end), searched_from)
        return key and Secret(*key), end
    rule = _RULES[group - 1]
    lead = data[first:start]
    may_be_json = b'"' in lead and lead[-1:] not in b"\"'" and not passwords.key_quote(data, start)
    found = _Candidate(data[max(start - _CONTEXT_BYTES, 0) : start], data[start:end], data[end : end + 8], may_be_json)
    return None if rule.is_harmless(found) else _secret_at(data, start, end), start if rule.may_hold_another else end


def _secret_at(data: bytes, start: int, end: int) -> Secret:
    """A number in JSON becomes a string, so that the JSON stays valid."""
    quote = passwords.key_quote(data, start) if _NUMBER.fullmatch(data, start, end) else b""
    return Secret(data[start:end], [(_escape_start(data, start), end)], quote + MASK.encode() + quote)


def _escape_start(data: bytes, start: int) -> int:
    """Where to begin a mask, so that it does not take the letter of an escape and leave the backslash."""
    if data[start] in b"bfnrtu":
        while data.endswith(b"\\", 0, start):
            start -= 1
    return start
