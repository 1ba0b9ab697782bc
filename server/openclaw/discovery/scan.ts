import path from "node:path";
import * as z from "zod";
import { isInside, listFolder, readJson, realPath, stat } from "@/server/files";
import { statOnce } from "@/server/moment";
import { pastLimit } from "../config/error";
import type { Rules } from "../releases/rules";
import { readHookFolder, refusalOf, type HookFolder, type Root, type Skip } from "./folder";

export interface Scan {
  /** Hooks, and folders that only look like hooks. */
  folders: HookFolder[];
  /** Every folder that was looked into, for the watcher. */
  visited: string[];
}

const STRAY_DEPTH = 4;
const MAX_STRAY_FOLDERS = 2000;
const MAX_HOOKS = 5000;
/** Of the paths in a pack's list that lead nowhere. */
const MAX_MISSING = 100;

const pack = z.object({ openclaw: z.object({ hooks: z.array(z.unknown()) }) });
const hasManifest = (dir: string) => statOnce(path.join(dir, "HOOK.md")) !== undefined;

function packPaths(dir: string): string[] {
  const file = path.join(dir, "package.json");
  const declared = refusalOf(dir, file) ? [] : (pack.safeParse(readJson(file)).data?.openclaw.hooks ?? []);
  return declared.flatMap((given) =>
    typeof given === "string" && given.trim() ? [path.resolve(dir, given.trim())] : [],
  );
}

/** For the hooks below a folder that is neither a hook nor a pack. */
function whyNotFoundIn(dir: string): Skip {
  const packFile = path.join(dir, "package.json");
  return stat(packFile) && readJson(packFile) === undefined
    ? { why: "broken-pack", packFile }
    : { why: "too-deep" };
}

class Scanner implements Scan {
  readonly folders: HookFolder[] = [];
  readonly visited: string[] = [];
  private budget = MAX_STRAY_FOLDERS;

  constructor(
    private readonly root: Root,
    private readonly rules: Rules,
  ) {}

  add(dir: string, skip?: Skip) {
    // A part of the list would not do: a switch could stop hooks that its review does not name.
    if (this.folders.length >= MAX_HOOKS)
      throw pastLimit(`The folder has more than ${MAX_HOOKS} hooks`, this.root.dir);
    this.visited.push(dir);
    this.folders.push(readHookFolder(dir, this.root, skip, this.rules));
  }

  /** Hooks below a folder, where OpenClaw does not look. */
  addStrays(dir: string, skip: Skip, depth = STRAY_DEPTH) {
    this.visited.push(dir);
    for (const entry of listFolder(dir)) {
      if (!entry.isDirectory() || /^(\.|node_modules$)/.test(entry.name) || this.budget-- <= 0) continue;
      const child = path.join(dir, entry.name);
      if (hasManifest(child)) this.add(child, skip);
      else if (depth > 1) this.addStrays(child, skip, depth - 1);
    }
  }

  private addPack(dir: string, declared: string[]) {
    const packFile = path.join(dir, "package.json");
    let missing = 0;
    for (const hookDir of new Set(declared)) {
      const real = realPath(hookDir);
      if (!real && ++missing > MAX_MISSING) continue;
      if (!real) this.add(hookDir, { why: "missing-from-pack", packFile });
      else if (isInside(dir, hookDir) && isInside(realPath(dir) ?? dir, real)) this.add(hookDir);
      else this.add(hookDir, { why: "outside-pack", packFile });
    }
    if (hasManifest(dir)) this.add(dir, { why: "not-in-pack", packFile });
    this.addStrays(dir, { why: "not-in-pack", packFile });
  }

  /** False if the folder is neither a pack nor a hook. */
  addCandidate(dir: string): boolean {
    const declared = packPaths(dir);
    if (declared.length > 0) this.addPack(dir, declared);
    else if (hasManifest(dir)) this.add(dir);
    else return false;
    return true;
  }

  addCollection(dir: string) {
    this.visited.push(dir);
    for (const entry of listFolder(dir)) {
      const child = path.join(dir, entry.name);
      if (entry.isSymbolicLink()) {
        if (!stat(child) || hasManifest(child) || packPaths(child).length > 0)
          this.add(child, { why: "linked-folder" });
      } else if (
        entry.isDirectory() &&
        !this.addCandidate(child) &&
        !/^(\.|node_modules$)/.test(entry.name)
      ) {
        const looksLikeHook = listFolder(child).some(({ name }) => /^(hook\.md|handler\.[jt]s)$/i.test(name));
        if (looksLikeHook) this.add(child);
        else this.addStrays(child, whyNotFoundIn(child));
      }
    }
  }
}

export function scanRoot(root: Root, rules: Rules): Scan {
  const scanner = new Scanner(root, rules);
  // Only an extra folder may be a hook or a pack itself.
  if (root.source === "extra" && rules.extraDirMayBeHook && scanner.addCandidate(root.dir)) {
    if (packPaths(root.dir).length === 0) scanner.addStrays(root.dir, { why: "too-deep" }, 1);
  } else {
    if (hasManifest(root.dir)) scanner.add(root.dir, { why: "at-root" });
    scanner.addCollection(root.dir);
  }
  return scanner;
}

/** Hooks in a place that OpenClaw does not scan at all. */
export function scanUnscanned(root: Root, skip: Skip, rules: Rules): Scan {
  const scanner = new Scanner(root, rules);
  if (stat(root.dir)) scanner.addStrays(root.dir, skip);
  else scanner.visited.push(root.dir);
  return scanner;
}
