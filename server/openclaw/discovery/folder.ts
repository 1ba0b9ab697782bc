import path from "node:path";
import { FileCache } from "@/server/file-cache";
import { isInside, listFolder, readText, realPath, stat } from "@/server/files";
import { lookOnce } from "@/server/moment";
import { noManifest, readManifest, type Manifest } from "../hook-md/manifest";
import { NEWEST, type Rules } from "../releases/rules";

export type Source = "bundled" | "plugin" | "extra" | "managed" | "workspace";

/** A folder that OpenClaw scans for hooks. */
export interface Root {
  dir: string;
  source: Source;
  pluginId?: string;
}

export type FileRefusal = "links-outside" | "hard-link" | "too-large" | "unreadable" | "malformed";

/** Why OpenClaw passes over a folder that looks like a hook. */
export type Skip =
  | { why: "no-handler"; scripts: string[] }
  | { why: "no-manifest"; miscased?: string }
  | { why: "manifest-refused" | "handler-refused"; file: string; refusal: FileRefusal }
  | {
      why:
        | "linked-folder"
        | "too-deep"
        | "wrong-place"
        | "at-root"
        | "in-skill"
        | "plugin-off"
        | "native-plugin";
    }
  | { why: "not-in-pack" | "outside-pack" | "missing-from-pack" | "broken-pack"; packFile: string };

export interface HookFolder {
  name: string;
  /** Where its settings live under `hooks.internal.entries`. */
  key: string;
  dir: string;
  root: Root;
  manifestFile: string;
  manifest: Manifest;
  handlerFile: string | null;
  skip: Skip | null;
  /** A plugin registers it in code, so only the gateway knows of it and it has no folder of its own. */
  inCode?: boolean;
}

export const HANDLER_NAMES = ["handler.ts", "handler.js", "index.ts", "index.js"];
export const MAX_MANIFEST_BYTES = 1_048_576;
/** Hookscope's own limit, for a release that has none. */
const MAX_UNCAPPED_BYTES = 16 * MAX_MANIFEST_BYTES;

export const manifests = new FileCache<Manifest | FileRefusal>();

export function refusalOf(dir: string, file: string): FileRefusal | null {
  const { stats, isLink } = lookOnce(file);
  if (!stats?.isFile()) return "unreadable";
  if (isLink && !isInside(realPath(dir) ?? dir, realPath(file) ?? file)) return "links-outside";
  return stats.nlink > 1 ? "hard-link" : null;
}

export function loadManifest(file: string, limit: number, rules: Rules): Manifest | FileRefusal {
  const text = readText(file, limit);
  if (text === undefined) return (stat(file)?.size ?? 0) > limit ? "too-large" : "unreadable";
  try {
    return readManifest(text, rules);
  } catch {
    // A value that cannot be made text makes OpenClaw's reader throw too, and it drops the hook.
    return "malformed";
  }
}

function manifestOf(
  dir: string,
  file: string,
  names: string[],
  rules: Rules,
): { manifest: Manifest; skip: Skip | null } {
  if (!names.includes("HOOK.md") && !stat(file)) {
    const miscased = names.find((name) => name.toLowerCase() === "hook.md");
    return { manifest: noManifest(), skip: { why: "no-manifest", miscased } };
  }
  const refused = (refusal: FileRefusal) =>
    ({ manifest: noManifest(), skip: { why: "manifest-refused", file, refusal } }) as const;
  const refusal = refusalOf(dir, file);
  if (refusal) return refused(refusal);

  const limit = rules.capsManifestSize ? MAX_MANIFEST_BYTES : MAX_UNCAPPED_BYTES;
  const manifest = manifests.get(file, () => loadManifest(file, limit, rules), undefined, rules.release);
  return typeof manifest === "string" ? refused(manifest) : { manifest, skip: null };
}

function handlerOf(dir: string, names: string[]): { handlerFile: string | null; skip: Skip | null } {
  let skip: Skip | undefined;
  for (const file of HANDLER_NAMES.filter((name) => names.includes(name)).map((name) =>
    path.join(dir, name),
  )) {
    const refusal = refusalOf(dir, file);
    if (!refusal) return { handlerFile: realPath(file) ?? file, skip: null };
    skip ??= { why: "handler-refused", file, refusal };
  }
  const scripts = names.filter((name) => /\.([cm]?[jt]sx?|py|sh)$/i.test(name));
  return { handlerFile: null, skip: skip ?? { why: "no-handler", scripts } };
}

/** `skip` says why OpenClaw never looks into this folder, where that is so. */
export function readHookFolder(dir: string, root: Root, skip?: Skip, rules: Rules = NEWEST): HookFolder {
  const names = listFolder(dir).map((entry) => entry.name);
  const manifestFile = path.join(dir, "HOOK.md");
  const { manifest, skip: manifestSkip } = manifestOf(dir, manifestFile, names, rules);
  const { handlerFile, skip: handlerSkip } = handlerOf(dir, names);
  return withManifest(
    { dir, root, manifestFile, handlerFile, skip: skip ?? manifestSkip ?? handlerSkip },
    manifest,
  );
}

export function withManifest(
  folder: Omit<HookFolder, "name" | "key" | "manifest">,
  manifest: Manifest,
): HookFolder {
  const name = manifest.name ?? path.basename(folder.dir);
  return { ...folder, name, key: manifest.hookKey ?? name, manifest };
}

/** Start-up passes over such a folder, but a reload counts it as a hook and fails on it. */
export function lacksOnlyHandler({ skip }: HookFolder): boolean {
  return skip?.why === "no-handler" || skip?.why === "handler-refused";
}

/** The files of bundled hooks and of plugins' are replaced by their next update. */
export function isEditable({ root, skip }: HookFolder): boolean {
  return !skip && root.source !== "bundled" && root.source !== "plugin";
}
