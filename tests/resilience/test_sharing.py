"""Several processes on one store."""

import asyncio
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, contextmanager

import httpx

from tests.resilience.logs import family, working_session
from tests.support.lens import open_lens
from tests.support.processes import PATIENCE_S, run, serving
from turnlens.settings import Settings
from turnlens.store.db.location import READER_COUNT

COUNT = "{ sessions { totalCount } }"


def upload(server, logs):
    query = "mutation($files: [Upload!]!) { importFiles(files: $files) { errors { message } } }"
    files = dict(enumerate(file for log in logs for file in log.files().items()))
    form = {
        "operations": json.dumps({"query": query, "variables": {"files": [None] * len(files)}}),
        "map": json.dumps({number: [f"variables.files.{number}"] for number in files}),
    }
    parts = {str(number): file for number, file in files.items()}
    headers = {"graphql-preflight": "1"}
    response = httpx.post(f"{server.url}/graphql", data=form, files=parts, headers=headers, timeout=PATIENCE_S)
    return response.json()["data"]["importFiles"]["errors"]


@contextmanager
def subscribed(server):
    """Gives a function that waits for the next session to be added."""
    request = {"json": {"query": "subscription { storeEvents { kind taskId } }"}, "timeout": PATIENCE_S}
    with httpx.stream("POST", f"{server.url}/graphql", headers={"accept": "text/event-stream"}, **request) as stream:
        events = (json.loads(line[5:])["data"]["storeEvents"] for line in stream.iter_lines() if line[:5] == "data:")
        assert next(events)["kind"] == "SUBSCRIBED"
        yield lambda: next(event["taskId"] for event in events if event["kind"] == "SESSION_ADDED")


async def test_two_servers_start_and_import_related_sessions_at_once_with_the_result_of_one(new_settings, tmp_path):
    logs, shared, lone = family(), await new_settings(), working_session("from a command")
    async with open_lens(await new_settings(), tmp_path) as lens:
        await lens.add(*logs, lone)
        expected = await lens.everything()
    with serving(shared) as first, serving(shared) as second, ThreadPoolExecutor(8) as threads:
        with subscribed(first) as next_added:
            assert run(shared, "import", lone.write(tmp_path)).status == 0
            assert next_added() == lone.id
        assert second.url != first.url
        work = [(first, [log]) for log in logs] + [(second, [log]) for log in reversed(logs)]
        assert list(threads.map(lambda each: upload(*each), [*work, (first, logs), (second, logs)])) == [[]] * 8
    async with open_lens(shared) as lens:
        assert await lens.everything() == expected


async def test_commands_that_start_at_once_on_an_empty_store_all_succeed(settings, tmp_path):
    log = working_session("same").write(tmp_path)
    with ThreadPoolExecutor(3) as threads:
        finished = list(threads.map(lambda _: run(settings, "import", log, "--json"), range(3)))
    assert sorted((each.status, each.json["importedCount"]) for each in finished) == [(0, 0), (0, 0), (0, 1)]


async def test_a_server_and_its_subscribers_outlive_a_restart_of_the_database(postgres, tmp_path):
    settings = Settings(tmp_path, await postgres.new_database())
    before, after = working_session("before"), working_session("after")
    with serving(settings) as server, subscribed(server) as next_added:
        assert upload(server, [before]) == [] and next_added() == before.id
        postgres.stop()
        try:
            assert httpx.get(f"{server.url}/healthz").status_code == 503
            for query in [COUNT, 'mutation { deleteSession(taskId: "x") }'] * 10:
                assert server.ask(query)["errors"][0]["extensions"]["code"] == "STORE_UNAVAILABLE"
        finally:
            postgres.start()
        assert httpx.get(f"{server.url}/healthz").status_code == 200
        assert upload(server, [after]) == [] and next_added() == after.id
        assert server.ask(COUNT)["data"] == {"sessions": {"totalCount": 2}}
        assert "Traceback" not in server.output


async def test_connections_that_are_cut_in_use_are_all_replaced(postgres, tmp_path):
    settings = Settings(tmp_path, await postgres.new_database())
    name = settings.database_url.rpartition("/")[2]
    cut = f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    codes, log = set(), working_session("stored")

    async def keep_asking(query):
        while not cutting.done():
            codes.update(error["extensions"]["code"] for error in (await lens.ask(query)).get("errors", ()))

    async def keep_cutting():
        for _ in range(30):
            await postgres.execute(cut)
            await asyncio.sleep(0.02)

    async with open_lens(settings, tmp_path) as lens, asyncio.timeout(PATIENCE_S):
        await lens.add(log)
        cutting = asyncio.create_task(keep_cutting())
        await asyncio.gather(cutting, *map(keep_asking, [COUNT] * 4 + ['mutation { deleteSession(taskId: "x") }']))
        await asyncio.sleep(0.2)  # The last cut has to arrive.
        assert codes == {"STORE_UNAVAILABLE"}
        async with AsyncExitStack() as all_at_once:
            for _ in range(READER_COUNT):
                await all_at_once.enter_async_context(lens.store.read())
        await lens.add(working_session("later"))


async def test_a_backup_taken_in_use_restores(new_settings, server_or_none, tmp_path, monkeypatch):
    live, restored, file = await new_settings(), await new_settings(), tmp_path / "backup"
    if server_or_none:
        monkeypatch.setenv("PATH", f"{server_or_none.programs}{os.pathsep}{os.environ['PATH']}")
    async with open_lens(live, tmp_path) as lens:
        await lens.add(*family())
        expected = await lens.everything(), await lens.search("cart")
        assert run(live, "backup", file).status == 0
    assert "already exists" in run(live, "backup", file).err
    if server_or_none:
        subprocess.run(["pg_restore", "--no-owner", "--exit-on-error", "-d", restored.database_url, file], check=True)
    else:
        file.rename(restored.data_dir / "turnlens.db")
    async with open_lens(restored, tmp_path) as lens:
        assert (await lens.everything(), await lens.search("cart")) == expected
        await lens.add(working_session("later"))
