"""`turnlens prices`"""

from __future__ import annotations

import json
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnlens.cli.command_helpers import json_option, print_json, runs_async
from turnlens.cli.output import units
from turnlens.cli.output.spreadsheet import csv_option, print_csv, same_names

if TYPE_CHECKING:
    from turnlens.analysis.pricing.book import PriceBook
    from turnlens.store.read.priced_models import PricedModel

Json = dict[str, Any]


@click.command("prices")
@click.option("--update", is_flag=True, help="First fetch the newest price list. This uses the network.")
@json_option
@csv_option
@runs_async
async def command(update: bool, as_json: bool, as_csv: bool) -> None:
    """Show which stored models are priced, from where and as of when.

    Stored calls that have no price, or only an estimate, take one as soon as it is known.
    """
    from turnlens.cli.default_store import open_default_store
    from turnlens.cli.output.terminal import say
    from turnlens.ingest.fetched_prices import fetch_price_list
    from turnlens.ingest.prices import load_prices, price_file_of
    from turnlens.store.read.priced_models import priced_models
    from turnlens.store.write.unpriced import offer_prices

    async with open_default_store() as store:
        if update:
            await fetch_price_list(store.settings)
        prices = load_prices(store.settings)
        newly_priced = await offer_prices(store, prices.book, prices.digest)
        async with store.read() as db:
            stored = await priced_models(db)
    price_file = price_file_of(store.settings)
    models = [_describe(each, prices.book, price_file) for each in stored]
    if as_json:
        report = {"updated": update, "newlyPricedCallCount": newly_priced, "priceFile": str(price_file)}
        return print_json(report | {"models": models})
    if as_csv:
        columns = same_names("model", "provider", "callCount", "cost", "priceSource", "origin", "asOf")
        return print_csv(columns, models)
    if update:
        say("Fetched the newest price list. Calls that have a price keep it, until you run `turnlens reprice`.")
    if newly_priced:
        say(f"{units.counted(newly_priced, 'stored call')} took a price.")
    if not models:
        return say("The store has no model calls yet. Run `turnlens import`.")
    _print_models(models)
    return _print_advice(models, price_file, updated=update)


def _describe(stored: PricedModel, book: PriceBook, price_file: Path) -> Json:
    origin, as_of = _origin(stored, book, price_file)
    return {
        "model": stored.model,
        "provider": stored.provider,
        "callCount": stored.call_count,
        "cost": stored.cost,
        "priceSource": stored.source and stored.source.name,
        "origin": origin,
        "asOf": as_of,
    }


def _origin(stored: PricedModel, book: PriceBook, price_file: Path) -> tuple[str | None, str | None]:
    """Where the price is from, and the date or release of that."""
    from turnlens.analysis.graph import PriceSource
    from turnlens.analysis.pricing.book import CORRECTED_ON
    from turnlens.analysis.pricing.price_list import installed_version

    if stored.source is None:
        return None, None
    if stored.source is PriceSource.LOG:
        return "the agent's own figures", _day(stored.last_call_at)
    if stored.source is PriceSource.ESTIMATE:
        return "estimated from the agent's total", _day(stored.last_call_at)
    today = book.look_up(stored.model, stored.provider)
    if today.source is not stored.source:
        earlier = "price list" if stored.source is PriceSource.LIST else "price file"
        return f"an earlier {earlier} (`turnlens reprice` applies today's)", None
    if today.source is PriceSource.PRICE_FILE:
        return "your price file", _day(price_file.stat().st_mtime * 1000)
    if today.listed_in is None:
        return "list price, added by turnlens", CORRECTED_ON
    if today.listed_in.fetched_at:
        return "list price, fetched from genai-prices", _day(today.listed_in.fetched_at)
    return "list price, installed with genai-prices", f"release {installed_version()}"


def _day(milliseconds: float | None) -> str | None:
    return None if milliseconds is None else datetime.fromtimestamp(milliseconds / 1000).date().isoformat()


def _print_models(models: list[Json]) -> None:
    from turnlens.cli.output.terminal import table

    rows = [
        (
            each["model"] or "(not logged)",
            each["provider"],
            f"{each['callCount']:,}",
            ("~" if each["priceSource"] == "ESTIMATE" else "") + units.dollars(each["cost"]),
            each["origin"] or "no price",
            each["asOf"],
        )
        for each in models
    ]
    table(("~MODEL", "~PROVIDER", ">CALLS", ">COST", "FROM", "AS OF"), rows)


def _print_advice(models: list[Json], price_file: Path, *, updated: bool) -> None:
    from turnlens.cli.output.terminal import say

    waiting = [each["model"] for each in models if each["model"] and each["priceSource"] in (None, "ESTIMATE")]
    if not waiting:
        return
    say()
    say(f"To give a model a price, {'' if updated else 'run `turnlens prices --update`, or '}add it to {price_file}:")
    say()
    say(f"  [models.{json.dumps(waiting[0], ensure_ascii=False)}]")
    say("  # Replace these with its dollars per million tokens, or with 0 if it is free.")
    say("  input = 3\n  output = 15\n  cache_read = 0.3\n  cache_write = 3.75")
    say()
    say('In place of the figures, same_as = "MODEL" takes the list price of another model.')
