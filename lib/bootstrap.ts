import type { Options } from "./settings";

export const BOOTSTRAP_HOOK = "bootstrap-extra-files";

/** The options that hold patterns. The first with any is in force, and the rest are ignored. */
export const PATTERN_OPTIONS = ["paths", "patterns", "files"] as const;
export type PatternOption = (typeof PATTERN_OPTIONS)[number];

export const MAX_PATTERNS = 200;
export const MAX_PATTERN_LENGTH = 1000;

export interface PatternList {
  option: PatternOption;
  /** `index` is the place in the list as written, where blanks and values other than text count too. */
  items: { pattern: string; index: number }[];
}

/** The options that have any pattern, the one in force first. */
export function patternLists(options: Record<string, unknown>): PatternList[] {
  return PATTERN_OPTIONS.map((option) => {
    const written: unknown[] = Array.isArray(options[option]) ? options[option] : [];
    const items = written.flatMap((given, index) =>
      typeof given === "string" && given.trim() ? [{ pattern: given.trim(), index }] : [],
    );
    return { option, items };
  }).filter(({ items }) => items.length > 0);
}

/** The list that is being edited: the one in force, else an empty one that is already written, else `paths`. */
export function editedOption(options: Options): PatternOption {
  const written = PATTERN_OPTIONS.find((option) => Array.isArray(options[option]));
  return patternLists(options)[0]?.option ?? written ?? "paths";
}

/** Emptying the list in force removes the ignored ones too, as the next of them would take its place. */
export function withPatterns(options: Options, typed: string[]): Options {
  const patterns = typed.map((pattern) => pattern.trim()).filter(Boolean);
  const [inForce, ...ignored] = patternLists(options);
  const before = inForce?.items.map(({ pattern }) => pattern) ?? [];
  if (JSON.stringify(patterns) === JSON.stringify(before)) return options;
  const dropped = new Set<string>(patterns.length === 0 ? ignored.map(({ option }) => option) : []);
  const kept = Object.entries(options).filter(([key]) => !dropped.has(key));
  return { ...Object.fromEntries(kept), [editedOption(options)]: patterns };
}

export interface FilePreview {
  /** Relative to the workspace. */
  file: string;
  /** `repeat`: it loads, but not on this pattern's account. `absent`: a notice of that loads in its place. */
  fate: "whole" | "cut" | "repeat" | "absent" | "left-out";
  /** Its length, less trailing white space. Null if it was not read. */
  characters: number | null;
  /** What it takes from the budget. */
  injected: number;
  /** Why it is cut or left out, or what else to know of it. */
  remark: string | null;
}

export interface PatternPreview {
  /** As it was given. */
  pattern: string;
  matches: number;
  /** How many of the matches it adds to the prompt. */
  loading: number;
  /** The first of the matches, in the order in which they draw on the budget. Wrong names come last. */
  files: FilePreview[];
  remark: string | null;
}

export interface Limit {
  characters: number;
  /** The config key that sets it. Null for OpenClaw's default. */
  key: string | null;
}

/** What a direct chat with one agent would be given. */
export interface BootstrapPreview {
  limits: { perFile: Limit; userFile: number; total: Limit };
  /** The workspace's own files, which draw on the budget first. */
  own: FilePreview[];
  patterns: PatternPreview[];
  used: number;
  /** Whatever makes the real prompt differ from this. */
  caveats: string[];
}
