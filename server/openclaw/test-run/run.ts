import type { Json } from "@/lib/settings";
import type { TestInput, TestRequest, TestResult } from "@/lib/test-run";
import { isInside } from "@/server/files";
import type { Mask } from "@/server/mask";
import { codeList, counted } from "@/server/wording";
import { mapFields, shorten } from "@/server/workbench/json-text";
import { watchWorkspace, withScratchDir } from "@/server/workbench/workspace";
import { repliesOf } from "../event-map";
import { listensTo } from "../events";
import type { Survey } from "../survey";
import type { Effects, Job } from "./child/protocol";
import { ownStack, placeError } from "./error-place";
import { execute, type Execution } from "./execute";
import { judge } from "./judge";
import { askGatewayProcess, findRuntime, type GatewayProcess } from "./runtime";
import { factsFor } from "./samples";
import { findSubject, type Subject } from "./subject";
import { contextFor, environmentOf, maskOf } from "./surroundings";

const MAX_TEXT_LENGTH = 4000;
const MAX_VALUE_LENGTH = 300;
const MAX_LISTED = 100;

export type Finding = Omit<TestResult, "rowId">;

function shownEffects(effects: Effects | undefined, mask: Mask) {
  const texts = (list: string[]) => list.slice(0, MAX_LISTED).map((it) => shorten(mask(it), MAX_TEXT_LENGTH));
  const value = (json: Json | undefined) =>
    json === undefined
      ? undefined
      : shorten(JSON.stringify(mapFields({ json }, mask).json), MAX_VALUE_LENGTH);
  const { messages = [], changes = [], files } = effects ?? {};
  return {
    messages: texts(messages),
    files: files && {
      added: texts(files.added),
      removed: texts(files.removed),
      malformed: texts(files.malformed),
    },
    contextChanges: changes.map(({ path, change, before, after }) => ({
      path: shorten(mask(path), MAX_VALUE_LENGTH),
      change,
      before: value(before),
      after: value(after),
    })),
  };
}

function notesOnHook({ events, isEligible }: Subject, event: string) {
  const listened = events.length > 0 ? `It listens to ${codeList(events)}.` : "It names no event.";
  return [
    !listensTo(events, event) && `The gateway would not call this hook for \`${event}\`. ${listened}`,
    !isEligible && "The gateway would not load this hook, since its requirements are not met.",
  ];
}

function notesOnRun(
  { reports: { started, ended } }: Execution,
  subject: Subject,
  gateway: GatewayProcess | null,
) {
  const late = ended?.effects?.lateReplies;
  return [
    late && `The handler pushed ${counted(late, "message")} after it had returned, which is too late.`,
    started &&
      gateway &&
      started.version !== gateway.nodeVersion &&
      `The gateway runs on Node ${gateway.nodeVersion}, which was not found here. This ran on ${started.version}.`,
    started?.stripsTypes === false &&
      subject.file.endsWith(".ts") &&
      `Node ${started.version} cannot run TypeScript, so Hookscope removed the types as the gateway's Node does. Newer features of Node are missing.`,
  ];
}

/** Runs one handler for one event, and masks all that comes of it. */
export async function runHandler(
  survey: Survey,
  request: TestRequest & { input: TestInput; time: number },
  signal?: AbortSignal,
): Promise<Finding> {
  const { install } = survey;
  const { event, time, input, workspace: kind, timeoutMs: limitMs } = request;
  const facts = factsFor(event);
  const subject = findSubject(survey, request);
  const gateway = await askGatewayProcess(survey);
  const runtime = await findRuntime(install, gateway);
  const mask = maskOf(install);

  return withScratchDir(async (scratchDir) => {
    const workspace = { kind, path: kind === "scratch" ? scratchDir : survey.workspace };
    const context = contextFor(install, event, input, workspace);
    const { url, exportName, draft } = subject;
    const job: Job = { url, exportName, draft, event, time, sessionKey: input.sessionKey, context, limitMs };

    const written = await watchWorkspace(workspace, mask);
    const execution = await execute(job, { runtime, env: environmentOf(install), scratchDir, signal });
    const { reports, durationMs, output } = execution;
    const { outcome, error, stack, note } = judge(execution, job);
    const ending = {
      outcome,
      stage: reports.called ? ("handler" as const) : ("import" as const),
      stack: stack && shorten(mask(ownStack(stack)), MAX_TEXT_LENGTH),
    };
    const { workspaceDir } = context;
    const strays = typeof workspaceDir === "string" && !isInside(workspace.path, workspaceDir);
    const notes = [
      note,
      ...notesOnHook(subject, event),
      ...notesOnRun(execution, subject, gateway),
      strays && "The input names a `workspaceDir` of its own. Files written there are not listed.",
    ];
    return {
      hook: subject.name,
      event,
      ...ending,
      durationMs: durationMs && Math.round(durationMs * 1000) / 1000,
      error: error && shorten(mask(error), MAX_TEXT_LENGTH),
      ...placeError(subject, { ...ending, stack }),
      draft: subject.isDraft,
      ...shownEffects(reports.ended?.effects, mask),
      replies: repliesOf({ event, context }) ?? facts.replies,
      output: output.shown(mask),
      workspace: await written(),
      node: { path: runtime.path, version: reports.started?.version ?? "unknown", source: runtime.source },
      notes: notes.filter((it) => typeof it === "string").map(mask),
    };
  });
}
