"""An agent can replace an old tool result with a shorter text. That text is still a cost of the tool."""

import pytest

from tests.analysis.transcripts import Script, sized
from turnlens.transcript import Message, Part, PartKind, Usage


def test_a_tool_call_costs_what_its_result_and_the_replacement_did():
    script = Script()
    script.prompt(sized(100))
    script.call(sized(50), Usage(input=100, output=50), sized(900, "r"))
    result = script.context[-1]
    script.call(sized(20, "a"), Usage(input=1050, output=20))
    shorter = Message(result.role, result.category, [Part(PartKind.TEXT, sized(30, "s"))], stands_for=result)
    script.context[script.context.index(result)] = shorter
    script.call(sized(10, "b"), Usage(input=200, output=10))

    # Each was sent once, as fresh input at 10 dollars a token.
    assert script.graph().tool_calls[0].carrying_cost == pytest.approx((900 + 30) * 10)


def test_a_replacement_leads_back_to_the_tool_call_of_its_original():
    script = Script()
    script.prompt("Go.")
    script.call("Reading.", Usage(input=10), "A long result.")
    result = script.context[-1]
    script.context[-1] = Message(result.role, result.category, [Part(PartKind.TEXT, "Cleared.")], stands_for=result)
    script.call("Done.", Usage(input=20))
    [replacement] = [message for message in script.graph().messages if message.stands_for_no is not None]
    assert (replacement.turn_no, replacement.tool_call_no) == (1, 0)
