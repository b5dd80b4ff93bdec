import { useState } from "preact/hooks";
import { t } from "#macro";
import { run } from "../api/client";
import { DownloadAtif } from "../api/generated";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";

function save(name: string, json: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // The browser may still be asking where to save it.
}

/** Saves the whole session as an ATIF file. */
export function Download({ taskId }: { taskId: string }) {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const download = async () => {
    setBusy(true);
    try {
      const { session } = await run(DownloadAtif, { taskId });
      if (session) save(`${taskId.replace(/[^\w-]/g, "_").slice(0, 100)}.atif.json`, session.atif);
      else setFailure(t`This session is no longer in the store.`);
    } catch (error) {
      setFailure(error instanceof Error ? error.message : String(error));
    }
    setBusy(false);
  };
  return (
    <>
      <Button kind="quiet" disabled={busy} title={t`Save the whole session as an ATIF file`} onClick={download}>
        {t`Download ATIF`}
      </Button>
      {failure && (
        <Dialog title={t`The download failed`} width={480} onClose={() => setFailure(null)}>
          <div class="dialog-body">
            <Note tone="tool">{failure}</Note>
          </div>
        </Dialog>
      )}
    </>
  );
}
