import { plural, t } from "#macro";
import { usePages } from "../api/client";
import { type ContextItemOrder, type ContextItemPage, ContextItems } from "../api/generated";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { CarryingCost } from "../session/CarryingCost";
import { AgentBadge, selectionHref, useBrief, usePage, useScope } from "../session/page";
import { Badge } from "../ui/Badge";
import { Segments, Select, Toggle } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { CATEGORIES, CategoryBadge } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { Empty, More, Pending } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { CARRYING_COST, figures } from "../ui/totals";
import { Count, Size } from "../ui/Values";

type Item = ContextItemPage["nodes"][number];

const ORDERS = { cost: "CARRYING_COST", tokens: "TOKENS", calls: "CALLS" } satisfies Record<string, ContextItemOrder>;
const OF_MESSAGES = [
  "TOOL_RESULT",
  "ASSISTANT",
  "USER",
  "INJECTED",
  "SKILL",
  "SUMMARY",
  "SYSTEM",
  "TOOL_SCHEMAS",
] as const;

/** Whatever brought it in; failing that, the first call that was sent it. */
const recordOf = ({ role, toolCall, turn, firstCall }: Item) =>
  ((role === "TOOL_RESULT" && toolCall) || turn || firstCall)?.id;

export function Items() {
  const { place, agent } = usePage();
  const brief = useBrief();
  const params = useUrl().searchParams;
  const category = oneOf(params.get("category"), OF_MESSAGES) ?? null;
  const usualOrder = agent.subtreeTotals.ranksByTokens ? "tokens" : "cost";
  const order = oneOf(params.get("by"), keysOf(ORDERS)) ?? usualOrder;
  const pages = usePages(
    ContextItems,
    { ...useScope(), category, isDuplicate: params.has("repeats") || null, orderBy: ORDERS[order] },
    ({ session, subagent }) => (session ?? subagent)?.contextItems,
    { session: place.taskId, keepPrevious: true },
  );
  const highestCost = Math.max(...(pages.data ?? []).map(({ carryingCost }) => carryingCost ?? 0));
  const columns: Column<Item>[] = [
    {
      label: t`Item`,
      main: true,
      cell: (item) => (
        <span class="line context-item">
          <CategoryBadge {...item} />
          {item.execution.id !== agent.id && <AgentBadge id={item.execution.id} />}
          {item.duplicateOf && (
            <Badge outline tone="failure" title={t`The same content was already in this context.`}>
              {t`repeat`}
            </Badge>
          )}
          <span class="clip">
            {item.role === "TOOL_RESULT" && item.toolCall?.argsPreview ? (
              <>
                {brief(item.toolCall.argsPreview)} <span class="muted">→ {brief(item.preview)}</span>
              </>
            ) : (
              brief(item.preview) ||
              (item.imageCount > 0 && plural(item.imageCount, { one: "# image", other: "# images" }))
            )}
          </span>
        </span>
      ),
    },
    {
      label: t`From call`,
      from: "medium",
      numeric: true,
      cell: ({ firstCall }) => firstCall && `#${firstCall.callNumber}`,
    },
    {
      label: t`Tokens`,
      from: "medium",
      numeric: true,
      cell: (item) => <Size value={item.tokenCount} measured={item.tokenCountIsMeasured} terse />,
    },
    figures(t`Calls`, (item) => item.callCount, Count, { from: "medium", hint: t`How many calls carried it` }),
    figures(t`Carrying cost`, (item) => item.carryingCost, CarryingCost, { hint: CARRYING_COST }),
    {
      label: t`Cost compared`,
      unlabelled: true,
      from: "wide",
      width: "110px",
      cell: (item) => <Meter value={item.carryingCost} of={highestCost} tone={CATEGORIES[item.category].tone} />,
    },
  ];
  const controls = (
    <span class="line wrap">
      <Segments
        label={t`Order`}
        options={{ cost: t`Most expensive`, tokens: t`Largest`, calls: t`Longest carried` }}
        value={order}
        onChange={(by) => setParams({ by: by !== usualOrder && by })}
      />
      <Select
        label={t`Category`}
        options={OF_MESSAGES.map((each) => [each, CATEGORIES[each].label])}
        value={category}
        onChange={(chosen) => setParams({ category: chosen })}
      />
      <Toggle value={params.has("repeats")} onChange={(repeats) => setParams({ repeats })}>
        {t`Repeats`}
      </Toggle>
    </span>
  );
  return (
    <Section title={t`What was carried`} aside={controls}>
      {!pages.data ? (
        <Pending query={pages} />
      ) : pages.data.length ? (
        <FramedTable
          label={t`Context items`}
          columns={columns}
          rows={pages.data}
          href={(item) => recordOf(item) && selectionHref(recordOf(item) ?? "")}
          selected={(item) => recordOf(item) === params.get("record")}
        />
      ) : (
        <Empty title={t`Nothing of this kind was carried`} />
      )}
      <More pages={pages} />
    </Section>
  );
}
