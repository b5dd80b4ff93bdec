"""Name a shell command by its program and subcommand: `git log`, `pytest`. A name never holds an argument."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

UNNAMED = "shell"

_LONGEST_READ = 2000
_TOKEN = re.compile(
    r"""
      (?P<comment>\#[^\n]*)
    | (?P<heredoc><<-?\s*["']?(?P<mark>\w+)["']?(?s:.*?)(?:\n\s*(?P=mark)\b|\Z))
    | (?P<redirect>\d*(?:>>|>&|&>|>|<)\s*[^\s;|&()]*)
    | (?P<separator>&&|\|\||[;\n&|(){}])
    | (?P<word>(?:\$\((?:[^()]|\([^()]*\))*\)|\$\{[^}]*\}|"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s;|&()<>"'\\])+)
    """,
    re.VERBOSE | re.DOTALL,
)
_ASSIGNMENT = re.compile(r"\$?[A-Za-z_][\w:]*=.*", re.DOTALL)
_PROGRAM = re.compile(r"[A-Za-z_][\w.+-]{0,39}")
_PYTHON = re.compile(r"(python|pypy)[\d.]*|py")

# They prepare for the real command, and name it only if nothing follows.
_PRELUDES = {
    *("cd", "pushd", "popd", "export", "set", "unset", "source", ".", "echo", "printf", "sleep", "true", "ulimit"),
    *("for", "select", "case", "done", "fi", "esac", "test", "[", "[[", "set-location", "chcp"),
}
_KEYWORDS = {"if", "then", "else", "elif", "while", "until", "do", "!"}
_SHELLS = {"bash", "sh", "zsh", "dash", "fish", "pwsh", "powershell", "cmd"}
_SCRIPT_FLAG = re.compile(r"-[a-z]*c|-command|/c", re.IGNORECASE)

# Programs that run another, each with those of its options that take a value.
_WRAPPERS: dict[tuple[str, ...], set[str]] = {
    ("sudo",): {"-u", "-g"},
    ("env",): {"-u", "-C"},
    ("timeout",): {"-s", "-k"},
    ("gtimeout",): {"-s", "-k"},
    ("nice",): {"-n"},
    ("time",): set(),
    ("nohup",): set(),
    ("exec",): set(),
    ("command",): set(),
    ("npx",): {"-p", "--package"},
    ("bunx",): set(),
    ("uvx",): {"--from", "--with", "--python", "-p"},
    ("uv", "run"): {"--with", "--python", "-p", "--project", "--directory", "--extra", "--group", "--package"},
    ("poetry", "run"): set(),
    ("pipenv", "run"): set(),
    ("pdm", "run"): set(),
    ("bundle", "exec"): set(),
    ("pnpm", "exec"): set(),
    ("pnpm", "dlx"): set(),
    ("npm", "exec"): set(),
}
_OPTIONS_WITH_VALUE = {
    *("-C", "-c", "-f", "-n", "-p", "-R", "-w", "--git-dir", "--work-tree", "--prefix", "--filter", "--cwd", "--dir"),
    *("--workspace", "--namespace", "--context", "--repo", "--profile", "--region", "--directory", "--project"),
}

# Only a word from this list is taken as a subcommand, since any other could be a secret.
_WITH_SUBCOMMANDS = {
    *("git", "gh", "jj", "hg", "svn", "npm", "pnpm", "yarn", "bun", "deno", "pip", "pip3", "uv", "poetry", "conda"),
    *("cargo", "go", "dotnet", "swift", "mvn", "gradle", "gradlew", "flutter", "mix", "composer", "bundle", "ruff"),
    *("docker", "podman", "kubectl", "helm", "terraform", "brew", "apt", "apt-get", "systemctl"),
}
_SUBCOMMANDS = set(
    """
    add analyze api apply assemble audit auth bench bisect blame branch build cat-file check checkout cherry-pick ci
    clean clippy clone commit compile compose config create delete deploy describe destroy dev diff doc down env exec
    fetch fmt format freeze generate get grep images info init inspect install issue lint list lock log logs ls ls-files
    ls-remote ls-tree merge merge-base mod mv outdated pack package pip plan pr ps publish pull push rebase reflog
    release remote remove repo reset restart restore rev-list rev-parse revert rm rollout run search shortlog show start
    stash status stop submodule switch sync tag test tree uninstall up update upgrade validate verify version vet view
    work workflow worktree
    """.split()  # noqa: SIM905
)


def command_name(command: str | Sequence[str]) -> str:
    """`command` is a line of shell, or a program with its arguments."""
    steps = _steps(command[:_LONGEST_READ]) if isinstance(command, str) else [list(command)]
    prelude = None
    for words in steps:
        name = _name(words)
        if name and name not in _PRELUDES:
            return name
        prelude = name if name and name.isalpha() and name not in ("done", "fi", "esac") else prelude
    return prelude or UNNAMED


def _steps(script: str) -> Iterator[list[str]]:
    """The words of each simple command, with the head of a pipeline first."""
    words: list[str] = []
    for token in _TOKEN.finditer(script):
        if token["separator"]:
            yield words
            words = []
        elif (word := token["word"]) and word != "\\\n":
            words.append(word[1:-1] if word[0] in "\"'" and word[0] == word[-1] else word)
    yield words


def _name(words: list[str]) -> str | None:
    while words and (words[0] in _KEYWORDS or _ASSIGNMENT.fullmatch(words[0])):
        words = words[1:]
    if not words:
        return None
    program, arguments = _program(words[0]), words[1:]
    if program is None:
        return words[0] if words[0] in _PRELUDES else UNNAMED

    for wrapper in ((program, *arguments[:1]), (program,)):
        if wrapper in _WRAPPERS:
            inner = _after_options(words[len(wrapper) :], _WRAPPERS[wrapper])
            return _name(inner[1:] if program.endswith("timeout") else inner) or " ".join(wrapper)
    if program in _SHELLS:
        flag_at = next((at for at, word in enumerate(arguments) if _SCRIPT_FLAG.fullmatch(word)), None)
        return program if flag_at is None else command_name(" ".join(arguments[flag_at + 1 :]))
    if _PYTHON.fullmatch(program):
        is_module = "-m" in arguments[:2]
        return (_name(arguments[arguments.index("-m") + 1 :]) if is_module else None) or "python"
    if program in _WITH_SUBCOMMANDS:
        subcommand = next(iter(_after_options(arguments, _OPTIONS_WITH_VALUE)), None)
        return f"{program} {subcommand}" if subcommand in _SUBCOMMANDS else program
    return program


def _program(word: str) -> str | None:
    """Without its folder, its version or Windows' endings."""
    name = re.split(r"[/\\]", word)[-1].partition("@")[0]
    name = re.sub(r"(?i)\.(exe|cmd|bat)$", "", name)
    if not _PROGRAM.fullmatch(name):
        return None
    return name.lower() if name.lower() in _PRELUDES | _SHELLS else name


def _after_options(words: list[str], with_value: set[str]) -> list[str]:
    while words and words[0].startswith(("-", "+")):
        words = words[2:] if words[0] in with_value else words[1:]
    return words
