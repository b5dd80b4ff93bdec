"""With no tokens, a server answers only the user who runs it."""

import json
import os
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import psutil
import pytest

from tests.builders.claude_code import SessionLog
from tests.support.needs import missing
from tests.support.processes import run, serving, started
from tests.support.proxies import find_program, make_certificate, nginx
from tests.support.team import SECRETS, TOKENS
from turnlens.server import peers
from turnlens.server.peers import Peers, ask_kernel, ask_processes

ALICE, BOB = 60_001, 60_002
COUNT = {"query": "{ sessions { totalCount } }"}

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It asks the Linux kernel")


@pytest.fixture
def as_root():
    if sys.platform != "linux" or os.geteuid() != 0:
        missing("Only root on Linux can act as other users")


@pytest.fixture(params=["127.0.0.1", "::1"])
def listener(request):
    family = socket.AF_INET6 if ":" in request.param else socket.AF_INET
    try:
        opened = socket.create_server((request.param, 0), family=family)
    except OSError:
        missing("IPv6 is off")
    with opened:
        yield opened


@contextmanager
def acting_as(uid):
    os.seteuid(uid)
    try:
        yield
    finally:
        os.seteuid(0)


def connect(listener):
    return socket.create_connection(listener.getsockname()[:2])


def ends(client):
    return client.getsockname()[:2], client.getpeername()[:2]


def curl(uid, url, *options):
    command = [find_program("curl"), "--disable", "--silent", "--globoff", "--noproxy", "*", *options, url]
    return json.loads(subprocess.run(command, user=uid, cwd="/", capture_output=True, check=True).stdout)


def code(answer):
    return answer["errors"][0]["extensions"]["code"]


@pytest.mark.parametrize("host", ["127.0.0.1", "::1"])
async def test_another_user_can_neither_read_nor_delete(as_root, settings, tmp_path, host):
    log = SessionLog()
    log.prompt("Hello.")
    run(settings, "import", log.write(tmp_path))
    delete = {"query": f'mutation {{ deleteSession(taskId: "{log.id}") }}'}
    with started(settings, "serve", "--host", host, "--port", "0") as server, httpx.Client() as own:
        url = f"{server.url}/graphql"
        own_host, own_port = own.post(url, json=COUNT).extensions["network_stream"].get_extra_info("client_addr")[:2]
        own_address = f"[{own_host}]:{own_port}" if ":" in host else f"{own_host}:{own_port}"
        for header in ("Accept: */*", "Upgrade: websocket", f"X-Forwarded-For: {own_address}"):
            options = ("-H", header, "-H", "Connection: Upgrade", "-H", "Content-Type: application/json")
            for operation in (COUNT, delete):
                assert code(curl(BOB, url, *options, "--data", json.dumps(operation))) == "OTHER_USER"
        assert "TURNLENS_ACCESS_TOKENS" in curl(BOB, f"{server.url}/images/0")["errors"][0]["message"]
        assert own.post(url, json=COUNT).json()["data"] == {"sessions": {"totalCount": 1}}


async def test_with_a_token_any_user_is_answered(as_root, settings):
    with serving(settings, ACCESS_TOKENS=TOKENS) as server:
        options = ("--oauth2-bearer", SECRETS["laptop"], "-H", "Content-Type: application/json")
        assert "data" in curl(BOB, f"{server.url}/graphql", *options, "--data", json.dumps(COUNT))


async def test_a_proxy_needs_tokens_whoever_runs_it(settings, tmp_path):
    with serving(settings) as server, nginx(server.url, make_certificate(tmp_path)) as address:
        assert code(httpx.post(f"{address}/graphql", json=COUNT, verify=False).json()) == "OTHER_USER"
        forwarded = httpx.post(f"{server.url}/graphql", json=COUNT, headers={"forwarded": "proto=https"})
        assert code(forwarded.json()) == "OTHER_USER"
        assert "data" in server.ask(COUNT["query"])


@pytest.mark.parametrize(("uid", "is_answered"), [(ALICE, True), (0, True), (BOB, False)])
def test_an_ordinary_users_server_answers_that_user_and_root(as_root, listener, uid, is_answered):
    with acting_as(uid):
        client = connect(listener)
    with client, acting_as(ALICE):
        assert ask_kernel(*ends(client)) is is_answered


@on_linux
@pytest.mark.parametrize("in_wsl", [False, True])
@pytest.mark.parametrize("unread", [b"", b"Closing with this unread resets the connection."])
def test_a_client_that_has_hung_up_is_not_taken_for_root_or_windows(listener, monkeypatch, in_wsl, unread):
    monkeypatch.setattr(peers, "_IN_WSL", in_wsl)
    with connect(listener) as client, listener.accept()[0] as accepted:
        addresses = ends(client)
        accepted.sendall(unread)
        client.close()
        assert not ask_kernel(*addresses)


@on_linux
@pytest.mark.parametrize("in_wsl", [False, True])
def test_a_client_outside_the_kernel_is_answered_only_in_wsl(listener, monkeypatch, in_wsl):
    monkeypatch.setattr(peers, "_IN_WSL", in_wsl)
    with connect(listener) as client, listener.accept()[0]:
        outside, find = ends(client), peers._find_socket
        monkeypatch.setattr(peers, "_find_socket", lambda *pair: None if pair == outside else find(*pair))
        assert ask_kernel(*outside) is in_wsl


@on_linux
def test_an_ipv6_socket_that_calls_an_ipv4_address_is_recognised():
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(socket.AF_INET6) as client:
        client.connect(("::ffff:127.0.0.1", listener.getsockname()[1]))
        accepted, address = listener.accept()
        with accepted:
            assert ask_kernel(address, listener.getsockname())


@pytest.mark.parametrize("as_on_macos", [False, True])
def test_without_the_kernels_help_the_process_is_found(as_root, listener, monkeypatch, as_on_macos):
    def deny(_):
        raise psutil.AccessDenied

    if as_on_macos:
        monkeypatch.setattr(psutil, "net_connections", deny)
    with connect(listener) as client:
        addresses = ends(client)
        assert ask_processes(*addresses)
        with subprocess.Popen([shutil.which("cat")], user=BOB, stdin=subprocess.PIPE, pass_fds=[client.fileno()]):
            client.close()
            assert not ask_processes(*addresses)


async def test_a_connection_is_looked_up_once_and_its_port_is_not_trusted_afterwards():
    answers, server = [False, True], ("127.0.0.1", 8765)
    known, first, second = Peers(lambda *_: answers.pop()), *(("127.0.0.1", port) for port in (50_000, 50_000))
    assert [await known.is_own(client, server) for client in (first, first, second, None)] == [True, True, False, False]


def test_a_lookup_that_cannot_see_our_own_connection_is_not_used(listener, monkeypatch):
    def unsupported(*_):
        raise OSError

    monkeypatch.setattr(peers, "ask_kernel", unsupported)
    assert Peers.of(listener)
    monkeypatch.setattr(peers, "ask_processes", lambda *_: False)
    assert Peers.of(listener) is None
