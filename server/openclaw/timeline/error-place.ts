import { fileURLToPath } from "node:url";
import type { Place } from "@/lib/problem";

/** `at name (place:line:column)` or `at place:line:column`. A path may itself hold brackets and spaces. */
const FRAME = /^\s+at (?:async )?(?:[^(]* \()??((?:file:\/\/|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/;
const NOT_THE_USERS = /[\\/](node_modules|hookscope-recorder|hookscope[\\/]recorder)[\\/]/;
const MAX_FRAME_LENGTH = 2000;

function pathOf(location: string): string | null {
  if (!location.startsWith("file:")) return location;
  try {
    // This also drops the `?t=` by which OpenClaw has Node import a handler afresh.
    return fileURLToPath(location);
  } catch {
    return null;
  }
}

/** The first frame that is in neither Node, a package nor the recorder. Node keeps TypeScript's lines. */
export function errorPlace(stack: string): Place | undefined {
  for (const frame of stack.split(/\r?\n/).filter(({ length }) => length <= MAX_FRAME_LENGTH)) {
    const [, location, line] = FRAME.exec(frame) ?? [];
    const file = location && pathOf(location);
    if (file && !NOT_THE_USERS.test(file)) return { file, line: Number(line) };
  }
  return undefined;
}
