"""The types that refer to each other, named without importing them."""

from typing import TYPE_CHECKING, Annotated

import strawberry

if TYPE_CHECKING:
    from turnlens.api.types.bridge import InteractionBridge
    from turnlens.api.types.execution import Execution
    from turnlens.api.types.imports import ImportJob
    from turnlens.api.types.message import InputMessage
    from turnlens.api.types.session import Session
    from turnlens.api.types.tool_call import ToolCall
    from turnlens.api.types.turn import Turn

BridgeRef = Annotated["InteractionBridge", strawberry.lazy("turnlens.api.types.bridge")]
ExecutionRef = Annotated["Execution", strawberry.lazy("turnlens.api.types.execution")]
MessageRef = Annotated["InputMessage", strawberry.lazy("turnlens.api.types.message")]
SessionRef = Annotated["Session", strawberry.lazy("turnlens.api.types.session")]
ToolCallRef = Annotated["ToolCall", strawberry.lazy("turnlens.api.types.tool_call")]
TurnRef = Annotated["Turn", strawberry.lazy("turnlens.api.types.turn")]
ImportJobRef = Annotated["ImportJob", strawberry.lazy("turnlens.api.types.imports")]
