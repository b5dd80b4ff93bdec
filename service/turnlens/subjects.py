"""What a cost can belong to, and how a source says which of its text belongs to what."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any, NamedTuple, Protocol


class SubjectKind(StrEnum):
    FILE = auto()
    COMMAND = auto()
    WEB = auto()
    MCP_SERVER = auto()
    TOOL = auto()
    SUBAGENT = auto()
    SKILL = auto()
    INSTRUCTIONS = auto()
    STARTUP = auto()
    CONVERSATION = auto()
    EARLIER_HISTORY = auto()
    OUTPUT = auto()
    FEES = auto()
    UNEXPLAINED = auto()
    HOOK = auto()  # It takes time, and is on no bill.


class Subject(NamedTuple):
    """Something that a person can recognise on a bill, and perhaps change. A path is given as the log has it."""

    kind: SubjectKind
    name: str


class Access(StrEnum):
    """What a tool call does with its subject."""

    READ = auto()
    WRITE = auto()
    EDIT = auto()
    RUN = auto()


class Edit(NamedTuple):
    """One change to a file. `before` is None where the whole file is written, and its earlier text is not known."""

    path: str
    before: str | None
    after: str
    line: int | None = None  # Where it starts in the changed file, if the log has the patch that was made.
    deletes_file: bool = False
    added_lines: int | None = None  # These two are known only from a patch.
    removed_lines: int | None = None


@dataclass(frozen=True, slots=True)
class Action:
    """What a tool call acts on. Its arguments and its result are shared among the subjects."""

    subjects: tuple[Subject, ...]
    access: Access | None = None
    weights: tuple[float, ...] | None = None  # One for each subject. None shares equally.
    edits: tuple[Edit, ...] = ()


class Span(NamedTuple):
    """A stretch of a text that has a subject of its own."""

    start: int
    end: int
    subject: Subject


class Vocabulary(Protocol):
    """One agent's tools and wording. It reads only what a store keeps, so that it also works without the log."""

    def action(self, tool: str, arguments: dict[str, Any]) -> Action | None:
        """None leaves the call to its MCP server, its subagent or the tool itself."""

    def spans(self, said: str, category: str, label: str | None) -> list[Span]:
        """The parts of a message's text that are not the message's own, such as an instruction file in a tool's result.

        They are in order, and do not overlap.
        """

    def schema_owner(self, tool: str, definition: str) -> Subject | None:
        """Whose a tool's schema is. None if it is listed with the tools and paid for elsewhere, when it is loaded."""


PROMPTS = Subject(SubjectKind.CONVERSATION, "prompts")
ANSWERS = Subject(SubjectKind.CONVERSATION, "answers")
REASONING = Subject(SubjectKind.CONVERSATION, "reasoning")
SUMMARIES = Subject(SubjectKind.CONVERSATION, "summaries")
REMINDERS = Subject(SubjectKind.CONVERSATION, "reminders")
SYSTEM_PROMPT = Subject(SubjectKind.STARTUP, "system prompt")
STARTUP_NOT_LOGGED = Subject(SubjectKind.STARTUP, "not logged")
EARLIER_HISTORY = Subject(SubjectKind.EARLIER_HISTORY, "not logged")
HISTORY_WITH_STARTUP = Subject(SubjectKind.EARLIER_HISTORY, "not logged, with start-up")
OUTPUT = Subject(SubjectKind.OUTPUT, "output")
FEES = Subject(SubjectKind.FEES, "fees")
UNEXPLAINED = Subject(SubjectKind.UNEXPLAINED, "unexplained")

KINDS_OF_OFFER = (SubjectKind.STARTUP, SubjectKind.MCP_SERVER)
_SCHEMA_OF, _LISTING_OF = "tool schema: ", "skill listing: "
_NOT_IN_TOOL_NAMES = re.compile(r"[^A-Za-z0-9_-]")


def schema_of(tool: str) -> Subject:
    """What it costs to offer a built-in tool."""
    return Subject(SubjectKind.STARTUP, _SCHEMA_OF + tool)


def listing_of(skill: str) -> Subject:
    """What it costs to offer a skill."""
    return Subject(SubjectKind.STARTUP, _LISTING_OF + skill)


def mcp_server(name: str) -> Subject:
    """A server goes by the name in its tools' names: `plugin:a:b` is `plugin_a_b`."""
    spelled = _NOT_IN_TOOL_NAMES.sub("_", name)
    if name.startswith("claude.ai "):
        spelled = re.sub("_+", "_", spelled).rstrip("_")
    return Subject(SubjectKind.MCP_SERVER, spelled)


def is_offer(subject: Subject) -> bool:
    """Whether it is paid for even if it is never used: an MCP server, a built-in tool's schema or a skill's listing."""
    if subject.kind == SubjectKind.STARTUP:
        return subject.name.startswith((_SCHEMA_OF, _LISTING_OF))
    return subject.kind == SubjectKind.MCP_SERVER
