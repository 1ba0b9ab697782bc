import { isUtf8 } from "node:buffer";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { chmod, mkdir, rename, rm, symlink, writeFile } from "node:fs/promises";
import path from "node:path";
import * as z from "zod";
import { Failure, messageOf, refuse } from "@/server/errors";
import { temporaryBeside } from "./leftovers";

const MAX_BYTES = 8 * 1024 * 1024;
const MAX_ITEMS = 2000;

const item = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("folder"), name: z.string(), mode: z.number() }),
  z.object({ kind: z.literal("file"), name: z.string(), mode: z.number(), base64: z.string() }),
  z.object({ kind: z.literal("link"), name: z.string(), target: z.string() }),
]);

/** `name` is a path within the folder, and empty for the folder itself. */
export type Item = z.infer<typeof item>;

/** A whole folder as one text, which a change holds like a file's. Equal folders give equal texts. */
export function snapshotOf(items: Item[]): string {
  return JSON.stringify(items.map((it) => item.parse(it)).sort((a, b) => (a.name < b.name ? -1 : 1)));
}

/** Each folder comes ahead of what is in it. */
export function itemsOf(snapshot: string | null): Item[] {
  return z.array(item).parse(JSON.parse(snapshot ?? "[]"));
}

export function textFile(name: string, text: string, mode = 0o644): Item {
  return { kind: "file", name, mode, base64: Buffer.from(text).toString("base64") };
}

/** Null for all but a file of UTF-8 text. */
export function textOf(item: Item): string | null {
  const bytes = item.kind === "file" && Buffer.from(item.base64, "base64");
  return bytes && isUtf8(bytes) ? bytes.toString() : null;
}

/** Null if there is nothing at that path. It follows no links. */
export function readSnapshot(dir: string, without?: string): string | null {
  const items: Item[] = [];
  let bytes = 0;

  function add(name: string) {
    if (name === without) return;
    const file = path.join(dir, name);
    const stats = lstatSync(file);
    const mode = stats.mode & 0o7777;
    if (stats.isFile()) bytes += stats.size;
    if (bytes > MAX_BYTES || items.length > MAX_ITEMS) {
      refuse(
        `${dir} holds over 8 MiB or 2,000 files, which is more than can be kept for an undo. Do this by hand.`,
      );
    }
    if (stats.isDirectory()) {
      items.push({ kind: "folder", name, mode });
      for (const child of readdirSync(file)) add(path.join(name, child));
    } else if (name === "") refuse(`${dir} is a link or a file, and not a folder.`);
    else if (stats.isSymbolicLink()) items.push({ kind: "link", name, target: readlinkSync(file) });
    else if (stats.isFile()) items.push({ kind: "file", name, mode, base64: readFileSync(file, "base64") });
    else refuse(`${file} is a socket, a pipe or a device, which no undo could bring back. Remove it first.`);
  }

  try {
    if (!lstatSync(dir, { throwIfNoEntry: false })) return null;
    add("");
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    throw new Failure("io", `Cannot read all of ${dir}: ${messageOf(cause)}.`, { cause });
  }
  return snapshotOf(items);
}

/** Makes a folder that is not there, or with null removes one. Either happens in a single rename. */
export async function putSnapshot(dir: string, snapshot: string | null): Promise<void> {
  // One level down, so that a program that scans the parent never finds half a folder.
  const staging = temporaryBeside(dir);
  const staged = path.join(staging, "folder");
  await mkdir(staging, { mode: 0o700 });
  try {
    if (snapshot === null) await rename(dir, staged);
    else {
      await build(staged, itemsOf(snapshot));
      await rename(staged, dir);
    }
  } finally {
    // By now the change is made or has failed, and what cannot be cleared away alters neither.
    await rm(staging, { recursive: true, force: true }).catch(() => undefined);
  }
}

async function build(dir: string, items: Item[]): Promise<void> {
  for (const item of items) {
    const file = path.join(dir, item.name);
    if (item.kind === "folder") await mkdir(file);
    else if (item.kind === "link") await symlink(item.target, file);
    else await writeFile(file, item.base64, { encoding: "base64", flag: "wx" });
  }
  for (const item of items.toReversed()) {
    if (item.kind !== "link") await chmod(path.join(dir, item.name), item.mode);
  }
}

/** The folder's files as texts by path, for reading it as if it were on disk. Binary files read as empty. */
export function textsIn(dir: string, snapshot: string | null): Map<string, string> {
  const items = itemsOf(snapshot);
  const texts = new Map<string, string>();
  for (const item of items)
    if (item.kind === "file") texts.set(path.join(dir, item.name), textOf(item) ?? "");
  for (const link of items.filter((item) => item.kind === "link")) {
    const text = texts.get(path.resolve(dir, path.dirname(link.name), link.target));
    if (text !== undefined) texts.set(path.join(dir, link.name), text);
  }
  return texts;
}
