"""The `turnlens` command, in processes of its own."""

import json
import multiprocessing
import os
import re
import signal
import subprocess
import sys
import sysconfig
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

WINDOWS = os.name == "nt"
PROGRAM = str(Path(sysconfig.get_path("scripts"), "turnlens.exe" if WINDOWS else "turnlens"))
PATIENCE_S = 90

if WINDOWS:
    _FORKS = multiprocessing.get_context("spawn")
    _AS_UNDER_A_SHELL = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _FORKS = multiprocessing.get_context("forkserver")
    _FORKS.set_forkserver_preload(
        ["pytest", "aerich", "asyncpg", "httpx", "psutil", "genai_prices", "turnlens.cli.main", "turnlens.server.app"]
    )
    # A background job inherits SIGINT ignored.
    _AS_UNDER_A_SHELL = {"process_group": 0, "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}


def environment(settings, **more):
    own = {"DATA_DIR": settings.data_dir, "DATABASE_URL": settings.database_url or "", **more}
    return os.environ | {f"TURNLENS_{name}": str(value) for name, value in own.items()}


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
    return result


@dataclass
class Finished:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


def run(settings, *arguments, prepare=None, **more):
    """Run a command to its end, in a fork of a process that has loaded the libraries. `prepare` runs there first."""
    with tempfile.TemporaryDirectory() as folder:
        outputs = Path(folder, "out"), Path(folder, "err")
        given = (environment(settings, **more), os.getcwd(), outputs, prepare, list(map(str, arguments)))
        process = _FORKS.Process(target=_run_forked, args=given)
        process.start()
        process.join(PATIENCE_S)
        process.kill()
        return Finished(process.exitcode, *(each.read_text("utf-8") for each in outputs))


def _run_forked(variables, folder, outputs, prepare, arguments):
    from turnlens.cli.main import main

    os.environ.clear()
    os.environ.update(variables)
    os.chdir(folder)
    for number, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), number)
    if prepare:
        prepare()
    sys.argv = ["turnlens", *arguments]
    main(prog_name="turnlens")


class Running:
    def __init__(self, process, log):
        self.process, self._log = process, log

    @property
    def output(self):
        return self._log.read_text("utf-8")

    def wait_for(self, pattern):
        def found():
            ended = self.process.poll() is not None
            match = re.search(pattern, self.output)
            assert match or not ended, self.output
            return match

        return eventually(found)

    @property
    def url(self):
        return self.wait_for(r"is at (http://\S+),")[1]

    def ask(self, query, **variables):
        response = httpx.post(f"{self.url}/graphql", json={"query": query, "variables": variables}, timeout=PATIENCE_S)
        return response.json()

    def workers(self):
        return workers_of(self.process.pid)

    def wait(self):
        return self.process.wait(PATIENCE_S)


@contextmanager
def started(settings, *arguments, **more):
    """The installed program, in a process group of its own as under a shell. It is killed when the block ends."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, Path(folder, "log").open("wb") as log:
        process = subprocess.Popen(
            [PROGRAM, *map(str, arguments)],
            env=environment(settings, **more),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            **_AS_UNDER_A_SHELL,
        )
        try:
            yield Running(process, Path(log.name))
        finally:
            process.kill()
            process.wait()


def serving(settings, **more):
    return started(settings, "serve", "--port", "0", **more)


def staged_files(settings):
    return [path for path in (settings.data_dir / "staging").rglob("*") if path.is_file()]


def workers_of(pid):
    found = []
    for child in psutil.Process(pid).children():
        with suppress(psutil.Error):
            found += [child] if "turnlens.ingest.workers.worker" in child.cmdline() else []
    return found


def type_at_terminal(keys):
    """For `run`'s `prepare`: make standard input a terminal, at which these keys were typed."""
    import pty

    keyboard, terminal = pty.openpty()
    os.write(keyboard, keys.encode())
    sys.stdin = os.fdopen(terminal)
