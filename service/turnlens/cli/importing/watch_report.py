"""Report on logs that are being watched."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path

from turnlens.cli.importing.receipts import print_errors, print_receipt
from turnlens.cli.output.terminal import one_line, say
from turnlens.ingest.importing.importer import Destination
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.importing.receipt import Outcome, Receipt
from turnlens.ingest.watching.watch_status import WatchStatus
from turnlens.reports import units
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Problem, Source
from turnlens.unicode import valid_unicode

_MOST_NAMED = 5


async def follow(
    importer: Destination,
    paths: Sequence[Path],
    source: Source | None,
    wants: Callable[[SessionRef], bool],
    options: ImportOptions,
    *,
    as_json: bool = False,
    known: Sequence[Problem] = (),
    status: WatchStatus | None = None,
) -> None:
    """Until it is cancelled. `known` are the errors and warnings that have been shown already."""
    from turnlens.ingest.watching.watch import Watcher

    say(valid_unicode(f"Watching {', '.join(map(str, paths))}. Ctrl-C stops."), stderr=True)
    watcher = Watcher(importer, paths, source, wants, options, status)
    watcher.skip(known)
    recoveries = asyncio.create_task(_tell_of_recoveries(watcher.status))
    try:
        async with aclosing(watcher.receipts()) as receipts:
            async for receipt in receipts:
                _print_round(receipt, as_json)
    finally:
        recoveries.cancel()


async def _tell_of_recoveries(status: WatchStatus) -> None:
    async for problems in status.changes([]):
        if not problems:
            say(f"{time.strftime('%X')} Watching again.", stderr=True)


def _print_round(receipt: Receipt, as_json: bool) -> None:
    if as_json:
        print_receipt(receipt, (), as_json=True, verbose=False, one_line_json=True)
        return
    changed = [each for each in receipt.results if each.outcome in (Outcome.IMPORTED, Outcome.UPDATED)]
    lines = [f"{each.outcome} {each.task_id}" for each in changed]
    for line in lines if len(lines) <= _MOST_NAMED else [f"imported {units.counted(len(lines), 'session')}"]:
        say(one_line(f"{time.strftime('%X')} {line}"))
    print_errors(receipt)
    for warning in receipt.warnings:
        say(f"Warning: {one_line(warning.message)}", "yellow", stderr=True)
