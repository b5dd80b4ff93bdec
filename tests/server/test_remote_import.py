"""`turnlens import --server`, against a real server that needs a login."""

import asyncio
import io
import json
import shutil
import signal
import socket
import zipfile

import pytest
import uvicorn
from starlette.responses import PlainTextResponse, RedirectResponse

from tests.builders import opencode
from tests.builders.claude_code import SessionLog
from tests.support.lens import EXAMPLES, open_lens
from tests.support.processes import run, staged_files, started
from tests.support.socks import socks_proxy
from tests.support.team import SECRETS, TOKENS
from tests.support.zips import zipped
from turnlens import status_inbox
from turnlens.server.app import create_app
from turnlens.server.run import listen, url_of
from turnlens.server.tokens import Tokens
from turnlens.settings import Settings
from turnlens.transcript import PlanReading


class Wire:
    """The server, with a record of what reaches it, and a client's computer."""

    def __init__(self, lens, url, own_folder):
        self.app, self.url, self.own = create_app(lens.service, Tokens(TOKENS)), url, Settings(own_folder)
        self.received = b""

    async def __call__(self, scope, receive, send):
        async def recorded():
            message = await receive()
            self.received += message.get("body", b"")
            return message

        await self.app(scope, recorded, send)

    async def run(self, *arguments, token=SECRETS["laptop"], url=None):
        self.received = b""
        return await asyncio.to_thread(run, self.own, "import", "--server", url or self.url, *arguments, TOKEN=token)

    def uploaded(self):
        """The bytes of every file in the one zip that was sent."""
        with zipfile.ZipFile(io.BytesIO(self.received)) as archive:
            return b"".join(map(archive.read, archive.namelist()))


@pytest.fixture
async def wire(lens, tmp_path):
    with listen("127.0.0.1", 0) as listener:
        wire = Wire(lens, url_of(listener), tmp_path / "client")
        server = uvicorn.Server(uvicorn.Config(wire, lifespan="off", ws="none", log_config=None))
        serving = asyncio.create_task(server.serve([listener]))
        yield wire
        server.should_exit = True
        await serving


def conversation(name="session", prompt="Hello."):
    log = SessionLog(name)
    log.prompt(prompt)
    log.call("Hi.")
    return log


def outcomes(finished):
    return {each["taskId"]: each["outcome"] for each in finished.json["results"]}


async def test_an_upload_gives_the_receipt_and_the_sessions_of_a_local_import(wire, lens, tmp_path):
    logs = shutil.copytree(EXAMPLES, tmp_path / "examples")
    damaged = conversation(prompt=f"My key is ghp_{SECRETS['ops'][:36]}").write(logs)
    damaged.write_bytes(damaged.read_bytes() + b"torn\n")
    local = Settings(tmp_path / "local")
    here, there = run(local, "import", logs, "gone", "--json"), await wire.run(logs, "gone", "--json")
    assert (there.status, there.json, there.err) == (here.status, here.json, "")
    assert (there.status, there.json["skippedLineCount"]) == (1, 1) and there.json["maskedSecretCount"] > 0
    assert staged_files(wire.own) == [] and not (wire.own.data_dir / "turnlens.db").exists()


async def test_uploaded_sessions_read_as_local_ones_do(settings, tmp_path):
    async with open_lens(Settings(tmp_path / "local")) as local:
        await local.import_paths(EXAMPLES)
        expected = await local.everything()
    with started(settings, "serve", "--port", "0") as server:
        assert run(Settings(tmp_path / "client"), "import", EXAMPLES, "--server", server.url).status == 0
    async with open_lens(settings) as lens:
        assert await lens.everything() == expected


@pytest.mark.parametrize("server_or_none", ["sqlite", "postgres"], indirect=True)
async def test_only_what_the_server_lacks_is_sent(wire, lens):
    first, second = conversation("first", "The first."), conversation("second", "The second.")
    first.write(lens.logs), second.write(lens.logs)
    assert "Imported 2 new sessions." in (await wire.run(lens.logs)).out
    assert await lens.session(first, "user") == {"user": "laptop"}
    assert set(outcomes(await wire.run(lens.logs, "--json")).values()) == {"UNCHANGED"}
    assert b"filename=" not in wire.received
    second.prompt("More.")
    second.write(lens.logs)
    assert outcomes(await wire.run(lens.logs, "--json")) == {first.id: "UNCHANGED", second.id: "UPDATED"}
    assert b"The first." not in wire.uploaded()
    await lens.query(f'mutation {{ deleteSession(taskId: "{first.id}") }}')
    assert set(outcomes(await wire.run(lens.logs, "--json")).values()) == {"UNCHANGED"}
    assert b"The first." not in wire.received
    assert outcomes(await wire.run(lens.logs, "--session", first.id, "--json")) == {first.id: "IMPORTED"}
    for flag in ("--force", "--remove-text", "--add-text"):
        assert set(outcomes(await wire.run(lens.logs, flag, "--json")).values()) == {"UPDATED"}
    refused = await wire.run(lens.logs, "--force", "--json", token=SECRETS["desktop"])
    assert (refused.status, [error["code"] for error in refused.json["errors"]]) == (1, ["FORBIDDEN"] * 2)


async def test_credentials_and_other_sessions_never_leave_the_computer(wire, lens, tmp_path):
    sessions = [opencode.Session(f"ses_{name}") for name in ("chosen", "private")]
    for session in sessions:
        session.user(f"The question of {session.id}")
        session.assistant("An answer.")
    database = opencode.write_database(tmp_path / "agents" / "opencode.db", sessions)
    with opencode.open_database(database) as connection:
        connection.execute("INSERT INTO credential VALUES ('anthropic', 'hunter2')")
    connection.close()
    kun = shutil.copytree(EXAMPLES / "kun", database.parent / "kun")
    [thread] = kun.glob("threads/thr_*")
    for secret in (database.with_name("auth.json"), kun / "secret.key", kun / "config.json", thread / "notes.json"):
        secret.write_text("hunter2")

    undecided = await wire.run(database, "--json")
    assert (undecided.json["errors"][0]["code"], wire.received) == ("CHOICE_NEEDED", b"")
    finished = await wire.run(database.parent, "--session", "ses_ch", "--session", "thr_", "--json")
    assert outcomes(finished) == {"ses_chosen": "IMPORTED", thread.name: "IMPORTED"}
    sent = wire.uploaded() + wire.received
    assert b"The question of ses_chosen" in sent and b"ses_private" not in sent and b"hunter2" not in sent


async def test_a_session_is_masked_or_emptied_before_it_leaves(wire, lens, tmp_path):
    log = conversation(prompt="Deploy zanzibar with DB_PASSWORD=Summer2024!x")
    file = log.write(lens.logs)
    assert (await wire.run(file, "--metadata-only")).status == 0
    assert b"zanzibar" not in wire.uploaded()
    sizes = "totals { cost } costBreakdown { category cost }"
    without_text = await lens.session(log, sizes)
    assert (await wire.run(file, "--add-text")).status == 0
    assert b"zanzibar" in wire.uploaded() and b"Summer2024" not in wire.uploaded()
    assert await lens.session(log, sizes) == without_text


@pytest.mark.parametrize("edit", [(b'"created_at":', b'"created_at":9999999999'), (b'"graph"', b'"other"')])
async def test_a_sent_session_that_was_edited_is_refused(wire, lens, edit):
    await wire.run(conversation().write(lens.logs))
    edited = {"a.turnlens": wire.uploaded().replace(*edit)}
    mutation = "mutation($files: [Upload!]!) { importFiles(files: $files, force: true) { errors { code } } }"
    assert (await lens.upload(mutation, {"a.zip": zipped(edited)}))["data"]["importFiles"]["errors"] == [
        {"code": "UNRECOGNISED"}
    ]


async def test_a_wrong_token_or_address_is_explained_before_any_log_is_sent(wire, lens):
    log = conversation().write(lens.logs)

    async def complaint(**options):
        finished = await wire.run(log, **options)
        assert finished.status == 1 and b"filename=" not in wire.received
        return finished.err

    assert "needs a token in TURNLENS_TOKEN" in await complaint(token="")
    assert "does not know the access token" in await complaint(token="guess")
    assert "must look like" in await complaint(url=wire.url.removeprefix("http://"))
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        assert "Cannot reach" in await complaint(url=url_of(unheard))
    wire.app = PlainTextResponse("Welcome")
    assert "not as turnlens would" in await complaint()
    wire.app = RedirectResponse(f"{wire.url}/moved")
    assert "Give its new address" in await complaint()


async def test_plain_http_leaves_the_computer_only_when_asked(wire, lens, monkeypatch):
    log, elsewhere = conversation().write(lens.logs), wire.url.replace("127.0.0.1", "lens.invalid")
    with socks_proxy(monkeypatch) as hosts:
        refused = await wire.run(log, url=elsewhere)
        assert refused.status == 1 and "--allow-http" in refused.err
        assert (await wire.run(log)).status == 0 and wire.received
        assert hosts == []  # The proxy could be anywhere, so loopback goes past it.
        assert (await wire.run(log, "--force", "--allow-http", url=elsewhere)).status == 0 and wire.uploaded()
        assert set(hosts) == {b"lens.invalid"}


async def test_a_watch_uploads_a_log_as_it_grows(wire, lens):
    log = conversation()
    arguments = ("import", log.write(lens.logs), "--watch", "--json", "--server", wire.url)
    with started(wire.own, *arguments, TOKEN=SECRETS["laptop"]) as watch:
        await asyncio.to_thread(watch.wait_for, "Watching")
        log.prompt("More.")
        log.write(lens.logs)
        line = await asyncio.to_thread(watch.wait_for, '.*"UPDATED".*\n')
        watch.process.send_signal(signal.SIGINT)
        assert await asyncio.to_thread(watch.wait) == 130
    assert json.loads(line[0])["importedCount"] == 1
    assert len(await lens.turns(log, "id")) == 3


async def test_the_status_lines_readings_are_sent_and_belong_to_their_sender(wire, lens):
    reading = PlanReading(1_790_000_000_000, 300, 1_790_003_600_000, 40)
    status_inbox.keep(wire.own.data_dir, reading, "s1")
    status_inbox.keep(lens.store.settings.data_dir, PlanReading(reading.at, 300, reading.resets_at, 90), "s2")
    for _ in range(2):
        assert (await wire.run(EXAMPLES / "codex")).status == 0
    windows = (await lens.query("{ planWindows { user usedPercent } }"))["planWindows"]
    assert {each["user"]: each["usedPercent"] for each in windows} == {"laptop": 40, None: 90}
