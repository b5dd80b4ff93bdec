import copy
import random

import pytest

from tests.builders.claude_code import SessionLog, lines, tool
from tests.sources.claude_code.reading import (
    all_turns,
    assert_well_formed,
    busy_session,
    calls,
    codes,
    context,
    read,
    read_all,
    read_one,
    rows,
    totals,
)

DAMAGE = {
    "BOM and CRLF": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
    "blank lines": lambda data: b"\n" + data.replace(b"\n", b"\n \n"),
    "no final newline": lambda data: data.rstrip(),
    "joined lines": lambda data: data.replace(b"}\n{", b"}{", 9),
    "NUL padding": lambda data: data.replace(b"\n", b"\n\0\0\0", 5),
    "every record twice": lambda data: data + data,
    "lone surrogate": lambda data: data.replace(b"Looking.", rb"Look\ud83d\u0000"),
    "invalid UTF-8": lambda data: data.replace(b"Looking.", b"Look\xff\xfe"),
    "raw line separators": lambda data: data.replace(b"Looking.", "a\u2028b\u2029c\u0085".encode()),
    "no timestamps": lambda data: data.replace(b'"timestamp"', b'"when"'),
    "counts as strings": lambda data: data.replace(b'"input_tokens":3', b'"input_tokens":"3"'),
    "no parents": lambda data: data.replace(b'"parentUuid"', b'"above"'),
}


@pytest.mark.parametrize("capture", [False, True])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_log_gives_the_clean_logs_turns_and_totals(tmp_path, damage, capture):
    main = busy_session(capture).write(tmp_path)
    clean = read_one(main)
    for file in main.parent.rglob("*.jsonl*"):
        file.write_bytes(DAMAGE[damage](file.read_bytes()))
    damaged = read_one(main)
    assert (totals(damaged), damaged.skipped_lines) == (totals(clean), 0)
    assert {turn.key for turn in all_turns(damaged)} == {turn.key for turn in all_turns(clean)}


def test_torn_lines_and_unknown_records_are_reported_and_lose_nothing_else(tmp_path):
    log = busy_session(capture=False)
    clean = read(log, tmp_path)
    log.row("hologram")
    log.prompt("After it.")
    main = log.write(tmp_path)
    main.write_bytes(main.read_bytes().replace(b"\n", b'\n{"type":"user","message":{"ro', 1))
    damaged = read_one(main)
    assert (totals(damaged), damaged.skipped_lines) == (totals(clean), 1)
    assert codes(damaged) == ["SKIPPED_LINES", "UNKNOWN_RECORDS", "UNLOGGED_CALLS"]


def test_a_25_megabyte_line_is_read(tmp_path):
    log = SessionLog()
    log.call("", tool("Read", "big"))
    main = log.write(tmp_path)
    main.write_bytes(main.read_bytes().replace(b"big", b"x" * 25_000_000))
    assert len(calls(read_one(main).root)[0].tool_calls[0].result.text) == 25_000_000


def test_a_parent_cycle_is_broken_at_its_first_row(tmp_path):
    log = SessionLog()
    first = log.prompt("Go.")
    log.call("Hi.")
    log.prompt("More.")
    first["parentUuid"] = log.call("Done.")["uuid"]
    transcript = read(log, tmp_path)
    assert (context(transcript.root), codes(transcript)) == (["Go.", "Hi.", "More."], ["MISSING_PARENT"])


def test_a_result_whose_call_is_lost_is_kept(tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Read", "still here"))
    log.call("Done.")
    log.records.remove(rows(log, "assistant")[0])
    root = read(log, tmp_path).root
    assert (context(root), root.turns[1].message.text) == (["Go.", "still here"], "still here")


@pytest.mark.parametrize("capture", [False, True])
def test_a_log_cut_at_any_byte_has_only_turns_that_it_keeps_as_it_grows(tmp_path, capture):
    log, pick = busy_session(capture), random.Random(5)
    main = log.write(tmp_path)
    final = {turn.key for turn in all_turns(read_one(main))}
    for name, data in log.files().items():
        ends = [at + 1 for at, byte in enumerate(data) if byte == ord("\n")]
        had = set()
        for cut in sorted({*ends, *pick.sample(range(len(data)), 25), len(data)}):
            (main.parent / name).write_bytes(data[:cut])
            transcript = read_one(main.parent)
            keys = {turn.key for turn in all_turns(transcript)}
            assert had <= keys <= final, (name, cut)
            assert transcript.skipped_lines == 0
            had = keys
        assert had == final


def test_a_result_written_before_its_call_makes_no_turn_in_the_meantime(tmp_path):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Read"))
    del log.records[1]
    assert len(read(log, tmp_path).root.turns) == 1


def places(value):
    """Every (container, key) in a JSON value."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    return [place for key in keys for place in [(value, key), *places(value[key])]]


@pytest.mark.parametrize("wrong", [None, 7, "x", [], [{}], {}, True], ids=repr)
def test_fields_of_the_wrong_type_never_stop_a_session(tmp_path, wrong):
    log, pick = busy_session(capture=True), random.Random(repr(wrong))
    main = log.write(tmp_path)
    for _ in range(20):
        records = copy.deepcopy(log.records)
        for container, key in pick.sample([place for record in records for place in places(record)], 80):
            container[key] = copy.copy(wrong)
        main.write_bytes(lines(records))
        (transcript,) = read_all(main.parent).values()
        assert_well_formed(transcript)
        assert calls(transcript.root)
