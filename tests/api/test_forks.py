"""A fork and its original know each other."""

from tests.builders.claude_code import SessionLog

LINKS = "forkedFrom { taskId } forks { taskId }"


def talk(log, text):
    log.prompt(text)
    log.call(f"About {text}")
    return log


async def test_a_fork_of_a_fork_comes_from_the_one_that_it_copied(lens):
    first = talk(SessionLog("first"), "apples")
    second = talk(first.fork("second"), "pears")
    third = talk(second.fork("third"), "plums")
    await lens.add(third, first, second)

    assert [await lens.session(log, LINKS) for log in (first, second, third)] == [
        {"forkedFrom": None, "forks": [{"taskId": second.id}]},
        {"forkedFrom": {"taskId": first.id}, "forks": [{"taskId": third.id}]},
        {"forkedFrom": {"taskId": second.id}, "forks": []},
    ]
