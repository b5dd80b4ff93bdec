"""What one call was sent: its messages, its tools, its make-up, and how it differs from another's."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import msgspec
import strawberry

from turnlens import runs
from turnlens.analysis.graph import ExecutionRecord, MessageRecord, TurnRecord
from turnlens.analysis.identity import parse_id
from turnlens.analysis.messages import byte_count
from turnlens.analysis.profile.carrying import LATER_ARRIVALS, unlogged_parts
from turnlens.analysis.profile.sizes import whole_shares
from turnlens.analysis.text import all_text, parse_arguments
from turnlens.analysis.views.diffs import unified_diff
from turnlens.analysis.views.prompts import Changes, Sizes, compare
from turnlens.api.connections import After, Before, Connection, First, Last, Paged, page_of_positions, parse_window
from turnlens.api.context import Info
from turnlens.api.fields import argument, field, objects
from turnlens.api.scalars import JSON, BigInt
from turnlens.api.types.refs import MessageRef, TurnRef
from turnlens.api.types.text import body_at
from turnlens.api.types.totals import Amount, by_category
from turnlens.transcript import Category, Part, PartKind, Runs, TurnlensError


async def _page_of_messages(
    info: Info,
    turn: TurnRecord,
    held: Runs,
    first: int | None,
    after: str | None,
    last: int | None,
    before: str | None,
) -> Paged:
    total = runs.length(held)
    shown, page = page_of_positions(total, parse_window("input", first, after, last, before))
    info.context.take_objects(info, len(shown))
    info.context.loaders.budget.take_rows(len(shown))
    ids = [turn.id_of(no) for no in runs.window(held, shown.start, shown.stop)]
    return Paged(await info.context.loaders.records(MessageRecord, ids), page, "input", lambda: total)


async def input_messages(
    root: TurnRecord, info: Info, first: First = None, after: After = None, last: Last = None, before: Before = None
) -> Paged:
    return await _page_of_messages(info, root, runs.input_runs(root), first, after, last, before)


async def _sizes(turn: TurnRecord, info: Info) -> Sizes:
    loaders = info.context.loaders
    return await loaders.sizes(await loaders.record(ExecutionRecord, turn.id_of(turn.execution_no)))


async def context_breakdown(root: TurnRecord, info: Info) -> list[Amount]:
    if root.unlogged_tokens is None:
        return []
    held = runs.billed_runs(root)
    info.context.loaders.budget.take_values(runs.length(held) // 20)
    sizes = await _sizes(root, info)
    shares, arrived = dict(sizes.by_share(held)), sizes.arrived_tokens(held)
    for _, label, tokens in unlogged_parts(root, root.unlogged_tokens - arrived):
        shares[Category.UNLOGGED, label] = tokens
    if arrived:
        shares[Category.UNLOGGED, LATER_ARRIVALS] = arrived
    return by_category((category, label, tokens) for (category, label), tokens in shares.items())


async def options(root: TurnRecord, info: Info) -> Any:
    parts = await body_at(root, root.options_no, info)
    return parts and parse_arguments(all_text(parts))


@dataclass(slots=True)
class _Offered:
    """The root of a tool's schema, or of all those of one MCP server."""

    name: str
    mcp_server: str | None
    token_count: int
    call_count: int
    definition: str = ""
    tool_count: int = 1


@strawberry.type(description="The definition of one tool that a call was offered.")
class ToolSchema:
    name: str = field("The tool.")
    mcp_server: str | None = field("The MCP server that provides it. Null for the agent's own tools.")
    token_count: BigInt = field("Its share, by bytes, of the tokens of all the definitions.")
    call_count: int = field("How often it was called in the whole session. Zero means never.")
    definition: JSON = field("As it was sent.", lambda root: parse_arguments(root.definition))


@strawberry.type(description="The definitions that one MCP server added to a call.")
class McpServerSchemas:
    name: str = field("The server.")
    tool_count: int = field("How many tools it offered.")
    token_count: BigInt = field("The tokens of their definitions.")
    call_count: int = field("How often they were called in the whole session. Zero means never.")


async def tool_schemas(root: TurnRecord, info: Info) -> list[_Offered] | None:
    parts = await body_at(root, root.tools_no, info)
    if parts is None or root.tools_no is None:
        return None
    loaders = info.context.loaders
    message = await loaders.record(MessageRecord, root.id_of(root.tools_no))
    uses = {use.name: use for use in await loaders.session_tools(root.session_id)}
    sizes = whole_shares(message.token_count, [byte_count(part.text) for part in parts]) if parts else []
    offered = []
    for part, tokens in zip(parts, sizes, strict=True):
        name = part.name or ""
        use = uses.get(name)
        server = (use and use.mcp_server) or (name.split("__")[1] if name.startswith("mcp__") else None)
        offered.append(_Offered(name, server, tokens, use.sums.call_count if use else 0, part.text))
    return offered


async def mcp_server_schemas(root: TurnRecord, info: Info) -> list[_Offered] | None:
    tools = await tool_schemas(root, info)
    servers: dict[str, _Offered] = {}
    for tool in tools or ():
        if tool.mcp_server:
            server = servers.setdefault(tool.mcp_server, _Offered(tool.mcp_server, None, 0, 0, tool_count=0))
            server.tool_count += 1
            server.token_count += tool.token_count
            server.call_count += tool.call_count
    return None if tools is None else list(servers.values())


@dataclass(slots=True)
class _Diff:
    turn: TurnRecord
    against: TurnRecord | None
    changes: Changes


@dataclass(slots=True)
class _Alteration:
    before: MessageRecord
    after: MessageRecord


async def input_diff(
    root: TurnRecord,
    info: Info,
    against: Annotated[strawberry.ID | None, argument("Any model call. By default, `previousCall`.")] = None,
) -> _Diff | None:
    if root.runs is None:
        return None
    loaders = info.context.loaders
    other = None
    if against is not None:
        other = await loaders.find_public(TurnRecord, parse_id(against) or 0)
        if other is None or other.runs is None:
            raise TurnlensError("BAD_ARGUMENT", "`against` must be the id of a model call whose input is known.")
    elif root.previous_call_no is not None:
        other = await loaders.record(TurnRecord, root.id_of(root.previous_call_no))
    before = (other and other.runs) or ()
    same_execution = other is None or other.id_of(other.execution_no) == root.id_of(root.execution_no)
    if same_execution and (added := runs.appended(before, root.runs)) is not None:
        return _Diff(root, other, Changes(list(runs.numbers(added)), [], [], runs.length(before)))
    loaders.budget.take_values(runs.length(root.runs))
    sizes, other_sizes = await asyncio.gather(_sizes(root, info), _sizes(other or root, info))
    return _Diff(root, other, compare(before, other_sizes, root.runs, sizes))


def _as_runs(numbers: Sequence[int]) -> Runs:
    return [(no, no + 1) for no in numbers]


async def _added(
    root: _Diff, info: Info, first: First = None, after: After = None, last: Last = None, before: Before = None
) -> Paged:
    return await _page_of_messages(info, root.turn, _as_runs(root.changes.added), first, after, last, before)


async def _dropped(
    root: _Diff, info: Info, first: First = None, after: After = None, last: Last = None, before: Before = None
) -> Paged:
    owner = root.against or root.turn
    return await _page_of_messages(info, owner, _as_runs(root.changes.dropped), first, after, last, before)


async def _altered(root: _Diff, info: Info) -> list[_Alteration]:
    ids = [root.turn.id_of(no) for pair in root.changes.altered for no in pair]
    info.context.loaders.budget.take_rows(len(ids))
    rows = await info.context.loaders.records(MessageRecord, ids)
    return list(map(_Alteration, rows[::2], rows[1::2]))


def _lines(parts: list[Part], as_json: bool) -> list[str]:
    texts = [part.text for part in parts if part.kind != PartKind.IMAGE]
    if as_json:
        texts = [msgspec.json.format(msgspec.json.encode(parse_arguments(text))).decode() for text in texts]
    return "\n".join(texts).split("\n")


def _text_diff(description: str, column: str, *, as_json: bool) -> Any:
    async def resolve(root: _Diff, info: Info) -> str | None:
        if root.against is None:
            return None
        turns = (root.against, root.turn)
        old, new = await asyncio.gather(*(body_at(turn, getattr(turn, column), info) for turn in turns))
        if old is None or new is None:
            return None
        if old == new:
            return ""
        return await asyncio.to_thread(unified_diff, _lines(old, as_json), _lines(new, as_json))

    return field(f"A unified diff of {description}. Empty if they are the same; null if either is not known.", resolve)


@strawberry.type(description="A message that two calls were sent in different forms.")
class AlteredMessage:
    before: MessageRef = field("As the other call was sent it.")
    after: MessageRef = field("As this call was sent it.")


@strawberry.type(description="How one call's input differs from another's.")
class InputDiff:
    against: TurnRef | None = field("The other call. Null for an execution's first call, where everything is added.")
    kept_count: int = field("How many messages both have.", lambda root: root.changes.kept_count)
    added: Connection[MessageRef] = field("The messages that only this call has, in the order sent.", _added)
    dropped: Connection[MessageRef] = field("The messages that only the other call has.", _dropped)
    altered: list[AlteredMessage] = objects("Messages that changed, such as pruned results.", _altered)
    system_prompt_diff: str | None = _text_diff("the system prompts", "system_no", as_json=False)
    tools_diff: str | None = _text_diff("the tools' definitions", "tools_no", as_json=True)
    options_diff: str | None = _text_diff("the request options", "options_no", as_json=True)
