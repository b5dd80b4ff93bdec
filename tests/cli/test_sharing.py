"""Reports, CSV and Markdown, as they leave the command line."""

import csv
import io
import json
import re

import pytest

from tests.builders.claude_code import SessionLog, agent, tool
from tests.support.lens import EXAMPLES
from tests.support.processes import run
from turnlens.settings import Settings

CANARY = "zqcanary"


def full_of_text():
    log = SessionLog("secret", cwd="/srv/secret")
    log.prompt(f"=SUM({CANARY}) 库存")
    log.call(
        f"Answer {CANARY}",
        tool("Read", f"{CANARY} " * 300, file_path=f"/srv/secret/{CANARY}/{CANARY}.md"),
        tool("Read", f"{CANARY} " * 300, file_path=f"/srv/{CANARY}/CLAUDE.md"),
        tool("Bash", f"failed {CANARY}", error=True, command=f"{CANARY} {CANARY}"),
        tool("WebFetch", CANARY, url=f"https://{CANARY}.example/{CANARY}"),
        agent(f"Brief {CANARY}", lambda helper: helper.call(CANARY), description=CANARY),
    )
    log.call(f"Done {CANARY}")
    return log


def unpriced():
    log = SessionLog("unpriced", cwd="/srv/elsewhere")
    log.prompt("Hello.")
    log.call("Hello.", model="homegrown-7b")
    return log


def store_of(folder, *logs):
    for log in logs:
        log.write(folder / "logs")

    def command(*arguments, status=0, **options):
        finished = run(Settings(folder / "data"), *arguments, **options)
        assert finished.status == status, finished.err
        return finished

    command("import", "--all", folder / "logs", EXAMPLES / "claude-code")
    return command


@pytest.fixture(scope="module")
def turnlens(tmp_path_factory):
    return store_of(tmp_path_factory.mktemp("sharing"), full_of_text(), unpriced())


def rows_of(text):
    assert text.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(text[1:])))


@pytest.mark.parametrize("command", [("export", full_of_text().id), ("profile", full_of_text().id), ("profile",)])
def test_a_report_without_text_has_none_and_keeps_the_figures(turnlens, tmp_path, command):
    turnlens(*command, "-o", tmp_path / "whole.HTML")
    turnlens(*command, "-o", tmp_path / "bare.html", "--no-text")
    whole, bare = ((tmp_path / name).read_text("utf-8") for name in ("whole.HTML", "bare.html"))
    assert CANARY in whole
    assert CANARY not in bare.lower()
    whole, bare = (json.loads(re.search('id="data">(.*?)</script>', page)[1]) for page in (whole, bare))
    assert [each["cost"] for each in bare["subjects"]] == [each["cost"] for each in whole["subjects"]]
    assert bare["profile"] == whole["profile"]


def test_a_report_names_no_project_that_it_does_not_cover(turnlens):
    assert "/srv/elsewhere" not in turnlens("export", full_of_text().id, "--format", "html").out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("export", "last", "--no-text"), "--no-text is for an HTML report"),
        (("profile", "-o", "report.pdf"), "must end in .html, .json or .csv"),
        (("usage", "--csv", "--json"), "either --json or --csv"),
    ],
)
def test_options_that_cannot_be_honoured_are_refused(turnlens, arguments, message):
    assert message in turnlens(*arguments, status=2).err


def test_csv_has_raw_figures_and_an_empty_cell_for_an_unknown(turnlens):
    rows = {row["taskId"]: row for row in rows_of(turnlens("sessions", "--csv").out)}
    totals = turnlens("show", full_of_text().id, "--json").json["totals"]
    known, unknown = rows[full_of_text().id], rows[unpriced().id]
    assert (float(known["cost"]), int(known["tokens"])) == (pytest.approx(totals["cost"]), totals["usage"]["total"])
    assert known["label"] == f"'=SUM({CANARY}) 库存"
    assert (unknown["cost"], unknown["costCertainty"]) == ("", "UNKNOWN")


@pytest.mark.parametrize(
    "command", ["sessions", "usage", "usage --by day", "usage --by subject", "profile", "profile --limit 2"]
)
def test_the_rows_of_a_csv_add_up_to_the_bill(turnlens, command):
    rows = rows_of(turnlens(*command.split(), "--csv").out)
    bill = turnlens("usage", "--json").json["total"]["cost"]
    assert sum(float(row["cost"] or 0) for row in rows) == pytest.approx(bill)


@pytest.mark.parametrize(
    ("command", "column", "value"),
    [
        ("usage --by tool", "tool", "WebFetch"),
        ("usage --by source", "source", "claude-jsonl"),
        (f"show {unpriced().id}", "model", "homegrown-7b"),
        (f"search {CANARY}", "toolName", "Read"),
        (f"compare {unpriced().id} {full_of_text().id}", "kind", "WEB"),
        ("prices", "model", "homegrown-7b"),
        ("profile --subject output --limit 1", "costCertainty", "AT_LEAST"),
        (f"profile {full_of_text().id} --subject {CANARY}.example", "toolName", "WebFetch"),
        ("prune --max-total 1 --dry-run", "taskId", full_of_text().id),
    ],
)
def test_each_table_has_a_csv(turnlens, command, column, value):
    cells = [row[column] for row in rows_of(turnlens(*command.split(), "--csv").out)]
    assert value in cells


def test_markdown_opens_with_the_profile(turnlens):
    headings = re.findall(r"(?m)^## (\w+ \w+)", turnlens("export", full_of_text().id).out)
    assert headings[:4] == ["What explains", "Largest subjects", "Where the", "Agent main"]


def allow_little_text():
    from turnlens.api import budget

    budget.MAX_REQUEST_TEXT_BYTES = 200_000


@pytest.mark.parametrize("calls_in_a_turn", [1, 8])
def test_export_pages_by_itself(tmp_path, calls_in_a_turn):
    results = [f"Result {number}. " * 5000 for number in range(8)]
    log = SessionLog("large", cwd="/srv/large")
    log.prompt("Read them all.")
    for start in range(0, len(results), calls_in_a_turn):
        log.call("", *(tool("Bash", text, command="cat") for text in results[start : start + calls_in_a_turn]))
    log.call("Done.")
    turnlens = store_of(tmp_path, log)
    query = f'{{ session(taskId: "{log.id}") {{ turns(first: 100) {{ nodes {{ toolCalls {{ result }} }} }} }} }}'
    assert "smaller pages" in turnlens("query", query, prepare=allow_little_text, status=1).out
    turns = turnlens("export", log.id, "--json", prepare=allow_little_text).json["turns"]
    assert [call["result"] for turn in turns for call in turn["toolCalls"]] == results
    page = turnlens("export", log.id, "--format", "html", prepare=allow_little_text).out
    assert all(result in page for result in results)


def allow_a_small_transcript():
    from turnlens.reports import transcript_bound

    transcript_bound.MAX_TRANSCRIPT_BYTES = 20_000


def bounded_report(tmp_path, log):
    """The data in the file, and what the terminal was told."""
    finished = store_of(tmp_path, log)("export", log.id, "--format", "html", prepare=allow_a_small_transcript)
    data = json.loads(re.search('id="data">(.*?)</script>', finished.out)[1])
    assert len(json.dumps(data["turns"], separators=(",", ":"))) < 20_100
    return data, finished.err


def test_an_ordinary_report_is_whole_and_says_nothing(turnlens):
    finished = turnlens("export", full_of_text().id, "--format", "html")
    assert (finished.err, 'isCut":' in finished.out) == ("", False)


def test_a_report_that_is_too_large_cuts_its_longest_texts_and_says_so(tmp_path):
    log = SessionLog("wordy", cwd="/srv/wordy")
    log.prompt("Copy it.")
    log.call("Reading.", tool("Read", "word " * 9000, file_path="a.txt"), tool("Bash", "Short.", command="ls"))
    log.call("Writing.", tool("Write", "Done.", file_path="b.txt", content="word " * 9000))
    data, said = bounded_report(tmp_path, log)
    read, listed, written = (call for turn in data["turns"] for call in turn["toolCalls"])
    assert (len(read["result"]), read["result"][-1], read["isCut"]) == (4000, "…", True)
    assert (listed["result"], listed["args"], "isCut" in listed) == ("Short.", {"command": "ls"}, False)
    assert written["args"].startswith('{"file_path": "b.txt"') and written["isCut"]
    assert data["leftOut"] == {"textLength": 4000, "cutCount": 2, "turnCount": 0}
    assert "cut to 4,000 characters in 2 of its turns and tool calls" in said


def test_a_report_with_too_many_turns_counts_those_that_it_leaves_out(tmp_path):
    log = SessionLog("endless", cwd="/srv/endless")
    for number in range(60):
        log.prompt(f"Question {number}.")
        log.call(f"Answer {number}.")
    data, said = bounded_report(tmp_path, log)
    left_out = data["leftOut"]["turnCount"]
    assert 0 < left_out == 120 - len(data["turns"])
    assert data["profile"]["totals"]["modelCallCount"] == 60
    assert f"It leaves out the last {left_out} turns." in said


def test_the_sizes_in_the_csv_of_status_add_up_to_the_store(turnlens):
    sizes = {row["kind"]: int(row["bytes"]) for row in rows_of(turnlens("status", "--csv").out)}
    assert sizes | {"total": sum(sizes.values())} == turnlens("status", "--json").json["bytes"]
