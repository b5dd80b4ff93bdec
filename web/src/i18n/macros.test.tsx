import type { ComponentChildren, VNode } from "preact";
import { expect, test } from "vitest";
import { plural, Trans, t } from "#macro";

function html(node: ComponentChildren): string {
  if (Array.isArray(node)) return node.map(html).join("");
  if (typeof node !== "object" || !node) return String(node ?? "");
  const { type, props } = node as VNode;
  if (typeof type === "string") return `<${type}>${html(props.children)}</${type}>`;
  return html((type as (props: object) => ComponentChildren)(props));
}

test("only one is singular", () => {
  const calls = (count: number) => plural(count, { one: "# call", other: "# calls" });
  expect([0, 1, 1000].map(calls)).toEqual(["0 calls", "1 call", "1,000 calls"]);
});

test.each(["C:\\xbar\\u0041", "<0>{name}</0>", "<value_name/>"])("%s stays as it is in a message", (name) => {
  expect(t`Read ${name}`).toBe(`Read ${name}`);
  const sentence = (
    <Trans>
      Read <b>{name}</b>
      <br />
    </Trans>
  );
  expect(html(sentence)).toBe(`Read <b>${name}</b><br></br>`);
});
