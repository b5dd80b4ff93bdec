"""A session says which files it read and changed, and a tool call gives its edits."""

import pytest

from tests.builders import gemini
from tests.builders.claude_code import SessionLog, tool
from tests.builders.codex import Rollout, spend

FILES = """{ profile { subjects(kind: FILE) { nodes { id cost } } } sessions { nodes {
  changed: files(changed: true) { nodes { name } }
  files { nodes { id name cost readCount rereadCount editCount executions { id }
    toolCalls { nodes { access subjects { kind name } edits { path before after } } } } } } } }"""
EDITS = """{ sessions { nodes { files(changed: true) { nodes {
  toolCalls { nodes { edits { path before after line addedLines removedLines deletesFile } } } } } } } }"""


async def test_a_file_has_its_calls_its_edits_and_the_cost_that_the_profile_gives_it(lens):
    log, path = SessionLog(), "/srv/shop/cart.py"
    log.prompt("Fix it.")
    log.call("", tool("Write", "Created.", file_path=path, content="a = 1\n" * 50))
    log.call("", tool("Read", "a = 1", file_path=path), tool("Read", "Hello", file_path="/srv/shop/README.md"))
    log.call("", tool("Edit", "Done.", file_path=path, old_string="1", new_string="2"))
    log.call("", tool("Read", "a = 2", file_path=path))
    log.call("Done.")
    await lens.add(log)

    found = await lens.query(FILES)
    (session,) = found["sessions"]["nodes"]
    cart, readme = session["files"]["nodes"]
    assert [cart[name] for name in ("name", "readCount", "rereadCount", "editCount")] == ["cart.py", 2, 1, 2]
    assert session["changed"]["nodes"] == [{"name": "cart.py"}]
    assert [(call["access"], call["edits"]) for call in cart["toolCalls"]["nodes"]] == [
        ("WRITE", [{"path": "cart.py", "before": None, "after": "a = 1\n" * 50}]),
        ("READ", []),
        ("EDIT", [{"path": "cart.py", "before": "1", "after": "2"}]),
        ("READ", []),
    ]
    assert readme["toolCalls"]["nodes"][0]["subjects"] == [{"kind": "FILE", "name": "README.md"}]
    costs = {each["id"]: each["cost"] for each in found["profile"]["subjects"]["nodes"]}
    assert {each["id"]: each["cost"] for each in (cart, readme)} == pytest.approx(costs)


async def edits_of(lens):
    """Those of the calls that the one changed file lists."""
    await lens.import_paths(lens.logs)
    (session,) = (await lens.query(EDITS))["sessions"]["nodes"]
    (file,) = session["files"]["nodes"]
    return [tuple(edit.values()) for call in file["toolCalls"]["nodes"] for edit in call["edits"]]


async def test_an_edit_is_what_the_logged_patch_says_and_a_failed_one_changes_nothing(lens):
    log, secret = SessionLog(), "sk-ant-api03-" + "aB3x" * 10
    hunks = [{"newStart": 1, "lines": [" a", "-b", "-c", "+d"]}, {"newStart": 40, "lines": [f"-{secret}", "+"]}]
    log.prompt("Fix it.")
    log.call("", tool("Write", outcome={"structuredPatch": hunks}, file_path="/srv/shop/cart.py", content="a\nd\n"))
    log.call("", tool("Edit", "Not found.", error=True, file_path="/srv/shop/tax.py", old_string="1", new_string="2"))
    log.write(lens.logs)
    first, second = await edits_of(lens)
    assert first == ("cart.py", "a\nb\nc", "a\nd", 1, 1, 2, False)
    assert second[2:] == ("\n", 40, 1, 1, False)
    assert secret not in second[1]


@pytest.mark.parametrize("tool_name", ["apply_patch", "exec"])
@pytest.mark.parametrize(
    ("change", "edit"),
    [
        ({"type": "delete", "content": "a\nb\n"}, ("a\nb\n", "", 1, 0, 2, True)),
        ({"type": "add", "content": "a\n"}, (None, "a\n", 1, 1, 0, False)),
        ({"type": "update", "unified_diff": "@@ -7,2 +8 @@\n a\n--- b\n"}, ("a\n-- b", "a", 8, 0, 1, False)),
    ],
)
async def test_a_codex_patch_is_shown_once_also_when_a_script_ran_it(lens, tool_name, change, edit):
    def apply(call_id):
        own_id = call_id if tool_name == "apply_patch" else "exec-1"
        log.finished("FileChange", id=own_id, changes={"/srv/projects/library/a.py": change})

    log = Rollout()
    log.prompt("Fix it.")
    log.answer("", spend(100), tool_name, "*** Begin Patch\n*** Delete File: a.py\n*** End Patch", "Done.", apply)
    log.write(lens.logs)
    assert await edits_of(lens) == [("a.py", *edit)]


async def test_a_gemini_edit_comes_from_its_diff(lens):
    chat, shown = gemini.Chat(), {"resultDisplay": {"fileDiff": "--- a.py\n+++ a.py\n@@ -3,1 +3,1 @@\n-a\n+b\n"}}
    chat.user("Fix it.")
    chat.answer("", gemini.Tool("write_file", {"file_path": "a.py", "content": "b"}, extra=shown))
    chat.write(lens.logs)
    assert await edits_of(lens) == [("a.py", "a", "b", 3, 1, 1, False)]
