"""Tell which files a shell command prints. Codex has no tool for reading, so this is how its models read files."""

from __future__ import annotations

import re

_LONGEST_COMMAND = 2000
_WORD = r"""'[^']*'|"[^"$`]*"|[^\s'"|&;<>$`*?(){}]+"""
_TOKEN = re.compile(rf"[ \t]*(?:(?P<separator>&&|[;\n|])|(?P<word>{_WORD})(?=[\s|&;]|$))")
_LINE_RANGES = re.compile(r"(?:[\d$]+(?:,[+\d$]+)?p;? ?)+")
_PRINTERS = ("cat", "nl", "head", "tail", "sed", "get-content")
_HEADINGS = ("echo", "printf", "pwd")
_OPTIONS_WITH_VALUE = {
    "head": ("-n", "-c"),
    "tail": ("-n", "-c"),
    "nl": ("-b", "-w", "-s", "-v"),
    "get-content": ("-totalcount", "-tail", "-head", "-encoding"),
}


def files_printed(command: str) -> list[str]:
    """The files, if the command does nothing but print all or part of them. Otherwise an empty list."""
    files: list[str] = []
    for words in _steps(command.strip()):
        program, *arguments = _without_filter(words)
        if program in _HEADINGS:
            continue
        operands = _operands(program.lower(), arguments) if program.lower() in _PRINTERS else None
        if operands is None:
            return []
        files += operands
    return list(dict.fromkeys(files))


def _without_filter(words: list[str]) -> list[str]:
    """`rtk` shortens what another program prints."""
    match words:
        case ["rtk", "read", file]:
            return ["cat", file]
        case ["rtk", "proxy", program, *arguments] | ["rtk", program, *arguments]:
            return [program, *arguments]
    return words


def _steps(command: str) -> list[list[str]]:
    """The words of each simple command. Empty if it has anything else, such as a variable or a redirection."""
    if len(command) > _LONGEST_COMMAND:
        return []
    steps: list[list[str]] = [[]]
    position = 0
    while position < len(command):
        token = _TOKEN.match(command, position)
        if token is None:
            return []
        if token["separator"]:
            steps.append([])
        else:
            steps[-1].append(token["word"].strip("'\""))
        position = token.end()
    return [step for step in steps if step]


def _operands(program: str, arguments: list[str]) -> list[str] | None:
    operands, words = [], iter(arguments)
    for word in words:
        if word.startswith("#"):
            break
        if word.lower() in _OPTIONS_WITH_VALUE.get(program, ()):
            next(words, None)
        elif word and not word.startswith("-"):
            operands.append(word)
    if program != "sed":
        return operands
    only_prints = arguments[:1] == ["-n"] and "-i" not in arguments and operands and _LINE_RANGES.fullmatch(operands[0])
    return operands[1:] if only_prints else None
