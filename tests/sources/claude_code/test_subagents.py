import copy

import pytest

from tests.builders.claude_code import Agent, SessionLog, agent, text, tool, usage
from tests.sources.claude_code.reading import calls, codes, context, kinds, read, read_one, rows, totals
from turnlens.transcript import BridgeStatus, CallPurpose


@pytest.fixture
def log():
    log = SessionLog()
    log.prompt("Go.")
    return log


def answering(words, prompt="Look.", **options):
    return agent(prompt, lambda helper: (helper.call("", tool("Read")), helper.call(words)), **options)


def trace(log, agent_id):
    """A trace that no builder's dispatch made."""
    log.subagents.append(Agent(log, log.now, log.model, agent_id))
    return log.subagents[-1]


def without_ids(log):
    """As in early versions, where nothing names the agent."""
    for child in log.subagents:
        child.meta = None
    for row in rows(log, "user"):
        if outcome := row.pop("toolUseResult", None):
            row["message"]["content"][0]["content"] = outcome["content"]


def test_subagents_nest_and_each_has_its_dispatch(log, tmp_path):
    inner = answering("Deep.", type="scout")
    log.call("", agent("Lead.", lambda lead: (lead.call("", inner), lead.call("Done.")), description="Audit"))
    del log.subagents[0].records[2]["toolUseResult"]
    root = read(log, tmp_path).root
    (outer,), (lead,) = root.dispatches, root.children
    assert (outer.child, outer.prompt, outer.response, lead.name) == (lead, "Lead.", "Done.", "Audit")
    assert (lead.dispatches[0].child, lead.dispatches[0].response) == (lead.children[0], "Deep.")
    assert (lead.children[0].subagent_type, outer.status) == ("scout", BridgeStatus.COMPLETED)


def test_inline_twins_are_told_apart_by_their_answers(log, tmp_path):
    log.call("", answering("First."), answering("Second."))
    log.call("Done.")
    without_ids(log)
    for child in log.subagents:
        log.records[3:3] = [{name: row[name] for name in row if name != "agentId"} for row in child.records]
    log.subagents = []
    root = read(log, tmp_path).root
    assert [dispatch.child.turns[-1].message.text for dispatch in root.dispatches] == ["First.", "Second."]
    assert context(root) == ["Go.", "", "First.", "Second."]


@pytest.mark.parametrize("finished", [True, False])
def test_a_sibling_trace_without_its_prompt_opens_with_the_dispatch(log, tmp_path, finished):
    log.call("", answering("Found."))
    (child,) = log.subagents
    child.meta, child.records = None, child.records[1:]
    child.records[0]["parentUuid"] = None
    if not finished:
        log.records.pop()
    main = log.write(tmp_path)
    for file in list(main.parent.rglob("agent-*")):
        file.rename(main.with_name(file.name))
    (dispatch,) = read_one(main).root.dispatches
    assert (kinds(dispatch.child)[0], context(dispatch.child, 0)) == ("prompt", ["Look."])
    assert dispatch.status is (BridgeStatus.COMPLETED if finished else BridgeStatus.RUNNING)


def test_progress_rows_link_a_trace_and_do_not_count_again(log, tmp_path):
    dispatch = answering("Found.")
    log.call("", dispatch)
    whole = totals(read(log, tmp_path / "whole"))
    dispatch.child.meta, dispatch.child.records[0]["message"]["content"] = None, "Reworded."
    log.records.pop()
    data = {"type": "agent_progress", "agentId": dispatch.child.agent_id, "message": dispatch.child.records[1]}
    log.row("progress", data=data, parentToolUseID=dispatch.id)
    transcript = read(log, tmp_path)
    assert (totals(transcript), transcript.root.dispatches[0].child) == (whole, transcript.root.children[0])


def test_the_results_output_count_corrects_a_placeholder_and_leaves_usage_alone(log, tmp_path):
    log.call("", agent("Look.", lambda helper: helper.call("Found.", usage=usage(10, 5108))))
    log.subagents[0].records[-1]["message"]["usage"]["output_tokens"] = 1
    call = read(log, tmp_path).root.children[0].turns[-1].call
    assert (call.usage.output, call.corrected_output) == (1, 5108)


@pytest.mark.parametrize(
    ("status", "ending"), [("completed", "completed"), ("failed", "failed"), ("killed", "cancelled")]
)
def test_a_background_agent_ends_with_its_first_notification(log, tmp_path, status, ending):
    later = answering("A </result> tag.", background=True)
    log.call("", later)
    assert read(log, tmp_path).root.dispatches[0].status is BridgeStatus.RUNNING
    notice = log.notify(later, status)["message"]
    notice["content"] = notice["content"].replace(f"<tool-use-id>{later.id}</tool-use-id>", "")
    log.user(notice["content"].replace("A </result> tag.", "Again."))
    root = read(log, tmp_path).root
    (dispatch,) = root.dispatches
    assert (dispatch.status.value, dispatch.response, dispatch.background) == (ending, "A </result> tag.", True)
    assert dispatch.answer is root.turns[2].message


def test_a_background_answer_can_be_fetched_by_a_tool(log, tmp_path):
    later = answering("Found.", background=True)
    log.call("", later)
    log.call("", tool("TaskOutput", "<output>Found.</output>"))
    task = {"task_id": later.child.agent_id, "task_type": "local_agent", "status": "completed", "output": "Found."}
    log.records[-1]["toolUseResult"] = {"task": task}
    (dispatch,) = read(log, tmp_path).root.dispatches
    assert (dispatch.status, dispatch.response) == (BridgeStatus.COMPLETED, "Found.")


def test_an_agent_that_died_on_an_api_error_failed_whatever_its_result_says(log, tmp_path):
    log.call("", agent("Look.", lambda helper: helper.failed_call(400)))
    assert read(log, tmp_path).root.dispatches[0].status is BridgeStatus.FAILED


def test_a_dispatch_without_a_trace_is_still_a_dispatch(log, tmp_path):
    log.call(
        "",
        tool("Task", "Found.", prompt="a"),
        tool("Agent", "Agent type 'x' not found.", error=True, prompt="b"),
        tool("Agent", "The user doesn't want to proceed", error=True, prompt="c"),
        tool("Agent", None, prompt="d"),
        tool("TaskOutput"),
        tool("SendMessage", to="scout"),
    )
    transcript = read(log, tmp_path)
    assert [each.status.value for each in transcript.root.dispatches] == [
        "completed",
        "failed",
        "cancelled",
        "dispatched",
    ]
    assert (transcript.root.children, codes(transcript)) == ([], ["MISSING_TRACE"])


def test_a_resumed_agent_is_one_execution_with_a_share_for_each_dispatch(log, tmp_path):
    first = answering("Found.")
    log.call("", first)
    log.call("", tool("Agent", [text("More.")], seconds=60, prompt="Again.", resume=first.child.agent_id))
    first.child.prompt("Again.", after=10)
    first.child.call("More.")
    root = read(log, tmp_path).root
    assert [each.child for each in root.dispatches] == root.children * 2
    shares = [(each.first_turn.message.text, each.last_turn.message.text) for each in root.dispatches]
    assert shares == [("Look.", "Found."), ("Again.", "More.")]


def test_a_workflow_dispatches_each_agent_in_its_folder(log, tmp_path):
    log.call("", tool("Workflow", "Workflow launched in background.", script="fanOut()"))
    log.records[-1]["toolUseResult"] = {"status": "async_launched", "taskId": "w1", "runId": "wf_1"}
    for name in ("a1", "a2"):
        helper = trace(log, name)
        helper.prompt(f"Part {name}.")
        helper.call(f"Did {name}.")
    main = log.write(tmp_path)
    folder = main.with_suffix("") / "subagents" / "workflows" / "wf_1"
    folder.mkdir(parents=True)
    (folder / "journal.jsonl").write_text('{"type":"started","agentId":"a1"}\n')
    for file in list(folder.parent.parent.glob("agent-*")):
        file.rename(folder / file.name)
    transcript = read_one(main)
    runs = [(each.prompt, each.response, each.status.value) for each in transcript.root.dispatches]
    assert runs == [("Part a1.", "Did a1.", "completed"), ("Part a2.", "Did a2.", "completed")]
    assert (len(transcript.root.children), codes(transcript)) == (2, [])


def test_warm_ups_cost_money_and_are_neither_subagents_nor_prompts(log, tmp_path):
    trace(log, "bare").call("Ready.")
    prompted = trace(log, "prompted")
    prompted.prompt("Warmup")
    prompted.call("Ready.")
    root = read(log, tmp_path).root
    assert (root.children, kinds(root)) == ([], ["prompt", "model_call", "model_call"])
    assert {turn.call.purpose for turn in calls(root)} == {CallPurpose.HOUSEKEEPING}


def test_a_compaction_trace_is_a_call_of_the_conversation_that_it_summarised(log, tmp_path):
    log.call("Hi.")
    summariser = trace(log, "acompact-e1")
    summariser.leaf = log.leaf
    summariser.prompt("Summarise.", after=0.1)
    summariser.call("So far.", seconds=1)
    log.compact("So far.")
    root = read(log, tmp_path).root
    assert (root.children, kinds(root)) == ([], ["prompt", "model_call", "model_call", "compaction"])
    assert (calls(root)[1].call.purpose, context(root)) == (CallPurpose.COMPACTION, ["Go.", "Hi.", "Summarise."])


@pytest.mark.parametrize("new_uuids", [False, True])
def test_a_side_question_does_not_pay_again_for_the_history_it_replays(log, tmp_path, new_uuids):
    log.call("Hi.", tool("Read", "a"), usage=usage(100))
    aside = trace(log, "aside_question-1")
    for row in copy.deepcopy(log.records):
        if new_uuids:
            row |= {"uuid": f"x{row['uuid']}", "parentUuid": row["parentUuid"] and f"x{row['parentUuid']}"}
        aside.records.append(row | {"isSidechain": True, "agentId": aside.agent_id})
    aside.leaf = aside.records[-1]["uuid"]
    aside.prompt("By the way?")
    aside.call("Yes.", usage=usage(7))
    transcript = read(log, tmp_path)
    assert (totals(transcript), codes(transcript)) == ((2, 107, 1), [])
    assert context(transcript.root.children[0]) == ["Go.", "Hi.", "a", "By the way?"]


def test_a_trace_that_goes_on_from_a_warm_up_leaves_its_context_intact(log, tmp_path):
    log.call("Hi.")
    warm_up, later = trace(log, "a1"), trace(log, "a2")
    warm_up.prompt("Warmup")
    later.leaf = warm_up.call("Ready.")["uuid"]
    later.prompt("Look.")
    later.call("Found.")
    assert context(read(log, tmp_path).root) == ["Warmup"]


def test_a_trace_that_nothing_dispatched_is_counted_with_a_warning(log, tmp_path):
    stray = trace(log, "a1")
    stray.prompt("Who asked?")
    stray.call("Nobody.")
    transcript = read(log, tmp_path)
    assert (len(transcript.root.children), codes(transcript)) == (1, ["MISSING_DISPATCH"])


def test_traces_that_claim_each_other_as_parent_still_make_a_tree(log, tmp_path):
    for name, other in (("a1", "a2"), ("a2", "a1")):
        helper = trace(log, name)
        helper.meta = {"parentAgentId": other}
        helper.prompt("Look.")
    assert len(list(read(log, tmp_path).root.walk())) == 3
