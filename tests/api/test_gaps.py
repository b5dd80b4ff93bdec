"""A total that a source knows to be short is never exact, and never passes a gate."""

import string

import pytest

from tests.builders import atif, codex, gemini, opencode
from tests.builders.claude_code import SessionLog, agent
from turnlens.reports.gate import judge
from turnlens.sources.claude_code import ADAPTER
from turnlens.transcript import Problem
from turnlens.wording import GAPS, WARNINGS

TOTALS = """cost modelCallCount hasGaps missingTraceCount noUsageCallCount unpricedCallCount estimatedCallCount
  estimatedCost estimatedOutputTokens usage { total output } certainty { cost tokens calls }"""
LIMITS = {"cost": 100, "tokens": 10**9, "calls": 1000}


def conversation(**settings):
    log = SessionLog(**settings)
    log.prompt("Go.")
    log.call("Asking.", agent("Look.", lambda helper: helper.call("Seen.")))
    log.call("Done.")
    return log


async def standing(lens):
    """The store's certainties, and the gate's verdicts."""
    totals = (await lens.query(f"{{ stats {{ {TOTALS} }} }}"))["stats"]
    return set(totals["certainty"].values()), {row["verdict"] for row in judge(LIMITS, totals, False)}


SHORT, WHOLE = ({"AT_LEAST"}, {"CANNOT_CHECK"}), ({"EXACT"}, {"WITHIN"})


async def test_every_warning_is_a_gap_for_both_the_totals_and_the_gate_or_for_neither(lens, monkeypatch):
    log, read = conversation(), ADAPTER.read
    for template, sentence in WARNINGS.items():
        parameters = {name: 1 for _, name, _, _ in string.Formatter().parse(sentence) if name}

        def read_with_warning(session, template=template, parameters=parameters):
            transcript = read(session)
            transcript.warnings.append(Problem.of(template, **parameters))
            return transcript

        monkeypatch.setattr(ADAPTER, "read", read_with_warning)
        await lens.add(log, force=True)
        assert await standing(lens) == (SHORT if template in GAPS else WHOLE), template


def compressed_chat(folder):
    chat = gemini.Chat()
    chat.user("Go.")
    chat.answer("Done.")
    chat.compress("A summary.")
    chat.write(folder)


def damaged_call(folder):
    file = conversation().write(folder)
    *lines, last = file.read_bytes().splitlines(keepends=True)
    file.write_bytes(b"".join([*lines, last[:50], b"\n"]))


def missing_continuation(folder):
    atif.Trajectory(continued_trajectory_ref="more.json").user().agent().write(folder)


def subagent_alone(folder):
    codex.example()[1].write(folder)


def database_without_its_log(folder):
    session = opencode.Session("ses_main")
    session.user("go")
    session.assistant("done")
    folder.mkdir()
    opencode.write_database(folder / "opencode.db", [session])


@pytest.mark.parametrize(
    "write", [compressed_chat, damaged_call, missing_continuation, subagent_alone, database_without_its_log]
)
async def test_a_log_with_a_gap_is_short_in_every_part(lens, write):
    write(lens.logs)
    await lens.import_paths(lens.logs)
    assert await standing(lens) == SHORT
    found = await lens.query("""{ breakdown(by: MODEL) { totals { hasGaps } }
      sessions { nodes { totals { hasGaps } executions { subtreeTotals { hasGaps } } } } }""")
    assert "False" not in str(found)


async def test_a_compaction_whose_call_is_not_logged_is_a_gap(lens):
    log = conversation()
    log.compact("A summary.")
    await lens.add(log)
    assert await standing(lens) == SHORT


async def test_a_gap_outlasts_its_file(lens):
    log = conversation()
    log.write(lens.logs)
    [trace] = lens.logs.rglob("agent-*.jsonl")
    trace.write_bytes(trace.read_bytes() + b"a damaged call\n")
    await lens.import_paths(lens.logs)
    log.prompt("More.")
    log.write(lens.logs)
    trace.unlink()
    assert (await lens.import_paths(lens.logs)).imported_count == 1
    assert await standing(lens) == SHORT


async def test_a_gap_in_a_part_that_came_by_itself_stays(lens, tmp_path):
    main, scout = codex.example()
    file = scout.write(tmp_path / "first")
    file.write_bytes(file.read_bytes()[:-30])
    await lens.import_paths(file)
    await lens.import_paths(main.write(tmp_path / "second"))
    assert await standing(lens) == SHORT


@pytest.mark.parametrize(
    ("model", "usage", "source"),
    [
        ("anthropic.claude-sonnet-4-5-20250929-v1:0", {}, "ASSUMED"),
        ("us.anthropic.claude-sonnet-4-5-20250929-v1:0", {}, "LIST"),
        ("global.anthropic.claude-sonnet-4-5-20250929-v1:0", {}, "LIST"),
        ("claude-sonnet-4-5", {"service_tier": "priority"}, "ASSUMED"),
        ("claude-sonnet-4-5", {"speed": "fast"}, "ASSUMED"),
        ("claude-sonnet-4-5", {"service_tier": "batch", "speed": "standard"}, "LIST"),
    ],
)
async def test_an_assumed_price_is_an_estimate(lens, model, usage, source):
    log = SessionLog(model=model)
    log.prompt("Go.")
    log.call("Done.")
    log.records[-1]["message"]["usage"] |= usage
    await lens.add(log)
    certainty = {"cost": "ESTIMATED" if source == "ASSUMED" else "EXACT"}
    assert await lens.calls(log, "priceSource certainty { cost }") == [{"priceSource": source, "certainty": certainty}]
    assert (await lens.query("{ stats { certainty { cost } } }"))["stats"]["certainty"] == certainty
