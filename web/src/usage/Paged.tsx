import type { ComponentChildren } from "preact";
import { Empty, Loaded, More, type Pages } from "../ui/States";

interface Props<Node> {
  pages: Pages<Node>;
  empty: string;
  children(nodes: Node[]): ComponentChildren;
}

/** A list that says how much of it is not shown yet. */
export function Paged<Node>({ pages, empty, children }: Props<Node>) {
  return (
    <>
      <Loaded query={pages}>{(nodes) => (nodes.length ? children(nodes) : <Empty title={empty} />)}</Loaded>
      <More pages={pages} />
    </>
  );
}
