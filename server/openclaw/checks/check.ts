import type { Intent } from "@/lib/intent";
import type { Fix, Place, Problem } from "@/lib/problem";
import type { HookAddress } from "@/server/target";
import type { Facts } from "../assess";
import { isEditable, type HookFolder } from "../discovery/folder";
import type { GatewayView } from "../gateway/types";
import { lineOf } from "../hook-md/manifest";
import type { Install } from "../install";

export type HookSubject = Facts & { address: HookAddress; blocksReload: boolean };

export type HookCheck = (hook: HookSubject, install: Install) => Problem[];

export interface InstallSubject {
  install: Install;
  hooks: Facts[];
  /** The workspace that is being looked at. */
  workspace: string;
  /** Null unless this install's gateway has answered. */
  gateway: GatewayView | null;
  /** The folder that the gateway on this port runs from, if it serves another install. */
  stranger: string | undefined;
}

export type InstallCheck = (subject: InstallSubject) => Problem[];

/** The place of a word in a hook's frontmatter. `under` is the top-level key to search from. */
export function inManifest(
  { manifestFile, manifest, inCode }: Pick<HookFolder, "manifestFile" | "manifest" | "inCode">,
  word: string,
  under?: string,
): Place {
  return { file: manifestFile, line: inCode ? undefined : lineOf(manifest.written, word, under) };
}

/** A fix that edits the hook's own files, where those are the user's. */
export function fileFix({ folder }: HookSubject, label: string, intent: Intent): Fix | undefined {
  return isEditable(folder) ? { label, intent } : undefined;
}

export function eventsFix(hook: HookSubject, label: string, events: string[]): Fix | undefined {
  return events.length > 0 ? fileFix(hook, label, { kind: "events", ...hook.address, events }) : undefined;
}

export function switchFix({ address: { id, agent } }: HookSubject, on: boolean): Fix {
  return { label: on ? "Turn on" : "Turn off", intent: { kind: "switch", ids: [id], on, agent } };
}
