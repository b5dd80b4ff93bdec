"""Every call is paid for once, whatever was imported and in whatever order."""

from datetime import timedelta
from itertools import permutations

import pytest

from tests.builders.claude_code import START, SessionLog, tool, usage
from tests.support.lens import open_lens
from turnlens.store.write.author import Author

DELETE = "mutation($id: String!) { deleteSession(taskId: $id) }"


def family():
    original = SessionLog("original")
    original.prompt("Add a discount.")
    original.call("Reading.", tool("Read", "x" * 3000, file_path="cart.py"), usage=usage(input=1000, output=10))
    original.call("Done.", usage=usage(input=2000, output=20))
    fork = original.fork("fork")
    fork.prompt("Now in decimals.")
    fork.call("Converted.", usage=usage(input=4000, output=40))
    grandchild = fork.fork("grandchild")
    grandchild.prompt("And round it.")
    grandchild.call("Rounded.", usage=usage(input=8000, output=80))
    return original, fork, grandchild


async def inputs(lens, *logs):
    return [(await lens.session(log, "totals { usage { input } }"))["totals"]["usage"]["input"] for log in logs]


async def test_a_fork_is_not_charged_for_the_turns_it_inherited(lens):
    original, fork, grandchild = family()
    await lens.add(original, fork, grandchild)
    assert await inputs(lens, original, fork, grandchild) == [3000, 4000, 8000]
    assert (await lens.query("{ stats { usage { input } toolCallCount } }"))["stats"] == {
        "usage": {"input": 15000},
        "toolCallCount": 1,
    }
    calls = await lens.calls(grandchild, "inherited inheritedFrom { session { taskId } }")
    owners = [call["inheritedFrom"] and call["inheritedFrom"]["session"]["taskId"] for call in calls]
    assert owners == [original.id, original.id, fork.id, None]


async def test_the_order_of_imports_changes_nothing(new_settings, tmp_path):
    outcomes = []
    for order in permutations(family()):
        async with open_lens(await new_settings(), tmp_path) as lens:
            for log in order:
                await lens.add(log)
            outcomes.append(await lens.everything())
    assert all(outcome == outcomes[0] for outcome in outcomes)


async def test_the_only_copy_in_a_store_owns_the_call(lens):
    _, fork, _ = family()
    await lens.add(fork)
    assert await inputs(lens, fork) == [7000]


async def test_deleting_an_owner_hands_its_calls_on(lens):
    original, fork, grandchild = family()
    await lens.add(original, fork, grandchild)
    assert await lens.query(DELETE, id=original.id) == {"deleteSession": True}
    assert await inputs(lens, fork, grandchild) == [7000, 8000]
    session = await lens.session(fork, "totals { cost } costBreakdown { cost }")
    assert sum(share["cost"] for share in session["costBreakdown"]) == pytest.approx(session["totals"]["cost"])
    assert await lens.query(DELETE, id=original.id) == {"deleteSession": False}


async def test_a_fork_starts_when_its_own_turns_do(lens):
    original, fork, _ = family()
    await lens.add(original, fork)
    assert (await lens.session(fork, "startTime"))["startTime"] > (await lens.session(original, "endTime"))["endTime"]


async def test_a_fork_that_grows_stays_free_of_its_inheritance(lens):
    original, fork, _ = family()
    await lens.add(original, fork)
    fork.prompt("More.")
    fork.call("More.", usage=usage(input=100))
    await lens.add(fork)
    assert await inputs(lens, original, fork) == [3000, 4100]


async def test_the_heirs_of_a_session_are_those_that_its_deletion_charges(lens):
    original, fork, grandchild = family()
    await lens.add(original, fork, grandchild)
    session = await lens.session(original, "totals { cost } heirs { session { taskId } callCount cost }")
    cost = pytest.approx(session["totals"]["cost"])
    assert session["heirs"] == [{"session": {"taskId": fork.id}, "callCount": 2, "cost": cost}]
    assert await lens.session(grandchild, "heirs { callCount }") == {"heirs": []}


def one_call(name, start, words, input):
    log = SessionLog(name, start=start)
    log.prompt(words)
    log.call(words, usage=usage(input=input))
    return log


def with_the_ids_of(original, other):
    for own, theirs in zip(other.records, original.records, strict=True):
        own |= {"uuid": theirs["uuid"], "parentUuid": theirs["parentUuid"]}
    other.records[-1]["message"]["id"] = original.records[-1]["message"]["id"]
    return other


async def test_an_upload_never_changes_another_uploaders_figures_or_hits(lens):
    first, second = Author("first", is_admin=False), Author("second", is_admin=False)
    hers = one_call("hers", START, "The invoice is wrong.", 1000)
    his = with_the_ids_of(hers, one_call("his", START - timedelta(days=1), "Nothing here.", 9000))
    await lens.add(hers, author=first)
    before = (await lens.everything())[hers.id], await lens.search("invoice")

    await lens.add(his, author=second)
    for log, author in ((his, second), (hers, first)):  # Nor does importing either again.
        await lens.add(log, author=author, force=True)
        assert ((await lens.everything())[hers.id], await lens.search("invoice")) == before
    assert await lens.query("{ stats { usage { input } } }") == {"stats": {"usage": {"input": 1000}}}
    assert len(await lens.search("nothing")) == 2  # His own words are still found.
