"""The few facts that explain most of a bill."""

from __future__ import annotations

from turnlens.reports.operations import Json
from turnlens.reports.tables import Column, Row, Table
from turnlens.reports.totals import COST
from turnlens.reports.units import Unit, counted, dollars, tokens

_COLUMNS = (Column("fact", "", Unit.TEXT), COST, Column("share", "Share", Unit.SHARE), Column("share", "", Unit.BAR))


def explanation_table(profile: Json) -> Table:
    certainty, rows = profile["totals"]["certainty"]["promptCost"], []
    for fact in profile["explanation"]:
        row: Row = {"fact": _in_words(fact)}
        if fact["share"] is not None:
            row |= {"cost": dollars(fact["cost"], certainty).as_part(), "share": fact["share"]}
        rows.append(row)
    return Table(_COLUMNS, rows, "What explains it (the rows overlap)", "explainedBy")


def _in_words(fact: Json) -> str:
    count, mean = fact["count"] or 0, tokens(fact["tokensPerCall"])
    return {
        "PROMPTS": f"{counted(count, 'call')} \N{MULTIPLICATION SIGN} a mean prompt of {mean} tokens",
        "LONG_PROMPTS": f"{counted(count, 'call')} with a prompt over 100k",
        "STARTUP": f"start-up and instructions, {mean} tokens a call",
        "REBUILDS": f"{counted(count, 'cache rebuild')}, over the price of a hit",
        "CHANGED_SINCE": "carrying reads of files that were edited since",
        "SUPERSEDED": "carrying results that a later one replaced",
        "DUPLICATE": "carrying text that was already there",
        "COMPACTIONS": counted(count, "compaction"),
    }[fact["kind"]]
