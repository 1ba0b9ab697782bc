import { setTimeout as pause } from "node:timers/promises";
import type { Observer } from "./observer";
import type { Confirmation } from "./types";

const POLL_MS = 150;
const PATIENCE_MS = 20_000;
/** The gateway waits longer than this after a write, so a reload that began sooner was for an earlier one. */
const DEBOUNCE_MS = 250;
/** Its watcher needs a quarter of a second. Answers are counted, not seconds, as a busy gateway stalls both. */
const POLLS_TO_NOTICE = 15;

type Evidence = Pick<Observer, "config" | "refusal">;

const deferred = (reason: string): Confirmation => ({ state: "deferred", reason });

/** Waits for the gateway's verdict on the config as it has been on disk since `savedAt`. */
export async function awaitVerdict(observer: Observer, savedAt: number): Promise<Confirmation> {
  if (!observer.rules.tellsAppliedConfig)
    return deferred(
      "This release does not confirm changes, and loads hooks only as it starts. Restart the gateway.",
    );
  const deadline = Date.now() + PATIENCE_MS;
  for (let polls = 0; Date.now() < deadline; polls++) {
    await observer.readReloads("always");
    if (observer.session.closed.aborted) {
      return deferred(
        "The gateway went away before it confirmed this change. It reads it when it next starts.",
      );
    }
    const verdict = judge(observer, savedAt, polls);
    if (verdict) return verdict;
    await pause(POLL_MS);
  }
  return deferred(
    `The gateway did not confirm this change in ${PATIENCE_MS / 1000} s. It may have missed the write; restart it to be sure.`,
  );
}

/** Null while the evidence may still be about an earlier state of the file. */
export function judge(evidence: Evidence, savedAt: number, polls: number): Confirmation | null {
  const { config, refusal } = evidence;
  if (refusal && refusal.began >= savedAt + DEBOUNCE_MS) return { state: "refused", reason: refusal.reason };
  if (!config)
    return deferred("The gateway did not say which config it runs. Restart it to apply this change.");

  // Silence is never enough: two renames within a few milliseconds can leave the gateway's watcher deaf.
  // A change that was there at our first look may be an earlier write's, so it must also hold for a while.
  const seesWrite = config.readAfter > savedAt || (config.changedAt >= savedAt && polls >= POLLS_TO_NOTICE);
  if (!seesWrite) return null;
  if (config.applied) return { state: "applied", reason: null };
  if (config.reloadOff)
    return deferred('gateway.reload.mode is "off". Restart the gateway to apply this change.');
  return null;
}
