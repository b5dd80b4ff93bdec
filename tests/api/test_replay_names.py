"""A change applies to what it names, and a replay says when it cannot tell what that is."""

import pytest

from tests.api.test_what_if import OPUS, templates, what_if, work
from tests.builders.claude_code import SMALL_MODEL, SessionLog, agent, usage

MAKE = {"kind": "COMMAND", "name": "make test", "scale": 0}


def delegating(parent, child):
    log = SessionLog(model=parent)
    log.prompt("Go.")
    log.wait(900)
    look = agent("Look.", lambda own: own.call("Found.", usage=usage(0, 0, 10_000, 2_000)), type="Plan", model=child)
    log.call("", look)
    return log


async def test_another_name_for_the_same_model_changes_nothing(lens):
    await lens.add(delegating("claude-opus-4-5-20251101", "claude-opus-4-5-20251101"))
    result = await what_if(lens, models=[{"to": "claude-opus-4-5", "subagentsOnly": True}])
    assert result["difference"] == 0


async def test_a_subagent_that_never_shared_its_parents_model_keeps_what_it_read(lens):
    await lens.add(delegating(OPUS, SMALL_MODEL))
    result = await what_if(lens, models=[{"to": "claude-sonnet-4-5", "subagentsOnly": True}])
    assert result["difference"] == pytest.approx((10_000 * (0.3 - 0.1) + 2_000 * (3.75 - 1.25)) / 1e6)


@pytest.mark.parametrize(
    ("changes", "is_unmatched"),
    [
        ({"caps": [{"tokens": 9, "of": "make tset"}]}, True),
        ({"caps": [{"tokens": 10**6, "of": "make test"}, {"tokens": 10**6, "of": "Bash"}]}, False),
        ({"models": [{"to": OPUS, "subagentType": "Plna"}]}, True),
        ({"models": [{"to": OPUS, "subagentType": "Plan"}]}, False),
        ({"subjects": [MAKE, MAKE | {"name": "make tset"}]}, True),
        ({"subjects": [MAKE | {"scale": 1}]}, False),
    ],
)
async def test_it_says_when_a_name_matches_nothing(lens, changes, is_unmatched):
    await lens.add(work("first"), delegating(OPUS, SMALL_MODEL))
    assert ("replay.unmatched" in templates((await what_if(lens, **changes))["assumptions"])) == is_unmatched


@pytest.mark.parametrize(
    ("changes", "share"),
    [
        ({"subjects": [MAKE]}, 0.5),
        ({"caps": [{"tokens": 9, "of": "make test"}]}, 0.5),
        ({"caps": [{"tokens": 9, "of": "Bash"}]}, 0),
    ],
)
async def test_a_session_that_kept_no_names_is_not_replayed_by_name(lens, changes, share):
    await lens.import_paths(work("named").write(lens.logs / "named"))
    await lens.import_paths(work("other").write(lens.logs / "other"), metadata_only=True)
    assert (await what_if(lens, **changes))["notReplayedShare"] == pytest.approx(share)
