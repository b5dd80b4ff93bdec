"""Cut a line of shell into its simple commands. Text that is only data must never come out as a command."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

_LONGEST_SCRIPT = 50_000
_LONGEST_READ = 2000  # Of what is left without the documents.

# The rest of its first line still belongs to the command.
_HERE_DOCUMENT = re.compile(
    r"""(?<!<)<<-?[ \t]*["'\\]?(?P<mark>[\w.-]++)["']?(?P<rest>[^\n]*+)
    (?:\n(?![ \t]*(?P=mark)(?![^\r\n)]))[^\n]*+)*+ (?:\n[ \t]*(?P=mark))?""",
    re.VERBOSE,
)
_BRACKETED = r"\((?:[^()]++|\([^()]*+\))*+\)"
_QUOTED = rf""" "(?:[^"\\$]++|\\.|\${_BRACKETED}|\$(?!\())*+" | \$'(?:[^'\\]++|\\.)*+' | '[^']*+' """
_EXPANDED = rf"[$=]{_BRACKETED} | \$\{{[^}}]*+\}}"
_WORD = rf"""(?: [^\s;|&()<>"'\\$=]++ | {_QUOTED} | {_EXPANDED} | [$=](?!\() | \\. )++"""
_TOKEN = re.compile(
    rf"""[ \t]*+(?:
      (?P<ignored>\#[^\n]*+ | \\\r?\n | \r | \[\[.*?\]\] | \(\(.*?\)\) | \d*+(?:>>|>&|&>|>|<<<|<)[ \t]*+(?:{_WORD})?)
    | (?P<patterns_follow>case[ \t]\S++[ \t]++in\b)
    | (?P<separator>&& | \|[|&]? | ; | [\n&()] | [{{}}](?=\s|$))
    | (?P<word>{_WORD})
    | (?P<unreadable>.)
    )""",
    re.VERBOSE | re.DOTALL,
)


class Step(NamedTuple):
    words: list[str]
    is_piped_into: bool = False


def steps_of(script: str) -> Iterator[Step]:
    """It ends where it can no longer tell commands from data, as at a quotation that is never closed."""
    if "<<" in script:
        script = _HERE_DOCUMENT.sub(r" \g<rest>", script[:_LONGEST_SCRIPT])
    step = Step([])
    for token in _TOKEN.finditer(script, 0, _LONGEST_READ):
        kind = token.lastgroup
        if kind == "word":
            word = token[kind]
            step.words.append(word[1:-1] if word[0] in "\"'" and word[0] == word[-1] else word)
        elif kind == "separator":
            is_pipe = token[kind] in ("|", "|&")
            if step.words:
                yield step
            if step.words or is_pipe:
                step = Step([], is_pipe)
        elif kind != "ignored":
            break
    yield step
