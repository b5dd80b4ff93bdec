"""Which MCP server a call went to. opencode names a tool `server_tool`, and logs no list of its servers."""

from __future__ import annotations

import re

from turnlens.sources.common.actions import first_text
from turnlens.sources.common.fields import Json, mapping
from turnlens.sources.common.jsonl import json_or_text
from turnlens.sources.common.vocabulary import UsualVocabulary
from turnlens.subjects import Action, Subject, mcp_server
from turnlens.transcript import Execution, PartKind

_SCRIPT_TOOL = "execute"
_RESOURCE_TOOLS = ("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource")
_SCRIPTED_CALL = re.compile(r"""\btools(?:\.(\w+)|\[["']([^"'\n]{1,80})["']\])(?:\.\w+|\[["'][\w-]+["']\])\(""")
_OWN_NAMESPACE = "opencode"


class OpencodeVocabulary(UsualVocabulary):
    def action(self, tool: str, arguments: Json) -> Action | None:
        servers = _servers_named(tool, arguments)
        return Action(servers) if servers else super().action(tool, arguments)


def assign_servers(root: Execution) -> None:
    """Give a call its server, if a script or a request for a resource has spelled that server's name."""
    turns = [turn for execution in root.walk() for turn in execution.turns]
    names = {
        server.name
        for turn in turns
        for part in turn.message.parts
        if part.kind is PartKind.TOOL_USE and part.name in (_SCRIPT_TOOL, *_RESOURCE_TOOLS)
        for server in _servers_named(part.name, mapping(json_or_text(part.text)))
    }
    for call in (call for turn in turns for call in turn.tool_calls if call.name not in _RESOURCE_TOOLS):
        call.mcp_server = max((name for name in names if call.name.startswith(f"{name}_")), key=len, default=None)


def _servers_named(tool: str | None, arguments: Json) -> tuple[Subject, ...]:
    if tool == _SCRIPT_TOOL:
        names = [plain or quoted for plain, quoted in _SCRIPTED_CALL.findall(first_text(arguments, "code") or "")]
    else:
        names = [first_text(arguments, "server")] if tool in _RESOURCE_TOOLS else []
    return tuple(dict.fromkeys(mcp_server(name) for name in names if name and name != _OWN_NAMESPACE))
