import { opendir } from "node:fs/promises";
import path from "node:path";
import { isInside, stat } from "@/server/files";
import { substitute } from "../config/read";
import { previewedAgent, type Viewpoint } from "./preview";
import { BOOTSTRAP_NAMES, isGlob, leadsOutside, refusalOfStart } from "./rules";

const MAX_SUGGESTIONS = 30;

/** The subfolders and bootstrap files of a folder in the workspace. In a crowded one, the first that are met. */
async function namesIn(
  workspace: string,
  dir: string,
  isWanted: (name: string) => boolean,
  signal?: AbortSignal,
) {
  if (!isInside(workspace, dir) || leadsOutside(workspace, dir)) return [];
  const names: string[] = [];
  for await (const entry of await opendir(dir, { bufferSize: 256 }).catch(() => [])) {
    if (names.length === MAX_SUGGESTIONS || signal?.aborted) break;
    if (!isWanted(entry.name)) continue;
    const file = path.join(dir, entry.name);
    const isFolder =
      entry.isDirectory() ||
      (entry.isSymbolicLink() && !leadsOutside(workspace, file) && stat(file)?.isDirectory());
    if (isFolder) names.push(`${entry.name}/`);
    else if (BOOTSTRAP_NAMES.includes(entry.name)) names.push(entry.name);
  }
  return names.sort((a, b) => a.localeCompare(b));
}

/** Ways to finish the last name in `typed`, each as a whole pattern. */
export async function completePattern(
  viewpoint: Viewpoint,
  typed: string,
  signal?: AbortSignal,
): Promise<string[]> {
  const { config, mask } = viewpoint.install;
  const { workspace } = previewedAgent(viewpoint);
  const written = typed.slice(0, typed.lastIndexOf("/") + 1);
  const begun = typed.slice(written.length).toLowerCase();
  const folder = substitute(written, config.host.env);
  if (refusalOfStart(workspace, folder)) return [];

  const isWanted = (name: string) =>
    name.toLowerCase().startsWith(begun) && (begun !== "" || !name.startsWith(".")) && mask(name) === name;
  const names = isGlob(folder)
    ? BOOTSTRAP_NAMES.filter(isWanted)
    : await namesIn(workspace, path.resolve(workspace, folder), isWanted, signal);
  return names.map((name) => written + name).filter((pattern) => pattern !== typed);
}
