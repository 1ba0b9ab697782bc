import { eventFacts } from "@/lib/claude-code/events";
import { textField } from "@/lib/claude-code/handlers";
import { parseMatcher, subjectOf } from "@/lib/claude-code/matcher";
import type { Candidate, Judgement } from "@/lib/claude-code/tester";
import { isError, type Problem } from "@/lib/problem";
import { userHome } from "@/server/host";
import { code } from "@/server/wording";
import { twinsOf } from "./checks/duplicates";
import { isOn } from "./checks/switches";
import { judgeCondition, type HookInput } from "./condition/condition";
import { matchesSubject } from "./match";
import type { Entry, Install } from "./model";
import type { Survey, SurveyedHook } from "./survey";

export type { HookInput };

function judgeMatcher({ event, matcher = "" }: Entry, input: HookInput): Judgement {
  const label = eventFacts(event)?.matches?.label;
  if (!label || parseMatcher(event, matcher).kind === "all")
    return { runs: "yes", reason: label ? `It matches every ${label}.` : "It runs on every such event." };
  const its = `Its matcher ${code(matcher)}`;
  const subject = subjectOf(event, input);
  if (!subject) return { runs: "maybe", reason: `${its} needs the ${label}, which is not known.` };
  const isTaken = matchesSubject(event, matcher, subject);
  if (isTaken === undefined) return { runs: "maybe", reason: `${its} takes too long to test.` };
  return isTaken
    ? { runs: "yes", reason: `${its} matches ${code(subject)}.` }
    : { runs: "no", reason: `${its} does not match ${code(subject)}.` };
}

/** The matcher and `if` alone, whether or not the hook is loaded. The reason is unmasked. */
export function judgeFilters(entry: Entry, input: HookInput, { project, host }: Install): Judgement {
  const matched = judgeMatcher(entry, input);
  const rule = textField(entry.handler, "if");
  if (matched.runs === "no" || !rule) return matched;
  const condition = judgeCondition(rule, entry.event, input, { project, home: userHome(host) });
  if (condition.runs !== "yes") return condition;
  return { ...matched, reason: `${matched.reason} ${condition.reason}` };
}

const isInCommand = ({ step, code }: Problem) => step === "requirements" && code !== "type-not-allowed";

/** Where all that is wrong is in its command or script, Claude Code still starts it, and that can block. */
export function startFault({ entry, problems }: SurveyedHook): Problem | undefined {
  const errors = problems.filter(isError);
  return isOn(entry) && errors.every(isInCommand) ? errors[0] : undefined;
}

/** Why it does its job for no input at all, or null if it is ready to. */
export function whyIdle({ entry, willLoad, problems }: SurveyedHook): string | null {
  if (willLoad) return null;
  if (entry.parked) return "It is switched off.";
  return (problems.find(isError) ?? problems[0])?.message ?? "Claude Code does not load it.";
}

function judge(hook: SurveyedHook, input: HookInput, install: Install): Judgement {
  const idle = whyIdle(hook);
  const fault = startFault(hook);
  if (idle !== null && !fault) return { runs: "no", reason: idle };
  const filtered = judgeFilters(hook.entry, input, install);
  if (fault && filtered.runs !== "no") return { ...filtered, reason: `${filtered.reason} ${fault.message}` };
  const { owner } = hook.entry;
  if (filtered.runs === "no" || !owner) return filtered;
  const when =
    owner.kind === "agent"
      ? `while the subagent ${code(owner.name)} runs`
      : `once the ${owner.kind} ${code(owner.name)} has been used in the session`;
  return { runs: "maybe", reason: `It runs only ${when}.` };
}

/** Every hook on the event, in the survey's order, with whether it would run for this input and why. */
export function wouldRun({ hooks, install }: Survey, event: string, input: HookInput): Candidate[] {
  const judged = new Map(
    hooks
      .filter(({ entry }) => entry.event === event)
      .map((hook) => [hook.entry, judge(hook, input, install)]),
  );
  const twins = twinsOf(install);
  const order = [...judged.keys()];
  return [...judged].map(([entry, own], index) => {
    // Of equal handlers that match, the last one's options count.
    const standIn = twins(entry).findLast(
      (twin) => order.indexOf(twin) > index && judged.get(twin)?.runs === "yes",
    );
    const { runs, reason }: Judgement =
      standIn && own.runs !== "no"
        ? { runs: "no", reason: `Equal handlers run once, and the copy in ${code(standIn.file)} counts.` }
        : own;
    return { id: entry.id, name: entry.name, runs, reason: install.mask(reason) };
  });
}
