"""What a context carried that was already there or out of date, and what a compaction took away."""

import pytest

from tests.builders.claude_code import SessionLog, agent, tool, usage
from turnlens.analysis.profile.requests import WHOLE_FILE, request_of
from turnlens.ingest.importing.reanalysis import reanalyse
from turnlens.subjects import Access, Action, Subject, SubjectKind

FILE = "/srv/shop/cart.py"


def read(said, **lines):
    return tool("Read", f"{said} " * 300, file_path=FILE, **lines)


def edit(**options):
    return tool("Edit", f"Edited {options}.", file_path=FILE, old_string="a", new_string="b", **options)


def bash(said, command="make test"):
    return tool("Bash", f"{said} " * 300, command=command)


def session(*steps):
    log = SessionLog()
    log.prompt("Go.")
    for place, step in enumerate(steps):
        log.call(f"Step {place}.", step)
    log.call("Done.")
    return log


async def reasons_in_last_call(lens, log):
    """Of each result that is no edit's."""
    call = (await lens.calls(log, "id execution { depth } redundancy { reason tokens }"))[-1]
    query = """query($id: ID!) { turn(id: $id) { inputMessages {
      nodes { label redundancy(callId: $id) { reason tokens } } } } }"""
    messages = (await lens.query(query, id=call["id"]))["turn"]["inputMessages"]["nodes"]
    marks = [each["redundancy"] for each in messages if each["redundancy"]]
    for total in call["redundancy"]:
        assert total["tokens"] == sum(mark["tokens"] for mark in marks if mark["reason"] == total["reason"])
    return [
        each["redundancy"] and each["redundancy"]["reason"] for each in messages if each["label"] in ("Read", "Bash")
    ]


def editing_subagent(child):
    child.call("", edit())
    child.call("Edited.")


CASES = {
    "the same text": (lambda: [read("one"), read("one")], [None, "DUPLICATE"]),
    "the next page": (lambda: [read("one", limit=50), read("two", offset=51, limit=50)], [None, None]),
    "other text for the same lines": (lambda: [read("one"), read("two")], ["SUPERSEDED", None]),
    "an edit": (lambda: [read("one"), edit()], ["CHANGED_SINCE"]),
    "an edit that failed": (lambda: [read("one"), edit(error=True)], [None]),
    "a subagent's edit": (lambda: [read("one"), agent("Edit.", editing_subagent)], ["CHANGED_SINCE"]),
    "more lines after an edit": (lambda: [read("one", limit=9), edit(), read("two")], ["SUPERSEDED", None]),
    "fewer lines after an edit": (lambda: [read("one"), edit(), read("two", limit=9)], ["CHANGED_SINCE", None]),
    "a notice of no change": (lambda: [read("one"), tool("Read", "Unchanged.", file_path=FILE)], [None, None]),
    "a read that failed": (lambda: [read("one"), tool("Read", "No. " * 300, error=True, file_path=FILE)], [None, None]),
    "the same command": (lambda: [bash("red"), bash("green")], ["SUPERSEDED", None]),
    "other arguments": (lambda: [bash("red"), bash("green", "make test -j2")], [None, None]),
    "the first reason that fits": (lambda: [read("one"), read("one"), edit()], ["CHANGED_SINCE", "DUPLICATE"]),
}


@pytest.mark.parametrize("case", CASES)
async def test_each_message_has_its_reason(lens, case):
    steps, reasons = CASES[case]
    log = session(*steps())
    await lens.add(log)
    assert await reasons_in_last_call(lens, log) == reasons


async def test_a_reason_costs_from_the_call_at_which_it_became_true(lens):
    log = session(read("one"), bash("a", "ls"), edit())
    log.prompt("Later.", after=900)
    log.call("Again.")
    await lens.add(log)
    size = (await lens.session(log, "toolCalls { nodes { resultTokens } }"))["toolCalls"]["nodes"][0]["resultTokens"]
    rows = (await lens.query("{ profile { redundancy { reason cost tokens } } }"))["profile"]["redundancy"]
    read_then_written = pytest.approx(size * (0.3 + 3.75) / 1e6)
    assert rows[2] == {"reason": "CHANGED_SINCE", "cost": read_then_written, "tokens": 2 * size}


async def test_reasons_outlast_the_text(lens):
    log = session(read("one"), read("one"), bash("red"), bash("green"), edit())
    await lens.add(log, metadata_only=True)
    reasons = ["CHANGED_SINCE", "DUPLICATE", "SUPERSEDED", None]
    assert await reasons_in_last_call(lens, log) == reasons
    await reanalyse(lens.store, [log.id])
    assert await reasons_in_last_call(lens, log) == reasons


async def test_a_size_that_could_not_be_measured_outlasts_the_text(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("word " * 250, tool("Bash", "ok", command="ls"), usage=usage(1000, 300))
    log.call("Done.", usage=usage(1700, 5))
    await lens.add(log, metadata_only=True)
    query = "{ profile { subjects { nodes { name tokens } } } }"
    before = await lens.query(query)
    await reanalyse(lens.store, [log.id])
    assert await lens.query(query) == before


async def test_only_the_same_lines_are_a_reread(lens):
    await lens.add(session(read("one", limit=50), read("two", offset=51, limit=50), read("one", limit=50)))
    [file] = (await lens.query("{ profile { subjects(kind: FILE) { nodes { readCount rereadCount } } } }"))["profile"][
        "subjects"
    ]["nodes"]
    assert file == {"readCount": 3, "rereadCount": 1}


async def test_a_compaction_says_what_went_and_what_was_read_again(lens):
    log = session(read("one", limit=50), bash("red"))
    log.compact("A summary.")
    log.prompt("Go on.")
    log.call("", read("one", limit=50), read("two", offset=51, limit=50))
    log.call("Done.")
    await lens.add(log)
    fields = """compactions { before { usage { prompt } } after { usage { prompt } } readAgainTokens readAgainCost
      subjects { nodes { name before after } } readAgain { resultTokens carryingCost } }"""
    [compaction] = (await lens.session(log, fields))["compactions"]
    subjects = {each["name"]: each for each in compaction["subjects"]["nodes"]}
    for side in ("before", "after"):
        assert sum(each[side] for each in subjects.values()) == compaction[side]["usage"]["prompt"]
    assert subjects["cart.py"]["after"] == subjects["summaries"]["before"] == 0
    assert compaction["readAgain"] == [
        {"resultTokens": compaction["readAgainTokens"], "carryingCost": compaction["readAgainCost"]}
    ]
    assert await reasons_in_last_call(lens, log) == [None, None]  # The first copy is gone, so this is no duplicate.


async def test_an_instruction_file_costs_by_heading(lens):
    said = "Intro.\n# Style\n" + "short words " * 100 + "\n```\n# no heading\n```\n## Tests\n" + "short words " * 300
    log = SessionLog()
    log.prompt("Go.")
    log.attach("instructions", f"Contents of /srv/shop/CLAUDE.md (project instructions):\n\n{said}")
    log.call("Done.")
    await lens.add(log)
    query = "{ profile { subjects(kind: INSTRUCTIONS) { nodes { cost sections { heading cost } } } } }"
    [file] = (await lens.query(query))["profile"]["subjects"]["nodes"]
    costs = {each["heading"]: each["cost"] for each in file["sections"]}
    assert list(costs) == ["Tests", "Style", ""]
    assert costs["Tests"] == pytest.approx(3 * costs["Style"], rel=0.1)
    assert sum(costs.values()) == pytest.approx(file["cost"])


@pytest.mark.parametrize(
    ("arguments", "lines"),
    [
        ({"file_path": "a"}, WHOLE_FILE),
        ({"file_path": "a", "offset": "10", "limit": 5}, (10, 14)),
        ({"file_path": "a", "start_line": 3, "end_line": 8}, (3, 8)),
        ({"command": "view", "path": "a", "view_range": [3, -1]}, (3, WHOLE_FILE[1])),
        ({"cmd": "nl -ba a | sed -n '20,40p'"}, (20, 40)),
        ({"command": ["bash", "-lc", "cat a"]}, WHOLE_FILE),
        ({"command": "tail -n 5 a"}, None),
        ({"file_path": "a", "offset": [1], "limit": 10**30}, WHOLE_FILE),
    ],
)
def test_the_lines_that_a_read_asks_for(arguments, lines):
    assert request_of(Action((Subject(SubjectKind.FILE, "a"),), Access.READ), arguments)[1] == lines


async def test_the_facts_that_explain_a_bill_agree_with_its_other_figures(lens):
    log = session(read("old"), edit(), tool("Bash", "word " * 90_000, command="make"))
    await lens.add(log)
    found = await lens.query("""{ breakdown(by: PROMPT_SIZE) { key totals { cost } } profile { totals { cost }
      kinds { kind cost } explanation { kind count cost share }
      callsOfSize(key: "100k-200k") { nodes { cost } } } }""")
    profile, bands = found["profile"], {each["key"]: each["totals"]["cost"] for each in found["breakdown"]}
    facts = {each["kind"]: each for each in profile["explanation"]}
    [output] = [each["cost"] for each in profile["kinds"] if each["kind"] == "OUTPUT"]
    assert (facts["PROMPTS"]["count"], facts["LONG_PROMPTS"]["count"]) == (4, 1)
    assert facts["PROMPTS"]["cost"] + output == pytest.approx(profile["totals"]["cost"])
    assert [facts["LONG_PROMPTS"]["cost"]] == [bands["100k-200k"]] == [*profile["callsOfSize"]["nodes"][0].values()]
    assert facts["LONG_PROMPTS"]["share"] == pytest.approx(bands["100k-200k"] / profile["totals"]["cost"])
