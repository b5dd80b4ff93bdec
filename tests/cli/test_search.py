"""The options of `turnlens search`."""

import json

from tests.builders.claude_code import SessionLog
from tests.support.processes import run
from turnlens.settings import Settings


def test_a_search_takes_phrases_orders_and_filters_and_names_sessions(tmp_path):
    def turnlens(*arguments):
        finished = run(Settings(tmp_path / "data"), *arguments)
        assert finished.status == 0, finished.err
        return finished

    log = SessionLog(cwd="/srv/shop")
    log.prompt("The tax rate")
    log.call("A rate of tax")
    log.title("Quarterly audit")
    log.write(tmp_path / "logs")
    turnlens("import", str(tmp_path / "logs"))

    def found(*options):
        return [hit["snippet"] for hit in json.loads(turnlens("search", "tax", "rate", "--json", *options).out)]

    assert found() == ["A rate of tax", "The tax rate"]
    assert found("--sort", "best") == ["The tax rate", "A rate of tax"]
    assert found("--phrase") == ["The tax rate"]
    assert found("--role", "assistant", "--project", "shop") == ["A rate of tax"]
    assert found("--until", "2001-01-01") == []
    assert "The newest come first." in turnlens("search", "tax", "--sort", "newest").out
    assert f"{log.id} · Quarterly audit" in turnlens("search", "quarterly").out


def test_the_first_search_after_an_import_finds_everything(tmp_path):
    log = SessionLog()
    log.prompt("About zanzibar.")
    settings = Settings(tmp_path / "data")
    assert run(settings, "import", log.write(tmp_path / "logs")).status == 0
    assert "About zanzibar." in run(settings, "search", "zanzibar").out
