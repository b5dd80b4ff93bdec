"""Run turnlens and its peer as a user would, each in a home of its own, and measure all their processes."""

from __future__ import annotations

import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from tests.support.postgres import free_port

MB = 10**6
TURNLENS = str(Path(sys.executable).with_name("turnlens"))


@dataclass(frozen=True)
class Cost:
    wall_s: float
    cpu_s: float
    peak_mb: float  # Resident memory of all processes together, with shared pages counted in each.

    def __str__(self) -> str:
        return f"{self.wall_s:.2f} s wall, {self.cpu_s:.2f} s CPU, {self.peak_mb:.0f} MB peak"


def measure(command: Sequence[str], environment: dict[str, str], given: bytes = b"") -> Cost:
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as stdin:
        stdin.write(given)
        stdin.seek(0)
        started = time.perf_counter()
        process = psutil.Popen(command, env=environment, stdin=stdin, stdout=output, stderr=output)
        peak, ended = 0, threading.Event()

        def sample() -> None:
            nonlocal peak
            while not ended.wait(0.1):
                with suppress(psutil.Error):
                    peak = max(peak, sum(each.memory_info().rss for each in [process, *process.children(True)]))

        sampler = threading.Thread(target=sample)
        sampler.start()
        _, status, usage = os.wait4(process.pid, 0)  # Its usage includes the children that it waited for.
        wall_s = time.perf_counter() - started
        ended.set()
        sampler.join()
        if status:
            output.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{output.read().decode()[-2000:]}")
    return Cost(wall_s, usage.ru_utime + usage.ru_stime, peak / MB)


def folder_mb(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / MB


class Product:
    """turnlens with an empty store, unless it is given a data folder or database that holds one."""

    def __init__(self, home: Path, database_url: str | None = None, data: Path | None = None) -> None:
        self.data = data or home / "data"
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TURNLENS_DATA_DIR": str(self.data)}
        self.environment["TURNLENS_DATABASE_URL"] = database_url or ""

    def run(self, *arguments: object) -> Cost:
        return measure([TURNLENS, *map(str, arguments)], self.environment)

    def output(self, *arguments: object) -> bytes:
        return subprocess.check_output([TURNLENS, *map(str, arguments)], env=self.environment)

    @contextmanager
    def started(self, *arguments: object) -> Iterator[psutil.Popen]:
        process = psutil.Popen([TURNLENS, *map(str, arguments)], env=self.environment, stdout=subprocess.DEVNULL)
        try:
            yield process
        finally:
            process.terminate()
            process.wait()

    @contextmanager
    def serving(self, *arguments: object) -> Iterator[httpx.Client]:
        port = free_port()
        client = httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
        with self.started("serve", "--port", port, *arguments) as server, client:
            while server.poll() is None:
                with suppress(httpx.TransportError):
                    client.get("/healthz")
                    break
                time.sleep(0.1)
            yield client


def run_peer(program: str, logs: Path, home: Path) -> tuple[Cost, float]:
    """A cold import by agentsview, set to keep tool results as turnlens does, and the size that it leaves."""
    data = home / "data"
    data.mkdir()
    (data / "config.toml").write_text("result_content_blocked_categories = []\n")
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "CLAUDE_PROJECTS_DIR": str(logs)}
    if (logs / "claude-code").is_dir():
        environment |= {
            "CLAUDE_PROJECTS_DIR": str(logs / "claude-code"),
            "CODEX_SESSIONS_DIR": str(logs / "codex/sessions"),
        }
    settings = {"DATA_DIR": str(data), "NO_DAEMON": "1", "TELEMETRY_ENABLED": "0", "DISABLE_UPDATE_CHECK": "1"}
    environment |= {f"AGENTSVIEW_{name}": value for name, value in settings.items()}
    return measure([program, "sync"], environment), folder_mb(data)


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="turnlens-bench-") as folder:
        yield Path(folder)
