"""Show an import's progress and its receipt."""

from __future__ import annotations

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from turnlens.analysis.pricing.advice import HOW_TO_PRICE
from turnlens.cli.command_helpers import print_json
from turnlens.cli.importing.session_choice import listing_json, print_sessions
from turnlens.cli.output.terminal import console, one_line, say, show
from turnlens.ingest.importing.options import Progress
from turnlens.ingest.importing.receipt import Outcome, Receipt, SessionResult
from turnlens.reports import units
from turnlens.reports.tables import Column, Table
from turnlens.sources.adapter import SessionListing
from turnlens.transcript import Problem

_SHOWN_WARNINGS = 8


@contextmanager
def progress_bar(*, enabled: bool) -> Iterator[Callable[[Progress], None]]:
    if not enabled or not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.DownloadColumn(),
        bars.TimeRemainingColumn(),
    )
    with bars.Progress(*columns, console=console(stderr=True), transient=True, refresh_per_second=5) as bar:
        task = bar.add_task("Looking for changes", total=None)

        def show(now: Progress) -> None:
            description = f"Importing {now.done_session_count:,} of {now.session_count:,}"
            bar.update(task, description=description, completed=now.done_byte_count, total=now.byte_count)

        yield show


def receipt_json(receipt: Receipt) -> dict[str, Any]:
    return {
        "importedCount": receipt.imported_count,
        "unchangedCount": receipt.unchanged_count,
        "failedCount": receipt.failed_count,
        "skippedLineCount": receipt.skipped_line_count,
        "maskedSecretCount": receipt.masked_secret_count,
        "evictedBytes": receipt.evicted_bytes,
        "unpricedModels": [{"model": model, "callCount": count} for model, count in receipt.unpriced_models.items()],
        "results": list(map(_result_json, receipt.results)),
        "files": [{"name": file.name, "outcome": file.outcome.name, "reason": file.reason} for file in receipt.files],
        "errors": [_problem_json(error) for error in receipt.errors],
        "warnings": [_problem_json(warning) for warning in receipt.warnings],
    }


def _problem_json(problem: Problem) -> dict[str, str]:
    return {"code": problem.code, "message": problem.message}


def _result_json(result: SessionResult) -> dict[str, Any]:
    return {
        "taskId": result.task_id,
        "source": result.session.source.name,
        "outcome": result.outcome.name,
        "error": result.error and _problem_json(result.error),
        "warnings": [_problem_json(warning) for warning in result.warnings],
        "skippedLineCount": result.skipped_lines,
        "maskedSecretCount": result.masked_secrets,
    }


def print_receipt(
    receipt: Receipt, undecided: Sequence[SessionListing], *, as_json: bool, verbose: bool, one_line_json: bool = False
) -> None:
    if as_json:
        report = receipt_json(receipt) | {"undecided": [listing_json(listing) for listing in undecided]}
        return click.echo(json.dumps(report)) if one_line_json else print_json(report)
    if undecided:
        print_sessions(undecided)
    if verbose:
        columns = [Column(key, key) for key in ("outcome", "file", "reason")]
        show(Table(columns, [{"outcome": f.outcome, "file": f.name, "reason": f.reason} for f in receipt.files]))
    warnings = receipt.warnings if verbose else receipt.warnings[:_SHOWN_WARNINGS]
    for warning in warnings:
        say(f"Warning: {one_line(warning.message)}", "yellow", stderr=True)
    if more := len(receipt.warnings) - len(warnings):
        say(f"{units.counted(more, 'more warning')}. Each stays with its session; --verbose lists all.", stderr=True)
    if receipt.results:
        say("\n".join(_summary(receipt)))
    return print_errors(receipt)


def print_errors(receipt: Receipt) -> None:
    """A cause that failed many sessions, such as a full disk, is told once."""
    causes = Counter(result.error.message for result in receipt.results if result.error)
    shared = {cause: count for cause, count in causes.items() if count > 1}

    def told(message: str) -> str:
        cause = message.partition(": ")[2]
        return f"{units.counted(shared[cause], 'session')} failed. {cause}" if cause in shared else message

    for message in dict.fromkeys(told(error.message) for error in receipt.errors):
        say(f"Error: {one_line(message)}", "red", stderr=True)


def _summary(receipt: Receipt) -> Iterator[str]:
    sessions = Counter(result.outcome for result in receipt.results)
    others = [
        f"{sessions[each]:,} {each}" for each in (Outcome.UPDATED, Outcome.UNCHANGED, Outcome.FAILED) if sessions[each]
    ]
    yield ", ".join([f"Imported {units.counted(sessions[Outcome.IMPORTED], 'new session')}", *others]) + "."
    ignored = Counter(file.reason for file in receipt.files if file.outcome is Outcome.IGNORED)
    if ignored:
        reasons = "; ".join(f"{reason} ({count:,})" for reason, count in ignored.most_common(3))
        yield f"Ignored {units.counted(ignored.total(), 'file')}: {reasons}{'; …' if len(ignored) > 3 else '.'}"
    if receipt.skipped_line_count:
        yield f"Skipped {units.counted(receipt.skipped_line_count, 'unreadable line')}."
    if receipt.masked_secret_count:
        yield f"Masked {units.counted(receipt.masked_secret_count, 'credential')}."
    if receipt.evicted_bytes:
        yield f"Removed {units.size(receipt.evicted_bytes)} of text to fit the store's budgets."
    if unpriced := receipt.unpriced_models:
        names = [one_line(model or "a model that is not logged") for model in unpriced]
        listed = ", ".join(names[:3]) + (", …" if len(names) > 3 else "")
        yield f"The store has {units.counted(sum(unpriced.values()), 'call')} with no price: {listed}."
        yield HOW_TO_PRICE
