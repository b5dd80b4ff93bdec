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
        ("if [ -f a ]; then make all; fi", "make all"),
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
        ("bash -c " * 500, "bash"),
        ("mise run lint 2>&1 | tail", "mise run lint"),
        ("mise exec go@1.25 -- go vet ./...", "go vet"),
        ("bun run --filter web test:e2e", "bun run test:e2e"),
        ("make -C web -j 8 MODE=fast build", "make build"),
        ("./gradlew :app:test", "gradlew :app:test"),
        ("rtk git diff", "git diff"),
        ("rtk proxy uv run --frozen pytest", "pytest"),
        ("rtk read a.py", "rtk read"),
        ("command -v rg", "command"),
        ("pwd && rg total", "rg"),
        ("git add . && git commit -m x && git push", "git commit"),
        ("git add . && git status", "git add"),
        ("ls src | grep cart", "ls"),
        ("echo '{}' | jq .", "jq"),
        ("mise run fmt && mise run lint", "mise run lint"),
        ("go build ./... && go test ./...", "go test"),
        ("cat > a.go <<EOF\n" + "some text\n" * 500 + "EOF\ngo run a.go", "go run"),
        ("n=$(gh pr view -q .number) && echo $n", "gh pr"),
        ("n=$(git merge-base a b); git diff $n", "git diff"),
    ],
)
def test_a_command_is_named_by_what_does_its_work(command, name):
    assert command_name(command) == name


@pytest.mark.parametrize("before", ["", "cd a && ", "git add . && "])
@pytest.mark.parametrize(
    "command",
    [
        "make hunter2",
        "npm run test:hunter2",
        "mise exec hunter2",
        "uv run --token hunter2 pytest",
        "bash deploy.sh -c hunter2",
        "bash -c true hunter2",
        "python tool.py -m hunter2",
        "KEYS=(hunter2 other)",
        "ls {hunter2,other}",
        "ls <<< hunter2",
        "ls > 'a; hunter2 b'",
        "[[ -n $a && hunter2 == $b ]]",
        "case $a in b) ls;; hunter2) ls;; esac",
        "case $a in\nhunter2) ls;; esac",
        'echo "$(printf "a; hunter2 b")"',
        "echo $'a\\'; hunter2 b'",
        'echo "$(cat <<\'EOF\'\nA " and a )\nEOF is near\nhunter2 b\nEOF\n)"',
        "echo 'never closed; hunter2 b",
        "echo '" + "a; hunter2 b\n" * 500 + "'",
    ],
)
def test_no_argument_becomes_a_name(before, command):
    assert "hunter2" not in command_name(before + command)


def test_a_patch_is_shared_among_its_files_by_size():
    patch = "*** Begin Patch\n*** Update File: a.py\n@@\n keep\n-old\n+new\n*** Add File: b.py\n" + "+line\n" * 50
    action = patch_action(f"{patch}*** End Patch")
    assert [subject.name for subject in action.subjects] == ["a.py", "b.py"]
    assert action.weights[1] > 10 * action.weights[0]
    assert action.edits == (
        Edit("a.py", "keep\nold", "keep\nnew", added_lines=1, removed_lines=1),
        Edit("b.py", None, "\n".join(["line"] * 50), added_lines=50, removed_lines=0),
    )
