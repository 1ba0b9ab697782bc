import path from "node:path";
import type { BootstrapPreview, FilePreview, PatternPreview } from "@/lib/bootstrap";
import { listFolder } from "@/server/files";
import { code } from "@/server/wording";
import { Budget, leftOut, type Outcome } from "./budget";
import { explain } from "./explain";
import {
  BOOTSTRAP_NAMES,
  isGlob,
  refusalOfFile,
  refusalOfMatch,
  refusalOfName,
  refusalOfPath,
  refusalOfStart,
  type BootstrapRefusal,
} from "./rules";
import { parseGlob, walk, type Match } from "./walk";

/** For each pattern. Matches past these are counted, and draw on the budget, but are not listed. */
export const MAX_LISTED = 100;
export const MAX_MISNAMED_LISTED = 5;

const STARTS_SETUP = "asks the agent to run its first-time setup";

export interface Search {
  workspace: string;
  /** With variables substituted. */
  patterns: string[];
  limits: { perFile: number; total: number };
  /** Whether the workspace's own BOOTSTRAP.md still counts. */
  isSettingUp: boolean;
}

type Added = Omit<PatternPreview, "pattern">;
export type Found = Pick<BootstrapPreview, "own" | "used"> & { patterns: Added[] };

const nothing = (remark: string): Added => ({ matches: 0, loading: 0, files: [], remark });
const refused = (refusal: BootstrapRefusal, pattern: string) =>
  nothing(`It ${explain(refusal, pattern).fault}.`);

/** The files of one prompt, as OpenClaw gathers them. */
class Prompt {
  readonly budget: Budget;
  private readonly outcomes = new Map<string, Outcome>();

  constructor(private readonly search: Search) {
    this.budget = new Budget(search.limits);
  }

  addOwnFiles(): FilePreview[] {
    const { workspace, isSettingUp } = this.search;
    const present = new Set(listFolder(workspace).map(({ name }) => name));
    return BOOTSTRAP_NAMES.flatMap((name) => {
      const file = path.join(workspace, name);
      if (name === "BOOTSTRAP.md" && !isSettingUp) {
        this.outcomes.set(file, leftOut("dropped once the workspace is set up"));
        return [];
      }
      if ((name === "USER.md" || name === "MEMORY.md") && !present.has(name)) return [];
      const isAbsent = refusalOfFile(workspace, file) === "missing";
      return [{ file: name, ...(isAbsent ? this.budget.noteAbsence(file) : this.add(file, true)) }];
    });
  }

  addPattern(pattern: string): Added {
    const { workspace } = this.search;
    const atStart = refusalOfStart(workspace, pattern);
    if (atStart) return refused(atStart, pattern);
    if (isGlob(pattern)) {
      const alternatives = parseGlob(pattern);
      if (!alternatives) return nothing("It is too intricate to preview. Split it into simpler ones.");
      return this.addMatches(pattern, walk(workspace, alternatives));
    }
    const file = path.resolve(workspace, pattern);
    const onDisk = refusalOfFile(workspace, file);
    if (onDisk === "missing" || onDisk === "folder")
      return refused(refusalOfPath(workspace, file) ?? onDisk, pattern);
    return this.addMatches(pattern, [{ file, kind: "file" }]);
  }

  private addMatches(pattern: string, matches: Iterable<Match>): Added {
    const { workspace } = this.search;
    const seen = new Set<string>();
    const listed: FilePreview[] = [];
    const misnamed: FilePreview[] = [];
    let loading = 0;
    let hasFolders = false;
    let firstRefused: { file: string; refusal: BootstrapRefusal } | undefined;

    for (const { file, kind } of matches) {
      hasFolders ||= kind === "folder";
      if (kind === "folder" || seen.has(file)) continue;
      seen.add(file);
      const wrongName = kind === "exit" ? null : refusalOfName(path.basename(file));
      const refusal = refusalOfMatch(workspace, { file, kind });
      if (refusal) firstRefused ??= { file, refusal };
      const isShown = wrongName ? misnamed.length < MAX_MISNAMED_LISTED : listed.length < MAX_LISTED;
      if (refusal && !isShown) continue;
      const outcome = refusal ? leftOut(explain(refusal, file).brief) : this.add(file, isShown);
      if (outcome.injected > 0) loading += 1;
      if (isShown) (wrongName ? misnamed : listed).push({ file: path.relative(workspace, file), ...outcome });
    }

    if (seen.size === 0) {
      const wrongName = refusalOfName(path.basename(pattern));
      return refused(
        wrongName && wrongName !== "name" ? wrongName : hasFolders ? "folder" : "missing",
        pattern,
      );
    }
    const remark =
      loading === 0 && firstRefused
        ? `${code(path.relative(workspace, firstRefused.file))} ${explain(firstRefused.refusal, firstRefused.file).fault}.`
        : null;
    return { matches: seen.size, loading, files: [...listed, ...misnamed], remark };
  }

  /** OpenClaw tells files apart by path, so one that is also reached through a linked folder loads twice. */
  private add(file: string, isShown: boolean): Outcome {
    const earlier = this.outcomes.get(file);
    if (earlier) {
      const isOwn = path.dirname(file) === this.search.workspace;
      const remark = `already loads ${isOwn ? "as the workspace's own" : "by an earlier pattern"}`;
      return earlier.injected > 0 ? { ...earlier, fate: "repeat", injected: 0, remark } : earlier;
    }
    const refusal = refusalOfFile(this.search.workspace, file);
    const outcome = refusal ? leftOut(explain(refusal, file).brief) : this.budget.take(file, isShown);
    if (path.basename(file) === "BOOTSTRAP.md") outcome.remark ??= STARTS_SETUP;
    this.outcomes.set(file, outcome);
    return outcome;
  }
}

/** Blocks for as long as the patterns take, so it belongs in a worker. */
export function runSearch(search: Search, onPattern?: (index: number) => void): Found {
  const prompt = new Prompt(search);
  const own = prompt.addOwnFiles();
  const patterns = search.patterns.map((pattern, index) => {
    onPattern?.(index);
    return prompt.addPattern(pattern);
  });
  return { own, patterns, used: prompt.budget.used };
}
