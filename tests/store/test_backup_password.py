import asyncio
from unittest.mock import AsyncMock, Mock

import pytest

from turnlens.store.upkeep import backup


@pytest.mark.parametrize(
    ("url", "on_command_line"),
    [
        ("postgres://ann:s%40cret@localhost/db", "postgres://ann@localhost/db"),
        ("postgres://ann@localhost/db?password=s%40cret", "postgres://ann@localhost/db"),
        ("postgres://ann:s%40cret@localhost/db?password=other", "postgres://ann@localhost/db"),
        ("postgres:///db?host=/run&%70assword=s@cret&options=-c%20a", "postgres:///db?host=/run&options=-c%20a"),
    ],
)
async def test_pg_dump_gets_the_password_by_its_environment_only(url, on_command_line, tmp_path, monkeypatch):
    start = AsyncMock(return_value=Mock(returncode=0, communicate=AsyncMock(return_value=(b"", b""))))
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start)
    monkeypatch.setattr(backup.shutil, "which", lambda program: program)

    await backup._dump(url, tmp_path / "copy")

    assert start.call_args.args[-1] == f"--dbname={on_command_line}"
    assert start.call_args.kwargs["env"]["PGPASSWORD"] == "s@cret"
