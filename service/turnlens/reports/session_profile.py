"""The profile of one session: its bill, then its single messages, its rebuilds and its time."""

from __future__ import annotations

from turnlens.reports.bill import bill_report, label_of
from turnlens.reports.operations import Json, Reports
from turnlens.reports.sessions import session_opening, subagents
from turnlens.reports.tables import Column, Note, Report, Row, Table, Tone
from turnlens.reports.time import parts_table
from turnlens.reports.totals import COST, TOKENS, cost_of, usage_cells
from turnlens.reports.turns import place
from turnlens.reports.units import Unit, counted, dollars, duration, tokens, words

_NOT_MESSAGES = ("UNLOGGED", "OUTPUT", "FEES")
_ITEM_COLUMNS = (
    COST,
    TOKENS,
    Column("callCount", "Calls", Unit.COUNT),
    Column("firstCall", "From"),
    Column("what", "What", Unit.TEXT),
)
_REBUILD_COLUMNS = (
    Column("extraCost", "Extra", Unit.DOLLARS),
    TOKENS,
    Column("at", "At"),
    Column("cause", "Cause"),
    Column("brokeIn", "Broke in", Unit.TEXT),
)
_COMPACTION_COLUMNS = (
    Column("at", "At"),
    Column("before", "Before", Unit.TOKENS),
    Column("after", "After", Unit.TOKENS),
    Column("readAgainTokens", "Read again", Unit.TOKENS),
    Column("readAgainCost", "Its cost", Unit.DOLLARS),
    Column("went", "Most of what went", Unit.TEXT),
)


async def session_details(reports: Reports, task_id: str, limit: int) -> Json:
    """Its totals, its categories, its time, and its largest messages and cache rebuilds."""
    session: Json = (await reports.run("CliProfile", taskId=task_id, first=limit))["session"]
    session["contextItemCount"] = session["dearestItems"]["totalCount"]
    for name in ("dearestItems", "largestItems", "rebuilds", "largestRebuilds"):
        session[name] = session[name]["nodes"]
    root = session["rootExecution"]
    root["slowestCalls"] = root["slowestCalls"]["nodes"]
    return session


def session_profile_report(session: Json, *, folds: bool = True) -> Report:
    """`session` has its details and its `profile`."""
    return [
        *session_opening(session),
        *bill_report(session["profile"], folds=folds, is_one_session=True),
        *session_sections(session),
    ]


def session_sections(session: Json) -> Report:
    """What only a whole session's profile has."""
    totals, root = session["totals"], session["rootExecution"]
    by_cost = bool(totals["cost"]) and not totals["ranksByTokens"]
    report: Report = [_items_table(session, by_cost)]
    if session["subagentCount"]:
        spent = f"The main agent {_spent(root['totals'])}, and {subagents(session)} {_spent(root['subagentTotals'])}."
        report += [Note("Agents", Tone.HEADING), Note(spent)]
    report += [_rebuilds_table(session, by_cost), _compactions_table(session)]
    return [*report, _time_table(session)] if session["timeBreakdown"] else report


def _items_table(session: Json, by_cost: bool) -> Table:
    certainty = session["totals"]["certainty"]["promptCost"]

    def row(item: Json) -> Row:
        call = item["toolCall"]
        what = f"{call['toolName']} {call['argsPreview']}" if call else f"{words(item['category'])}: {item['preview']}"
        return {
            "cost": dollars(item["carryingCost"], certainty).as_part(),
            "tokens": tokens(item["tokenCount"], "EXACT" if item["tokenCountIsMeasured"] else "ESTIMATED"),
            "callCount": item["callCount"],
            "firstCall": item["firstCall"] and place(item["firstCall"]),
            "what": f"[repeat] {what}" if item["duplicateOf"] else what,
        }

    rows = [row(item) for item in session["dearestItems" if by_cost else "largestItems"]]
    whole = sum(share["cost"] for share in session["costBreakdown"] if share["category"] not in _NOT_MESSAGES)
    total: Row = {"cost": dollars(whole or None, certainty).as_part()}
    title = "Most expensive to carry" if by_cost else "Largest in the context"
    return Table(_ITEM_COLUMNS, rows, title, "carried", row_count=session["contextItemCount"], total=total)


def _spent(totals: Json) -> str:
    if totals["cost"] is not None:
        return f"cost {cost_of(totals)}"
    if totals["certainty"]["tokens"] == "UNKNOWN":
        return "logged no usage"
    return f"used {usage_cells(totals)['tokens']} tokens at an unknown price"


def _rebuilds_table(session: Json, by_cost: bool) -> Table:
    whole, certainty = session["totals"]["cacheRebuilds"], session["totals"]["certainty"]["promptCost"]
    rows = [_rebuild_row(turn) for turn in session["rebuilds" if by_cost else "largestRebuilds"]]
    total: Row = {"extraCost": dollars(whole["extraCost"], certainty).as_part(), "tokens": whole["tokens"]}
    title = f"{counted(whole['count'], 'cache rebuild')}: tokens that were paid for again"
    return Table(_REBUILD_COLUMNS, rows, title, "rebuiltCalls", row_count=whole["count"], total=total)


def _rebuild_row(turn: Json) -> Row:
    rebuild, broke_in = turn["cacheRebuild"], words(turn["cacheRebuild"]["place"] or "UNKNOWN")
    if message := rebuild["message"]:
        call_number = (message["firstCall"] or {}).get("callNumber")
        broke_in = message["label"] or words(message["category"])
        broke_in += f", first sent in call #{call_number}" if call_number else ""
    return {
        "extraCost": dollars(rebuild["extraCost"], turn["certainty"]["promptCost"]),
        "tokens": rebuild["tokens"],
        "at": place(turn),
        "cause": words(rebuild["cause"]) + (" (inferred)" if rebuild["isInferred"] else ""),
        "brokeIn": broke_in,
    }


def _compactions_table(session: Json) -> Table:
    def row(compaction: Json) -> Row:
        subjects = sorted(compaction["subjects"]["nodes"], key=lambda each: each["after"] - each["before"])[:3]
        went = [
            f"{label_of(each)} {tokens(each['before'] - each['after'])}"
            for each in subjects
            if each["before"] > each["after"]
        ]
        return {
            "at": place(compaction["after"]),
            "before": compaction["before"]["usage"]["prompt"],
            "after": compaction["after"]["usage"]["prompt"],
            "readAgainTokens": compaction["readAgainTokens"],
            "readAgainCost": compaction["readAgainCost"],
            "went": ", ".join(went),
        }

    return Table(_COMPACTION_COLUMNS, [*map(row, session["compactions"])], "Compactions")


def _time_table(session: Json) -> Table:
    time, root = session["timeBreakdown"], session["rootExecution"]
    notes = {"UNKNOWN": f"idle or at work: {counted(time['untimedCallCount'], 'call')} with no logged times"}
    for turn in root["slowestCalls"][:1]:
        notes["MODEL"] = f"slowest: {place(turn)}, {duration(turn['latencyMs'])}"
    longest = sorted((tool for tool in root["tools"] if tool["runMs"]), key=lambda tool: -tool["runMs"])
    notes["TOOL"] = ", ".join(f"{tool['name']} {duration(tool['runMs'])}" for tool in longest)
    return parts_table(time, notes)
