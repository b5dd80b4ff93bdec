import json
import time
from itertools import islice

import httpx
import pytest

from tests.builders.claude_code import SessionLog, image
from tests.support.processes import PATIENCE_S, run, serving
from tests.support.team import SECRETS, TOKENS, bearer
from turnlens.server.app import create_app
from turnlens.server.tokens import PASS_LIFETIME_S, Tokens
from turnlens.store.db.failures import StoreError
from turnlens.store.tables.sign_outs import is_signed_out, record_sign_out
from turnlens.transcript import TurnlensError

VIEWER = {"query": "{ viewer { name isAdmin canImportLocalLogs } }"}
IMPORT = """mutation($files: [Upload!]!, $user: String, $force: Boolean! = false) {
  importFiles(files: $files, user: $user, force: $force) { importedCount errors { code } } }"""
GOOD = SECRETS["laptop"]


def client(lens, tokens=TOKENS):
    transport = httpx.ASGITransport(create_app(lens.service, Tokens(tokens)))
    return httpx.AsyncClient(transport=transport, base_url="http://lens.example")


@pytest.fixture
async def team(lens):
    async with client(lens) as lens.http:
        yield lens


def conversation():
    log = SessionLog()
    log.prompt("Hello.", image(b"pixels"))
    log.call("Hi.")
    return log


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "lens.example"])
async def test_only_loopback_is_served_without_tokens(settings, host):
    refused = run(settings, "serve", "--host", host, "--port", "0")
    assert (refused.status, list(settings.data_dir.iterdir())) == (1, [])
    assert "needs access tokens" in refused.err and "TURNLENS_ACCESS_TOKENS" in refused.err


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (GOOD, "must be NAME:SECRET"),
        (f"a:{GOOD}:root", "must be NAME:SECRET"),
        ("a:", "weak"),
        (f"a:{GOOD[:31]}", "weak"),
        ("a:" + "ab" * 20 + "c", "weak"),
        ("a:" + "password123" * 4, "weak"),
        (f"a:{GOOD} b:{GOOD}", "2 repeats"),
        (f"a:{GOOD} a:{GOOD[::-1]}", "2 repeats"),
    ],
)
def test_a_bad_token_is_refused_without_being_shown(text, fault):
    with pytest.raises(TurnlensError, match=fault) as refused:
        Tokens(text)
    assert GOOD[:8] not in str(refused.value)


def test_tokens_come_from_a_file_and_an_empty_or_missing_one_is_never_an_open_door(tmp_path, monkeypatch):
    file = tmp_path / "tokens"
    monkeypatch.setenv("TURNLENS_ACCESS_TOKENS_FILE", str(file))
    with pytest.raises(TurnlensError, match="Cannot read"):
        Tokens.from_environment()
    file.write_text("# Nobody yet.\n")
    with pytest.raises(TurnlensError, match="lists no access token"):
        Tokens.from_environment()
    file.write_bytes(f"\ufeff# The team\r\nlaptop:{GOOD} # Until June\r\n".encode())
    monkeypatch.setenv("TURNLENS_ACCESS_TOKENS", f"ops:{SECRETS['ops']}:admin")
    tokens = Tokens.from_environment()
    assert [tokens.author_of_secret(SECRETS[name]).is_admin for name in ("laptop", "ops")] == [False, True]


@pytest.mark.parametrize(
    "headers",
    [{}, {"authorization": "Bearer"}, {"authorization": f"Bearer {GOOD}0"}, {"cookie": f"turnlens_pass={GOOD}"}],
)
async def test_nothing_stored_is_served_without_a_login(team, headers):
    subscription = {"query": "subscription { storeEvents { kind } }"}
    responses = [
        await team.http.post("/graphql", json=VIEWER, headers=headers),
        await team.http.get("/graphql", params=VIEWER, headers=headers | {"accept": "text/html"}),
        await team.http.post("/graphql", json=subscription, headers=headers | {"accept": "text/event-stream"}),
        await team.http.post("/graphql", files={"0": b"x"}, headers=headers | {"graphql-preflight": "1"}),
        await team.http.get(f"/images/{'0' * 64}", headers=headers),
    ]
    assert [each.status_code for each in responses] == [401] * 5
    assert not (team.store.settings.data_dir / "staging").exists()


async def test_the_pages_and_the_health_check_need_no_login(team, tmp_path, monkeypatch):
    monkeypatch.setattr("turnlens.server.pages._STATIC", tmp_path)
    (tmp_path / "assets").mkdir()
    for name in ("index.html", "graphiql.html", "assets/app.js"):
        (tmp_path / name).write_text(name)
    async with client(team) as http:
        pages = [(await http.get(path)).text for path in ("/", "/graphql", "/assets/app.js", "/healthz")]
    assert pages == ["index.html", "graphiql.html", "assets/app.js", '{"status":"ok"}']


async def test_a_browser_signs_in_once_for_every_server_and_can_sign_out(team):
    for wrong in ({"token": "guess"}, {"token": 7}, {"token": "\ud800"}, [], {}):
        assert (await team.http.post("/login", content=json.dumps(wrong))).status_code == 401
    response = await team.http.post("/login", json={"token": GOOD})
    cookie = response.headers["set-cookie"]
    assert response.status_code == 204
    assert "HttpOnly" in cookie and "SameSite=strict" in cookie and "Secure" not in cookie and GOOD not in cookie
    async with client(team) as second, client(team, f"ops:{SECRETS['ops']}") as revoked:
        second.cookies = revoked.cookies = team.http.cookies
        assert (await second.post("/graphql", json=VIEWER)).json()["data"]["viewer"]["name"] == "laptop"
        assert (await second.get(f"/images/{'0' * 64}")).status_code == 404
        assert (await revoked.post("/graphql", json=VIEWER)).status_code == 401
    assert (await team.http.post("/logout")).status_code == 204
    assert (await team.http.post("/graphql", json=VIEWER)).status_code == 401


def signed_in(server):
    """The headers of a browser that has signed in."""
    return {"cookie": httpx.post(f"{server.url}/login", json={"token": GOOD}).headers["set-cookie"].partition(";")[0]}


@pytest.mark.parametrize("server_or_none", ["sqlite", "postgres"], indirect=True)
async def test_a_sign_out_ends_that_pass_on_every_server_and_no_other_pass(settings):
    subscription = {"query": "subscription { storeEvents { kind } }"}
    with serving(settings, ACCESS_TOKENS=TOKENS) as first, serving(settings, ACCESS_TOKENS=TOKENS) as second:
        leaving, staying = signed_in(first), signed_in(first)
        headers, url = leaving | {"accept": "text/event-stream"}, f"{second.url}/graphql"
        with httpx.stream("POST", url, json=subscription, headers=headers, timeout=PATIENCE_S) as stream:
            lines = stream.iter_lines()
            assert any("SUBSCRIBED" in line for line in lines)
            assert [httpx.post(f"{first.url}/logout", headers=leaving).status_code for _ in range(2)] == [204, 204]
            assert "event: complete" in islice(lines, 20)  # A stream that went on would send only heartbeats.
        for server in (first, second):
            assert httpx.post(f"{server.url}/graphql", json=VIEWER, headers=leaving).status_code == 401
            assert httpx.get(f"{server.url}/images/0", headers=leaving).status_code == 401
            assert httpx.post(f"{server.url}/graphql", json=VIEWER, headers=staying).status_code == 200


@pytest.mark.parametrize("server_or_none", ["sqlite", "postgres"], indirect=True)
async def test_only_true_passes_are_remembered_and_only_until_they_expire(team):
    await team.store.write(lambda db: record_sign_out(db, "expired", 1))
    held = Tokens(TOKENS).issue_pass(GOOD)
    for cookie in (f"9{held}", held):
        await team.http.post("/logout", headers={"cookie": f"turnlens_pass={cookie}"})
    async with team.store.read() as db:
        assert await db.value("SELECT COUNT(*) FROM sign_outs") == 1
        assert not await is_signed_out(db, "expired")


async def test_a_pass_is_neither_trusted_nor_said_to_be_ended_while_the_store_is_down(team, monkeypatch):
    async def fail(*_):
        raise StoreError("STORE_UNAVAILABLE", "It is down.")

    await team.http.post("/login", json={"token": GOOD})
    for name in ("is_signed_out", "record_sign_out"):
        monkeypatch.setattr(f"turnlens.server.login.{name}", fail)
    for path in ("/graphql", "/logout"):
        response = await team.http.post(path, json=VIEWER)
        assert response.status_code == 503 and "set-cookie" not in response.headers


@pytest.mark.parametrize(
    ("url", "headers"),
    [("https://lens.example", {}), ("", {"origin": "https://lens.example"}), ("", {"x-forwarded-proto": "https"})],
)
async def test_the_cookie_is_secure_over_https(team, url, headers):
    response = await team.http.post(f"{url}/login", json={"token": GOOD}, headers=headers)
    assert "Secure" in response.headers["set-cookie"]


def test_a_pass_expires_and_cannot_be_extended(monkeypatch):
    tokens = Tokens(TOKENS)
    held, later = tokens.issue_pass(GOOD), time.time() + PASS_LIFETIME_S + 1
    assert tokens.read_pass(held).author.name == "laptop"
    assert tokens.read_pass(f"9{held}") is tokens.author_of_secret(held) is None
    monkeypatch.setattr(time, "time", lambda: later)
    assert tokens.read_pass(held) is None


@pytest.mark.parametrize("server_or_none", ["sqlite", "postgres"], indirect=True)
async def test_only_its_uploader_or_an_admin_replaces_or_deletes_a_session(team):
    log = conversation()

    async def upload(name, **variables):
        return await team.upload(IMPORT, log.files(), bearer(name), **variables)

    async def delete(name):
        query = {"query": f'mutation {{ deleteSession(taskId: "{log.id}") }}'}
        return (await team.http.post("/graphql", json=query, headers=bearer(name))).json()

    assert (await upload("laptop", user="desktop"))["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    await upload("laptop")
    for name, imported in (("desktop", 0), ("ops", 1), ("laptop", 1)):
        log.prompt("More.")
        receipt = (await upload(name, force=True))["data"]["importFiles"]
        assert receipt == {"importedCount": imported, "errors": [] if imported else [{"code": "FORBIDDEN"}]}
    assert await team.session(log, "user uploadedBy") == {"user": "laptop", "uploadedBy": "laptop"}
    assert (await delete("desktop"))["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert (await delete("laptop"))["data"] == {"deleteSession": True}
    await team.add(log, named=frozenset({log.id}))  # A deleted session comes back only if it is named.
    assert (await delete("laptop"))["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert (await delete("ops"))["data"] == {"deleteSession": True}


async def test_the_servers_own_logs_are_out_of_reach_even_of_an_admin(team, own_home):
    conversation().write(own_home / ".claude" / "projects")
    [place] = (await team.query("{ logPlaces { id } }"))["logPlaces"]

    async def ask(query):
        return (await team.http.post("/graphql", json={"query": query}, headers=bearer("ops"))).json()

    assert (await ask("{ logPlaces { id } viewer { canImportLocalLogs } }"))["data"] == {
        "logPlaces": [],
        "viewer": {"canImportLocalLogs": False},
    }
    refused = await ask(f'mutation {{ importLogPlace(id: "{place["id"]}") {{ importedCount }} }}')
    assert refused["errors"][0]["extensions"]["code"] == "NOT_FOUND"
