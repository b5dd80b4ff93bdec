import type { RefObject } from "preact";
import { useEffect } from "preact/hooks";

const MAX_MARKS = 2000;

const escaped = (word: string) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");

/** The words of a find, as patterns. Quotation marks only group words, and "#40" names a call. */
function wordsOf(find: string): string[] {
  if (/^#\d+$/.test(find.trim())) return [];
  return find
    .split(/[\s"“”]+/)
    .filter(Boolean)
    .map(escaped);
}

export const findsText = (find: string) => wordsOf(find).length > 0;

/** Whether any word of a find would be marked in this text. */
export function holdsMatch(text: string, find: string): boolean {
  return findsText(find) && new RegExp(wordsOf(find).join("|"), "iu").test(text);
}

function* rangesOf(root: Element, pattern: string): Generator<Range, undefined> {
  const expression = new RegExp(pattern, "giu");
  for (const region of root.querySelectorAll("[data-searched]")) {
    const walker = document.createTreeWalker(region, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      for (const match of (node.nodeValue ?? "").matchAll(expression)) {
        const range = new Range();
        range.setStart(node, match.index);
        range.setEnd(node, match.index + match[0].length);
        yield range;
      }
    }
  }
}

/** The match to scroll to: the words together if they occur so, or else the longest of them. */
export function bestMatch(root: Element, find: string): Range | undefined {
  const words = wordsOf(find);
  if (!words.length) return undefined;
  for (const pattern of [words.join("\\s+"), ...words.toSorted((a, b) => b.length - a.length)]) {
    const range = rangesOf(root, pattern).next().value;
    if (range) return range;
  }
  return undefined;
}

/** Highlights the words of a find in the `data-searched` elements under `root`, as they come and go. */
export function useMarks(root: RefObject<HTMLElement>, find: string): void {
  useEffect(() => {
    const element = root.current;
    if (!element || !findsText(find) || !("highlights" in CSS)) return;
    const highlight = CSS.highlights.get("found") ?? new Highlight();
    CSS.highlights.set("found", highlight);
    const ranges: Range[] = [];
    const clear = () => {
      for (const range of ranges.splice(0)) highlight.delete(range);
    };
    const mark = () => {
      clear();
      for (const range of rangesOf(element, wordsOf(find).join("|"))) {
        if (ranges.push(range) === MAX_MARKS) break;
      }
      // Common words may have used up the marks before the match that is scrolled to.
      const best = ranges.length === MAX_MARKS && bestMatch(element, find);
      if (best) ranges.push(best);
      for (const range of ranges) highlight.add(range);
    };
    mark();
    const observer = new MutationObserver(mark);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    return () => {
      observer.disconnect();
      clear();
    };
  }, [root, find]);
}
