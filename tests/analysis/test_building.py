"""What the records of a graph keep from a transcript."""

import pytest

from tests.analysis.transcripts import Script
from turnlens.transcript import BridgeStatus, Dispatch, Usage


@pytest.mark.parametrize(("logged", "kept"), [(0, 0), (2, 2), (-9, -9), (None, None), (2**31, None)])
def test_an_exit_code_is_kept_if_its_column_can_hold_it(logged, kept):
    script = Script()
    script.call("Running.", Usage(input=10), "Output.").tool_calls[0].exit_code = logged
    assert script.graph().tool_calls[0].exit_code == kept


def test_a_bridge_keeps_its_id_when_an_earlier_dispatch_is_lost():
    script = Script()
    for _ in range(2):
        turn = script.call("Asking for help.", Usage(input=10), "The answer.")
        script.execution.dispatches.append(Dispatch(BridgeStatus.COMPLETED, turn=turn, tool_call=turn.tool_calls[0]))
    _, second = script.graph().bridges

    del script.execution.dispatches[0]
    assert [bridge.public_id for bridge in script.graph().bridges] == [second.public_id]


def test_a_dispatch_needs_no_tool_call():
    script = Script()
    script.execution.dispatches.append(Dispatch(BridgeStatus.COMPLETED, turn=script.prompt("/review")))
    [bridge] = script.graph().bridges
    assert (bridge.dispatch_turn_no, bridge.tool_call_no) == (0, None)
