"""`turnlens prices`"""

from __future__ import annotations

import json
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from turnlens.cli.command_helpers import csv_option, json_option, runs_async
from turnlens.cli.output.printing import print_report
from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Note, Row, Table, Tone
from turnlens.reports.totals import COST
from turnlens.reports.units import Unit, counted, dollars

if TYPE_CHECKING:
    from turnlens.analysis.pricing.book import PriceBook
    from turnlens.store.read.priced_models import PricedModel

_COLUMNS = (
    Column("name", "Model", Unit.TEXT),
    Column("provider", "Provider", Unit.TEXT),
    Column("callCount", "Calls", Unit.COUNT),
    COST,
    Column("basis", "From"),
    Column("asOf", "As of"),
)
_CSV_KEYS = ("model", "provider", "callCount", "cost", "priceSource", "origin", "asOf")
_ADVICE = """
To give a model a price, {update}add it to {file}:

  [models.{model}]
  # Replace these with its dollars per million tokens, or with 0 if it is free.
  input = 3
  output = 15
  cache_read = 0.3
  cache_write = 3.75

In place of the figures, same_as = "MODEL" takes the list price of another model."""


@click.command("prices")
@click.option("--update", is_flag=True, help="First fetch the newest price list. This uses the network.")
@json_option
@csv_option
@runs_async
async def command(update: bool, as_json: bool, as_csv: bool) -> None:
    """Show which stored models are priced, from where and as of when.

    Stored calls that have no price, or only an estimate, take one as soon as it is known.
    """
    from turnlens.ingest.opening import open_current_store
    from turnlens.ingest.pricing.fetched_prices import fetch_price_list
    from turnlens.ingest.pricing.prices import load_prices, price_file_of
    from turnlens.settings import Settings
    from turnlens.store.read.priced_models import priced_models
    from turnlens.store.write.unpriced import offer_prices

    async with open_current_store(Settings.from_environment()) as store:
        if update:
            await fetch_price_list(store.settings)
        prices = load_prices(store.settings)
        newly_priced = await offer_prices(store, prices.book, prices.digest)
        async with store.read() as db:
            stored = await priced_models(db)
    price_file = price_file_of(store.settings)
    models = [_describe(each, prices.book, price_file) for each in stored]
    answer = {"updated": update, "newlyPricedCallCount": newly_priced, "priceFile": str(price_file), "models": models}
    print_report(answer, [*_report(answer)], as_json, as_csv)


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
    from turnlens.analysis.certainty import PriceSource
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


def _report(answer: Json) -> Iterator[Note | Table]:
    models, updated = answer["models"], answer["updated"]
    if updated:
        yield Note("Fetched the newest price list. Calls that have a price keep it, until you run `turnlens reprice`.")
    if count := answer["newlyPricedCallCount"]:
        yield Note(f"{counted(count, 'stored call')} took a price.")
    if not models:
        yield Note("The store has no model calls yet. Run `turnlens import`.")
    yield Table(_COLUMNS, [*map(_row, models)], csv_keys=_CSV_KEYS)
    if waiting := [each["model"] for each in models if each["model"] and each["priceSource"] in (None, "ESTIMATE")]:
        update = "" if updated else "run `turnlens prices --update`, or "
        model = json.dumps(waiting[0], ensure_ascii=False)
        yield Note(_ADVICE.format(update=update, file=answer["priceFile"], model=model), Tone.QUOTE)


def _row(model: Json) -> Row:
    cost = dollars(model["cost"], "ESTIMATED" if model["priceSource"] == "ESTIMATE" else "EXACT")
    return model | {"name": model["model"] or "(not logged)", "cost": cost, "basis": model["origin"] or "no price"}
