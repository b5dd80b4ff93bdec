"""What the Usage page draws adds up: the steps of a timeline, and the sessions behind a row."""

from datetime import timedelta

import pytest

from tests.builders.claude_code import SMALL_MODEL, SessionLog, agent, skill, tool

PERIOD = '{since: "2026-03-03T00:00:00Z"}'


def two_days(name, cwd, instructions=100):
    log = SessionLog(name, cwd=cwd, capture=True)
    log.prompt("Go.")
    log.attach("instructions", f"Contents of {cwd}/CLAUDE.md (project instructions):\n\n{'Be brief. ' * instructions}")
    for _ in range(2):
        log.call("", tool("Read", "line\n" * 90, file_path="a.py"), tool("mcp__db__ask"), skill("audit", "Check it."))
        log.call("", agent("Look.", lambda helper: helper.call("Seen."), type="scout"))
        log.call("Done.", model=SMALL_MODEL)
        log.prompt("Again.", after=86_400)
    return log


@pytest.mark.parametrize("by", ["KIND", "MODEL", "REPOSITORY"])
async def test_the_layers_and_steps_of_a_timeline_add_up_to_the_bill(lens, by):
    for number in range(9):
        await lens.add(two_days(f"s{number}", f"/srv/r{number}"))
    found = await lens.query(f"""{{ breakdown(by: DAY) {{ key totals {{ cost }} }} profile {{ timeline(by: {by}) {{
      every undatedTokens layers {{ keyCount share }} steps {{ start layerCosts }} }} }} }}""")

    timeline = found["profile"]["timeline"]
    days = {row["key"]: row["totals"]["cost"] for row in found["breakdown"] if row["totals"]["cost"]}
    assert {step["start"]: sum(step["layerCosts"]) for step in timeline["steps"]} == pytest.approx(days)
    assert sum(layer["share"] for layer in timeline["layers"]) == pytest.approx(1)
    assert (timeline["every"], timeline["undatedTokens"]) == ("DAY", 0)
    assert timeline["layers"][-1]["keyCount"] == (2 if by == "REPOSITORY" else 1)


@pytest.mark.parametrize("by", ["DAY", "WEEK", "MODEL", "REPOSITORY", "SOURCE", "USER", "SUBAGENT_TYPE"])
async def test_the_sessions_of_a_group_add_up_to_it_within_the_period(lens, by):
    for name in ("shop", "blog"):
        await lens.add(two_days(name, f"/srv/{name}"))
    groups = await lens.query(f"{{ breakdown(by: {by}, period: {PERIOD}) {{ key sessionCount totals {{ cost }} }} }}")

    assert groups["breakdown"]
    for group in groups["breakdown"]:
        key = "null" if group["key"] is None else f'"{group["key"]}"'
        found = await lens.query(f"""{{ profile(period: {PERIOD}) {{ sessionsOfGroup(by: {by}, key: {key}) {{
          cost sessions {{ nodes {{ cost }} }} }} }} }}""")
        costs = [each["cost"] or 0 for each in found["profile"]["sessionsOfGroup"]["sessions"]["nodes"]]
        assert (len(costs), sum(costs)) == (group["sessionCount"], pytest.approx(group["totals"]["cost"] or 0))


@pytest.mark.parametrize(
    ("stats", "of", "name"),
    [("toolStats", "TOOL", "Read"), ("mcpServerStats", "MCP_SERVER", "db"), ("skillStats", "SKILL", "audit")],
)
async def test_the_sessions_of_a_tool_or_skill_add_up_to_its_carrying_cost(lens, stats, of, name):
    for each in ("shop", "blog"):
        await lens.add(two_days(each, f"/srv/{each}"))
    found = await lens.query(f"""{{ rows: {stats}(period: {PERIOD}) {{ name carryingCost }} profile(period: {PERIOD}) {{
      sessionsOfUse(of: {of}, name: "{name}") {{ cost count sessions {{ nodes {{ share }} }} }} }} }}""")

    [row], used = [each for each in found["rows"] if each["name"] == name], found["profile"]["sessionsOfUse"]
    assert (used["cost"], used["count"]) == (pytest.approx(row["carryingCost"]), 2)
    assert [each["share"] for each in used["sessions"]["nodes"]] == pytest.approx([0.5, 0.5], abs=0.05)


async def test_grown_instructions_show_as_a_step_in_start_up(lens):
    await lens.add(two_days("before", "/srv/shop"))
    later = SessionLog("after", cwd="/srv/shop", capture=True)
    later.prompt("Go.", after=timedelta(days=3).total_seconds())
    later.attach("instructions", f"Contents of /srv/shop/CLAUDE.md (project instructions):\n\n{'Be brief. ' * 1100}")
    later.call("Done.")
    await lens.add(later)
    found = await lens.query("{ profile { startups { repository steps { day tokens change parts { tokens } } } } }")

    [history] = found["profile"]["startups"]
    before, after = history["steps"]
    assert (history["repository"], before["change"], after["day"]) == ("/srv/shop", None, "2026-03-05")
    assert after["change"] == pytest.approx(10_000 / 3.2, rel=0.1)  # The builder's tokenizer.
    assert sum(part["tokens"] for part in after["parts"]) == after["tokens"]
