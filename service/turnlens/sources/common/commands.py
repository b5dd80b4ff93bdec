"""Name a shell command by the step that did its work: `git log`, `make test`. A name never holds an argument."""

from __future__ import annotations

import re
from collections.abc import Sequence
from enum import IntEnum, auto
from functools import lru_cache

from turnlens.sources.common import command_words as known
from turnlens.sources.common.shell import steps_of

UNNAMED = "shell"

_MOST_WORDS = 60
_ASSIGNMENT = re.compile(r"\$?[A-Za-z_][\w:]*\+?=")
_CAPTURED_OUTPUT = re.compile(r'\w+="?\$\((?!\()(.+)\)"?', re.DOTALL)
_PROGRAM = re.compile(r"[A-Za-z_][\w.+-]{0,39}")
_PYTHON = re.compile(r"(python|pypy)[\d.]*|py")
_SCRIPT_FLAG = re.compile(r"-[a-z]*c|-command|/c", re.IGNORECASE)
_TASK_PART = re.compile(r"[^:_-]+")
_LONGEST_TASK = 40
_TESTS = re.compile(r"^(pytest|vitest|unittest)$| (\S*[:_-])?tests?\b")


class _Rank(IntEnum):
    """The first step of the highest rank names a command."""

    PRELUDE = auto()
    CHORE = auto()
    WORK = auto()
    TESTS = auto()  # What builds or lints before them prepares for them.


def command_name(command: str | Sequence[str]) -> str:
    """`command` is a line of shell, or a program with its arguments."""
    if not isinstance(command, str):
        return _name(list(command[:_MOST_WORDS])) or UNNAMED
    highest = _Rank.TESTS if "test" in command else _Rank.WORK
    best, best_rank, rank = UNNAMED, _Rank.PRELUDE, _Rank.PRELUDE
    for words, is_piped_into in steps_of(command):
        if is_piped_into and rank > _Rank.PRELUDE:
            continue  # It only filters what the head of its pipeline printed.
        name = _name(words[:_MOST_WORDS])
        if name is None or name in known.SYNTAX:
            rank = _Rank.PRELUDE
            continue
        rank = _Rank.CHORE if words == ["cat"] else _rank(name)  # With no file to read, it writes one.
        if "=" in words[-1] and all(map(_ASSIGNMENT.match, words)):
            rank = min(rank, _Rank.CHORE)  # Its output is kept for a later step.
        if rank > best_rank or best_rank is _Rank.PRELUDE:
            best, best_rank = name, rank
        if best_rank >= highest:
            break
    return best


@lru_cache(maxsize=1024)
def _rank(name: str) -> _Rank:
    if name in known.PRELUDES:
        return _Rank.PRELUDE
    if name in known.CHORES or name == UNNAMED or name.endswith((" fmt", " format")):
        return _Rank.CHORE
    return _Rank.TESTS if _TESTS.search(name) else _Rank.WORK


def _name(words: list[str]) -> str | None:
    captured = None
    while words and (words[0] in known.KEYWORDS or _ASSIGNMENT.match(words[0])):
        captured, words = captured or _CAPTURED_OUTPUT.fullmatch(words[0]), words[1:]
    if not words:
        return captured and command_name(captured[1])
    program, arguments = _program(words[0]), words[1:]
    if program is None:
        return words[0] if words[0] in known.SYNTAX else UNNAMED

    first = arguments[0] if arguments else ""
    if program == "rtk" and first in known.RTK_SUBCOMMANDS:
        return f"rtk {first}"
    for wrapper, rest in ((f"{program} {first}", arguments[1:]), (program, arguments)):
        if wrapper in known.WRAPPERS or wrapper in known.WRAPPERS_WITH_DASHES:
            return _name(_wrapped_by(wrapper, rest)) or wrapper
    if program in known.WITH_SUBCOMMANDS:
        subcommand = next(iter(_operands(arguments)), None)
        return f"{program} {subcommand}" if subcommand in known.SUBCOMMANDS else program
    if program in known.TASK_RUNNERS:
        return _with_task(program, arguments)
    if program in known.SHELLS:
        script = _script_in(program, arguments)
        return command_name(script) if script else program
    if _PYTHON.fullmatch(program):
        is_module = first.startswith("-") and "-m" in arguments[:2]
        return (_name(arguments[arguments.index("-m") + 1 :]) if is_module else None) or "python"
    return program


@lru_cache(maxsize=1024)
def _program(word: str) -> str | None:
    """Without its folder, its version or Windows' endings."""
    name = re.split(r"[/\\]", word)[-1].partition("@")[0]
    name = re.sub(r"(?i)\.(exe|cmd|bat)$", "", name)
    if not _PROGRAM.fullmatch(name):
        return None
    return name.lower() if name.lower() in known.PRELUDES or name.lower() in known.SHELLS else name


def _wrapped_by(wrapper: str, words: list[str]) -> list[str]:
    """Empty after an option that is not known, since the next word may be its value."""
    if wrapper in known.WRAPPERS_WITH_DASHES:
        return words[words.index("--") + 1 :] if "--" in words else []
    while words and words[0].startswith("-"):
        if words[0] in known.WRAPPERS[wrapper]:
            words = words[2:]
        elif words[0] in known.WRAPPER_FLAGS or "=" in words[0]:
            words = words[1:]
        else:
            return []
    return words[1:] if wrapper.endswith("timeout") else words


def _script_in(shell: str, arguments: list[str]) -> str | None:
    for at, word in enumerate(arguments):
        if _SCRIPT_FLAG.fullmatch(word):
            takes_the_rest = shell in ("pwsh", "powershell", "cmd")
            return " ".join(arguments[at + 1 : None if takes_the_rest else at + 2])
        is_value = at > 0 and arguments[at - 1].lower().endswith(("o", "policy")) and arguments[at - 1][0] == "-"
        if not (is_value or re.fullmatch(r"-.*|/\w", word)):
            break  # It runs a file, and the rest are that file's arguments.
    return None


def _with_task(runner: str, arguments: list[str]) -> str:
    """A part of a task's name that is not a usual word is a star, as in `npm run test:*`."""
    operands = _operands([word for word in arguments if "=" not in word and not word.isdigit()])
    if operands[:1] in (["run"], ["task"]) and runner not in ("make", "just", "task"):
        runner, operands = f"{runner} {operands[0]}", _operands(operands[1:])
    if not operands or len(operands[0]) > _LONGEST_TASK:
        return runner
    task = _TASK_PART.sub(lambda part: part[0] if part[0] in known.TASK_WORDS else "*", operands[0])
    return f"{runner} {task}" if task.strip("*:_-") else runner


def _operands(words: list[str]) -> list[str]:
    while words and words[0].startswith(("-", "+")):
        words = words[2:] if words[0] in known.OPTIONS_WITH_VALUE else words[1:]
    return words
