import * as z from "zod";
import { familyOf } from "@/lib/event-filter";
import { SIDE_EFFECTS, testRequest, type TestInput, type TestRequest } from "@/lib/test-run";
import type { TestOptions } from "@/server/cli/commands";
import { interruption } from "@/server/cli/options";
import { storedInput } from "@/server/cli/stored-input";
import { printJson } from "@/server/cli/terminal";
import { refuse } from "@/server/errors";
import { codeList } from "@/server/wording";
import { readPayload } from "@/server/workbench/payload";
import type { TestBench } from "@/server/workbench/test-bench";
import { EVENTS } from "../events";
import { openHistory } from "../history";
import { findHook, type SurveyedHook } from "../survey";
import { openTestBench } from "../test-run/bench";
import { lookAt } from "./look";
import { setUp } from "./setup";
import { printResult } from "./test-result";

type Options = TestOptions & { workspace?: TestRequest["workspace"] };

/** The event that the hook listens to, if there is just one. */
function soleEvent({ folder: { name, manifest } }: SurveyedHook): string {
  const events = EVENTS.filter(
    (it) => manifest.events.includes(it) || manifest.events.includes(familyOf(it)),
  );
  if (events.length === 1 && events[0]) return events[0];
  const listened = events.length > 0 ? codeList(events) : "no event that OpenClaw emits";
  return refuse(`Choose an event with --event. \`${name}\` listens to ${listened}.`);
}

/** A payload's fields replace those of the sample, the saved input or the replay. */
async function chooseInput(bench: TestBench, hook: SurveyedHook, options: Options) {
  const payload = options.payload === undefined ? {} : await readPayload(options.payload);
  const stored = await storedInput(bench, options);
  const event = options.event ?? payload.event ?? stored?.event ?? soleEvent(hook);
  const base = (stored ?? bench.sample(event)).input;
  const { sessionKey = base.sessionKey } = payload;
  // `agent:bootstrap` has the key in its context too.
  const repeated = payload.sessionKey !== undefined && "sessionKey" in base.context && { sessionKey };
  const input: TestInput = { sessionKey, context: { ...base.context, ...repeated, ...payload.context } };
  return { event, input };
}

export async function test(name: string, options: Options) {
  const setup = await setUp(options);
  const { survey } = await lookAt(setup, options.agent);
  const hook = findHook(survey, name);
  const timeline = await openHistory(setup.host, setup.dataDir);
  try {
    const bench = openTestBench({ ...setup, timeline, survey: () => survey });
    const { event, input } = await chooseInput(bench, hook, options);
    const { workspace = "scratch", timeout: timeoutMs } = options;
    const { data: request, error } = testRequest.safeParse({
      id: hook.id,
      event,
      input,
      workspace,
      timeoutMs,
    });
    if (!request) refuse(z.prettifyError(error));
    if (options.save !== undefined) await bench.inputs.save({ name: options.save, event, input });

    console.error(SIDE_EFFECTS);
    const result = await bench.run(request, interruption());
    if (options.json) printJson(result);
    else printResult(setup.host, result);
    if (result.outcome !== "ok") process.exitCode = 1;
  } finally {
    await timeline.close();
  }
}
