"""Which session a log is, whatever its file is called and however many files hold it."""

import pytest

from tests.builders.claude_code import SessionLog, agent, lines, usage
from turnlens.sources.claude_code.files import heads

SESSIONS = "{ sessions { nodes { taskId totals { llmCallCount usage { output } } } } }"
PREVIEW = "mutation($files: [Upload!]!) { previewFiles(files: $files) { isStored hasMore } }"
IMPORT = "mutation($files: [Upload!]!) { importFiles(files: $files) { sessions { taskId } errors { code } } }"


def talk(log, *prompts):
    for prompt in prompts:
        log.prompt(prompt)
        log.call("Done.", usage=usage(input=1000, output=10))
    return log


def save(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lines(records))
    return path


async def calls(lens):
    return {
        each["taskId"]: each["totals"]["llmCallCount"] for each in (await lens.query(SESSIONS))["sessions"]["nodes"]
    }


async def import_each(lens, *paths):
    for path in paths:
        assert (await lens.import_paths(path)).errors == []


async def test_two_logs_of_one_name_are_two_sessions_and_one_log_of_two_names_is_one(lens):
    first, second = talk(SessionLog("first"), "A"), talk(SessionLog("second"), "B", "C")
    for name, log in (("session.jsonl", first), ("session.jsonl", second), ("other.jsonl", first)):
        answer = await lens.upload(IMPORT, {name: lines(log.records)})
        assert answer["data"]["importFiles"] == {"sessions": [{"taskId": log.id}], "errors": []}
    assert await calls(lens) == {first.id: 1, second.id: 2}


async def test_a_renamed_log_that_was_resumed_has_its_last_id(lens):
    first = talk(SessionLog("first"), "A")
    resumed = talk(SessionLog("resumed"), "B" * 300_000)
    await import_each(lens, save(lens.logs / "saved.jsonl", first.records + resumed.records[:1]))
    assert list(await calls(lens)) == [resumed.id]


@pytest.mark.parametrize("name", ["moved/{}.jsonl", "{}.orphaned-17-ab.jsonl", "{} (1).jsonl", "backup.jsonl"])
@pytest.mark.parametrize("way", ["folder", "paths", "in order", "reversed"])
async def test_the_parts_of_a_log_are_one_session(lens, tmp_path, name, way):
    log = talk(SessionLog(), "A", "B", "C")
    early = save(lens.logs / name.format(log.id), log.records[:4])
    late = save(lens.logs / f"{log.id}.jsonl", log.records[4:])
    imports = {
        "folder": [[lens.logs]],
        "paths": [[late, early]],
        "in order": [[early], [late]],
        "reversed": [[late], [early]],
    }
    for paths in imports[way]:
        assert (await lens.import_paths(*paths)).errors == []
    assert await calls(lens) == {log.id: 3}
    assert [turn["content"]["text"] for turn in await lens.turns(log, "content { text }")][::2] == ["A", "B", "C"]


@pytest.mark.parametrize("order", [["."], ["audit.jsonl", "own"], ["own", "audit.jsonl"]])
async def test_an_audit_copy_never_stands_for_the_log(lens, order):
    log = talk(SessionLog(), "A")
    prompt, answer = log.records
    opening = answer["message"] | {"usage": usage(input=1000, output=1), "stop_reason": None}
    audit = [
        {"type": "system", "subtype": "init", "uuid": "start", "session_id": log.id},
        {"type": "user", "uuid": "another", "session_id": log.id, "message": prompt["message"]},
        {"type": "assistant", "uuid": answer["uuid"], "session_id": log.id, "message": opening},
    ]
    save(lens.logs / "audit.jsonl", audit)
    save(lens.logs / "own" / f"{log.id}.jsonl", log.records)
    await import_each(lens, *(lens.logs / name for name in order))
    assert (await lens.query(SESSIONS))["sessions"]["nodes"] == [
        {"taskId": log.id, "totals": {"llmCallCount": 1, "usage": {"output": 10}}}
    ]
    assert len(await lens.turns(log, "id")) == 2


async def store_under_file_name(lens, log, monkeypatch):
    """As release 0.1.0 did."""
    with monkeypatch.context() as patched:
        patched.setattr(heads, "_task_id", lambda file, _: file.stem)
        await import_each(lens, save(lens.logs / "old" / "session.jsonl", log.records))
    by_start = (
        "INSERT INTO logs (log_id, session_id, is_part) SELECT 'began:' || source || ':' || created_at, id, FALSE"
    )
    await lens.store.write(lambda db: db.fetch(f"{by_start} FROM sessions"))


async def test_a_session_stored_under_its_file_name_is_recognised(lens, monkeypatch):
    log, other = talk(SessionLog(), "A"), talk(SessionLog("other"), "Z")
    await store_under_file_name(lens, log, monkeypatch)
    fork = talk(log.fork("fork"), "F")
    await import_each(lens, save(lens.logs / "a" / "session.jsonl", other.records))
    await import_each(lens, save(lens.logs / "b" / "session.jsonl", fork.records))
    for prompt in "BC":
        grown = save(lens.logs / "renamed.jsonl", talk(log, prompt).records)
        listed = await lens.upload(PREVIEW, {"any.jsonl": grown.read_bytes()})
        assert listed["data"]["previewFiles"] == [{"isStored": True, "hasMore": True}]
        await import_each(lens, grown)
    assert await calls(lens) == {"session": 3, other.id: 1, fork.id: 1}
    assert await lens.session(log, "taskId") == {"taskId": "session"}
    assert (await lens.import_paths(grown)).unchanged_count == 1

    assert await lens.query('mutation { deleteSession(taskId: "session") }') == {"deleteSession": True}
    await import_each(lens, grown)
    assert set(await calls(lens)) == {other.id, fork.id}


@pytest.mark.parametrize(
    ("writer", "path", "fields"),
    [
        ("Qwen Code", "chat.jsonl", {"message": {"role": "user", "parts": [{"text": "Hi"}]}}),
        ("iFlow", "chat.jsonl", {"sessionId": f"session-{SessionLog().id}"}),
        ("Qoder", ".qoder/projects/shop/chat.jsonl", {}),
    ],
)
async def test_a_look_alike_is_refused_by_name(lens, writer, path, fields):
    records = [record | fields for record in talk(SessionLog(), "A").records]
    [error] = (await lens.import_paths(save(lens.logs / path, records))).errors
    assert (error.code, writer in error.message) == ("UNRECOGNISED", True)
    assert await calls(lens) == {}


async def test_a_listing_says_whether_the_logs_have_more(lens):
    log = talk(SessionLog(), "A")
    log.call("Delegating.", agent("Look.", lambda helper: helper.call("Seen.")))
    whole, main_only = log.files(), {f"{log.id}.jsonl": lines(log.records)}

    async def state(files):
        [listed] = (await lens.upload(PREVIEW, files))["data"]["previewFiles"]
        return listed["isStored"], listed["hasMore"]

    assert await state(main_only) == (False, None)
    await lens.upload(IMPORT, main_only)
    assert (await state(main_only), await state(whole)) == ((True, False), (True, True))
    await lens.upload(IMPORT, whole)
    assert (await state(main_only), await state(whole)) == ((True, False), (True, False))
