import { useMutation } from "@tanstack/preact-query";
import { queries, run } from "../api/client";
import { DeleteSession } from "../api/generated";
import { refreshAll } from "../api/live";
import { oneLine } from "../text/ansi";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";

export function DeleteDialog({ session, onClose }: { session: { taskId: string; label: string }; onClose(): void }) {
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
          only copy.
        </p>
        {error && <Note tone="failure">{error.message}</Note>}
      </div>
      <footer>
        <Button autofocus onClick={onClose}>
          Cancel
        </Button>
        <Button kind="danger" disabled={isPending} onClick={() => mutate()}>
          Delete
        </Button>
      </footer>
    </Dialog>
  );
}
