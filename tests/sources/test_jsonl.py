import msgspec
import pytest
from msgspec.json import Decoder

from turnlens.sources.common import jsonl
from turnlens.sources.common.fields import struct_of
from turnlens.sources.common.jsonl import JsonLines, parse_json


def read(tmp_path, data, **options):
    (tmp_path / "log.jsonl").write_bytes(data)
    lines = JsonLines(tmp_path / "log.jsonl", **options)
    return list(lines), lines


@pytest.mark.parametrize(
    "data",
    [
        b'\xef\xbb\xbf{"a":1}\r\n{"a":2}\r\n',
        b'\n{"a":1}\n  \n{"a":2}',
        b'{"a":1}{"a":2}\n',
        b'{"a":1}\n\0\0\0\n\0\0{"a":2}\n\0',
    ],
)
def test_padding_and_joined_lines_lose_nothing(tmp_path, data):
    records, lines = read(tmp_path, data)
    assert (records, lines.warnings()) == ([{"a": 1}, {"a": 2}], [])


@pytest.mark.parametrize(
    ("written", "text"),
    [(rb"\ud83d!", "\ufffd!"), (b"\xff!", "\ufffd!"), ("a\u2028b\u0085".encode(), "a\u2028b\u0085"), (b"a\tb", "a\tb")],
)
def test_text_is_always_valid_unicode(tmp_path, written, text):
    data = b'{"a":"%s"}\n' % written
    assert read(tmp_path, data)[0] == [parse_json(data)] == [{"a": text}]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_document_reads_alike_as_windows_saves_it(encoding):
    assert parse_json('{\r\n"a": "é"}\r\n'.encode(encoding)) == {"a": "é"}


class Line(msgspec.Struct):
    name: str | None = None
    size: int = 0


def test_a_line_that_does_not_fit_its_struct_loses_only_the_wrong_field(tmp_path):
    (tmp_path / "log.jsonl").write_bytes(b'{"name":"a","bulk":"\\ud83d"}\n{"name":7,"size":2}\n')
    lines = JsonLines(tmp_path / "log.jsonl")
    read = [each if type(each) is Line else struct_of(Line, each) for each in lines.decoded(Decoder(Line).decode)]
    assert (read, lines.skipped) == ([Line("a"), Line(size=2)], [])


def test_a_number_that_json_cannot_hold_is_unknown_and_its_record_is_kept(tmp_path):
    assert read(tmp_path, b'{"a":NaN,"b":-Infinity,"c":1}\n')[0] == [{"a": None, "b": None, "c": 1}]


def test_the_record_after_a_torn_one_is_kept_and_its_pieces_are_not(tmp_path):
    records, lines = read(tmp_path, b'{"a":1}\n{"a":{"b":1},"c":"to{"a":2}\n[1]\n')
    assert (records, lines.skipped) == ([{"a": 1}, {"a": 2}], [2, 3])
    assert "log.jsonl: Skipped 2 line(s) (2, 3)" in lines.warnings()[0].message


def test_a_last_line_still_being_written_is_not_damage(tmp_path):
    records, lines = read(tmp_path, b'{"a":1}\n{"a":{"b":1}')
    assert (records, lines.skipped) == ([{"a": 1}], [])
    assert [warning.code for warning in lines.warnings()] == ["UNFINISHED_LINE"]


def test_a_line_past_a_limit_is_skipped_and_the_limit_named(tmp_path, monkeypatch):
    monkeypatch.setattr(jsonl, "MAX_LINE_BYTES", 2**20)
    deep = b'{"a":' + b"[" * 400_000 + b"]" * 400_000 + b"}\n"
    records, lines = read(tmp_path, b'{"a":"%s"}\n' % (b"x" * 3 * 2**20) + deep + b'{"a":1}\n')
    assert (records, lines.skipped) == ([{"a": 1}], [1, 2])
    assert "1024 levels, or over the limit of 1 MiB" in lines.warnings()[0].message


def test_only_a_peek_gives_up_on_a_file_of_junk(tmp_path):
    data = b"junk\n" * 1000 + b'{"a":1}\n'
    assert (read(tmp_path, data, peek=True)[0], read(tmp_path, data)[0]) == ([], [{"a": 1}])
