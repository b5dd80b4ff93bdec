import { useMutation } from "@tanstack/preact-query";
import { queries, run, useOperation } from "../api/client";
import { DeleteSession, SessionHeirs } from "../api/generated";
import { refreshAll } from "../api/live";
import { dollars, plural } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";

export function DeleteDialog({ session, onClose }: { session: { taskId: string; label: string }; onClose(): void }) {
  const heirs = useOperation(SessionHeirs, { taskId: session.taskId }).data?.session?.heirs ?? [];
  const { mutate, error, isPending } = useMutation({
    async mutationFn() {
      await run(DeleteSession, { taskId: session.taskId });
      queries.removeQueries({ queryKey: [session.taskId] });
      await refreshAll();
    },
    onSuccess: onClose,
  });
  return (
    <Dialog title="Delete this session?" onClose={onClose}>
      <div class="dialog-body stack">
        <strong>{oneLine(session.label)}</strong>
        <p>
          It leaves the store with all its text. The agent's own log is not touched, but if that is gone, this is the
          only copy. It stays out of later imports until you choose it by name.
        </p>
        {heirs.map(({ session: fork, callCount, cost }) => (
          <p key={fork.taskId}>
            The fork <strong>{oneLine(fork.label)}</strong> has copies of {plural(callCount, "call")}, and keeps their
            text. {cost === null ? "They pass" : `Their cost, ${dollars(cost)}, passes`} to it.
          </p>
        ))}
        {error && <Note tone="failure">{error.message}</Note>}
      </div>
      <footer>
        <Button autofocus disabled={isPending} onClick={onClose}>
          Cancel
        </Button>
        <Button kind="danger" disabled={isPending} onClick={() => mutate()}>
          Delete
        </Button>
      </footer>
    </Dialog>
  );
}
