// Where each node of a profile's tree is drawn, and how a zoom is written in an address.
import type { IcicleNode } from "../api/generated";

export interface Cell {
  node: IcicleNode;
  parent?: Cell;
  /** Both are fractions of the chart's width. */
  left: number;
  width: number;
}

/**
 * A cell for each node, in the same order. Children share their parent's width by their shares.
 * A negative amount cannot be drawn, so it has no width.
 */
export function layOut(nodes: readonly IcicleNode[]): Cell[] {
  const ancestors: Cell[] = [];
  const cells = nodes.map((node) => {
    const cell: Cell = { node, parent: ancestors[node.level - 1], left: 0, width: node.level ? 0 : 1 };
    ancestors[node.level] = cell;
    return cell;
  });
  const size = ({ node }: Cell) => Math.max(node.share ?? 0, 0);
  for (const parent of cells) {
    const children = cells.filter((cell) => cell.parent === parent);
    const whole = children.reduce((sum, child) => sum + size(child), 0);
    let left = parent.left;
    for (const child of children) {
      child.left = left;
      child.width = whole ? (parent.width * size(child)) / whole : 0;
      left += child.width;
    }
  }
  return cells;
}

/** What the list names: the first row that is divided, whose bars may be too narrow to read, and what has no bar. */
export function listedParts(cells: readonly Cell[]): IcicleNode[] {
  const listedLevel = [1, 2, 3].find((level) => cells.filter(({ node }) => node.level === level).length > 1) ?? 1;
  const isNegative = (cell?: Cell) => (cell?.node.share ?? 0) < 0;
  // A negative parent is listed itself, and stands for its children.
  const isListed = (cell: Cell) =>
    cell.node.level === listedLevel || (cell.node.level > listedLevel && isNegative(cell) && !isNegative(cell.parent));
  return cells.filter(isListed).map(({ node }) => node);
}

/** A zoom as the value of a parameter. Null, for the top, removes the parameter. */
export const pathToParam = (path: readonly string[]) => (path.length ? JSON.stringify(path) : null);

/** Anyone can edit an address, so what is not a path means the top. */
export function pathFromParam(value: string | null): string[] {
  try {
    const path: unknown = JSON.parse(value ?? "[]");
    return Array.isArray(path) && path.every((step) => typeof step === "string") ? path : [];
  } catch {
    return [];
  }
}
