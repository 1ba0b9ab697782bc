import vm from "node:vm";
import { eventFacts } from "@/lib/claude-code/events";
import { matches, parseMatcher } from "@/lib/claude-code/matcher";

const LIMIT_MS = 250;
const MAX_REMEMBERED = 10_000;

const script = new vm.Script("regex.test(subject)");
const context = vm.createContext({});
const answers = new Map<string, boolean>();
const takenValues = new Map<string, readonly string[]>();
const tooSlow = new Set<string>();

/** Undefined where the time runs out. */
function attempt(regex: RegExp, subject: string): boolean | undefined {
  try {
    return script.runInContext(Object.assign(context, { regex, subject }), { timeout: LIMIT_MS }) === true;
  } catch {
    return undefined;
  }
}

function testInTime(regex: RegExp, subject: string): boolean {
  if (tooSlow.has(regex.source)) return false;
  const key = `${regex.source}\0${subject}`;
  // Twice, since a busy machine can stall a harmless regex once.
  const answer = answers.get(key) ?? attempt(regex, subject) ?? attempt(regex, subject);
  if (answers.size >= MAX_REMEMBERED) answers.clear();
  if (answer === undefined) tooSlow.add(regex.source);
  else answers.set(key, answer);
  return answer ?? false;
}

/** Whether a matcher takes this subject. A regex that runs past the time limit matches nothing from then on. */
export function matchesSubject(
  event: string,
  matcher: string | undefined,
  subject: string | undefined,
): boolean {
  return matches(event, matcher, subject, testInTime);
}

/** Those of an event's known values that a matcher takes. Kept, since the checks ask many times for each hook. */
export function valuesTaken(event: string, matcher: string): readonly string[] {
  const key = `${event}\0${matcher}`;
  const values =
    takenValues.get(key) ??
    eventFacts(event)?.matches?.values.filter((value) => matchesSubject(event, matcher, value)) ??
    [];
  if (takenValues.size >= MAX_REMEMBERED) takenValues.clear();
  takenValues.set(key, values);
  return values;
}

/** Whether `matchesSubject` has given up on this matcher. */
export function isTooSlow(event: string, matcher: string | undefined): boolean {
  const parsed = parseMatcher(event, matcher);
  return parsed.kind === "regex" && tooSlow.has(parsed.regex.source);
}
