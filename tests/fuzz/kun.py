"""Fuzz the Kun reader: `python -m tests.fuzz.kun [CASES]`.

Whatever is done to a data folder, reading gives a well-formed transcript or a TurnlensError.
"""

import json
import tempfile
from pathlib import Path

import brotli
from hypothesis import given
from hypothesis import strategies as st

from tests.builders.kun import Thread, Tool, load_skill, spend
from tests.fuzz.mutation import CHANCE, JUNK, check, mutate, run, tear
from tests.sources.kun.test_captures import anthropic, gemini, responses


def busy(layout):
    """The records of each file in a data folder, with inline request bodies parsed so that they are damaged too."""
    thread = Thread(capture=True, layout=layout)
    child = thread.child("child_one")
    thread.user("Go.")
    thread.assistant(
        "Reading.", reasoning="Hm.", tools=[Tool("read", is_error=True), load_skill("notes")], retries=[503]
    )
    thread.skill_block("notes")
    for shape in (anthropic, responses, gemini if layout == "legacy" else anthropic):
        record = thread.assistant(tools=[thread.delegate(child, "Look.", "Found.", detach=shape is responses)])
        thread.bodies[record["id"]] = shape(thread.items[3]["callId"])
    thread.side_call("title", spend(9, 1))
    thread.compact("Summary.", keep=2)
    thread.user("<child_id>child_one</child_id><status>completed</status>", messageSource="background_subagent")
    thread.skill_block(None)
    thread.assistant("Half.", ending="aborted")
    thread.compact("Again.", keep=1)
    thread.user("Undone.")
    thread.assistant(ending=400)
    thread.rewind()
    fork = thread.fork("thr_fork")
    fork.user("More.")
    fork.assistant("Still", ending="pending")
    files = {}
    with tempfile.TemporaryDirectory() as folder:
        for path in filter(Path.is_file, sorted(fork.write(thread.write(Path(folder))).rglob("*"))):
            data = brotli.decompress(path.read_bytes()) if path.suffix == ".br" else path.read_bytes()
            files[str(path.relative_to(folder))] = [
                json.loads(line, object_hook=open_body) for line in data.splitlines()
            ]
    return json.dumps(files)


def open_body(value):
    return value | {"text": json.loads(value["text"])} if value.keys() == {"text", "truncated"} else value


def close_body(value):
    return value | {"text": json.dumps(value["text"])} if value.keys() == {"text", "truncated"} else value


SEEDS = [busy("trajectory"), busy("legacy")]


@given(st.sampled_from(SEEDS), CHANCE, JUNK, st.binary())
def fuzz(seed, chance, junk, noise):
    mutate(files := json.loads(seed), chance, junk)
    with tempfile.TemporaryDirectory() as scratch:
        for name, records in json.loads(json.dumps(files), object_hook=close_body).items():
            data, path = "".join(json.dumps(record) + "\n" for record in records).encode(), Path(scratch, "data", name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(brotli.compress(data, quality=1) if path.suffix == ".br" else data)
            if chance.random() < 0.03:
                tear(path, chance, noise)
            elif chance.random() < 0.03:
                path.unlink()
        check(Path(scratch, "data"))


if __name__ == "__main__":
    run(fuzz)
