import { useEffect, useState, useSyncExternalStore } from "react";

/** `unasked` until the user has chosen. `denied` is the browser's refusal, and `off` the user's. */
export type NotificationState = "unsupported" | "denied" | "unasked" | "off" | "on";

const KEY = "hookscope.notify";
const FAILING_KEY = "hookscope.failing";
const CHANGED = "hookscope:notify";
/** Other tabs' choices come as `storage`, and the permission may have changed while the tab was not in focus. */
const SIGNALS = [CHANGED, "storage", "focus"];

const keyFor = (key: string, target: string | null) => (target === null ? key : `${key} ${target}`);

function watch(notify: () => void) {
  for (const signal of SIGNALS) addEventListener(signal, notify);
  return () => SIGNALS.forEach((signal) => removeEventListener(signal, notify));
}

function read(): NotificationState {
  if (!isSecureContext || !("Notification" in window)) return "unsupported";
  if (Notification.permission === "denied") return "denied";
  const choice = localStorage.getItem(KEY);
  if (choice === "off") return "off";
  return choice === "on" && Notification.permission === "granted" ? "on" : "unasked";
}

/** Null until hydrated. */
export function useNotificationState(): NotificationState | null {
  return useSyncExternalStore(watch, read, () => null);
}

export async function setNotifications(on: boolean) {
  if (on) await Notification.requestPermission();
  // What is failing at this moment is no news.
  for (const key of Object.keys(localStorage)) if (key.startsWith(FAILING_KEY)) localStorage.removeItem(key);
  localStorage.setItem(KEY, on ? "on" : "off");
  dispatchEvent(new Event(CHANGED));
}

/** The ids of the hooks that are known to be failing. They outlive a tab, so that the next does not repeat them. */
export function readKnownFailing(target: string | null): string[] | null {
  return localStorage.getItem(keyFor(FAILING_KEY, target))?.split("\n").filter(Boolean) ?? null;
}

export function writeKnownFailing(target: string | null, ids: string[]) {
  localStorage.setItem(keyFor(FAILING_KEY, target), ids.join("\n"));
}

/** True in exactly one tab of each target while notifications are on. When that tab closes, another takes over. */
export function useIsNotifier(target: string | null): boolean {
  const isOn = useNotificationState() === "on";
  const [holdsLock, setHoldsLock] = useState(false);

  useEffect(() => {
    if (!isOn) return;
    const leaving = new AbortController();
    const left = new Promise((resolve) => leaving.signal.addEventListener("abort", resolve));
    navigator.locks
      .request(keyFor(KEY, target), { signal: leaving.signal }, async () => {
        setHoldsLock(true);
        await left;
        setHoldsLock(false);
      })
      // It rejects when the tab stops waiting.
      .catch(() => undefined);
    return () => leaving.abort();
  }, [isOn, target]);

  return holdsLock;
}
