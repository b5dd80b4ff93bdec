// What the <Trans> macro becomes. Lingui's own is for React.
import { type ComponentChildren, cloneElement, Fragment, h, type VNode } from "preact";
import { i18n } from "./runtime";

interface Props {
  id: string;
  message?: string;
  values?: Record<string, ComponentChildren>;
  components?: Record<string, VNode>;
}

const TAG = /<(\w+)>(.*?)<\/\1>|<(\w+)\/>/gs;

export function Trans({ id, message, values = {}, components = {} }: Props) {
  // Only numbers enter the text, for plurals. Other values come in as tags, so that log text is never read for tags.
  const standIns = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "number" ? value : `<value_${name}/>`,
  ]);

  function childrenOf(text: string): ComponentChildren[] {
    const children: ComponentChildren[] = [];
    let end = 0;
    for (const match of text.matchAll(TAG)) {
      const [whole, paired, inside = "", single = ""] = match;
      children.push(text.slice(end, match.index));
      if (paired) children.push(cloneElement(components[paired] as VNode, null, ...childrenOf(inside)));
      else children.push(components[single] ?? values[single.replace("value_", "")]);
      end = match.index + whole.length;
    }
    return [...children, text.slice(end)];
  }

  return h(Fragment, null, ...childrenOf(i18n._({ id, message, values: Object.fromEntries(standIns) })));
}
