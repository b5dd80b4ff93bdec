"""Fuzz the Gemini CLI reader: `python -m tests.fuzz.gemini [CASES]`.

Whatever is done to a project's chats, reading gives a well-formed transcript or a TurnlensError.
"""

import json
import tempfile
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tests.builders.gemini import busy
from tests.fuzz.mutation import CHANCE, JUNK, check, mutate, run, tear


def records_by_file(release):
    chats = {name: data for name, data in busy(release).files().items() if name.startswith("chats/")}
    lines = {name: [data] if name.endswith(".json") else data.splitlines() for name, data in chats.items()}
    return json.dumps({name: list(map(json.loads, each)) for name, each in lines.items()})


SEEDS = [records_by_file(release) for release in ("0.36", "0.61", "0.72")]


@given(st.sampled_from(SEEDS), CHANCE, JUNK, st.binary())
def fuzz(seed, chance, junk, noise):
    mutate(files := json.loads(seed), chance, junk)
    with tempfile.TemporaryDirectory() as scratch:
        has_folders = chance.random() < 0.7
        for name, records in files.items():
            path = Path(scratch, "data", name if has_folders else Path(name).name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes("".join(json.dumps(record) + "\n" for record in records).encode())
            if chance.random() < 0.1:
                tear(path, chance, noise)
            elif chance.random() < 0.03:
                path.unlink()
        check(Path(scratch, "data"))


if __name__ == "__main__":
    run(fuzz)
