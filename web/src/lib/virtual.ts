import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from "@tanstack/virtual-core";
import { useLayoutEffect, useState } from "preact/hooks";
import { useRerender } from "./store";

type Options = Omit<
  VirtualizerOptions<HTMLElement, HTMLElement>,
  "observeElementRect" | "observeElementOffset" | "scrollToFn" | "onChange"
>;

export type VirtualList = Virtualizer<HTMLElement, HTMLElement>;

/** TanStack Virtual, bound to Preact the way its own adapters bind it to other frameworks. */
export function useVirtualList(options: Options): VirtualList {
  const onChange = useRerender();
  const all = { observeElementRect, observeElementOffset, scrollToFn: elementScroll, onChange, ...options };
  const [list] = useState(() => new Virtualizer(all));
  list.setOptions(all);
  useLayoutEffect(() => list._didMount(), [list]);
  useLayoutEffect(() => list._willUpdate());
  return list;
}
