import { useMutation } from "@tanstack/preact-query";
import { t } from "#macro";
import { post } from "../api/client";
import { Note } from "../ui/Badge";
import { Button } from "../ui/Controls";
import { Dialog } from "../ui/Dialog";
import { announceLoginChange } from "./login";

async function signOut(): Promise<void> {
  const response = await post("/logout", {});
  if (!response.ok) throw new Error(t`Signing out failed with status ${response.status}.`);
  announceLoginChange();
  location.assign("/");
}

export function SignOut() {
  const { mutate, reset, error, isPending } = useMutation({ mutationFn: signOut });
  return (
    <>
      <Button kind="quiet" disabled={isPending} onClick={() => mutate()}>
        {t`Sign out`}
      </Button>
      {error && (
        <Dialog title={t`You are still signed in`} onClose={reset}>
          <div class="dialog-body" role="alert">
            <Note tone="failure">{error.message}</Note>
          </div>
          <footer>
            <Button kind="primary" autofocus onClick={() => mutate()}>
              {t`Try again`}
            </Button>
          </footer>
        </Dialog>
      )}
    </>
  );
}
