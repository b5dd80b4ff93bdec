import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { recall, remember } from "../lib/memory";
import type { Tab } from "../lib/routes";
import { useScrollPlace } from "../lib/scroll";
import { usePage } from "./page";

/** The scrolling part of a tab, which comes back to where it was left. */
export function Sheet({
  tab,
  class: className = "sheet",
  children,
}: {
  tab: Tab;
  class?: string;
  children: ComponentChildren;
}) {
  const { memoryKey } = usePage();
  const element = useRef<HTMLDivElement>(null);
  useScrollPlace(element, `sheet:${tab}`, { startAt: recall<number>(memoryKey, `scroll:${tab}`) });
  return (
    <div
      ref={element}
      class={`scroll ${className}`}
      onScroll={(event) => remember(memoryKey, `scroll:${tab}`, event.currentTarget.scrollTop)}
    >
      {children}
    </div>
  );
}
