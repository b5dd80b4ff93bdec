import asyncio
import json
import tracemalloc
import zipfile

import pytest

from tests.builders.claude_code import SessionLog
from tests.support.processes import staged_files
from tests.support.zips import zipped
from turnlens.ingest.finding.archives import Allowance
from turnlens.limits import MAX_UPLOAD_BYTES

IMPORT = "mutation($files: [Upload!]!) { importFiles(files: $files) { importedCount errors { code message } } }"
HEADERS = {"content-type": "multipart/form-data; boundary=edge", "graphql-preflight": "1"}
END = b"--edge--\r\n"


def part(name, data, filename=None):
    disposition = f'form-data; name="{name}"' + (f'; filename="{filename}"' if filename else "")
    return f"--edge\r\nContent-Disposition: {disposition}\r\n\r\n{data}\r\n".encode()


OPERATIONS = part("operations", json.dumps({"query": IMPORT, "variables": {"files": [None, None]}}))
FILE = part("0", "{}", "a.jsonl")


@pytest.fixture(autouse=True)
def nothing_stays_staged(settings):
    yield
    assert staged_files(settings) == []


def good_log():
    log = SessionLog()
    log.prompt("Hello.")
    return log.files()


async def errors_beside_a_good_log(lens, files):
    receipt = (await lens.upload(IMPORT, files | good_log()))["data"]["importFiles"]
    assert receipt["importedCount"] == 1
    return [f"{error['code']} {error['message']}" for error in receipt["errors"]]


async def test_an_upload_that_declares_itself_too_large_is_refused_unread(lens):
    response = await lens.http.post("/graphql", headers=HEADERS | {"content-length": str(MAX_UPLOAD_BYTES + 1)})
    assert response.status_code == 413 and "limit of 2 GiB" in response.text


@pytest.mark.parametrize(
    ("limit", "value", "body", "message"),
    [
        ("MAX_UPLOAD_BYTES", 1024, part("0", "x" * 2000, "a"), "limit of 1 KiB"),
        ("MAX_UPLOAD_FILES", 2, b"".join(part(n, "", "a") for n in range(3)), "limit of 2 files"),
        ("MAX_QUERY_BYTES", 1024, part("map", " " * 2000), "limit of 1 KiB"),
    ],
    ids=["bytes", "files", "map"],
)
async def test_an_upload_is_refused_as_it_passes_a_limit(lens, monkeypatch, limit, value, body, message):
    async def stream():
        yield body
        raise AssertionError("It went on reading.")

    monkeypatch.setattr(f"turnlens.server.multipart.{limit}", value)
    response = await lens.http.post("/graphql", content=stream(), headers=HEADERS)
    assert response.status_code == 413 and message in response.text


async def test_a_stalled_upload_is_given_up(lens, monkeypatch):
    async def stream():
        yield FILE
        await asyncio.Event().wait()

    monkeypatch.setattr("turnlens.server.bodies.MAX_BODY_SILENCE_S", 0.01)
    assert (await lens.http.post("/graphql", content=stream(), headers=HEADERS)).status_code == 408


async def test_many_small_files_are_not_held_in_memory(lens):
    async def stream():
        for number in range(100):
            yield part(number, "x" * 500_000, "a")

    tracemalloc.start()
    try:
        await lens.http.post("/graphql", content=stream(), headers=HEADERS)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


async def test_malformed_multipart_is_a_bad_request(lens):
    maps = ["[]", "{", '{"0": 7}', '{"0": [7]}', '{"9": ["variables.files.0"]}', '{"0": ["query.a"]}']
    maps += ['{"0": ["variables.files.5"]}', '{"0": ["variables.files.x"]}', '{"0": ["query"]}']
    bodies = [b"", b"rubbish", END, OPERATIONS + FILE, FILE + END, OPERATIONS * 2 + END, part("operations", "7") + END]
    bodies += [part("other", "x") + END, b"--edge\r\n\r\nx\r\n" + END, b"--edge\r\nX: " + b"x" * 10**6]
    for body in bodies + [OPERATIONS + part("map", each) + FILE + END for each in maps]:
        response = await lens.http.post("/graphql", content=body, headers=HEADERS)
        assert (response.status_code, response.json()["errors"][0]["extensions"]["code"]) == (400, "BAD_REQUEST"), body
    response = await lens.http.post("/graphql", headers=HEADERS | {"content-type": "multipart/form-data"})
    assert "boundary" in response.text


async def test_an_upload_split_at_every_byte_arrives_whole(lens):
    [(name, data)] = good_log().items()
    operations = part("operations", json.dumps({"query": IMPORT, "variables": {"files": [None]}}))

    async def stream():
        for byte in operations + part("map", '{"0": ["variables.files.0"]}') + part("0", data.decode(), name) + END:
            yield bytes([byte])

    response = await lens.http.post("/graphql", content=stream(), headers=HEADERS)
    assert response.json()["data"]["importFiles"] == {"importedCount": 1, "errors": []}


async def test_one_file_cannot_be_multiplied(lens):
    body = OPERATIONS + part("map", '{"0": ["variables.files.0", "variables.files.1"]}') + FILE + END
    assert "only once" in (await lens.http.post("/graphql", content=body, headers=HEADERS)).text


async def test_a_path_on_the_server_is_not_an_upload(lens, tmp_path):
    path = str(SessionLog().write(tmp_path))
    for given in (path, {"name": "a.jsonl", "path": path}):
        assert await lens.error_code(IMPORT, files=[given]) == "BAD_ARGUMENT"


@pytest.mark.parametrize("in_zip", [False, True])
async def test_no_name_leads_out_of_the_staging_folder(lens, tmp_path, in_zip):
    names = ["../" * 4 + "escaped", "a\\..\\..\\..\\..\\..\\escaped", str(tmp_path / "escaped"), "C:/escaped"]
    files = {f"{n}.zip": zipped({name: b"x"}) for n, name in enumerate(names)} if in_zip else dict.fromkeys(names, b"x")
    errors = await errors_beside_a_good_log(lens, files)
    assert [error.split()[0] for error in errors] == ["UNSAFE_PATH"] * 4
    assert not [*tmp_path.glob("escaped"), *lens.store.settings.data_dir.parent.glob("*/escaped")]


async def test_a_link_in_a_zip_is_not_followed(lens, tmp_path):
    secret = SessionLog("on the server")
    secret.prompt("Private.")
    link = zipfile.ZipInfo(f"{secret.id}.jsonl")
    link.external_attr = 0o120777 << 16
    await errors_beside_a_good_log(lens, {"a.zip": zipped({link: str(secret.write(tmp_path))})})
    assert await lens.session(secret, "id") is None


def claiming(size, count):
    """A zip whose index says that each of its entries has this size."""
    data = bytearray(zipped({f"{n}.jsonl": b"x" * 100_000 for n in range(count)}))
    at = 0
    while (at := data.find(b"PK\x01\x02", at + 1)) > 0:
        data[at + 24 : at + 28] = size.to_bytes(4, "little")
    return bytes(data)


BAD_ZIPS = {
    "limit of 8 GiB": lambda: claiming(2**32 - 2, 3),
    "Bad CRC": lambda: claiming(10, 1),
    "limit of 100,000 files": lambda: zipped({f"{n}/{'a/' * 60}b": b"" for n in range(1700)}),
    "limit of 255 bytes": lambda: zipped({"x" * 256: b""}),
    "other than Deflate": lambda: zipped({"a": b"x"}, zipfile.ZIP_BZIP2),
    "not a zip": lambda: zipped({"a": b"x"})[:-30],
}


@pytest.mark.parametrize("reason", BAD_ZIPS)
async def test_a_bad_zip_is_refused_with_its_reason_and_stops_nothing_else(lens, reason):
    [error] = await errors_beside_a_good_log(lens, {"logs.zip": BAD_ZIPS[reason]()})
    assert reason in error


@pytest.mark.parametrize("limit", ["MAX_ZIP_ENTRIES", "MAX_ZIP_INDEX_BYTES"])
async def test_a_zips_index_is_bounded_before_it_is_parsed(lens, monkeypatch, limit):
    data = zipped({f"{n}/": b"" for n in range(200)})
    monkeypatch.setattr(f"turnlens.ingest.finding.archives.{limit}", 100)
    [error] = await errors_beside_a_good_log(lens, {"logs.zip": data})
    assert error.startswith("LIMIT_EXCEEDED")


async def test_the_zips_of_one_upload_share_their_limits(lens, monkeypatch):
    monkeypatch.setattr("turnlens.ingest.finding.uploads.Allowance", lambda: Allowance(byte_count=150))
    [error] = await errors_beside_a_good_log(lens, dict.fromkeys(["a.zip", "b.zip"], zipped({"a": b"x" * 100})))
    assert "b.zip expands past" in error
