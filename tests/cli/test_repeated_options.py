"""A repeated filter means either value. Any other option that is repeated is refused."""

import click
import pytest

from tests.builders import opencode
from tests.builders.claude_code import SessionLog, tool
from tests.support.processes import run
from turnlens.cli.main import main


@pytest.fixture
def logs(settings, tmp_path):
    logs = [SessionLog(name, cwd=f"/srv/{name}", branch=name, model=name) for name in ("one", "two", "three")]
    for log in logs:
        log.prompt("Fix the cart.")
        log.call("Reading.", tool("Read", "ledger " * 50, file_path="/etc/rates.py"))
        log.call("Done.", model="shared")
        assert run(settings, "import", log.write(tmp_path / "logs"), "--user", log.model).status == 0
    return logs


def test_a_repeated_filter_means_either(settings, logs, tmp_path):
    both = {logs[0].id, logs[1].id}

    def answer(*arguments):
        return run(settings, *arguments, "--json").json

    for option in ("--project", "--branch", "--user", "--model"):
        either = (option, "/srv/one" if option == "--project" else "one", option, "two")
        assert {each["taskId"] for each in answer("sessions", *either)} == both
        assert answer("usage", *either)["total"]["modelCallCount"] == (2 if option == "--model" else 4)

    models = ("--model", "one", "--model", "two")
    profile = answer("profile", *models)
    assert sum(each["tokens"] for each in profile["kinds"]) == profile["totals"]["usage"]["total"] > 0
    assert answer("usage", "--by", "tool", *models)["rows"][0]["callCount"] == 2
    hits = answer("search", "cart", "--session", logs[0].id, "--session", logs[1].id)
    assert {each["session"]["taskId"] for each in hits} == both

    other = opencode.Session()
    other.user("Hello.")
    run(settings, "import", other.write_export(tmp_path))
    assert len(answer("sessions", "--source", "claude-jsonl", "--source", "opencode-db")) == 4
    assert len(answer("sessions", "--source", "codex", "--source", "opencode-db")) == 1


def test_the_api_holds_a_list_together_with_a_single_value(settings, logs):
    query = """{
        both: stats(model: "one", models: ["one", "two"]) { modelCallCount }
        apart: stats(model: "three", models: ["one", "two"]) { modelCallCount }
        empty: stats(filter: {projects: []}) { modelCallCount }
        narrowed: stats(filter: {user: "one", branches: ["one", "two"]}) { modelCallCount }
    }"""
    counts = [each["modelCallCount"] for each in run(settings, "query", query).json["data"].values()]
    assert counts == [1, 0, 0, 2]


@pytest.mark.parametrize("name", main.commands)
def test_no_command_drops_the_first_of_two_values(name):
    context = click.Context(main, **main.context_settings)  # click keeps the help option of a command's first context.
    options = [each for each in main.commands[name].params if isinstance(each, click.Option)]
    for option in (each for each in options if not each.is_flag and not each.multiple):
        with pytest.raises(click.UsageError, match=f"{option.opts[-1]} can be given only once"):
            main.resolve_command(context, [name, option.opts[0], "1", f"{option.opts[-1]}=2"])
