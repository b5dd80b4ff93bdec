import { useMutation } from "@tanstack/preact-query";
import { post } from "../api/client";
import logo from "../icon.svg";
import { useTitle } from "../lib/hooks";

async function signIn(token: string): Promise<void> {
  const response = await post("/login", { token });
  if (response.status === 401) throw new Error("This server does not know that token.");
  if (!response.ok) throw new Error(`Signing in failed with status ${response.status}.`);
  if (new URLSearchParams(location.search).get("next") === "graphql") location.replace("/graphql");
  else location.reload();
}

export function SignIn() {
  const { mutate, error, isPending } = useMutation({ mutationFn: signIn });
  useTitle("Sign in");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    mutate(String(new FormData(event.currentTarget as HTMLFormElement).get("token")).trim());
  };
  return (
    <form class="card stack sign-in" onSubmit={submit}>
      <h1 class="line">
        <img src={logo} width={20} height={20} alt="" />
        Sign in to turnlens
      </h1>
      <label class="stack">
        Access token
        <input class="field" type="password" name="token" autocomplete="current-password" required autofocus />
      </label>
      {error && (
        <p class="failed" role="alert">
          {error.message}
        </p>
      )}
      <button type="submit" class="button primary" disabled={isPending}>
        Sign in
      </button>
      <p class="muted">Whoever runs this server can give you a token.</p>
    </form>
  );
}
