"""The cost of a query in SQL statements does not grow with its answer, and text is read only when it is asked for."""

import re

from tests.builders.claude_code import SessionLog, agent, skill, tool
from tests.support.lens import recorded_reads

EVERY_EDGE = """query($first: Int) { sessions(first: $first) { totalCount nodes {
  rootExecution { session { id } children { parent { id } incomingBridges { id } } largestCall { id }
    contextSeries { promptTokens } tools { name } }
  executions { outgoingBridges { id } turns(first: 2) { totalCount nodes { id } } finalResult }
  tools { name } skills { name } costBreakdown { cost } timeBreakdown { idleMs }
  contextItems(first: 3) { nodes { turn { id } toolCall { id } firstCall { id } } }
  bridges { dispatchExecution { id } dispatchToolCall { id } dispatchTurn { id } responseExecution { id }
    receivingTurn { id } dispatchContent responseContent }
  turns(first: 20, filter: { roles: [ASSISTANT] }) { totalCount nodes { session { id } execution { id } content { text }
    contextBreakdown { tokens } inputDiff { keptCount } inputMessages { nodes { text } }
    skillEvents { turn { id } body { id } toolCall { id } }
    toolCalls { args result turn { id } execution { id } bridge { id } } } }
} } }"""


def session(number):
    log = SessionLog(f"session {number}")
    log.prompt("Go.")
    log.call("Reading.", tool("Read", "text"), skill("review", "Look."), agent("Help.", lambda h: h.call("Helped.")))
    log.call("Done.")
    return log


async def test_a_nested_query_costs_about_the_same_for_one_parent_and_for_fifty(lens):
    await lens.add(*map(session, range(50)))
    counts = []
    for parents in (1, 50):
        with recorded_reads() as statements:
            answer = await lens.query(EVERY_EDGE, first=parents)
        assert len(answer["sessions"]["nodes"]) == parents
        counts.append(len(statements))
    # Timing may split a batch in two, but a statement for each parent would add 49.
    assert counts[0] > 0 and counts[1] - counts[0] < 10


async def test_no_body_is_read_unless_its_text_is_selected(lens):
    log = session(0)
    await lens.add(log)

    async def reads_bodies(fields):
        with recorded_reads() as statements:
            await lens.turns(log, fields)
        return any(re.search(r'FROM "?(packs|blobs)', statement) for statement in statements)

    assert not await reads_bodies(
        """contentSummary inputMessagesCount inputMessagesTokens contextBreakdown { tokens }
        inputMessages { nodes { preview tokenCount } } toolCalls { argsPreview resultPreview carryingCost }"""
    )
    for fields in (
        "content { text }",
        "inputMessages { nodes { text } }",
        "toolCalls { args }",
        "toolCalls { result }",
    ):
        assert await reads_bodies(fields), fields
