"""One table, as each of the four renderers shows it."""

import csv
import io
import re
from collections import Counter

import pytest

from turnlens.cli.mcp.answers import as_answer
from turnlens.cli.output.markdown import as_markdown
from turnlens.cli.output.printing import print_report
from turnlens.cli.output.spreadsheet import as_csv
from turnlens.cli.output.terminal import show
from turnlens.reports.tables import Column, Note, Table, Tone
from turnlens.reports.units import Figure, Unit, dollars
from turnlens.settings import bundled

FILES = Table(
    (
        Column("name", "File", Unit.PATH),
        Column("cost", "Cost", Unit.DOLLARS),
        Column("reads", "Reads", Unit.COUNT, optional=True),
    ),
    [
        {"name": "storefront/rates.py", "cost": dollars(0.34, "AT_LEAST"), "reads": 1200},
        {"name": "库存/ledger.py", "cost": dollars(0.25), "reads": None},
        {"name": "notes.md", "cost": dollars(0, "UNKNOWN")},
    ],
    "Files",
    key="files",
    row_count=5,
    total={"cost": dollars(1.0, "AT_LEAST")},
)
REPORT = [FILES, Note("Some calls have no price.", Tone.CAVEAT), Note("Raise --limit.", Tone.HINT)]


@pytest.fixture
def printed(capsys, monkeypatch):
    def lines(width, *sections):
        monkeypatch.setenv("COLUMNS", str(width))
        show(*sections)
        return capsys.readouterr().out.strip("\n").splitlines()

    return lines


def test_a_terminal_marks_each_figure_and_sums_the_rest(printed):
    assert printed(80, *REPORT) == [
        "Files",
        "FILE                   COST  READS",
        "storefront/rates.py  ≥$0.34  1,200",
        "库存/ledger.py        $0.25      -",
        "notes.md                  -",
        "2 more               ≥$0.41",
        "Total                ≥$1.00",
        "Some calls have no price.",
        "Raise --limit.",
    ]


def test_a_narrow_table_gives_up_counts_then_the_start_of_a_path_and_never_a_figure(printed):
    assert printed(30, FILES)[2] == "storefront/rates.py  ≥$0.34"
    assert printed(21, FILES)[2:4] == ["…ont/rates.py  ≥$0.34", "…存/ledger.py   $0.25"]
    assert printed(5, FILES)[2] == "…nt/rates.py  ≥$0.34"


def test_csv_has_plain_figures_with_their_certainty_and_no_total():
    assert as_csv(FILES).splitlines() == [
        "\ufeffname,cost,costCertainty,reads",
        "storefront/rates.py,0.34,AT_LEAST,1200",
        "库存/ledger.py,0.25,EXACT,",
        "notes.md,,UNKNOWN,",
        "(2 more),0.41,AT_LEAST,",
    ]


def test_markdown_has_the_same_cells_and_no_hint():
    lines = as_markdown(REPORT).splitlines()
    assert lines[2:5] == ["| File | Cost | Reads |", "| --- | --: | --: |", "| storefront/rates.py | ≥$0.34 | 1,200 |"]
    assert lines[-1] == "*Some calls have no price.*"


def test_an_agent_gets_fewer_rows_that_still_add_up():
    assert as_answer(REPORT, 1) == {
        "notes": ["Some calls have no price."],
        "files": [{"name": "storefront/rates.py", "cost": "at least 0.34", "reads": 1200}],
        "otherFiles": {"count": 4, "cost": "at least 0.66"},
        "more": "Raise limit and max_chars for more.",
    }
    assert as_answer(REPORT, 3)["files"][2] == {"name": "notes.md", "cost": None}


@pytest.mark.parametrize(
    ("figure", "text"),
    [
        (Figure(1.5, Unit.DOLLARS, "ESTIMATED", is_change=True), "~+$1.50"),
        (Figure(-1e-15, Unit.DOLLARS, is_change=True), "$0.00"),
        (Figure(-61_000, Unit.MILLISECONDS, is_change=True), "-1m 01s"),
        (Figure(-0.001, Unit.SHARE), "0%"),
        (Figure(3e-6, Unit.TOKEN_PRICE), "$3.00"),
    ],
)
def test_a_figure_has_a_sign_only_where_it_shows_an_amount(figure, text):
    assert str(figure) == text


def test_log_text_stays_text_in_a_cell_a_title_and_a_note(printed):
    text = "[bold]a|b\x1b]0;x\x07\n<i> :smile:"
    report = [Table((Column("name", "Name"),), [{"name": text}], text), Note(text)]
    assert printed(80, *report).count("[bold]a|b\ufffd]0;x\ufffd <i> :smile:") == 3
    assert as_markdown(report).count("\\[bold\\]a\\|b\ufffd\\]0;x\ufffd \\<i\\> :smile:") == 3


def test_no_cell_is_a_formula_and_a_negative_number_stays_a_number():
    values = ["=1+1", "\t@x", " -2", "\r\n+3", "a;=4", "＝5", ["=6", "b"], "a-b", -0.5, 1e-7, 100.0, None]
    text = as_csv(Table((Column("value", "Value"),), [{"value": value} for value in values]))
    expected = ["'=1+1", "'@x", "'-2", "'+3", "a;'=4", "'＝5", "'=6, b", "a-b", "-0.5", "0.0000001", "100", ""]
    assert [row["value"] for row in csv.DictReader(io.StringIO(text[1:]))] == expected


def test_csv_is_the_same_bytes_on_a_stream_that_changes_text_as_windows_does(monkeypatch):
    written = io.BytesIO()
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(written, "cp1252", newline="\r\n"))
    print_report(None, [Table((Column("name", "Name"),), [{"name": "库存"}])], as_json=False, as_csv=True)
    assert written.getvalue() == "name\r\n库存\r\n".encode("utf-8-sig")


def test_no_two_operations_or_fragments_share_a_name():
    """Reports find them by name, in whichever file they are."""
    text = "\n".join(file.read_text("utf-8") for file in bundled("graphql/operations").glob("*.graphql"))
    names = Counter(re.findall(r"(?m)^(?:query|mutation|subscription|fragment) (\w+)", text))
    assert [name for name, count in names.items() if count > 1] == []
