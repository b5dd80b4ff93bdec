"""The parts of a difference add up to it, and an unknown price never becomes a figure."""

import random
from datetime import timedelta
from functools import cache

import pytest

from tests.builders.claude_code import MODEL, SMALL_MODEL, START, SessionLog, agent, skill, tool
from turnlens.analysis.views.compare_steps import Likeness, Step, align

BILLS = """query($a: Selection!, $b: Selection!) { compare(a: $a, b: $b) {
  a { totals { cost usage { prompt } } } b { totals { cost usage { prompt } } }
  costChange costCertainty tokenChange ranksByTokens
  factors { factor a b costChange promptTokenChange }
  changes(first: 500) { nodes { name costA costB costChange tokenChange } }
} }"""
SESSIONS = """query($a: String!, $b: String!) { compareSessions(a: $a, b: $b) {
  sharedStartCount sharedStepCount onlyAStepCount onlyBStepCount
  steps(first: 500) { nodes { presence subjects depth a { argsPreview } b { argsPreview } } }
  files: uses(of: FILE) { nodes { name a { count cost } b { count cost } } }
  subagents: uses(of: SUBAGENT) { nodes { name a { count cost } b { count cost } } }
  texts { kind name outcome diff }
} }"""


def read(name):
    return tool("Read", f"The words of {name}. " * 100, file_path=name)


def reading(name, files, prompt="Read.", **options):
    log = SessionLog(name, **options)
    log.prompt(prompt)
    for file in files:
        log.call("", read(file))
    log.call("Done.")
    return log


def only(*logs):
    return {"filter": {"taskIds": [log.id for log in logs]}}


async def compare(lens, a, b):
    return (await lens.query(BILLS, a=a, b=b))["compare"]


async def sessions(lens, a, b):
    return (await lens.query(SESSIONS, a=a.id, b=b.id))["compareSessions"]


def causes(found):
    return {each["factor"] for each in found["factors"] if abs(each["costChange"]) > 1e-9}


async def test_subjects_and_factors_each_add_up_to_the_difference(lens):
    chance = random.Random(3)
    for number in range(6):
        log = SessionLog(f"s{number}", start=START + timedelta(hours=number))
        log.prompt("Go.")
        for _ in range(chance.randrange(2, 8)):
            log.wait(chance.choice([1, 1, 4000]))
            log.call("", read(f"{chance.randrange(9)}.py"), model=chance.choice([MODEL, MODEL, SMALL_MODEL]))
        await lens.add(log)
    middle = (START + timedelta(hours=3)).isoformat()
    before, after, nothing = {"period": {"until": middle}}, {"period": {"since": middle}}, {"model": "none"}
    for a, b in [(before, after), (nothing, after), (before, nothing), ({"model": SMALL_MODEL}, {})]:
        found = await compare(lens, a, b)
        first, second, changes = found["a"]["totals"], found["b"]["totals"], found["changes"]["nodes"]
        difference = (second["cost"] or 0) - (first["cost"] or 0)
        sizes = [each["costB"] - each["costA"] for each in changes]
        assert found["costChange"] == pytest.approx(difference) != 0
        assert sum(sizes) == pytest.approx(difference)
        assert sizes == sorted(sizes, key=abs, reverse=True)
        assert sum(each["tokenChange"] for each in changes) == found["tokenChange"]
        assert sum(each["costChange"] for each in found["factors"]) == pytest.approx(difference)
        prompts = second["usage"]["prompt"] - first["usage"]["prompt"]
        assert sum(each["promptTokenChange"] for each in found["factors"]) == pytest.approx(prompts)


async def test_a_change_with_one_cause_goes_to_that_factor(lens):
    one, two, cheap = reading("one", "ab"), reading("two", "ab"), reading("cheap", "ab", model=SMALL_MODEL)
    await lens.add(one, two, cheap)
    assert causes(await compare(lens, only(one), only(one, two))) == {"SESSIONS"}
    assert causes(await compare(lens, only(), only(one))) == {"SESSIONS"}
    assert causes(await compare(lens, only(cheap), only(one))) == {"TOKEN_PRICE"}


async def test_an_unknown_price_gives_no_change_in_cost(lens):
    priced, unpriced = reading("priced", "a"), reading("unpriced", "bc", model="house-model")
    await lens.add(priced, unpriced)
    for b in (only(unpriced), only(priced, unpriced)):
        found = await compare(lens, only(priced), b)
        assert (found["costCertainty"], found["ranksByTokens"]) == ("UNKNOWN", True)
        assert {each["costChange"] for each in (found, *found["factors"], *found["changes"]["nodes"])} == {None}
        assert found["factors"][3]["b"] is None
        assert [(each["costA"], each["costB"]) for each in found["changes"]["nodes"] if each["name"] == "b"] == [
            (0, None)
        ]
        assert found["tokenChange"] > 0


@pytest.mark.parametrize(
    ("since", "until", "zone", "expected"),
    [
        ("2026-03-01", "2026-04-01", "UTC", ("2026-02-01T00:00", "2026-03-01T00:00")),
        ("2026-01-01", "2026-04-01", "UTC", ("2025-10-01T00:00", "2026-01-01T00:00")),
        ("2026-03-10T10:07", "2026-03-10T11:00", "UTC", ("2026-03-10T09:14", "2026-03-10T10:07")),
        ("2026-03-30T00:00+02:00", "2026-04-06T00:00+02:00", "Europe/Paris", ("2026-03-22T23:00", "2026-03-29T22:00")),
    ],
)
async def test_the_previous_period_meets_the_period_without_overlap(lens, since, until, zone, expected):
    query = (
        "query($period: Period!, $zone: String!) { previousPeriod(period: $period, timeZone: $zone) { since until } }"
    )
    found = (await lens.query(query, period={"since": since, "until": until}, zone=zone))["previousPeriod"]
    assert (found["since"][:16], found["until"][:16]) == expected


async def test_a_period_with_no_start_has_no_previous_one(lens):
    assert await lens.error_code("{ previousPeriod(period: {}) { since } }") == "BAD_ARGUMENT"


async def test_steps_align_by_tool_and_subject_across_checkouts(lens):
    a, b = reading("a", "wxz"), reading("b", "wyzz", cwd="/srv/copy")
    await lens.add(a, b)
    found = await sessions(lens, a, b)
    steps = [(each["presence"], *each["subjects"]) for each in found["steps"]["nodes"]]
    assert steps[:3] == [("BOTH", "w"), ("ONLY_A", "x"), ("ONLY_B", "y")]
    assert [found[f"{name}Count"] for name in ("sharedStart", "sharedStep", "onlyAStep", "onlyBStep")] == [1, 2, 1, 2]
    counts = {each["name"]: (each["a"]["count"], each["b"]["count"]) for each in found["files"]["nodes"]}
    assert counts == {"w": (1, 1), "x": (1, 0), "y": (0, 1), "z": (1, 2)}


async def test_a_subagents_steps_follow_its_dispatch(lens):
    def helper(file):
        return agent("Look.", lambda own: (own.call("", read(file)), own.call("Seen.")), type="scout")

    a, b = SessionLog("a"), reading("b", "")
    a.prompt("Go.")
    a.call("", helper("x"), helper("y"))
    a.call("Done.")
    await lens.add(a, b)
    found = await sessions(lens, a, b)
    steps = [(each["depth"], *each["subjects"]) for each in found["steps"]["nodes"]]
    assert steps == [(0, "scout"), (1, "x"), (0, "scout"), (1, "y")]
    spent = (await lens.session(a, "rootExecution { subagentTotals { cost } }"))["rootExecution"]["subagentTotals"]
    assert found["subagents"]["nodes"] == [
        {"name": "scout", "a": {"count": 2, "cost": pytest.approx(spent["cost"])}, "b": {"count": 0, "cost": 0}}
    ]


@pytest.mark.parametrize("metadata_only", [False, True])
async def test_texts_are_compared_only_where_they_are_kept(lens, metadata_only):
    logs = [SessionLog("a"), SessionLog("b")]
    for log, body in zip(logs, ["Read first.", "Test first."], strict=True):
        log.prompt("Fix it.")
        log.call("", skill("fix", body))
        log.call("Done.")
    await lens.add(*logs, metadata_only=metadata_only)
    prompt, body, system = (await sessions(lens, *logs))["texts"]
    assert (system["kind"], system["outcome"]) == ("SYSTEM_PROMPT", "UNKNOWN")
    if metadata_only:
        assert {(each["outcome"], each["diff"]) for each in (prompt, body)} == {("UNKNOWN", None)}
    else:
        assert (prompt["outcome"], body["outcome"], body["name"]) == ("SAME", "CHANGED", "fix")
        assert "-Read first.\n+Test first." in body["diff"]


async def test_long_runs_of_repeated_steps_still_align(lens):
    files = "xy" * 110
    a, b = reading("a", f"p{files}q"), reading("b", f"r{files}s")
    await lens.add(a, b)
    assert (await sessions(lens, a, b))["sharedStepCount"] == len(files)


@cache
def most_pairs(a, b):
    if not a or not b:
        return 0
    return 1 + most_pairs(a[1:], b[1:]) if a[0] == b[0] else max(most_pairs(a[1:], b), most_pairs(a, b[1:]))


def test_an_alignment_keeps_every_step_and_has_the_most_pairs():
    chance = random.Random(1)
    for _ in range(300):
        words = ["".join(chance.choices("wxyz", k=chance.randrange(15))) for _ in "ab"]
        a, b = ([Step(no + 1, no, Likeness(name, (), 0)) for no, name in enumerate(word)] for word in words)
        aligned = align(a, b)
        assert ([each.a for each in aligned if each.a], [each.b for each in aligned if each.b]) == (a, b)
        pairs = [each for each in aligned if each.a and each.b]
        assert all(each.a.likeness == each.b.likeness for each in pairs)
        assert len(pairs) == most_pairs(*words)
