"""Tell a prompt from the other text that agents send in the user's name. ATIF calls all of it `user` steps."""

from __future__ import annotations

import re
from typing import NamedTuple

from turnlens.transcript import Category, TurnKind

_SKILL_BODY = re.compile(r"Base directory for this skill: [^\n]*?([^/\\\n]+)[/\\]?(?:\n|$)")
_ONE_BLOCK = re.compile(r"<(environment_context|session_context|user_instructions|system-reminder)>")


class Meaning(NamedTuple):
    kind: TurnKind
    category: Category = Category.INJECTED
    label: str | None = None
    typed: str | None = None


def meaning_of(said: str) -> Meaning:
    said = said.strip()
    if (block := _ONE_BLOCK.match(said)) and said.endswith(f"</{block[1]}>"):
        return Meaning(TurnKind.CONTEXT, label=block[1].removeprefix("system-"))
    if said.startswith("# AGENTS.md instructions for "):
        return Meaning(TurnKind.CONTEXT, label="instructions")
    if skill := _SKILL_BODY.match(said[:1000]):
        return Meaning(TurnKind.CONTEXT, Category.SKILL, skill[1])
    if said.startswith("This session is being continued from a previous conversation"):
        return Meaning(TurnKind.CONTEXT, Category.SUMMARY)
    if said.startswith("<task-notification>"):
        return Meaning(TurnKind.NOTIFICATION, label="notification")
    if said.startswith("[Request interrupted by user"):
        return Meaning(TurnKind.INTERRUPTION, label="interruption")
    if said.startswith(("<local-command-", "<command-name>")):
        return Meaning(TurnKind.LOCAL_COMMAND, label="local command")
    if said.startswith("<command-message>"):
        typed = " ".join(filter(None, (tagged(said, "command-name"), tagged(said, "command-args"))))
        return Meaning(TurnKind.PROMPT, Category.USER, typed=typed or None)
    return Meaning(TurnKind.PROMPT, Category.USER)


def tagged(said: str, tag: str) -> str:
    """The text inside the first such tag, or nothing."""
    return said.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0].strip()
