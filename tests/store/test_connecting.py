"""The database URL, and what may stand between turnlens and PostgreSQL."""

import asyncio
import socket
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath

import pytest

from tests.builders.claude_code import SessionLog
from tests.support.lens import EXAMPLES, open_lens
from tests.support.processes import run
from tests.support.proxies import make_certificate, pgbouncer
from turnlens.settings import Settings
from turnlens.sqlite_uri import sqlite_uri
from turnlens.store.db.database import open_store
from turnlens.store.db.location import path_in_url
from turnlens.store.db.postgres_client import connect
from turnlens.transcript import TurnlensError


@pytest.fixture
async def url(postgres):
    made = await postgres.new_database()
    yield made
    await postgres.drop_database(made)


@pytest.fixture(params=["directly", "through PgBouncer"])
def any_route(request, url):
    if request.param == "directly":
        yield url
    else:
        with pgbouncer(url) as pooled:
            yield pooled


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    return make_certificate(tmp_path_factory.mktemp("tls"))


async def shown(folder, url, setting):
    async with open_store(Settings(folder, url)) as store, store.read() as db:
        return await db.value(f"SHOW {setting}")


async def refusal(folder, url):
    with pytest.raises(TurnlensError) as raised:
        await shown(folder, url, "jit")
    return raised.value


@pytest.mark.parametrize(
    "options",
    [
        "connect_timeout=10&keepalives=1&keepalives_idle=30&keepalives_interval=5&keepalives_count=3",
        "connect_timeout=0&keepalives=0&tcp_user_timeout=9000&channel_binding=prefer&target_session_attrs=read-write",
        "channel_binding=disable&gssencmode=disable&sslcompression=0&sslsni=1&load_balance_hosts=disable&ssl=false",
    ],
)
async def test_libpq_options_are_accepted(any_route, tmp_path, options):
    assert await shown(tmp_path, f"{any_route}?{options}", "application_name") == "turnlens"


@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        ("application_name=team%20lens&fallback_application_name=other", "application_name", "team lens"),
        ("fallback_application_name=other", "application_name", "other"),
        ("options=-c%20work_mem%3D9MB", "work_mem", "9MB"),
        ("work_mem=9MB", "work_mem", "9MB"),
        ("client_encoding=LATIN1", "client_encoding", "UTF8"),
    ],
)
async def test_settings_for_the_server_reach_it(url, tmp_path, options, setting, value):
    assert await shown(tmp_path, f"{url}?{options}", setting) == value


async def test_keepalives_are_set_on_the_socket(url):
    tuned = await connect(f"{url}?keepalives_interval=7&keepalives_count=3")
    without = await connect(f"{url}?keepalives=0")
    try:
        assert tuned.socket.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        assert tuned.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPINTVL) == 7
        assert tuned.socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_KEEPCNT) == 3
        assert not without.socket.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
    finally:
        await tuned.close()
        await without.close()


async def test_connect_timeout_ends_the_wait_for_a_silent_server(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        error = await refusal(tmp_path, f"postgres://me@127.0.0.1:{silent.getsockname()[1]}/db?connect_timeout=1")
    assert error.code == "STORE_UNAVAILABLE"
    assert "did not answer within 1 s" in str(error)


@pytest.mark.parametrize(
    ("options", "code", "named"),
    [
        ("connect_timeout=soon", "BAD_SETTING", "connect_timeout=soon"),
        ("keepalives_idle=99999999999", "BAD_SETTING", "too large"),
        ("channel_binding=yes", "BAD_SETTING", "channel_binding=yes"),
        ("channel_binding=require&sslmode=disable", "BAD_SETTING", "needs TLS"),
        ("gssencmode=require", "BAD_SETTING", "gssencmode=require"),
        ("require_auth=scram-sha-256", "BAD_SETTING", "require_auth"),
        ("ssl=1", "BAD_SETTING", "Use sslmode"),
        ("ssl=true", "STORE_UNAVAILABLE", "rejected SSL"),
        ("channel_binding=require", "STORE_UNAVAILABLE", "rejected SSL"),
        ("sslmode=always", "STORE_UNAVAILABLE", "sslmode"),
        ("sslmode=verify-full&sslrootcert=absent.pem", "STORE_UNAVAILABLE", "does not exist"),
        ("no_such_option=1", "STORE_UNAVAILABLE", "no_such_option"),
        ("work_mem=plenty", "STORE_UNAVAILABLE", "work_mem"),
        ("target_session_attrs=standby", "STORE_UNAVAILABLE", "standby"),
    ],
)
async def test_an_option_that_cannot_be_honoured_is_explained(url, tmp_path, options, code, named):
    error = await refusal(tmp_path, f"{url}?{options}")
    assert error.code == code
    assert named in str(error)


@pytest.mark.parametrize("options", ["sslmode=require&channel_binding=require", "sslrootcert=system"])
async def test_a_hosted_url_works_once_the_certificate_is_trusted(url, tmp_path, certificate, monkeypatch, options):
    with pgbouncer(url, certificate=certificate) as hosted:
        assert "certificate" in str(await refusal(tmp_path, f"{hosted}?{options}"))

        monkeypatch.setenv("SSL_CERT_FILE", str(certificate[0]))

        assert await shown(tmp_path, f"{hosted}?{options}", "jit") == "off"


async def test_channel_binding_is_replaced_by_checking_the_certificate_and_its_name(url, tmp_path, certificate):
    with pgbouncer(url, certificate=certificate) as hosted:
        unknown = str(await refusal(tmp_path, f"{hosted}?channel_binding=require"))
        trusting = f"{hosted}?channel_binding=require&sslrootcert={certificate[0]}"
        misnamed = str(await refusal(tmp_path, trusting.replace("127.0.0.1", "localhost")))
        assert await shown(tmp_path, trusting, "jit") == "off"
    assert "has no channel binding" in unknown and "pooled-password" not in unknown
    assert "Hostname mismatch" in misnamed


async def test_a_read_sees_one_moment_and_cannot_write(any_route, tmp_path):
    log = SessionLog()
    log.prompt("Hello.")
    count = "SELECT count(*) FROM sessions"
    async with open_lens(Settings(tmp_path, any_route), tmp_path / "logs") as lens:
        async with lens.store.read() as db:
            assert await db.value(count) == 0
            await lens.add(log)
            assert await db.value(count) == 0
        async with lens.store.read() as db:  # The same connection, which the pool has reset.
            assert await db.value(count) == 1
            assert await db.value("SHOW jit") == "off"
            with pytest.raises(Exception, match="read-only transaction"):
                await db.fetch("DELETE FROM sessions")


async def test_commands_work_through_pgbouncer_and_may_start_at_once(url, tmp_path):
    with pgbouncer(url) as pooled:
        settings = Settings(tmp_path / "data", pooled)
        imports = [asyncio.to_thread(run, settings, "import", "--all", EXAMPLES) for _ in range(2)]
        assert [each.status for each in await asyncio.gather(*imports)] == [0, 0]
        async with open_lens(settings) as lens:
            through_pooler = await lens.everything()
        async with open_lens(Settings(tmp_path / "other", None)) as lens:
            await lens.import_paths(EXAMPLES)
            assert through_pooler.keys() == (await lens.everything()).keys() != set()
        for command in (["backup", tmp_path / "store.dump"], ["prune", "--max-total", "1"], ["reindex"]):
            finished = run(settings, *command)
            assert finished.status == 0, finished.err


async def test_a_pooler_in_transaction_mode_is_named_as_the_cause(url, tmp_path):
    with pgbouncer(url, mode="transaction") as pooled:
        settings = Settings(tmp_path, pooled)
        results = [run(settings, "import", "--all", EXAMPLES), run(settings, "sessions"), run(settings, "sessions")]
    # Whether a command meets another's prepared statement is up to the pooler, and newer releases keep them apart.
    for finished in results:
        assert finished.status == 0 or "transaction mode" in finished.err, finished.err


async def test_a_lost_prepared_statement_is_put_down_to_the_poolers_mode(url, tmp_path):
    async with open_store(Settings(tmp_path, url)) as store:
        with pytest.raises(TurnlensError, match="transaction mode"):
            async with store.read() as db:
                await db.value("SELECT 1")
                await db.client.execute_script("DEALLOCATE ALL")  # As on a session that the pooler swapped in.
                await db.value("SELECT 1")


@pytest.mark.parametrize(
    ("after_scheme", "path"),
    [
        ("/C:/x/lens.db", r"C:\x\lens.db"),
        ("C:/x/lens.db", r"C:\x\lens.db"),
        (r"/C:\My%20Files\lens.db", r"C:\My Files\lens.db"),
        ("//server/share/lens.db", r"\\server\share\lens.db"),
        ("///server/share/lens.db", r"\\server\share\lens.db"),
        (r"/\\server\share\lens.db", r"\\server\share\lens.db"),
        (r"\\server\share\lens.db", r"\\server\share\lens.db"),
        ("/x/lens.db", r"\x\lens.db"),
    ],
)
def test_a_sqlite_url_may_name_a_windows_drive_or_share(after_scheme, path):
    assert str(PureWindowsPath(path_in_url(after_scheme, windows=True))) == path


def test_elsewhere_a_folder_may_be_named_like_a_drive():
    assert path_in_url("/C:/x/lens.db", windows=False) == "/C:/x/lens.db"


def test_sqlite_is_given_the_path_of_a_share_unchanged(tmp_path, monkeypatch):
    """Outside Windows, this path is one file's name, which shows what SQLite made of the URI."""
    monkeypatch.chdir(tmp_path)
    share = PureWindowsPath(r"\\server\share\é 100%#?.db")
    with closing(sqlite3.connect(sqlite_uri(share, "mode=rwc"), uri=True)) as file:
        file.execute("CREATE TABLE made (x)")
    assert list(Path().iterdir()) == [Path(str(share))]
