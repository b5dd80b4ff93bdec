"""The changes that are shown when none is named, and the setting that makes each in each agent."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from turnlens.analysis.replay.changes import CacheLifetime, Changes, ModelChange, ResultCap, SubjectChange
from turnlens.subjects import SubjectKind
from turnlens.transcript import Source

COMPACTION_POINTS = (100_000, 200_000)
SCALES = {SubjectKind.MCP_SERVER: 0.0, SubjectKind.INSTRUCTIONS: 0.5}  # For the subject of each kind that cost most.
_RESULT_CAP = 5_000
_LEAST_SHARE = 0.1  # Of the bill, for a family of models to get a row.
# A part of a model's name, with its maker's next smaller model.
_SMALLER = {
    "fable": "claude-opus-5-5",
    "opus": "claude-sonnet-5-5",
    "sonnet": "claude-haiku-5-5",
    "gpt": "gpt-5.4-mini",
    "gemini": "gemini-3.8-flash",
}
_FOR_SUBAGENTS = {"claude": "claude-haiku-5-5", "gpt": "gpt-5.4-mini", "gemini": "gemini-3.8-flash"}

_CLAUDE_MARGIN = 33_000  # Claude Code compacts this far below its window.
_CLAUDE_LEAST_WINDOW = 100_000
_CHARACTERS_PER_TOKEN = 4


def standard_changes(
    costs: Mapping[tuple[str | None, bool], float], subjects: Sequence[SubjectChange]
) -> list[Changes]:
    """`costs` is the bill by model, and by whether subagents paid it."""

    def cost_of(family: str, whose: Collection[bool]) -> float:
        return sum(cost for (model, is_sub), cost in costs.items() if family in (model or "") and is_sub in whose)

    least = _LEAST_SHARE * sum(costs.values())
    models = [ModelChange(to, only=only) for only, to in _SMALLER.items() if cost_of(only, (False, True)) > least]
    models += [ModelChange(to, True, only=only) for only, to in _FOR_SUBAGENTS.items() if cost_of(only, (True,))]
    return [
        *(Changes(cache_lifetime=each) for each in CacheLifetime if cost_of("claude", (False, True))),
        *(Changes(compact_at=each) for each in COMPACTION_POINTS),
        *(Changes(models=(each,)) for each in models),
        *(Changes(subjects=(each,)) for each in subjects),
        Changes(caps=(ResultCap(_RESULT_CAP),)),
    ]


def settings_for(changes: Changes, source: Source) -> list[str]:
    """As they are written in the agent's environment or its settings file."""
    known: list[Mapping[Source, str]] = []
    if changes.cache_lifetime:
        is_longer = changes.cache_lifetime is CacheLifetime.ONE_HOUR
        known.append({Source.CLAUDE_JSONL: "ENABLE_PROMPT_CACHING_1H=1" if is_longer else "FORCE_PROMPT_CACHING_5M=1"})
    known += [_model_settings(each) for each in changes.models]
    known += [
        _server_settings(each.name)
        for each in changes.subjects
        if each.kind is SubjectKind.MCP_SERVER and not each.scale
    ]
    known += [_cap_settings(each.tokens) for each in changes.caps if not each.of]
    if changes.compact_at:
        known.append(_compaction_settings(changes.compact_at))
    return [line for each in known for line in each.get(source, "").splitlines()]


def _model_settings(change: ModelChange) -> dict[Source, str]:
    to = change.to
    if change.subagent_type:
        in_its_file = f"{change.subagent_type}.md: model: {to}"
        settings = {Source.CLAUDE_JSONL: in_its_file, Source.GEMINI: in_its_file}
        settings[Source.OPENCODE_DB] = f"agent.{change.subagent_type}.model"
    elif change.subagents_only:
        settings = {Source.CLAUDE_JSONL: f"CLAUDE_CODE_SUBAGENT_MODEL={to}", Source.GEMINI: "agents.overrides"}
        settings[Source.CODEX] = f'agents.default_subagent_model = "{to}"'
    else:
        settings = dict.fromkeys(
            (Source.CLAUDE_JSONL, Source.CODEX, Source.GEMINI, Source.OPENCODE_DB), f"--model {to}"
        )
    makers = {Source.CLAUDE_JSONL: "claude", Source.CODEX: "gpt", Source.GEMINI: "gemini"}
    return {source: setting for source, setting in settings.items() if makers.get(source, "") in to}


def _server_settings(name: str) -> dict[Source, str]:
    return {Source.CLAUDE_JSONL: "/mcp", Source.GEMINI: "mcp.excluded", Source.OPENCODE_DB: f"mcp.{name}.enabled"}


def _cap_settings(tokens: int) -> dict[Source, str]:
    characters = tokens * _CHARACTERS_PER_TOKEN
    return {
        Source.CLAUDE_JSONL: f"BASH_MAX_OUTPUT_LENGTH={characters}\nMAX_MCP_OUTPUT_TOKENS={tokens}\n"
        f"CLAUDE_CODE_FILE_READ_MAX_OUTPUT_TOKENS={tokens}",
        Source.CODEX: f"tool_output_token_limit = {tokens}",
        Source.GEMINI: f"tools.truncateToolOutputThreshold: {characters}",
        Source.OPENCODE_DB: f"tool_output.max_bytes: {characters}",
        Source.KUN: f"serve.tokenEconomy.historyHygiene.maxToolResultTokens: {tokens}",
    }


def _compaction_settings(tokens: int) -> dict[Source, str]:
    window = tokens + _CLAUDE_MARGIN
    in_claude = f"CLAUDE_CODE_AUTO_COMPACT_WINDOW={window}"
    return {
        Source.CLAUDE_JSONL: in_claude if window >= _CLAUDE_LEAST_WINDOW else "CLAUDE_AUTOCOMPACT_PCT_OVERRIDE",
        Source.CODEX: f"model_auto_compact_token_limit = {tokens}",
        Source.GEMINI: "model.compressionThreshold",
        Source.OPENCODE_DB: "compaction.reserved",
        Source.KUN: f"contextCompaction.defaultSoftThreshold: {tokens}",
    }
