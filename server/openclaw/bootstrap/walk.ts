import { lstatSync, type Dirent } from "node:fs";
import path from "node:path";
import { GLOBSTAR, Minimatch, type MinimatchOptions, type ParseReturnFiltered as Segment } from "minimatch";
import { listFolder } from "@/server/files";
import { leadsOutside } from "./rules";

// OpenClaw searches with Node's `fs.glob`, which Node 20 lacks. The `glob` package follows other links and
// answers in another order, and the order decides which files get the last of the budget.

export interface Match {
  /** Absolute. */
  file: string;
  /** `exit`: a folder outside the workspace, which is not searched. */
  kind: "file" | "folder" | "exit";
}

type Entry = Pick<Dirent, "name" | "isDirectory" | "isSymbolicLink">;
/** For each alternative of a pattern's braces, the segments that a folder's entries are to be held against. */
type Positions = Map<Segment[], Set<number>>;

const SYNTAX: MinimatchOptions = {
  nocase: process.platform === "darwin" || process.platform === "win32",
  nocaseMagicOnly: true,
  nocomment: true,
  nonegate: true,
  optimizationLevel: 2,
  windowsPathsNoEscape: true,
};

/** Null for a pattern that is too intricate for minimatch. */
export function parseGlob(pattern: string): Segment[][] | null {
  try {
    return new Minimatch(pattern, SYNTAX).set;
  } catch {
    return null;
  }
}

export function fits(segment: Segment | undefined, name: string): boolean {
  return segment === GLOBSTAR || segment === name || (typeof segment === "object" && segment.test(name));
}

function lookUp(dir: string, name: string): Entry[] {
  try {
    return [Object.assign(lstatSync(path.join(dir, name)), { name })];
  } catch {
    return [];
  }
}

/** Where an entry leaves the search: the positions to try inside it, or the pattern's length for a match. */
function advance(segments: Segment[], at: number, entry: Entry): number[] {
  const isLast = at === segments.length - 1;
  const segment = segments[at];
  if (segment !== GLOBSTAR) {
    const goesOn = isLast || typeof segment === "string" || entry.isDirectory();
    return goesOn && fits(segment, entry.name) ? [at + 1] : [];
  }
  const fitsNext = fits(segments[at + 1], entry.name);
  if (entry.name.startsWith(".") && !fitsNext) return [];
  const next = entry.isDirectory() ? [at] : [];
  if (isLast) next.push(at + 1);
  if (fitsNext && (entry.isDirectory() || at + 2 === segments.length)) next.push(at + 2);
  // `**` never runs through a linked folder, but in these two cases the rest of the pattern is tried in it.
  if ((fitsNext || segments[0] === ".") && (entry.isDirectory() || entry.isSymbolicLink())) next.push(at + 1);
  return next;
}

/** A folder's own matches come first, then its subfolders' from last to first. A file may come twice. */
export function* walk(workspace: string, alternatives: Segment[][], list = listFolder): Generator<Match> {
  const pending: [string, Positions][] = [
    [workspace, new Map(alternatives.map((segments) => [segments, new Set([0])]))],
  ];
  for (let item = pending.pop(); item; item = pending.pop()) {
    const [dir, positions] = item;
    const below = new Map<string, Positions>();
    const enter = (folder: string, segments: Segment[], at: number) => {
      const there: Positions = below.get(folder) ?? new Map<Segment[], Set<number>>();
      below.set(folder, there.set(segments, (there.get(segments) ?? new Set<number>()).add(at)));
    };
    let listed: Entry[] | undefined;

    for (const [segments, places] of positions) {
      const [first = 0] = places;
      const literal = places.size === 1 ? segments[first] : undefined;
      if (first === 0 && typeof literal === "string" && path.isAbsolute(literal + path.sep)) {
        enter(literal + path.sep, segments, 1);
        continue;
      }
      if (typeof literal !== "string" && !listed && leadsOutside(workspace, dir)) {
        yield { file: dir, kind: "exit" };
        continue;
      }
      for (const entry of typeof literal === "string" ? lookUp(dir, literal) : (listed ??= list(dir))) {
        for (const next of [...places].flatMap((at) => advance(segments, at, entry))) {
          const file = path.join(dir, entry.name);
          if (next < segments.length) enter(file, segments, next);
          else yield { file, kind: entry.isDirectory() ? "folder" : "file" };
        }
      }
    }
    for (const folder of below) pending.push(folder);
  }
}
