import type { ComponentChildren } from "preact";

/** The roles' colours, as named in tokens.css. */
export type Tone = "system" | "user" | "context" | "assistant" | "tool" | "skill" | "dispatch" | "failure";

/** Colours that only charts use, and which have no ink. */
export type Fill =
  | Tone
  | "prompt"
  | "reasoning"
  | "output"
  | "schemas"
  | "summary"
  | "unlogged"
  | "cache-read"
  | "cache-write"
  | "mcp"
  | "other-tool";

export const toned = (tone: Fill) => ({ "--tone": `var(--${tone})`, "--ink": `var(--${tone}-ink, var(--system-ink))` });

interface Props {
  tone?: Fill;
  title?: string;
  outline?: boolean;
  children: ComponentChildren;
}

export function Badge({ tone = "system", title, outline, children }: Props) {
  return (
    <span class={outline ? "badge outline" : "badge"} style={toned(tone)} title={title}>
      {children}
    </span>
  );
}

export function Swatch({ tone }: { tone: Fill }) {
  return <span class="swatch" style={toned(tone)} />;
}

/** A gap or a failure, said where it occurs. */
export function Note({ tone = "system", children }: Pick<Props, "tone" | "children">) {
  return (
    <p class="note" style={toned(tone)}>
      {children}
    </p>
  );
}
