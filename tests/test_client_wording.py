"""The web client translates the server's words by key or by text, so the two must say the same."""

import re
from pathlib import Path

from turnlens import subjects
from turnlens.analysis.pricing.advice import HOW_TO_PRICE
from turnlens.wording import TEMPLATES

ROOT = Path(__file__).parent.parent


def client(name):
    return (ROOT / "web/src/wording" / name).read_text("utf-8")


def test_the_client_has_every_template_in_the_same_english():
    entries = re.findall(r'^  "?([\w.]+)"?: \([^)]*\) =>\s+t?`(.*)`,$', client("templates.ts"), re.MULTILINE)
    assert {key: text.replace("${", "{").replace("\\`", "`") for key, text in entries} == TEMPLATES


def test_the_client_has_the_same_price_advice():
    assert HOW_TO_PRICE in client("prices.ts").replace("\\`", "`")


def test_the_client_names_every_built_in_subject():
    built_in = [each for each in vars(subjects).values() if isinstance(each, subjects.Subject)]
    assert built_in
    for subject in built_in:
        assert f'"{subject.kind.name}/{subject.name}"' in client("subjects.ts")


def test_the_server_still_gives_each_reason_that_the_client_translates():
    service = "".join(path.read_text("utf-8") for path in (ROOT / "service").rglob("*.py"))
    reasons = re.findall(r'\[\s*("[^"]+"),', client("reasons.ts"))
    assert reasons
    assert [reason for reason in reasons if reason not in service] == []
