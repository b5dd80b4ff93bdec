"""A session says which files it read and changed, and a tool call gives its edits."""

import pytest

from tests.builders.claude_code import SessionLog, tool

FILES = """{ profile { subjects(kind: FILE) { nodes { id cost } } } sessions { nodes {
  changed: files(changed: true) { nodes { name } }
  files { nodes { id name cost readCount rereadCount editCount executions { id }
    toolCalls { nodes { access subjects { kind name } edits { path before after } } } } } } } }"""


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
