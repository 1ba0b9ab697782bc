import { STEP_LABELS, VERDICTS, type Hook, type Step, type Tone } from "@/lib/hook";
import { isError, type Problem } from "@/lib/problem";
import type { Host } from "@/server/host";
import { counted } from "@/server/wording";
import { MARKS, placeText, printProblems, verdictText } from "./format";
import { paint, plain, print, printJson } from "./terminal";

const MAX_NAME_COLUMN = 40;

const widest = (texts: string[]) =>
  Math.min(MAX_NAME_COLUMN, Math.max(0, ...texts.map(({ length }) => length)));

/** A line for each hook. */
export function printHooks(host: Host, hooks: Hook[], verbose = false): void {
  const verdictWidth = widest(hooks.map(({ verdict }) => VERDICTS[verdict].label));
  const idWidth = widest(hooks.map(({ id }) => id));
  const sourceWidth = widest(hooks.map(({ source }) => source));

  for (const { verdict, id, name, source, reason, events, matcher, action, problems } of hooks) {
    const label = paint("strong", plain(id).padEnd(idWidth));
    // An id keeps only the Latin letters of a name.
    const lostName = name !== id && /[^\P{L}\p{Script=Latin}]/u.test(name) ? `${name}: ` : "";
    const origin = paint("off", plain(source).padEnd(sourceWidth));
    print([verdictText(verdict, verdictWidth), label, origin, plain(lostName + reason)].join("  "));
    if (!verbose) continue;
    print(`    events: ${plain(events.map((event) => event.name).join(", ")) || "none"}`);
    if (matcher) print(`    matcher: ${plain(matcher)}`);
    if (action) print(plain(`    ${action.type || "handler"}: ${action.text}`));
    printProblems(host, problems, "    ");
  }
}

export function tally(hooks: Hook[], noun = "hook"): string {
  const troubled = hooks.filter(({ needsAttention }) => needsAttention).length;
  const attention = troubled > 0 ? `, ${troubled} in need of attention (see \`hookscope info NAME\`)` : "";
  return `${counted(hooks.length, noun)}, ${hooks.filter(({ on }) => on).length} on${attention}.`;
}

function toneOf({ state, basis }: Step): Tone {
  if (state === "passed") return basis === "observed" ? "good" : "expected";
  return ({ warning: "warning", failed: "bad", off: "off", open: "off" } as const)[state];
}

export function printLadder(host: Host, { ladder, problems }: Pick<Hook, "ladder" | "problems">): void {
  for (const step of ladder) {
    const tone = toneOf(step);
    const basis = step.basis === "predicted" || step.basis === "inferred" ? step.basis : "";
    const aside = [basis, step.place && placeText(host, step.place)].filter(Boolean).join(", ");
    print(
      `${paint(tone, MARKS[tone])} ${STEP_LABELS[step.id].padEnd(13)}${plain(step.evidence)}${aside && paint("off", ` (${aside})`)}`,
    );
  }
  if (problems.length > 0) print();
  printProblems(host, problems);
}

interface Findings<Checked> {
  /** The hooks that are meant to run. */
  meant: Checked[];
  /** Those whose problems are worth printing. */
  noteworthy: Checked[];
  /** Those of no one hook. */
  problems: Problem[];
}

/** Prints what `check` found, as JSON if given the way to, and sets the exit code. */
export function printCheck<Checked extends Pick<Hook, "id" | "problems">>(
  host: Host,
  { meant, noteworthy, problems }: Findings<Checked>,
  asJson: ((hook: Checked) => unknown) | null,
): void {
  const failing = meant.filter((hook) => hook.problems.some(isError)).map(({ id }) => id);
  const ok = failing.length === 0 && !problems.some(isError);
  if (!ok) process.exitCode = 1;
  if (asJson) {
    printJson({ ok, meantToRun: meant.length, failing, hooks: noteworthy.map(asJson), problems });
    return;
  }

  for (const hook of noteworthy) {
    print(paint("strong", plain(hook.id)));
    printProblems(host, hook.problems, "  ");
    print();
  }
  printProblems(host, problems);
  if (problems.length > 0) print();

  const total = `${counted(meant.length, "hook")} meant to run`;
  if (failing.length > 0) print(paint("bad", `${failing.length} of ${total} cannot.`));
  else if (!ok) print(paint("bad", "The config asks for something that cannot run."));
  else if (meant.length > 0) print(paint("good", `${total}, and nothing found that stops one.`));
  else print("No hook is turned on.");
}
