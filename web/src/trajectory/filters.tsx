import { t } from "#macro";
import type { RecordKind, TrajectoryFilter } from "../api/generated";
import { keysOf, oneOf, type Params, setParams, useUrl } from "../lib/url";
import { agentName, usePage } from "../session/page";
import { Select, Toggle } from "../ui/Controls";

const ROLES = {
  user: [t`User`, ["PROMPT"]],
  context: [t`Injected context`, ["CONTEXT", "NOTIFICATION"]],
  model: [t`Model`, ["MODEL_CALL", "ANSWER"]],
  tool: [t`Tool`, ["TOOL", "SKILL", "DISPATCH"]],
  dispatch: [t`Dispatch`, ["DISPATCH"]],
  system: [t`System`, ["COMPACTION", "LOCAL_COMMAND", "INTERRUPTION", "NOTICE", "TOOL_RUN"]],
} satisfies Record<string, [string, RecordKind[]]>;

export const CLEARED: Params = { agent: null, role: null, errors: null, skills: null, tool: null, range: null };

export function filterOf(params: URLSearchParams): TrajectoryFilter {
  const role = oneOf(params.get("role"), keysOf(ROLES));
  const filter: TrajectoryFilter = {
    executionId: params.get("agent"),
    kinds: role && ROLES[role][1],
    toolName: params.get("tool"),
    hasErrors: params.has("errors"),
    hasSkills: params.has("skills"),
  };
  return Object.fromEntries(Object.entries(filter).filter(([, value]) => value));
}

// A range is a stretch of the strip, which shows other records once the filter changes.
const change = (name: string) => (value: string | boolean | null) => setParams({ [name]: value, range: null });

export function AgentFilter({ agentIds }: { agentIds: string[] }) {
  const { agents } = usePage();
  const params = useUrl().searchParams;
  if (agentIds.length < 2) return null;
  const options = agentIds.map((id) => [id, agentName(agents.get(id))] as const);
  const record = params.get("mode") === "chat" ? null : undefined; // Chat would turn back to the selected record.
  return (
    <Select
      label={t`Agent`}
      options={options}
      value={params.get("agent")}
      onChange={(agent) => setParams({ agent, record, range: null })}
    />
  );
}

export function RecordFilters({ toolNames }: { toolNames: string[] }) {
  const params = useUrl().searchParams;
  const role = params.get("role");
  return (
    <>
      <Select
        label={t`Role`}
        options={keysOf(ROLES).map((each) => [each, ROLES[each][0]])}
        value={role}
        onChange={change("role")}
      />
      <Toggle value={role === "model"} onChange={(on) => change("role")(on && "model")}>
        {t`Model calls`}
      </Toggle>
      <Toggle value={role === "tool"} onChange={(on) => change("role")(on && "tool")}>
        {t`Tools`}
      </Toggle>
      <Toggle value={params.has("errors")} onChange={change("errors")}>
        {t`Errors`}
      </Toggle>
      <Toggle value={params.has("skills")} onChange={change("skills")}>
        {t`Skills`}
      </Toggle>
      <Select
        label={t`Tool name`}
        options={toolNames.map((name) => [name, name])}
        value={params.get("tool")}
        onChange={change("tool")}
      />
    </>
  );
}
