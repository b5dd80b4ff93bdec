"""The format of the user's price file, which the built-in corrections share."""

from __future__ import annotations

import math
import tomllib
from dataclasses import dataclass, fields, replace
from fnmatch import fnmatchcase
from typing import Any

from turnlens.transcript import TurnlensError


@dataclass(frozen=True, slots=True)
class LongContext:
    above: float
    input_multiplier: float = 1
    output_multiplier: float = 1


@dataclass(frozen=True, slots=True)
class PriceRule:
    """Prices are US dollars per million tokens, and per thousand web searches."""

    input: float | None = None
    output: float | None = None
    cache_read: float | None = None
    cache_write: float | None = None
    cache_write_1h: float | None = None
    web_search: float | None = None
    context_window: float | None = None
    fast_multiplier: float | None = None
    us_multiplier: float | None = None
    batch_multiplier: float | None = None
    long_context: LongContext | None = None
    same_as: str | None = None


PriceRules = tuple[tuple[str, PriceRule], ...]
"""Patterns of model names, each with its rule."""


def parse_price_file(text: str, name: str) -> PriceRules:
    try:
        document = tomllib.loads(text)
        models = document.pop("models", {})
        if document or not isinstance(models, dict):
            raise ValueError('every table must be named [models."MODEL"]')
        return tuple((pattern.lower(), _rule(pattern, entry)) for pattern, entry in models.items())
    except ValueError as error:
        raise TurnlensError("BAD_PRICE_FILE", f"Cannot use the price file {name}: {error}.") from None


def rule_for(model: str, rules: PriceRules) -> PriceRule:
    """Each setting comes from the first matching rule that has it."""
    merged = PriceRule()
    for pattern, rule in reversed(rules):
        if model.lower() == pattern or fnmatchcase(model.lower(), pattern):
            settings = {each.name: getattr(rule, each.name) for each in fields(rule)}
            merged = replace(merged, **{name: value for name, value in settings.items() if value is not None})
    return merged


def _rule(pattern: str, entry: Any) -> PriceRule:
    settings = _checked(pattern, entry, PriceRule)
    if ("input" in settings) != ("output" in settings):
        raise ValueError(f"{pattern} needs both `input` and `output`, or neither")
    if "long_context" in settings:
        tier = _checked(f"{pattern}.long_context", settings["long_context"], LongContext)
        if "above" not in tier:
            raise ValueError(f"{pattern}.long_context needs `above`")
        settings["long_context"] = LongContext(**tier)
    return PriceRule(**settings)


def _checked(where: str, entry: Any, shape: type[PriceRule | LongContext]) -> dict[str, Any]:
    if not isinstance(entry, dict):
        raise ValueError(f"{where} must be a table")
    known = [each.name for each in fields(shape)]
    for name, value in entry.items():
        if name not in known:
            hint = "Quote a model name that holds a dot. " if isinstance(value, dict) else ""
            raise ValueError(f"{where} has no setting `{name}`. {hint}The settings are {', '.join(known)}")
        if name == "same_as":
            if not isinstance(value, str):
                raise ValueError(f"{where}.same_as must be a model's name")
        elif name != "long_context" and (type(value) not in (int, float) or not 0 <= value < math.inf):
            raise ValueError(f"{where}.{name} must be a number, zero or more")
    return dict(entry)
