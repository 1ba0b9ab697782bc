import { quoted } from "./quote";

/** Whatever goes wrong, this prints nothing, takes the whole input and exits 0. */
const RUN = '; (. "$1/observe.sh") >/dev/null 2>&1 || command -p cat >/dev/null 2>&1 || :';

const OBSERVER = /^set -- '.*[\\/]hookscope'; \(\. "\$1\/observe\.sh"\) /s;

/** A disk that hangs holds a session up for no longer than this. */
const TIMEOUT_SECONDS = 5;

export function observerHandler(folder: string) {
  return { type: "command", command: `set -- ${quoted(folder)}${RUN}`, timeout: TIMEOUT_SECONDS };
}

/** Also one that another release wrote, or that came with settings from another machine. */
export function isObserver(handler: unknown): boolean {
  if (typeof handler !== "object" || handler === null || !("command" in handler)) return false;
  return typeof handler.command === "string" && OBSERVER.test(handler.command);
}
