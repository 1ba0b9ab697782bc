import { on } from "node:events";
import path from "node:path";
import { Worker } from "node:worker_threads";
import { errnoOf, Failure } from "@/server/errors";
import { PACKAGE_DIR } from "@/server/package";
import type { Found, Search } from "./search";

const TIME_LIMIT_MS = 20_000;
const MEMORY_LIMIT_MB = 512;
const MAX_SEARCHES_AT_ONCE = 8;

let searching = 0;

function startWorker(workerData: Search): Worker {
  const options = { workerData, resourceLimits: { maxOldGenerationSizeMb: MEMORY_LIMIT_MB } };
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(new URL("bootstrap-worker.js", import.meta.url), options);
  // Run from the sources, a worker does not inherit its parent's TypeScript loader.
  const source = JSON.stringify(path.join(PACKAGE_DIR, "server/openclaw/bootstrap/worker.ts"));
  return new Worker(`require("tsx/cjs"); require(${source});`, { ...options, eval: true });
}

/** In a thread of its own, because even parsing a pattern can take seconds, and cannot be interrupted. */
export async function searchInWorker(
  search: Search,
  cancel?: AbortSignal,
  timeLimitMs = TIME_LIMIT_MS,
): Promise<Found> {
  cancel?.throwIfAborted();
  if (searching >= MAX_SEARCHES_AT_ONCE)
    throw new Failure("conflict", `${searching} searches are under way. Wait for one of them to end.`);
  const timeout = AbortSignal.timeout(timeLimitMs);
  const worker = startWorker(search);
  const messages = on(worker, "message", { signal: AbortSignal.any(cancel ? [cancel, timeout] : [timeout]) });
  let current = 0;
  searching++;
  try {
    for await (const [message] of messages as AsyncIterable<[number | Found]>) {
      if (typeof message !== "number") return message;
      current = message;
    }
    throw new Error("The search ended without an answer.");
  } catch (error) {
    if (!timeout.aborted && errnoOf(error) !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
    const limit = timeout.aborted ? `${timeLimitMs / 1000} seconds` : `${MEMORY_LIMIT_MB} MB`;
    throw new Failure(
      "refused",
      `The search was stopped at its limit of ${limit}, in pattern ${current + 1}. OpenClaw would repeat it before every reply, so narrow that pattern.`,
    );
  } finally {
    searching--;
    await worker.terminate();
  }
}
