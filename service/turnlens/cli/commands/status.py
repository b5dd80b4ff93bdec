"""`turnlens status`"""

from __future__ import annotations

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output import units
from turnlens.cli.output.spreadsheet import csv_option, print_csv, same_names

_KINDS = {
    "messages": "messages",
    "shared": "system prompts and tools",
    "images": "images",
    "searchIndex": "search index",
    "metadata": "metadata and free space",
}
_TRACES_REMAIN = "traces may remain in the files, until an import, delete or prune can rewrite them"


@click.command("status")
@json_option
@csv_option
@runs_async
async def command(as_json: bool, as_csv: bool) -> None:
    """Show where the store is, its version, and its size by kind."""
    from importlib.metadata import version

    from turnlens.cli.default_store import open_default_store
    from turnlens.cli.output.terminal import table
    from turnlens.store.upkeep.inventory import take_inventory

    async with open_default_store() as store, store.read() as db:
        held = await take_inventory(db, store.location)
    budgets = store.settings.budgets
    if as_json:
        return print_json(
            {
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
        )
    if as_csv:
        sizes = [{"kind": kind, "bytes": size} for kind, size in held.bytes_by_kind.items()]
        return print_csv(same_names("kind", "bytes"), sizes)
    limits = [
        budgets.max_total is not None and f"{units.size(budgets.max_total)} in all",
        budgets.max_session is not None and f"{units.size(budgets.max_session)} a session",
        budgets.max_age_ms is not None and f"{units.duration(budgets.max_age_ms)} old",
    ]
    pruned = f" ({held.evicted_session_count:,} with removed text)" if held.evicted_session_count else ""
    return table(
        ("", ""),
        [
            ("Store", f"{held.location} ({held.database})"),
            ("Version", f"store format {held.version}, turnlens {version('turnlens')}"),
            ("Sessions", f"{held.session_count:,}{pruned}"),
            ("Budgets", ", ".join(limit for limit in limits if limit) or "none: all text is kept"),
            ("Size", units.size(held.total_bytes)),
            *((f"  {_KINDS[kind]}", units.size(size)) for kind, size in held.bytes_by_kind.items()),
            *([("Removed text", _TRACES_REMAIN)] if held.traces_remain else []),
        ],
    )
