// A report cannot ask for a new chart at each zoom, so it cuts one from the charts that it holds.
import type { IcicleNode } from "../api/generated";

/** The node at `path` and all below it. For a path that no chart has, that of its nearest ancestor. */
export function zoomed(trees: readonly IcicleNode[][], path: readonly string[]): IcicleNode[] {
  const wanted = JSON.stringify(path);
  // A kind's own chart comes later, and goes deeper than that of the whole.
  for (const tree of trees.toReversed()) {
    const start = tree.findIndex((node) => !node.isRest && JSON.stringify(node.path) === wanted);
    const top = tree[start];
    if (!top) continue;
    const end = tree.findIndex((node, index) => index > start && node.level <= top.level);
    return tree.slice(start, end < 0 ? undefined : end).map((node) => ({ ...node, level: node.level - top.level }));
  }
  return path.length ? zoomed(trees, path.slice(0, -1)) : [];
}
