"""Claude Code's printed output has the totals of its log, and the two are never added."""

import pytest

from tests.builders.claude_code import SessionLog, agent, usage
from tests.builders.claude_stream import job, printed, write

TOTALS = "{ stats { cost modelCallCount certainty { cost } usage { input output cacheRead cacheWrite } } }"


async def totals(lens):
    found = (await lens.query(TOTALS))["stats"]
    return found | {"cost": round(found["cost"], 6)}


async def session(lens, log, fields):
    return (await lens.query(f'{{ session(taskId: "{log.id}") {{ {fields} }} }}'))["session"]


@pytest.mark.parametrize("with_subagent", [True, False])
async def test_the_totals_are_those_of_the_log_in_either_order(lens, tmp_path, with_subagent):
    log = job(with_subagent=with_subagent)
    stream = write(printed(log), tmp_path / "agent-output.jsonl")
    await lens.import_paths(stream)
    from_stream = await totals(lens)
    assert from_stream["certainty"]["cost"] == "EXACT"
    found = await session(lens, log, "query project subagentCount")
    assert found == {"query": None, "project": "/srv/shop", "subagentCount": int(with_subagent)}

    await lens.import_paths(log.write(tmp_path / "projects"))
    assert await totals(lens) == from_stream
    await lens.import_paths(stream)
    assert await totals(lens) == from_stream
    assert await session(lens, log, "query warnings { code }") == {"query": "Check the refunds.", "warnings": []}


async def test_a_subagents_own_totals_stay_lower_bounds(lens, tmp_path):
    log = job()
    await lens.import_paths(write(printed(log), tmp_path / "out.jsonl"))
    found = await session(lens, log, "executions { subtreeTotals { certainty { cost } } }")
    assert [each["subtreeTotals"]["certainty"]["cost"] for each in found["executions"]] == ["EXACT", "AT_LEAST"]


async def test_a_log_without_its_subagents_drops_the_remainder(lens, tmp_path):
    log = job()
    await lens.import_paths(write(printed(log), tmp_path / "out.jsonl"))
    whole = await totals(lens)
    alone = tmp_path / f"{log.id}.jsonl"
    alone.write_bytes(next(content for name, content in log.files().items() if name.endswith(alone.name)))
    await lens.import_paths(alone)
    merged = await totals(lens)
    assert merged["usage"]["output"] < whole["usage"]["output"]
    assert merged["certainty"]["cost"] == "AT_LEAST"


async def test_a_run_with_no_result_is_a_lower_bound(lens, tmp_path):
    log = job()
    await lens.import_paths(write(printed(log)[:-1], tmp_path / "out.jsonl"))
    assert (await totals(lens))["certainty"]["cost"] == "AT_LEAST"
    assert {"code": "MISSING_RESULT"} in (await session(lens, log, "warnings { code }"))["warnings"]


@pytest.mark.parametrize("is_running_total", [True, False])
async def test_several_results_count_each_token_once(lens, tmp_path, is_running_total):
    first, second = (printed(job(name, with_subagent=False)) for name in ("first", "second"))
    [one], [other] = first[-1]["modelUsage"].values(), second[-1]["modelUsage"].values()
    expected = one["outputTokens"] + other["outputTokens"]
    if is_running_total:
        other.update({name: one[name] + other[name] for name in one})
    records = [record | {"session_id": first[0]["session_id"]} for record in first + second]
    await lens.import_paths(write(records, tmp_path / "out.jsonl"))
    found = await totals(lens)
    assert (found["usage"]["output"], found["modelCallCount"], found["certainty"]["cost"]) == (expected, 4, "EXACT")


async def test_many_unlisted_calls_are_not_priced_as_one_long_prompt(lens, tmp_path):
    model = "claude-sonnet-4-20250514"
    log = SessionLog(model=model)
    log.prompt("Go.")
    for _ in range(2):
        log.call("Asking.", agent("Look.", lambda helper: helper.call("Seen.", usage=usage(150_000, 9)), model=model))
    await lens.import_paths(write(printed(log), tmp_path / "out.jsonl"))
    from_stream = (await totals(lens))["cost"]
    await lens.import_paths(log.write(tmp_path / "projects"))
    assert (await totals(lens))["cost"] == from_stream
