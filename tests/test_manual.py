"""The manual agrees with the product: its commands, settings, headings and file paths."""

import re
from pathlib import Path

import pytest
from scripts import command_reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


def test_the_command_reference_is_current():
    is_current = command_reference.PAGE.read_text("utf-8") == command_reference.render()
    assert is_current, "Run `python -m scripts.command_reference`."


def test_each_setting_is_defined_in_one_table_row():
    source = "\n".join(file.read_text("utf-8") for file in ROOT.glob("service/**/*.py"))
    settings = set(re.findall(r'(?:"TURNLENS_|setting\(")([A-Z_]+)"', source))
    manual = "\n".join(page.read_text("utf-8") for page in PAGES)
    assert sorted(re.findall(r"(?m)^\| `TURNLENS_([A-Z_]+)` \|", manual)) == sorted(settings)


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_to_a_heading_leads_to_one(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [(file, anchor) for file, anchor in links if anchor not in anchors(page.parent / (file or page.name))] == []


@each_page
def test_every_source_file_that_is_named_exists(page):
    folders = ("service", "tests", "scripts", "benchmarks", "web/src")
    files = [*ROOT.glob("*.py"), *(file for folder in folders for file in (ROOT / folder).rglob("*.*"))]
    named = re.findall(r"`([\w/]+\.(?:py|tsx))`", page.read_text("utf-8"))
    assert [name for name in named if not any(file.match(name) for file in files)] == []
