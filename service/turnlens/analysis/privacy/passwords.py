"""Find the value of a password. People make these up, so it is known by its place, and not by looking random."""

from __future__ import annotations

import re

from turnlens.analysis.privacy.placeholders import is_blanked, reads_as_words


def _chinese(*words: str) -> str:
    """A pattern for any of them, as written or as JSON escapes them."""
    escaped = [r"\\{1,8}".join(["", *(f"u{ord(letter):04x}" for letter in word)]) for word in words]
    return f"(?:{'|'.join([*words, *escaped])})"


_WIDE_COLON, _IS = _chinese("\N{FULLWIDTH COLON}"), _chinese("是", "为")
_CHINESE_NAME = _chinese("密码", "密碼", "口令")
# How its name ends. The secret in an environment variable is as often made up.
_STAGE = r"(?:_(?:PROD|PRODUCTION|STAGING|DEV|TEST|LOCAL|\d))?"
_PASSWORD = rf"(?i:pass(?:word|wd|phrase)|[_;]pwd|db_?pass){_STAGE}|_PASS|{_CHINESE_NAME}"
_SECRET = r"SECRET|_TOKEN|(?:API|SECRET|ACCESS|MASTER|ENCRYPTION)_?KEY"
# Where it is worth looking for a value.
SIGN = rf"""(?:{_PASSWORD})(?:[\s\\"'`\]=:>,(|!]|{_WIDE_COLON}|{_IS})|(?:{_SECRET})(?:\\*["'])?\]? *[=:]"""
_NAME = re.compile(rf"(?:{_PASSWORD}|{_SECRET})(?!\w)".encode())


def _any_of(*patterns: str) -> re.Pattern[bytes]:
    return re.compile("|".join(patterns).encode())


_QUOTE = r"""(?:\\*+["'`])"""
_SPACES = r"(?:[ \t]|\\++t)*+"
_NAME_END = rf"(?!= [a-z]){_QUOTE}?+\]?+{_SPACES}"
_OPERATOR = rf":\ ?\w{{1,12}} =|(?:[!=]==?|\|\||\?\?)(?= ?{_QUOTE})|=>|:=|=|{_WIDE_COLON}|:(?=[ \t\d]|\\++t|{_QUOTE})"
_VALUE_KEY = rf",?(?:\s|\\++[rn])*+{_QUOTE}?[Vv]alue{_QUOTE}? ?[:=]"
# What leads from the name to the value. The looser it is, the more the value must look like a password.
_LEAD = _any_of(
    r"(?P<tight>=(?![=> ])|:-|>(?=[^<\s]{1,256}</))",  # A shell, a URL or XML
    rf"(?P<spaced>{_NAME_END}(?:{_OPERATOR}|{_VALUE_KEY}){_SPACES})",  # A program or its settings
    rf"(?P<loose>{_NAME_END}(?:is:? |{_IS}(?:{_WIDE_COLON}|:)?|[,(|:])?{_SPACES})",  # A sentence, a table or a call
)
_TAKES_ARGUMENT = re.compile(rb"(?:--[a-z-]*|ENV \w*)\Z")

# Values are bounded, so that reading harmless ones takes linear time.
_QUOTED = _any_of(
    r"""[bfr]?(?P<slashes>\\*+)(?P<quote>["'`])"""
    r"""(?P<value>(?:(?!(?P=quote))[^"\\\r\n]|\\++[^"'`nr\r\n]"""
    r"""|(?P=slashes){2}\\(?:(?P=quote)|\\(?=(?P=slashes)(?P=quote)))){0,256}+)"""  # An escaped quote or backslash
    r"""(?:(?P=slashes)(?P=quote)|(?=\\*+")|\Z)"""
)
_NEXT_SETTING = r"[&;,][A-Za-z][\w ]{1,20}=|</"
_CHARACTER = rf"""(?!{_NEXT_SETTING})(?:[!#-&(-\[\]-_a-~]|[\xc3-\xdf].|\\++(?:u0(?!0[01])|[^"'`\snrtu\x80-\xff]))"""
_BARE = _any_of(rf"(?P<value>(?:{_CHARACTER}){{1,256}}+)(?!{_CHARACTER})")
_JSON_NUMBER = re.compile(rb"[1-9]\d{3,255}+(?![\w.])")
_JSON_KEY_END = re.compile(rb'(?<=\w)((?:\\|\\{3}|\\{7})?")[ \t]*:[ \t]*\Z')

# The quote after `"password=` ends a string, so what seems to be quoted lies between two strings.
_BETWEEN_STRINGS = re.compile(rb"(?=.* |[\w\s.,:;()\[\]{}+=$\\-]*\Z)(?:[\s,:;)\]}+.]|\\t)(?:.*(?:[^\w!?]|\\t))?")
_STAND_IN = _any_of(
    r"\$(?:[A-Z_\d]+|[A-Za-z_.:>-]+\d?)(?:[/:@)\[].*)?|%\w+%|[:@!*&][a-z_]+|[A-Z]+(?:_[A-Z]+)+",  # A variable
    r".*[$#%][({][A-Za-z_]{2}[\w.]*(?:[ )}].*)?|%[#+]?[a-z]|\{[\w.:!\[\]()]*\}?",  # A template
    r"<[\w -]*>?|\[[A-Za-z ]*\]?",
    r"--?[a-z][a-z-]*|[\W_]{1,3}|\d|\d+\.[\de-]+|0x\w{1,8}",  # A flag, a mark or a quantity
    r"(?i:true|false|yes|no|on|off|null|nil|none|undefined|required|optional|val|value|lambda)",
    r"(?i:text|str|string|bytes|bool|boolean|any)\??|[A-Z]\w*(?:Str|String|Bytes|Type)",
    r"(?i:.*xxx|your.*|.*[-_ ]here|(?:the|my|new|old)?[-_ ]?pass(?:word|wd|phrase)?|change.?me|redacted|hidden)",
    r"(?i:(?=.* ).*\b(?:password|passphrase|must|required|invalid|enter|please)\b.*)",  # A label or a message
    rf".*{_CHINESE_NAME}.*",
)
_ADDRESS = re.compile(rb"[~.]*/|[a-z]+://|[A-Z]:\\|[a-z]+/[\w-]+/")

_NAME_IN_CODE = r"[&*(\[\]{]*+(?:[A-Z]?[a-z_]{2,}+\d{0,2}+|[A-Z]{2,}+_)++"
_MEMBER = r"(?:\??\.|::|->)[A-Za-z_]\w*+"
_CODE = _any_of(
    rf"(?:{_NAME_IN_CODE}|[a-z](?=\.)|(?=.\Z))(?:{_MEMBER})*+[(\[{{<][\w.,:=()\[\]{{<>*&|$-]*",
    rf"(?!.*\d\d)[&*(]*[A-Za-z_]\w*+(?:{_MEMBER})++[!?]?",
)
_VARIABLE = _any_of(r"[A-Za-z_]*(?i:pass(?:word|wd)?|pwd?|secret|token|key|auth)\d?", r"[a-z]*(?:_[a-z]+|[A-Z][a-z]+)+")
_WORD = re.compile(rb"[(\[*]*[A-Za-z_][A-Za-z_/|-]*[?*]*")
_END_OF_SETTING = re.compile(rb'[ \t]*(?:\Z|[\r\n#]|\\+[rn]|\\*"(?!\w)|--?[a-z])')
_LETTERS_AND_DIGITS = re.compile(rb"(?i)(?!\W*(?:base|sha|argon|pbkdf|utf|oauth|aes)-?\d)(?=.*[a-z])(?=.*\d)[^\s/]{6,}")


def find_value(data: bytes, position: int) -> tuple[int, int] | None:
    """Where the value of a name at `position` lies. None for a variable, code, a type, a placeholder or prose."""
    name = _NAME.match(data, position)
    lead = name and _LEAD.match(data, name.end())
    before = data[max(position - 40, 0) : position]
    if not name or not lead or not lead[0] or (before.endswith(b"/") and not lead["tight"]):  # As in `/etc/passwd: `.
        return None
    in_capitals, quoted = name[0].isupper(), _QUOTED.match(data, lead.end())
    if quoted:
        start, value = quoted.start("value"), quoted["value"]
        is_literal = not _BETWEEN_STRINGS.fullmatch(value)
    elif b'"' in lead[0]:  # It may be JSON, where anything else that has no quotes is part of the structure.
        number = _JSON_NUMBER.match(data, lead.end())
        return number.span() if number and key_quote(data, lead.end()) else None
    elif (bare := _BARE.match(data, lead.end())) and not is_blanked(bare[0]):
        start, value = bare.start(), bare[0].rstrip(b",;:.)]}\\")
        is_literal = _is_bare_literal(value, lead, data[start + len(value) : bare.end() + 20], in_capitals)
    else:
        return None
    is_argument = lead[0] == b" " and (_TAKES_ARGUMENT.search(before) or (in_capitals and quoted))  # Or it is SQL.
    if lead["loose"] and not is_argument and not _LETTERS_AND_DIGITS.fullmatch(value):
        return None
    is_stand_in = is_blanked(value) or _STAND_IN.fullmatch(value) or (_ADDRESS.match(value) and reads_as_words(value))
    return (start, start + len(value)) if value and is_literal and not is_stand_in else None


def key_quote(data: bytes, start: int) -> bytes:
    """The quote, with its backslashes, of the JSON key whose value begins here. Empty if there is none."""
    key = _JSON_KEY_END.search(data, max(start - 40, 0), start)
    return key[1] if key else b""


def _is_bare_literal(value: bytes, lead: re.Match[bytes], after: bytes, in_capitals: bool) -> bool:
    if lead["tight"] and in_capitals and not after.startswith(b",") and not value.endswith((b"(", b"[")):
        return True  # It is an environment variable.
    is_in_list = after.startswith((b",", b")", b"}"))
    may_be_variable = is_in_list or b"=" in (lead["spaced"] or b"")
    if _CODE.fullmatch(value) or (may_be_variable and _VARIABLE.fullmatch(value)):
        return False
    if _WORD.fullmatch(value):  # In code or in a sentence, something follows it.
        return not is_in_list if lead["tight"] else bool(_END_OF_SETTING.match(after))
    return True
