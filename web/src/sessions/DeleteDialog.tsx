import { plural, Trans, t } from "#macro";
import { useOperation } from "../api/client";
import { SessionHeirs } from "../api/generated";
import { dollars } from "../lib/format";
import { oneLine } from "../text/ansi";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { deleteSession } from "./deleting";

/** What a fork takes over from the deleted session. */
function Inheritance({ name, callCount, cost }: { name: string; callCount: number; cost: number | null }) {
  const calls = plural(callCount, { one: "# call", other: "# calls" });
  return cost === null ? (
    <Trans>
      The fork <strong>{name}</strong> has copies of {calls}, and keeps their text. They pass to it.
    </Trans>
  ) : (
    <Trans>
      The fork <strong>{name}</strong> has copies of {calls}, and keeps their text. Their cost, {dollars(cost)}, passes
      to it.
    </Trans>
  );
}

export function DeleteDialog({ session, onClose }: { session: { taskId: string; label: string }; onClose(): void }) {
  const heirs = useOperation(SessionHeirs, { taskId: session.taskId }).data?.session?.heirs ?? [];
  const confirm = () => {
    deleteSession(session);
    onClose();
  };
  return (
    <Dialog title={t`Delete this session?`} onClose={onClose}>
      <div class="dialog-body stack">
        <strong>{oneLine(session.label)}</strong>
        <p>
          {t`It leaves the store with all its text. The agent's own log is not touched, but if that is gone, this is the only copy. It stays out of later imports until you choose it by name.`}
        </p>
        {heirs.map(({ session: fork, callCount, cost }) => (
          <p key={fork.taskId}>
            <Inheritance name={oneLine(fork.label)} callCount={callCount} cost={cost} />
          </p>
        ))}
      </div>
      <footer>
        <Button autofocus onClick={onClose}>
          {t`Cancel`}
        </Button>
        <Button kind="danger" onClick={confirm}>
          {t`Delete`}
        </Button>
      </footer>
    </Dialog>
  );
}
