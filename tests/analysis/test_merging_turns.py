"""Which version wins when the log and the store both have a turn."""

import pytest

from tests.analysis.transcripts import Script
from turnlens.analysis.analyse import analyse
from turnlens.analysis.merging.contents import Comparison, LogContents
from turnlens.analysis.merging.requests import says_more
from turnlens.analysis.merging.restore import restore
from turnlens.analysis.merging.sessions import merge
from turnlens.analysis.merging.turns import merge_turn
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.transcript import BridgeStatus, Category, Dispatch, Provenance, Request, TurnKind, Usage

CAPTURED, RECONSTRUCTED = Request((), Provenance.CAPTURED), Request((), Provenance.RECONSTRUCTED)


@pytest.mark.parametrize(
    ("stored", "new", "stored_wins"),
    [
        (CAPTURED, RECONSTRUCTED, True),
        (RECONSTRUCTED, CAPTURED, False),
        (CAPTURED, CAPTURED, False),
        (RECONSTRUCTED, None, True),
        (None, RECONSTRUCTED, False),
    ],
)
def test_the_more_exact_request_wins(stored, new, stored_wins):
    assert says_more(stored, new, new_is_behind=False) is stored_wins


@pytest.mark.parametrize(("new_is_behind", "kind"), [(True, TurnKind.CONTEXT), (False, TurnKind.PROMPT)])
def test_an_older_copy_of_the_log_does_not_change_the_kind_of_a_turn(new_is_behind, kind):
    new, stored = Script().prompt("Some text."), Script().prompt("Some text.", Category.SYSTEM)
    merge_turn(new, stored, new_is_behind=new_is_behind)
    assert new.kind is kind


def merged(new, stored):
    """The merged transcript, from a source that does not say which records it read."""
    transcript, earlier = new.transcript(), stored.transcript()
    comparison = Comparison(LogContents.of(transcript), LogContents.of(earlier))
    merge(transcript, restore(*analyse(earlier, UsualVocabulary())).transcript, comparison)
    return transcript


def answer(text, usage):
    script = Script()
    script.call(text, usage)
    return script


def test_an_older_copy_takes_neither_text_nor_output_away():
    early, whole = answer("It is", Usage(input=10, output=2)), answer("It is done.", Usage(input=10, output=4))
    [turn] = merged(early, whole).root.turns
    assert (turn.message.parts[0].text, turn.call.usage.output) == ("It is done.", 4)


def test_text_that_was_edited_out_of_a_current_log_stays_out():
    new, stored = Script().prompt("Log in."), Script().prompt("Log in with hunter2.")
    merge_turn(new, stored, new_is_behind=False)
    assert [part.text for part in new.message.parts] == ["Log in."]


@pytest.mark.parametrize("early_input", [10, 999], ids=["the same prompt", "an estimated prompt"])
def test_final_usage_wins_over_the_placeholder_of_an_older_copy(early_input):
    early = answer("Done.", Usage(input=early_input, output=1, output_is_lower_bound=True))
    [turn] = merged(early, answer("Done.", Usage(input=10, output=40))).root.turns
    assert turn.call.usage == Usage(input=10, output=40)


def test_a_dispatch_with_no_tool_call_is_recognised_by_its_subagent():
    def with_subagent():
        parent, child = answer("Working.", Usage(input=10)), Script("child")
        child.call("Helping.", Usage(input=5))
        parent.execution.children.append(child.execution)
        parent.execution.dispatches.append(Dispatch(BridgeStatus.COMPLETED, child=child.execution))
        return parent

    assert len(merged(with_subagent(), with_subagent()).root.dispatches) == 1


def test_an_older_copy_with_the_same_usage_keeps_the_logged_cost():
    new = Script().call("Done.", Usage(input=10, output=4))
    merge_turn(new, Script().call("Done.", Usage(input=10, output=4), logged_cost=0.5), new_is_behind=True)
    assert new.call.logged_cost == 0.5
