"""`turnlens prices`. Its price list comes from a server that the test starts."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.builders.claude_code import SessionLog, usage
from tests.support.processes import run
from tests.support.socks import socks_proxy
from turnlens.settings import Settings


def price_list(**input_prices):
    models = [
        {"id": name, "match": {"equals": name}, "prices": {"input_mtok": price, "output_mtok": 5 * price}}
        for name, price in input_prices.items()
    ]
    return json.dumps([{"id": "anthropic", "name": "Anthropic", "api_pattern": "none", "models": models}]).encode()


class PriceHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.request_count += 1
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), PriceHandler) as server:
        server.status, server.request_count = 200, 0
        server.body = price_list(**{"claude-opus-9": 30, "claude-opus-5-6": 7})
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def turnlens(settings, server):
    def command(*arguments, status=0):
        finished = run(settings, *arguments, PRICE_LIST_URL=f"http://127.0.0.1:{server.server_port}/prices")
        assert finished.status == status, finished.err
        return finished

    return command


def write_log(folder, name, *models):
    log = SessionLog(name)
    log.prompt("Go.")
    for model in models:
        log.call("Done.", usage=usage(input=100_000), model=model)
    return log.write(folder)


def costs(turnlens):
    return {
        (each["model"], each["cost"] and round(each["cost"], 6)) for each in turnlens("prices", "--json").json["models"]
    }


def test_an_update_prices_what_had_no_price_and_lasts(turnlens, server, tmp_path):
    file = write_log(tmp_path / "logs", "first", "claude-opus-9", "claude-opus-5-6", "claude-haiku-4-5")
    assert "1 call with no price: claude-opus-9" in turnlens("import", file).out
    file.unlink()
    before = turnlens("prices").out
    for words in ("no price", '[models."claude-opus-9"]', "added by turnlens", "installed with genai-prices"):
        assert words in before
    assert server.request_count == 0

    assert "1 stored call took a price" in turnlens("prices", "--update").out
    assert costs(turnlens) == {("claude-opus-9", 3), ("claude-opus-5-6", 0.4), ("claude-haiku-4-5", 0.1)}
    # Our correction gives way to the list, for the calls that come later.
    assert "no price" not in turnlens("import", write_log(tmp_path / "logs", "second", "claude-opus-5-6")).out
    assert ("claude-opus-5-6", 1.1) in costs(turnlens)
    assert server.request_count == 1


@pytest.mark.parametrize(("status", "body"), [(503, b""), (200, b"<html>"), (200, b"[]"), (200, b'{"units": 1}')])
def test_a_failed_update_keeps_the_last_list(turnlens, server, tmp_path, status, body):
    turnlens("prices", "--update")
    server.status, server.body = status, body
    assert turnlens("prices", "--update", "--json", status=1).json["errors"][0]["code"] == "PRICE_UPDATE_FAILED"
    turnlens("import", write_log(tmp_path / "logs", "first", "claude-opus-9"))
    assert costs(turnlens) == {("claude-opus-9", 3)}


@pytest.mark.parametrize("report", ["show", "profile"])
def test_a_report_gives_the_agents_total_and_says_how_to_give_a_price(turnlens, tmp_path, report):
    log = SessionLog(model="claude-opus-9")
    log.prompt("Go.")
    log.call("Done.")
    log.line("cost-state", totalCostUSD=2.5, hasUnknownModelCost=True)
    turnlens("import", log.write(tmp_path / "logs"))
    printed = turnlens(report, log.id).out
    assert "own total is $2.50. It guessed" in printed
    assert "turnlens prices --update" in printed


def test_a_damaged_list_is_named_and_an_update_mends_it(turnlens, settings, tmp_path):
    turnlens("import", write_log(tmp_path / "logs", "first", "claude-opus-9"))
    (settings.data_dir / "price-list.json").write_text("{")
    assert "price-list.json" in turnlens("prices", status=1).err
    assert len(turnlens("sessions", "--json").json) == 1
    turnlens("prices", "--update")
    assert costs(turnlens) == {("claude-opus-9", 3)}


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_an_update_goes_through_a_socks_proxy(server, tmp_path, monkeypatch, scheme):
    url = f"http://prices.invalid:{server.server_port}/"
    with socks_proxy(monkeypatch, scheme) as hosts:
        finished = run(Settings(tmp_path), "prices", "--update", PRICE_LIST_URL=url)
    assert (finished.status, hosts, server.request_count) == (0, [b"prices.invalid"], 1)


def test_a_proxy_of_an_unknown_kind_is_explained(server, tmp_path, monkeypatch):
    with socks_proxy(monkeypatch, "socks4"):
        finished = run(Settings(tmp_path), "prices", "--update", PRICE_LIST_URL="http://prices.invalid/")
    assert finished.status == 1 and finished.err.startswith("Error: Cannot use the proxy in HTTP_PROXY or ALL_PROXY.")


def test_a_same_as_that_no_list_has_is_refused(turnlens, settings, tmp_path):
    log, file = write_log(tmp_path / "logs", "first", "claude-house"), settings.data_dir / "prices.toml"
    for name in ("claude-sonet-4-5", "", "claude-opus-9"):
        file.write_text(f'[models.claude-house]\nsame_as = "{name}"')
        for command in (("import", log), ("prices",), ("reprice",)):
            assert f"house.same_as is '{name}', which no price list has" in turnlens(*command, status=1).err
    turnlens("usage")
    turnlens("prices", "--update")
    turnlens("import", log)
    assert [cost > 0 for _, cost in costs(turnlens)] == [True]
