import path from "node:path";
import * as z from "zod";
import { FileCache } from "@/server/file-cache";
import { isInside, readText, realPath, stat } from "@/server/files";
import type { Host } from "@/server/host";
import { foldersUpFrom, gitRootOf, mainCheckoutOf, stateFileOf } from "./locate";

/** Older releases kept each project's prompt history in this file. */
const MAX_STATE_BYTES = 64 * 1024 * 1024;

// The file also holds credentials. All but these fields is dropped as it is parsed.
const project = z
  .object({ hasTrustDialogAccepted: z.boolean().catch(false) })
  .catch({ hasTrustDialogAccepted: false });
const state = z.object({ projects: z.record(z.string(), project).default({}) });

const cache = new FileCache<Map<string, boolean> | null>(8);

/** Whether each folder is trusted, in the order in which Claude Code first met them. */
function trustByFolder(host: Host): Map<string, boolean> | null {
  const file = stateFileOf(host);
  return cache.get(file, () => {
    try {
      const { projects } = state.parse(JSON.parse(readText(file, MAX_STATE_BYTES)?.trim() ?? ""));
      const known = Object.entries(projects).filter(([dir]) => path.isAbsolute(dir));
      return new Map(known.map(([dir, facts]) => [path.resolve(dir), facts.hasTrustDialogAccepted]));
    } catch {
      return null;
    }
  });
}

/** The real paths of the folders in which Claude Code has been used and that still exist, newest first. */
export function knownProjects(host: Host): string[] {
  const dirs = [...(trustByFolder(host)?.keys() ?? [])].filter((dir) => stat(dir)?.isDirectory());
  return [...new Set(dirs.reverse().map((dir) => realPath(dir) ?? dir))];
}

/**
 * Trust passes down from a parent folder, but not into a git repository, and on to a repository's worktrees.
 * Null where `.claude.json` does not say.
 */
export function isTrusted(host: Host, project: string): boolean | null {
  const trust = trustByFolder(host);
  const gitRoot = gitRootOf(project);
  const above = foldersUpFrom(project);
  const givers = gitRoot
    ? [...above.filter((dir) => isInside(gitRoot, dir)), mainCheckoutOf(gitRoot)]
    : above;
  return trust && givers.some((dir) => trust.get(dir));
}
