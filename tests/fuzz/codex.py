"""Fuzz the Codex reader: `python -m tests.fuzz.codex [CASES]`.

Whatever is done to a home folder, reading gives a well-formed transcript or a TurnlensError.
"""

import copy
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.builders.codex import Rollout, spend
from tests.fuzz.mutation import CHANCE, JUNK, check, mutate, run, tear


def busy(style):
    main = Rollout(style)
    main.say("user", "# AGENTS.md instructions for /srv\n### Available skills\n- notes: Notes\n")
    main.prompt("$notes Go.", {"type": "input_image", "image_url": "data:image/png;base64,AAAA"})
    main.say("user", "<skill>\n<name>notes</name>\nBe brief.</skill>")
    main.script("Reading.", spend(100, reasoning=5), {"cat notes/SKILL.md": "Be brief."})
    main.answer("Failing.", spend(150), "shell", {"command": ["ls"]}, '{"output":"","metadata":{"exit_code":1}}')
    main.finished("FileChange", id="exec-1", changes={"a.py": {"type": "add", "content": "a"}})
    main.finished("McpToolCall", id="exec-2", server="stock", tool="lookup", result={"isError": True})
    child = main.spawn("scout", spend(200), inherit=True)
    child.answer("Found.", spend(210))
    main.receive("scout", "Found.")
    main.say("user", '<subagent_notification>{"agent_id":"a","status":{"completed":"b"}}</subagent_notification>')
    main.compact(spend(300))
    main.add("compacted", {"message": "Summary."})
    before = main.ordinal
    main.prompt("Undone.")
    main.event("turn_aborted")
    main.event("task_complete", error={"message": "Refused."})
    main.event("thread_rolled_back", num_turns=1)
    later = [main.fork(), main.undo_to(before)]
    for rollout in later:
        rollout.prompt("More.")
        rollout.answer("Done.", spend(400))
    return [main, child, *later]


SEEDS = [busy(style) for style in ("paginated", "legacy", "early")]


@given(st.sampled_from(SEEDS), CHANCE, JUNK, st.binary())
def fuzz(seed, chance, junk, noise):
    rollouts = [copy.copy(rollout) for rollout in seed]
    for rollout in rollouts:
        rollout.records = copy.deepcopy(rollout.records)
    mutate([rollout.records for rollout in rollouts], chance, junk)
    with tempfile.TemporaryDirectory() as scratch:
        for rollout in rollouts:
            path = rollout.write(Path(scratch, "home"), compressed=chance.random() < 0.2)
            if chance.random() < 0.1:
                tear(path, chance, noise)
            elif chance.random() < 0.05:
                path.unlink()
        check(Path(scratch, "home"))


if __name__ == "__main__":
    run(fuzz)
