import { quoted } from "./quote";

/** What the observer's command adds to its script's path. Whatever goes wrong, it takes the input and exits 0. */
const BEFORE = "(. ";
const AFTER = ") >/dev/null 2>&1 || command -p cat >/dev/null 2>&1 || :";

const OBSERVER = /^\(\. '.*[\\/]hookscope[\\/]observe\.sh'\) /s;

/** A disk that hangs holds a session up for no longer than this. */
const TIMEOUT_SECONDS = 5;

export function observerHandler(script: string) {
  return { type: "command", command: BEFORE + quoted(script) + AFTER, timeout: TIMEOUT_SECONDS };
}

/** Also one that another release wrote, or that came with settings from another machine. */
export function isObserver(handler: unknown): boolean {
  if (typeof handler !== "object" || handler === null || !("command" in handler)) return false;
  return typeof handler.command === "string" && OBSERVER.test(handler.command);
}
