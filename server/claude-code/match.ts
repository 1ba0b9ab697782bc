import vm from "node:vm";
import { matches, parseMatcher } from "@/lib/claude-code/matcher";
import { errnoOf } from "@/server/errors";

const LIMIT_MS = 250;
const MAX_REMEMBERED = 10_000;

const script = new vm.Script("regex.test(subject)");
const context = vm.createContext({});
const answers = new Map<string, boolean>();
const tooSlow = new Set<string>();

function testInTime(regex: RegExp, subject: string): boolean {
  const key = `${regex.source}\0${subject}`;
  const known = answers.get(key);
  if (known !== undefined || tooSlow.has(regex.source)) return known ?? false;
  if (answers.size >= MAX_REMEMBERED) answers.clear();
  try {
    const answer =
      script.runInContext(Object.assign(context, { regex, subject }), { timeout: LIMIT_MS }) === true;
    answers.set(key, answer);
    return answer;
  } catch (error) {
    if (errnoOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    tooSlow.add(regex.source);
    return false;
  }
}

/** Whether a matcher takes this subject. A regex that runs past the time limit matches nothing from then on. */
export function matchesSubject(
  event: string,
  matcher: string | undefined,
  subject: string | undefined,
): boolean {
  return matches(event, matcher, subject, testInTime);
}

/** Whether `matchesSubject` has given up on this matcher. */
export function isTooSlow(event: string, matcher: string | undefined): boolean {
  const parsed = parseMatcher(event, matcher);
  return parsed.kind === "regex" && tooSlow.has(parsed.regex.source);
}
