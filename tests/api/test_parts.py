"""A category's parts add up to it, whatever the log lacks."""

import random

import pytest

from tests.builders.claude_code import SessionLog, agent, skill, tool


def random_session(seed):
    chance, log = random.Random(seed), SessionLog(f"session {seed}", capture=seed % 3 == 0)
    steps = [
        lambda: log.prompt("Go on. " * chance.randrange(1, 30)),
        lambda: log.call("", tool("Read", "line\n" * chance.randrange(300), file_path="cart.py"), thinking="Hm. " * 40),
        lambda: log.call("", skill("release", "Tag it."), agent("Look.", lambda helper: helper.call("Seen."))),
        lambda: log.user([{"type": "tool_result", "tool_use_id": log.new_id("toolu"), "content": "Of a lost call."}]),
        lambda: log.attach("todo", "Nothing to do."),
        lambda: log.compact("So far.", trigger=chance.choice(["auto", None])),
    ]
    log.prompt("Begin.")
    log.call("", tool("Bash", "a.py", command="ls"))
    for step in chance.choices(steps, k=12):
        step()
        log.call("Noted.")
    return log


async def test_the_parts_of_a_category_add_up_to_it(lens):
    logs = [random_session(seed) for seed in range(8)]
    await lens.add(*logs)
    shares = []
    for log in logs:
        costs = await lens.session(log, "costBreakdown { amount: cost parts { label amount: cost } }")
        calls = await lens.calls(log, "contextBreakdown { amount: tokens parts { label amount: tokens } }")
        shares += costs["costBreakdown"] + [share for call in calls for share in call["contextBreakdown"]]

    divided = [share for share in shares if share["parts"]]
    assert any(part["label"] == "other" for share in divided for part in share["parts"])
    for share in divided:
        assert sum(part["amount"] for part in share["parts"]) == pytest.approx(share["amount"])
