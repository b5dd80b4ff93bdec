"""What all commands share: options, running the work, and reporting its failure."""

from __future__ import annotations

import atexit
import gc
import re
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

import click

from turnlens.transcript import Source, TurnlensError

Answer = TypeVar("Answer")

INTERRUPTED, TERMINATED = 130, 143

# Terminal escapes and direction overrides, which log text must not get to act on.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\r(?=\n)")

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
source_option = click.option(
    "--source",
    type=click.Choice([source.value for source in Source]),
    callback=lambda _context, _option, value: value and Source(value),
    help="Only this agent's logs.",
)


def runs_async(work: Callable[..., Coroutine[Any, Any, int | None]]) -> Callable[..., None]:
    """Make a coroutine a command. What it returns is the exit status."""

    @wraps(work)
    def run(**options: Any) -> None:
        import asyncio

        if options.get("as_json") and options.get("as_csv"):
            raise click.UsageError("Give either --json or --csv.")

        async def work_until_terminated() -> int | None:
            loop, [task] = asyncio.get_running_loop(), asyncio.all_tasks()
            previous = signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
            try:
                return await work(**options)
            finally:
                signal.signal(signal.SIGTERM, previous)

        try:
            sys.exit(asyncio.run(work_until_terminated()))
        except TurnlensError as error:
            if options.get("as_json"):
                print_json({"errors": [{"code": error.code, "message": error.message}]})
            raise click.ClickException(harmless(error.message)) from None
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
        except asyncio.CancelledError:
            sys.exit(TERMINATED)
        finally:
            atexit.register(gc.freeze)  # Or Python looks through every object once more as it ends.

    return run


def harmless(text: str) -> str:
    return _CONTROLS.sub("\ufffd", _COLOURS.sub("", text))


def json_text(value: object) -> str:
    import json

    text = json.dumps(value, indent=2, ensure_ascii=False)
    return _CONTROLS.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def print_json(value: object) -> None:
    click.echo(json_text(value).encode())


@contextmanager
def interruptible() -> Iterator[None]:
    """Let Ctrl-C and SIGTERM stop long work that never awaits. asyncio would put them off until it ends."""
    on_interrupt = signal.signal(signal.SIGINT, signal.default_int_handler)
    on_terminate = signal.signal(signal.SIGTERM, lambda *_: sys.exit(TERMINATED))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, on_interrupt)
        signal.signal(signal.SIGTERM, on_terminate)


def ask(prompt: Callable[[], Answer]) -> Answer:
    with interruptible():
        return prompt()
