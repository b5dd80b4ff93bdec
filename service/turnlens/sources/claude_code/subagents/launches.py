"""Find the tool calls that start subagents."""

from __future__ import annotations

from dataclasses import dataclass

from turnlens.sources.claude_code.files.records import Outcome
from turnlens.sources.claude_code.thread import Thread, ToolUse
from turnlens.sources.common.fields import text
from turnlens.transcript import (
    Message,
    ToolCallState,
)

_DISPATCH_TOOLS = ("Task", "Agent", "Workflow", "Skill")
_BACKGROUND_STATUSES = ("async_launched", "teammate_spawned", "remote_launched")


@dataclass(slots=True, eq=False)
class Launch:
    """A tool call that starts a subagent."""

    use: ToolUse
    parent: Thread
    outcome: Outcome  # What the result's row says of the subagent.
    agent_id: str | None
    trace: Thread | None = None

    @property
    def prompt(self) -> str | None:
        return text(self.use.arguments.get("prompt")) or text(self.use.arguments.get("script"))

    @property
    def subagent_type(self) -> str | None:
        return text(self.use.arguments.get("subagent_type")) or text(self.outcome.get("agentType"))

    @property
    def description(self) -> str | None:
        return text(self.use.arguments.get("description")) or text(self.use.arguments.get("skill"))

    @property
    def went_to_background(self) -> bool:
        """Whether the tool call returned at once, while the subagent went on."""
        return self.outcome.get("status") in _BACKGROUND_STATUSES


def find_launches(threads: list[Thread]) -> list[Launch]:
    """List every launch. Its trace is filled in if an id in the log names it."""
    by_agent = {thread.execution.agent_id: thread for thread in threads if thread.execution.agent_id}
    by_tool = {text(thread.meta.get("toolUseId")): thread for thread in threads}
    launches = []
    for thread in threads:
        for use in thread.tool_uses:
            if not may_launch(use):
                continue
            tool = use.call
            outcome: Outcome = use.result_row.outcome if use.result_row and use.result_row.has_launched else {}
            if tool.name == "Skill" and not outcome and tool.call_id not in by_tool:
                continue  # Only a skill that is forked runs in a subagent.
            agent_id = (
                text(outcome.get("agentId"))
                or thread.log.agent_of_tool.get(tool.call_id)
                or (text(use.arguments.get("resume")) if tool.state is not ToolCallState.ERROR else None)
                or _agent_named_in(tool.result)
            )
            # A gateway may repeat a tool call's id, so the agent that the result names comes first.
            named = by_agent.get(text(outcome.get("agentId")) or "")
            trace = named or by_tool.get(tool.call_id) or by_agent.get(agent_id or "")
            agent_id = trace.execution.agent_id if trace else agent_id
            launches.append(Launch(use, thread, outcome, agent_id, trace if trace is not thread else None))
    return launches


def may_launch(use: ToolUse) -> bool:
    return use.call.name in _DISPATCH_TOOLS


def _agent_named_in(result: Message | None) -> str | None:
    _, found, rest = (f"\n{result.text}" if result else "").rpartition("\nagentId: ")
    return rest.split(maxsplit=1)[0] if found and rest.strip() else None
