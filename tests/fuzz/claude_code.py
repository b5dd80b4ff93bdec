"""Fuzz the Claude Code reader: `python -m tests.fuzz.claude_code [CASES]`.

Whatever is done to a session's files, reading gives a well-formed transcript or a TurnlensError.
"""

import json
import sys
import tempfile
from collections import Counter
from datetime import timedelta
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.builders.claude_code import Agent, lines, tool
from tests.sources.claude_code.reading import assert_well_formed, busy_session, discover
from tests.sources.claude_code.test_damage import places
from turnlens.sources.claude_code import ADAPTER
from turnlens.transcript import TurnlensError


def older_session():
    """The shapes that the newest logs lack: inline and bare traces, a compaction trace, a resume, cleared results."""
    log = busy_session(capture=False)
    inline = log.subagents.pop(0)
    log.records += [{name: row[name] for name in row if name != "agentId"} for row in inline.records]
    for name in ("acompact-1", "bare"):
        log.subagents.append(Agent(log, log.now, log.model, name))
        log.subagents[-1].leaf = log.leaf if name != "bare" else None
        log.subagents[-1].call("Aside.")
    again = tool("Agent", "More.", prompt="Again.", resume=log.subagents[1].agent_id)
    log.call("", again, tool("Workflow", script="run()"))
    log.row("progress", data={"agentId": "bare"}, parentToolUseID="none")
    log.row("system", subtype="microcompact_boundary", microcompactMetadata={"compactedToolIds": [again.id]})
    log.synthetic("No response requested.")
    log.call("Resumed.")
    return log


SEEDS = [busy_session(capture=True).files(), older_session().files()]
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["type", "text", "id", "x"]), inner),
    max_leaves=4,
)
outcomes = Counter()


def change_records(files, pick, junk):
    records = pick.choice([each for each in files.values() if each] + [next(iter(files.values()))] * 4)
    everything = [record for each in files.values() for record in each]
    if not records:
        return
    at, action = pick.randrange(len(records)), pick.randrange(7)
    container, key = pick.choice(places(records[at]) or [(records, at)])
    if action == 0:
        del records[at]
    elif action == 1:
        records.insert(pick.randrange(len(records)), records.pop(at))
    elif action == 2:
        records.insert(at, json.loads(json.dumps(pick.choice(everything))))
    elif action == 3:
        del container[key]
    elif action == 4 and container is not records:
        container[key] = json.loads(json.dumps(pick.choice(junk)))
    elif action == 5:
        records[at][pick.choice(["parentUuid", "uuid"])] = pick.choice(everything).get("uuid")
    else:  # A value that the same field has elsewhere, so that ids cross and repeat.
        values = [other[name] for each in pick.choices(everything, k=20) for other, name in places(each) if name == key]
        if values and container is not records:
            container[key] = json.loads(json.dumps(pick.choice(values)))


@given(
    st.sampled_from(range(len(SEEDS))),
    st.randoms(use_true_random=True),
    st.lists(JUNK, min_size=1, max_size=5),
    st.binary(),
)
def fuzz(seed, pick, junk, noise):
    files = {name: [json.loads(line) for line in data.splitlines()] for name, data in SEEDS[seed].items()}
    for _ in range(pick.choice([1, 3, 10, 40, 120])):
        change_records(files, pick, junk)
    with tempfile.TemporaryDirectory() as folder:
        for name, records in files.items():
            data, path = lines(records), Path(folder, name)
            if pick.random() < 0.15:
                start = pick.randrange(len(data) + 1)
                data = data[:start] + noise + data[start + pick.choice([0, 1, 200, len(data)]) :]
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        outcomes["cases"] += 1
        for session in discover(Path(folder)).sessions:
            try:
                assert_well_formed(ADAPTER.read(session))
                outcomes["transcripts"] += 1
            except TurnlensError as error:
                outcomes[error.code] += 1


if __name__ == "__main__":
    cases = int(sys.argv[1]) if sys.argv[1:] else 10_000
    options = {"deadline": timedelta(seconds=5), "suppress_health_check": list(HealthCheck), "database": None}
    settings(max_examples=cases, **options)(fuzz)()
    print(dict(outcomes))
