import { pathToFileURL } from "node:url";
import { isError, type Place } from "@/lib/problem";
import { ownFrames } from "@/lib/stack";
import type { TestResult } from "@/lib/test-run";
import { isInside } from "@/server/files";
import { checkHandler } from "../handler/check";
import { CHILD_DIR } from "./execute";
import type { Subject } from "./subject";

/** Node begins the stack of some syntax errors with their place. */
const HEADING = /^((?:file:\/\/|\/|[A-Za-z]:\\).*:\d+)\n/;

/** Without the frames of the test run itself, which the gateway's stack would not have. */
export function ownStack(stack: string): string {
  const ours = [pathToFileURL(CHILD_DIR).href, CHILD_DIR];
  return stack
    .split("\n")
    .filter((line) => !(/^\s+at /.test(line) && ours.some((dir) => line.includes(dir))))
    .join("\n");
}

function placesIn(stack: string): Place[] {
  return ownFrames(stack.replace(HEADING, "    at $1:1\n"))
    .map(({ place }) => place)
    .filter(({ file }) => !isInside(CHILD_DIR, file));
}

/** Node gives no place for a module's syntax error or a failed import, so the static check is asked. */
function predictedPlaces({ file, draft, exportName }: Subject): Place[] {
  const drafts = new Map(draft === undefined ? [] : [[file, draft]]);
  const { problems } = checkHandler({ path: file, exportName, drafts });
  return problems.filter(isError).flatMap(({ place }) => place ?? []);
}

export function placeError(
  subject: Subject,
  { outcome, stage, stack = "" }: Pick<TestResult, "outcome" | "stage" | "stack">,
): Pick<TestResult, "errorPlace" | "handlerPlace"> {
  const observed = placesIn(stack);
  const failedToLoad = outcome === "error" && stage === "import";
  const places = observed.length === 0 && failedToLoad ? predictedPlaces(subject) : observed;
  return { errorPlace: places[0], handlerPlace: places.find(({ file }) => file === subject.file) };
}
