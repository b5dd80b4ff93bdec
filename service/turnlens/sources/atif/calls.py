"""Read a step's model and usage. Each of Harbor's converters fills in `metrics` in its own way."""

from __future__ import annotations

from turnlens.sources.common.fields import Json, count, dollars, mapping, text
from turnlens.transcript import ModelCall, Usage

_WRITE_KEYS = ("cache_creation_input_tokens", "cache_write_input_tokens", "cache_write_tokens", "input_cache_creation")
_REASONING_KEYS = ("reasoning_tokens", "reasoning_output_tokens", "thoughts_tokens")
# The agents whose converters depart from ATIF's sums.
_WRITES_BESIDE_PROMPT = ("opencode", "mimo", "openclaw")
_REASONING_BESIDE_COMPLETION = ("opencode", "mimo")
_TOOL_INPUT_IN_COMPLETION = ("gemini-cli", "antigravity-cli")


def model_call(step: Json, agent: Json) -> ModelCall:
    metrics = mapping(step.get("metrics"))
    details = mapping(metrics.get("extra"))
    # Devin names a step's model in `extra`.
    of_step = text(mapping(step.get("extra")).get("generation_model")) or text(step.get("model_name"))
    provider, model = _provider_and_model(of_step, text(agent.get("model_name")))
    return ModelCall(
        model=model,
        provider=provider,
        usage=_usage(metrics, details, text(agent.get("name"))),
        finish_reason=text(mapping(step.get("extra")).get("stop_reason")),
        fallback_cost=dollars(metrics.get("cost_usd")),
        speed=text(details.get("speed")),
        region=text(details.get("inference_geo")) or None,
        effort=text(step.get("reasoning_effort")),
        is_batch=details.get("service_tier") == "batch",
        web_searches=count(mapping(details.get("server_tool_use")).get("web_search_requests")) or 0,
        request_count=count(step.get("llm_call_count")) or 1,
    )


def _provider_and_model(of_step: str | None, of_agent: str | None) -> tuple[str | None, str | None]:
    """A name may be `provider/model`, and often only the agent's has the provider."""
    name = of_step or of_agent or ""
    if of_agent and of_agent.partition("/")[2] == name:
        name = of_agent
    provider, _, model = name.partition("/")
    return (provider, model) if model else (None, name or None)


def _usage(metrics: Json, details: Json, agent_name: str | None) -> Usage | None:
    prompt, completion = count(metrics.get("prompt_tokens")), count(metrics.get("completion_tokens"))
    if prompt is None and completion is None:
        return None
    read = count(metrics.get("cached_tokens")) or _first_count(details, ("cache_read_input_tokens",)) or 0
    written, reasoning = _first_count(details, _WRITE_KEYS) or 0, _first_count(details, _REASONING_KEYS)
    fresh, output = (prompt or 0) - read, completion or 0

    # None of those converters writes this key. turnlens's own exports always do, and keep the agent's name.
    converter = None if "cache_creation_input_tokens" in details else agent_name
    if converter not in _WRITES_BESIDE_PROMPT:
        fresh -= written
    if converter not in _REASONING_BESIDE_COMPLETION:
        reasoning = reasoning and min(reasoning, output)
        output -= reasoning or 0
    if converter in _TOOL_INPUT_IN_COMPLETION:
        tool_tokens = min(count(details.get("tool_tokens")) or 0, output)
        fresh, output = fresh + tool_tokens, output - tool_tokens

    kept_an_hour = count(mapping(details.get("cache_creation")).get("ephemeral_1h_input_tokens")) or 0
    return Usage(max(fresh, 0), output, reasoning, read, written, min(kept_an_hour, written))


def _first_count(details: Json, keys: tuple[str, ...]) -> int | None:
    return next((found for key in keys if (found := count(details.get(key))) is not None), None)
