"""A command is named by its program and subcommand, and never by an argument."""

import pytest

from turnlens.sources.common.actions import patch_action
from turnlens.sources.common.commands import command_name
from turnlens.subjects import Edit


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("git --no-pager -C /srv/shop log -3", "git log"),
        ("cd web && npm test 2>&1 | tail -40", "npm test"),
        ("FOO=1 BAR='a b' python3.12 -m pytest -q", "pytest"),
        ("X=$(cat a | head -1); uv run --with x ruff check .", "ruff check"),
        ('bash -lc "cd a; timeout -s KILL 30s cargo build"', "cargo build"),
        (["/bin/zsh", "-lc", "rg -n total src"], "rg"),
        ("npx -y prettier@3 --check .", "prettier"),
        ("# look first\nexport A=1\ncat notes.md | grep x", "cat"),
        ("cat <<'END' > a.py\nimport os; rm -rf x\nEND", "cat"),
        ("for f in *.py; do wc -l $f; done", "wc"),
        ("if [ -f a ]; then make all; fi", "make"),
        ('echo "---" && ls', "ls"),
        ("echo done", "echo"),
        ("sudo -u postgres env A=1 /usr/bin/psql -c x", "psql"),
        ("'C:\\Program Files\\Git\\git.exe' status", "git status"),
        ("powershell -Command Get-ChildItem src", "Get-ChildItem"),
        ("python secret_script.py hunter2", "python"),
        ("git hunter2", "git"),
        ("npm run hunter2", "npm run"),
        ("mysql -phunter2", "mysql"),
        ("$TOOL hunter2", "shell"),
        ("", "shell"),
        ("bash -c " * 500, "shell"),
    ],
)
def test_a_command_is_named_by_what_does_its_work(command, name):
    assert command_name(command) == name


def test_a_patch_is_shared_among_its_files_by_size():
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n keep\n-old\n+new\n*** Add File: b.py\n" + "+line\n" * 50
    action = patch_action(f"{patch}*** End Patch")
    assert [subject.name for subject in action.subjects] == ["a.py", "b.py"]
    assert action.weights[1] > 10 * action.weights[0]
    assert action.edits == (Edit("a.py", "keep\nold", "keep\nnew"), Edit("b.py", None, "\n".join(["line"] * 50)))
