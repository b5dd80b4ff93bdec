"""The Makefile, with programs that only print their arguments."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.needs import missing


def write_echo(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text('#!/bin/sh\nprintf "%s|" "${0##*/}" "$@"; echo "$TURNLENS_DATA_DIR"\n')
    path.chmod(0o755)


@pytest.mark.parametrize("uv", ["my tools/uv", "my code/.tools/bin/uv"], ids=["uv on the PATH", "its own uv"])
def test_make_run_works_in_paths_with_spaces(tmp_path, uv):
    make = shutil.which("make") or missing("make is not installed")
    checkout = tmp_path / "my code"
    write_echo(checkout / ".venv/bin/turnlens")
    write_echo(tmp_path / uv)
    shutil.copy(Path(__file__).parents[1] / "Makefile", checkout)
    variables = {"PATH": os.pathsep.join([str(tmp_path / "my tools"), os.defpath]), "HOME": "/my home"}

    printed = subprocess.check_output([make, "-s", "run", "LOGS=~/my logs"], cwd=checkout, env=variables, text=True)

    assert printed.splitlines()[-2:] == [
        f"turnlens|import|--path|/my home/my logs|{checkout}/.turnlens",
        f"turnlens|serve|--port|8765|{checkout}/.turnlens",
    ]
