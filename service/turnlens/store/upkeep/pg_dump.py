"""Run pg_dump with no password on its command line, which any user of the machine can read."""

from __future__ import annotations

import asyncio
import os
import shutil
import tempfile
from configparser import ConfigParser
from pathlib import Path

from turnlens.store.db.postgres_options import split_option, split_password
from turnlens.transcript import TurnlensError


async def dump(url: str, target: Path) -> None:
    program = shutil.which("pg_dump")
    if program is None:
        raise TurnlensError("NO_PG_DUMP", "Backing up PostgreSQL needs pg_dump. Install the PostgreSQL client tools.")
    url, password = split_password(url)
    url, key_password = split_option(url, "sslpassword")
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    arguments = ("--format=custom", "--no-owner", "--no-password", f"--file={target}", f"--dbname={url}")
    with tempfile.TemporaryDirectory(prefix="turnlens-") as private_folder:
        if key_password:
            environment |= _write_service_file(Path(private_folder) / "services", url, key_password)
        process = await asyncio.create_subprocess_exec(
            program, *arguments, env=environment, stderr=asyncio.subprocess.PIPE
        )
        _, complaint = await process.communicate()
    if process.returncode:
        raise TurnlensError("BACKUP_FAILED", f"pg_dump failed: {complaint.decode(errors='replace').strip()}")


def _write_service_file(file: Path, url: str, key_password: str) -> dict[str, str]:
    """Put the password of the client's key in a service file, and return the variables that point pg_dump to it.

    libpq has no variable for that password. It reads only one service, so one that the URL names is copied too.
    """
    if "\n" in key_password or key_password != key_password.rstrip():
        raise TurnlensError(
            "BACKUP_FAILED",
            "pg_dump cannot safely be given an sslpassword that has a line break or ends with a space. "
            "Give the key another password.",
        )
    name, settings = split_option(url, "service")[1], {}
    if name:
        services = ConfigParser(interpolation=None)
        services.read(os.environ.get("PGSERVICEFILE") or _usual_service_file(), encoding="utf-8")
        settings = dict(services[name]) if name in services else {}
    name, settings["sslpassword"] = name or "turnlens", key_password
    lines = [f"[{name}]", *(f"{option}={value}" for option, value in settings.items())]
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return {"PGSERVICEFILE": str(file), "PGSERVICE": name}


def _usual_service_file() -> Path:
    folder = Path(os.environ["APPDATA"]) / "postgresql" if os.name == "nt" else Path.home()
    return folder / ".pg_service.conf"
