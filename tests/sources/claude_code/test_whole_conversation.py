"""What the person typed and the model answered is read, wherever the log keeps it."""

import pytest

from tests.builders.claude_code import SessionLog, agent, lines, text, tool
from tests.sources.claude_code.reading import calls, codes, context, kinds, read
from tests.support.growth import Follower, append
from turnlens.transcript import TurnKind

REFUSAL = "The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n"
TOTALS = "totals { llmCallCount missingTraceCount certainty { cost } } warnings { code } executions { status }"


def at_work():
    log = SessionLog()
    log.prompt("Go.")
    log.call("Reading.", tool("Read", "one"))
    return log


def prompts(root):
    return [turn.message.text for turn in root.turns if turn.kind is TurnKind.PROMPT]


def test_a_message_typed_meanwhile_is_sent_after_the_results_that_were_awaited(tmp_path):
    log = at_work()
    log.call("Again.", tool("Read", "two"))
    result = log.records.pop()
    for step in (("enqueue", "Add a test."), ("enqueue", "And docs."), ("remove",), ("remove",)):
        log.queue(*step)
    log.records.append(result)
    log.call("Will do.")
    root = read(log, tmp_path).root
    assert kinds(root) == ["prompt", "model_call", "model_call", "prompt", "prompt", "model_call"]
    assert context(root)[-3:] == ["two", "Add a test.", "And docs."]


@pytest.mark.parametrize(
    ("steps", "typed"),
    [
        ([("enqueue", "Wait."), ("popAll", "Wait."), ("enqueue", "Stop."), ("remove",)], ["Stop."]),
        ([("enqueue", "Lost in a restart."), ("enqueue", "Stop."), ("remove",)], ["Stop."]),
        ([("enqueue", "Has its own row."), ("dequeue",), ("remove",)], []),
        ([("enqueue", "<task-notification>Done.</task-notification>"), ("remove",)], []),
        ([("enqueue", "Still waiting.")], []),
    ],
)
@pytest.mark.parametrize("is_answered", [True, False])
def test_only_what_left_the_queue_for_the_model_is_a_prompt(tmp_path, steps, typed, is_answered):
    log = at_work()
    for step in steps:
        log.queue(*step)
    if is_answered:
        log.call("Noted.")
    assert prompts(read(log, tmp_path).root) == ["Go.", *typed]


def test_a_queued_message_with_a_row_of_its_own_is_read_once(tmp_path):
    log = at_work()
    log.queue("enqueue", "Stop."), log.queue("remove")
    log.call("Written first.", tool("Read", "two"))
    row = log.queued_prompt("Stop.")
    log.call("Stopped.")
    assert [turn.key for turn in read(log, tmp_path).root.turns if turn.message.text == "Stop."] == [row["uuid"]]


def test_what_is_typed_on_allowing_or_refusing_a_tool_is_the_persons(tmp_path):
    log = at_work()
    log.records[-1]["message"]["content"].append(text("Skip the tests."))
    log.call("", tool("Bash", REFUSAL + "Use make.", error=True, command="pytest"))
    log.call("Fine.")
    root = read(log, tmp_path).root
    assert prompts(root) == ["Go.", "Skip the tests.", "Use make."]
    assert context(root)[2:] == ["one", "Skip the tests.", "", REFUSAL + "Use make."]


def test_an_interrupted_answer_is_a_call_with_unknown_usage(tmp_path):
    log = at_work()
    row = log.synthetic("Cats are")
    log.interrupt()
    log.prompt("Dogs.")
    log.call("Dogs are good.")
    root = read(log, tmp_path).root
    cut = calls(root)[1]
    assert (cut.key, cut.message.text, cut.call.usage) == (row["uuid"], "Cats are", None)
    assert [attempt.status for attempt in cut.call.attempts] == ["cancelled"]
    assert context(root)[3:] == ["Cats are", "[Request interrupted by user]", "Dogs."]


def test_the_rest_of_an_interrupted_call_is_no_second_call(tmp_path):
    log = at_work()
    log.call("", thinking="Hm.", stop=None)
    log.synthetic("Cats are")
    log.interrupt()
    log.line("declined-call", call={})
    transcript = read(log, tmp_path)
    assert (kinds(transcript.root)[2:], codes(transcript)) == (["model_call", "answer", "interruption"], [])


def relaying():
    def work(helper):
        helper.call("Looking.", tool("Read", "a"), tool("Read", "b"))
        helper.call("", tool("Read", "c"))
        helper.call("Found it.")

    log = at_work()
    log.relays_subagents = True
    log.call("Reading on.", tool("Read", "two"))
    log.call("", agent("Find it.", work))
    log.call("Done.")
    return log


def counted(calls, *, is_whole):
    totals = {"llmCallCount": calls, "missingTraceCount": 0, "certainty": {"cost": "EXACT" if is_whole else "AT_LEAST"}}
    warnings = [] if is_whole else [{"code": "PARTIAL_TRACE"}]
    return {"totals": totals, "warnings": warnings, "executions": [{"status": "COMPLETED"}] * 2}


async def import_only(lens, log, folder, *, main=False, subagents=False):
    for number, (name, data) in enumerate(log.files().items()):
        if subagents if number else main:
            append(lens.logs / folder, name, data)
    assert (await lens.import_paths(lens.logs / folder)).errors == []


async def test_a_subagent_whose_file_is_gone_is_read_from_progress_lines(lens):
    await import_only(lens, log := relaying(), "one", main=True)
    assert await lens.session(log, TOTALS) == counted(6, is_whole=False)
    (bridge,) = (await lens.session(log, "bridges { responseContent totals { toolCallCount } }"))["bridges"]
    assert bridge == {"responseContent": "Found it.", "totals": {"toolCallCount": 3}}


@pytest.mark.parametrize("order", [("main", "subagents"), ("subagents", "main"), ("main", "both"), ("both", "main")])
@pytest.mark.parametrize("answer_id", [None, "chatcmpl-{}", "gen-00000000000000000000-{}"])
async def test_relayed_calls_count_once_whenever_the_files_arrive(lens, order, answer_id):
    log, numbers = relaying(), {}
    for row in log.subagents[0].records:
        if answer_id and row["type"] == "assistant":  # The progress lines hold the same objects.
            row["message"]["id"] = answer_id.format(numbers.setdefault(row["message"]["id"], len(numbers)))
    for part in order:
        await import_only(lens, log, part, main=part != "subagents", subagents=part != "main")
    assert await lens.session(log, TOTALS) == counted(7, is_whole=True)
    assert len(await lens.search("Looking")) == 1


async def test_a_fork_does_not_pay_for_relayed_calls_again(lens):
    log = relaying()
    await lens.add(fork := log.fork("fork"), log)
    assert (await lens.query("{ stats { llmCallCount } }"))["stats"] == {"llmCallCount": 7}
    assert (await lens.session(fork, "warnings { code }"))["warnings"] == []


def test_following_relayed_calls_and_a_queued_message_gives_a_whole_reading(tmp_path):
    log, follower = relaying(), Follower(tmp_path)
    log.queue("enqueue", "Stop."), log.queue("remove")
    for _ in range(5):
        log.call("On.", tool("Read", "more"))
    for record in log.records:
        append(tmp_path, f"{log.id}.jsonl", lines([record]))
        is_read_on = follower.catch_up()
    assert is_read_on
