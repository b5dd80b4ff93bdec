import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const MAX_MARKS = 2000;

function rangesOf(root: HTMLElement, pattern: RegExp): Range[] {
  const ranges: Range[] = [];
  for (const region of root.querySelectorAll("[data-searched]")) {
    const walker = document.createTreeWalker(region, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const match of (node.nodeValue ?? "").matchAll(pattern)) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        if (ranges.push(range) === MAX_MARKS) return ranges;
      }
    }
  }
  return ranges;
}

/**
 * Highlights the words of `text` in the `data-searched` elements under `root`, as they come and go.
 * With `reveal`, the first one is scrolled into view. The page's nodes are left as they are.
 */
export function useMarks(root: RefObject<HTMLElement>, text: string, { reveal = false } = {}): void {
  useEffect(() => {
    const element = root.current;
    const words = text.split(/\s+/).filter(Boolean);
    if (!element || !words.length || !("highlights" in CSS)) return;
    const pattern = new RegExp(words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "giu");
    const highlight = CSS.highlights.get("found") ?? new Highlight();
    CSS.highlights.set("found", highlight);
    let ranges: Range[] = [];
    let revealed = !reveal;
    const clear = () => {
      for (const range of ranges) highlight.delete(range);
    };
    const mark = () => {
      clear();
      ranges = rangesOf(element, pattern);
      for (const range of ranges) highlight.add(range);
      if (revealed || !ranges[0]) return;
      revealed = true;
      const view = element.getBoundingClientRect();
      const { top, bottom } = ranges[0].getBoundingClientRect();
      if (bottom > view.bottom) element.scrollTop += top - view.top - view.height / 2;
    };
    mark();
    const observer = new MutationObserver(mark);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    return () => {
      observer.disconnect();
      clear();
    };
  }, [root, text, reveal]);
}
