"""Which version wins when the log and the store both have a turn."""

import pytest

from tests.analysis.transcripts import Script
from turnlens.analysis.merging.requests import says_more
from turnlens.analysis.merging.turns import merge_turn
from turnlens.transcript import Category, Provenance, Request, TurnKind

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
