from tests.builders.claude_code import SessionLog
from turnlens.sources import registry


def test_many_rewinds_leave_each_context_a_few_ranges_of_the_right_messages(tmp_path):
    log, kept = SessionLog(), []
    for number in range(40):
        log.prompt(f"Question {number}")
        log.call(f"Answer {number}")
        undone = log.prompt(f"Mistake {number}")
        log.call("Undone")
        log.rewind(undone)
        kept += [f"Question {number}", f"Answer {number}"]
    [found] = registry.discover(log.write(tmp_path)).sessions

    root = registry.adapter_for(found.source).read(found).root

    requests = [turn.call.request.messages for turn in root.turns if turn.call]
    assert max(map(len, requests)) <= 2
    assert [[message.text for message in root.pool.resolve(runs)] for runs in requests[1::2]] == [
        [*kept[: 2 * number + 2], f"Mistake {number}"] for number in range(40)
    ]
