// Choosing two sessions in the list. The choice lasts while the list is filtered or paged, and Back restores it.

import { t } from "#macro";
import { useOperation } from "../api/client";
import { TickedSessions } from "../api/generated";
import { toggled } from "../lib/hooks";
import { navigate, withParams } from "../lib/url";
import { useVisitState } from "../lib/visit";
import type { ListedSession } from "../sessions/columns";
import { oneLine } from "../text/ansi";
import { Button } from "../ui/Controls";
import type { Column } from "../ui/Table";

export function useTicking() {
  const [taskIds, setTaskIds] = useVisitState<string[]>("ticked", []);
  // The store says which began first, and which has been deleted since.
  const query = useOperation(TickedSessions, { taskIds }, { enabled: taskIds.length > 0 });
  const stored = query.data?.sessions.nodes.map(({ taskId }) => taskId);
  const ticked = taskIds.filter((taskId) => stored?.includes(taskId) ?? true);
  const column: Column<ListedSession> = {
    label: t`Compare`,
    unlabelled: true,
    value: null,
    cell: ({ taskId, label }) => (
      <input
        type="checkbox"
        aria-label={t`Compare ${oneLine(label)}`}
        title={t`Tick two sessions to compare them`}
        checked={ticked.includes(taskId)}
        onChange={() => setTaskIds(toggled(ticked, taskId).slice(-2))}
      />
    ),
  };
  return { column, action: <CompareButton count={ticked.length} inOrder={stored} /> };
}

/** The session that began first is A. */
function CompareButton({ count, inOrder: [a, b] = [] }: { count: number; inOrder: string[] | undefined }) {
  if (count < 2) return count ? <span role="status">{t`Tick one more to compare.`}</span> : null;
  return (
    <Button kind="primary" disabled={!b} onClick={() => navigate(withParams("/compare", { a, b }))}>
      {t`Compare the two`}
    </Button>
  );
}
