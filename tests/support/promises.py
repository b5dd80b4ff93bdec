"""The names that programs rely on, beside the GraphQL schema."""

import re
from pathlib import Path

import click

from tests.support.lens import EXAMPLES
from tests.support.processes import run
from turnlens.cli.main import main
from turnlens.settings import Settings
from turnlens.wording import ERRORS, REASONS, WARNINGS

SEARCHES = ("rounding", "webhook", "rates.py")

_SOURCE = "\n".join(file.read_text("utf-8") for file in sorted(Path(__file__).parents[2].glob("service/**/*.py")))
_REPORTS = (
    *("sessions", "show 3e39", "profile 3e39", "export 3e39", "search rounding", "usage", "usage --by tool"),
    *(
        "usage --by mcp-server",
        "usage --by skill",
        "status",
        "reprice",
        "reindex",
        "prune --max-total 0",
        "delete 3e39",
    ),
)


def codes():
    written = re.findall(r'(?:Problem|Error|Refused|refusal|__init__)\(\s*(?:\d+, )?"([A-Z_]+)"', _SOURCE)
    return {*written, *(template.partition(".")[0] for template in WARNINGS | ERRORS | REASONS)}


def names(folder):
    """One line for each. `folder` becomes a store."""
    settings = {*re.findall(r'"TURNLENS_([A-Z_]+)"', _SOURCE), *re.findall(r'setting\("([A-Z_]+)"', _SOURCE)}
    return {
        *_flags(),
        *_json_keys(Settings(folder)),
        *(f"code {code}" for code in codes()),
        *(f"setting TURNLENS_{name}" for name in settings),
        *(f"route {path}" for path in re.findall(r'Route\("([^"]+)"', _SOURCE)),
    }


def _flags():
    for name, command in main.commands.items():
        yield name
        for option in (each for each in command.params if isinstance(each, click.Option)):
            for flag in option.opts:
                yield f"{name} {flag}"
                yield from (f"{name} {flag} {each}" for each in getattr(option.type, "choices", ()))


def _json_keys(settings):
    for report in ("import --list", "import", *_REPORTS):
        paths = [EXAMPLES, "--all"] if report.startswith("import") else []
        finished = run(settings, *report.split(), *paths, "--json")
        assert finished.status == 0, finished.err
        yield from _key_paths(finished.json, f"{report} --json ")


def _key_paths(value, path):
    if isinstance(value, list):
        for each in value:
            yield from _key_paths(each, f"{path}[]")
    elif isinstance(value, dict):
        for key, each in value.items():
            yield f"{path}.{key}"
            if key not in ("args", "options"):  # Their keys are the log's.
                yield from _key_paths(each, f"{path}.{key}")
