import { writeFile } from "node:fs/promises";
import path from "node:path";
import { COMMON_INPUT, defaultTimeout, type EventFacts } from "@/lib/claude-code/events";
import { HANDLER_TYPES, isHandlerType, type HandlerType } from "@/lib/claude-code/handlers";
import type { Effect, HookTestResult } from "@/lib/claude-code/test-run";
import { formatDuration } from "@/lib/event-text";
import { MASK } from "@/lib/settings";
import { refuse } from "@/server/errors";
import type { Mask } from "@/server/mask";
import { code, codeList } from "@/server/wording";
import { mapFields, shorten } from "@/server/workbench/json-text";
import { withScratchDir } from "@/server/workbench/workspace";
import type { Entry, Install } from "../model";
import type { SurveyedHook } from "../survey";
import { judgeFilters, startFault, whyIdle } from "../would-run";
import { runCommand, type Job } from "./command";
import { readAnswer } from "./effect";
import { fillPrompt, fillToolInput } from "./fill-in";
import { runHttp } from "./http";
import type { Fields } from "./sample-tools";
import { SAMPLE_PROMPT, SAMPLE_REPLY, withFirst } from "./samples";

const MAX_TEXT_LENGTH = 4000;
const MAX_FILLED_LENGTH = 64 * 1024;

export type Finding = Omit<HookTestResult, "rowId">;
type Ending = Omit<Finding, "hook" | "name" | "event" | "type" | "match">;

interface Trial {
  event: EventFacts;
  input: Fields;
  timeoutMs: number;
  signal?: AbortSignal;
}

const SAMPLE_TRANSCRIPT = [
  { type: "user", message: { role: "user", content: SAMPLE_PROMPT } },
  { type: "assistant", message: { role: "assistant", content: [{ type: "text", text: SAMPLE_REPLY }] } },
];

/** The common fields come first, as in Claude Code: a script that searches the raw text may rely on that. */
async function withTranscript(input: Fields, event: string, dir: string): Promise<Fields> {
  const file = path.join(dir, "transcript.jsonl");
  await writeFile(file, SAMPLE_TRANSCRIPT.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const own = event === "SubagentStop" && { agent_transcript_path: file };
  return withFirst(COMMON_INPUT, { transcript_path: file, ...own, ...input });
}

function preview(entry: Entry, input: Fields, mask: Mask): Ending {
  const isTool = entry.type === "mcp_tool";
  const filled = isTool
    ? JSON.stringify(mapFields(fillToolInput(entry, input), mask), null, 2)
    : mask(fillPrompt(entry.command, mapFields(input, mask)));
  const note = isTool
    ? `Claude Code calls ${code(entry.command)} with this. A test run calls no MCP server.`
    : 'Claude Code sends this to a model, and an answer of `"ok": false` counts as a block. A test run calls no model.';
  return {
    ...{ outcome: "expected", durationMs: null, messages: [], error: null, exitCode: null, httpStatus: null },
    output: { chunks: [], cut: false },
    effect: null,
    filledIn: shorten(filled, MAX_FILLED_LENGTH),
    notes: [mask(note)],
  };
}

/** How long Claude Code waits for it. */
function patienceMs({ handler }: Entry, event: string, type: HandlerType): number {
  if (handler.async === true) return Infinity;
  const { timeout } = handler;
  return 1000 * (typeof timeout === "number" && timeout > 0 ? timeout : defaultTimeout(event, type));
}

function shownEffect({ kind, headline, points, ...texts }: Effect, show: Mask): Effect {
  const { reason, context, notice } = texts;
  return {
    ...{ kind, headline, points: points.map(show) },
    reason: reason && show(reason),
    context: context && show(context),
    notice: notice && show(notice),
  };
}

async function execute(
  job: Omit<Job, "limitMs">,
  type: HandlerType,
  { event, timeoutMs }: Trial,
): Promise<Ending> {
  const { entry, install } = job;
  const patience = patienceMs(entry, event.name, type);
  const limitMs = Math.min(patience, timeoutMs);
  const execution = await (type === "http" ? runHttp : runCommand)({ ...job, limitMs });
  const { answer, secrets = [] } = execution;
  const mask: Mask = (text) => install.mask(secrets.reduce((rest, it) => rest.replaceAll(it, MASK), text));
  const show: Mask = (text) => shorten(mask(text), MAX_TEXT_LENGTH);

  const { outcome, error, effect } = readAnswer(event, entry.handler, answer);
  const wouldWait = outcome === "timeout" && limitMs < patience;
  const waiting =
    patience === Infinity ? "lets it run on" : `would wait for up to ${formatDuration(patience)}`;
  return {
    outcome,
    durationMs: Math.round(execution.durationMs * 10) / 10,
    messages: [effect.notice, effect.context].flatMap((text) => (text ? show(text) : [])),
    error: outcome === "timeout" ? `It did not finish in ${formatDuration(limitMs)}.` : error && show(error),
    exitCode: answer.exitCode,
    httpStatus: execution.httpStatus ?? null,
    output: execution.output.shown(mask),
    // Where the test run stopped it and Claude Code would not have, its answer is not known.
    effect: wouldWait || execution.wasCutOff ? null : shownEffect(effect, show),
    filledIn: null,
    notes: [
      ...(wouldWait ? [`That limit is the test run's. Claude Code ${waiting}.`] : []),
      ...execution.notes,
    ].map(mask),
  };
}

/** Runs one hook whatever its matcher and verdict say, and masks all that comes of it. */
export async function runHook(hook: SurveyedHook, install: Install, trial: Trial): Promise<Finding> {
  const { entry } = hook;
  const { type } = entry;
  const { mask } = install;
  const event = trial.event.name;
  if (!isHandlerType(type))
    refuse(`This hook cannot be run: its \`type\` is none of ${codeList(HANDLER_TYPES)}.`);
  if (!entry.command.trim()) refuse("This hook cannot be run: it does not say what to do.");

  const ending = await withScratchDir(async (scratchDir) => {
    const input = await withTranscript(trial.input, event, scratchDir);
    if (type !== "command" && type !== "http") return preview(entry, input, mask);
    return execute({ install, entry, event, input, scratchDir, signal: trial.signal }, type, trial);
  });
  const match =
    entry.event === event
      ? judgeFilters(entry, trial.input, install)
      : { runs: "no" as const, reason: `It listens to ${code(entry.event)}, and not to ${code(event)}.` };
  const idle = whyIdle(hook);
  const fault = startFault(hook);
  const standing = fault?.message ?? (idle && `Claude Code does not run this hook now. ${idle}`);
  // A shell that cannot read its script exits with 2 as well. That blocks, but it is no guard at work.
  const isBroken =
    ending.outcome === "blocked" && ["script-missing", "shell-syntax"].includes(fault?.code ?? "");
  return {
    ...{ hook: entry.id, name: entry.name, event, type },
    ...ending,
    ...(fault && isBroken && { outcome: "error", error: `${fault.summary}.` }),
    match: { ...match, reason: mask(match.reason) },
    notes: [...(standing ? [standing] : []), ...ending.notes],
  };
}
