import { useEffect, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks";
import { createStore } from "../lib/store";

/** A file under its path within what was chosen, by which the server finds its companions. */
export interface Chosen {
  file: File;
  path: string;
}

/** What was last dropped on the page, until the import dialog takes it. */
export const dropped = createStore<Promise<Chosen[]> | null>(null);

export function chosenIn(input: HTMLInputElement): Chosen[] {
  return [...(input.files ?? [])].map((file) => ({ file, path: file.webkitRelativePath || file.name }));
}

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ file, path: entry.fullPath.slice(1) }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Chosen[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map(filesUnder))).flat());
  }
}

async function filesIn({ items }: DataTransfer): Promise<Chosen[]> {
  const found = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesUnder(entry) : file ? [{ file, path: file.name }] : [];
  });
  return (await Promise.all(found)).flat();
}

/** Makes the whole window a drop target. Returns whether files are being dragged over it. */
export function useFileDrop(onDrop: (files: Promise<Chosen[]>) => void): boolean {
  const [dragging, setDragging] = useState(false);
  const latest = useLatest(onDrop);
  useEffect(() => {
    const listen = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover");
      if (event.type === "drop") latest.current(filesIn(event.dataTransfer));
    };
    const types = ["dragover", "dragleave", "drop"] as const;
    for (const type of types) addEventListener(type, listen);
    return () => {
      for (const type of types) removeEventListener(type, listen);
    };
  }, [latest]);
  return dragging;
}
