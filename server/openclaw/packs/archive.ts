import { createReadStream, existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { unzipSync } from "fflate";
import { Parser, type ReadEntry } from "tar";
import { messageOf, refuse } from "@/server/errors";
import { readText, stat } from "@/server/files";
import { withinTime } from "@/server/time-limit";
import { MAX_MANIFEST_BYTES } from "../discovery/folder";

/** A pack before it is installed, wherever it lies. Paths are relative to its root, with `/`. */
export interface PackFiles {
  rootName: string;
  has(file: string): boolean;
  /** Only for a `package.json` or a `HOOK.md`. */
  read(file: string): string | undefined;
}

/** By path. The text is null for a file that is not needed. A folder's path ends in `/`. */
type Entries = Map<string, string | null>;

// OpenClaw's own limits.
const MAX_ARCHIVE_BYTES = 256 * 1024 * 1024;
const MAX_ENTRIES = 50_000;

const MAX_READ_BYTES = 32 * 1024 * 1024;
const UNZIP_LIMIT_MS = 2000;

export function folderFiles(dir: string): PackFiles {
  return {
    rootName: path.basename(dir),
    has: (file) => existsSync(path.join(dir, file)),
    read: (file) => readText(path.join(dir, file), MAX_MANIFEST_BYTES),
  };
}

/** Notes each entry, and says whether to read it. */
function lister(entries: Entries) {
  let budget = MAX_READ_BYTES;
  return (name: string, size: number) => {
    entries.set(path.posix.normalize(name), null);
    const isWanted =
      /(^|\/)(package\.json|HOOK\.md)$/.test(name) &&
      !name.includes("/node_modules/") &&
      size <= MAX_MANIFEST_BYTES;
    if (isWanted) budget -= size;
    if (entries.size > MAX_ENTRIES) throw new Error(`it holds too many files: the limit is ${MAX_ENTRIES}`);
    if (budget < 0) throw new Error("its manifests are over the limit of 32 MiB in all");
    return isWanted;
  };
}

async function zipEntries(file: string): Promise<Entries> {
  const entries: Entries = new Map();
  const wants = lister(entries);
  const archive = await readFile(file);
  // An entry may inflate to far more than the size that it states.
  const read = withinTime(UNZIP_LIMIT_MS, () =>
    unzipSync(archive, { filter: (it) => wants(it.name, it.originalSize) }),
  );
  if (!read) throw new Error("it is past the limit of 2 seconds for unpacking");
  for (const [name, bytes] of Object.entries(read))
    entries.set(path.posix.normalize(name), Buffer.from(bytes).toString());
  return entries;
}

function tarEntries(file: string, signal: AbortSignal): Promise<Entries> {
  const entries: Entries = new Map();
  const wants = lister(entries);
  const input = createReadStream(file, { signal });
  function collect(entry: ReadEntry) {
    const chunks: Buffer[] = [];
    entry.on("end", () => entries.set(path.posix.normalize(entry.path), Buffer.concat(chunks).toString()));
    entry.on("data", (chunk) => chunks.push(chunk));
  }
  return new Promise<Entries>((resolve, reject) => {
    const parser = new Parser({ strict: true }).on("entry", (entry: ReadEntry) => {
      try {
        if (wants(entry.path, entry.size)) collect(entry);
        else entry.resume();
      } catch (error) {
        parser.abort(new Error(messageOf(error)));
      }
    });
    parser.on("error", reject).on("end", () => resolve(entries));
    input.on("error", reject).pipe(parser);
  }).finally(() => input.destroy());
}

/** Reads the manifests in memory. Nothing is unpacked, so no entry's path can lead anywhere. */
export async function archiveFiles(file: string, signal: AbortSignal): Promise<PackFiles> {
  if ((stat(file)?.size ?? 0) > MAX_ARCHIVE_BYTES) refuse("The archive is over OpenClaw's limit of 256 MiB.");
  const entries = await (/\.zip$/i.test(file) ? zipEntries(file) : tarEntries(file, signal)).catch(
    (error: unknown) => refuse(`The archive cannot be read: ${messageOf(error)}.`),
  );

  const paths = [...entries.keys()];
  const tops = new Set(paths.flatMap((name) => /^(?!\.\/)([^/]+)\//.exec(name)?.[1] ?? []));
  const [rootName] = tops.has("package") ? ["package"] : tops.size === 1 ? tops : [];
  if (rootName === undefined || (entries.has("package.json") && !entries.has(`${rootName}/package.json`))) {
    refuse(
      "OpenClaw needs the whole pack in one top folder of the archive, as `npm pack` makes it. This one has none, or several.",
    );
  }
  const inside = (name: string) => path.posix.join(rootName, name);
  return {
    rootName,
    has(name) {
      const folder = `${inside(name)}/`;
      return entries.has(inside(name)) || paths.some((it) => it.startsWith(folder));
    },
    read: (name) => entries.get(inside(name)) ?? undefined,
  };
}
