"""Over any order of older and damaged copies of a log, nothing disappears, and the whole log has the last word."""

import random
import shutil

import pytest

from tests.builders.claude_code import SessionLog, agent, skill, tool
from tests.support.lens import open_lens

TURN_FIELDS = """usage { total } content { text reasoning } toolCalls { toolCallId toolName args result }"""
STEPS = 7


def busy_session(capture):
    def explore(helper):
        helper.call("Looking.", tool("Grep", "found", pattern="tax"), tool("Read", "the rules", file_path="tax.py"))
        helper.call("It is in tax.py.")

    log = SessionLog("busy", capture=capture)
    log.prompt("Why is the total off?")
    log.attach("todo", "Nothing to do yet.")
    log.call("Reading.", tool("Bash", "cart.py", command="ls"), tool("Read", "the cart", file_path="cart.py"))
    log.call("Asking.", agent("Find the rounding.", explore), thinking="A subagent can look.", retries=[529])
    log.call("", skill("money", "Round half to even."))
    log.call("Found it.")
    log.title("One cent off")
    log.compact("The tax is rounded twice.")
    log.slash_skill("review", "Read the diff.")
    background = agent("Check the tests.", lambda helper: helper.call("They pass."), background=True)
    log.call("Checking.", background, tool("Edit", "edited", file_path="tax.py"))
    log.notify(background)
    log.call("Done.")
    return log


def imperfect_copy(files, chance):
    """Each file may be cut short or have a line damaged, and any but the main log may be gone."""
    copy = {}
    for number, (name, data) in enumerate(files.items()):
        lines = data.splitlines(keepends=True)
        if number and chance.random() < 0.25:
            continue
        if chance.random() < 0.6:
            lines = lines[: chance.randint(min(2, len(lines)), len(lines))]
        if len(lines) > 2 and chance.random() < 0.6:
            damaged = chance.randrange(len(lines))
            lines[damaged] = chance.choice([b"", lines[damaged][:40] + b"\n"])
        copy[name] = b"".join(lines)
    return copy


async def import_files(lens, files):
    shutil.rmtree(lens.logs, ignore_errors=True)
    for name, data in files.items():
        (lens.logs / name).parent.mkdir(parents=True, exist_ok=True)
        (lens.logs / name).write_bytes(data)
    return {error.code for error in (await lens.import_paths(lens.logs)).errors}


async def facts(lens, log):
    """What the store says, as a set that may only grow."""
    session = await lens.session(
        log, f"turns(first: 500) {{ nodes {{ {TURN_FIELDS} }} }} bridges {{ id responseContent }}"
    )
    found = set()
    for turn in session["turns"]["nodes"] if session else ():
        found |= {(name, words) for name, words in turn["content"].items() if words}
        if turn["usage"]:
            found.add(("usage", turn["usage"]["total"]))
        for call in turn["toolCalls"]:
            found.add(("call", call["toolCallId"], call["toolName"], str(call["args"])))
            found.add(("result", call["toolCallId"], call["result"]))
    for bridge in session["bridges"] if session else ():
        found |= {("bridge", bridge["id"]), ("answer", bridge["id"], bridge["responseContent"])}
    return found


@pytest.mark.parametrize("seed", range(6))
async def test_nothing_stored_disappears_and_the_whole_log_equals_a_fresh_import(new_settings, tmp_path, seed):
    chance, log = random.Random(seed), busy_session(capture=seed % 2)
    async with open_lens(await new_settings(), tmp_path / "logs") as lens:
        await import_files(lens, log.files())
        fresh, true_facts = await lens.everything(), await facts(lens, log)
        true_tokens = (await lens.query("{ stats { usage { total } } }"))["stats"]["usage"]["total"]

    async with open_lens(await new_settings(), tmp_path / "logs") as lens:
        held = set()
        for _ in range(STEPS):
            assert await import_files(lens, imperfect_copy(log.files(), chance)) <= {"WOULD_LOSE_TURNS"}
            now = await facts(lens, log)
            assert held - now == set()
            held = now & true_facts  # Damage can also make up a turn, such as a result with no call. That may go.
            assert (await lens.query("{ stats { usage { total } } }"))["stats"]["usage"]["total"] <= true_tokens
        assert await import_files(lens, log.files()) == set()
        assert await lens.everything() == fresh
