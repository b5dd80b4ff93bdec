// The only place where log text becomes HTML. It is loaded on demand, through Text.tsx.

import DOMPurify from "dompurify";
import { Marked } from "marked";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "#macro";
import { withoutAnsi } from "./ansi";
import { highlighted } from "./highlight";
import { PlainText } from "./PlainText";

const MAX_MARKDOWN_LENGTH = 100_000;
const TAGS = "a blockquote br code del em h1 h2 h3 h4 h5 h6 hr li ol p pre span strong table tbody td th thead tr ul";

const escaped = (text: string) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

function link(href: string, html: string): string {
  if (!/^https?:\/\//i.test(href)) return `<span class="dead-link" title="${escaped(href)}">${html}</span>`;
  return `<a href="${escaped(href)}" title="${escaped(href)}" target="_blank" rel="noopener noreferrer">${html}</a>`;
}

const markdown = new Marked({
  breaks: true,
  // Markup in a log is text: agents wrap much of what they inject in tags, and the reader needs to see them.
  tokenizer: { html: () => undefined, tag: () => undefined },
  renderer: {
    image: ({ href, text }) => link(href, escaped(t`[image: ${text || href}]`)),
    link({ href, tokens }) {
      return link(href, this.parser.parseInline(tokens));
    },
    checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
    code: ({ text, lang }) => `<pre><code>${highlighted(text, lang?.split(/\s/)[0]) ?? escaped(text)}</code></pre>`,
  },
});

function Sanitised({ html, class: className }: { html: string; class: string }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const allowed = {
      ALLOWED_TAGS: TAGS.split(" "),
      ALLOWED_ATTR: "align class href rel start target title".split(" "),
    };
    element.current?.replaceChildren(DOMPurify.sanitize(html, { ...allowed, RETURN_DOM_FRAGMENT: true }) ?? "");
  }, [html]);
  return <div ref={element} class={className} />;
}

function htmlOf(text: string): string | undefined {
  try {
    return text.length > MAX_MARKDOWN_LENGTH ? undefined : markdown.parse(withoutAnsi(text), { async: false });
  } catch {
    return undefined; // Nested too deeply to parse.
  }
}

export function Markdown({ text }: { text: string }) {
  const html = useMemo(() => htmlOf(text), [text]);
  return html === undefined ? <PlainText text={text} /> : <Sanitised html={html} class="markdown" />;
}

export function Code({ text, language }: { text: string; language?: string }) {
  const html = useMemo(() => highlighted(withoutAnsi(text), language), [text, language]);
  return html === undefined ? <PlainText text={text} /> : <Sanitised html={html} class="plain" />;
}
