import { mkdir, open, readFile, rm, rmdir, stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import * as z from "zod";
import { errnoOf, Failure } from "@/server/errors";

const WAIT_LIMIT_MS = 10_000;
const POLL_MS = 25;
/** A lock that names no process is given up on after this long. */
const ANONYMOUS_LIFE_MS = 30_000;
/** An empty one was left by a writer that died between creating it and naming itself. */
const EMPTY_LIFE_MS = 5000;

const ownerSchema = z.object({ pid: z.int().positive(), starttime: z.int().optional() });
type Owner = z.infer<typeof ownerSchema>;

/**
 * Takes `<file>.lock` by the protocol of OpenClaw's config writers, so that each waits for the other,
 * and returns the function that releases it. A lock whose owner has died is taken over.
 */
export async function lockFile(file: string, waitLimitMs = WAIT_LIMIT_MS): Promise<() => Promise<void>> {
  const lock = `${file}.lock`;
  const deadline = Date.now() + waitLimitMs;
  while (!(await create(lock))) {
    if ((await isAbandoned(lock)) && (await reclaim(lock))) continue;
    if (Date.now() >= deadline) throw await busy(file, lock);
    await sleep(POLL_MS * (1 + Math.random()));
  }
  return () => rm(lock, { force: true });
}

async function create(lock: string): Promise<boolean> {
  const starttime = (await processStatus(process.pid))?.starttime;
  const handle = await open(lock, "wx", 0o600).catch(ignoring("EEXIST"));
  if (!handle) return false;
  try {
    await handle.writeFile(
      JSON.stringify({ pid: process.pid, createdAt: new Date().toISOString(), starttime }),
    );
    return true;
  } catch (error) {
    await rm(lock, { force: true });
    throw error;
  } finally {
    await handle.close();
  }
}

/**
 * Two writers may both find a lock abandoned. The guard folder lets one at a time look again and remove
 * it, so that the slower cannot remove the lock which the faster has just taken.
 */
async function reclaim(lock: string): Promise<boolean> {
  const guard = `${lock}.reclaim`;
  const guarded = await mkdir(guard).then(() => true, ignoring("EEXIST"));
  if (!guarded) return false;
  try {
    const owner = await ownerOf(lock);
    // An owner that released the lock and then exited looks dead too, but by then the lock is another's.
    if (!(await isAbandoned(lock)) || owner?.pid !== (await ownerOf(lock))?.pid) return false;
    await rm(lock, { force: true });
    return true;
  } finally {
    await rmdir(guard);
  }
}

async function isAbandoned(lock: string): Promise<boolean> {
  const owner = await ownerOf(lock);
  if (owner) return isDead(owner);
  const stats = await stat(lock).catch(ignoring("ENOENT"));
  return (
    stats !== undefined && Date.now() - stats.mtimeMs > (stats.size === 0 ? EMPTY_LIFE_MS : ANONYMOUS_LIFE_MS)
  );
}

async function ownerOf(lock: string): Promise<Owner | undefined> {
  try {
    return ownerSchema.parse(JSON.parse(await readFile(lock, "utf8")));
  } catch (error) {
    // Another user's lock cannot be read, which does not make it anonymous.
    if (errnoOf(error) === "EACCES") throw error;
    return undefined;
  }
}

async function isDead({ pid, starttime }: Owner): Promise<boolean> {
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (errnoOf(error) === "ESRCH") return true;
  }
  const status = await processStatus(pid);
  if (!status) return false;
  return status.zombie || (starttime !== undefined && starttime !== status.starttime);
}

/** The start time tells a process from a later one with the same id. Only Linux has it in a file. */
async function processStatus(pid: number): Promise<{ zombie: boolean; starttime: number } | undefined> {
  const line = await readFile(`/proc/${pid}/stat`, "utf8").catch(() => undefined);
  const fields = line?.slice(line.lastIndexOf(")") + 2).split(" ");
  return fields && { zombie: fields[0] === "Z", starttime: Number(fields[19]) };
}

async function busy(file: string, lock: string): Promise<Failure> {
  const owner = await ownerOf(lock);
  const leftovers = (await isAbandoned(lock)) ? `${lock}.reclaim` : lock;
  return new Failure(
    "conflict",
    `${file} is locked by ${owner ? `process ${owner.pid}` : "another program"}, so nothing was changed. ` +
      `Try again, or delete ${leftovers} if nothing is writing the file.`,
  );
}

function ignoring(code: string): (error: unknown) => undefined {
  return (error) => {
    if (errnoOf(error) !== code) throw error;
    return undefined;
  };
}
