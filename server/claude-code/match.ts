import { eventFacts } from "@/lib/claude-code/events";
import { matches, parseMatcher } from "@/lib/claude-code/matcher";
import { TimeBudget } from "@/server/time-limit";

const MAX_REMEMBERED = 10_000;
const MAX_UNTIMED_STEPS = 200_000;
/** A subject is also tried by its former names, which may be this long. */
const FORMER_NAME_LENGTH = 20;

const budget = new TimeBudget({ eachMs: 100, totalMs: 1000 });
const remembered = new Map<string, readonly string[]>();

/** An upper bound on the ways in which a regex can try a text. One that repeats a group has none. */
function worstSteps({ source }: RegExp, length: number): number {
  if (/\)[*+]|\{/.test(source)) return Infinity;
  const count = (sign: RegExp) => source.match(sign)?.length ?? 0;
  const branches = Math.min(2 ** count(/\|/g), (count(/\|/g) + 1) ** (count(/\(/g) + 1));
  return (length + 1) ** (count(/[*+]/g) + 1) * 2 ** count(/\?/g) * branches;
}

/** The subjects that a matcher takes. Undefined where there is not the time to tell. */
function taken(event: string, matcher: string | undefined, subjects: readonly string[]) {
  const work = () => subjects.filter((subject) => matches(event, matcher, subject));
  const parsed = parseMatcher(event, matcher);
  if (parsed.kind !== "regex") return work();

  // Plain regexes stay outside the budget, so that slow ones cost no other hook its verdict.
  const longest = Math.max(FORMER_NAME_LENGTH, ...subjects.map(({ length }) => length));
  const isPlain = worstSteps(parsed.regex, longest) <= MAX_UNTIMED_STEPS;
  return isPlain ? work() : budget.run(parsed.regex.source, work);
}

function remember(key: unknown[], work: () => readonly string[] | undefined) {
  const name = JSON.stringify(key);
  const answer = remembered.get(name) ?? work();
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  if (answer) remembered.set(name, answer);
  return answer;
}

/** Whether a matcher takes this subject. Undefined if it takes too long to test. */
export function matchesSubject(
  event: string,
  matcher: string | undefined,
  subject = "",
): boolean | undefined {
  const answer = remember([event, matcher, subject], () => taken(event, matcher, [subject]));
  return answer && answer.length > 0;
}

/** Those of an event's known values that a matcher takes. Undefined if it takes too long to test. */
export function valuesTaken(event: string, matcher: string): readonly string[] | undefined {
  return remember([event, matcher], () => taken(event, matcher, eventFacts(event)?.matches?.values ?? []));
}
