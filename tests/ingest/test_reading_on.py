"""A worker that follows a log reads only its end, and gets exactly what a whole reading gets."""

import gc
import random

import pytest

from tests.builders.claude_code import SessionLog, agent, lines, tool, usage
from tests.support.growth import Follower, a_read, append, eventful, lines_in_order, work


@pytest.mark.parametrize("capture", [False, True])
@pytest.mark.parametrize("seed", range(3))
def test_each_new_line_gives_what_a_whole_reading_gives(tmp_path, seed, capture):
    follower, read_on = Follower(tmp_path), []
    for name, line in lines_in_order(eventful(random.Random(seed), capture=capture)):
        append(tmp_path, name, line)
        read_on.append(follower.catch_up())
    assert sum(read_on) > len(read_on) / 2


class Live:
    """A session that has been followed so far."""

    def __init__(self, folder, calls=4, capture=False):
        self.log, self.chance, self.follower = SessionLog(capture=capture), random.Random(0), Follower(folder)
        self.log.prompt("Begin.")
        work(self.log, self.chance, calls)
        self.file = self.log.write(folder)
        self.follower.catch_up()

    def is_read_on(self):
        for name, data in self.log.files().items():
            file = self.file.parent / name
            if not file.exists() or file.read_bytes() != data:
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
        return self.follower.catch_up()


@pytest.mark.parametrize("capture", [False, True])
def test_plain_work_is_never_read_whole_though_weights_and_numbers_change(tmp_path, capture):
    live = Live(tmp_path, calls=60, capture=capture)  # It soon has 64 samples, and outgrows its room for messages.
    for _ in range(14):
        work(live.log, live.chance, 1)
        assert live.is_read_on()


def test_work_after_a_compaction_with_a_call_of_its_own_is_read_on(tmp_path):
    live = Live(tmp_path, capture=True)
    live.log.compact("So far.")
    live.log.prompt("Go on.")
    work(live.log, live.chance, 2)
    assert not live.is_read_on()
    work(live.log, live.chance, 1)
    assert live.is_read_on()


def test_a_running_subagent_and_the_progress_of_its_parent_are_read_on(tmp_path):
    live = Live(tmp_path)
    live.log.call("Delegating.", dispatch := agent("Look.", lambda helper: work(helper, live.chance, 2)))
    live.log.leaf = live.log.records.pop()["parentUuid"]  # It has not answered yet.
    live.log.row("progress", data={"agentId": dispatch.child.agent_id}, parentToolUseID=dispatch.id)
    assert not live.is_read_on()
    work(dispatch.child, live.chance, 1)
    live.log.row("progress", data={"agentId": dispatch.child.agent_id}, parentToolUseID=dispatch.id)
    assert live.is_read_on()


def test_an_estimated_price_follows_the_agents_total(tmp_path):
    live = Live(tmp_path)
    live.log.call("New.", a_read(live.chance), model="unheard-of", usage=usage(input=1000))
    work(live.log, live.chance, 3)
    for dollars in (1, 2):
        spent = {"unheard-of": {"inputTokens": 1000, "costUSD": dollars}}
        live.log.line("cost-state", totalCostUSD=dollars, modelUsage=spent)
        assert live.is_read_on()
        assert dollars < live.follower.prepared.columns["cost"] < dollars + 1


def edit_an_early_line(live):
    live.log.records[0]["message"]["content"] = "Start."  # As long as before.
    work(live.log, live.chance, 1)


def shorten(live):
    del live.log.records[-3:]


def repeat_an_early_row(live):
    live.log.records.append(live.log.records[1])


def reuse_an_early_answers_id(live):
    live.log.call("Again.")["message"]["id"] = live.log.records[1]["message"]["id"]


def answer_an_early_tool_call_again(live):
    live.log.user(live.log.records[3]["message"]["content"])


def go_back(live):
    live.log.leaf = live.log.records[3]["uuid"]
    live.log.prompt("Try another way.")


@pytest.mark.parametrize(
    "change",
    [
        edit_an_early_line,
        shorten,
        repeat_an_early_row,
        reuse_an_early_answers_id,
        answer_an_early_tool_call_again,
        go_back,
    ],
)
def test_what_reaches_back_is_read_whole(tmp_path, change):
    live = Live(tmp_path)
    change(live)
    assert not live.is_read_on()


def test_a_line_that_arrives_in_several_writes_is_read_on(tmp_path):
    live = Live(tmp_path)
    line = lines([live.log.prompt("One more thing.")])
    for part in (line[:40], line[40:80], line[80:], b"damaged\n"):
        append(live.file.parent, live.file.name, part)
        assert live.follower.catch_up()
    assert [each["code"] for each in live.follower.prepared.columns["warnings"]] == ["SKIPPED_LINES"]
    assert live.follower.prepared.graph().turns[-1].content_summary == "One more thing."


@pytest.mark.parametrize("after", [b"", b'{"type":'])
def test_a_record_that_came_before_its_line_break_is_not_read_twice(tmp_path, after):
    live = Live(tmp_path)
    for part in (lines([live.log.line("novelty")]).rstrip() + after, b"\n"):
        append(live.file.parent, live.file.name, part)
        was_read_on = live.follower.catch_up()
    assert not was_read_on


def test_a_credential_in_a_new_line_is_masked(tmp_path):
    live = Live(tmp_path)
    live.log.call("", tool("Bash", "KEY=sk-ant-" + "a1B2c3D4" * 4, command="env"))
    assert live.is_read_on()
    assert live.follower.prepared.columns["masked_secret_count"] == 1
    assert "a1B2c3D4" not in repr(live.follower.prepared.graph())


def test_a_credential_in_a_title_that_was_replaced_is_no_longer_counted(tmp_path):
    live, counts = Live(tmp_path), []
    for title in ("Try sk-ant-" + "a1B2c3D4" * 4, "Try sk-ant-" + "e5F6g7H8" * 4, "Try a key"):
        live.log.title(title)
        live.is_read_on()
        counts.append(live.follower.prepared.columns["masked_secret_count"])
    assert counts == [1, 1, 0]
    live.log.title("Try a key")  # Claude Code repeats it often.
    assert live.is_read_on()


def test_a_log_that_goes_on_from_another_is_read_whole_when_that_one_comes_or_goes(tmp_path):
    earlier, live = SessionLog("earlier"), Live(tmp_path)
    earlier.prompt("Before.")
    live.log.records[0]["parentUuid"] = earlier.call("Yes.")["uuid"]
    live.follower, read_on = Follower(live.file), []
    earlier_file = live.file.with_stem(earlier.id)
    for change in (live.is_read_on, lambda: earlier.write(tmp_path), earlier_file.unlink):
        change()
        for _ in range(2):
            work(live.log, live.chance, 1)
            read_on.append(live.is_read_on())
    assert read_on == [True, True, False, True, False, True]


def test_a_session_that_is_forgotten_is_freed_without_the_collector(tmp_path):
    eventful(random.Random(0), capture=True).write(tmp_path)
    Follower(tmp_path).catch_up()
    gc.collect()
    gc.disable()  # As in a worker.
    try:
        Follower(tmp_path).catch_up()  # A new follower knows no result, so the session is read afresh.
        assert gc.collect() == 0
    finally:
        gc.enable()
