"""The answers of `reports`, cut down to what an agent needs."""

from __future__ import annotations

from turnlens.cli.mcp.answers import Json, brief_totals, figure, with_texts_cut
from turnlens.cli.output.subjects import pending_notes, subject_name
from turnlens.cli.output.summary import place, totals_notes

_PREVIEW = 160


def session_row(session: Json) -> Json:
    facts = {name: session[name] for name in ("taskId", "startTime", "status", "model", "project")}
    return facts | brief_totals(session["totals"]) | {"label": with_texts_cut(session["label"], _PREVIEW)}


def turn_row(turn: Json, agent: int) -> Json:
    row = {"agent": agent, "turn": turn["turnIndex"], "kind": turn["kind"]}
    if turn["callNumber"]:
        row |= _call_figures(turn)
    tools = [f"{each['toolName']} {each['argsPreview'][:80]} [{each['state']}]" for each in turn["toolCalls"]]
    optional = {name: turn[name] for name in ("inherited", "undone", "error")}
    optional |= {"tools": tools, "text": turn["typedText"] or turn["contentSummary"]}
    return row | {name: with_texts_cut(value, _PREVIEW) for name, value in optional.items() if value}


def whole_call(call: Json) -> Json:
    facts = {name: call[name] for name in ("model", "createdAt", "latencyMs", "inherited", "error", "cacheRebuild")}
    tools = [{name: each[name] for name in ("toolName", "state", "args", "result")} for each in call["toolCalls"]]
    return _call_figures(call) | facts | {"content": call["content"], "toolCalls": tools}


def _call_figures(call: Json) -> Json:
    usage, certainty = call["usage"] or {}, call["certainty"]
    return {
        "call": call["callNumber"],
        **({} if call["purpose"] == "CONVERSATION" else {"purpose": call["purpose"]}),
        "cost": figure(call["cost"], certainty["cost"]),
        "promptTokens": usage.get("prompt"),
        "outputTokens": figure(usage.get("output"), certainty["tokens"]),
    }


def hit_row(hit: Json) -> Json:
    tool = {"tool": hit["toolCall"]["toolName"]} if hit["toolCall"] else {}
    return {"taskId": hit["session"]["taskId"], "at": place(hit["turn"]), **tool, "snippet": hit["snippet"]}


def bill(profile: Json, count: int) -> Json:
    """A profile with its `count` largest subjects. The rest are summed, so that the rows add up to the total."""
    totals, ranking = profile["totals"], profile["subjects"]
    certainty, shown = totals["certainty"], ranking["rows"][:count]
    answer = {
        "totals": brief_totals(totals),
        "notes": [*totals_notes(totals), *pending_notes(profile)],
        "sharesAreOf": "tokens" if totals["ranksByTokens"] else "cost",
        "kinds": [{"kind": each["kind"]} | _part(each) for each in profile["kinds"]],
        "subjects": [_subject(each) | _part(each) | {"uses": each["useCount"]} for each in shown],
        "paidForAndNeverUsed": [_subject(each) | _part(each) for each in profile["unused"]["rows"][:count]],
        "cacheRebuilds": [
            each | {"extraCost": figure(each["extraCost"], certainty["promptCost"])} for each in profile["rebuilds"]
        ],
    }
    if others := sum(each["subjectCount"] for each in profile["kinds"]) - len(shown):
        rest = round((totals["cost"] or 0) - sum(each["cost"] or 0 for each in shown), 9)
        answer["otherSubjects"] = {"count": others, "cost": figure(rest or None, certainty["cost"])}
        answer["more"] = "Raise limit and max_chars for more subjects."
    return answer


def _subject(subject: Json) -> Json:
    return {"kind": subject["kind"], "name": with_texts_cut(subject_name(subject), _PREVIEW)}


def _part(row: Json) -> Json:
    return {"cost": figure(row["cost"], row["certainty"]), "share": row["share"] and round(row["share"], 3)}
