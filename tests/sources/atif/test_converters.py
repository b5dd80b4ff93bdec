"""Each of Harbor's converters fills in a step in its own way."""

import pytest

from tests.builders.atif import Trajectory, tool
from tests.sources.inspection import calls, read_one
from turnlens.transcript import Usage


@pytest.mark.parametrize(
    ("agent", "details", "usage"),
    [
        ("mimo", {"cache_write_tokens": 100, "reasoning_tokens": 20}, Usage(400, 50, 20, 600, 100)),
        ("openclaw", {"cache_write_tokens": 100}, Usage(400, 50, None, 600, 100)),
        ("kimi-cli", {"input_cache_creation": 100}, Usage(300, 50, None, 600, 100)),
        ("antigravity-cli", {"thoughts_tokens": 20, "tool_tokens": 5}, Usage(405, 25, 20, 600)),
    ],
)
def test_tokens_are_counted_as_the_converter_meant_them(tmp_path, agent, details, usage):
    run = Trajectory(agent=agent).user().agent(prompt=1000, completion=50, cached=600, details=details)
    assert calls(read_one(run.write(tmp_path)).root)[0].call.usage == usage


def test_a_steps_model_may_be_in_its_extra(tmp_path):
    run = Trajectory(agent="devin").user().agent(extra={"generation_model": "claude-opus-4-6"})
    assert calls(read_one(run.write(tmp_path)).root)[0].call.model == "claude-opus-4-6"


async def test_a_step_that_sums_many_calls_pays_the_rates_of_one(lens):
    Trajectory().user().agent(prompt=680_000, completion=4000, llm_call_count=20).write(lens.logs)
    await lens.import_paths(lens.logs)
    stats = (await lens.query("{ stats { cost longContextCallCount } }"))["stats"]
    assert stats == {"cost": pytest.approx(2.10), "longContextCallCount": 0}


async def test_output_that_answers_no_one_call_is_found(lens):
    run = Trajectory().user().agent("", tool("bash_command"), tool("bash_command"))
    run.json["steps"][-1]["observation"] = {"results": [{"content": "zebrafile.txt"}]}
    run.agent().write(lens.logs)
    await lens.import_paths(lens.logs)
    assert len(await lens.search("zebrafile")) == 1
