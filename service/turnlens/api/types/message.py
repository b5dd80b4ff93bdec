"""A message of a context, and a turn's own content. The root of both is a `MessageRecord`."""

import strawberry

from turnlens.analysis.graph import ExecutionRecord, MessageRecord, ToolCallRecord, TurnRecord
from turnlens.analysis.text import PREVIEW_LENGTH, all_text, text_of
from turnlens.api.context import Info
from turnlens.api.fields import edge, field, objects
from turnlens.api.scalars import BigInt
from turnlens.api.types.arrival import Arrival, arrivals_with
from turnlens.api.types.own_names import OwnName, of_label, own_name
from turnlens.api.types.redundancy import RedundantTokens, of_message
from turnlens.api.types.refs import ExecutionRef, MessageRef, ToolCallRef, TurnRef
from turnlens.api.types.text import Length, Offset, sliced
from turnlens.transcript import Category, ContentState, MessageRole, Part, PartKind


def message_id(root: MessageRecord) -> str:
    return f"{root.id:x}.{root.digest:x}"


async def find_message(info: Info, wanted: str) -> MessageRecord | None:
    try:
        row_id = int(wanted.partition(".")[0], 16)
    except ValueError:
        return None
    message = await info.context.loaders.find(MessageRecord, row_id) if 0 <= row_id < 2**63 else None
    return message if message and message_id(message) == wanted else None


def _image_url(root: Part) -> str | None:
    return f"/images/{root.text}" if root.kind == PartKind.IMAGE and root.text else None


def _part_text(root: Part, offset: Offset = 0, length: Length = None) -> str:
    return "" if root.kind == PartKind.IMAGE else sliced(root.text, offset, length)


@strawberry.type(description="One block of a message.")
class MessagePart:
    kind: PartKind = field("What it is.")
    name: str | None = field("The tool or the media type. Null for prose and reasoning.")
    text: str = field("Its text. Empty for an image.", _part_text)
    text_length: int = field(
        "The length of the whole text, in Unicode characters.",
        lambda root: 0 if root.kind == PartKind.IMAGE else len(root.text),
    )
    image_url: str | None = field("A path on this server. Null unless it is an image that the log holds.", _image_url)


async def _parts(root: MessageRecord, info: Info) -> list[Part]:
    return await info.context.loaders.body(root)


async def _all_text(root: MessageRecord, info: Info, offset: Offset = 0, length: Length = None) -> str:
    return sliced(all_text(await _parts(root, info)), offset, length)


async def _all_text_length(root: MessageRecord, info: Info) -> int:
    return len(all_text(await _parts(root, info)))


async def _prose(root: MessageRecord, info: Info, offset: Offset = 0, length: Length = None) -> str:
    return sliced(text_of(await _parts(root, info), PartKind.TEXT), offset, length)


async def _prose_length(root: MessageRecord, info: Info) -> int:
    return len(text_of(await _parts(root, info), PartKind.TEXT))


async def _reasoning(root: MessageRecord, info: Info, offset: Offset = 0, length: Length = None) -> str | None:
    reasoning = text_of(await _parts(root, info), PartKind.REASONING)
    return sliced(reasoning, offset, length) if reasoning else None


async def _reasoning_is_hidden(root: MessageRecord, info: Info) -> bool:
    return any(part.kind == PartKind.REASONING and not part.text for part in await _parts(root, info))


@strawberry.type(description="What a turn said. It is read from the content store only when selected.")
class TurnContent:
    text: str = field("The prose, without reasoning or tool arguments. Empty if it is not kept: see `state`.", _prose)
    text_length: int = field("The length of the whole of `text`, in Unicode characters.", _prose_length)
    reasoning: str | None = field("The model's reasoning. Null where the log has none.", _reasoning)
    reasoning_is_hidden: bool = field(
        "Its `parts` hold reasoning of which the log kept only a signature.", _reasoning_is_hidden
    )
    parts: list[MessagePart] = objects("Every block in order, images and tool calls included.", _parts)
    state: ContentState = field("Whether the text is whole.")


@strawberry.type(
    description="One piece of a context, stored once however many calls were sent it. "
    "Each tool result is a message of its own, so that it can be sized and priced."
)
class InputMessage:
    id: strawberry.ID = field("It may change when the session is imported again.", message_id)
    role: MessageRole = field("The role in which it was sent.")
    category: Category = field("What its tokens are attributed to.")
    label: str | None = field("The tool of a result, the name of a skill, or the kind of injected context.")
    own_name: OwnName | None = own_name("label", lambda root: of_label(root.category, root.label))
    preview: str = field(f"Its first {PREVIEW_LENGTH} characters, which need no read of the content store.")
    text: str = field(
        "Everything in it that is text: prose, reasoning, tool arguments, tool output. "
        "Empty if it is not kept: see `contentState`.",
        _all_text,
    )
    text_length: int = field("The length of the whole of `text`, in Unicode characters.", _all_text_length)
    parts: list[MessagePart] = objects("Every block in order.", _parts)
    state: ContentState = field("Whether the text is whole.", name="contentState")
    byte_count: BigInt = field("The size of its text as logged, in UTF-8 bytes.")
    image_count: int = field("How many images it holds.")
    token_count: int | None = field(
        "Its size in tokens: see `tokenCountIsMeasured`.", lambda root: min(root.token_count, 2**31 - 1)
    )
    measured: bool = field(
        "True if the size is its share of the growth of the reported prompt. False if it is estimated from its text.",
        name="tokenCountIsMeasured",
    )
    call_count: int = field("How many calls that this session paid for were sent it.")
    carrying_cost: float | None = field("US dollars that those calls paid for it. Null if none of them has a price.")
    arrivals: list[Arrival] = objects(
        "Text that the log lacks and that came with it. It is in neither `tokenCount` nor `carryingCost`.",
        arrivals_with,
    )
    duplicate_of: MessageRef | None = edge(
        "An earlier message of the same execution with the same content, such as a file read again.",
        MessageRecord,
        "duplicate_of_no",
    )
    redundancy: RedundantTokens | None = field("Why it added nothing new to one call. Null if it did.", of_message)
    replaces: MessageRef | None = edge(
        "The logged message that this one stood in for, such as a result before it was pruned.",
        MessageRecord,
        "stands_for_no",
    )
    turn: TurnRef | None = edge(
        "The turn that brought it in. Null for what only a request holds.", TurnRecord, "turn_no"
    )
    tool_call: ToolCallRef | None = edge(
        "The tool call that brought it in, if one did.", ToolCallRecord, "tool_call_no"
    )
    first_call: TurnRef | None = edge("The first call that was sent it. Null if none was.", TurnRecord, "first_call_no")
    execution: ExecutionRef = edge("The execution whose context it is part of.", ExecutionRecord, "execution_no")
