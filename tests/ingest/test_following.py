"""A log that is followed ends as it would if imported whole."""

import asyncio
import os
import random
import shutil
import sys
from contextlib import asynccontextmanager, closing

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, agent, lines
from tests.sources.claude_code.reading import busy_session
from tests.support.lens import WHOLE_SESSION, open_lens
from turnlens.api.context import RequestContext
from turnlens.api.schema import schema
from turnlens.ingest.importing.options import ImportOptions
from turnlens.ingest.watching import changes, watch
from turnlens.ingest.watching.watch import Watcher
from turnlens.sources import registry
from turnlens.store.write.author import Author
from turnlens.transcript import Problem

PATIENCE_S = 60


def kun_files(layout, folder):
    thread = kun.Thread("thr_growing", layout=layout)
    for _ in range(3):
        thread.user("Read the file.")
        thread.assistant("Reading.", tools=[kun.Tool("read")], retries=[503])
        thread.assistant("Done.")
    thread.write(folder)
    return {file.relative_to(folder): file.read_bytes() for file in sorted(folder.rglob("*.jsonl"))}


@pytest.mark.parametrize("form", ["rebuilt", "captured", "trajectory", "legacy"])
async def test_a_log_cut_at_arbitrary_bytes_ends_as_the_same_graph(new_settings, tmp_path, form):
    files = busy_session(form == "captured").files() if form in ("rebuilt", "captured") else kun_files(form, tmp_path)
    chance, steps = random.Random(form), 15
    cuts = {name: [*sorted(chance.sample(range(len(data)), steps - 1)), len(data)] for name, data in files.items()}
    fields = f"{WHOLE_SESSION} timed: turns(first: 500) {{ nodes {{ latencyMs attempts {{ status }} }} }}"
    async with open_lens(await new_settings()) as lens:
        for step in range(steps):
            for name, data in files.items():
                file = tmp_path / "growing" / name
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data[: cuts[name][step]])
            receipt = await lens.import_paths(tmp_path / "growing")
            assert [error for error in receipt.errors if error.code != "NOTHING_FOUND"] == []
        followed = await lens.everything(fields), await lens.search("the")
    async with open_lens(await new_settings()) as lens:
        await lens.import_paths(tmp_path / "growing")
        assert (await lens.everything(fields), await lens.search("the")) == followed != ({}, [])


@pytest.fixture(autouse=True)
def no_periodic_search(monkeypatch):
    """It would hide a change that was missed."""
    monkeypatch.setattr(watch, "_SEARCH_EVERY_S", 3600)


@pytest.fixture
def no_file_events(monkeypatch):
    """As on macOS, for a file that is held open."""
    monkeypatch.setattr(changes.ChangeDetector, "_hear", lambda *_: None)


async def eventually(condition):
    async with asyncio.timeout(PATIENCE_S):
        while not await condition():
            await asyncio.sleep(0.05)


def saying(words):
    log = SessionLog(words)
    log.prompt(words)
    return log


@asynccontextmanager
async def watching(lens, path, wanted=lambda _: True):
    """Gives a function that waits until a session's last turn says something."""

    async def follow():
        async for receipt in Watcher(lens.service.importer, [path], None, wanted, ImportOptions()).receipts():
            assert [error for error in receipt.errors if error.code != "CANNOT_WATCH"] == []

    async def until(session, said):
        async with asyncio.timeout(PATIENCE_S):
            fields = "turns(last: 1) { nodes { contentSummary } }"
            while await lens.session(session, fields) != {"turns": {"nodes": [{"contentSummary": said}]}}:
                assert not task.done(), task.exception()
                await asyncio.sleep(0.05)

    task = asyncio.create_task(follow())
    try:
        yield until
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


async def test_a_half_written_line_is_picked_up_when_it_is_complete(lens):
    log = SessionLog()
    log.prompt("First.")
    file = log.write(lens.logs)
    async with watching(lens, file) as until:
        await until(log, "First.")
        second, third = lines([log.prompt("Second.")]), lines([log.prompt("Third.")])
        for piece, said in ((second + third[:40], "Second."), (third[40:], "Third.")):
            with file.open("ab") as opened:
                opened.write(piece)
            await until(log, said)
    assert await lens.session(log, "warnings { code } skippedLineCount") == {"warnings": [], "skippedLineCount": 0}


async def test_a_new_line_starts_no_search_even_through_a_link(lens, tmp_path, monkeypatch):
    log, searched, discover = saying("First."), [], registry.discover
    file = log.write(lens.logs)
    (tmp_path / "link").symlink_to(lens.logs, target_is_directory=True)
    monkeypatch.setattr(registry, "discover", lambda root, source: searched.append(root) or discover(root, source))
    async with watching(lens, tmp_path / "link") as until:
        await until(log, "First.")
        for words in ("Second.", "Third."):
            with file.open("ab") as opened:
                opened.write(lines([log.prompt(words)]))
            await until(log, words)
    assert searched == [tmp_path / "link"]


async def test_an_open_opencode_database_is_followed_for_the_chosen_sessions_only(lens, tmp_path):
    chosen, other = opencode.Session("ses_chosen"), opencode.Session("ses_other")
    (tmp_path / "data").mkdir()
    with closing(opencode.open_database(tmp_path / "data/opencode.db")) as connection:

        def say(words):
            for session in (chosen, other):
                session.user(words)
            opencode.save(connection, [chosen, other])

        say("First.")
        async with watching(lens, tmp_path / "data/opencode.db", lambda found: found.task_id == chosen.id) as until:
            await until(chosen, "First.")
            say("Second.")
            await until(chosen, "Second.")
    assert list(await lens.everything()) == [chosen.id]


async def test_a_kun_thread_that_appears_later_is_followed(lens, tmp_path):
    (tmp_path / "kun").mkdir()
    thread = kun.Thread("thr_late")
    async with watching(lens, tmp_path / "kun") as until:
        for words in ("First.", "Second."):
            thread.user("Go.")
            thread.assistant(words)
            thread.write(tmp_path / "kun")
            await until(thread, words)


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems refuse names that are not Unicode")
async def test_a_name_that_is_not_utf8_does_not_end_watching(lens):
    saying("First.").write(lens.logs)
    async with watching(lens, lens.logs) as until:
        await until(saying("First."), "First.")
        (lens.logs / os.fsdecode(b"caf\xe9.txt")).touch()
        for words in ("Second.", "Third.", "Fourth."):
            saying(words).write(lens.logs)
            await until(saying(words), words)


@pytest.mark.parametrize("remove", [shutil.rmtree, lambda folder: folder.rename(folder.with_name("old"))])
async def test_a_folder_that_is_made_again_is_followed(lens, remove):
    saying("First.").write(lens.logs)
    async with watching(lens, lens.logs) as until:
        await until(saying("First."), "First.")
        remove(lens.logs)
        for words in ("Second.", "Third.", "Fourth."):
            saying(words).write(lens.logs)
            await until(saying(words), words)


async def test_a_database_that_is_held_open_is_followed_without_file_events(lens, tmp_path, no_file_events):
    (tmp_path / "data").mkdir()
    session = opencode.Session()
    saying("Ready.").write(tmp_path / "data")
    with closing(opencode.open_database(tmp_path / "data/opencode.db")) as connection:
        opencode.save(connection, [session])
        async with watching(lens, tmp_path / "data") as until:
            await until(saying("Ready."), "Ready.")
            for words in ("First.", "Second.", "Third."):
                session.user(words)
                opencode.save(connection, [session])
                await until(session, words)


async def test_a_recent_log_is_followed_without_file_events(lens, no_file_events):
    log = saying("First.")
    async with watching(lens, log.write(lens.logs)) as until:
        await until(log, "First.")
        for words in ("Second.", "Third."):
            log.prompt(words)
            log.write(lens.logs)
            await until(log, words)


async def test_the_periodic_search_finds_what_nothing_announced(lens, no_file_events, monkeypatch):
    monkeypatch.setattr(watch, "_SEARCH_EVERY_S", 0.1)
    lens.logs.mkdir()
    async with watching(lens, lens.logs) as until:
        for words in ("First.", "Second.", "Third."):
            saying(words).write(lens.logs)
            await until(saying(words), words)


async def has_subagent_result(lens, session):
    found = await lens.session(session, "executions { depth totals { llmCallCount } }")
    return any(each["depth"] == 1 and each["totals"]["llmCallCount"] for each in found["executions"])


@pytest.mark.parametrize("named", ["folder", "file"])
async def test_a_subagent_file_that_arrives_after_its_dispatch_is_followed(lens, named):
    log = saying("Go.")
    log.call("Asking.", agent("Look.", lambda child: child.call("Found.")))
    log.call("Done.")
    main = log.write(lens.logs)
    held_back = main.with_suffix("").rename(lens.logs.with_name("held-back"))
    async with watching(lens, main if named == "file" else lens.logs) as until:
        await until(log, "Done.")
        assert not await has_subagent_result(lens, log)
        shutil.copytree(held_back, main.with_suffix(""))
        await eventually(lambda: has_subagent_result(lens, log))
    assert list(await lens.everything()) == [log.id]


async def test_a_kun_subagent_that_starts_mid_session_is_followed(lens, tmp_path):
    thread = kun.Thread()
    thread.user("Go.")
    thread.assistant("First.")
    async with watching(lens, thread.write(tmp_path / "kun")) as until:
        await until(thread, "First.")
        thread.user("Ask.")
        thread.assistant(tools=[thread.delegate(thread.child("child_late"), "Look.", "Found.")])
        thread.write(tmp_path / "kun")
        await eventually(lambda: has_subagent_result(lens, thread))
    assert list(await lens.everything()) == [thread.id]


async def test_an_opencode_subagent_that_starts_mid_session_is_followed(lens, tmp_path):
    session = opencode.Session()
    session.user("First.")
    (tmp_path / "data").mkdir()
    with closing(opencode.open_database(tmp_path / "data/opencode.db")) as connection:
        opencode.save(connection, [session])
        async with watching(lens, tmp_path / "data") as until:
            await until(session, "First.")
            session.assistant(tools=[session.delegate(session.child("ses_late"), "Look.", "Found.")])
            opencode.save(connection, [session])
            await eventually(lambda: has_subagent_result(lens, session))
    assert list(await lens.everything()) == [session.id]


async def test_only_an_admin_is_told_why_watching_is_held_up(lens):
    lens.service.watch_status.set([Problem("CANNOT_WATCH", "Cannot watch /srv/logs.")])
    for is_admin in (True, False):
        context = RequestContext(lens.service, Author("ci", is_admin))
        answer = await schema.execute("{ watchProblems { code message } }", context_value=context)
        context.close()
        [problem] = answer.data["watchProblems"]
        assert (problem["code"], "/srv/logs" in problem["message"]) == ("CANNOT_WATCH", is_admin)


async def test_a_subscription_announces_changes_and_progress(lens):
    query = "subscription { storeEvents { kind session { totals { turnCount } } progress { finished } } }"
    context = RequestContext(lens.service, Author())
    events = await schema.subscribe(query, context_value=context)

    async def next_events(count):
        async with asyncio.timeout(PATIENCE_S):
            heard = []
            while len(heard) < count:
                event = (await anext(events)).data["storeEvents"]
                if event["progress"] != {"finished": False}:
                    heard.append((event["kind"], event["session"] and event["session"]["totals"]["turnCount"]))
            return heard

    try:
        assert await next_events(1) == [("SUBSCRIBED", None)]
        log = SessionLog()
        for count, kind in enumerate(["SESSION_ADDED", "SESSION_UPDATED"], 1):
            log.prompt("Go.")
            await lens.add(log)
            assert await next_events(2) == [(kind, count), ("IMPORT_PROGRESS", None)]
        await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=log.id)
        assert await next_events(1) == [("SESSION_DELETED", None)]
    finally:
        await events.aclose()
        context.close()
