"""An upgrade corrects what the faults of earlier releases stored."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from tests.builders import claude_stream
from tests.builders.claude_code import START, SessionLog, lines
from tests.support.lens import open_lens
from tests.upgrade.stores import answered, restore, write_faulty_logs
from turnlens.settings import Settings

DOUBLED, FORK, LOGGED, PRINTED = (SessionLog(name).id for name in ("doubled", "fork", "logged", "printed"))


@pytest.fixture
def old(tmp_path):
    return restore("0.1.0", Settings(tmp_path), name="faults.db")


def sql(settings, statement):
    with closing(sqlite3.connect(settings.data_dir / "turnlens.db")) as database, database:
        return database.execute(statement).fetchall()


async def calls(lens):
    return {
        task_id: own["totals"]["llmCallCount"]
        for task_id, own in (await lens.everything("totals { llmCallCount }")).items()
    }


async def test_free_and_local_models_lose_their_wrong_prices_and_others_stay_frozen(old):
    sql(old, "UPDATE turns SET cost = 7 WHERE model = 'claude-sonnet-4-5'")
    assert all(cost for (cost,) in sql(old, "SELECT cost FROM sessions WHERE task_id IN ('free', 'local')"))
    async with open_lens(old) as lens:
        costs = [(await lens.session(name, "totals { cost }"))["totals"]["cost"] for name in ("free", "local", "paid")]
    assert costs == [None, None, 7]


async def test_a_doubled_session_and_an_empty_one_go_and_a_fork_stays(old):
    before = {task_id for (task_id,) in sql(old, "SELECT task_id FROM sessions")}
    async with open_lens(old) as lens:
        after = await calls(lens)
        assert before - after.keys() == {"early-copy", "before-result", "logged-output"}
        assert (after[DOUBLED], after["original"], after[FORK]) == (2, 1, 1)
        assert await lens.session("early-copy", "taskId") == {"taskId": DOUBLED}


async def test_of_two_copies_with_the_same_turns_the_fuller_stays(old):
    async with open_lens(old) as lens:
        assert await lens.session("before-result", "taskId") == {"taskId": "with-result"}
        assert len(await lens.search("42 tests passed")) == 1


async def test_importing_the_logs_again_doubles_nothing(old, tmp_path):
    async with open_lens(old) as lens:
        before = await calls(lens)
        assert (await lens.import_paths(*write_faulty_logs(tmp_path / "logs"))).errors == []
        after = await calls(lens)
    assert sorted(after.values()) == sorted(before.values())


async def test_printed_output_gives_way_to_its_log(old, tmp_path):
    async with open_lens(old, tmp_path / "logs") as lens:
        before = await calls(lens)
        await lens.add(claude_stream.job("printed", with_subagent=False))
        before[PRINTED] = before.pop("only-output")
        assert await calls(lens) == before


async def test_a_password_that_was_missed_is_masked_before_anything_is_shown(old):
    async with open_lens(old) as lens:
        assert await lens.session("secret", "query") == {"query": "DB_PASSWORD=[masked]"}
        assert await lens.search("Summer2024") == []


async def test_a_session_that_was_deleted_under_its_files_name_stays_deleted(tmp_path):
    settings = restore("0.2.0", Settings(tmp_path))
    earlier, later = answered("earlier"), answered("later", start=START + timedelta(days=2))
    sql(settings, f"INSERT INTO deletions VALUES ('chat', {int(START.timestamp() * 1000) + 86_400_000})")
    async with open_lens(settings) as lens:
        for log in (earlier, later):
            (tmp_path / log.id).mkdir()
            (tmp_path / log.id / "chat.jsonl").write_bytes(lines(log.records))
            await lens.import_paths(tmp_path / log.id)
        assert {earlier.id, later.id} & set(await calls(lens)) == {later.id}


async def test_deleting_printed_output_that_has_no_time_keeps_only_that_file_out(old, tmp_path):
    sql(old, "UPDATE sessions SET created_at = NULL WHERE task_id IN ('only-output', 'logged-output')")
    sql(old, "UPDATE sessions SET warnings = '[]' WHERE task_id = 'logged-output'")
    write_faulty_logs(tmp_path / "logs")
    other = claude_stream.job("other", with_subagent=False)
    (tmp_path / "logs" / "other-output.jsonl").write_bytes(lines(claude_stream.printed(other)))
    async with open_lens(old) as lens:
        assert "logged-output" not in await calls(lens)
        for task_id in ("only-output", LOGGED):
            await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=task_id)
        await lens.import_paths(tmp_path / "logs")
        assert {"only-output", PRINTED, other.id} & set(await calls(lens)) == {other.id}


async def test_a_price_rule_that_an_earlier_release_accepted_does_not_stop_the_upgrade(old):
    (old.data_dir / "prices.toml").write_text('[models.mine]\nsame_as = "in-no-list"\n')
    async with open_lens(old) as lens:
        assert (await calls(lens))[DOUBLED] == 2
