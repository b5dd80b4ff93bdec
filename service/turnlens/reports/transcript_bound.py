"""Holds the transcript of an HTML report to a size that a browser opens, and never has much more of it in memory."""

from __future__ import annotations

import json
from collections.abc import AsyncIterator, Iterator

from turnlens.reports.operations import Json
from turnlens.reports.units import counted, size

MAX_TRANSCRIPT_BYTES = 32 * 2**20
_TEXT_LENGTHS = (64_000, 16_000, 4_000, 2_000, 1_000, 500, 250)  # Each is tried until the transcript fits.


def embedded(value: object) -> str:
    """As it is in the file. With no `<`, log text can neither end the element nor open a comment."""
    return json.dumps(value, separators=(",", ":")).replace("<", "\\u003c")


async def bounded(turns: AsyncIterator[Json], turn_count: int) -> Json:
    """The `turns` that fit, and what was `leftOut`. The longest texts are cut first, and the last turns go last."""
    kept: list[Json] = []
    lengths, length, used, left_out = [*_TEXT_LENGTHS], None, 0, 0
    async for turn in turns:
        kept.append(turn)
        used += _cut_and_measure(turn, length)
        while used > MAX_TRANSCRIPT_BYTES and lengths:
            length = lengths.pop(0)
            used = sum(_cut_and_measure(each, length) for each in kept)
        if used > MAX_TRANSCRIPT_BYTES:
            kept.pop()
            left_out = max(turn_count - len(kept), 1)  # A running session may have grown since it was counted.
            break
    cut_count = sum("isCut" in part for turn in kept for part in (turn, *turn["toolCalls"]))
    return {"turns": kept, "leftOut": {"textLength": length, "cutCount": cut_count, "turnCount": left_out}}


def left_out_notes(data: Json) -> Iterator[str]:
    left_out = data.get("leftOut")
    if not left_out or not (left_out["cutCount"] or left_out["turnCount"]):
        return
    yield f"This session is too large for one report, whose transcript holds {size(MAX_TRANSCRIPT_BYTES)}."
    if count := left_out["cutCount"]:
        yield f"Texts were cut to {left_out['textLength']:,} characters in {count:,} of its turns and tool calls."
    if count := left_out["turnCount"]:
        yield f"It leaves out the last {counted(count, 'turn')}."
    yield "The figures cover the whole session. `turnlens export SESSION -o session.md` writes all its text."


def _cut_and_measure(turn: Json, length: int | None) -> int:
    if length is not None:
        for holder, key in ((turn, "error"), (turn.get("content"), "text"), (turn.get("content"), "reasoning")):
            if holder and _cut(holder, key, length):
                turn["isCut"] = True
        for call in turn["toolCalls"]:
            for key in ("args", "result"):
                if _cut(call, key, length):
                    call["isCut"] = True
    return len(embedded(turn))


def _cut(holder: Json, key: str, length: int) -> bool:
    """Arguments that are too long become the start of their JSON."""
    value = holder.get(key)
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    if len(text) > length:
        holder[key] = f"{text[: length - 1]}…"
    return len(text) > length
