// The names and the colour of each kind of record.
import type { RecordKind } from "../api/generated";
import type { Tone } from "../ui/Badge";

export const KINDS: Record<RecordKind, { label: string; title: string; tone: Tone }> = {
  PROMPT: { label: "User", title: "Prompt", tone: "user" },
  MODEL_CALL: { label: "Model", title: "Model call", tone: "assistant" },
  CONTEXT: { label: "Context", title: "Injected context", tone: "context" },
  NOTIFICATION: { label: "Notify", title: "Notification", tone: "context" },
  COMPACTION: { label: "Compact", title: "Compaction", tone: "system" },
  LOCAL_COMMAND: { label: "Command", title: "Local command", tone: "system" },
  INTERRUPTION: { label: "Interrupt", title: "Interruption", tone: "system" },
  NOTICE: { label: "System", title: "Notice", tone: "system" },
  TOOL_RUN: { label: "Run", title: "Tools run without a model call", tone: "system" },
  TOOL: { label: "Tool", title: "Tool call", tone: "tool" },
  SKILL: { label: "Skill", title: "Skill", tone: "skill" },
  DISPATCH: { label: "Dispatch", title: "Dispatch", tone: "dispatch" },
};
