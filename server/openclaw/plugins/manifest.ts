import { existsSync } from "node:fs";
import path from "node:path";
import * as z from "zod";
import type { PluginSlot } from "@/lib/plugins";
import { parseValue } from "@/server/changes/json5/values";
import { FileCache } from "@/server/file-cache";
import { isInside, readJson, realPath } from "@/server/files";

/** What a plugin's folder says of itself. */
export interface PluginManifest {
  id: string;
  dir: string;
  name: string;
  description: string;
  version: string | null;
  /** A native plugin runs code, and brings no hook folders. A bundle is the other way round. */
  format: "native" | "bundle";
  hookDirs: string[];
  /** Where its skills may be, from `dir`. Nothing has looked there yet. */
  skillPaths: string[];
  entryFiles: string[];
  slots: PluginSlot[];
  channels: string[];
  /** For a bundled plugin: whether it is on with no setting. */
  isDefault: boolean;
  /** It declares something for which a gateway may start it. */
  asksToStart: boolean;
  /** The keys of its `config` that have to be set. */
  requiredConfig: string[];
  /** Why OpenClaw does not take it for a plugin, if it does not. */
  fault: "no-manifest" | "bad-manifest" | "no-id" | "no-schema" | null;
}

export const NATIVE_MANIFEST = "openclaw.plugin.json";
const BUNDLE_MANIFESTS = [".codex-plugin", ".cursor-plugin", ".claude-plugin"].map(
  (it) => `${it}/plugin.json`,
);
const INDEX_FILES = ["index.ts", "index.js", "index.mjs", "index.cjs"];
const SLOT_OF_KIND = new Map<string, PluginSlot>([
  ["memory", "memory"],
  ["context-engine", "contextEngine"],
]);

const text = z.string().trim().optional().catch(undefined);
const record = z.record(z.string(), z.unknown());
const list = z
  .union([z.string().transform((one) => [one]), z.array(z.string())])
  .transform((items) => items.map((it) => it.trim()).filter(Boolean))
  .catch([]);

const manifestSchema = z.object({
  id: text,
  name: text,
  description: text,
  version: text,
  hooks: list,
  skills: list,
  kind: list,
  channels: list,
  providers: list,
  enabledByDefault: z.boolean().catch(false),
  enabledByDefaultOnPlatforms: list,
  activation: record.catch({}),
  contracts: record.catch({}),
  configSchema: z
    .object({ required: list, properties: z.record(z.string(), record.catch({})).catch({}) })
    .optional()
    .catch(undefined),
});
const packageSchema = z
  .object({ name: text, version: text, openclaw: z.object({ extensions: list }).catch({ extensions: [] }) })
  .catch({ openclaw: { extensions: [] } });

const slug = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, "-")
    .replace(/^-|-$/g, "") || "bundle-plugin";

/** Null for a folder that makes no claim to be a plugin. */
export function readPluginManifest(dir: string): PluginManifest | null {
  const manifestIn = (file: string) =>
    manifestSchema.safeParse(readJson(path.join(dir, file), parseValue)).data;
  const inside = (paths: string[]) =>
    paths
      .map((given) => path.resolve(dir, given))
      .filter((found) => isInside(realPath(dir) ?? dir, realPath(found) ?? found));
  const pack = packageSchema.parse(readJson(path.join(dir, "package.json")));
  const { extensions } = pack.openclaw;
  const [codex, cursor, claude] = extensions.length > 0 ? [] : BUNDLE_MANIFESTS.map(manifestIn);
  const bundle = codex ?? cursor ?? claude;
  const native = bundle ? undefined : manifestIn(NATIVE_MANIFEST);
  const hasNativeFile = existsSync(path.join(dir, NATIVE_MANIFEST));
  if (!bundle && !hasNativeFile && extensions.length === 0) return null;

  const manifest = native ?? manifestSchema.parse({});
  const { activation, configSchema } = manifest;
  const { name, description = "", version } = bundle ?? manifest;
  const id = bundle ? slug(name || path.basename(dir)) : manifest.id || path.basename(dir);
  const declared = codex?.hooks.length === 0 ? ["hooks"] : bundle === cursor ? [] : (bundle?.hooks ?? []);
  const { skills } = bundle ?? manifest;
  const hasUsualSkills = bundle && !(codex && skills.length > 0);
  const indexFiles = INDEX_FILES.filter((file) => existsSync(path.join(dir, file))).slice(0, 1);
  const surfaces = [manifest.kind, manifest.channels, manifest.providers, Object.keys(manifest.contracts)];

  function faultOf(): PluginManifest["fault"] {
    if (bundle) return null;
    if (!native) return hasNativeFile ? "bad-manifest" : "no-manifest";
    return !native.id ? "no-id" : configSchema ? null : "no-schema";
  }

  return {
    id,
    dir,
    name: name || id,
    description,
    version: pack.version ?? version ?? null,
    format: bundle ? "bundle" : "native",
    hookDirs: inside(bundle ? declared : ["hooks"]),
    skillPaths: hasUsualSkills ? ["skills", ...skills] : skills,
    entryFiles: bundle ? [] : inside(extensions.length > 0 ? extensions : indexFiles),
    slots: manifest.kind.flatMap((kind) => SLOT_OF_KIND.get(kind) ?? []),
    channels: manifest.channels,
    isDefault: manifest.enabledByDefault || manifest.enabledByDefaultOnPlatforms.includes(process.platform),
    asksToStart: surfaces.flat().length > 0 || Object.values(activation).some(Boolean),
    requiredConfig:
      configSchema?.required.filter((key) => !("default" in (configSchema.properties[key] ?? {}))) ?? [],
    fault: faultOf(),
  };
}

const shipped = new FileCache<PluginManifest | null>();

/** For the dozens that ship with OpenClaw, which change only with their manifests. */
export const readShippedManifest = (dir: string) =>
  shipped.get(path.join(dir, NATIVE_MANIFEST), () => readPluginManifest(dir));
