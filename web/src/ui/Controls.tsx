import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "#macro";
import { useLatest } from "../lib/hooks";
import { keysOf } from "../lib/url";
import { Icon, type IconName } from "./Icon";

type ButtonProps = JSX.IntrinsicElements["button"];

export function Button({ kind, ...props }: ButtonProps & { kind?: "primary" | "danger" | "quiet" }) {
  return <button type="button" class={kind ? `button ${kind}` : "button"} {...props} />;
}

export function IconButton({ icon, label, ...props }: ButtonProps & { icon: IconName; label: string }) {
  return (
    <Button kind="quiet" aria-label={label} title={label} {...props}>
      <Icon name={icon} />
    </Button>
  );
}

/** A text, or the way to fetch it. */
export type Copied = string | (() => Promise<string>);

export function CopyButton({ text, label = t`Copy` }: { text: Copied; label?: string }) {
  const [copied, setCopied] = useState(false);
  if (!navigator.clipboard) return null; // Browsers offer it on loopback and HTTPS only.
  const copy = async () => {
    if (typeof text === "string") await navigator.clipboard.writeText(text);
    else {
      // Safari allows writing only during the click, so the clipboard is given a promise.
      const fetched = text().then((whole) => new Blob([whole], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": fetched })]);
    }
    setCopied(true);
    setTimeout(() => setCopied(false), 1200);
  };
  return <IconButton icon={copied ? "check" : "copy"} label={copied ? t`Copied` : label} onClick={copy} />;
}

interface Choice<Value> {
  value: Value;
  onChange(value: Value): void;
}

export function Toggle({
  value,
  onChange,
  ...props
}: Choice<boolean> & { title?: string; disabled?: boolean; children: ComponentChildren }) {
  return <Button aria-pressed={value} onClick={() => onChange(!value)} {...props} />;
}

interface SegmentsProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: NoInfer<Value> | undefined;
  onChange(value: Value): void;
}

export function Segments<Value extends string>(props: SegmentsProps<Value>) {
  return (
    <fieldset class="segments" aria-label={props.label}>
      {keysOf(props.options).map((option) => (
        <button type="button" key={option} aria-pressed={option === props.value} onClick={() => props.onChange(option)}>
          {props.options[option]}
        </button>
      ))}
    </fieldset>
  );
}

export type Option = readonly [value: string, label: string];

/** A filter. It shows its own name until something is chosen. */
export function Select({
  label,
  options,
  value,
  onChange,
}: Choice<string | null> & { label: string; options: Option[] }) {
  const name = label.toLowerCase();
  const all = value && !options.some(([each]) => each === value) ? [...options, [value, value] as const] : options;
  return (
    <select
      class={value ? "field active" : "field"}
      aria-label={label}
      value={value ?? ""}
      onChange={(event) => onChange(event.currentTarget.value || null)}
    >
      <option value="">{value ? t`Any ${name}` : label}</option>
      {all.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

/** The field that `/` focuses. It reports its text once typing pauses. */
export function FindField({
  label,
  value,
  onChange,
  onEnter,
}: Choice<string> & { label: string; onEnter?(backwards: boolean): void }) {
  const [draft, setDraft] = useState<string>();
  const report = useLatest(onChange);
  useEffect(() => {
    if (draft === undefined) return;
    const timer = setTimeout(() => {
      report.current(draft);
      setDraft((newest) => (newest === draft ? undefined : newest));
    }, 180);
    return () => clearTimeout(timer);
  }, [draft, report]);
  return (
    <input
      type="search"
      class="field find"
      data-find
      aria-label={label}
      placeholder={label}
      spellcheck={false}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onKeyDown={(event) => {
        if (event.key === "Enter" && !event.isComposing) {
          if (draft !== undefined) onChange(draft);
          setDraft(undefined);
          onEnter?.(event.shiftKey);
        }
        if (event.key !== "Escape") return;
        event.preventDefault();
        event.currentTarget.blur();
      }}
    />
  );
}

/** Filters, which a narrow screen keeps behind a button. */
export function Filters({ active, children }: { active: number; children: ComponentChildren }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button filters-button" aria-pressed={open} onClick={() => setOpen(!open)}>
        <Icon name="filter" />
        <span class="unseen">{t`Filters`}</span>
        {active > 0 && active}
      </button>
      <div class={open ? "filters open" : "filters"}>{children}</div>
    </>
  );
}
