"""Which session is calling a tool.

A server outlives the session that started it, as after `/clear`, so what a request says comes before the environment.
"""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from contextvars import ContextVar

from turnlens.analysis.text import storable
from turnlens.reports.operations import Reports
from turnlens.store.read.current import callers_task_id, task_id_of_tool_call

request_meta: ContextVar[Mapping[str, object]] = ContextVar("request_meta")

_CATCHING_UP_S = 3  # An agent makes a call before it has logged it.


async def resolved(reports: Reports, name: str, *, is_watched: bool) -> str:
    """`name`, or the caller's id in place of `current` if the request tells it."""
    meta, store = request_meta.get({}) if name == "current" else {}, reports.service.store
    if isinstance(thread_id := meta.get("threadId"), str):
        async with store.read() as db:
            return await callers_task_id(db, [storable(thread_id)])
    if isinstance(call_id := meta.get("claudecode/toolUseId"), str):
        deadline = asyncio.get_running_loop().time() + _CATCHING_UP_S * is_watched
        with suppress(TimeoutError):
            while True:
                written = store.next_write()
                async with store.read() as db:
                    if task_id := await task_id_of_tool_call(db, call_id):
                        return task_id
                async with asyncio.timeout_at(deadline):
                    await written.wait()
    return name
