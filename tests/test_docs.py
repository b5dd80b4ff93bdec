"""The docs' examples run, and their links lead somewhere."""

import re
from pathlib import Path

import pytest

from tests.support.lens import EXAMPLES
from tests.support.promises import codes
from turnlens.analysis.pricing.price_file import parse_price_file

ROOT = Path(__file__).parents[1]


def blocks(page, language):
    found = re.findall(rf"(?ms)^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"))
    assert found
    return found


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))], ids=lambda page: page.stem)
def test_every_link_to_a_file_leads_to_one(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


async def test_the_example_queries_find_something(lens):
    await lens.import_paths(EXAMPLES)
    for query in blocks("docs/api.md", "graphql"):
        assert (await lens.query(query))["sessions"]["nodes"]


def test_every_code_is_explained():
    assert set(re.findall(r"`([A-Z_]+)`", (ROOT / "docs/errors.md").read_text("utf-8"))) == codes()


def test_the_example_price_file_is_valid():
    assert len(parse_price_file(blocks("docs/prices.md", "toml")[0], "prices.toml")) == 2
