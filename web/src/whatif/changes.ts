// The changes of a replay, as the address holds them.
import type { Changes, ModelChange, SubjectChangeInput } from "../api/generated";
import { keysOf, oneOf, type Params } from "../lib/url";
import { KINDS } from "../profile/kinds";

/** In place of a subagent's type, for the calls of every subagent. */
export const ALL_SUBAGENTS = "*";

/** As the command takes it: 120000, 120,000, 120k or 1.5M. */
export function tokensIn(text: string | null): number | undefined {
  const [, digits, unit = ""] = /^(\d+(?:\.\d+)?) ?([km])?$/.exec(text?.replaceAll(",", "").toLowerCase() ?? "") ?? [];
  const tokens = Math.round(Number(digits) * ({ k: 1e3, m: 1e6 }[unit] ?? 1));
  return tokens <= 1e9 ? tokens : undefined;
}

/** It is written as `scale:KIND:repository:name`. */
function subjectIn(text: string): SubjectChangeInput[] {
  const [, scale, kindName, repository = "", name] = /^(\d+(?:\.\d+)?):(\w+):([^:]*):(.*)$/s.exec(text) ?? [];
  const kind = oneOf(kindName, keysOf(KINDS));
  if (!kind || name === undefined) return [];
  return [{ kind, name, scale: Number(scale), repository: repository.replaceAll("%3A", ":") || null }];
}

function subjectText({ scale, kind, repository, name }: SubjectChangeInput): string {
  return [scale, kind, repository?.replaceAll(":", "%3A") ?? "", name].join(":");
}

function modelIn(params: URLSearchParams): ModelChange[] {
  const [to, whose] = [params.get("on"), params.get("whose")];
  const subagentType = whose === ALL_SUBAGENTS ? null : whose;
  return to ? [{ to, only: params.get("only"), subagentsOnly: whose !== null, subagentType }] : [];
}

export function changesOf(params: URLSearchParams): Changes {
  const tokens = tokensIn(params.get("cap"));
  return {
    cacheLifetime: oneOf(params.get("cache"), ["FIVE_MINUTES", "ONE_HOUR"]),
    models: modelIn(params),
    subjects: params.getAll("scale").flatMap(subjectIn),
    caps: tokens === undefined ? [] : [{ tokens, of: params.get("capped") }],
    compactAt: tokensIn(params.get("compact")) || undefined,
  };
}

export const subjectParams = (subjects: SubjectChangeInput[]): Params => ({ scale: subjects.map(subjectText) });

/** These changes, and no others. */
export function paramsOf({ cacheLifetime, models, subjects, caps, compactAt }: Changes): Params {
  const [model, cap] = [models?.[0], caps?.[0]];
  return {
    cache: cacheLifetime ?? null,
    on: model?.to ?? null,
    whose: model?.subagentType ?? (model?.subagentsOnly ? ALL_SUBAGENTS : null),
    only: model?.only ?? null,
    cap: cap?.tokens ?? null,
    capped: cap?.of ?? null,
    compact: compactAt ?? null,
    ...subjectParams(subjects ?? []),
  };
}

export const isAnyChange = (changes: Changes) => Object.values(changes).flat().some(Boolean);
