import { useEffect, useState } from "preact/hooks";
import { useLatest } from "../lib/hooks";

/** A file under its path within what was chosen, by which the server finds its companions. */
export interface Chosen {
  path: string;
  /** The path of the zip that it came in. Its own path begins with that. */
  zip?: string;
  /** A browser refuses to read a file that has changed since it was opened. Only a dropped one can be opened anew. */
  open(): Promise<Blob>;
}

const chosenFile = (file: File): Chosen => ({ path: file.webkitRelativePath || file.name, open: async () => file });

export const chosenIn = (input: HTMLInputElement) => [...(input.files ?? [])].map(chosenFile);

async function filesUnder(entry: FileSystemEntry): Promise<Chosen[]> {
  if (entry.isFile) {
    const open = () => new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), open }];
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
    return entry?.isDirectory ? filesUnder(entry) : file ? [chosenFile(file)] : [];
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
