// Choosing two sessions in the list. The choice lasts while the list is filtered or paged.

import { useState } from "preact/hooks";
import { t } from "#macro";
import { navigate, withParams } from "../lib/url";
import type { ListedSession } from "../sessions/columns";
import { oneLine } from "../text/ansi";
import { Button } from "../ui/Controls";
import type { Column } from "../ui/Table";

export function useTicking() {
  const [ticked, setTicked] = useState<ListedSession[]>([]);
  const column: Column<ListedSession> = {
    label: t`Compare`,
    unlabelled: true,
    cell(session) {
      const others = ticked.filter(({ taskId }) => taskId !== session.taskId);
      const isTicked = others.length < ticked.length;
      return (
        <input
          type="checkbox"
          aria-label={t`Compare ${oneLine(session.label)}`}
          title={t`Tick two sessions to compare them`}
          checked={isTicked}
          onChange={() => setTicked(isTicked ? others : [...others.slice(-1), session])}
        />
      );
    },
  };
  return { column, action: <CompareButton ticked={ticked} /> };
}

/** The session that began first is A. */
function CompareButton({ ticked }: { ticked: ListedSession[] }) {
  const [a, b] = ticked.toSorted((one, other) => (one.startTime ?? "").localeCompare(other.startTime ?? ""));
  if (!a) return null;
  if (!b) return <span role="status">{t`Tick one more to compare.`}</span>;
  return (
    <Button kind="primary" onClick={() => navigate(withParams("/compare", { a: a.taskId, b: b.taskId }))}>
      {t`Compare the two`}
    </Button>
  );
}
