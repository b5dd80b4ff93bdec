"""Where an agent's time went. The root is a `TimeSpent`."""

import strawberry

from turnlens.analysis.measures import Activity, TimeSpent
from turnlens.api.fields import attribute, describe_enum, field
from turnlens.api.scalars import BigInt

describe_enum(
    Activity,
    "What an instant of an agent's time went on.",
    MODEL="One of its model calls was out.",
    RETRY="Failed attempts at a model call, and the pauses between them.",
    TOOL="One of its tools was running.",
    RUNNING_OR_WAITING="A tool was running or waiting for a person, and the log cannot tell which.",
    WAITING="It waited for a person's permission or answer, as logged.",
    INFERRED_WAITING="The same, inferred from a tool call that took longer than it can run.",
    HOOK="A hook was running, whose duration is logged.",
    SUBAGENT="A subagent was out.",
    UNKNOWN="Calls with no logged duration ran in this stretch.",
    IDLE="The rest: mostly the pauses between exchanges.",
)


@strawberry.type(description="The time of one activity.")
class TimePart:
    activity: Activity = field("What it went on.")
    ms: BigInt = field("Milliseconds.")
    share: float | None = field("Of the time that was not idle, from 0 to 1. Null for IDLE.")


def _parts(root: TimeSpent) -> list[TimePart]:
    active_ms = sum(root.parts().values()) - root.idle_ms
    return [
        TimePart(activity=activity, ms=BigInt(ms), share=None if activity is Activity.IDLE else ms / active_ms)
        for activity, ms in root.parts().items()
        if ms
    ]


@strawberry.type(description="Wall time in milliseconds. The seven spans from `modelMs` to `idleMs` add up to it.")
class TimeBreakdown:
    model_ms: BigInt = field("MODEL and RETRY.", lambda root: root.model_ms + root.retry_ms)
    tool_ms: BigInt = field("TOOL and RUNNING_OR_WAITING.", lambda root: root.tool_ms + root.running_or_waiting_ms)
    waiting_ms: BigInt = attribute(
        "Waiting for a person's permission or answer in the middle of an exchange. It is no part of `toolMs`.",
        "all_waiting_ms",
    )
    hook_ms: BigInt = field("HOOK.")
    subagent_ms: BigInt = field("SUBAGENT.")
    unknown_ms: BigInt = field("UNKNOWN.")
    idle_ms: BigInt = field("IDLE.")
    working_ms: BigInt = field("modelMs + toolMs + hookMs + subagentMs.")
    parts: list[TimePart] = field("The same time by `Activity`, without the empty ones. They add up to it.", _parts)
    untimed_call_count: int = field("Its own calls that did not fail and have no logged duration.")
