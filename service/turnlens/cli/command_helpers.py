"""What all commands share: options, running the work, and reporting its failure."""

from __future__ import annotations

import atexit
import gc
import signal
import sys
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

import click

from turnlens.plain_text import harmless, harmless_json
from turnlens.transcript import Source, TurnlensError

Answer = TypeVar("Answer")

INTERRUPTED, TERMINATED = 130, 143

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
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


def json_text(value: object) -> str:
    import json

    return harmless_json(json.dumps(value, indent=2, ensure_ascii=False))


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
