"""Tell a model's name from what sellers add around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

LONG_WINDOW_MARK = "[1m]"

_LOCAL_PROVIDERS = frozenset({"ollama", "ollama_chat", "lmstudio", "lm-studio", "lm_studio", "llama.cpp", "llamacpp"})
# A date, a release or an effort leaves the price as it is. Any other ending, such as `-free` or `:14b`, may not.
_HARMLESS_ENDING = re.compile(
    r"(\d{4,8})?([-@]\d{2,8}|-v\d+|:\d|[-@:](beta|default)"
    r"|-(latest|preview|exp|customtools|thinking|minimal|low|medium|high|xhigh))*"
)
_CLAUDE_NAME = re.compile(r"(?:.*/)?(?:(?:[a-z-]+\.)?anthropic\.)?(claude-[a-z]+-\d(?:[-.]\d(?!\d))?)(.*)")
_CLOUDS = ("amazon-bedrock", "google-vertex", "google-vertex-anthropic")
_NAMED_ENDPOINT = re.compile(r"[a-z-]+\.anthropic\.")
_UNDOTTED_VERSION = re.compile(r"^(\D*-[1-9])(\d)(?=-|$)")
_FINE_TUNED = re.compile(r"^ft:|\.ft-")
_COMPACT_DATE = re.compile(r"-(20\d\d)(\d\d)(\d\d)\b")


def bare_name(model: str) -> str:
    return model.lower().removesuffix(LONG_WINDOW_MARK)


@lru_cache(maxsize=1024)
def plain_name(model: str | None) -> str:
    """`us.anthropic.claude-opus-4.6-v1:0` is `claude-opus-4-6`. Only Claude's names are taken apart."""
    name = bare_name(model or "")
    match = _CLAUDE_NAME.fullmatch(name)
    return match[1].replace(".", "-") if match and _HARMLESS_ENDING.fullmatch(match[2]) else name


def same_model(first: str | None, second: str | None) -> bool:
    return plain_name(first) == plain_name(second)


def with_dotted_version(model: str) -> str:
    """Some sellers allow no dot in a name: `claude-opus-41` is `claude-opus-4.1`."""
    return _UNDOTTED_VERSION.sub(r"\1.\2", model)


def is_local(model: str, provider: str | None) -> bool:
    """Whether it ran on the person's own hardware, where no list price applies."""
    return (provider or "").lower() in _LOCAL_PROVIDERS or model.lower().rpartition("/")[0] in _LOCAL_PROVIDERS


def is_regional_bedrock(model: str, provider: str | None) -> bool:
    """A log seldom says which endpoint served a call, so any that is not named global is taken as regional."""
    return (provider == "amazon-bedrock" or "anthropic." in model) and "global." not in model


def leaves_region_open(model: str, provider: str | None) -> bool:
    """Whether it is Claude at a cloud that charges more for a regional endpoint, under an id that names none."""
    is_at_cloud = provider in _CLOUDS or "anthropic." in model
    return is_at_cloud and "claude" in model and not _NAMED_ENDPOINT.search(model)


def matches_whole_name(clause: Any, name: str) -> bool:
    """Whether a genai-prices match clause accounts for the whole name. By itself, it accepts a name's start."""
    if _FINE_TUNED.search(name):  # Its ending is its owner's name for it, and the list prices all of them alike.
        return bool(clause.is_match(name))
    spellings = {name, _COMPACT_DATE.sub(r"-\1-\2-\3", name)}
    return any(_HARMLESS_ENDING.fullmatch(ending) for each in spellings for ending in _unmatched_endings(clause, each))


def _unmatched_endings(clause: Any, name: str) -> Iterator[str]:
    """For each way in which the clause matches the name, what is left after the match."""
    if not clause.is_match(name):
        return
    if parts := getattr(clause, "or_", None) or getattr(clause, "and_", None):
        for part in parts:
            yield from _unmatched_endings(part, name)
    elif fragment := getattr(clause, "starts_with", None) or getattr(clause, "contains", None):
        # A fragment may end in the separator that begins the ending.
        yield name.partition(fragment.lower().rstrip("-@"))[2]
    elif match := hasattr(clause, "regex") and re.search(clause.regex, name):
        yield name[match.end() :]
    else:
        yield ""
