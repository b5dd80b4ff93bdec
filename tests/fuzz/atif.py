"""Fuzz the ATIF reader: `python -m tests.fuzz.atif [CASES]`.

Whatever is done to a trajectory or to one of our exports, reading gives a well-formed transcript or a TurnlensError.
"""

import json
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.builders.atif import Trajectory, example, tool
from tests.fuzz.mutation import CHANCE, JUNK, check, mutate, run, tear
from tests.sources.inspection import read_all
from tests.support.lens import EXAMPLES
from turnlens.sources.atif.export import write_atif


def busy():
    main = example()
    main.json["continued_trajectory_ref"] = "next.json"
    main.agent("", tool("ask", refs=["child.json"]), tool("skill", "Notes."), llm_call_count=0)
    main.agent("", tool("Agent", prompt="Look.")).user("Look.", extra={"is_sidechain": True, "agent_id": "a1"})
    following = Trajectory("next").user("Before.", is_copied_context=True).agent(details={"reasoning_tokens": 5})
    return json.dumps({"main.json": main.json, "next.json": following.json, "child.json": example().json})


EXPORTS = [json.dumps({"export.json": json.loads(write_atif(each))}) for each in read_all(EXAMPLES).values()]


@given(st.just(busy()) | st.sampled_from(EXPORTS), CHANCE, JUNK, st.binary())
def fuzz(seed, chance, junk, noise):
    mutate(files := json.loads(seed), chance, junk)
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "data")).mkdir()
        for name, document in files.items():
            (folder / name).write_text(json.dumps(document))
            if chance.random() < 0.03:
                tear(folder / name, chance, noise)
        check(folder)


if __name__ == "__main__":
    run(fuzz)
