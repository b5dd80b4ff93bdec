"""Ids for sessions and turns. ATIF's own are optional, and different runs may have the same ones."""

from __future__ import annotations

from hashlib import sha256

from turnlens.exported_keys import EXPORT_ID_PREFIX
from turnlens.sources.common.fields import Json, json_text, mapping, mappings, text


def own_extra(holder: Json) -> Json:
    """What turnlens added to a trajectory or a step when it exported it."""
    return mapping(mapping(holder.get("extra")).get("turnlens"))


def task_id_of(document: Json) -> str:
    task_id = text(document.get("session_id")) or text(document.get("trajectory_id")) or f"atif-{opening_of(document)}"
    return EXPORT_ID_PREFIX + task_id if own_extra(document) else task_id


def opening_of(document: Json) -> str:
    """A digest of the steps up to the agent's first. It tells runs apart, and stays the same as one grows."""
    opening = []
    for step in mappings(document.get("steps")):
        opening.append(_content_of(step))
        if step.get("source") == "agent" and not step.get("is_copied_context"):
            break
    return _digest([document.get("trajectory_id"), opening])[:12]


def document_name(document: Json) -> str:
    """What the keys of a trajectory's turns are built on."""
    ids = [document.get("session_id"), document.get("trajectory_id")]
    return _digest(ids) if any(ids) else opening_of(document)


def step_key(document: str, step: Json) -> str:
    return _digest([document, step.get("step_id"), _content_of(step)])


def _content_of(step: Json) -> list[object]:
    """What tells a step from another run's. Its results are left out, since they may be added later."""
    content = [step.get("source"), step.get("timestamp"), step.get("message")]
    if not step.get("timestamp"):
        content += [step.get("tool_calls"), mapping(step.get("metrics")).get("prompt_tokens")]
    return content


def _digest(value: object) -> str:
    return sha256(json_text(value).encode()).hexdigest()[:32]
