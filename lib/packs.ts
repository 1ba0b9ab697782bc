import * as z from "zod";
import type { ChangePreview } from "./change";

/** A folder, an archive or an npm spec, as it was typed. */
const packSource = z.string().trim().min(1, "Name a folder, an archive or an npm package.").max(1000);

export const packRequest = z.discriminatedUnion("verb", [
  z.object({ verb: z.literal("install"), source: packSource }),
  z.object({ verb: z.literal("update"), id: z.string().min(1).max(1000) }),
]);

export type PackRequest = z.infer<typeof packRequest>;

/** What follows the verb in a title: "`audit` 1.0.0", or for an update "`audit` to 1.1.0". */
export function packName(verb: PackRequest["verb"], id: string, version: string | null | undefined): string {
  return version ? `\`${id}\` ${verb === "update" ? "to " : ""}${version}` : `\`${id}\``;
}

export const SOURCE_LABELS = { path: "Folder", archive: "Archive", npm: "npm" } as const;

export type SourceKind = keyof typeof SOURCE_LABELS;

/** One of OpenClaw's install records, and what is on disk for it. */
export interface Pack {
  id: string;
  version: string | null;
  source: { kind: SourceKind; text: string } | null;
  /** ISO 8601. */
  installedAt: string | null;
  dir: string;
  /** `missing`: its folder is gone, and its hooks are still selected. `removed`: gone, and they are off. */
  state: "installed" | "missing" | "removed";
  /** `id` is the hook's in the report, or null where no folder holds it. */
  hooks: { name: string; id: string | null }[];
  /** Why Hookscope will not delete its folder, if it will not. */
  kept: string | null;
}

/** What a source holds, and what installing it would do. */
export interface PackReview {
  id: string;
  version: string | null;
  source: { kind: SourceKind; text: string };
  dir: string;
  hooks: { name: string; events: string[] }[];
  /** The npm packages that are installed with it. */
  dependencies: string[];
  /** What is in `dir` now, in a sentence. Null if nothing is. */
  overwrites: string | null;
  warnings: string[];
  /** The edit to the config that comes before OpenClaw's command. */
  hold: ChangePreview;
}

/** The console's one install or update. It lives on the server, so it outlasts the page that began it. */
export interface PackJob {
  id: string;
  request: PackRequest;
  /** `reading` runs none of the pack's code and changes nothing. `review` waits for a yes. */
  state: "reading" | "review" | "running" | "done" | "failed" | "cancelled";
  review: PackReview | null;
  /** The command's last lines, with secrets masked. */
  output: string[];
  /** How it ended. */
  message: string | null;
  warnings: string[];
  /** The change that records it. */
  change: number | null;
  /** Code that a gateway may hold has been replaced. */
  needsReload: boolean;
}

export const isUnderWay = ({ state }: PackJob) => state === "reading" || state === "running";

export interface PacksView {
  packs: Pack[];
  /** Why OpenClaw's records cannot be read, if they cannot. */
  fault: string | null;
  /** Why nothing can be installed or updated here, if so. */
  unavailable: string | null;
  job: PackJob | null;
}
