// Deletions that are under way or have failed. They outlive the dialog, and the page that it was on.
import { queries, run } from "../api/client";
import { DeleteSession } from "../api/generated";
import { refreshAll } from "../api/live";
import { createStore } from "../lib/store";

export interface Deletion {
  taskId: string;
  label: string;
  error?: string;
}

export const deletions = createStore<Deletion[]>([]);

export function dismissDeletion(taskId: string): void {
  deletions.set(deletions.get().filter((each) => each.taskId !== taskId));
}

function show(deletion: Deletion): void {
  dismissDeletion(deletion.taskId);
  deletions.set([...deletions.get(), deletion]);
}

export async function deleteSession({ taskId, label }: Deletion): Promise<void> {
  show({ taskId, label });
  try {
    await run(DeleteSession, { taskId });
    queries.removeQueries({ queryKey: [taskId] });
    await refreshAll();
    dismissDeletion(taskId);
  } catch (error) {
    show({ taskId, label, error: (error as Error).message });
  }
}
