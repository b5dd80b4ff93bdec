import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { plural, t } from "#macro";
import type { Listing } from "../api/generated";
import { count, folderName, modelName } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Badge, Note } from "../ui/Badge";
import { Button, FindField } from "../ui/Controls";
import { Empty } from "../ui/States";
import { type Column, Table } from "../ui/Table";
import { Time, Unknown } from "../ui/Values";
import { type Problem, problemText } from "../wording/problems";

const PAGE_SIZE = 200;

interface Props {
  sessions: Listing[];
  warnings: Problem[];
  options: ComponentChildren;
  onBack(): void;
  onImport(ids: string[]): void;
}

export function Picker({ sessions, warnings, options, onBack, onImport }: Props) {
  const only = sessions.length === 1 ? sessions[0] : undefined;
  const [picked, setPicked] = useState<ReadonlySet<string>>(new Set(only && !only.wasDeleted ? [only.id] : []));
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(PAGE_SIZE);
  const matching = sessions.filter(({ id, title, firstQuery, project, model }) =>
    [id, title, firstQuery, project, model].join(" ").toLowerCase().includes(text.trim().toLowerCase()),
  );
  const pick = (ids: string[], on: boolean) => {
    const next = new Set(picked);
    for (const id of ids) next[on ? "add" : "delete"](id);
    setPicked(next);
  };
  // A deleted session comes back only if its own box is ticked.
  const offered = matching.filter(({ wasDeleted }) => !wasDeleted);
  const allPicked = offered.length > 0 && offered.every(({ id }) => picked.has(id));

  const columns: Column<Listing>[] = [
    {
      label: t`Session`,
      main: true,
      cell: ({ id, firstQuery, title, isStored, hasMore, wasDeleted }) => (
        <label class="line" title={[id, oneLine(firstQuery)].join("\n")}>
          <input type="checkbox" checked={picked.has(id)} onChange={() => pick([id], !picked.has(id))} />
          <span class="clip">{oneLine(title || firstQuery) || <span class="muted">{t`No prompt`}</span>}</span>
          {isStored && <Badge outline>{hasMore ? t`has more` : t`stored`}</Badge>}
          {wasDeleted && <Badge outline>{t`deleted`}</Badge>}
        </label>
      ),
    },
    { label: t`Project`, from: "medium", cell: ({ project }) => (project ? folderName(project) : <Unknown terse />) },
    { label: t`Model`, from: "medium", cell: ({ model }) => (model ? modelName(model) : <Unknown terse />) },
    {
      label: t`Turns`,
      hint: t`A quick count, which can leave out subagents`,
      numeric: true,
      cell: ({ turnCount }) => (turnCount === null ? <Unknown terse /> : `~${count(turnCount)}`),
    },
    { label: t`Time`, numeric: true, cell: ({ createdAt }) => <Time value={createdAt} terse /> },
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
      <div class="picker-options">{options}</div>
      <footer>
        <Button onClick={onBack}>{t`Back`}</Button>
        <Button kind="primary" disabled={!picked.size} onClick={() => onImport([...picked])}>
          {t`Import ${plural(picked.size, { one: "# session", other: "# sessions" })}`}
        </Button>
      </footer>
    </>
  );
}
