"""A skill's coming and going. The root is a `SkillEventRecord`."""

import strawberry

from turnlens.analysis.graph import ExecutionRecord, MessageRecord, ToolCallRecord, TurnRecord
from turnlens.api.fields import edge, field
from turnlens.api.scalars import BigInt, DateTime
from turnlens.api.types.refs import ExecutionRef, MessageRef, ToolCallRef, TurnRef
from turnlens.transcript import SkillEventType, SkillTrigger


@strawberry.type(description="A skill being asked for, entering the context, or leaving it.")
class SkillEvent:
    name: str = field("As the agent names it.", name="skillName")
    type: SkillEventType = field("What happened.", name="eventType")
    trigger: SkillTrigger | None = field("Who asked for it. Null if the log does not say.")
    success: bool | None = field("Whether it worked. Null if the log does not say, and on an UNLOAD.")
    arguments: str | None = field("What it was passed, up to 2,000 characters. Null if nothing.")
    version: str | None = field(
        "A plugin's own version, or else `body-` and a hash of the skill's text. Null where there is no body."
    )
    at: DateTime | None = field("Null if the log does not say.", name="occurredAt")
    duration_ms: BigInt | None = field("Milliseconds from asking to the result. Null if the log does not say.")
    token_count: BigInt | None = field("The size of its body, on a LOAD or an UNLOAD. Null if the body is not logged.")
    carrying_cost: float | None = field("On a LOAD: US dollars that calls paid to carry the body. Null if unpriced.")
    inherited: bool = field("Its turn is a copy that another session paid for.")
    body: MessageRef | None = edge("On a LOAD: the message that holds the body.", MessageRecord, "body_no")
    turn: TurnRef = edge("The turn at which it happened.", TurnRecord, "turn_no")
    tool_call: ToolCallRef | None = edge("The tool call that asked for it, if one did.", ToolCallRecord, "tool_call_no")
    execution: ExecutionRef = edge("The agent that used it.", ExecutionRecord, "execution_no")
