"""A chat and its subagents' chats, as one transcript."""

from __future__ import annotations

import re
from collections import Counter

from turnlens.sources.adapter import SessionRef
from turnlens.sources.common.fields import text, texts, timestamp
from turnlens.sources.common.warnings import unknown_records
from turnlens.sources.gemini.chat import Chat
from turnlens.sources.gemini.content import SESSION_CONTEXT
from turnlens.sources.gemini.discovery import PROJECT_ROOT, project_in
from turnlens.sources.gemini.heads import Head, head_of
from turnlens.sources.gemini.records import ChatFile
from turnlens.sources.gemini.subagents import link_subagents
from turnlens.transcript import Execution, Problem, Source, ToolCallState, Transcript, TurnKind, TurnlensError

_WORKING_FOLDER = re.compile(r"^- \*\*Workspace Directories:\*\*\n  - (.+)$", re.MULTILINE)
_TOOLS_THAT_CALL_A_MODEL = ("google_web_search", "web_fetch")
_CALLS_IN_A_COMPRESSION = 2  # One writes the summary, and one checks it.


def heads_of(session: SessionRef) -> list[Head]:
    heads = [head for file in session.files if (head := head_of(file))]
    if not heads:
        raise TurnlensError("UNREADABLE", f"{session.files[0].name} is no longer a Gemini CLI chat. Try again.")
    return heads


def read_session(session: SessionRef) -> Transcript:
    heads, main = heads_of(session), Chat(Execution("main"))
    transcript = Transcript(Source.GEMINI, session.task_id, main.execution, created_at=heads[0].started_at)
    chats = {"main": main}
    for head in heads:
        chat = main
        if head.is_subagent:
            has_own_id = head.session_id != session.task_id
            key = f"{head.session_id}@{head.started_at}"
            chat = chats.setdefault(key, Chat(Execution(key, agent_id=head.session_id if has_own_id else None)))
        file = ChatFile(head.path)
        chat.read(file)
        transcript.skipped_lines += file.skipped
        transcript.warnings += file.warnings()

    for key, chat in chats.items():
        transcript.record_ids[key] = chat.record_ids
        for tool in chat.tools:
            tool.finish()
    missing = link_subagents(
        main.execution, main.tools, [chat.execution for chat in chats.values() if chat is not main]
    )
    transcript.warnings += [Problem.of("MISSING_MAIN_LOG")] if heads[0].is_subagent else missing
    if unknown := sum((chat.unknown for chat in chats.values()), Counter[str]()):
        transcript.warnings.append(unknown_records(unknown))

    # Release 0.36 deletes what is undone. A log with other losses makes no claim to be the latest.
    if _began_in_old_format(main) and all(warning.code == "MISSING_DISPATCH" for warning in transcript.warnings):
        changes = [timestamp(main.header.get("lastUpdated")), *(turn.created_at for turn in main.execution.turns)]
        transcript.rewritten_at = max(filter(None, changes), default=None)
    transcript.warnings += _unlogged_calls(main.execution)
    transcript.title = text(main.header.get("summary"))
    transcript.project = _project(session, list(chats.values()))
    return transcript


def _began_in_old_format(chat: Chat) -> bool:
    """It stays true after the chat is converted, so that the `.json` left behind is known to be the older one."""
    turns = chat.execution.turns
    return bool(turns) and turns[0].message.label != SESSION_CONTEXT


def _project(session: SessionRef, chats: list[Chat]) -> str | None:
    folders = [project_in(file) for file in session.files if file.name == PROJECT_ROOT]
    for turn in chats[0].execution.turns:
        if turn.message.label == SESSION_CONTEXT and (named := _WORKING_FOLDER.search(turn.message.text)):
            folders.append(named[1])
    folders += [folder for chat in chats for folder in texts(chat.header.get("directories"))]
    return next(filter(None, folders), None)


def _unlogged_calls(main: Execution) -> list[Problem]:
    turns = [turn for execution in main.walk() for turn in execution.turns]
    compressions = sum(turn.kind is TurnKind.COMPACTION for turn in turns)
    tools = (call for turn in turns for call in turn.tool_calls if call.state is ToolCallState.OK)
    searches = sum(call.name in _TOOLS_THAT_CALL_A_MODEL for call in tools)
    warnings = []
    if compressions:
        calls = compressions * _CALLS_IN_A_COMPRESSION
        warnings.append(Problem.of("UNLOGGED_CALLS.compressions", calls=calls, count=compressions))
    if searches:
        warnings.append(Problem.of("UNLOGGED_CALLS.searches", count=searches))
    if len({turn.call.model for turn in main.turns if turn.call and turn.call.model}) > 1:
        prompts = sum(turn.kind is TurnKind.PROMPT for turn in main.turns)
        warnings.append(Problem.of("UNLOGGED_CALLS.routing", count=prompts))
    return warnings
