import { useMutation } from "@tanstack/preact-query";
import { t } from "#macro";
import { post } from "../api/client";
import { LanguageSwitch } from "../i18n/LanguageSwitch";
import logo from "../icon.svg";
import { useTitle } from "../lib/hooks";
import { announceLoginChange } from "./login";

async function signIn(token: string): Promise<void> {
  const response = await post("/login", { token });
  if (response.status === 401) throw new Error(t`This server does not know that token.`);
  if (!response.ok) throw new Error(t`Signing in failed with status ${response.status}.`);
  announceLoginChange();
  if (new URLSearchParams(location.search).get("next") === "graphql") location.replace("/graphql");
  else location.reload();
}

export function SignIn() {
  const { mutate, error, isPending } = useMutation({ mutationFn: signIn });
  useTitle(t`Sign in`);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    mutate(String(new FormData(event.currentTarget as HTMLFormElement).get("token")).trim());
  };
  return (
    <form class="card stack sign-in" onSubmit={submit}>
      <h1 class="line">
        <img src={logo} width={20} height={20} alt="" />
        {t`Sign in to turnlens`}
      </h1>
      <label class="stack">
        {t`Access token`}
        <input class="field" type="password" name="token" autocomplete="current-password" required autofocus />
      </label>
      {error && (
        <p class="failed" role="alert">
          {error.message}
        </p>
      )}
      <button type="submit" class="button primary" disabled={isPending}>
        {t`Sign in`}
      </button>
      <p class="muted">{t`Whoever runs this server can give you a token.`}</p>
      <p>
        <LanguageSwitch />
      </p>
    </form>
  );
}
