"""Every dollar has one subject, and every figure leads to parts that add up to it."""

import random
from datetime import timedelta

import pytest

from tests.builders.claude_code import MODEL, SMALL_MODEL, START, SessionLog, agent, skill, tool
from tests.builders.codex import Rollout, spend
from tests.support.processes import run

FIGURES = "kind name repository cost tokens useCount readCount rereadCount editCount sessionCount unusedCost"
PROFILE = """query($filter: SessionFilter, $period: Period, $model: String) {
  stats(filter: $filter, period: $period, model: $model) { cost usage { total } toolCallCount }
  profile(filter: $filter, period: $period, model: $model) {
    totals { cost } kinds { cost tokens }
    subjects(first: 500) { nodes { kind cost tokens useCount sessionCount
      trend(timeZone: "Asia/Kolkata") { cost tokens } sessions { totalCount nodes { cost tokens } } } }
    top: subjects(first: 4) { nodes { sessions { nodes { cost tokens items(first: 500) { nodes { cost tokens } } } } } }
} }"""


def code(lines, name="total"):
    return "".join(f"def {name}_{number}(items):\n    return sum(items) + {number}\n" for number in range(lines))


async def subjects(lens, arguments=""):
    found = (await lens.query(f"{{ profile {{ subjects(first: 500 {arguments}) {{ nodes {{ {FIGURES} }} }} }} }}"))[
        "profile"
    ]
    return {(each["kind"], each["name"]): each for each in found["subjects"]["nodes"]}


async def test_a_file_is_charged_for_its_arguments_as_well_as_its_results(lens):
    log = SessionLog()
    log.prompt("Write it.")
    log.call("", tool("Write", "Created.", file_path="/srv/shop/cart.py", content=code(1000)))
    for _ in range(2):
        log.call(
            "", tool("Read", code(10), file_path="/srv/shop/cart.py"), tool("Bash", "ok", command="cd x && git log -3")
        )
    log.call("Done.")
    await lens.add(log)

    found = await subjects(lens)
    cart = found["FILE", "cart.py"]
    assert [cart[name] for name in ("useCount", "readCount", "rereadCount", "editCount")] == [3, 2, 1, 1]
    written = len(code(1000)) / 3.2  # The builder's tokenizer.
    assert cart["cost"] == pytest.approx(written * (3.75 + 2 * 0.3) / 1e6, rel=0.1)
    assert (cart["repository"], found["COMMAND", "git log"]["useCount"]) == ("/srv/shop", 2)


async def test_worktrees_share_their_files_and_two_repositories_do_not(lens):
    for folder in ("/srv/shop", "/srv/shop/.claude/worktrees/fix", "/srv/blog"):
        log = SessionLog(folder, cwd=folder)
        log.prompt("Read it.")
        log.call("", tool("Read", code(20), file_path=f"{folder}/README.md"), tool("Read", "x", file_path="/etc/hosts"))
        log.call("Done.")
        await lens.add(log)
    found = await lens.query("{ profile { subjects(kind: FILE) { nodes { name repository sessionCount } } } }")
    assert sorted(map(list, map(dict.values, found["profile"]["subjects"]["nodes"])), key=str) == [
        ["/etc/hosts", None, 3],
        ["README.md", "/srv/blog", 1],
        ["README.md", "/srv/shop", 2],
    ]


async def test_instructions_and_unused_offers_are_named_in_start_up(lens):
    log = SessionLog(capture=True)
    log.prompt("Go.")
    log.attach("instructions", f"Contents of /srv/shop/CLAUDE.md (project instructions):\n\n{'Be brief. ' * 300}")
    log.attach("skill_listing", "- audit: Check the prices.\n- notes: Write the notes.")
    log.call("", skill("audit", "Check it."), tool("Bash", command="ls"))
    log.call("Done.")
    await lens.add(log)

    found = await subjects(lens)
    startup = (await lens.query("{ profile { startupCost } }"))["profile"]["startupCost"]
    overlapping = [
        each["cost"] for (kind, _), each in found.items() if kind in ("STARTUP", "INSTRUCTIONS", "MCP_SERVER")
    ]
    assert found["INSTRUCTIONS", "CLAUDE.md"]["cost"] > startup / 2
    assert startup == pytest.approx(sum(overlapping))
    unused = {name for _, name in await subjects(lens, "unused: true")}
    assert unused == {
        "tracker",
        "skill listing: notes",
        *(f"tool schema: {name}" for name in ("Agent", "Edit", "Read")),
    }


async def subjects_with_inferred_cost(lens, rollout):
    await lens.import_paths(rollout.write(lens.logs))
    listed = (await lens.query("{ profile { subjects { nodes { kind name inferredCost } } } }"))["profile"]["subjects"]
    return {each["name"] for each in listed["nodes"] if each["inferredCost"] and each["kind"] != "STARTUP"}


async def test_what_a_providers_web_search_read_is_not_charged_to_the_prompt_before_it(lens):
    rollout = Rollout()
    rollout.prompt("Go.")
    rollout.answer("Done.", spend(10_000))
    rollout.prompt("Look it up.")
    rollout.item("web_search_call", action={"type": "search", "query": "tax rates"})
    rollout.answer("Found.", spend(30_000))
    rollout.prompt("Thanks.")
    rollout.answer("Done.", spend(10_060))
    assert await subjects_with_inferred_cost(lens, rollout) <= {"unexplained"}


async def test_a_call_that_asks_a_tool_to_search_is_measured_like_any_other(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Bash", "ok", command="make"))
    log.unlogged_tokens += 5000
    log.call("", tool("WebSearch", "Found.", query="tax rates"))
    log.records[-1]["toolUseResult"] = {"searchCount": 1}
    log.call("Done.")
    await lens.add(log)
    listed = (await lens.query("{ profile { subjects { nodes { kind name addedTokens } } } }"))["profile"]["subjects"]
    assert "FEES" in {each["kind"] for each in listed["nodes"]}
    added = {each["name"]: each["addedTokens"] for each in listed["nodes"]}
    assert added["make"] == pytest.approx(5000, rel=0.02)


async def test_a_compaction_with_no_logged_summary_charges_nothing_to_what_it_kept(lens):
    rollout = Rollout()
    rollout.prompt("Go.")
    rollout.answer("Reading.", spend(10_000), "exec_command", {"cmd": "make"}, "line " * 8000)
    rollout.answer("Done.", spend(20_000))
    kept = {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Go on."}]}
    rollout.add("compacted", {"message": "", "replacement_history": [kept]})
    rollout.answer("Done.", spend(15_000))
    assert await subjects_with_inferred_cost(lens, rollout) <= {"unexplained"}


async def test_text_that_arrives_unlogged_goes_to_the_only_subject_of_its_step(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Bash", "ok", command="make"))
    log.unlogged_tokens += 5000
    log.call("", tool("Bash", "ok", command="ls"), tool("Grep", "found"))
    log.unlogged_tokens += 3000
    log.call("Done.")
    await lens.add(log)

    fields = "nodes { name addedTokens cost inferredCost }"
    listed = (await lens.query(f"{{ profile {{ subjects {{ {fields} }} }} }}"))["profile"]["subjects"]["nodes"]
    found = {each["name"]: each for each in listed}
    assert found["make"]["addedTokens"] == pytest.approx(5000, rel=0.02)
    assert found["make"]["inferredCost"] == pytest.approx(found["make"]["cost"], rel=0.02)
    assert found["unexplained"]["addedTokens"] == pytest.approx(3000, rel=0.02)
    assert found["ls"]["inferredCost"] == 0


async def test_metadata_only_keeps_each_kinds_cost_and_no_name_that_was_said(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("", tool("Read", code(20), file_path="/srv/shop/plans.md"), tool("Bash", "ok", command="./launch"))
    log.call("Done.")
    kinds = "{ profile { kinds { kind cost } } }"
    await lens.add(log)
    with_text = await lens.query(kinds)
    await lens.add(log, remove_text=True)
    assert await lens.query(kinds) == with_text
    assert {name for kind, name in await subjects(lens) if kind in ("FILE", "COMMAND")} == {"[name not kept]"}


def random_session(chance, name):
    log = SessionLog(name, cwd=chance.choice(["/srv/shop", "/srv/blog"]), capture=chance.random() < 0.5)
    log.wait(chance.randrange(3600 * 20))
    grow(log, chance)
    return log


def grow(log, chance):
    prompt = log.prompt("Go.")
    for _ in range(12):
        step = chance.random()
        log.wait(chance.choice([1, 1, 400, 2000, 20_000]))
        if step < 0.1:
            log.compact("So far, so good.")
        elif step < 0.25:
            if step < 0.15 and not any(row.get("isCompactSummary") for row in log.records):
                log.rewind(prompt)
            prompt = log.prompt("And then?")
        tools = [
            tool("Read", code(chance.randrange(60)), file_path=f"{log.cwd}/{chance.choice('abc')}.py"),
            tool("Bash", code(chance.randrange(9)), command=chance.choice(["pytest", "git diff"])),
            agent(
                "Look.", lambda helper: (helper.call("", tool("Read", code(9), file_path="/a")), helper.call("Seen."))
            ),
        ]
        log.call(
            "Working.",
            *chance.sample(tools, chance.randrange(3)),
            model=chance.choice([MODEL] * 8 + [SMALL_MODEL, "new"]),
        )


def total(parts, name):
    return pytest.approx(sum(part[name] or 0 for part in parts), abs=1e-9)


async def assert_adds_up(lens, chance):
    def moment():
        return chance.choice([None, (START + timedelta(seconds=chance.randrange(3600 * 40))).isoformat()])

    for _ in range(4):
        answer = await lens.query(
            PROFILE,
            filter=chance.choice([None, {"project": "/srv/shop"}, {"hasSubagents": True}]),
            period={"since": moment(), "until": moment()},
            model=chance.choice([None, None, MODEL, SMALL_MODEL, "new"]),
        )
        stats, profile = answer["stats"], answer["profile"]
        listed = profile["subjects"]["nodes"]
        assert profile["totals"]["cost"] == stats["cost"]
        for parts in (profile["kinds"], listed):
            assert (stats["cost"] or 0, stats["usage"]["total"]) == (total(parts, "cost"), total(parts, "tokens"))
        by_tools = [each for each in listed if each["kind"] in ("FILE", "COMMAND", "SUBAGENT")]
        assert stats["toolCallCount"] == total(by_tools, "useCount")
        for subject in listed:
            assert subject["sessionCount"] == subject["sessions"]["totalCount"]
            for parts in (subject["trend"], subject["sessions"]["nodes"]):
                assert (subject["cost"] or 0, subject["tokens"]) == (total(parts, "cost"), total(parts, "tokens"))
        for session in (each for subject in profile["top"]["nodes"] for each in subject["sessions"]["nodes"]):
            items = session["items"]["nodes"]
            assert (session["cost"] or 0, session["tokens"]) == (total(items, "cost"), total(items, "tokens"))


@pytest.mark.parametrize("seed", range(3))
async def test_subjects_add_up_to_stats_for_any_selection_whatever_happens_to_the_store(lens, seed):
    chance = random.Random(seed)
    original, other = random_session(chance, "original"), random_session(chance, "other")
    fork = original.fork("fork")
    grow(fork, chance)
    await lens.add(fork, other)
    await lens.add(original)  # It takes its calls from the fork.
    await assert_adds_up(lens, chance)

    before = await lens.query("{ stats { cost } }")
    (lens.store.settings.data_dir / "prices.toml").write_text(
        '[models."claude-*"]\ninput = 7\noutput = 11\ncache_read = 1'
    )
    assert run(lens.store.settings, "reprice").status == 0
    assert await lens.query("{ stats { cost } }") != before
    await assert_adds_up(lens, chance)

    await lens.query("mutation($id: String!) { deleteSession(taskId: $id) }", id=original.id)
    await assert_adds_up(lens, chance)
