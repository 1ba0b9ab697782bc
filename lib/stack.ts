import type { Place } from "./problem";

/** `at name (place:line:column)` or `at place:line:column`. A path may itself hold brackets and spaces. */
const FRAME = /^\s+at (?:async )?(?:([^(]*) \()??((?:file:\/\/|\/|[A-Za-z]:\\).*):(\d+):\d+\)?$/;
const NOT_THE_USERS = /[\\/](node_modules|hookscope-recorder|hookscope[\\/]recorder)[\\/]/;
const MAX_FRAME_LENGTH = 2000;

export interface Frame {
  /** The function, where it has a name. */
  name?: string;
  place: Place;
}

function pathOf(location: string): string | null {
  if (!location.startsWith("file:")) return location;
  try {
    // This also drops the `?t=` by which OpenClaw has Node import a handler afresh.
    const path = decodeURIComponent(new URL(location).pathname);
    return /^\/[A-Za-z]:\//.test(path) ? path.slice(1).replaceAll("/", "\\") : path;
  } catch {
    return null;
  }
}

/** The frames that are in neither Node, a package nor the recorder. Node keeps TypeScript's lines. */
export function ownFrames(stack: string): Frame[] {
  return stack.split(/\r?\n/).flatMap((text) => {
    const [, name, location, line] = (text.length <= MAX_FRAME_LENGTH ? FRAME.exec(text) : null) ?? [];
    const file = location && pathOf(location);
    return file && !NOT_THE_USERS.test(file) ? { name, place: { file, line: Number(line) } } : [];
  });
}
