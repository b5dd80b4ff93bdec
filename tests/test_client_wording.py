"""The web client translates the server's words by their keys."""

import re
from pathlib import Path

import pytest

from tests.support.needs import missing
from turnlens import subjects
from turnlens.analysis.pricing.advice import HOW_TO_PRICE
from turnlens.api.types.own_names import of_label, of_subject
from turnlens.subjects import SubjectKind
from turnlens.transcript import Category
from turnlens.wording import OWN_NAMES, TEMPLATES, Note, name_key

ROOT = Path(__file__).parent.parent
WORDING = ROOT / "web/src/wording"


def test_the_clients_build_reads_every_template_and_name():
    if not (WORDING / "generated.ts").exists():
        missing("The web client is not built: run `npm ci && npm run build` in web/")
    entries = re.findall(r'^  "([\w.]+)": .*? => t?`(.*)`,$', (WORDING / "generated.ts").read_text("utf-8"), re.M)
    found = {key: text.replace("${", "{").replace("\\`", "`") for key, text in entries}
    assert found == TEMPLATES | {name_key(name): name for name in OWN_NAMES}


def test_the_client_has_the_same_price_advice():
    assert HOW_TO_PRICE in (WORDING / "prices.ts").read_text("utf-8").replace("\\`", "`")


def test_every_built_in_subject_and_label_has_a_key():
    built_in = [each for each in vars(subjects).values() if isinstance(each, subjects.Subject)]
    service = "".join(path.read_text("utf-8") for path in (ROOT / "service/turnlens/sources").rglob("*.py"))
    labels = re.findall(r'\blabel ?= ?"([a-z ]+)"', service)
    assert built_in and labels
    assert [each for each in built_in if not of_subject(*each)] == []
    assert [each for each in labels if not of_label(Category.INJECTED, each)] == []


@pytest.mark.parametrize(
    ("kind", "name", "own"),
    [
        (SubjectKind.CONVERSATION, "tool note", Note("name.tool_note")),
        (SubjectKind.FILE, "[name not kept]", Note("name.name_not_kept")),
        (SubjectKind.STARTUP, "tool schema: Bash", Note("name.schema_of", {"name": "Bash"})),
        (SubjectKind.SUBAGENT, "unknown", Note("name.unknown")),
        (SubjectKind.FILE, "prompts", None),
        (SubjectKind.TOOL, "search", None),
    ],
)
def test_only_a_name_that_turnlens_gave_has_a_key(kind, name, own):
    assert of_subject(kind, name) == own
