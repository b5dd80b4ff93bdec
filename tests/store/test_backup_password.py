import asyncio
import shutil
import subprocess
from pathlib import Path
from unittest.mock import AsyncMock, Mock

import pytest

from tests.support.needs import missing
from tests.support.postgres import PostgresServer, find_programs
from tests.support.proxies import find_program, make_certificate
from turnlens.store.upkeep import pg_dump
from turnlens.transcript import TurnlensError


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
    monkeypatch.setattr(pg_dump.shutil, "which", lambda program: program)

    await pg_dump.dump(url, tmp_path / "copy")

    assert start.call_args.args[-1] == f"--dbname={on_command_line}"
    assert start.call_args.kwargs["env"]["PGPASSWORD"] == "s@cret"


@pytest.fixture(scope="module")
def certified(tmp_path_factory):
    """The URL of a server that asks for a client's certificate, whose key has the password `k3y #w=rd`."""
    find_program("pg_dump")
    folder = tmp_path_factory.mktemp("keys")
    certificate, key = make_certificate(folder)
    locked = folder / "locked.pem"
    locking = [find_program("openssl"), "pkey", "-in", key, "-aes256", "-passout", "pass:k3y #w=rd", "-out", locked]
    subprocess.run(locking, check=True)
    server = PostgresServer(find_programs() or missing("PostgreSQL is not installed"))
    try:
        server.stop()
        data = server.folder / "data"
        for file, name in ((certificate, "server.crt"), (key, "server.key")):
            shutil.copy(file, data / name)
            if server.user:
                shutil.chown(data / name, server.user)
        (data / "postgresql.auto.conf").write_text("ssl = on\nssl_ca_file = 'server.crt'\n")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 trust clientcert=verify-ca\n")
        server.start()
        yield f"{server.url()}?sslmode=require&sslcert={certificate}&sslkey={locked}"
    finally:
        server.remove()


@pytest.mark.parametrize("uses_service", [False, True])
async def test_the_password_of_a_key_stays_off_the_command_line(certified, uses_service, tmp_path, monkeypatch):
    url = f"{certified}&sslpassword=k3y%20%23w%3Drd"
    if uses_service:  # Only the service knows the user.
        (tmp_path / "services").write_text("[other]\nuser=nobody\n[shop]\nuser=turnlens\n")
        monkeypatch.setenv("PGSERVICEFILE", str(tmp_path / "services"))
        url = url.replace("turnlens@", "") + "&service=shop"
    start = AsyncMock(wraps=asyncio.create_subprocess_exec)
    monkeypatch.setattr(asyncio, "create_subprocess_exec", start)

    await pg_dump.dump(url, tmp_path / "copy")

    assert (tmp_path / "copy").read_bytes().startswith(b"PGDMP")
    assert "k3y" not in " ".join(start.call_args.args)
    assert not Path(start.call_args.kwargs["env"]["PGSERVICEFILE"]).exists()


@pytest.mark.parametrize("password", ["a%0Ahost=other", "a%20"])
async def test_a_password_that_a_service_file_cannot_hold_is_refused(password, tmp_path, monkeypatch):
    monkeypatch.setattr(pg_dump.shutil, "which", lambda program: "no-such-program")
    with pytest.raises(TurnlensError, match="Give the key another password"):
        await pg_dump.dump(f"postgres:///db?sslpassword={password}", tmp_path / "copy")
