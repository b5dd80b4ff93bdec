import { t } from "#macro";
import { dataOf, type Operation, UNREACHABLE } from "../api/client";
import type { Chosen } from "./files";

/** A GraphQL multipart request. It uses XMLHttpRequest because fetch cannot report an upload's progress. */
export async function upload<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Omit<NoInfer<Variables>, "files">,
  chosen: Chosen[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(sent: number, total: number): void },
): Promise<Result> {
  const form = new FormData();
  const files = chosen.map(() => null);
  form.append("operations", JSON.stringify({ query: operation.text, variables: { ...variables, files } }));
  form.append("map", JSON.stringify(Object.fromEntries(files.map((_, at) => [at, [`variables.files.${at}`]]))));
  for (const [at, { file, path }] of chosen.entries()) form.append(String(at), file, path);

  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open("POST", "/graphql");
    request.setRequestHeader("GraphQL-Preflight", "1");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded, total);
    request.onload = resolve;
    request.onabort = () => reject(signal.reason);
    // Browsers refuse to send a file that has changed since it was chosen, and do not say that this is why.
    request.onerror = () => reject(new Error(t`${UNREACHABLE} If it is, a file has changed: choose the files again.`));
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
  return dataOf(request.status, request.responseText);
}
