import path from "node:path";
import * as z from "zod";
import { messageOf, refuse } from "@/server/errors";
import { code } from "@/server/wording";
import { HANDLER_NAMES } from "../discovery/folder";
import { readManifest } from "../hook-md/manifest";
import type { PackFiles } from "./archive";

export interface PackContents {
  id: string;
  version: string | null;
  hooks: { name: string; key: string; events: string[] }[];
  dependencies: string[];
}

const MAX_HOOKS = 1000;

const text = z.string().optional().catch(undefined);
const packages = z.record(z.string(), z.unknown()).catch({});
const manifestSchema = z.object({
  name: text,
  version: text,
  dependencies: packages,
  optionalDependencies: packages,
  openclaw: z
    .object({ hooks: z.array(z.unknown()).catch([]), extensions: z.unknown().optional() })
    .catch({ hooks: [] }),
});

type PackManifest = z.infer<typeof manifestSchema>;

const PLUGIN_MANIFESTS = [
  "openclaw.plugin.json",
  ".codex-plugin/plugin.json",
  ".cursor-plugin/plugin.json",
  ".claude-plugin/plugin.json",
];
/** With no entry file at its root, any of these makes OpenClaw take a folder for a Claude bundle. */
const BUNDLE_PARTS = [
  "skills",
  "commands",
  "agents",
  "hooks/hooks.json",
  ".mcp.json",
  ".lsp.json",
  "settings.json",
];
const ENTRY_FILES = ["index.ts", "index.js", "index.mjs", "index.cjs"];

/** What makes OpenClaw install this as a plugin, if anything does. */
function pluginSign(files: PackFiles, manifest: PackManifest | null): string | undefined {
  const extensions = manifest?.openclaw.extensions ?? [];
  if (!Array.isArray(extensions) || extensions.length > 0) return "openclaw.extensions";
  const has = (file: string) => files.has(file);
  return PLUGIN_MANIFESTS.find(has) ?? (ENTRY_FILES.some(has) ? undefined : BUNDLE_PARTS.find(has));
}

function readPackManifest(files: PackFiles): PackManifest | null {
  if (!files.has("package.json")) return null;
  const written =
    files.read("package.json") ?? refuse("Its `package.json` is over 1 MiB, or cannot be read.");
  if (written.startsWith("\uFEFF"))
    refuse("Its `package.json` starts with a byte order mark, with which OpenClaw finds none of its hooks.");
  try {
    return manifestSchema.parse(JSON.parse(written));
  } catch (error) {
    refuse(
      `Its \`package.json\` is not valid: ${error instanceof z.ZodError ? "it holds no object" : messageOf(error)}.`,
    );
  }
}

function readHook(files: PackFiles, entry: string): PackContents["hooks"][number] {
  const dir = path.posix.normalize(entry);
  if (path.posix.isAbsolute(dir) || dir.split("/")[0] === "..")
    refuse(`Its \`openclaw.hooks\` lists ${code(entry)}, which lies outside the pack.`);
  const place = (file: string) => path.posix.join(dir, file);
  const written =
    files.read(place("HOOK.md")) ?? refuse(`${code(place("HOOK.md"))} is missing, or over 1 MiB.`);
  if (!HANDLER_NAMES.some((file) => files.has(place(file))))
    refuse(
      `There is no \`handler.ts\`, \`handler.js\`, \`index.ts\` or \`index.js\` beside ${code(place("HOOK.md"))}.`,
    );

  const manifest = readManifest(written);
  const name = manifest.name ?? path.posix.basename(path.posix.join(files.rootName, dir));
  return { name, key: manifest.hookKey ?? name, events: manifest.events };
}

function listedHooks(files: PackFiles, { openclaw }: PackManifest): PackContents["hooks"] {
  const entries = openclaw.hooks.flatMap((entry) => (typeof entry === "string" && entry.trim()) || []);
  if (entries.length === 0)
    refuse("This is not a hook pack: its `package.json` lists no folders under `openclaw.hooks`.");
  if (entries.length > MAX_HOOKS)
    refuse("It lists over 1,000 hooks, the most that Hookscope installs at once.");
  const hooks = entries.map((entry) => readHook(files, entry));
  const twice = hooks.find(({ name }, index) => hooks.findIndex((it) => it.name === name) < index);
  if (twice) refuse(`Two of its hooks are named ${code(twice.name)}.`);
  return hooks;
}

/** Reads a pack, or a single hook's folder, as `openclaw plugins install` will. Runs none of it. */
export function readContents(files: PackFiles): PackContents {
  const manifest = readPackManifest(files);
  const sign = pluginSign(files, manifest);
  if (sign) {
    refuse(
      `OpenClaw takes this for a plugin, not a hook pack, because it has ${code(sign)}. A plugin can do far more than a hook, so install it with \`openclaw plugins install\` in a terminal, where OpenClaw asks about its capabilities.`,
    );
  }
  if (!manifest && !files.has("HOOK.md"))
    refuse("This is not a hook pack: it has neither a `package.json` nor a `HOOK.md`.");

  const hooks = manifest ? listedHooks(files, manifest) : [readHook(files, ".")];
  // OpenClaw trims it too, and the folder that it would replace is found by it.
  const id = ((manifest ? manifest.name?.split("/").at(-1) : hooks[0]?.name) || files.rootName).trim();
  if (/^\.{0,2}$|[\\/]/.test(id)) refuse(`${code(id)} cannot be the name of a folder.`);
  return {
    id,
    version: manifest?.version ?? null,
    hooks,
    dependencies: Object.keys({ ...manifest?.dependencies, ...manifest?.optionalDependencies }),
  };
}
