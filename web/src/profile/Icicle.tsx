import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { plural, t } from "#macro";
import type { IcicleNode, Measure } from "../api/generated";
import { count, percent } from "../lib/format";
import { useWidth } from "../lib/hooks";
import { keysOf, oneOf } from "../lib/url";
import { Swatch, toned } from "../ui/Badge";
import { Facts, Tooltip } from "../ui/Layout";
import { LongName } from "../ui/LongName";
import { Cost, Duration, Tokens } from "../ui/Values";
import { subjectName } from "../wording/names";
import { type Cell, layOut, listedParts } from "./IcicleLayout";
import { KINDS } from "./kinds";
import "./Icicle.css";

export { pathFromParam, pathToParam } from "./IcicleLayout";

const NARROWEST_LABELLED_PX = 34;

interface Props {
  /** `Profile.tree(path:)`. */
  nodes: readonly IcicleNode[];
  path: readonly string[];
  onZoom(path: string[]): void;
  /** `totals.ranksByTokens`: some call has no price, so widths and figures are tokens. */
  byTokens: boolean;
  /** What the tree was asked to go by. */
  measure?: Measure;
  repositoryName(path: string): string;
  /** Called for a single subject, in place of zooming to it. */
  onPick?(subjectId: string): void;
}

const toneOf = ({ kind }: IcicleNode) => (kind ? KINDS[kind].tone : "system");
const shareOf = ({ share }: IcicleNode) => (share === null ? "" : percent(100 * share));

type RepositoryName = (path: string) => string;

/** A step of a path, or several that are joined. `index` is the place of the last of them. */
function stepLabel(
  step: Pick<IcicleNode, "name" | "ownName">,
  index: number,
  path: readonly string[],
  repositoryName: RepositoryName,
) {
  const kind = index === 0 && oneOf(step.name, keysOf(KINDS));
  if (kind) return KINDS[kind].label;
  const repository = path[1] ?? "";
  // A repository goes by its short name. The tooltip has the whole path.
  if (/.\/$/.test(repository) && step.name.startsWith(repository)) {
    return `${repositoryName(repository.slice(0, -1))}/${step.name.slice(repository.length)}`;
  }
  return subjectName(step) || t`(no name)`;
}

function Amount({ node, by, isWhole }: { node: IcicleNode; by: Measure; isWhole?: boolean }) {
  if (by === "TIME") return <Duration value={node.timeMs} />;
  return by === "TOKENS" ? (
    <Tokens value={node.tokens} />
  ) : (
    <Cost value={node.cost} certainty={node.certainty} isPart={!isWhole} />
  );
}

/** A bill as rows of bars. Each bar is divided in the row below it, and a click zooms in. */
export function Icicle({ nodes, path, onZoom, byTokens, measure = "COST", repositoryName, onPick }: Props) {
  const by = byTokens ? "TOKENS" : measure;
  const frame = useRef<HTMLDivElement>(null);
  const hadFocus = useRef(false);
  const cells = useMemo(() => layOut(nodes), [nodes]);
  const [top] = nodes;
  const parts = listedParts(cells);
  const labelOf = (node: IcicleNode) =>
    node.isRest
      ? t`${count(node.subjectCount)} smaller`
      : stepLabel(node, node.path.length - 1, node.path, repositoryName);
  const trail = path.map((name, index) =>
    stepLabel(top?.name === name ? top : { name, ownName: null }, index, path, repositoryName),
  );

  const zoom = (to: readonly string[]) => {
    hadFocus.current = Boolean(frame.current?.contains(document.activeElement));
    onZoom([...to]);
  };
  const open = (node: IcicleNode) => (node.subjectId && onPick ? onPick(node.subjectId) : zoom(node.path));
  // A zoom removes the button that asked for it. The keyboard goes on from the first new bar.
  useLayoutEffect(() => {
    const find = (selector: string) => frame.current?.querySelector<HTMLElement>(selector);
    if (hadFocus.current) (find("[role=treeitem]") ?? find("[aria-current]"))?.focus({ preventScroll: true });
    hadFocus.current = false;
  }, [JSON.stringify(top?.path)]);

  return (
    <div ref={frame} class="icicle stack">
      <div class="line wrap">
        <nav class="icicle-trail" aria-label={t`Zoom`}>
          {[t`Everything`, ...trail].map((label, length) => (
            <button
              key={length}
              type="button"
              class="clip"
              aria-current={length === path.length ? "location" : undefined}
              onClick={() => zoom(path.slice(0, length))}
            >
              {label}
            </button>
          ))}
        </nav>
        {top && (
          <span class="line" role="status">
            <strong>
              <Amount node={top} by={by} isWhole />
            </strong>
            {top.path.length > 0 && <span class="figure muted">{shareOf(top)}</span>}
            <span class="muted">{plural(top.subjectCount, { one: "# subject", other: "# subjects" })}</span>
          </span>
        )}
      </div>
      {!top && <p class="muted">{by === "TIME" ? t`Nothing took time here.` : t`Nothing was paid for here.`}</p>}
      <Bars
        key={JSON.stringify(top?.path)}
        cells={cells.filter(({ node, width }) => node.level > 0 && width > 0)}
        by={by}
        labelOf={labelOf}
        onOpen={open}
        onOut={() => zoom(path.slice(0, -1))}
      />
      <ul class="icicle-parts" aria-label={t`Parts`}>
        {parts.map((node, index) => (
          <li key={index}>
            <button type="button" class="line" disabled={node.isRest} onClick={() => open(node)}>
              <Swatch tone={toneOf(node)} />
              <span class="clip">{labelOf(node)}</span>
              <span class="muted">
                <Amount node={node} by={by} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {top && by !== measure && <p class="muted">{t`Some calls have no known price, so the chart shows tokens.`}</p>}
      {nodes.some(({ share }) => (share ?? 0) < 0) && (
        <p class="muted">{t`A negative amount has no bar. It counts in the total.`}</p>
      )}
    </div>
  );
}

interface BarsProps {
  cells: Cell[];
  by: Measure;
  labelOf(node: IcicleNode): string;
  onOpen(node: IcicleNode): void;
  onOut(): void;
}

function Bars({ cells, by, labelOf, onOpen, onOut }: BarsProps) {
  const element = useRef<HTMLDivElement>(null);
  const chartWidth = useWidth(element);
  const [focused, setFocused] = useState(0);
  const [tip, setTip] = useState<{ node: IcicleNode; x: number; y: number }>();
  const levels = Math.max(0, ...cells.map(({ node }) => node.level));

  const onKeyDown = (event: KeyboardEvent, cell: Cell) => {
    const row = cells.filter(({ node }) => node.level === cell.node.level);
    const moveTo = (other?: Cell) =>
      other && element.current?.querySelectorAll("button")[cells.indexOf(other)]?.focus();
    const actions: Record<string, () => unknown> = {
      ArrowLeft: () => moveTo(row[row.indexOf(cell) - 1]),
      ArrowRight: () => moveTo(row[row.indexOf(cell) + 1]),
      ArrowUp: () => moveTo(cell.parent),
      ArrowDown: () => moveTo(cells.find(({ parent }) => parent === cell)),
      Home: () => moveTo(row[0]),
      End: () => moveTo(row.at(-1)),
      Backspace: onOut,
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  };

  return (
    <>
      <div
        ref={element}
        class="icicle-bars"
        style={{ "--levels": levels }}
        hidden={!cells.length}
        role="tree"
        aria-orientation="horizontal"
        aria-label={t`Parts of the bill. Arrow keys move, Enter zooms in, Backspace zooms out.`}
        onMouseLeave={() => setTip(undefined)}
      >
        {cells.map((cell, index) => {
          const { node, left, width } = cell;
          const siblings = cells.filter(({ parent }) => parent === cell.parent);
          return (
            <button
              key={index}
              type="button"
              role="treeitem"
              class={node.isRest ? "rest" : undefined}
              style={{
                ...toned(toneOf(node)),
                "--level": node.level,
                left: `${100 * left}%`,
                width: `${100 * width}%`,
              }}
              tabIndex={index === Math.min(focused, cells.length - 1) ? 0 : -1}
              aria-level={node.level}
              aria-posinset={siblings.indexOf(cell) + 1}
              aria-setsize={siblings.length}
              onClick={() => onOpen(node)}
              onKeyDown={(event) => onKeyDown(event, cell)}
              onMouseMove={({ clientX: x, clientY: y }) => setTip({ node, x, y })}
              onFocus={({ currentTarget }) => {
                const { left: x, bottom: y } = currentTarget.getBoundingClientRect();
                setFocused(index);
                if (currentTarget.matches(":focus-visible")) setTip({ node, x, y });
              }}
              onBlur={() => setTip(undefined)}
            >
              <span class={width * chartWidth < NARROWEST_LABELLED_PX ? "unseen" : "icicle-label"}>
                <LongName name={labelOf(node)} titled={false} />{" "}
                <span class="clip">
                  <Amount node={node} by={by} /> <span class="figure">{shareOf(node)}</span>
                </span>
              </span>
            </button>
          );
        })}
      </div>
      {tip && (
        <Tooltip x={tip.x} y={tip.y}>
          <strong class="icicle-name">
            {tip.node.isRest || tip.node.path.length === 1 ? labelOf(tip.node) : subjectName(tip.node)}
          </strong>
          <Facts
            of={{
              [t`Kind`]: tip.node.kind && KINDS[tip.node.kind].label,
              [t`Time`]: by === "TIME" && <Duration value={tip.node.timeMs} />,
              [t`Cost`]: by !== "TIME" && <Cost value={tip.node.cost} certainty={tip.node.certainty} />,
              [t`Tokens`]: by !== "TIME" && <Tokens value={tip.node.tokens} />,
              [t`Share of everything`]: shareOf(tip.node) || null,
              [t`Subjects`]: tip.node.subjectCount > 1 && count(tip.node.subjectCount),
            }}
          />
        </Tooltip>
      )}
    </>
  );
}
