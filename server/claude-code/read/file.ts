import type { Scope } from "@/lib/claude-code/handlers";
import type { Host } from "@/server/host";
import { code } from "@/server/wording";
import type { Flaw, JsonPath, Owner, SettingsFile } from "../model";
import { HookReading, type Found } from "./hooks";
import { blankDocument, readJsonDocument, type Document } from "./json";
import { MAX_FLAWS_IN_FILE, MAX_HOOKS_IN_FILE, pastLimit } from "./limits";
import { mistypedSettings } from "./setting-types";
import { readSource } from "./text";

/** A file with the hooks in it, which have no names or ids yet. */
export interface ReadFile {
  file: SettingsFile;
  found: Found[];
  lineOf: (path: JsonPath) => number | undefined;
  owner?: Owner;
}

const MAX_REMEMBERED = 200;
const documents = new Map<string, { text: string; document: Document }>();

export function openJson(
  host: Host,
  path: string,
  tooLarge?: Flaw,
): { text: string | null; document: Document } {
  const { text, flaw } = readSource(host, path, tooLarge);
  if (text === null) return { text, document: flaw ? blankDocument(flaw) : blankDocument() };
  const known = documents.get(path);
  if (known?.text === text) return known;
  if (documents.size >= MAX_REMEMBERED) documents.clear();
  const opened = { text, document: readJsonDocument(text) };
  documents.set(path, opened);
  return opened;
}

type Identity = Pick<SettingsFile, "path" | "scope" | "format" | "text" | "plugin">;

/** `mistyped` cost the file, as the document's faults and the reading's fatal flaws do. */
export function assemble(
  identity: Identity,
  document: Document,
  reading: HookReading,
  mistyped: Flaw[] = [],
): ReadFile {
  const { value, faults, duplicates, lineOf } = document;
  if (reading.found.length > MAX_HOOKS_IN_FILE) {
    const refusal = pastLimit(`${MAX_HOOKS_IN_FILE} hooks`);
    return { file: { ...identity, value, skipped: refusal, flaws: [refusal] }, found: [], lineOf };
  }
  for (const flaw of [...mistyped, ...reading.flaws]) flaw.line ??= lineOf(flaw.jsonPath);
  const fatal = [...faults, ...reading.fatal, ...mistyped];
  const flaws = [...new Set([...fatal, ...reading.flaws, ...duplicates])].slice(0, MAX_FLAWS_IN_FILE);
  return { file: { ...identity, value, skipped: fatal[0] ?? null, flaws }, found: reading.found, lineOf };
}

/** Leaves the file loaded, and all its hooks out. */
export function dropAll(found: Found[], why: Flaw): void {
  for (const hook of found) hook.dropped ??= why;
}

export const ignored = (message: string): Flaw => ({ cause: "ignored", message, jsonPath: [] });

const SETTINGS_TOO_LARGE: Flaw = {
  cause: "unreadable",
  message: "The file is larger than 2 MiB, which is the most that Claude Code reads.",
  jsonPath: [],
};

export function readSettingsFile(host: Host, path: string, scope: Scope): ReadFile {
  const { text, document } = openJson(host, path, SETTINGS_TOO_LARGE);
  const identity = { path, scope, format: "json", text } as const;
  const reading = new HookReading();
  reading.readEvents(document.value.hooks, ["hooks"]);
  const [brokenGuard] = reading.fatal;
  reading.readStrays(document.value);
  if (scope !== "managed") return assemble(identity, document, reading, mistypedSettings(document.value));

  // Of managed settings, Claude Code keeps every key that it can. A broken guard costs only `hooks`.
  reading.fatal.length = 0;
  if (brokenGuard) {
    dropAll(
      reading.found,
      ignored(`${code(brokenGuard.jsonPath.join("."))} cannot be loaded, so no hook of this file is.`),
    );
  }
  return assemble(identity, document, reading);
}
