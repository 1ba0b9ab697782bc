import { isDeepStrictEqual as isSame } from "node:util";
import { EVENT_NAMES } from "@/lib/claude-code/events";
import type { Install } from "../model";
import { observerHandler } from "./observer";
import { recorderFolder } from "./places";

/** Where a hook cannot merely listen. */
const UNOBSERVED = [
  // A hook is expected to make or remove the worktree, in place of git.
  "WorktreeCreate",
  "WorktreeRemove",
  // A hook's matcher is the list of files to watch.
  "FileChanged",
  // It would start a shell for each piece of a streamed reply.
  "MessageDisplay",
];

export const OBSERVED_EVENTS = EVENT_NAMES.filter((name) => !UNOBSERVED.includes(name));

/** How the user settings differ from what installing writes. */
export function coverageOf({ observers, paths }: Install) {
  const handler = observerHandler(recorderFolder(paths));
  const installed = observers.filter(({ file, parked }) => file === paths.settings.user && !parked);
  const right = OBSERVED_EVENTS.flatMap(
    (event) => installed.find((it) => it.event === event && !it.matcher && isSame(it.handler, handler)) ?? [],
  );
  const lacking = (entries: typeof installed) =>
    OBSERVED_EVENTS.filter((event) => !entries.some((it) => it.event === event));
  return {
    handler,
    installed,
    /** Another release's, another machine's, edited, or one too many. */
    wrong: installed.filter((entry) => !right.includes(entry)),
    unobserved: lacking(installed),
    toAdd: lacking(right),
  };
}
