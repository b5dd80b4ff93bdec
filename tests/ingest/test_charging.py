"""Which session, project and call pays, in logs that do not say so plainly."""

import pytest

from tests.builders.claude_code import SessionLog, tool, usage
from turnlens.sources.claude_code import ADAPTER, answers


def answered(name="session", **options):
    log = SessionLog(name, **options)
    log.prompt("Go.")
    log.call("Gone.", usage=usage(1000, 10))
    return log


async def test_each_reading_around_an_advisor_is_its_own_prompt(lens):
    log = SessionLog()
    log.prompt("Go.")
    steps = [
        usage(2, 100, 120_000, 500, type="message"),
        usage(120_500, 400, type="advisor_message", model="claude-opus-4-6"),
        usage(2, 60, 120_500, 300, type="message"),
    ]
    log.call("Round once.", usage=usage(4, 160, 240_500, 800, iterations=steps))
    log.prompt("Do that.")
    log.call("Done.", usage=usage(2, 10, 120_800, 400))
    await lens.add(log)
    calls = await lens.calls(log, "usage { prompt output }")
    assert [tuple(call["usage"].values()) for call in calls] == [
        (120_502, 160),
        (120_500, 400),
        (120_802, 0),
        (121_202, 10),
    ]
    assert (await lens.query("{ stats { cacheRebuilds { count } } }"))["stats"]["cacheRebuilds"]["count"] == 0


async def test_searches_that_a_tool_reports_are_charged(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("WebSearch", "Links.", query="rates"), usage=usage(1000))
    log.records[-1]["toolUseResult"] = {"searchCount": 3}
    await lens.add(log)
    assert (await lens.query("{ stats { cost } }"))["stats"]["cost"] == pytest.approx(0.003 + 0.03)


async def test_a_background_copy_pays_only_for_its_own_calls(lens):
    original, background = answered(), answered()
    original.id, background.id = "f" + original.id[1:], "0" + original.id[1:]
    background.prompt("More.")
    background.call("Done.")
    for log, fields in ((original, {}), (background, {"sessionKind": "bg"})):
        for record in log.records:
            record |= {"sessionId": log.id, **fields}
    await lens.add(background, original)
    assert await lens.calls(original, "inherited") == [{"inherited": False}]
    assert await lens.calls(background, "inherited") == [{"inherited": True}, {"inherited": False}]


async def test_a_call_stored_under_an_earlier_key_counts_once(lens, monkeypatch):
    log = answered()
    log.records[-1]["message"]["id"] = "msg_relay"
    with monkeypatch.context() as earlier:
        earlier.setattr(answers, "call_key", lambda first, *_, **__: first.answer_id)
        earlier.setattr(ADAPTER, "version", 1)
        await lens.add(log)
    await lens.add(log)
    assert await lens.calls(log, "usage { total }") == [{"usage": {"total": 1010}}]


async def test_a_drive_letter_in_either_case_is_one_project(lens):
    lower, upper = answered("lower", cwd="c:\\dev\\shop"), answered("upper", cwd="C:\\dev\\shop")
    await lens.add(lower, upper)
    assert await lens.session(lower, "project") == {"project": "C:\\dev\\shop"}
    groups = (await lens.query("{ breakdown(by: PROJECT) { key sessionCount } }"))["breakdown"]
    assert groups == [{"key": "C:\\dev\\shop", "sessionCount": 2}]
    for log in (lower, upper):
        found = await lens.query("query($p: String) { sessions(filter: {project: $p}) { totalCount } }", p=log.cwd)
        assert found["sessions"]["totalCount"] == 2
