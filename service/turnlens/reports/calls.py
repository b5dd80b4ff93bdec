"""One turn in full, with its text and its tool calls."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence

from turnlens.reports.operations import Json, Reports
from turnlens.reports.tables import Note, Tone, facts
from turnlens.reports.totals import cost_of, priced, usage_cells
from turnlens.reports.units import duration, moment, tokens, words
from turnlens.transcript import TurnlensError


async def model_call(reports: Reports, task_id: str, number: int, agent: int) -> Json:
    """The call with this `callNumber`. `agent` counts the session's agents from 0, which is the main one."""
    executions = (await reports.run("CliShow", taskId=task_id))["session"]["executions"]
    if agent >= len(executions):
        message = f"The session has no agent {agent}. Its agents are numbered 0 to {len(executions) - 1}."
        raise TurnlensError("CALL_NOT_FOUND", message)
    answer = await reports.run("CliCall", executionId=executions[agent]["id"], number=number)
    execution = answer["execution"]
    if not execution["call"]["nodes"]:
        message = f"Agent {agent} has no call #{number}. It made {execution['calls']['totalCount']:,}."
        raise TurnlensError("CALL_NOT_FOUND", message)
    call: Json = execution["call"]["nodes"][0]
    return call


async def input_of(reports: Reports, call: Json) -> list[Json]:
    return await reports.nodes("CliCallInput", "turn.inputMessages", None, id=call["id"])


def input_notes(messages: Sequence[Json]) -> Iterator[Note]:
    yield Note("Its input" if messages else "The log does not say what it was sent.", Tone.HEADING)
    for message in messages:
        size = tokens(message["tokenCount"], "EXACT" if message["tokenCountIsMeasured"] else "ESTIMATED")
        state = message["contentState"] != "AVAILABLE" and words(message["contentState"])
        reason = message["redundancy"] and words(message["redundancy"]["reason"])
        yield facts(words(message["category"]), message["label"], f"{size} tokens", state, reason, tone=Tone.LABEL)
        if message["text"]:
            yield Note(message["text"], Tone.QUOTE)


def whole_turn(turn: Json) -> Iterator[Note]:
    name = f"{words(turn['kind']).capitalize()} {turn['callNumber'] or ''}".strip()
    purpose = turn["purpose"] not in (None, "CONVERSATION") and words(turn["purpose"])
    yield facts(name, turn["model"], purpose, turn["createdAt"] and moment(turn["createdAt"]), tone=Tone.SUBHEADING)
    if turn["role"] == "ASSISTANT":
        used = "{promptTokens} prompt tokens ({cacheReadTokens} from the cache) · {outputTokens} output"
        yield facts(priced(cost_of(turn)), used.format_map(usage_cells(turn)), duration(turn["latencyMs"]))
    yield from (Note(sentence, Tone.CAVEAT) for sentence in _caveats(turn))
    content = turn["content"]
    answer = "Answer" if content["reasoning"] else ""
    for label, text in (("Reasoning", content["reasoning"]), (answer, content["text"]), ("Failed", turn["error"])):
        if text and label:
            yield Note(label, Tone.LABEL)
        if text:
            yield Note(text, Tone.QUOTE)
    for call in turn["toolCalls"]:
        waited = call.get("waitingMs") and f"waited {duration(call['waitingMs'])} for the person"
        yield facts(call["toolName"], words(call["outcome"]), duration(call["durationMs"]), waited, tone=Tone.LABEL)
        if call["args"] is not None:
            yield Note(json.dumps(call["args"], indent=2, ensure_ascii=False), Tone.JSON)
        if call["result"]:
            yield Note(call["result"], Tone.QUOTE)
        if call.get("resultMessage") and call["resultMessage"]["contentState"] != "AVAILABLE":
            yield Note(f"Its result is {words(call['resultMessage']['contentState'])}.", Tone.CAVEAT)
    for event in turn.get("skillEvents", ()):
        yield Note(f"Skill {event['skillName']}: {words(event['eventType'])}.")


def _caveats(turn: Json) -> Iterator[str]:
    if turn["inherited"]:
        yield "It is inherited from another session, and is not part of this one's cost."
    if turn["undone"]:
        yield "It was undone."
    if rebuild := turn["cacheRebuild"]:
        yield f"It rebuilt {tokens(rebuild['tokens'])} tokens of cache: {words(rebuild['cause'])}."
    if parts := [f"{tokens(each['tokens'])} {words(each['reason'])}" for each in turn.get("redundancy", ())]:
        yield f"Tokens of its input that were already there or out of date: {', '.join(parts)}."
    if turn["content"]["state"] != "AVAILABLE":
        yield f"Its text is {words(turn['content']['state'])}."
