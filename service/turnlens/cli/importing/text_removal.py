"""Ask before stored text is removed, since it may be the only copy."""

from __future__ import annotations

import sys
from dataclasses import replace

import click

from turnlens.cli.command_helpers import ask
from turnlens.ingest.finding.survey import Survey
from turnlens.ingest.importing.importer import Destination
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.importing.receipt import Receipt, write_receipt
from turnlens.reports import units


async def remove_text_if_confirmed(
    destination: Destination, survey: Survey, receipt: Receipt, options: ImportOptions
) -> Receipt:
    """Import again, if the person agrees, the sessions that were left as they are because their text is stored."""
    held = [each.session for each in receipt.results if each.error and each.error.code == "WOULD_REMOVE_TEXT"]
    question = f"The text of {units.counted(len(held), 'session')} is stored, and may be the only copy. Remove it?"
    if not (held and sys.stdin.isatty() and ask(lambda: click.confirm(question))):
        return receipt
    removing = replace(options, retention=replace(options.retention, remove_text=True))
    again = await destination.run(survey, held, removing)
    whole = write_receipt(survey, [*(each for each in receipt.results if each.session not in held), *again.results])
    whole.errors = list(dict.fromkeys([*whole.errors, *again.errors]))
    whole.evicted_bytes, whole.unpriced_models = receipt.evicted_bytes + again.evicted_bytes, again.unpriced_models
    return whole
