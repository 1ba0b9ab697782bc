import { eventFacts, type EventFacts } from "@/lib/claude-code/events";
import type { Problem } from "@/lib/problem";
import { code } from "@/server/wording";
import { commandFix, patchFix, type HookCheck, type Subject } from "./check";
import { linesOf, mentions, readsInput, type Line } from "./source";

// What a script means to do is read from its words, so these are all warnings.

const exitWith = (status: number) =>
  new RegExp(String.raw`(?:\b(?:exit|Exit|SystemExit)(?: +|\( *)|\bexitCode *= *)${status}\b(?![>.])`);
const EXIT_1 = exitWith(1);
const EXIT_2 = exitWith(2);
const MAY_EXIT_2 = /\breturn 2\b|\b(\w*(exit|block|code|status)\w*) *= *2\b/i;
const JSON_BLOCK =
  /decision\W{1,8}(block|deny|ask)\b|behavior\W{1,8}deny\b|\bpermissionDecision\b|\bcontinue\W{1,5}false/i;
const REFUSAL =
  /(?<!non-?|not |n't |never )\b(block(ed|ing)?|den(y|ied)|forbidden|not allowed|refus\w+|protected|reject\w*|prohibited)\b/i;
const OWN_TROUBLE =
  /\b(except|catch|rescue|usage|required?|missing|invalid|JSON|not (found|installed))\b|command -v|\bcd /i;
const TELLS_EVENTS_APART = /hook_event_name|hookEventName\W*[=!]=/;
const STOPS = ["Stop", "SubagentStop"];

/** How many lines before an exit tell why it is taken. */
const LEAD = 3;

interface Guard extends Subject {
  facts: EventFacts;
  lines: Line[];
  /** It can exit with 2, or print a decision. */
  blocks: boolean;
}

function exitsOf(lines: Line[], exit: RegExp) {
  return lines.flatMap((line, index) => {
    if (!exit.test(line.text)) return [];
    const lead = lines.slice(Math.max(line.place ? 1 : 0, index - LEAD), index + 1);
    return [{ ...line, refuses: mentions(lead, REFUSAL), isTrouble: mentions(lead, OWN_TROUBLE) }];
  });
}

const at = (line: Line | undefined) => line?.place && { place: line.place };

function exitsOne(guard: Guard): Problem[] {
  const { entry, facts, lines, blocks } = guard;
  const isGate = entry.event === "PreToolUse";
  if (!facts.exit2Blocks || entry.event.startsWith("Worktree") || entry.handler.onFailure === "block")
    return [];
  const exit = exitsOf(lines, EXIT_1).find(({ refuses, isTrouble }) =>
    blocks ? refuses && !isTrouble && !mentions(lines, JSON_BLOCK) : refuses || (isGate && !isTrouble),
  );
  if (!exit) return [];
  const ones = (guard.code.shell?.calls ?? []).flatMap(({ words: [program, status] }) =>
    program?.value === "exit" && status?.text === "1"
      ? [{ pos: status.pos, end: status.end, text: "2" }]
      : [],
  );
  const fix =
    !exit.place && ones.length > 0
      ? commandFix(guard, "Exit with 2", ones)
      : isGate
        ? patchFix(guard, "Block whenever it fails", { set: { onFailure: "block" } })
        : undefined;
  return [
    {
      code: "guard-exits-1",
      severity: "warning",
      summary: "It exits with 1, which blocks nothing",
      message: `Only exit code 2 blocks. After \`exit 1\` Claude Code notes an error and goes ahead. To block, write the reason to stderr and \`exit 2\`.`,
      ...at(exit),
      fix,
    },
  ];
}

function cannotBlock(guard: Guard): Problem[] {
  const { entry, facts, lines, install } = guard;
  if (facts.exit2Blocks || entry.handler.asyncRewake === true || mentions(lines, TELLS_EVENTS_APART))
    return [];
  const isAfterTool = entry.event.startsWith("PostToolUse");
  // After a tool, exit code 2 is the way to tell Claude of a fault.
  const attempt =
    exitsOf(lines, EXIT_2).find(({ refuses, isTrouble }) => refuses || (!isAfterTool && !isTrouble)) ??
    (isAfterTool ? lines.find(({ text }) => /permissionDecision\W{1,8}deny/.test(text)) : undefined);
  const script = guard.code.script?.path.split("/").at(-1) ?? entry.command;
  const isShared = () =>
    install.hooks.some((it) => eventFacts(it.event)?.exit2Blocks && it.command.includes(script));
  if (!attempt || isShared()) return [];
  const canMove = facts.takesIf && !mentions(lines, /tool_response/);
  return [
    {
      code: "guard-cannot-block",
      severity: "warning",
      summary: `${facts.canBlock ? "Exit code 2" : "It"} cannot block on ${code(entry.event)}`,
      message: `This hook tries to block, but on ${code(entry.event)} exit code 2 stops nothing. ${facts.exit2}${facts.takesIf ? " To stop a tool call, use `PreToolUse`." : ""}`,
      ...at(attempt),
      fix: canMove ? patchFix(guard, "Move to PreToolUse", { event: "PreToolUse" }) : undefined,
    },
  ];
}

function isAsync(guard: Guard): Problem[] {
  const {
    entry: { handler },
    facts,
    blocks,
    lines,
  } = guard;
  if (handler.async !== true || handler.asyncRewake === true || !facts.canBlock) return [];
  if (!(blocks || handler.onFailure === "block") || mentions(lines, TELLS_EVENTS_APART)) return [];
  return [
    {
      code: "guard-async",
      severity: "warning",
      summary: "An `async` hook cannot block",
      message:
        "This hook tries to block, but with `async` Claude Code goes ahead without waiting for its answer. Remove `async`.",
      fix: patchFix(guard, "Remove async", { remove: ["async"] }),
    },
  ];
}

function loops(guard: Guard): Problem[] {
  const { entry, lines } = guard;
  if (!STOPS.includes(entry.event) || entry.handler.async === true || mentions(lines, /stop_?hook_?active/i))
    return [];
  const block = lines.find(({ text }) => EXIT_2.test(text) || /decision\W{1,8}block\b/.test(text));
  if (!block) return [];
  const text = `grep -q '"stop_hook_active": *true' && exit 0; `;
  const isMechanical = guard.code.shell && !readsInput(lines);
  return [
    {
      code: "stop-loop",
      severity: "warning",
      summary: "It can keep Claude from stopping, again and again",
      message: `When this hook blocks, Claude goes on and then ${code(entry.event)} fires again. It never reads \`stop_hook_active\`, so it can loop until Claude Code gives up. Exit with 0 when that field of the input is true.`,
      ...at(block),
      fix: isMechanical ? commandFix(guard, "Block only once", [{ pos: 0, end: 0, text }]) : undefined,
    },
  ];
}

export const checkGuard: HookCheck = (subject) => {
  const facts = eventFacts(subject.entry.event);
  if (!facts) return [];
  const lines = linesOf(subject);
  const blocks = [EXIT_2, MAY_EXIT_2, JSON_BLOCK].some((pattern) => mentions(lines, pattern));
  return [exitsOne, cannotBlock, isAsync, loops].flatMap((check) =>
    check({ ...subject, facts, lines, blocks }),
  );
};
