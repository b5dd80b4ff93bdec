import { type ComponentChildren, Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useVisitState } from "../lib/visit";
import { Icon } from "./Icon";

interface Children {
  children: ComponentChildren;
}

export function Section({ title, aside, children }: Children & { title: string; aside?: ComponentChildren }) {
  return (
    <section class="section stack" aria-label={title}>
      <header class="line wrap">
        <h2>{title}</h2>
        {aside}
      </header>
      {children}
    </section>
  );
}

interface FoldLook extends Children {
  head: ComponentChildren;
  /** Shown under the head while it is closed. */
  preview?: ComponentChildren;
}

interface Owned {
  open: boolean;
  onToggle(open: boolean): void;
}

interface Named {
  /** Tells it from the page's other folds, so that Back and Forward find it as it was left. */
  name: string;
  startsOpen?: boolean;
}

/** Its children are not mounted until it opens, so what they fetch waits until then. */
export function Fold(props: FoldLook & (Owned | Named)) {
  return "onToggle" in props ? <OwnedFold {...props} /> : <NamedFold key={props.name} {...props} />;
}

function NamedFold({ name, startsOpen = false, ...look }: FoldLook & Named) {
  const [open, onToggle] = useVisitState(`fold:${name}`, startsOpen);
  return <OwnedFold {...look} {...{ open, onToggle }} />;
}

function OwnedFold({ head, preview, open, onToggle, children }: FoldLook & Owned) {
  return (
    <div class="fold">
      <button type="button" class="fold-head" aria-expanded={open} onClick={() => onToggle(!open)}>
        <Icon name="chevron" />
        {head}
      </button>
      {open ? <div class="fold-body stack">{children}</div> : preview}
    </div>
  );
}

/** Names and values. One whose value is null, undefined or false is left out. */
export function Facts({ of }: { of: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(of).map(
        ([name, value]) =>
          value != null &&
          value !== false && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

export function Tile({ label, note, children }: Children & { label: string; note?: ComponentChildren }) {
  return (
    <div>
      <dt>{label}</dt>
      <dd class="tile-value">{children}</dd>
      <dd class="tile-note">{note}</dd>
    </div>
  );
}

/** Beside a point of the window, on the side where its own view has room. That keeps it off the inspector. */
export function Tooltip({ x, y, children }: Children & { x: number; y: number }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!element.current) return;
    const { offsetWidth: width, offsetHeight: height, style } = element.current;
    const right = element.current.closest(".view")?.getBoundingClientRect().right ?? innerWidth;
    style.left = `${Math.max(4, x + width + 18 > right ? x - width - 14 : x + 14)}px`;
    style.top = `${Math.max(4, y + height + 18 > innerHeight ? y - height - 14 : y + 14)}px`;
  });
  return (
    <div ref={element} class="tooltip stack" role="tooltip">
      {children}
    </div>
  );
}
