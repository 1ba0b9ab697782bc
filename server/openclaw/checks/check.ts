import type { Place, Problem } from "@/lib/problem";
import type { Facts } from "../assess";
import type { HookFolder } from "../discovery/folder";
import type { GatewayHookList, GatewayView } from "../gateway/types";
import { lineOf } from "../hook-md/manifest";
import type { Install } from "../install";

export type HookSubject = Facts & { blocksReload: boolean };

export type HookCheck = (hook: HookSubject, install: Install) => Problem[];

export interface InstallSubject {
  install: Install;
  hooks: Facts[];
  /** The workspace that is being looked at. */
  workspace: string;
  /** Null unless this install's gateway has answered. */
  gateway: GatewayView | null;
  /** What answered in its place, if the gateway on this port serves another install. */
  stranger: GatewayHookList | undefined;
}

export type InstallCheck = (subject: InstallSubject) => Problem[];

/** The place of a word in a hook's frontmatter. `under` is the top-level key to search from. */
export function inManifest(
  { manifestFile, manifest, inCode }: HookFolder,
  word: string,
  under?: string,
): Place {
  return { file: manifestFile, line: inCode ? undefined : lineOf(manifest.written, word, under) };
}
