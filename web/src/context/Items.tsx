import { plural, t } from "#macro";
import { usePages } from "../api/client";
import { type ContextItemOrder, type ContextItemPage, ContextItems } from "../api/generated";
import { keysOf, oneOf, setParams, useUrl } from "../lib/url";
import { useCarryingCertainty } from "../session/CarryingCost";
import { AgentBadge, selectionHref, useAgentName, useBrief, usePage, useScope } from "../session/page";
import { Badge } from "../ui/Badge";
import { Segments, Select, Toggle } from "../ui/Controls";
import { Section } from "../ui/Layout";
import { CATEGORIES, CategoryBadge } from "../ui/labels";
import { Meter } from "../ui/Shares";
import { Empty, More, Pending } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { CARRYING_COST, figures, tokensFrom } from "../ui/totals";
import { Cost, Count, Tokens } from "../ui/Values";
import { labelName } from "../wording/names";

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
  const [brief, nameOf, certainty] = [useBrief(), useAgentName(), useCarryingCertainty()];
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
      value: (item) => (item.role === "TOOL_RESULT" && item.toolCall?.argsPreview) || item.preview,
      also: [
        { label: t`Category`, value: ({ category }) => CATEGORIES[category].label },
        { label: t`Name`, value: labelName },
        { label: t`Agent`, value: ({ execution }) => nameOf(execution.id) },
        { label: t`repeat`, value: ({ duplicateOf }) => Boolean(duplicateOf) },
      ],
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
      value: ({ firstCall }) => firstCall?.callNumber,
      cell: ({ firstCall }) => firstCall && `#${firstCall.callNumber}`,
    },
    figures(t`Tokens`, (item) => item.tokenCount, Tokens, {
      from: tokensFrom(agent.subtreeTotals),
      certainty: (item) => (item.tokenCountIsMeasured ? "EXACT" : "ESTIMATED"),
    }),
    figures(t`Calls`, (item) => item.callCount, Count, { from: "medium", hint: t`How many calls carried it` }),
    figures(t`Carrying cost`, (item) => item.carryingCost, Cost, { hint: CARRYING_COST, certainty }),
    {
      label: t`Cost compared`,
      unlabelled: true,
      from: "wide",
      width: "110px",
      value: null,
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
