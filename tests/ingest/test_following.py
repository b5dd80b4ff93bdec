"""A log that is followed ends as it would if imported whole."""

import asyncio
import random
from contextlib import asynccontextmanager, closing

import pytest

from tests.builders import kun, opencode
from tests.builders.claude_code import SessionLog, lines
from tests.sources.claude_code.reading import busy_session
from tests.support.lens import WHOLE_SESSION, open_lens
from turnlens.api.context import Context
from turnlens.api.schema import schema
from turnlens.ingest.importer import ImportOptions
from turnlens.ingest.watch import Watcher
from turnlens.store.writer import Author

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


@asynccontextmanager
async def watching(lens, path, wanted=lambda _: True):
    """Gives a function that waits until a session's last turn says something."""

    async def follow():
        async for receipt in Watcher(lens.service.importer, [path], None, wanted, ImportOptions()).receipts():
            assert receipt.errors == []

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


async def test_a_subscription_announces_changes_and_progress(lens):
    query = "subscription { storeEvents { kind session { totals { turnCount } } progress { finished } } }"
    context = Context(lens.service, Author())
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
