import json
import random
import shutil
from pathlib import Path

import pytest

from tests.builders.kun import TRAJECTORY, Thread, Tool, load_skill, spend
from tests.sources.inspection import assert_well_formed, calls, codes, outline, read_all, read_one, sent_texts, turns
from turnlens.sources.kun import ADAPTER
from turnlens.sources.registry import discover
from turnlens.transcript import Provenance

SECRETS = ("secret.key", "credentials/keys.json", "logs/agent.jsonl", "index.sqlite3", "threads/thr_main/notes.json")


def fill(thread):
    thread.user(f"the question of {thread.id} 购物车")
    thread.context("It is Monday.")
    thread.assistant("reading", reasoning="hm", tools=[Tool("read"), load_skill("prices")], retries=[503])
    thread.assistant(tools=[thread.delegate(thread.child(f"child_of_{thread.id}"), "look", "found")])
    thread.assistant("the answer")
    thread.compact("summary", keep=1)
    thread.user("more")
    thread.assistant("half", ending="aborted")
    return thread


def hide_secrets(folder):
    for name in SECRETS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("hunter2")
    return folder


def test_a_data_folder_is_found_at_any_depth_and_nothing_else_in_it_is_opened(captured, tmp_path, monkeypatch):
    folder = hide_secrets(fill(captured).write(tmp_path / "-解压 zip" / ".kun" / "data"))
    opened, open_file = set(), Path.open
    monkeypatch.setattr(Path, "open", lambda path, *rest, **named: opened.add(path) or open_file(path, *rest, **named))
    assert set(read_all(tmp_path)) == {"thr_main"}
    secrets = {folder / name for name in SECRETS}
    assert opened and not opened & secrets
    assert secrets <= set(ADAPTER.discover(tmp_path, [file for file in tmp_path.rglob("*") if file.is_file()]).ignored)


def test_a_data_folder_with_no_threads_is_still_claimed(tmp_path):
    key = hide_secrets(tmp_path) / "secret.key"
    assert key in ADAPTER.discover(tmp_path, [key]).ignored


@pytest.mark.parametrize("named", ["threads/thr_main", "threads/thr_main/messages.jsonl"])
def test_naming_one_thread_finds_its_companions_and_no_other_thread(captured, tmp_path, named):
    fill(Thread("thr_other")).write(fill(captured).write(tmp_path))
    assert outline(read_one(tmp_path / named)) == outline(read_all(tmp_path)["thr_main"])


@pytest.mark.parametrize("inside", [".", "threads", "threads/thr_main"])
def test_a_relative_path_works_from_inside_the_data_folder(captured, tmp_path, monkeypatch, inside):
    whole = outline(read_one(fill(captured).write(tmp_path)))
    monkeypatch.chdir(tmp_path / inside)
    assert outline(read_one(Path())) == whole


def test_a_threads_files_are_read_under_bare_names(tmp_path):
    whole = read_one(fill(Thread()).write(tmp_path / "data"))
    alone = read_one(shutil.copytree(tmp_path / "data/threads/thr_main", tmp_path / "upload"))
    assert [turn.call.usage for turn in calls(alone.root)] == [turn.call.usage for turn in calls(whole.root)]
    assert (alone.task_id, codes(alone.warnings)) == ("thr_main", ["MISSING_TRACE"])


def test_the_last_snapshot_wins_and_thread_json_stands_in_for_it(tmp_path):
    thread = fill(Thread())
    metadata = thread.write(tmp_path) / "threads/thr_main/metadata.jsonl"
    metadata.write_text(metadata.read_text() + json.dumps({"thread": thread.info | {"title": "Renamed"}}) + '\n{"thr')
    assert read_one(tmp_path).title == "Renamed"
    metadata.unlink()
    metadata.with_name("thread.json").write_text(json.dumps(thread.info | {"title": "Older"}))
    assert ADAPTER.describe(*discover(tmp_path).sessions).title == "Older"


def test_archived_items_are_merged_by_id(tmp_path):
    thread = fill(Thread())
    thread.events.clear()
    whole = outline(read_one(thread.write(tmp_path)))
    messages = tmp_path / "threads/thr_main/messages.jsonl"
    lines = messages.read_bytes().splitlines(keepends=True)
    (archive := messages.parent / "archives" / "first").mkdir(parents=True)
    (archive / "messages.jsonl").write_bytes(b"".join(lines[:4]))
    messages.write_bytes(b"".join(lines[3:]))
    assert outline(read_one(tmp_path)) == whole


def test_a_fingerprint_changes_with_its_own_thread_or_subagent_only(tmp_path):
    def fingerprints():
        return {each.task_id: each.fingerprint for each in discover(tmp_path).sessions}

    fill(Thread("thr_other")).write(fill(Thread()).write(tmp_path))
    before = fingerprints()
    with (tmp_path / "threads/child_of_thr_main/messages.jsonl").open("a") as file:
        file.write("\n")
    assert [task for task, fingerprint in fingerprints().items() if fingerprint != before[task]] == ["thr_main"]


def test_a_session_takes_nothing_from_another_thread(captured, tmp_path):
    other = Thread("thr_other", capture=True)
    other.user("hunter2")
    other.assistant("ok")
    folder = hide_secrets(other.write(fill(captured).write(tmp_path / "data")))
    [session] = [each for each in discover(folder).sessions if each.task_id == "thr_main"]
    assert outline(ADAPTER.read(session)) == outline(read_one(captured.write(tmp_path / "alone")))


def test_a_manifest_cannot_name_a_file_outside_the_blobs(tmp_path):
    folder = fill(Thread(capture=True)).write(tmp_path / "data")
    (folder / "secret.br").write_bytes(next((folder / TRAJECTORY / "blobs").iterdir()).read_bytes())
    for manifest in folder.glob(f"{TRAJECTORY}/manifests/*/*"):
        manifest.write_text(json.dumps({"blobs": [{"blobId": "../../../secret", "kind": "message"}]}))
    assert {turn.call.request.provenance for turn in calls(read_one(folder).root)} == {Provenance.RECONSTRUCTED}


def test_no_key_is_lost_as_the_files_grow_by_arbitrary_bytes(thread, tmp_path):
    whole = outline(read_one(fill(thread).write(tmp_path)))
    logs = {path: path.read_bytes() for path in sorted(tmp_path.rglob("*.jsonl"))}
    for seed in range(4):
        chance, lengths, keys = random.Random(seed), dict.fromkeys(logs, 0), set()
        for path in logs:
            path.write_bytes(b"")
        while growing := [path for path in logs if lengths[path] < len(logs[path])]:
            path = chance.choice(growing)
            lengths[path] += chance.randrange(1, 900)
            path.write_bytes(logs[path][: lengths[path]])
            now = {turn.key for turn in turns(read_one(tmp_path))}
            assert keys <= now
            keys = now
        assert outline(read_one(tmp_path)) == whole


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n\r\n"),
        lambda data: b"".join(line * 2 for line in data.splitlines(keepends=True)),
        lambda data: data * 2,
        lambda data: data.replace(b"}\n{", b"}{"),
        lambda data: data.replace(b"\n", b"\n\x00\x00not json\n", 1),
    ],
    ids=["BOM, CRLF and blank lines", "each line twice", "the file twice", "joined lines", "a line of noise"],
)
def test_damage_that_loses_nothing_gives_the_clean_turns_and_totals(thread, tmp_path, damage):
    clean = outline(read_one(fill(thread).write(tmp_path)))
    for path in tmp_path.rglob("*.jsonl"):
        path.write_bytes(damage(path.read_bytes()))
    assert outline(read_one(tmp_path)) == clean


def test_a_torn_item_is_reported_and_recovered_from_the_events(tmp_path):
    thread = Thread()
    thread.user("go")
    thread.assistant("ok")
    messages = thread.write(tmp_path) / "threads/thr_main/messages.jsonl"
    messages.write_bytes(messages.read_bytes().replace(b'"go"}', b'"g'))
    transcript = read_one(tmp_path)
    assert (transcript.skipped_lines, sent_texts(transcript.root)) == (1, ["go"])


def test_missing_timestamps_lose_no_usage(thread, read):
    for prompt in (100, 200):
        thread.user("go")
        thread.assistant("ok", usage=spend(prompt, 1))
    for record in (*thread.items, *thread.events, *thread.records):
        for name in ("createdAt", "timestamp", "startedAt"):
            record.pop(name, None)
    assert [turn.call.usage.prompt for turn in calls(read(thread).root)] == [100, 200]


def test_the_example_reads_without_gaps():
    transcript = read_one(Path(__file__).parents[3] / "examples" / "kun")
    assert_well_formed(transcript)
    assert (len(transcript.root.children), transcript.warnings) == (1, [])


def test_the_title_that_every_new_thread_gets_is_no_title(thread, read):
    thread.user("go")
    assert read(thread).title == "A thread"
    thread.info["title"] = "New chat"
    assert read(thread).title is None
