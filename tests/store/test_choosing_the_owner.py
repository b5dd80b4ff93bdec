"""The rules that choose which copy of a call pays for it. In each test, every later rule favours the other copy."""

from datetime import timedelta

from tests.builders.claude_code import START, SessionLog, usage

EARLIER = START - timedelta(days=1)
LOW_ID, HIGH_ID = sorted(["one", "other"], key=lambda name: SessionLog(name).id)


def copy_of_the_call(name, start, input, **marks):
    log = SessionLog(name, start=start)
    log.prompt("Add a discount.")
    log.call("Done.", usage=usage(input=input))
    prompt, answer = (record for record in log.records if "uuid" in record)
    prompt |= {"uuid": "prompt", **marks}
    answer |= {"uuid": "answer", "parentUuid": "prompt", **marks}
    answer["message"]["id"] = "msg_01SharedByBothOfTheCopies"
    return log


async def owners(lens, *logs):
    for log in logs:
        await lens.add(log)
    return [log for log in logs if await lens.calls(log, "inherited") == [{"inherited": False}]]


async def test_a_call_that_its_log_marks_as_copied_is_not_the_owner(lens):
    original = copy_of_the_call(HIGH_ID, START, input=1000)
    marked = copy_of_the_call(LOW_ID, EARLIER, input=9000, forkedFrom={"sessionId": original.id})
    assert await owners(lens, marked, original) == [original]


async def test_the_copy_with_the_largest_usage_is_the_owner(lens):
    smaller, larger = copy_of_the_call(LOW_ID, EARLIER, input=10), copy_of_the_call(HIGH_ID, START, input=1000)
    assert await owners(lens, smaller, larger) == [larger]
    assert await lens.query("{ stats { usage { input } } }") == {"stats": {"usage": {"input": 1000}}}


async def test_of_equal_copies_the_log_that_began_first_is_the_owner(lens):
    later, earlier = copy_of_the_call(LOW_ID, START, input=1000), copy_of_the_call(HIGH_ID, EARLIER, input=1000)
    assert await owners(lens, later, earlier) == [earlier]


async def test_the_lowest_session_id_settles_a_tie(lens):
    high, low = copy_of_the_call(HIGH_ID, START, input=1000), copy_of_the_call(LOW_ID, START, input=1000)
    assert await owners(lens, high, low) == [low]
