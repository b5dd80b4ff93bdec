"""Providers quote keys in their errors, and agents put them in request options.

These fields are named here, so that exempting one in `NEVER_MASKED` fails a test too.
"""

import json

from tests.analysis.transcripts import Script
from turnlens.analysis.privacy.cleaning import clean
from turnlens.analysis.privacy.masking import Masker
from turnlens.transcript import Attempt, AttemptStatus, Usage

KEY = "sk-" + "q7zk2lw9xc4vb8nm1as5df3gh6"


def test_the_error_of_an_attempt_is_masked():
    script = Script()
    turn = script.call("Done.", Usage(), attempts=[Attempt(AttemptStatus.FAILED, error=f"Wrong key {KEY}")])
    clean(script.transcript(), Masker())
    assert turn.call.attempts[0].error == "Wrong key [masked]"


def test_the_options_of_a_request_are_masked():
    script = Script()
    turn = script.call("Done.", Usage(), request={"options": json.dumps({"metadata": KEY, "top_k": 5})})
    clean(script.transcript(), Masker())
    assert json.loads(turn.call.request.options) == {"metadata": "[masked]", "top_k": 5}
