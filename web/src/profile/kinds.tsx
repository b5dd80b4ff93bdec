// The name and the colour of each kind of subject, the same in every chart and table.
import { t } from "#macro";
import type { SubjectKind } from "../api/generated";
import { Badge, type Fill } from "../ui/Badge";

export const KINDS: Record<SubjectKind, { label: string; tone: Fill }> = {
  FILE: { label: t`Files`, tone: "user" },
  COMMAND: { label: t`Commands`, tone: "tool" },
  WEB: { label: t`Web`, tone: "summary" },
  MCP_SERVER: { label: t`MCP servers`, tone: "mcp" },
  TOOL: { label: t`Other tools`, tone: "other-tool" },
  SUBAGENT: { label: t`Subagent briefs`, tone: "dispatch" },
  SKILL: { label: t`Skills`, tone: "skill" },
  HOOK: { label: t`Hooks`, tone: "cache-write" },
  INSTRUCTIONS: { label: t`Instructions`, tone: "context" },
  STARTUP: { label: t`Start-up`, tone: "schemas" },
  CONVERSATION: { label: t`Conversation`, tone: "prompt" },
  EARLIER_HISTORY: { label: t`Earlier history`, tone: "cache-read" },
  OUTPUT: { label: t`Output`, tone: "output" },
  FEES: { label: t`Fees`, tone: "failure" },
  UNEXPLAINED: { label: t`Unexplained`, tone: "unlogged" },
};

export function KindBadge({ kind }: { kind: SubjectKind }) {
  return <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>;
}
