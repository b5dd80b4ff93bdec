"""Release 0.1.0 knew a gateway's call by its id alone. Importing over what it stored gives what a new store would."""

import pytest

from tests.builders.claude_code import SessionLog, agent, tool
from tests.support.lens import open_lens
from turnlens.sources.claude_code import answers
from turnlens.store.db.models import SessionRow
from turnlens.store.tables.rows import load_graph
from turnlens.upgrade.gateway_keys import note_unmarked_calls

BILL = "{ breakdown(by: SOURCE) { totals { llmCallCount missingTraceCount cost } } }"
BRIDGES = "bridges { dispatchTurn { id } responseExecution { id } }"


def through_a_gateway(log, id_length=32):
    for each in (log, *log.subagents):
        for message in (row["message"] for row in each.records if row["type"] == "assistant"):
            message["id"] = message["id"].replace("msg_01", "gen-")[:id_length]
    return log


def conversation(id_length=32):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Reading.", tool("Read", "the text"))
    log.call("Delegating.", agent("Look.", lambda helper: helper.call("Seen.")))
    log.call("Done.")
    return through_a_gateway(log, id_length)


@pytest.fixture
def add_as_released(monkeypatch):
    async def add(lens, *logs):
        with monkeypatch.context() as patched:
            patched.setattr(answers, "call_key", lambda first, *_, **__: first.answer_id)
            for log in logs:
                await lens.add(log)
        await lens.store.write(as_upgraded)

    async def as_upgraded(db):
        await db.fetch("DELETE FROM log_contents")
        await db.fetch("UPDATE logs SET fingerprint = NULL")
        for session in await db.select(SessionRow):
            await note_unmarked_calls(db, session.id, await load_graph(db, session))

    return add


async def test_the_same_log_loses_nothing_and_keeps_its_ids(lens, add_as_released):
    log = conversation()
    await add_as_released(lens, log)
    before = await lens.turns(log, "id logId cost")
    assert (await lens.add(log)).warnings == []
    assert await lens.turns(log, "id logId cost") == before


@pytest.mark.parametrize("fork_was_stored", [False, True])
async def test_a_fork_does_not_pay_for_an_original_whose_log_is_gone(lens, tmp_path, add_as_released, fork_was_stored):
    original = conversation()
    fork = original.fork("fork")
    fork.prompt("More.")
    fork.call("Done.")
    await add_as_released(lens, original, *([through_a_gateway(fork)] if fork_was_stored else []))
    lens.logs = tmp_path / "later"
    await lens.add(through_a_gateway(fork))
    assert [call["inherited"] for call in await lens.calls(fork, "inherited")] == [True, True, True, False]
    assert not any(call["inherited"] for call in await lens.calls(original, "inherited"))


@pytest.mark.parametrize("id_length", [12, 32])
@pytest.mark.parametrize("trace_was_stored", [False, True])
async def test_a_dispatch_with_no_trace_in_the_log_stays_one(
    new_settings, tmp_path, add_as_released, id_length, trace_was_stored
):
    log = conversation(id_length)
    if not trace_was_stored:
        log.subagents = []
    async with open_lens(await new_settings(), tmp_path / "new") as lens:
        await lens.add(log)
        expected = await lens.query(BILL), await lens.session(log, BRIDGES)
    async with open_lens(await new_settings(), tmp_path / "old") as lens:
        await add_as_released(lens, log)
        log.subagents, lens.logs = [], tmp_path / "later"
        await lens.add(log)
        assert (await lens.query(BILL), await lens.session(log, BRIDGES)) == expected


async def test_a_tool_result_that_the_log_has_lost_is_kept(lens, add_as_released):
    log = conversation()
    await add_as_released(lens, log)
    before = await lens.calls(log, "id toolCalls { state result }")
    log.records.remove(next(row for row in log.records if "the text" in str(row.get("message"))))
    await lens.add(log)
    assert await lens.calls(log, "id toolCalls { state result }") == before
