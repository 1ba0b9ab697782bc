import * as z from "zod";
import type { Hook } from "./hook";
import type { Problem } from "./problem";

/** Each pause in typing sends both files twice, which has to fit in one request. */
export const MAX_EDIT_BYTES = 256 * 1024;

export const FILE_ROLES = ["handler", "document"] as const;
export type FileRole = (typeof FILE_ROLES)[number];

const text = z.string().max(MAX_EDIT_BYTES, "The editor takes files of up to 256 KiB.");

/** `base` is the text that the editor began with, by which a change on disk is told from an edit. */
const fileDraft = z.object({ base: text, text });

/** A file that is left out stays as it is. */
export const fileDrafts = z.object({ handler: fileDraft.optional(), document: fileDraft.optional() });

export type FileDraft = z.infer<typeof fileDraft>;
export type FileDrafts = z.infer<typeof fileDrafts>;

export interface OpenedFile {
  path: string;
  /** With secrets masked, LF line ends and no BOM. Empty if it is missing or refused. */
  text: string;
  /** Set if there is no such file: a text to begin one with. */
  starter: string | null;
  /** Why it cannot be opened, if it cannot. */
  refusal: string | null;
}

export interface OpenedHook extends Record<FileRole, OpenedFile> {
  /** Why its files are left alone, if they are. */
  locked: string | null;
  /** The installed pack whose next update replaces these files. */
  pack: string | null;
}

/** How a draft stands with a file that has changed on disk since it was begun. */
export type Divergence = { merged: string } | { clashLine: number };

/** A hook as it would be with a draft saved. */
export interface DraftCheck extends Pick<Hook, "id" | "name" | "description" | "emoji" | "events"> {
  requires: { label: string; names: string[] }[];
  /** The Markdown below the frontmatter. */
  body: string;
  problems: Problem[];
  diverged: Partial<Record<FileRole, Divergence>>;
}
