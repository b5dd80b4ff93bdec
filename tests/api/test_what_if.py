"""A replay gives what the same work costs when it is really done under the change."""

import random

import pytest

from tests.builders.claude_code import BYTES_PER_TOKEN, MODEL, SMALL_MODEL, START, SessionLog, agent, tool, usage
from turnlens import limits
from turnlens.api import budget

WHAT_IF = """query($selection: Selection! = {}, $changes: Changes!) { whatIf(selection: $selection, changes: $changes) {
  billed cost low high difference addedCompactionCount notReplayedShare changes description { message }
  assumptions { template } notReplayed { reason { template } callCount cost } settings { source setting }
  sessions { nodes { session { taskId } difference } } prompts { real replayed } } }"""
OPUS = "claude-opus-4-6"


async def what_if(lens, selection=None, **changes):
    return (await lens.query(WHAT_IF, selection=selection or {}, changes=changes))["whatIf"]


def only(log):
    return {"filter": {"taskIds": [log.id]}}


async def replayed_and_rerun(lens, first, rerun, **changes):
    await lens.add(first, rerun)
    return await what_if(lens, only(first), **changes), (await what_if(lens, only(rerun)))["billed"]


def work(name, *, cache_seconds=300, model=MODEL, pauses=(5, 600, 20, 4000), words=2000):
    log = SessionLog(name, model=model)
    log.cache_seconds = cache_seconds
    for step, pause in enumerate(pauses):
        log.prompt("Go on.", after=pause)
        log.call("", tool("Bash", f"line{step} " * words, command="make test"))
        log.call("Done.")
    return log


def templates(notes):
    return [each["template"] for each in notes]


@pytest.mark.parametrize(("before", "after", "lifetime"), [(300, 3600, "ONE_HOUR"), (3600, 300, "FIVE_MINUTES")])
async def test_another_lifetime_costs_what_a_rerun_does(lens, before, after, lifetime):
    first, rerun = work("first", cache_seconds=before), work("rerun", cache_seconds=after)
    result, truth = await replayed_and_rerun(lens, first, rerun, cacheLifetime=lifetime)
    assert result["cost"] == pytest.approx(truth) != result["billed"]
    assert result["low"] <= result["cost"] <= result["high"] and result["low"] < result["high"]
    assert (await what_if(lens, only(rerun), cacheLifetime=lifetime))["difference"] == 0


async def test_a_miss_with_another_cause_stays_a_miss(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("One.", usage=usage(0, 10, 0, 50_000))
    log.prompt("Again.", after=30)
    log.call("Two.", usage=usage(0, 10, 0, 50_020))
    await lens.add(log)
    assert (await what_if(lens, cacheLifetime="ONE_HOUR"))["difference"] == pytest.approx(100_020 * (6 - 3.75) / 1e6)


async def test_another_model_costs_what_a_rerun_does(lens):
    result, truth = await replayed_and_rerun(lens, work("first"), work("rerun", model=OPUS), models=[{"to": OPUS}])
    assert result["cost"] == pytest.approx(truth) == result["low"] == result["high"]
    assert result["settings"] == [{"source": "CLAUDE_JSONL", "setting": f"--model {OPUS}"}]


@pytest.mark.parametrize(("said", "least", "most"), [("some words ", 1.29, 1.31), ("这是一些中文", 1, 1.03)])
async def test_a_newer_tokenizer_counts_more_except_for_chinese(lens, said, least, most):
    log = SessionLog(model=OPUS)
    log.prompt(said * 3000)
    log.call(said)
    await lens.add(log)
    result = await what_if(lens, models=[{"to": "claude-opus-4-7"}])
    assert least <= result["cost"] / result["billed"] <= most
    assert result["low"] == pytest.approx(result["billed"])


async def test_a_subagent_on_another_model_writes_what_its_parent_had_cached(lens):
    def run(child):
        child.call("Found.", usage=usage(0, 0, 10_000, 2_000))

    log = SessionLog(model=OPUS)
    log.prompt("Go.")
    for kind, pause in (("Explore", 0), ("Explore", 10), ("Plan", 900)):
        log.wait(pause)
        log.call("", agent("Look.", run, type=kind, model=OPUS))
    await lens.add(log)
    billed, cold, warm = 10_000 * 0.5 + 2_000 * 6.25, 12_000 * 1.25, 10_000 * 0.1 + 2_000 * 1.25
    every = await what_if(lens, models=[{"to": SMALL_MODEL, "subagentsOnly": True}])
    assert every["difference"] == pytest.approx((cold + warm + cold - 3 * billed) / 1e6)
    one_type = await what_if(lens, models=[{"to": SMALL_MODEL, "subagentType": "Plan"}])
    assert one_type["difference"] == pytest.approx((cold - billed) / 1e6)


@pytest.mark.parametrize("to", ["claude-opus-4-5", "claude-opus-4-5-20251101"])
async def test_any_name_of_a_model_undoes_a_switch_away_from_it(lens, to):
    def switching(name, second_model):
        log = work(name, model="claude-opus-4-5-20251101", pauses=[5], words=20_000)
        log.model = second_model
        log.prompt("More.")
        log.call("Done.")
        return log

    first, rerun = switching("first", MODEL), switching("rerun", "claude-opus-4-5-20251101")
    result, truth = await replayed_and_rerun(lens, first, rerun, models=[{"to": to}])
    assert result["cost"] == pytest.approx(truth, rel=0.01)


@pytest.mark.parametrize("to", ["claude-haiku-4-5", SMALL_MODEL])
async def test_any_name_of_a_model_finds_what_another_subagent_cached_on_it(lens, to):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", agent("Look.", lambda child: child.call("Found.", usage=usage(0, 0, 0, 20_000)), type="Explore"))
    planning = agent("Plan.", lambda child: child.call("Done.", usage=usage(0, 0, 20_000)), type="Plan", model=MODEL)
    log.call("", planning)
    await lens.add(log)
    result = await what_if(lens, models=[{"to": to, "subagentType": "Plan"}])
    assert result["difference"] == pytest.approx(20_000 * (0.1 - 0.3) / 1e6)


def one_call(name, used, **options):
    log = SessionLog(name, **options)
    log.prompt("Go.")
    log.call("Done.", usage=used)
    return log


@pytest.mark.parametrize(("hour", "cost"), [(9, 0.02969), (20, 0.0073)])
async def test_another_model_has_the_price_of_the_call_s_time_of_day(lens, hour, cost):
    used, start, model = usage(50_000, 1000), START.replace(hour=hour), "deepseek-reasoner"
    first, rerun = one_call("first", used, start=start), one_call("rerun", used, start=start, model=model)
    result, truth = await replayed_and_rerun(lens, first, rerun, models=[{"to": model}])
    assert result["cost"] == pytest.approx(truth) == pytest.approx(cost, rel=0.01)


async def test_a_call_that_wrote_for_both_lifetimes_keeps_its_shares(lens):
    await lens.add(one_call("mixed", usage(0, 0, 0, 100_000, 10_000)))
    assert (await what_if(lens, cacheLifetime="ONE_HOUR"))["cost"] == pytest.approx(0.6)
    assert (await what_if(lens, cacheLifetime="FIVE_MINUTES"))["cost"] == pytest.approx(0.375)
    assert (await what_if(lens, models=[{"to": SMALL_MODEL}]))["cost"] == pytest.approx(0.09 * 1.25 + 0.01 * 2)


@pytest.mark.parametrize(("part", "is_unmatched"), [("sonnet-4-5", False), ("sonnet-4.5", True)])
async def test_it_says_when_no_model_has_the_name_to_replace(lens, part, is_unmatched):
    await lens.add(work("first"))
    result = await what_if(lens, models=[{"to": OPUS, "only": part}])
    assert ("replay.unmatched" in templates(result["assumptions"])) == is_unmatched == (result["difference"] == 0)


async def test_a_subject_of_another_repository_changes_nothing_here(lens):
    await lens.add(work("first"))
    caps, elsewhere = [{"tokens": 1000}], {"kind": "STARTUP", "name": "not logged", "scale": 0, "repository": "other"}
    capped = await what_if(lens, caps=caps)
    assert (await what_if(lens, caps=caps, subjects=[elsewhere]))["cost"] == capped["cost"] < capped["billed"]


async def test_a_compaction_for_a_smaller_window_also_shortens_calls_on_other_models(lens):
    log = work("first", model=OPUS, pauses=[5] * 6, words=30_000)
    log.model = "claude-sonnet-4-6"
    log.prompt("More.")
    log.call("Done.")
    await lens.add(log)
    result = await what_if(lens, only(log), models=[{"to": SMALL_MODEL, "only": "opus"}])
    real, replayed = result["prompts"]["real"], result["prompts"]["replayed"]
    assert result["addedCompactionCount"]
    assert real[-1] - replayed[-1] == real[-2] - replayed[-2] > 0


async def test_a_cap_costs_what_shorter_results_do(lens):
    first, rerun = work("first", words=4000), work("rerun", words=1000)
    await lens.add(rerun)
    size = (await lens.session(rerun, "toolCalls { nodes { resultTokens } }"))["toolCalls"]["nodes"][0]["resultTokens"]
    for name in (None, "Bash", "make test"):
        result, truth = await replayed_and_rerun(lens, first, rerun, caps=[{"tokens": size, "of": name}])
        assert result["cost"] == pytest.approx(truth, rel=0.005)
    assert (await what_if(lens, only(first), caps=[{"tokens": size, "of": "Read"}]))["difference"] == 0


async def test_a_smaller_prompt_falls_below_a_tier(lens):
    first, rerun = work("first", pauses=[5], words=120_000), work("rerun", pauses=[5], words=60_000)
    halved = [{"kind": "COMMAND", "name": "make test", "scale": 0.5}]
    result, truth = await replayed_and_rerun(lens, first, rerun, subjects=halved)
    assert result["cost"] == pytest.approx(truth, rel=0.002) and truth < 0.3 * result["billed"]


async def test_a_compaction_pays_for_its_summary_and_shortens_every_later_prompt(lens):
    log = SessionLog(model=OPUS)
    log.prompt("Go.")
    for read, write in ((0, 20_000), (20_000, 30_000), (50_000, 20_000), (70_000, 5_000)):
        log.call("", tool("Bash", command="ls"), usage=usage(0, 0, read, write))
    await lens.add(log)
    startup = (await lens.query("{ stats { startupTokens } }"))["stats"]["startupTokens"] // 4
    result = await what_if(lens, compactAt=60_000, summaryTokens=1_000)
    assert result["prompts"]["replayed"] == [20_000, 50_000, startup + 21_000, startup + 26_000]
    summary = 50_000 * 0.5 + 20_000 * 5 + 1_000 * 25
    later = startup * 0.5 + 21_000 * 6.25 + (startup + 21_000) * 0.5
    assert result["difference"] == pytest.approx((summary + later - 120_000 * 0.5 - 20_000 * 6.25) / 1e6)
    assert result["addedCompactionCount"] == 1 and result["high"] > result["cost"]


@pytest.mark.parametrize(("point", "has_no_room"), [(100, True), (20_000, False)])
async def test_it_says_when_a_compaction_cannot_get_below_the_point(lens, point, has_no_room):
    await lens.add(work("first", pauses=[5] * 12))
    result = await what_if(lens, compactAt=point, summaryTokens=300)
    assert result["addedCompactionCount"]
    assert ("replay.no_room" in templates(result["assumptions"])) == has_no_room


async def test_the_stores_own_compactions_give_the_size_of_a_summary(lens):
    compacted = work("compacted", pauses=[5, 5], words=9000)
    compacted.compact("summary " * 3000)
    compacted.prompt("Go on.")
    compacted.call("Done.")
    long = work("long", pauses=[5] * 12)
    await lens.add(compacted, long)
    query = (
        "query($s: Selection!) { whatIf(selection: $s, changes: {compactAt: 40000}) { assumptions { parameters } } }"
    )
    said = (await lens.query(query, s=only(long)))["whatIf"]["assumptions"][-1]["parameters"]
    added = sum(int(said[name].replace(",", "")) for name in ("summary", "returned"))
    assert said["count"] == 1 and added == pytest.approx(len("summary " * 3000) / BYTES_PER_TOKEN, rel=0.05)


async def test_it_says_what_it_could_not_replay(lens):
    await lens.add(work("claude"), work("other", model="gpt-5.4"), work("unlisted", model="house-model"))
    result = await what_if(lens, cacheLifetime="ONE_HOUR")
    other = (await lens.query('{ stats(model: "gpt-5.4") { cost } }'))["stats"]["cost"]
    reasons = {each["reason"]["template"]: (each["callCount"], each["cost"]) for each in result["notReplayed"]}
    assert reasons == {"skipped.no_lifetimes": (8, pytest.approx(other)), "skipped.unpriced": (8, None)}
    assert result["notReplayedShare"] == pytest.approx(other / result["billed"])
    assert (await what_if(lens, {"model": "house-model"}, compactAt=9000))["cost"] is None
    typo = await what_if(lens, subjects=[{"kind": "FILE", "name": "typo", "scale": 0}])
    assert "replay.unmatched" in templates(typo["assumptions"])


@pytest.mark.parametrize(
    "changes",
    [
        {"models": [{"to": "no-such-model"}]},
        {"compactAt": 0},
        {"caps": [{"tokens": -1}]},
        {"subjects": [{"kind": "FILE", "name": "a", "scale": -1}]},
    ],
)
async def test_an_impossible_change_is_refused(lens, changes):
    assert await lens.error_code(WHAT_IF, changes=changes) == "BAD_ARGUMENT"


async def test_a_replay_counts_against_the_budget(lens, monkeypatch):
    await lens.add(work("one"))
    assert limits.MAX_REQUEST_REPLAYED_CALLS > 8
    monkeypatch.setattr(budget, "MAX_REQUEST_REPLAYED_CALLS", 12)
    twice = (
        "{ a: whatIf(selection: {}, changes: {}) { cost } b: whatIf(selection: {}, changes: {compactAt: 9}) { cost } }"
    )
    assert (await what_if(lens))["cost"]
    assert await lens.error_code(twice) == "LIMIT_EXCEEDED"


async def test_each_standard_change_can_be_asked_for_again(lens):
    log = work("one", pauses=[5, 600] * 6, words=6000, model=OPUS)
    log.call("", tool("mcp__tracker__get_issue", "text " * 500))
    log.call("Done.")
    await lens.add(log)
    rows = (await lens.query("{ standardWhatIfs(selection: {}) { changes cost difference } }"))["standardWhatIfs"]
    sizes = [abs(row["difference"]) for row in rows]
    assert sizes == sorted(sizes, reverse=True)
    assert {name for row in rows for name in row["changes"]} == {
        "cacheLifetime",
        "compactAt",
        "models",
        "caps",
        "subjects",
    }
    for row in rows:
        assert (await what_if(lens, **row["changes"]))["cost"] == row["cost"]


def any_session(seed, name):
    chance = random.Random(f"{seed} {name}")
    log = SessionLog(name, model=OPUS, capture=chance.random() < 0.5)
    log.cache_seconds = chance.choice([300, 3600])

    def step(who):
        file = f"/srv/shop/{chance.choice('abc')}.py"
        made = [
            tool("Read", "text " * chance.randrange(1, 4000), file_path=file),
            tool("Bash", "ok " * 90, command="ls"),
        ]
        who.call("So.", *chance.sample(made, chance.randint(1, 2)), thinking=chance.choice([None, "hm " * 200]))

    def run(child):
        step(child)
        child.call("Found.")

    for _ in range(10):
        log.prompt("Go on.", after=chance.choice([5, 400, 2000, 5000]))
        step(log)
        if chance.random() < 0.3:
            log.call("", agent("Look.", run))
        log.call("Done.")
        if chance.random() < 0.15:
            log.compact("summary " * 300)
    return log


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("metadata_only", [False, True])
async def test_a_replay_agrees_with_the_bill_and_with_itself(lens, seed, metadata_only):
    first, second = any_session(seed, "first"), any_session(seed, "second")
    fork = first.fork("fork")
    fork.prompt("Go on.")
    fork.call("Done.")
    await lens.add(first, second, fork, metadata_only=metadata_only)
    profile = (await lens.query("{ profile { totals { cost } subjects { nodes { kind name cost } } } }"))["profile"]
    unchanged = await what_if(lens)
    assert unchanged["billed"] == unchanged["cost"] == unchanged["low"] == profile["totals"]["cost"]

    for subject in profile["subjects"]["nodes"]:
        removed = await what_if(lens, subjects=[{"kind": subject["kind"], "name": subject["name"], "scale": 0}])
        assert removed["difference"] == pytest.approx(-subject["cost"], abs=1e-9), subject

    changes = {"cacheLifetime": "ONE_HOUR", "compactAt": 6_000, "summaryTokens": 300, "caps": [{"tokens": 2500}]}
    changes["models"] = [{"to": "claude-sonnet-5-5", "subagentsOnly": True}]
    whole, middle = await what_if(lens, **changes), "2026-03-02T10:37:11Z"
    assert whole["addedCompactionCount"] and whole["low"] < whole["high"]
    assert whole["low"] <= whole["cost"] <= whole["high"]
    assert sum(each["difference"] for each in whole["sessions"]["nodes"]) == pytest.approx(whole["difference"])
    for parts in (
        [only(log) for log in (first, second, fork)],
        [{"period": {"until": middle}}, {"period": {"since": middle}}],
        [{"model": OPUS}, {"model": SMALL_MODEL}],
    ):
        costs = [(await what_if(lens, part, **changes))["cost"] or 0 for part in parts]
        assert sum(costs) == pytest.approx(whole["cost"])
