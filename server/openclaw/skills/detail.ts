import type { SkillDetail } from "@/lib/skills";
import { isObject } from "@/server/changes/json5/values";
import { writtenValue } from "../config/assign";
import { readDocument } from "../hook-files";
import { listVariables, referenceIn } from "../settings/hook";
import { skillId, type Catalog } from "./catalog";
import { skillKey } from "./config";
import type { SkillFolder } from "./folder";
import { skillRequirements, type SkillStatus } from "./status";

function settingsOf(catalog: Catalog, folder: SkillFolder, heard?: SkillStatus): SkillDetail["settings"] {
  const { install, settings } = catalog;
  const { key, primaryEnv = null, manifest } = folder;
  const entry = settings.entries.get(key);
  const variables = listVariables(
    {
      required: manifest.requires.env,
      read: [],
      mentioned: [],
      envKey: skillKey(key, "env"),
      entry,
      fromEntry: "the skill's entry",
      requirements: skillRequirements(catalog, folder, heard),
    },
    install,
  );
  const written = writtenValue(install.config, skillKey(key, "apiKey"));
  const reference = isObject(written)
    ? "a secret reference"
    : typeof written === "string" && referenceIn(written);
  return {
    primaryEnv,
    apiKey: written === undefined ? null : { reference: reference || null },
    variables: variables.map((it) =>
      it.name === primaryEnv && entry?.apiKey
        ? { ...it, satisfiedFrom: it.satisfiedFrom ?? "its `apiKey`" }
        : it,
    ),
  };
}

export async function skillDetail(catalog: Catalog, id: string, listed: SkillStatus[]): Promise<SkillDetail> {
  const folder = catalog.folders.find((it) => skillId(catalog, it) === id);
  if (!folder) return { document: null, settings: null };
  const heard = listed.find(({ name }) => name === folder.name);
  // A file that is refused may be a link to any file at all.
  const isReadable = !folder.skip || folder.skip.why === "frontmatter";
  return {
    document: isReadable ? await readDocument(folder.manifestFile, catalog.install.mask) : null,
    settings: catalog.winners.get(folder.name) === folder ? settingsOf(catalog, folder, heard) : null,
  };
}
