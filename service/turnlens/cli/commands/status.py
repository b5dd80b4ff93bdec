"""`turnlens status`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.output.printing import print_report
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone
from turnlens.reports.units import Unit, duration, size

_KINDS = {
    "messages": "messages",
    "shared": "system prompts and tools",
    "images": "images",
    "searchIndex": "search index",
    "metadata": "metadata and free space",
}
_TRACES_REMAIN = Note("Removed text: traces may remain in the files, until they can be rewritten.", Tone.CAVEAT)
_COLUMNS = (Column("name", "Kind"), Column("bytes", "Size", Unit.BYTES))


@click.command("status")
@json_option
@csv_option
@runs_async
async def command(as_json: bool, as_csv: bool) -> None:
    """Show where the store is, its version, and its size by kind."""
    from importlib.metadata import version

    from turnlens.ingest.opening import open_current_store
    from turnlens.settings import Settings
    from turnlens.store.upkeep.inventory import take_inventory

    async with open_current_store(Settings.from_environment()) as store, store.read() as db:
        held = await take_inventory(db, store.location)
    budgets = store.settings.budgets
    answer = {
        "version": version("turnlens"),
        "location": held.location,
        "database": held.database,
        "storeVersion": held.version,
        "sessionCount": held.session_count,
        "evictedSessionCount": held.evicted_session_count,
        "tracesRemain": held.traces_remain,
        "bytes": {"total": held.total_bytes, **held.bytes_by_kind},
        "budgets": {
            "maxTotalBytes": budgets.max_total,
            "maxSessionBytes": budgets.max_session,
            "maxAgeMs": budgets.max_age_ms,
        },
    }
    limits = [
        budgets.max_total is not None and f"{size(budgets.max_total)} in all",
        budgets.max_session is not None and f"{size(budgets.max_session)} a session",
        budgets.max_age_ms is not None and f"{duration(budgets.max_age_ms)} old",
    ]
    pruned = f" ({held.evicted_session_count:,} with removed text)" if held.evicted_session_count else ""
    rows: list[Row] = [{"kind": kind, "name": _KINDS[kind], "bytes": each} for kind, each in held.bytes_by_kind.items()]
    report: Report = [
        Note(f"Store: {held.location} ({held.database})"),
        Note(f"Version: store format {held.version}, turnlens {version('turnlens')}"),
        Note(f"Sessions: {held.session_count:,}{pruned}"),
        Note(f"Budgets: {', '.join(limit for limit in limits if limit) or 'none, so all text is kept'}"),
        *([_TRACES_REMAIN] if held.traces_remain else []),
        Table(_COLUMNS, rows, "Size", total={"bytes": held.total_bytes}, csv_keys=("kind", "bytes")),
    ]
    print_report(answer, report, as_json, as_csv)
