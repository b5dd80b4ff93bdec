import { dataOf, type Operation, UNREACHABLE } from "../api/client";
import type { Sent } from "./logs";

/** A GraphQL multipart request. It uses XMLHttpRequest because fetch cannot report an upload's progress. */
export async function upload<Result, Variables>(
  operation: Operation<Result, Variables>,
  variables: Omit<NoInfer<Variables>, "files">,
  chosen: Sent[],
  { signal, onProgress }: { signal: AbortSignal; onProgress(sent: number, total: number): void },
): Promise<Result> {
  signal.throwIfAborted();
  const form = new FormData();
  const files = chosen.map(() => null);
  form.append("operations", JSON.stringify({ query: operation.text, variables: { ...variables, files } }));
  form.append("map", JSON.stringify(Object.fromEntries(files.map((_, at) => [at, [`variables.files.${at}`]]))));
  for (const [at, { content, path }] of chosen.entries()) form.append(String(at), content, path);

  const request = new XMLHttpRequest();
  await new Promise((resolve, reject) => {
    request.open("POST", "/graphql");
    request.setRequestHeader("GraphQL-Preflight", "1");
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded, total);
    request.onload = resolve;
    request.onabort = () => reject(signal.reason);
    request.onerror = () => reject(new Error(UNREACHABLE));
    signal.addEventListener("abort", () => request.abort());
    request.send(form);
  });
  return dataOf(request.status, request.responseText);
}
