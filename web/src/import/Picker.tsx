import { useMemo, useState } from "preact/hooks";
import { plural, t } from "#macro";
import { bytes, count, folderNames, modelName } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Button, FindField } from "../ui/Controls";
import { Empty } from "../ui/States";
import { useSourceName } from "../ui/sources";
import { type Column, Table } from "../ui/Table";
import { times } from "../ui/totals";
import { Unknown } from "../ui/Values";
import { problemText } from "../wording/problems";
import { OptionFields } from "./Choose";
import type { Choice } from "./jobs";

const PAGE_SIZE = 200;

type Session = Choice["sessions"][number];

interface Props {
  choice: Choice;
  onChange(change: Partial<Choice>): void;
  onBack(): void;
  onImport(): void;
}

/** How a session stands to the store. */
function Standing({ isStored, hasMore, wasDeleted, metadataOnly, refusal }: Session) {
  return (
    <>
      {refusal && <Badge tone="failure">{t`cannot be imported`}</Badge>}
      {isStored && !refusal && <Badge outline>{hasMore ? t`has more` : t`stored`}</Badge>}
      {metadataOnly && (
        <Badge outline title={t`It stays without its text unless you tick “Add text”.`}>{t`metadata only`}</Badge>
      )}
      {wasDeleted && <Badge outline>{t`deleted`}</Badge>}
    </>
  );
}

/** An upload is previewed from excerpts, whose turns cannot be counted. */
function sizeColumn(origin: Choice["origin"]): Column<Session> {
  const column = { numeric: true, from: "medium", value: null } as const;
  if ("placeId" in origin) {
    return {
      ...column,
      label: t`Turns`,
      hint: t`A quick count, which can leave out subagents`,
      cell: ({ turnCount }) => (turnCount === null ? <Unknown terse /> : `~${count(turnCount)}`),
    };
  }
  const sizes = new Map(origin.logs.map(({ path, content }) => [path, content.size]));
  return {
    ...column,
    label: t`Size`,
    hint: t`The size of its files`,
    cell: ({ files = [] }) => bytes(files.reduce((sum, path) => sum + (sizes.get(path) ?? 0), 0)),
  };
}

export function Picker({ choice: { origin, sessions, warnings, picked, options }, onChange, onBack, onImport }: Props) {
  const sourceName = useSourceName();
  const projectName = useMemo(() => folderNames(sessions.flatMap(({ project }) => project ?? [])), [sessions]);
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const matching = sessions.filter(({ id, title, firstQuery, project, model }) =>
    [id, title, firstQuery, project, model].join(" ").toLowerCase().includes(text.trim().toLowerCase()),
  );
  const pick = (ids: string[], on: boolean) => {
    const next = new Set(picked);
    for (const id of ids) next[on ? "add" : "delete"](id);
    onChange({ picked: next });
  };
  // A session that was deleted, or would be refused, is tried only if its own box is ticked.
  const offered = matching.filter(({ wasDeleted, refusal }) => !wasDeleted && !refusal);
  const allPicked = offered.length > 0 && offered.every(({ id }) => picked.has(id));

  const refusals = sessions.flatMap(({ id, refusal }) => (refusal && picked.has(id) ? refusal : []));
  const detail = (label: string, text: (session: Session) => string | null): Column<Session> => ({
    label,
    from: "medium",
    value: null,
    cell: (session) => text(session) ?? <Unknown terse />,
  });
  const columns: Column<Session>[] = [
    {
      label: t`Session`,
      main: true,
      value: null,
      cell(session) {
        const { id, firstQuery, title, refusal } = session;
        return (
          <label class="line" title={[id, refusal ? problemText(refusal) : oneLine(firstQuery)].join("\n")}>
            <input type="checkbox" checked={picked.has(id)} onChange={() => pick([id], !picked.has(id))} />
            <span class="clip">
              {oneLine(title || firstQuery) || <span class="muted">{"placeId" in origin ? t`No prompt` : id}</span>}
            </span>
            <Standing {...session} />
          </label>
        );
      },
    },
    detail(t`Project`, ({ project }) => project && projectName(project)),
    detail(t`Source`, ({ source }) => sourceName(source)),
    detail(t`Model`, ({ model }) => model && modelName(model)),
    sizeColumn(origin),
    times(t`Time`, ({ createdAt }) => createdAt),
  ];

  return (
    <>
      {warnings.length > 0 && (
        <div class="stack picker-warnings" role="alert">
          {warnings.map((problem, index) => (
            <Note key={index} tone="tool">
              {problemText(problem)}
            </Note>
          ))}
        </div>
      )}
      <div class="toolbar">
        <label class="line grow">
          <input
            type="checkbox"
            checked={allPicked}
            onChange={() =>
              pick(
                offered.map(({ id }) => id),
                !allPicked,
              )
            }
          />
          {t`Select all ${count(offered.length)}`}
        </label>
        <FindField label={t`Filter`} value={text} onChange={setText} />
      </div>
      <div class="scroll picker">
        {matching.length ? (
          <Table
            label={t`Sessions found`}
            columns={columns}
            rows={matching.slice(0, limit)}
            selected={({ id }) => picked.has(id)}
            downloadable={false}
          />
        ) : (
          <Empty title={sessions.length ? t`No session matches` : t`There are no sessions here`} />
        )}
        {matching.length > limit && <Button onClick={() => setLimit(limit + PAGE_SIZE)}>{t`Show more`}</Button>}
      </div>
      <div class="stack picker-options">
        {refusals.map((refusal, index) => (
          <Note key={index} tone="failure">
            {problemText(refusal)}
          </Note>
        ))}
        <OptionFields options={options} onChange={(changed) => onChange({ options: changed })} />
      </div>
      <footer>
        <Button onClick={onBack}>{t`Back`}</Button>
        <Button kind="primary" disabled={!picked.size} onClick={onImport}>
          {t`Import ${plural(picked.size, { one: "# session", other: "# sessions" })}`}
        </Button>
      </footer>
    </>
  );
}
