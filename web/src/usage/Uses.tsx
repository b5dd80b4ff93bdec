// The figures for each command, tool, MCP server, hook and skill.
import { t } from "#macro";
import { useOperation, usePages } from "../api/client";
import {
  type SkillFigures,
  type TimedAction,
  type ToolFigures,
  UsageOfSkills,
  UsageOfTools,
  UsageRunTimes,
  UsageUseSessions,
  type Used,
} from "../api/generated";
import { useUrl } from "../lib/url";
import { type Amount, measureOf } from "../profile/Measure";
import { Note } from "../ui/Badge";
import { LongName } from "../ui/LongName";
import { Loaded } from "../ui/States";
import { type Column, FramedTable } from "../ui/Table";
import { figures, nameColumn, runTimeColumns, skillColumns, toolColumns, toolOrder } from "../ui/totals";
import { Count } from "../ui/Values";
import { subjectName } from "../wording/names";
import { Paged } from "./Paged";
import { RowDialog } from "./RowDialog";
import { SortedRows, usageBy } from "./SortedRows";
import { hrefWith, type ViewProps } from "./selection";

export const USE_VIEWS = { command: t`Command`, tool: t`Tool`, server: t`MCP server`, hook: t`Hook`, skill: t`Skill` };

type View = "tool" | "server" | "skill";

const USED: Record<View, Used> = { tool: "TOOL", server: "MCP_SERVER", skill: "SKILL" };

const href = ({ name }: { name: string }) => hrefWith({ row: name });
const sessionCount = <Row extends { sessionCount: number }>() =>
  figures<Row>(t`Sessions`, (row) => row.sessionCount, Count, { sort: "sessions", from: "medium" });

export function Uses({ view, ...props }: ViewProps & { view: keyof typeof USE_VIEWS }) {
  if (view === "command" || view === "hook") return <RunTimes view={view} {...props} />;
  return (
    <>
      {props.selection.model && <Note>{t`This table covers every model. The model filter does not apply to it.`}</Note>}
      {view === "skill" ? <Skills {...props} /> : <Tools view={view} {...props} />}
    </>
  );
}

function RunTimes({ view, selection }: ViewProps & { view: "command" | "hook" }) {
  const isCommand = view === "command";
  const pages = usePages(
    UsageRunTimes,
    { ...selection, kind: isCommand ? "COMMAND" : "HOOK" },
    ({ profile }) => profile.actions.rows,
    { keepPrevious: true },
  );
  const columns: Column<TimedAction>[] = [
    { label: USE_VIEWS[view], main: true, value: subjectName, cell: (row) => <LongName name={subjectName(row)} /> },
    figures(t`Runs`, (row) => row.callCount, Count),
    ...runTimeColumns({ canWait: isCommand }),
  ];
  const href = ({ subjectId, runMs, runningOrWaitingMs, waitingMs }: TimedAction) =>
    runMs || runningOrWaitingMs || waitingMs ? hrefWith({ subject: subjectId, measure: "TIME" }) : undefined;
  return (
    <>
      {isCommand && <p class="muted">{t`Sorted by “Running” plus “Running or waiting”.`}</p>}
      <Paged pages={pages} empty={t`Nothing of this kind in these sessions`}>
        {(rows) => <FramedTable label={usageBy(USE_VIEWS[view])} {...{ rows, columns, href }} />}
      </Paged>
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
