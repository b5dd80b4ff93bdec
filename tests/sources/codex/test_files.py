"""Finding, copying and importing Codex's files, whole and damaged."""

import pytest

from tests.builders.codex import EXAMPLE_FOLDER, Rollout, example, spend, write_example, write_title
from tests.sources.inspection import calls, codes, outline, read_one, sent
from turnlens.limits import LimitExceeded
from turnlens.sources.codex import ADAPTER, content
from turnlens.sources.registry import discover, usual_places

IMAGE = {"type": "input_image", "image_url": "data:image/png;base64," + "A" * 1000}


def conversation(style="paginated"):
    log = Rollout(style)
    log.prompt("Go.")
    log.answer("One.", spend(100, reasoning=5), "exec_command", {"cmd": "ls"})
    log.answer("Two.", spend(200), "exec_command", {"cmd": "pwd"})
    log.answer("Three.", spend(400))
    return log


def test_the_example_is_what_the_builder_writes(tmp_path):
    write_example(tmp_path)
    transcript = read_one(EXAMPLE_FOLDER)
    assert (transcript.title, transcript.warnings) == ("Late fee on the due date", [])
    assert outline(transcript) == outline(read_one(tmp_path))


def test_both_folders_of_the_home_are_usual_places(tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_HOME", str(tmp_path))
    conversation().write(tmp_path), conversation().write(tmp_path, "archived_sessions")
    assert [place.name for _, place in usual_places(ADAPTER.source)] == ["sessions", "archived_sessions"]


def test_a_compressed_rollout_reads_the_same_and_is_a_copy_of_its_plain_twin(tmp_path):
    log = conversation()
    compressed = log.write(tmp_path, compressed=True)
    expected = outline(read_one(tmp_path))
    plain = log.write(tmp_path)
    found = discover(tmp_path)
    assert [each.files for each in found.sessions] == [(plain,), (compressed,)]
    assert outline(read_one(tmp_path)) == expected


def test_renamed_files_in_one_folder_are_one_session(tmp_path):
    for name, log in zip("ab", example(), strict=True):
        log.write(tmp_path, ".").rename(tmp_path / f"{name}.jsonl")
    assert len(read_one(tmp_path).root.children) == 1


def test_a_very_old_log_is_named_as_not_read(tmp_path):
    log = Rollout()
    log.records = [{"id": log.id, "instructions": None}]
    path = log.write(tmp_path)
    assert "very old Codex" in discover(tmp_path).ignored[path].message


def test_a_fingerprint_follows_its_own_title_and_the_file_that_it_refers_to(tmp_path):
    original = conversation()
    fork = original.fork()
    path = fork.write(tmp_path)

    def fingerprint():
        return discover(path).sessions[0].fingerprint

    alone = fingerprint()
    original.write(tmp_path)
    with_original = fingerprint()
    write_title(tmp_path, original, "Another's")
    assert alone != with_original == fingerprint()
    write_title(tmp_path, fork, "Its own")
    assert fingerprint() != with_original


@pytest.mark.parametrize("style", ["paginated", "legacy", "early"])
@pytest.mark.parametrize("damaged_first", [True, False])
async def test_a_copy_with_any_one_line_damaged_merges_with_the_whole_log(lens, style, damaged_first):
    clock = Rollout().clock
    versions, logs = ([], []), []
    for damaged_line in range(len(conversation(style).records)):
        log = Rollout(style, clock=clock)
        log.prompt("Go.")
        log.answer("One.", spend(100, reasoning=5), "exec_command", {"cmd": "ls"})
        log.answer("Two.", spend(200))
        path = log.write(lens.logs)
        lines = path.read_bytes().splitlines(keepends=True)
        torn = [b"torn\n" if number == damaged_line else line for number, line in enumerate(lines)]
        versions[damaged_first].append((path, lines))
        versions[not damaged_first].append((path, torn))
        logs.append(log)
    for version in versions:
        for path, lines in version:
            path.write_bytes(b"".join(lines))
        await lens.import_paths(lens.logs)
    for log in logs:
        assert await lens.calls(log, "usage { input }") == [{"usage": {"input": 100}}, {"usage": {"input": 200}}]


def test_an_image_that_compactions_repeat_is_held_once(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "MAX_ROLLOUT_IMAGE_BYTES", 1500)
    log = Rollout()
    log.prompt("Look.", IMAGE)
    for _ in range(5):
        log.compact(spend(100))
    assert read_one(log.write(tmp_path)).warnings == []

    log.prompt("And at this.", IMAGE)
    log.answer("Seen.", spend(200))
    transcript = read_one(log.write(tmp_path))
    assert [len(part.text) for message in sent(transcript.root) for part in message.parts if part.kind == "image"] == [
        1000,
        0,
    ]
    assert codes(transcript.warnings) == ["IMAGES_DROPPED"] and len(calls(transcript.root)) == 6


def test_too_much_text_is_refused_with_the_limit_named(tmp_path, monkeypatch):
    monkeypatch.setattr(content, "MAX_ROLLOUT_TEXT_BYTES", 2**20)
    log = Rollout()
    log.prompt("a" * 2**20)
    with pytest.raises(LimitExceeded, match="limit of 1 MiB"):
        read_one(log.write(tmp_path, compressed=True))
