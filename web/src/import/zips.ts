// A zip is opened in the browser, so that what it holds besides the chosen logs stays here.
import { BlobReader, BlobWriter, configure, ZipReader, ZipWriter } from "@zip.js/zip.js/lib/zip-core-native.js";
import type { Chosen } from "./files";

const MOST_BYTES = 8 * 2 ** 30; // As the server's own limit.

configure({ useWebWorkers: false });

export async function filesInZip({ path: zip, open }: Chosen): Promise<Chosen[]> {
  const entries = await new ZipReader(new BlobReader(await open())).getEntries();
  const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  if (size > MOST_BYTES || entries.some(({ encrypted }) => encrypted)) throw new RangeError(zip);
  const byPath = new Map<string, Chosen>(); // Of entries with one name, the last counts.
  for (const entry of entries) {
    const path = `${zip}/${entry.filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, "")}`;
    if (!entry.directory)
      byPath.set(path, { path, zip, open: () => entry.getData(new BlobWriter(), { checkSignature: true }) });
  }
  return [...byPath.values()];
}

export async function zipOf(files: { name: string; content: Blob }[]): Promise<Blob> {
  const writer = new ZipWriter(new BlobWriter());
  for (const { name, content } of files) await writer.add(name, new BlobReader(content));
  return writer.close();
}
