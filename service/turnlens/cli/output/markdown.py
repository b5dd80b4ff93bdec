"""A session as Markdown. Log text is fenced or escaped, so that no viewer runs it or fetches what it links to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from turnlens.cli.command_helpers import harmless, json_text
from turnlens.cli.output import units
from turnlens.cli.output.summary import agent_name, gap_lines, summary_lines

Json = dict[str, Any]


def as_markdown(session: Json) -> str:
    blocks = [f"# {_inline(session['label'])}"]
    blocks.append("\n".join(f"- {_inline(line)}" for line in [*summary_lines(session), *gap_lines(session)]))
    for execution in session["executions"]:
        name = ": ".join(filter(None, [agent_name(execution), execution["name"]]))
        blocks.append(f"## Agent {_inline(name)} ({units.cost(execution['totals'])})")
        for turn in session["turns"]:
            if turn["execution"]["id"] == execution["id"]:
                blocks += _turn(turn)
    return harmless("\n\n".join(blocks))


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
