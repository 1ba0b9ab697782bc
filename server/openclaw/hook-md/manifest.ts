import * as z from "zod";
import { parseValue } from "@/server/changes/json5/values";
import { once } from "@/server/memo";
import { json5Cause } from "../config/parse";
import type { Requirements } from "../gateway/types";
import { NEWEST, type Rules } from "../releases/rules";
import { readFrontmatter, type Frontmatter } from "./fields";
import { MAX_FRONTMATTER_LENGTH, splitFrontmatter, type DelimiterFault } from "./split";

/** What OpenClaw takes from a HOOK.md, and what explains it. */
export interface Manifest {
  name: string | undefined;
  description: string;
  emoji: string | undefined;
  homepage: string | undefined;
  hookKey: string | undefined;
  exportName: string;
  events: string[];
  always: boolean;
  requires: Requirements;
  install: InstallOption[];
  written: Written;
}

/** The file as its author wrote it, parts that OpenClaw ignores included. */
export interface Written extends Pick<Frontmatter, "fields" | "overruled"> {
  block: string;
  /** Past Hookscope's own limit, so nothing of it was read. OpenClaw would read it. */
  tooLong: boolean;
  delimiterFault: { fault: DelimiterFault; line: number } | null;
  yamlFault: { reason: string; line: number } | null;
  /** The whole `metadata` value, or why it is not JSON5. */
  metadata: Record<string, unknown>;
  metadataFault: string | null;
  /** The key of `metadata` that is in force, and what is under it. */
  section: { key: string; values: Record<string, unknown> } | null;
}

// OpenClaw rejects nothing here: a value of the wrong type counts as absent.
const text = z.string().optional().catch(undefined);
const words = z
  .union([z.array(z.unknown()), z.string().transform((csv) => csv.split(","))])
  .transform((items) => items.map((item) => String(item).trim()).filter(Boolean))
  .catch([]);

const installOption = z
  .object({
    kind: text,
    type: text,
    id: text,
    label: text,
    package: text,
    repository: text,
    formula: text,
    bins: words,
  })
  .transform(({ kind, type, ...rest }) => ({ ...rest, kind: (kind ?? type ?? "").trim().toLowerCase() }));

export type InstallOption = z.infer<typeof installOption>;

const section = z.object({
  emoji: text,
  homepage: text,
  hookKey: text,
  export: text,
  events: words,
  os: words,
  always: z.boolean().catch(false),
  requires: z
    .object({ bins: words, anyBins: words, env: words, config: words })
    .catch({ bins: [], anyBins: [], env: [], config: [] }),
  install: z.array(z.unknown()).catch([]),
});

export const asRecord = (value: unknown): Record<string, unknown> | null =>
  typeof value === "object" && value !== null ? { ...value } : null;

function readMetadata(
  raw: string | undefined,
  { metadataKeys }: Rules,
): Pick<Written, "metadata" | "metadataFault" | "section"> {
  try {
    const metadata = asRecord(raw ? parseValue(raw) : {}) ?? {};
    const [inForce = null] = metadataKeys.flatMap((key) => {
      const values = asRecord(metadata[key]);
      return values ? [{ key, values }] : [];
    });
    return { metadata, metadataFault: null, section: inForce };
  } catch (error) {
    return {
      metadata: {},
      metadataFault: json5Cause(error),
      section: null,
    };
  }
}

const lineAt = (block: string, offset: number) => block.slice(0, offset).split("\n").length + 1;

/** The line of HOOK.md where a word first stands in the frontmatter, searching from `after`. */
export function lineOf({ block }: Written, word: string, after = "metadata"): number {
  const from = Math.max(block.search(new RegExp(`^["']?${after}\\b`, "m")), 0);
  const found = block.indexOf(word, from);
  return block ? lineAt(block, found < 0 ? from : found) : 1;
}

export function readManifest(hookMd: string, rules: Rules = NEWEST): Manifest {
  const split = splitFrontmatter(hookMd, rules);
  const whole = "block" in split ? split.block : "";
  const tooLong = whole.length > MAX_FRONTMATTER_LENGTH;
  const { block, fields, yamlFault, overruled } = readFrontmatter(tooLong ? "" : whole, rules);
  const metadata = readMetadata(fields.get("metadata"), rules);
  const declared = section.parse(metadata.section?.values ?? {});
  const homepage = declared.homepage ?? fields.get("homepage") ?? fields.get("website") ?? fields.get("url");

  return {
    name: fields.get("name") || undefined,
    description: fields.get("description") ?? "",
    emoji: (declared.emoji ?? fields.get("emoji")) || undefined,
    homepage: homepage?.trim() || undefined,
    hookKey: declared.hookKey,
    exportName: declared.export?.trim() || "default",
    events: declared.events,
    always: declared.always,
    requires: { ...declared.requires, os: declared.os },
    install: declared.install.flatMap((option) => installOption.safeParse(option).data ?? []),
    written: {
      block,
      tooLong,
      fields,
      overruled,
      delimiterFault: "fault" in split ? { fault: split.fault, line: split.line } : null,
      yamlFault: yamlFault && { reason: yamlFault.reason, line: lineAt(block, yamlFault.offset) },
      ...metadata,
    },
  };
}

/** What stands in for a file that is absent or refused. */
export const noManifest = once(() => readManifest(""));
