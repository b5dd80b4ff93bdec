"""Printed output, exports, forks and damaged copies beside each other: nothing counts twice, and nothing is lost."""

import pytest

from tests.builders.claude_code import SessionLog, tool
from tests.builders.claude_stream import job, printed, write
from tests.builders.codex import Rollout, spend
from tests.support.lens import rounded
from turnlens.analysis.pricing.book import PriceBook
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.settings import Budgets
from turnlens.store.upkeep.pruning import prune
from turnlens.store.write.repricing import reprice_session

DELETE = "mutation($id: String!) { deleteSession(taskId: $id) }"


async def totals(lens):
    query = "{ stats { cost modelCallCount usage { input output cacheRead cacheWrite } } }"
    return rounded((await lens.query(query))["stats"])


async def export(lens, log, file):
    file.write_text((await lens.session(log, "atif"))["atif"], "utf-8")
    return file


async def rows(lens, sql):
    async with lens.store.read() as db:
        return [tuple(row) for row in await db.fetch(sql)]


async def test_the_remainder_in_an_export_counts_only_without_the_log(lens, tmp_path):
    log = job()
    await lens.import_paths(write(printed(log), tmp_path / "out.jsonl"))
    expected = await totals(lens)
    await lens.import_paths(await export(lens, log, tmp_path / "export.json"))
    assert await totals(lens) == expected

    await lens.add(log)
    assert await totals(lens) == expected
    await reanalyse(lens.store, [f"export-{log.id}"])
    assert await totals(lens) == expected
    await lens.query(DELETE, id=log.id)
    assert await totals(lens) == expected


@pytest.mark.parametrize("fork_first", [False, True])
async def test_a_fork_does_not_pay_again_for_the_output_in_a_remainder(lens, tmp_path, fork_first):
    log = job()
    paths = [write(printed(log), tmp_path / "out.jsonl"), log.fork("fork").write(tmp_path / "forks")]
    for path in reversed(paths) if fork_first else paths:
        await lens.import_paths(path)
    beside_output = await totals(lens)

    await lens.add(log)

    assert await totals(lens) == beside_output


async def test_calls_whose_remainder_is_not_counted_are_lower_bounds(lens, tmp_path):
    log = job()
    await lens.import_paths(write(printed(log), tmp_path / "out.jsonl"))
    await lens.import_paths(await export(lens, log, tmp_path / "export.json"))
    await lens.query(DELETE, id=log.id)

    await lens.add(log.fork("fork"))

    found = await lens.session(f"export-{log.id}", "totals { llmCallCount certainty { cost } }")
    assert found["totals"] == {"llmCallCount": 1, "certainty": {"cost": "AT_LEAST"}}


async def test_an_export_without_text_does_not_replace_one_that_has_it(lens, tmp_path):
    log = job()
    await lens.add(log)
    whole = await export(lens, log, tmp_path / "whole.json")
    await prune(lens.store, Budgets(max_session=0))
    bare = await export(lens, log, tmp_path / "bare.json")
    for file in (bare, whole):
        assert (await lens.import_paths(file)).errors == []

    assert [error.code for error in (await lens.import_paths(bare)).errors] == ["WOULD_LOSE_TEXT"]
    assert await lens.search("nothing needs")
    assert (await lens.import_paths(bare, force=True)).errors == []


@pytest.mark.parametrize("damaged_first", [False, True])
async def test_a_nested_call_stays_under_its_own_script(lens, damaged_first):
    rollout = Rollout()
    rollout.prompt("Go.")
    rollout.script("One.", spend(1000), {"cat a.py": "a"})
    rollout.script("Two.", spend(1200), {"cat b.py": "b"})
    rollout.answer("Done.", spend(1400))
    records = rollout.records
    script = [record for record in records if record["payload"].get("type") == "custom_tool_call"][1]
    # Each copy lacks a record that the other has, so the two are merged.
    for lost in (script, records[-1]) if damaged_first else (records[-1], script):
        rollout.records = [record for record in records if record is not lost]
        assert (await lens.import_paths(rollout.write(lens.logs))).errors == []

    assert await rows(lens, "SELECT parent_no FROM tool_calls ORDER BY id") == [(None,), (0,), (None,), (2,)]


async def test_files_whose_names_were_withheld_stay_apart_when_analysed_again(lens):
    log = SessionLog()
    log.prompt("Go.")
    for name in ("a.py", "b.py", "a.py"):
        log.call("Reading.", tool("Read", f"The text of {name}.", file_path=name))
    log.call("Done.")
    await lens.add(log, metadata_only=True)
    subjects = await rows(lens, "SELECT * FROM subjects ORDER BY id")

    assert (await reanalyse(lens.store, [log.id])).reanalysed == [log.id]

    assert await rows(lens, "SELECT SUM(reread_count) FROM subject_entries") == [(1,)]
    assert await rows(lens, "SELECT * FROM subjects ORDER BY id") == subjects


async def test_repricing_keeps_an_exported_price_that_it_cannot_replace(lens, tmp_path):
    log = job(with_subagent=False)
    await lens.add(log)
    expected, file = await totals(lens), await export(lens, log, tmp_path / "export.json")
    model = (await lens.session(log, "model"))["model"]
    file.write_text(file.read_text("utf-8").replace(model, "known-only-to-the-sender"), "utf-8")
    await lens.query(DELETE, id=log.id)
    await lens.import_paths(file)

    await lens.store.write(lambda db: reprice_session(db, f"export-{log.id}", PriceBook(), dry_run=False))

    assert await totals(lens) == expected
