import * as z from "zod";
import { hookTestRequest, SIDE_EFFECTS_BY_TYPE, type HookTestResult } from "@/lib/claude-code/test-run";
import { formatDuration } from "@/lib/event-text";
import { testInput } from "@/lib/test-run";
import type { TestOptions } from "@/server/cli/commands";
import { MARKS } from "@/server/cli/format";
import { interruption } from "@/server/cli/options";
import { linesOf, printSection } from "@/server/cli/sections";
import { storedInput } from "@/server/cli/stored-input";
import { paint, plain, print, printJson } from "@/server/cli/terminal";
import { refuse } from "@/server/errors";
import { readObject } from "@/server/workbench/payload";
import { openHistory } from "../history";
import type { Entry } from "../model";
import { findHook } from "../survey";
import { openTestBench, type HookBench } from "../test-run/bench";
import { lookAt } from "./look";

const TONES = {
  ok: "good",
  blocked: "warning",
  error: "bad",
  timeout: "bad",
  running: "expected",
  expected: "expected",
} as const;
const MATCHES = { yes: "This input matches", maybe: "This input may match", no: "This input does not match" };

/** A payload is what a hook reads, or a row as `hookscope events --json` prints it. */
async function payloadOf(file: string) {
  const value = await readObject(file, '{ "tool_input": { "command": "ls" } }');
  const { data, error } = testInput.shape.context.safeParse("context" in value ? value.context : value);
  return data ?? refuse(`The payload \`${file}\` is not a hook's input: ${z.prettifyError(error)}`);
}

/** A payload's fields replace those of the sample, the saved input or the replay. */
async function chooseInput(bench: HookBench, entry: Entry, options: TestOptions) {
  const payload = options.payload === undefined ? {} : await payloadOf(options.payload);
  const stored = await storedInput(bench, options);
  const named = typeof payload.hook_event_name === "string" ? payload.hook_event_name : undefined;
  const event = options.event ?? named ?? stored?.event ?? entry.event;
  const tool = typeof payload.tool_name === "string" ? payload.tool_name : undefined;
  const base = (stored ?? bench.sample(entry.id, event, tool)).input.context;
  return { event, input: { sessionKey: "", context: { ...base, ...payload, hook_event_name: event } } };
}

function printResult(result: HookTestResult): void {
  const { name, event, outcome, durationMs, exitCode, httpStatus, error, effect, output, match } = result;
  const about = [
    ...[plain(name), event],
    exitCode !== null && `exit ${exitCode}`,
    httpStatus !== null && `status ${httpStatus}`,
    durationMs !== null && formatDuration(durationMs),
  ];
  const tone = TONES[outcome];
  const word = outcome === "expected" ? "not run" : outcome;
  print(`${paint(tone, `${MARKS[tone]} ${word}`)} ${about.filter(Boolean).join(" · ")}`);
  if (error !== null) print(`  ${plain(linesOf(error)[0] ?? "")}`);

  const lines = (text: string | null | undefined) => (text ? linesOf(text) : []);
  printSection("What Claude Code would do", effect ? [effect.headline, ...effect.points] : []);
  printSection("Reason", lines(effect?.reason));
  printSection("Added to Claude's context", lines(effect?.context));
  printSection("Shown to you", lines(effect?.notice));
  printSection(result.type === "mcp_tool" ? "The tool's input" : "Prompt", lines(result.filledIn));
  printSection(
    "Output",
    output.chunks.flatMap(({ text }) => linesOf(text)),
    output.cut && "(cut short)",
  );
  printSection(MATCHES[match.runs], [match.reason]);
  printSection("Notes", result.notes);
}

export async function test(name: string, options: TestOptions): Promise<void> {
  const { host, dataDir, survey } = await lookAt(options);
  const { entry } = findHook(survey, name);
  const timeline = await openHistory(host, dataDir);
  try {
    const bench = openTestBench({ host, dataDir, timeline, survey: () => survey });
    const chosen = await chooseInput(bench, entry, options);
    const { data: request, error } = hookTestRequest.safeParse({
      id: entry.id,
      ...chosen,
      timeoutMs: options.timeout,
    });
    if (!request) refuse(z.prettifyError(error));
    if (options.save !== undefined) await bench.inputs.save({ name: options.save, ...chosen });

    const warning = SIDE_EFFECTS_BY_TYPE[entry.type];
    if (warning) console.error(warning);
    const result = await bench.run(request, interruption());
    if (options.json) printJson(result);
    else printResult(result);
    if (result.outcome === "error" || result.outcome === "timeout") process.exitCode = 1;
  } finally {
    await timeline.close();
  }
}
