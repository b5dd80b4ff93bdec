"""A report as Markdown. Log text is fenced or escaped, so that no viewer runs it or fetches what it links to."""

from __future__ import annotations

import re
from collections.abc import Iterator

from turnlens.plain_text import harmless
from turnlens.reports.tables import Note, Report, Table, Tone
from turnlens.reports.units import Unit

_FORMS = {
    Tone.TITLE: "# {}",
    Tone.HEADING: "## {}",
    Tone.SUBHEADING: "### {}",
    Tone.LABEL: "**{}**",
    Tone.CAVEAT: "*{}*",
}


def as_markdown(report: Report) -> str:
    return "\n\n".join(block for each in report for block in (_note(each) if isinstance(each, Note) else _table(each)))


def _note(note: Note) -> Iterator[str]:
    if note.tone.is_log_text:
        text = harmless(note.text)
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
        yield f"{fence}{'json' if note.tone is Tone.JSON else 'text'}\n{text}\n{fence}"
    elif note.tone is not Tone.HINT:
        yield _FORMS.get(note.tone, "{}").format(_inline(note.text))


def _table(table: Table) -> Iterator[str]:
    columns = [column for column in table.columns if column.unit is not Unit.BAR]
    if not (table.rows and columns):
        return
    lines = [
        [column.heading for column in columns],
        ["--:" if column.unit.is_number else "---" for column in columns],
        *table.texts(columns),
    ]
    if table.title:
        yield f"## {_inline(table.title)}"
    yield "\n".join(f"| {' | '.join(map(_inline, line))} |" for line in lines)


def _inline(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~#]", r"\\\g<0>", " ".join(harmless(text).split()))
