// The names and the colour of each kind of record.
import { t } from "#macro";
import type { RecordKind } from "../api/generated";
import type { Tone } from "../ui/Badge";

export const KINDS: Record<RecordKind, { label: string; title: string; tone: Tone }> = {
  PROMPT: { label: t`User`, title: t`Prompt`, tone: "user" },
  MODEL_CALL: { label: t`Model`, title: t`Model call`, tone: "assistant" },
  ANSWER: { label: t`Answer`, title: t`Answer with no call of its own`, tone: "assistant" },
  CONTEXT: { label: t`Context`, title: t`Injected context`, tone: "context" },
  NOTIFICATION: { label: t`Notify`, title: t`Notification`, tone: "context" },
  COMPACTION: { label: t({ message: "Compact", context: "a compaction" }), title: t`Compaction`, tone: "system" },
  LOCAL_COMMAND: { label: t`Command`, title: t`Local command`, tone: "system" },
  INTERRUPTION: { label: t`Interrupt`, title: t`Interruption`, tone: "system" },
  NOTICE: { label: t`System`, title: t`Notice`, tone: "system" },
  TOOL_RUN: { label: t`Run`, title: t`Tools run without a model call`, tone: "system" },
  TOOL: { label: t`Tool`, title: t`Tool call`, tone: "tool" },
  SKILL: { label: t`Skill`, title: t`Skill`, tone: "skill" },
  DISPATCH: { label: t`Dispatch`, title: t`Dispatch`, tone: "dispatch" },
};
