"""A report as one HTML file, which holds its own script, styles and data, and may load nothing."""

from __future__ import annotations

import base64
import hashlib
import html
import re
from pathlib import Path

from turnlens.cli.output.files import write_bytes
from turnlens.cli.output.terminal import say
from turnlens.reports.operations import Json
from turnlens.reports.transcript_bound import embedded, left_out_notes
from turnlens.transcript import TurnlensError

_BUILT = Path(__file__).parents[2] / "static" / "report"

_POLICY = (
    "default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; font-src data:; img-src data:; "
    "base-uri 'none'; form-action 'none'"
)

_BEFORE_DATA = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>turnlens</title>
<link rel="icon" href="data:,">
<style>{styles}</style>
</head>
<body>
<div id="report"></div>
<noscript>This report needs JavaScript. Save the file, and open it in a browser.</noscript>
<script type="application/json" id="data">"""
_AFTER_DATA = """</script>
<script>{script}</script>
<template id="licences">{licences}</template>
</body>
</html>
"""


def write_html(data: Json, output: Path | None) -> None:
    write_bytes(_as_html(data), output)
    for note in left_out_notes(data):
        say(note, "yellow", stderr=True)


def _as_html(data: Json) -> bytes:
    if not _BUILT.is_dir():
        raise TurnlensError("UNREADABLE", "The web client is not built, and the HTML report needs it. Run `make web`.")
    script = _without_script_tags((_BUILT / "report.js").read_text("utf-8"))
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    licences = "\n".join(file.read_text("utf-8") for file in sorted(_BUILT.glob("*LICENSE*")))
    styles = (_BUILT / "report.css").read_text("utf-8")
    before = _BEFORE_DATA.format(policy=_POLICY.format(digest=digest), styles=styles)
    after = _AFTER_DATA.format(script=script, licences=html.escape(licences, quote=False))
    # Joined as text, the data would take up to four bytes a character.
    return b"".join(part.encode() for part in (before, embedded(data), after))


def _without_script_tags(script: str) -> str:
    """Libraries have `<script` in strings and patterns. An escaped first letter means the same there, and is no tag."""
    return re.sub(r"(?i)(</?)(s)(?=cript)", lambda tag: f"{tag[1]}\\x{ord(tag[2]):x}", script)
