import { isUtf8 } from "node:buffer";
import { constants, type Stats } from "node:fs";
import {
  access,
  chmod,
  mkdir,
  open,
  readFile,
  readlink,
  realpath,
  rename,
  rm,
  rmdir,
  stat,
} from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { errnoOf, Failure, messageOf } from "@/server/errors";
import { removeLeftovers, temporaryBeside } from "./leftovers";
import { lockFile } from "./lock";
import { modeOf, readPermissions } from "./permissions";
import { putSnapshot, readSnapshot } from "./snapshot";

export interface FileEdit {
  path: string;
  /** The whole text as it was read, with its BOM if it has one. Null if there was no file. */
  before: string | null;
  /** Null removes the file. */
  after: string | null;
  /** A file of Hookscope's own. A review folds it, and its folder goes with the last such file. */
  generated?: boolean;
  /** A whole folder that comes or goes. Its text is a snapshot. */
  folder?: boolean;
  /** A part of that folder which goes with it, and is not in the snapshot. */
  without?: string;
  /** Only the permissions of a file change. Its text is one from `readPermissions`. */
  permissions?: boolean;
}

interface ResolvedEdit extends FileEdit {
  /** The path with its symlinks followed. */
  target: string;
  /** The link and its target both, since another writer may know the file by either name. */
  lockNames: string[];
}

/** Two renames within a few milliseconds can leave a program that watches the file deaf to all later ones. */
const MIN_WRITE_GAP_MS = 100;

const CAUSES: Partial<Record<string, string>> = {
  EACCES: "permission denied. Run Hookscope as a user who may write to the file and its folder",
  EPERM: "the system does not permit it. Run Hookscope as the file's owner",
  EROFS: "its file system is read-only. Change the file where it is generated or mounted from",
  ENOSPC: "the disk is full. Free some space and try again",
  EDQUOT: "the disk quota is used up. Free some space and try again",
  EBUSY: "it is mounted on its own and cannot be replaced. Mount its folder instead",
};

/** Writes every file, in order, or none. Each is replaced atomically, and only if it still holds `before`. */
export async function writeEdits(edits: FileEdit[]): Promise<void> {
  const resolved = await Promise.all(edits.map((edit) => explained(edit.path, resolveEdit(edit))));
  const twice = resolved.find((edit, index) => resolved.findIndex((e) => e.target === edit.target) < index);
  if (twice) throw new Failure("refused", `One change edits ${twice.target} twice, so nothing was changed.`);

  const releases: (() => Promise<void>)[] = [];
  try {
    // A fixed order keeps two writers from each holding a lock that the other waits for.
    for (const name of [...new Set(resolved.flatMap((edit) => edit.lockNames))].sort()) {
      releases.push(await explained(name, lockFile(name)));
    }
    await Promise.all(resolved.map(({ target }) => awaitGap(target)));
    for (const edit of resolved) await explained(edit.path, checkUnchanged(edit));
    await replaceAll(resolved.filter((edit) => edit.after !== edit.before));
  } finally {
    await Promise.all(releases.map((release) => release()));
  }
  await Promise.all([...new Set(resolved.map(({ target }) => dirname(target)))].map(removeLeftovers));
  const vacated = edits.filter(({ generated, after }) => generated && after === null);
  // A folder that still holds anything stays.
  for (const { path } of vacated) await rmdir(dirname(path)).catch(() => undefined);
}

async function resolveEdit(edit: FileEdit): Promise<ResolvedEdit> {
  if (edit.before === null) await mkdir(dirname(edit.path), { recursive: true, mode: 0o700 });
  const named = join(await realpath(dirname(edit.path)), basename(edit.path));
  const target = edit.folder ? named : await followLinks(named);
  return { ...edit, target, lockNames: [named, target] };
}

/** Like `realpath`, but the file at the end need not exist yet. */
async function followLinks(path: string): Promise<string> {
  const real = await realpath(path).catch(ifMissing);
  if (real) return real;
  const link = await readlink(path).catch(ifMissing);
  return link ? followLinks(resolve(dirname(path), link)) : path;
}

async function checkUnchanged({
  path,
  target,
  before,
  folder,
  without,
  permissions,
}: ResolvedEdit): Promise<void> {
  if (folder || permissions) {
    if ((folder ? readSnapshot(target, without) : readPermissions(target)) !== before)
      throw changedSinceRead(path);
    return;
  }
  const bytes = await readFile(target).catch(ifMissing);
  if (bytes && !isUtf8(bytes)) {
    throw new Failure(
      "conflict",
      `${path} is not valid UTF-8, and rewriting it would damage its text. Save it as UTF-8 and try again.`,
    );
  }
  if ((bytes?.toString() ?? null) !== before) throw changedSinceRead(path);
  if (!bytes) return;

  // A rename needs no permission on the file itself, so it would override a deliberate `chmod a-w`.
  if (((await stat(target)).mode & 0o222) === 0) {
    throw new Failure("read-only", `${path} is read-only. To allow changes, run \`chmod u+w\` on it.`);
  }
  await access(target, constants.W_OK);
}

async function replaceAll(edits: ResolvedEdit[]): Promise<void> {
  const done: ResolvedEdit[] = [];
  try {
    for (const edit of edits) {
      await explained(edit.path, put(edit, edit.after));
      done.push(edit);
    }
  } catch (error) {
    const stuck: string[] = [];
    for (const edit of done.reverse()) {
      await awaitGap(edit.target);
      await put(edit, edit.before).catch(() => stuck.push(edit.path));
    }
    if (stuck.length === 0) throw error;
    throw new Failure("io", `${messageOf(error)} The change to ${stuck.join(" and ")} could not be undone.`, {
      cause: error,
    });
  }
}

function put({ target, folder, permissions }: ResolvedEdit, text: string | null): Promise<void> {
  if (permissions && text !== null) return chmod(target, modeOf(text));
  if (folder) return putSnapshot(target, text);
  return text === null ? rm(target) : replaceFile(target, text);
}

async function awaitGap(target: string): Promise<void> {
  const age = Date.now() - ((await stat(target).catch(ifMissing))?.ctimeMs ?? 0);
  if (age >= 0 && age < MIN_WRITE_GAP_MS) await pause(MIN_WRITE_GAP_MS - age);
}

/** Not write-file-atomic: it ignores a short write, so on a full disk it installs a truncated file. */
export async function replaceFile(target: string, text: string): Promise<void> {
  const old = await stat(target).catch(ifMissing);

  const temporary = temporaryBeside(target);
  try {
    await writeLike(old, temporary, text);
    await rename(temporary, target);
  } finally {
    await rm(temporary, { force: true });
  }
}

async function writeLike(model: Stats | undefined, path: string, text: string): Promise<void> {
  const file = await open(path, "wx", 0o600);
  try {
    await file.writeFile(text);
    if (model) {
      await file.chown(model.uid, model.gid);
      await file.chmod(model.mode);
    }
    await file.sync();
  } finally {
    await file.close();
  }
}

export async function explained<T>(path: string, work: Promise<T>): Promise<T> {
  try {
    return await work;
  } catch (cause) {
    if (cause instanceof Failure) throw cause;
    const code = errnoOf(cause) ?? "";
    if (code === "ENOENT") throw changedSinceRead(path);
    throw new Failure("io", `Cannot write ${path}: ${CAUSES[code] ?? messageOf(cause)}.`, { cause });
  }
}

function changedSinceRead(path: string): Failure {
  return new Failure("stale", `${path} has changed since it was read, so nothing was written. Try again.`);
}

function ifMissing(error: unknown): undefined {
  if (errnoOf(error) !== "ENOENT") throw error;
  return undefined;
}
