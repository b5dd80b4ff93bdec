import { agentFolders, names, prefixes } from "../../../service/turnlens/sources/credential_files.json";
import type { Chosen } from "./files";

function isCredentialName(name = ""): boolean {
  const folded = name.toLowerCase();
  return names.includes(folded) || prefixes.some((prefix) => folded.startsWith(prefix));
}

/** Parts what may be uploaded from the paths of agents' credentials and settings, which must stay on this computer. */
export function withoutCredentials(chosen: Chosen[]): { files: Chosen[]; leftOut: string[] } {
  const split = chosen.map(({ path }) => path.split("/"));
  // A page cannot see where an agent's folder was moved to, so any folder that has credentials may be one.
  const withCredentials = new Set(
    split.filter((parts) => isCredentialName(parts.at(-1))).map((parts) => parts.slice(0, -1).join("/")),
  );

  function isSetting(parts: string[], depth: number): boolean {
    const [folder, below] = [parts.slice(0, depth), parts.slice(depth).join("/")];
    return agentFolders.some(
      ({ usual, settings }) =>
        settings.some((each) => (each.endsWith("*") ? below.startsWith(each.slice(0, -1)) : below === each)) &&
        (folder.at(-1) === usual.split("/").at(-1) || withCredentials.has(folder.join("/"))),
    );
  }

  const isPrivate = split.map((parts) => isCredentialName(parts.at(-1)) || parts.some((_, at) => isSetting(parts, at)));
  return {
    files: chosen.filter((_, at) => !isPrivate[at]),
    leftOut: chosen.filter((_, at) => isPrivate[at]).map(({ path }) => path),
  };
}
