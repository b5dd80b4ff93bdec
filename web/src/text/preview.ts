import { oneLine } from "./ansi";

const CODE = /`+[^`]+`+/g;
const MARKUP: [pattern: RegExp, replacement: string][] = [
  [/(?:\|\s*:?-{2,}:?\s*)+\|?/g, ""], // The rule under a table's head.
  [/\|(?:\s+\|)+/g, "|"], // The end of one row and the start of the next.
  [/(^|\s)#{2,6} |^# /g, "$1"],
  [/(^|\s)-{3,}(?=\s|$)/g, "$1"],
  [/\[([^\]]+)\]\([^)\s]+\)/g, "$1"],
  // Stars between two words or numbers, between spaces or in a path are not emphasis.
  [/(?<![\w*/])\*\*(?![\s*/])|(?<![\s*/])\*\*(?![\w*/])/g, ""],
];

/** The start of a model's Markdown as one line of plain words. Do not use it on what a person or a tool wrote. */
export function markdownPreview(text: string | null | undefined): string {
  const code: string[] = [];
  // Code is set aside, since nothing in it is markup.
  let line = oneLine(text).replace(CODE, (span) => {
    code.push(span.replace(/^`{3,}\w*|^`+|`+$/g, ""));
    return "\uE000";
  });
  for (const [pattern, replacement] of MARKUP) line = line.replace(pattern, replacement);
  return oneLine(line.replace(/`{3,}\w*/, "").replace(/\uE000/g, (mark) => code.shift() ?? mark));
}
