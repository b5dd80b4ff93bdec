"""Finding Gemini CLI's chats, and importing them again when they are older, damaged or rewritten."""

import json
import random

import pytest

from tests.builders.gemini import Chat, busy
from tests.sources.inspection import calls, codes, outline, read_one
from tests.support.lens import open_lens
from turnlens.sources.gemini import ADAPTER, records
from turnlens.sources.registry import discover

EVERY_RELEASE = pytest.mark.parametrize("release", ["0.36", "0.61", "0.72"])


def conversation(release="0.72", prompts=2):
    chat = Chat(release=release)
    for number in range(prompts):
        chat.user(f"Question {number}.")
        chat.answer(f"Answer {number}.")
    return chat


def test_the_usual_place_follows_the_agents_variable(monkeypatch, tmp_path):
    monkeypatch.setenv("GEMINI_CLI_HOME", str(tmp_path))
    assert ADAPTER.usual_places()[0] == tmp_path / ".gemini" / "tmp"


@EVERY_RELEASE
def test_a_folder_one_file_and_bare_names_all_read_alike(tmp_path, release):
    chat = busy(release)
    main = chat.write(tmp_path / "shop")
    for name in ("logs.json", "oauth_creds.json", "shell_history"):
        (tmp_path / "shop" / name).write_text("hunter2")
    (tmp_path / "bare").mkdir()
    for name, data in chat.files().items():
        (tmp_path / "bare" / name.rpartition("/")[2]).write_bytes(data)
    [session] = discover(tmp_path / "shop").sessions

    whole = read_one(tmp_path / "shop")
    assert whole.root.dispatches[0].child is whole.root.children[0]
    for path in (main, session.files[1], tmp_path / "bare"):
        assert (outline(read_one(path)), read_one(path).project) == (outline(whole), "/srv/shop")
    assert sorted(file.read_bytes() for file in session.files) == sorted(chat.files().values())


def test_a_converted_document_and_the_stub_of_a_resume_add_nothing(tmp_path):
    old, stub = conversation("0.36").write(tmp_path), Chat()
    conversation(prompts=3).write(tmp_path)
    stub.start = stub.start.replace(hour=11)
    assert discover(tmp_path).sessions[1].files[0] == old and stub.write(tmp_path) in discover(tmp_path).ignored
    assert len(calls(read_one(tmp_path).root)) == 3


def test_a_missing_file_is_named_in_a_warning(tmp_path):
    busy().write(tmp_path / "child").unlink()
    next((busy().write(tmp_path / "main").parent).glob("*/*.jsonl")).unlink()
    child, main = read_one(tmp_path / "child"), read_one(tmp_path / "main")
    assert (child.task_id, codes(child.warnings)[0]) == (main.task_id, "MISSING_MAIN_LOG")
    assert codes(main.warnings)[0] == "MISSING_TRACE"


def test_what_cannot_be_read_is_refused_with_its_cause(tmp_path, monkeypatch):
    unknown, torn = conversation().write(tmp_path / "a"), conversation("0.36").write(tmp_path / "b")
    unknown.write_text('{"version": 9}\n')
    torn.write_bytes(torn.read_bytes()[:300])
    large = conversation("0.36").write(tmp_path / "c")
    monkeypatch.setattr(records, "MAX_DOCUMENT_BYTES", 400)
    failed = {file: problem.code for file, problem in discover(tmp_path).failed.items()}
    assert failed == {unknown: "UNRECOGNISED", torn: "UNREADABLE", large: "LIMIT_EXCEEDED"}


@pytest.mark.parametrize("release", ["0.61", "0.72"])
async def test_older_and_damaged_copies_lose_nothing_and_a_growing_log_ends_whole(new_settings, tmp_path, release):
    main = busy(release).write(tmp_path / "shop")
    lines = main.read_bytes().splitlines(keepends=True)
    async with open_lens(await new_settings()) as lens:
        await lens.import_paths(main)
        whole, totals = await lens.everything(), "totals { usage { total } llmCallCount toolCallCount turnCount }"
        before = await lens.everything(totals)
        for number in random.Random(release).sample(range(3, len(lines)), 6):
            for kept in (lines[:number], [*lines[:number], b"torn\n", *lines[number + 1 :]]):
                main.write_bytes(b"".join(kept))
                await lens.import_paths(main)
                assert await lens.everything(totals) == before, number
    async with open_lens(await new_settings()) as lens:
        for end in (*range(4, len(lines), 4), len(lines)):
            main.write_bytes(b"".join(lines[:end]))
            assert (await lens.import_paths(main)).errors == []
        assert await lens.everything() == whole


async def test_calls_that_a_rewind_deleted_stay_undone_and_an_older_document_undoes_nothing(lens, tmp_path):
    chat = conversation("0.36", prompts=1)
    older = chat.write(tmp_path / "older")
    prompt = chat.user("Wrong.")
    chat.answer("Paid.")
    for path in (chat.write(tmp_path / "shop"), older):
        await lens.import_paths(path)
    assert await lens.calls(chat, "undone") == [{"undone": False}] * 2
    chat.rewind(prompt)
    assert (await lens.import_paths(chat.write(tmp_path / "shop"))).errors == []
    assert await lens.calls(chat, "undone") == [{"undone": False}, {"undone": True}]


async def test_the_variant_for_custom_tools_has_its_models_price(lens, tmp_path):
    chat = Chat()
    for chat.model in ("gemini-3.1-pro-preview", "gemini-3.1-pro-preview-customtools"):
        chat.user("Go.")
        chat.answer("Done.", tokens={"input": 1000, "output": 100})
    await lens.import_paths(chat.write(tmp_path))
    plain, variant = await lens.calls(chat, "cost")
    assert plain == variant and plain["cost"] > 0


def test_a_document_is_read_under_a_name_for_lines(tmp_path):
    chat = Chat(release="0.36")
    chat.user("Go.")
    chat.answer("Gone.")
    (written,) = chat.write(tmp_path / "home").parent.glob("*.json")
    saved = tmp_path / f"{chat.id}.jsonl"
    saved.write_text(json.dumps(json.loads(written.read_text("utf-8")), indent=2), "utf-8")
    assert [turn.message.text for turn in read_one(saved).root.turns] == ["Go.", "Gone."]
