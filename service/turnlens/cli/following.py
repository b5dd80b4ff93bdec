"""Report on logs that are being watched."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import aclosing
from pathlib import Path

from turnlens.cli import units
from turnlens.cli.receipts import print_errors, print_receipt
from turnlens.cli.terminal import one_line, say
from turnlens.ingest.importer import Destination, ImportOptions
from turnlens.ingest.receipt import Outcome
from turnlens.sources.adapter import SessionRef
from turnlens.transcript import Problem, Source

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
) -> None:
    """Until it is cancelled. `known` are the errors that have been shown already."""
    from turnlens.ingest.watch import Watcher

    say(f"Watching {', '.join(map(str, paths))}. Ctrl-C stops.", stderr=True)
    watcher = Watcher(importer, paths, source, wants, options)
    watcher.reported.update(known)
    async with aclosing(watcher.receipts()) as receipts:
        async for receipt in receipts:
            if as_json:
                print_receipt(receipt, (), as_json=True, verbose=False, one_line_json=True)
                continue
            changed = [each for each in receipt.results if each.outcome in (Outcome.IMPORTED, Outcome.UPDATED)]
            lines = [f"{each.outcome} {each.session.task_id}" for each in changed]
            for line in lines if len(lines) <= _MOST_NAMED else [f"imported {units.counted(len(lines), 'session')}"]:
                say(one_line(f"{time.strftime('%X')} {line}"))
            print_errors(receipt)
