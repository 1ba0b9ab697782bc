import { quoted, unquoted } from "./quote";

// The wrapper names no path of this machine and no hook, so that it works in a file that a team shares,
// and so that equal commands stay equal. The script exits by itself; without it, the command just runs.
const BEFORE = "set -- ";
const AFTER =
  ' "${CLAUDE_CONFIG_DIR:-$HOME/.claude}/hookscope/trace.sh"; [ -r "$2" ] && . "$2"; exec "$0" -c "$1"';

export function wrap(command: string): string {
  return BEFORE + quoted(command) + AFTER;
}

/** The command inside a trace wrapper. Any other command comes back as it is. */
export function unwrap(command: string): string {
  const inner = unquoted(command.slice(BEFORE.length, -AFTER.length));
  return wrap(inner) === command ? inner : command;
}

export const isTraced = (command: string) => unwrap(command) !== command;
