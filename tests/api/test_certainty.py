"""The API says how far each total can be trusted, in every grouping."""

import pytest

from tests.builders.claude_code import MODEL, SessionLog, agent, tool, usage

TOTALS = "certainty { cost tokens } missingTraceCount"
EXACT = {"certainty": {"cost": "EXACT", "tokens": "EXACT"}, "missingTraceCount": 0}
ONE_MISSING = {"certainty": {"cost": "AT_LEAST", "tokens": "AT_LEAST"}, "missingTraceCount": 1}
SESSION = f"""totals {{ {TOTALS} }} subagentCountCertainty
  rootExecution {{ totals {{ {TOTALS} }} subtreeTotals {{ {TOTALS} }} }}"""
WITHOUT_TRACE = {
    "totals": ONE_MISSING,
    "subagentCountCertainty": "UNKNOWN",
    "rootExecution": {"totals": EXACT, "subtreeTotals": ONE_MISSING},
}


def delegating():
    log = SessionLog()
    log.prompt("Find the fault.")
    log.call("Asking.", agent("Look.", lambda helper: helper.call("Found."), type="Explore"))
    log.call("Done.")
    return log


async def add_main_log_alone(lens, log):
    path = log.write(lens.logs)
    alone = lens.logs / "alone" / path.name
    alone.parent.mkdir()
    await lens.import_paths(path.rename(alone))


async def groups(lens, by):
    rows = (await lens.query(f"{{ breakdown(by: {by}) {{ key totals {{ {TOTALS} }} }} }}"))["breakdown"]
    return {row["key"]: row["totals"] for row in rows}


async def test_a_missing_trace_marks_the_totals_of_each_model_that_its_session_used(lens):
    other = SessionLog("other", model="claude-opus-4-6")
    other.prompt("Go.")
    other.call("Done.")
    await lens.add(other)
    await add_main_log_alone(lens, delegating())
    query = "query($model: String) { stats(model: $model) { missingTraceCount certainty { cost } } }"
    for model, count, certainty in ((MODEL, 1, "AT_LEAST"), (other.model, 0, "EXACT")):
        found = (await lens.query(query, model=model))["stats"]
        assert found == {"missingTraceCount": count, "certainty": {"cost": certainty}}


async def test_a_missing_trace_marks_every_total_above_it_until_it_arrives(lens):
    log = delegating()
    await add_main_log_alone(lens, log)
    assert await lens.session(log, SESSION) == WITHOUT_TRACE
    assert list((await groups(lens, "DAY")).values()) == [ONE_MISSING]
    by_type = await groups(lens, "SUBAGENT_TYPE")
    assert by_type[None] == EXACT
    assert by_type["Explore"]["certainty"] == {"cost": "UNKNOWN", "tokens": "UNKNOWN"}
    ledger = await lens.query(
        "query($id: String!) { trajectory(taskId: $id) { exchanges { costCertainties } } }", id=log.id
    )
    assert ledger["trajectory"]["exchanges"]["costCertainties"] == ["AT_LEAST"]

    await lens.add(log)
    assert await lens.session(log, f"totals {{ {TOTALS} }} subagentCountCertainty") == {
        "totals": EXACT,
        "subagentCountCertainty": "EXACT",
    }


async def test_a_fork_can_list_its_own_tool_calls_and_lacks_no_inherited_trace(lens):
    log = delegating()
    fork = log.fork("fork")
    fork.prompt("Try again.")
    fork.call("Reading.", tool("Read", file_path="a.py"))
    await lens.add(log, fork)
    found = await lens.session(fork, f"totals {{ {TOTALS} }} toolCalls(inherited: false) {{ nodes {{ toolName }} }}")
    assert found == {"totals": EXACT, "toolCalls": {"nodes": [{"toolName": "Read"}]}}


async def test_only_the_output_share_is_marked_by_a_placeholder(lens):
    log = SessionLog()
    log.prompt("Write.")
    log.call("word " * 600, usage=usage(input=500, output=1), stop=None)
    await lens.add(log)
    found = await lens.session(
        log, "totals { cost estimatedCost } costBreakdown { category certainty cost estimatedCost }"
    )
    shares = {share["category"]: share for share in found["costBreakdown"]}
    output = shares.pop("OUTPUT")
    assert (output["certainty"], {share["certainty"] for share in shares.values()}) == ("AT_LEAST", {"EXACT"})
    assert output["estimatedCost"] > 500 * output["cost"]
    added = found["totals"]["estimatedCost"] - found["totals"]["cost"]
    assert added == pytest.approx(output["estimatedCost"] - output["cost"])

    log.call("More.", model="unlisted-model")
    await lens.add(log)
    assert await lens.session(log, "totals { estimatedCost }") == {"totals": {"estimatedCost": None}}


async def test_groups_go_by_tokens_while_a_call_is_unpriced(lens):
    log = SessionLog()
    log.prompt("Go.")
    log.call("Small.", usage=usage(input=10, output=1))
    log.call("Large.", usage=usage(input=9000, output=1), model="unlisted-model")
    await lens.add(log)
    assert next(iter(await groups(lens, "MODEL"))) == "unlisted-model"
