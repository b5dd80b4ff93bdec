import { useQueries } from "@tanstack/preact-query";
import { useState } from "preact/hooks";
import { type Operation, run } from "../api/client";
import { usePage } from "../session/page";

/**
 * The records behind rows `first` to `last`, fetched a block at a time.
 * What has come stays known, so a row never goes blank when a filter, a fold or a new line shifts the blocks.
 */
export function useRecords<Record extends { id: string }>(
  operation: Operation<{ records: (Record | null)[] }, { ids: string[] }>,
  ids: readonly string[],
  [first, last]: readonly [number, number],
  blockSize: number,
  alreadyHere: readonly Record[] = [],
) {
  const { taskId } = usePage().place;
  const [known] = useState(() => new Map<string, Record>());
  const blocks: string[][] = [];
  for (let start = first - (first % blockSize); start <= last && start < ids.length; start += blockSize) {
    blocks.push(ids.slice(start, start + blockSize));
  }
  const here = new Set(alreadyHere.map(({ id }) => id));
  const answers = useQueries({
    queries: blocks
      .filter((block) => !block.every((id) => here.has(id)))
      .map((block) => ({
        queryKey: [taskId, operation.name, block],
        queryFn: ({ signal }: { signal: AbortSignal }) => run(operation, { ids: block }, signal),
      })),
  });
  for (const record of [...answers.flatMap(({ data }) => data?.records ?? []), ...alreadyHere]) {
    if (record) known.set(record.id, record);
  }
  return { known, failure: answers.find(({ error }) => error) };
}
