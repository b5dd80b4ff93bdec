"""The tree of a profile adds up at every level, and stays small."""

import pytest

from tests.builders.claude_code import SessionLog, tool
from turnlens.analysis.profile.tree import Leaf, nodes_below, path_of

TREE = """query($path: [String!]) { profile { totals { cost }
  tree(path: $path) { path name level kind isRest subjectId cost certainty share tokens }
  subjects(path: $path, first: 500) { nodes { id name cost } } } }"""


async def test_a_zoom_narrows_the_tree_and_the_list_to_the_same_cost(lens):
    log = SessionLog()
    log.prompt("Look.")
    for name in ("src/app/a.py", "src/app/b.py", "src/application.py"):
        log.call("", tool("Read", f"{name}\n" * 200, file_path=f"/srv/shop/{name}"))
    log.call("", *(tool("Bash", "ok " * 200, command=line) for line in ("git log", "git diff", "pytest -q")))
    log.call("Done.")
    await lens.add(log)

    whole = (await lens.query(TREE))["profile"]
    assert whole["tree"][0]["cost"] == pytest.approx(whole["totals"]["cost"])
    for node in whole["tree"]:
        if not node["isRest"]:
            zoomed = (await lens.query(TREE, path=node["path"]))["profile"]
            assert sum(each["cost"] for each in zoomed["subjects"]["nodes"]) == pytest.approx(node["cost"])

    async def names(*path):
        return {(each["level"], each["name"]) for each in (await lens.query(TREE, path=path))["profile"]["tree"][1:]}

    assert await names("COMMAND") == {(1, "git"), (2, "git log"), (2, "git diff"), (1, "pytest")}
    assert await names("FILE") == {(1, "/srv/shop/src/"), (2, "app/"), (3, "a.py"), (3, "b.py"), (2, "application.py")}
    assert await names("FILE", "nowhere/") == set()


def test_many_subjects_make_few_nodes_that_add_up():
    leaves = [
        Leaf(path_of("file", f"d{no % 37}/e{no % 11}/f{no}.py", f"/srv/r{no % 3}"), no, 1 / (no + 1), no)
        for no in range(50_000)
    ]
    leaves.append(Leaf(path_of("unexplained", "unexplained", None), -1, -2.0, -5))
    nodes = nodes_below((), leaves, lambda leaf: leaf.cost)
    assert len(nodes) < 100
    assert [node.cost for node in nodes if node.path == ("UNEXPLAINED",)] == [-2.0]
    for at, parent in enumerate(nodes):
        end = next((no for no in range(at + 1, len(nodes)) if nodes[no].level <= parent.level), len(nodes))
        if children := [node for node in nodes[at:end] if node.level == parent.level + 1]:
            assert sum(child.cost for child in children) == pytest.approx(parent.cost)
            assert sum(child.tokens for child in children) == parent.tokens


def test_an_unpriced_node_has_no_cost():
    leaves = [Leaf(path_of("startup", f"tool schema: {name}", None), 1, None, 10) for name in ("Bash", "Read")]
    found = [(node.name, node.cost) for node in nodes_below(("STARTUP",), leaves, lambda leaf: leaf.tokens)[1:]]
    assert found == [("tool schemas", None), ("Bash", None), ("Read", None)]
