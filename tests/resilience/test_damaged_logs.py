"""Logs as people really have them give a clean log's totals through the API, and the receipt tells what was skipped."""

import json
import shutil
import sqlite3
from contextlib import closing

from tests.builders import opencode
from tests.builders.claude_code import SessionLog, lines, tool
from tests.resilience.logs import working_session
from tests.support.processes import run
from tests.support.zips import zipped

IMPORT = """mutation($files: [Upload!]!) { importFiles(files: $files) {
  importedCount skippedLineCount errors { code message } warnings { code } files { name outcome } } }"""
TOTALS = """totals { usage { input output cacheRead cacheWrite } cost llmCallCount turnCount toolCallCount }
  executions { depth }"""


def in_every_text(odd):
    """In a prompt, an answer, a title, a branch, a tool's name, arguments and result, and a subagent's brief."""

    def damage(data):
        for word in (b"cart", b"Looking", b"main", b"Read", b"rounding", b"shop", b"Help out"):
            data = data.replace(word, word + odd)
        return data

    return damage


def in_records(change):
    def damage(data):
        records = [json.loads(line) for line in data.splitlines()]
        change([record for record in records if "uuid" in record])
        return lines(records)

    return damage


def change_types(rows):
    for row in rows:
        row |= {"version": 2, "gitBranch": {"name": "main"}, "cwd": [], "requestId": None}
        for name in ("input_tokens", "output_tokens"):
            if usage := row["message"].get("usage"):
                usage[name] = str(usage[name])


# What is done to each file, and the warnings that the receipt must then have.
DAMAGE = {
    "BOM and CRLF": (lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"), set()),
    "blank lines": (lambda data: b"\n" + data.replace(b"\n", b"\n \n"), set()),
    "lone surrogates": (in_every_text(rb"\ud83d"), set()),
    "escaped NULs": (in_every_text(rb"\u0000"), set()),
    "raw NULs": (lambda data: in_every_text(b"\0")(data).replace(b"\n", b"\n\0\0\0"), set()),
    "invalid UTF-8": (in_every_text(b"\xff\xfe"), set()),
    "raw U+2028": (in_every_text("\u2028\u2029\u0085".encode()), set()),
    "joined lines": (lambda data: data.replace(b"}\n{", b"}{", 3), set()),
    "torn lines": (lambda data: data.replace(b"\n", b'\n{"type":"user","message":{"ro', 1), {"SKIPPED_LINES"}),
    "an unfinished line": (lambda data: data + b'{"type":"user","mess', {"UNFINISHED_LINE"}),
    "deep nesting": (lambda data: data + b'{"a":' * 5000 + b"1" + b"}" * 5000 + b"\n", {"SKIPPED_LINES"}),
    "repeated records": (lambda data: data + data, set()),
    "a parent cycle": (in_records(lambda rows: rows[0].update(parentUuid=rows[-1]["uuid"])), {"MISSING_PARENT"}),
    "a parent gap": (in_records(lambda rows: rows[1].update(parentUuid="lost")), {"MISSING_PARENT"}),
    "unknown records": (lambda data: b'{"type":"hologram\\u0000\\ud83d"}\n' + data, {"UNKNOWN_RECORDS"}),
    "changed field types": (in_records(change_types), set()),
    "missing timestamps": (lambda data: data.replace(b'"timestamp"', b'"when"'), set()),
}


async def upload(lens, files):
    response = await lens.upload(IMPORT, files)
    assert "errors" not in response, response
    return response["data"]["importFiles"]


def codes(problems):
    return {problem["code"] for problem in problems}


async def clean_totals(lens, log):
    assert (await upload(lens, log.files()))["warnings"] == []
    totals = await lens.session(log, TOTALS)
    await forget(lens, log)
    return totals


async def forget(lens, log):
    assert (await lens.query(f'mutation {{ deleteSession(taskId: "{log.id}") }}'))["deleteSession"]
    await lens.store.write(lambda db: db.fetch("DELETE FROM logs WHERE session_id IS NULL"))


async def test_each_kind_of_damage_gives_the_clean_totals_and_is_reported(lens, subtests):
    log = working_session("damaged")
    log.title("The cart")
    clean = await clean_totals(lens, log)
    for name, (damage, warnings) in DAMAGE.items():
        with subtests.test(name):
            files = {name: damage(data) if name.endswith(".jsonl") else data for name, data in log.files().items()}
            receipt = await upload(lens, files)
            found, _ = await lens.session(log, TOTALS), await lens.everything()
            hits = await lens.search("tax.py")
            await forget(lens, log)
            assert (receipt["errors"], codes(receipt["warnings"]), found) == ([], warnings, clean)
            assert receipt["skippedLineCount"] == (2 if "SKIPPED_LINES" in warnings else 0)
            assert hits


async def test_a_25_megabyte_line_counts_and_keeps_both_its_ends(lens, monkeypatch):
    monkeypatch.setattr("turnlens.ingest.importing.importer._SMALL_IMPORT_BYTES", 2**30)  # Starting workers is slow.
    log = SessionLog()
    log.call("", tool("Read", "opening MIDDLE closing"))
    clean = await clean_totals(lens, log)
    [(name, data)] = log.files().items()
    assert (await upload(lens, {name: data.replace(b"MIDDLE", b"x" * 25_000_000)}))["errors"] == []
    assert await lens.session(log, TOTALS) == clean
    result = (await lens.calls(log, "toolCalls { result }"))[0]["toolCalls"][0]["result"]
    assert result.startswith("opening") and result.endswith("closing") and "the limit is 8 MiB a message" in result


async def test_odd_folder_names_import_by_command_and_by_upload(lens, tmp_path, monkeypatch):
    log, folder = working_session("odd"), "-my logs/购物车 项目"
    clean = await clean_totals(lens, log)
    log.write(tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    assert run(lens.store.settings, "import", "--", "-my logs").status == 0
    assert await lens.session(log, TOTALS) == clean
    await forget(lens, log)
    receipt = await upload(lens, {f"{folder}/{name}": data for name, data in log.files().items()})
    assert {"name": f"{folder}/{log.id}.jsonl", "outcome": "IMPORTED"} in receipt["files"]
    assert await lens.session(log, TOTALS) == clean


def renamed(data, encoding):
    """Give a zip's folder a Chinese name without the flag for UTF-8, as the systems' own tools do."""
    name = "项目".encode(encoding)
    return data(f"{'#' * len(name)}").replace(b"#" * len(name), name)


async def test_zips_from_macos_and_windows_import(lens):
    log = working_session("zipped")
    clean = await clean_totals(lens, log)

    def macos(folder):
        files = {f"{folder}/": b"", f"{folder}/.DS_Store": b"\0\0\0\1Bud1"}
        for name, data in log.files().items():
            above, _, own = f"{folder}/{name}".rpartition("/")
            files |= {f"{above}/{own}": data, f"__MACOSX/{above}/._{own}": b"\0\5\x16\7Mac OS X"}
        return zipped(files)

    def windows(folder):
        files = {f"{folder}/": b"", f"{folder}/Thumbs.db": b"\xd0\xcf"}
        files |= {f"{folder}/{name}": data for name, data in log.files().items()}
        return zipped({name.replace("/", "\\"): data for name, data in files.items()})

    for data in (renamed(windows, "gbk"), renamed(macos, "utf-8")):
        receipt = await upload(lens, {"Logs.ZIP": data})
        assert (receipt["errors"], receipt["warnings"], await lens.session(log, TOTALS)) == ([], [], clean)
        await forget(lens, log)
    assert {"name": f"Logs.ZIP/项目/{log.id}.jsonl", "outcome": "IMPORTED"} in receipt["files"]


def chat(task_id):
    session = opencode.Session(task_id)
    session.user("Why is the total wrong?")
    session.assistant("Tax is missing.", usage=opencode.tokens(input=40, output=6))
    return session


async def input_tokens(lens):
    return (await lens.query("{ stats { usage { input } } }"))["stats"]["usage"]["input"]


async def test_a_database_without_its_wal_gives_what_it_has_and_says_what_is_missing(lens, tmp_path):
    database = opencode.write_database(tmp_path / "opencode.db", [chat("ses_old")])
    with closing(opencode.open_database(database)) as live:
        opencode.save(live, [chat("ses_recent")])
        files = {name: (tmp_path / name).read_bytes() for name in ("opencode.db", "opencode.db-wal")}
    alone = await upload(lens, {"opencode.db": files["opencode.db"]})
    assert (codes(alone["warnings"]), await input_tokens(lens)) == ({"MISSING_WAL"}, 40)
    assert ((await upload(lens, files))["warnings"], await input_tokens(lens)) == ([], 80)


async def test_a_database_that_is_being_written_or_is_read_only_imports_unchanged(lens, tmp_path):
    database = tmp_path / "live" / "opencode.db"
    with closing(opencode.open_database(database)) as live:
        opencode.save(live, [chat("ses_live")])
        live.execute("BEGIN IMMEDIATE")
        assert (await lens.import_paths(database)).imported_count == 1
        live.rollback()
        opencode.save(live, [chat("ses_archived")])
        archived = shutil.copytree(database.parent, tmp_path / "archived", ignore=shutil.ignore_patterns("*-shm"))
    for path in (*archived.iterdir(), archived):
        path.chmod(0o555)
    before = {file: file.read_bytes() for file in archived.iterdir()}
    assert ((await lens.import_paths(archived)).errors, await input_tokens(lens)) == ([], 80)
    assert {file: file.read_bytes() for file in archived.iterdir()} == before


async def test_a_locked_database_is_named_and_stops_no_other_log(lens, tmp_path, monkeypatch):
    monkeypatch.setattr("turnlens.sources.opencode.connection.BUSY_SECONDS", 0.01)
    database = opencode.write_database(lens.logs / "opencode.db", [chat("ses_locked")])
    working_session("beside").write(lens.logs)
    with closing(sqlite3.connect(database)) as holder:
        holder.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        receipt = await lens.import_paths(lens.logs)
    assert (receipt.imported_count, [error.code for error in receipt.errors]) == (1, ["DATABASE_LOCKED"])
    assert (await lens.import_paths(lens.logs)).imported_count == 1
