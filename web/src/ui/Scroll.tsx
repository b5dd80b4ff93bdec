import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { useScrollPlace } from "../lib/scroll";

interface Props {
  /** Tells it from the page's other panels. Under a new name, it starts at its top. */
  name: string;
  class: string;
  children: ComponentChildren;
}

/** A panel that scrolls, and that Back and Forward bring to where it was left. */
export function Scroll({ name, class: className, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  useScrollPlace(element, name, { startAt: 0 });
  return (
    <div ref={element} class={className}>
      {children}
    </div>
  );
}
