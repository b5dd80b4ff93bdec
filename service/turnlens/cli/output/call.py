"""One model call in full, from the answer of `reports.calls`."""

from __future__ import annotations

from typing import Any

from turnlens.cli.command_helpers import json_text
from turnlens.cli.output import units
from turnlens.cli.output.terminal import heading, one_line, say

Json = dict[str, Any]


def show_call(call: Json) -> None:
    usage, certainty = call["usage"] or {}, call["certainty"]
    facts = (
        f"Call #{call['callNumber']}",
        call["model"],
        units.words(call["purpose"]),
        units.moment(call["createdAt"]),
    )
    say(one_line(" · ".join(filter(None, facts))), "bold")
    figures = (
        "price unknown" if call["cost"] is None else units.cost(call),
        f"{units.tokens(usage.get('prompt'))} prompt tokens ({units.tokens(usage.get('cacheRead'))} from the cache)",
        f"{units.tokens(usage.get('output'), certainty['tokens'])} output",
        units.duration(call["latencyMs"]),
    )
    say(" · ".join(figures))
    if call["inherited"]:
        say("Another session paid for it.", "yellow")
    if call["error"]:
        say(one_line(f"It failed: {call['error']}"), "yellow")
    if rebuild := call["cacheRebuild"]:
        say(f"It rebuilt {units.tokens(rebuild['tokens'])} tokens of cache: {units.words(rebuild['cause'])}.", "yellow")
    content = call["content"]
    if content["state"] != "AVAILABLE":
        say(f"Its text is {units.words(content['state'])}.", "yellow")
    for title, text in (("Reasoning", content["reasoning"]), ("Answer", content["text"])):
        if text:
            heading(title)
            say(text)
    for tool in call["toolCalls"]:
        heading(one_line(f"{tool['toolName']} · {units.words(tool['state'])} · {units.duration(tool['durationMs'])}"))
        if tool["args"]:
            say(json_text(tool["args"]), "dim")
        if tool["result"]:
            say(tool["result"])
