"""`turnlens check`"""

from __future__ import annotations

import math
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click

from turnlens.cli.command_helpers import csv_option, interruptible, json_option, runs_async, source_option
from turnlens.cli.output.printing import print_report
from turnlens.cli.output.terminal import one_line, say
from turnlens.reports import gate, profiles
from turnlens.reports.operations import Reports
from turnlens.transcript import Source, TurnlensError

_PATH = click.Path(path_type=Path, readable=False, allow_dash=True)


@click.command("check")
@click.argument("paths", metavar="PATH...", nargs=-1, required=True, type=_PATH)
@click.option("--max-cost", metavar="DOLLARS", type=click.FloatRange(min=0), help="The most that it may cost.")
@click.option("--max-tokens", metavar="N", type=click.IntRange(min=0), help="The most tokens, cached ones included.")
@click.option("--max-calls", metavar="N", type=click.IntRange(min=0), help="The most model calls.")
@source_option
@click.option("--limit", type=click.IntRange(1, 500), default=5, show_default=True, help="How many subjects to list.")
@json_option
@csv_option
@runs_async
async def command(
    paths: tuple[Path, ...],
    max_cost: float | None,
    max_tokens: int | None,
    max_calls: int | None,
    source: Source | None,
    limit: int,
    as_json: bool,
    as_csv: bool,
) -> int:
    """Check what some logs add up to against limits, without using the store.

    A PATH of - is standard input, as in `claude -p … --output-format stream-json --verbose | turnlens check -`.
    The exit status is 1 if a limit is exceeded, if it cannot be checked, or if a PATH cannot be read.
    """
    from turnlens.api.client import open_service
    from turnlens.cli.importing.scratch import scratch_settings
    from turnlens.ingest.finding.survey import survey_paths
    from turnlens.ingest.importing.options import ImportOptions

    if max_cost is not None and not math.isfinite(max_cost):
        raise click.BadParameter("it must be a number, such as 2.50.", param_hint="--max-cost")
    given = {"cost": max_cost, "tokens": max_tokens, "calls": max_calls}
    limits = {name: value for name, value in given.items() if value is not None}
    with scratch_settings() as settings, ExitStack() as stack:
        with interruptible():
            roots = [stack.enter_context(_piped()) if str(path) == "-" else path for path in dict.fromkeys(paths)]
            roots = list(dict.fromkeys(root.absolute() for root in roots))
            survey = stack.enter_context(survey_paths(settings, roots, source))
        if set(paths) == {Path("-")} and not survey.sessions:
            advice = "Run `claude -p` with `--output-format stream-json --verbose`."
            raise TurnlensError("UNRECOGNISED", f"Standard input holds no log. {advice}")
        async with open_service(settings) as service:
            receipt = await service.importer.run(survey, survey.sessions, ImportOptions())
            reports = Reports(service)
            profile = await profiles.profile(reports, await profiles.selection_of(reports, {}), limit)
            sessions = await reports.nodes("CliSessions", "sessions", None, orderBy="COST")

    rows = gate.judge(limits, profile["totals"], has_unread_files=bool(receipt.errors))
    answer = {
        "ok": not receipt.errors and all(row["verdict"] == gate.Verdict.WITHIN for row in rows),
        "limits": rows,
        "totals": profile["totals"],
        "subjects": profile["subjects"],
        "sessions": [{name: each[name] for name in ("taskId", "agentCost", "priceAdvice")} for each in sessions],
        "warnings": [{"code": each.code, "message": each.message} for each in receipt.warnings],
        "errors": [{"code": each.code, "message": each.message} for each in receipt.errors],
    }
    print_report(answer, gate.check_report(answer), as_json, as_csv)
    for error in () if as_json else receipt.errors:
        say(f"Error: {one_line(error.message)}", "red", stderr=True)
    return int(not answer["ok"])


@contextmanager
def _piped() -> Iterator[Path]:
    """Standard input, as a file."""
    with tempfile.TemporaryDirectory(prefix="turnlens-") as folder:
        file = Path(folder) / "standard-input.jsonl"
        with file.open("wb") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        yield file
