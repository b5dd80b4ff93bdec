"""Analyse stored sessions again, and show how that goes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from turnlens.cli.output import units
from turnlens.cli.output.terminal import console, one_line, say
from turnlens.ingest.reanalysis import Reanalysis, reanalyse
from turnlens.store.db.database import Store
from turnlens.transcript import TurnlensError


@contextmanager
def reanalysis_bar(*, enabled: bool) -> Iterator[Callable[[Reanalysis], None]]:
    if not enabled or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress as bars

    columns = (bars.TextColumn("Analysing stored sessions"), bars.BarColumn(), bars.MofNCompleteColumn())
    with bars.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("", total=None)
        yield lambda now: bar.update(task, completed=now.done_count, total=now.session_count)


def print_reanalysis(result: Reanalysis, *, stderr: bool = False) -> None:
    for task_id, problem in result.failed.items():
        say(one_line(f"Session {task_id} stays as it was. {problem.message}"), "yellow", stderr=True)
    if result.reanalysed:
        say(f"Analysed {units.counted(len(result.reanalysed), 'stored session')} again.", stderr=stderr)


async def catch_up(store: Store, *, show_bar: bool) -> None:
    """Analyse what is out of date, for a command that has other work. It only warns, and only on standard error."""
    try:
        with reanalysis_bar(enabled=show_bar) as show_progress:
            result = await reanalyse(store, on_progress=show_progress)
    except TurnlensError as error:
        say(f"Warning: analysing stored sessions again stopped. {error.message}", "yellow", stderr=True)
    else:
        print_reanalysis(result, stderr=True)
