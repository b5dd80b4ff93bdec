// The name and the colour of each kind of subject, the same in every chart and table.
import type { SubjectKind } from "../api/generated";
import { Badge, type Fill } from "../ui/Badge";

export const KINDS: Record<SubjectKind, { label: string; tone: Fill }> = {
  FILE: { label: "Files", tone: "user" },
  COMMAND: { label: "Commands", tone: "tool" },
  WEB: { label: "Web", tone: "summary" },
  MCP_SERVER: { label: "MCP servers", tone: "mcp" },
  TOOL: { label: "Other tools", tone: "other-tool" },
  SUBAGENT: { label: "Subagents", tone: "dispatch" },
  SKILL: { label: "Skills", tone: "skill" },
  INSTRUCTIONS: { label: "Instructions", tone: "context" },
  STARTUP: { label: "Start-up", tone: "schemas" },
  CONVERSATION: { label: "Conversation", tone: "prompt" },
  EARLIER_HISTORY: { label: "Earlier history", tone: "cache-read" },
  OUTPUT: { label: "Output", tone: "output" },
  FEES: { label: "Fees", tone: "failure" },
  UNEXPLAINED: { label: "Unexplained", tone: "unlogged" },
};

export function KindBadge({ kind }: { kind: SubjectKind }) {
  return <Badge tone={KINDS[kind].tone}>{KINDS[kind].label}</Badge>;
}
