"""Fetches one model call in full."""

from __future__ import annotations

from turnlens.reports.operations import Json, Reports
from turnlens.transcript import TurnlensError


async def model_call(reports: Reports, task_id: str, number: int, agent: int) -> Json:
    """The call with this `callNumber`. `agent` counts the session's agents from 0, which is the main one."""
    executions = (await reports.run("CliShow", taskId=task_id))["session"]["executions"]
    if agent >= len(executions):
        message = f"The session has no agent {agent}. Its agents are numbered 0 to {len(executions) - 1}."
        raise TurnlensError("CALL_NOT_FOUND", message)
    answer = await reports.run("CliCall", executionId=executions[agent]["id"], number=number)
    execution = answer["execution"]
    if not execution["call"]["nodes"]:
        message = f"Agent {agent} has no call #{number}. It made {execution['calls']['totalCount']:,}."
        raise TurnlensError("CALL_NOT_FOUND", message)
    call: Json = execution["call"]["nodes"][0]
    return call
