import path from "node:path";
import * as z from "zod";
import { FileCache } from "@/server/file-cache";
import { readJson, stat } from "@/server/files";
import { loadManifest, refusalOf, type FileRefusal } from "../discovery/folder";
import { noManifest, type Manifest } from "../hook-md/manifest";
import type { Rules } from "../releases/rules";
import type { SkillRoot } from "./roots";

/** Why OpenClaw passes over a folder that looks like a skill. For `frontmatter`, the manifest has the cause. */
export type SkillSkip =
  | { why: "linked-outside" | "frontmatter" }
  | { why: "miscased"; name: string }
  | { why: "refused"; refusal: FileRefusal };

export interface SkillFolder {
  name: string;
  key: string;
  dir: string;
  root: SkillRoot;
  manifestFile: string;
  manifest: Manifest;
  /** The variable that the entry's `apiKey` stands for. */
  primaryEnv: string | undefined;
  skip: SkillSkip | null;
}

interface Reading {
  maxBytes: number;
  rules: Rules;
}

const manifests = new FileCache<Manifest | FileRefusal>();

const text = z.string().min(1).optional().catch(undefined);
const skillFields = z.object({ skillKey: text, primaryEnv: text });
const sourceOrigin = z.object({ slug: z.string().trim().min(1) });

function manifestOf(file: string, root: SkillRoot, { maxBytes, rules }: Reading): Manifest | FileRefusal {
  const refusal = refusalOf(path.dirname(file), file);
  // Package managers hard-link what they install.
  if (refusal && !(refusal === "hard-link" && root.shipped)) return refusal;
  if ((stat(file)?.size ?? 0) > maxBytes) return "too-large";
  return manifests.get(file, () => loadManifest(file, Infinity, rules), undefined, rules.release);
}

/** The frontmatter is read as a hook's is. But a skill is dropped for broken YAML, or for want of a description. */
function skipOf(read: Manifest | FileRefusal): SkillSkip | null {
  if (typeof read === "string") return { why: "refused", refusal: read };
  return read.written.yamlFault || !read.description.trim() ? { why: "frontmatter" } : null;
}

export function readSkillFolder(
  dir: string,
  root: SkillRoot,
  reading: Reading,
  skip?: SkillSkip,
): SkillFolder {
  const manifestFile = path.join(dir, "SKILL.md");
  const read = skip ? noManifest() : manifestOf(manifestFile, root, reading);
  const manifest = typeof read === "string" ? noManifest() : read;
  const name = manifest.name?.trim() || path.basename(dir).trim();
  const { skillKey, primaryEnv } = skillFields.parse(manifest.written.section?.values ?? {});
  const origin = sourceOrigin.safeParse(readJson(path.join(dir, ".openclaw", "source-origin.json")));
  const key = skillKey ?? origin.data?.slug ?? name;
  return { name, key, dir, root, manifestFile, manifest, primaryEnv, skip: skip ?? skipOf(read) };
}
