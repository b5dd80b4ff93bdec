"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from tests.support.lens import EXAMPLES
from tests.support.processes import run
from tests.support.promises import codes
from turnlens.analysis.pricing.price_file import parse_price_file
from turnlens.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("README*.md"), *ROOT.glob("docs/**/*.md")])


def blocks(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))
    assert found
    return found


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_to_a_file_leads_to_one(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


async def test_the_example_queries_find_something(lens):
    await lens.import_paths(EXAMPLES)
    for query in blocks("docs/api.md", "graphql"):
        assert (await lens.query(query))["sessions"]["nodes"]


def test_the_readme_shows_what_its_commands_print(tmp_path):
    settings = Settings(tmp_path)
    assert run(settings, "import", EXAMPLES, "--all").status == 0
    for example in blocks("README.md", "console"):
        command, *shown = example.splitlines()
        printed = run(settings, *command.removeprefix("$ turnlens").split()).out.splitlines()
        assert [line for line in shown if line not in printed] == []


def test_the_manual_stays_short():
    written = [page for page in PAGES if page.name != "reference.md"]
    assert sum(len(page.read_text("utf-8").split()) for page in written) < 24_000


def test_every_code_is_explained():
    assert set(re.findall(r"`([A-Z_]+)`", (ROOT / "docs/errors.md").read_text("utf-8"))) == codes()


def test_the_example_price_file_is_valid():
    assert len(parse_price_file(blocks("docs/prices.md", "toml")[0], "prices.toml")) == 2
