// The figures for each tool, MCP server and skill.
import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import {
  type SkillFigures,
  type ToolFigures,
  UsageOfSkills,
  UsageOfTools,
  UsageUseSessions,
  type Used,
} from "../api/generated";
import { useUrl } from "../lib/url";
import { type Amount, measureOf } from "../profile/Measure";
import { Note } from "../ui/Badge";
import { Loaded } from "../ui/States";
import { figures, nameColumn, skillColumns, toolColumns, toolOrder } from "../ui/totals";
import { Count } from "../ui/Values";
import { RowDialog } from "./RowDialog";
import { SortedRows, usageBy } from "./SortedRows";
import { hrefWith, type ViewProps } from "./selection";

export const USE_VIEWS = { tool: t`Tool`, server: t`MCP server`, skill: t`Skill` };

type View = keyof typeof USE_VIEWS;

const USED: Record<View, Used> = { tool: "TOOL", server: "MCP_SERVER", skill: "SKILL" };

const href = ({ name }: { name: string }) => hrefWith({ row: name });
const sessionCount = <Row extends { sessionCount: number }>() =>
  figures<Row, number>(t`Sessions`, (row) => row.sessionCount, Count, { sort: "sessions", from: "medium" });

export function Uses({ view, ...props }: ViewProps & { view: View }) {
  return (
    <>
      {props.selection.model && <Note>{t`This table covers every model. The model filter does not apply to it.`}</Note>}
      {view === "skill" ? <Skills {...props} /> : <Tools view={view} {...props} />}
    </>
  );
}

function Tools({ view, selection, totals }: ViewProps & { view: "tool" | "server" }) {
  const { filter, period } = selection;
  const query = useOperation(UsageOfTools, { filter, period, byServer: view === "server" }, { keepPrevious: true });
  const tools = query.data?.toolStats ?? query.data?.mcpServerStats ?? [];
  const openName = useUrl().searchParams.get("row");
  const open = tools.find(({ name }) => name === openName);
  return (
    <Loaded query={query}>
      {() => (
        <>
          <SortedRows<ToolFigures>
            label={usageBy(USE_VIEWS[view])}
            rows={tools}
            columns={[nameColumn(USE_VIEWS[view]), sessionCount(), ...toolColumns(totals)]}
            sortedBy={toolOrder(totals)}
            href={href}
          />
          {open && (
            <UseDialog
              name={open.name}
              total={{ cost: open.carryingCost, tokens: open.resultTokens, count: open.callCount }}
              {...{ view, selection, totals }}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function Skills({ selection, totals }: ViewProps) {
  const { filter, period } = selection;
  const query = useOperation(UsageOfSkills, { filter, period }, { keepPrevious: true });
  const openName = useUrl().searchParams.get("row");
  const open = query.data?.skillStats.find(({ name }) => name === openName);
  return (
    <Loaded query={query}>
      {({ skillStats }) => (
        <>
          <SortedRows<SkillFigures>
            label={usageBy(USE_VIEWS.skill)}
            rows={skillStats}
            columns={[nameColumn(t`Skill`), ...skillColumns(totals), sessionCount()]}
            sortedBy="uses"
            href={href}
          />
          {open && (
            <UseDialog
              view="skill"
              name={open.name}
              total={{ cost: open.carryingCost, tokens: null, count: open.useCount }}
              {...{ selection, totals }}
            />
          )}
        </>
      )}
    </Loaded>
  );
}

function UseDialog(props: ViewProps & { view: View; name: string; total: Amount & { count: number } }) {
  const { view, name, total, selection, totals } = props;
  const pages = usePages(
    UsageUseSessions,
    { ...selection, of: USED[view], name },
    ({ profile }) => profile.row.sessions,
  );
  return (
    <RowDialog
      title={name}
      labels={{ cost: t`Carrying cost`, count: view === "skill" ? t`Uses` : t`Calls` }}
      measure={measureOf(totals, "prompts")}
      listed={{ [view]: name, model: null }}
      {...{ total, pages }}
    />
  );
}
