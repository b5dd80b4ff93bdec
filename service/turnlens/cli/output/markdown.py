"""A session as Markdown. Log text is fenced or escaped, so that no viewer runs it or fetches what it links to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from turnlens.cli.command_helpers import harmless, json_text
from turnlens.cli.output import subjects, units
from turnlens.cli.output.summary import agent_name, gap_lines, summary_lines
from turnlens.cli.output.tables import Table

Json = dict[str, Any]


def as_markdown(session: Json) -> str:
    blocks = [f"# {_inline(session['label'])}"]
    blocks.append("\n".join(f"- {_inline(line)}" for line in [*summary_lines(session), *gap_lines(session)]))
    blocks += _profile(session["profile"])
    for execution in session["executions"]:
        name = ": ".join(filter(None, [agent_name(execution), execution["name"]]))
        blocks.append(f"## Agent {_inline(name)} ({units.cost(execution['totals'])})")
        for turn in session["turns"]:
            if turn["execution"]["id"] == execution["id"]:
                blocks += _turn(turn)
    return harmless("\n\n".join(blocks))


def _profile(profile: Json) -> Iterator[str]:
    yield from map(_inline, subjects.pending_notes(profile))
    if not profile["kinds"]:
        return
    totals = profile["totals"]
    yield from _table(subjects.kinds_table(profile).without(""))
    largest = subjects.subjects_table(profile["subjects"], totals, title="Largest subjects")
    yield from _table(largest.without(">SESSIONS?"))
    if profile["unused"]["rows"]:
        yield from _table(subjects.unused_table(profile["unused"], totals))
    if profile["rebuilds"]:
        yield from _table(subjects.rebuilds_table(profile, "Cache rebuilds (their cost is part of the subjects above)"))


def _table(table: Table) -> Iterator[str]:
    lines = [
        [name.strip("><~?").capitalize() for name in table.columns],
        ["--:" if name.startswith(">") else "---" for name in table.columns],
        *(["" if cell is None else _inline(str(cell)) for cell in row] for row in table.rows),
    ]
    yield f"## {table.title}"
    yield "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _turn(turn: Json) -> Iterator[str]:
    number = f" {turn['callNumber']}" if turn["callNumber"] else ""
    facts = [units.words(turn["kind"]).capitalize() + number, turn["model"]]
    if usage := turn["usage"]:
        output = units.tokens(usage["output"], turn["certainty"]["tokens"])
        facts += [f"{units.tokens(usage['prompt'])} in", f"{output} out"]
        facts.append("price unknown" if turn["cost"] is None else units.cost(turn))
    facts += [flag for flag in ("inherited", "undone") if turn[flag]]
    yield f"### {_inline(' · '.join(filter(None, facts)))}"
    content = turn["content"]
    if content["state"] != "AVAILABLE":
        yield f"*Text {units.words(content['state'])}.*"
    for title, text in (("Reasoning:", content["reasoning"]), (None, content["text"]), ("Failed:", turn["error"])):
        if text:
            yield from filter(None, [title, _fenced(text)])
    for call in turn["toolCalls"]:
        yield f"**{_inline(call['toolName'])}** · {units.words(call['state'])} · {units.duration(call['durationMs'])}"
        if call["args"] is not None:
            yield _fenced(json_text(call["args"]), "json")
        if call["result"]:
            yield _fenced(call["result"])
        if call["resultMessage"] and (state := call["resultMessage"]["contentState"]) != "AVAILABLE":
            yield f"*Result {units.words(state)}.*"
    for event in turn["skillEvents"]:
        yield f"*Skill {_inline(event['skillName'])}: {units.words(event['eventType'])}.*"


def _inline(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", " ".join(harmless(text).split()))


def _fenced(text: str, language: str = "text") -> str:
    text = harmless(text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
