import path from "node:path";
import { MAX_PATTERNS, patternLists } from "@/lib/bootstrap";
import { listFolder } from "@/server/files";
import type { Entry } from "../config/schema";
import {
  BOOTSTRAP_NAMES,
  isGlob,
  refusalOfMatch,
  refusalOfName,
  refusalOfPath,
  refusalOfStart,
  type BootstrapRefusal,
} from "./rules";

// This runs on the main thread at every change, so it passes over any pattern that could be slow to judge.

const MAX_LENGTH = 200;
const MAX_BRACES = 3;
const MAX_ALTERNATIVES = 32;
const MAX_ENTRIES = 2000;
const MAX_CHARACTERS = 100_000;

/** What all the patterns have cost so far: folder entries tried, and characters of expanded globs parsed. */
interface Effort {
  entries: number;
  characters: number;
}

export interface RefusedPattern {
  pattern: string;
  /** Its place within the hook's entry. */
  key: [option: string, index: number];
  refusal: BootstrapRefusal;
  /** For a glob, the matching file that is refused. */
  file?: string;
}

type Verdict = Pick<RefusedPattern, "refusal" | "file"> | null;

async function judgeGlob(workspace: string, pattern: string, effort: Effort): Promise<Verdict> {
  if (pattern.length > MAX_LENGTH || pattern.split("{").length - 1 > MAX_BRACES) return null;
  const [{ braceExpand }, { fits, parseGlob, walk }] = await Promise.all([
    import("minimatch"),
    import("./walk"),
  ]);
  const expanded = braceExpand(pattern, { braceExpandMax: MAX_ALTERNATIVES + 1 });
  effort.characters += expanded.join("").length;
  if (effort.characters > MAX_CHARACTERS) return null;
  // Each `..` after a `**` doubles the alternatives.
  if (expanded.length > MAX_ALTERNATIVES || expanded.some((it) => /\*\*.*\.\./s.test(it))) return null;
  const alternatives = parseGlob(pattern);
  if (!alternatives) return null;
  if (!alternatives.some((segments) => BOOTSTRAP_NAMES.some((name) => fits(segments.at(-1), name))))
    return { refusal: refusalOfName(path.basename(pattern)) ?? "name" };
  if (pattern.includes("**")) return null;

  const listWithinEffort = (dir: string) => {
    const entries = effort.entries > MAX_ENTRIES ? [] : listFolder(dir);
    effort.entries += entries.length * alternatives.length;
    return effort.entries > MAX_ENTRIES ? [] : entries;
  };
  let first: Verdict = null;
  for (const { file, kind } of walk(workspace, alternatives, listWithinEffort)) {
    if (kind === "folder") continue;
    const refusal = refusalOfMatch(workspace, { file, kind });
    if (!refusal) return null;
    first ??= { refusal, file: path.relative(workspace, file) };
  }
  return effort.entries > MAX_ENTRIES ? null : (first ?? { refusal: "missing" });
}

async function judge(workspace: string, pattern: string, effort: Effort): Promise<Verdict> {
  const atStart = refusalOfStart(workspace, pattern);
  if (atStart) return { refusal: atStart };
  if (isGlob(pattern)) return judgeGlob(workspace, pattern, effort);
  const refusal = refusalOfPath(workspace, path.resolve(workspace, pattern));
  return refusal && { refusal };
}

/** The patterns that bring no file into any agent's prompt. */
export async function refusedPatterns(
  entry: Entry | undefined,
  workspaces: string[],
): Promise<RefusedPattern[]> {
  const [inForce] = patternLists(entry ?? {});
  if (!inForce) return [];
  const effort = { entries: 0, characters: 0 };
  const refused: RefusedPattern[] = [];
  for (const { pattern, index } of inForce.items.slice(0, MAX_PATTERNS)) {
    const verdicts = await Promise.all(workspaces.map((workspace) => judge(workspace, pattern, effort)));
    const [first] = verdicts;
    if (first && verdicts.every(Boolean)) refused.push({ pattern, key: [inForce.option, index], ...first });
  }
  return refused;
}
