"""Files that arrive one at a time, in any order, end as one fresh import of them all does."""

import copy
import random
import shutil

import pytest

from tests.builders import atif, codex, gemini, kun, opencode
from tests.builders.claude_code import SessionLog, agent, tool
from tests.builders.claude_stream import job, printed, write
from tests.support.arrival import BILL, arrive, files_under
from tests.support.lens import open_lens, rounded


def claude_code(folder):
    log = SessionLog("first")
    log.prompt("Why is the total off?")
    log.call("Asking.", agent("Find the rounding.", lambda helper: helper.call("In tax.py.")))
    log.call("Found it.", tool("Read", "the rules", file_path="tax.py"))
    successor = log.fork("second")
    successor.prompt("Now fix it.")
    successor.call("Fixed.")
    successor.records = [row for row in successor.records if row.get("uuid") not in {r["uuid"] for r in log.records}]
    log.write(folder), successor.write(folder)


def claude_code_printed(folder):
    log = job()
    log.write(folder), write(printed(log), folder / "out.jsonl")


def claude_code_converted(folder):
    log = job()
    log.write(folder), atif.Trajectory(log.id).user().agent().write(folder)


def codex_family(folder):
    main, scout = codex.example()
    leaf = scout.spawn("deeper", codex.spend(5300), inherit=True)
    leaf.answer("Nothing more.", codex.spend(900))
    for rollout in (main, scout, leaf):
        rollout.write(folder)


def codex_copies(folder):
    one = codex.Rollout()
    one.prompt("Go.")
    one.answer("Begun.", codex.spend(1000))
    other = copy.deepcopy(one)
    one.prompt("Go on, at length.")
    one.answer("A long answer. " * 50, codex.spend(1100))
    other.clock.tick(60_000)
    other.prompt("Stop.")
    other.answer("Stopped.", codex.spend(1200))
    one.write(folder / "laptop"), other.write(folder / "desk")


def gemini_family(folder):
    gemini.busy().write(folder / "project")


def opencode_exports(folder):
    def work(lead):
        lead.assistant(tools=[lead.delegate(lead.child("ses_leaf", "explore"), "dig", "dug")])

    session = opencode.Session("ses_main")
    session.user("go")
    session.assistant(tools=[session.delegate(session.child("ses_lead"), "lead", "led", work=work)])
    session.write_export(folder)


def kun_family(folder):
    thread = kun.Thread()
    thread.user("go")
    thread.assistant(tools=[thread.delegate(thread.child("child_one"), "look", "found")], usage=kun.spend(700, 18))
    thread.write(folder)


def atif_family(folder):
    main = atif.Trajectory("run", continued_trajectory_ref="more.json")
    main.user("Go.").agent("Asking.", atif.tool("ask", refs=["helper.json"])).write(folder)
    atif.Trajectory("run", trajectory_id="helper").user("Help.").agent("Helped.", prompt=300).write(
        folder, "helper.json"
    )
    atif.Trajectory("run").user("A summary.").agent("Done.", prompt=500).write(folder, "more.json")


def atif_runs_with_one_id(folder):
    for number in range(3):
        atif.Trajectory("shared").user(f"Task {number}.").agent(prompt=100 + number).write(folder / str(number))


FAMILIES = [claude_code, claude_code_printed, claude_code_converted, codex_family, codex_copies, gemini_family]
FAMILIES += [opencode_exports, kun_family, atif_family]


@pytest.mark.parametrize("build", FAMILIES)
async def test_files_that_gather_in_a_folder(new_settings, tmp_path, build):
    (whole := tmp_path / "whole").mkdir()
    build(whole)
    async with open_lens(await new_settings()) as lens:
        assert (await lens.import_paths(whole)).errors == []
        fresh = await lens.everything()
    for seed in range(3):
        async with open_lens(await new_settings(), tmp_path / str(seed)) as lens:
            await arrive(lens, whole, random.Random(seed))
            assert await lens.everything() == fresh
            again = await lens.import_paths(lens.logs)
            assert (again.errors, again.imported_count) == ([], 0)


@pytest.mark.parametrize("build", [gemini_family, codex_family, codex_copies, opencode_exports])
async def test_files_that_are_never_together(new_settings, tmp_path, build):
    (whole := tmp_path / "whole").mkdir()
    build(whole)
    async with open_lens(await new_settings()) as lens:
        await lens.import_paths(whole)
        fresh = rounded(await lens.query(BILL))
    for seed in range(4):
        async with open_lens(await new_settings(), tmp_path / str(seed)) as lens:
            await arrive(lens, whole, random.Random(seed), alone=True)
            assert rounded(await lens.query(BILL)) == fresh


async def test_runs_that_share_an_id_stay_apart(lens, tmp_path):
    atif_runs_with_one_id(tmp_path / "runs")
    receipts = [await lens.import_paths(file) for file in reversed(files_under(tmp_path / "runs"))]
    stored = [receipt.results[0].task_id for receipt in receipts]
    assert stored[0] == "shared" and len(set(stored)) == 3
    assert [(await lens.session(each, "query"))["query"] for each in stored] == ["Task 2.", "Task 1.", "Task 0."]
    assert (await lens.import_paths(tmp_path / "runs")).unchanged_count == 3


async def test_a_subagent_that_came_first_goes_with_its_parent(lens, tmp_path):
    main, scout = codex.example()
    await lens.import_paths(scout.write(tmp_path / "alone"))
    await lens.import_paths(main.write(tmp_path / "later"))
    assert await lens.session(scout, "taskId subagentCount") == {"taskId": main.id, "subagentCount": 1}

    await lens.query(f'mutation {{ deleteSession(taskId: "{main.id}") }}')
    assert (await lens.import_paths(tmp_path / "alone")).results[0].outcome == "ignored"
    assert await lens.everything() == {}


@pytest.mark.parametrize("force", [False, True])
@pytest.mark.parametrize("build", [claude_code, gemini_family, codex_family, opencode_exports])
async def test_a_session_whose_main_log_was_deleted_is_unchanged(lens, build, force):
    lens.logs.mkdir()
    build(lens.logs)
    first = await lens.import_paths(lens.logs)
    stored = await lens.everything()
    for result in first.results:
        result.session.files[0].unlink()
    for _ in range(2):
        receipt = await lens.import_paths(lens.logs, force=force)
        assert (receipt.errors, receipt.warnings, receipt.imported_count) == ([], [], 0)
        assert receipt.unchanged_count == 1
    assert await lens.everything() == stored


@pytest.mark.parametrize("export_first", [False, True])
async def test_printed_output_beside_an_export_of_its_log_counts_once(new_settings, tmp_path, export_first):
    log, query = job(), "{ stats { cost usage { total } certainty { cost } } }"
    async with open_lens(await new_settings(), tmp_path / "logs") as lens:
        await lens.add(log)
        true = rounded(await lens.query(query))
        (export := tmp_path / "export.json").write_text((await lens.session(log, "atif"))["atif"], "utf-8")
    files = [write(printed(log), tmp_path / "out.jsonl"), export]
    async with open_lens(await new_settings()) as lens:
        for file in reversed(files) if export_first else files:
            assert (await lens.import_paths(file)).errors == []
        assert rounded(await lens.query(query)) == true


async def test_a_conversion_is_kept_only_while_it_has_more_than_the_log(lens, tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Begun.")
    conversion = atif.Trajectory(log.id).user().agent(prompt=90_000).agent(prompt=91_000).write(tmp_path / "job")
    await lens.import_paths(conversion)
    receipt = await lens.add(log)
    assert [warning.code for warning in receipt.warnings] == ["DUPLICATE_SESSION"]
    assert await lens.session(log, "source") == {"source": "ATIF"}
    log.call("Done.")
    await lens.add(log)
    assert await lens.session(log, "source") == {"source": "CLAUDE_JSONL"}
    shutil.rmtree(lens.logs)
    assert (await lens.import_paths(conversion, force=True)).unchanged_count == 1

    longer = atif.Trajectory(log.id).user().agent(prompt=90_000).agent(prompt=91_000).agent().write(tmp_path / "job")
    assert [error.code for error in (await lens.import_paths(longer)).errors] == ["WOULD_LOSE_TEXT"]


async def test_subagent_files_do_not_replace_a_conversion_and_its_deletion_keeps_the_log_out(lens, tmp_path):
    log = job()
    await lens.import_paths(atif.Trajectory(log.id).user().agent(prompt=1).write(tmp_path / "job"))
    log.write(lens.logs).unlink()
    await lens.import_paths(lens.logs, force=True)
    assert await lens.session(log, "source") == {"source": "ATIF"}
    await lens.query(f'mutation {{ deleteSession(taskId: "{log.id}") }}')
    log.write(lens.logs)
    assert [result.outcome for result in (await lens.import_paths(lens.logs)).results] == ["ignored"]


@pytest.mark.parametrize("order", [["plain", "sanitized"], ["sanitized", "plain"], ["."]])
async def test_a_sanitized_export_neither_doubles_nor_blanks_its_session(lens, tmp_path, order):
    for folder, prompt in (("plain", "Find the walrus."), ("sanitized", "[redacted:text:prt_1]")):
        session = opencode.Session("ses_main")
        session.user(prompt)
        session.assistant("Found.")
        (tmp_path / folder).mkdir()
        session.write_export(tmp_path / folder)
    for folder in order:
        assert (await lens.import_paths(tmp_path / folder)).errors == []
    found = await lens.session("ses_main", "query totals { llmCallCount }")
    assert found == {"query": "Find the walrus.", "totals": {"llmCallCount": 1}}


@pytest.mark.parametrize("order", [["log", "print"], ["print", "log"], ["."]])
async def test_printed_output_with_calls_that_the_log_lacks_adds_them(lens, tmp_path, order):
    log, fields = job(), "totals { llmCallCount usage { prompt } certainty { cost } }"
    log.write(tmp_path / "log")
    log.prompt("Go on.")
    log.call("More.")
    (tmp_path / "print").mkdir()
    write(printed(log), tmp_path / "print" / "out.jsonl")
    for folder in order:
        assert (await lens.import_paths(tmp_path / folder)).errors == []
    mixed = (await lens.session(log, fields))["totals"]
    await lens.add(log)
    whole = (await lens.session(log, fields))["totals"]
    assert (mixed.pop("certainty"), whole.pop("certainty")) == ({"cost": "AT_LEAST"}, {"cost": "EXACT"})
    assert mixed == whole


@pytest.mark.parametrize("print_first", [False, True])
async def test_printed_output_and_subagent_files_are_never_counted_twice(lens, tmp_path, print_first):
    log = job()
    log.write(tmp_path / "subagents").unlink()
    paths = [tmp_path / "subagents", write(printed(log), tmp_path / "out.jsonl")]
    for path in reversed(paths) if print_first else paths:
        await lens.import_paths(path)
    apart = await lens.session(log, "totals { usage { prompt } }")
    await lens.add(log)
    assert await lens.session(log, "totals { usage { prompt } }") == apart
