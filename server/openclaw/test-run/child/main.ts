// Runs one handler, in a process of its own and on whichever Node the console chose.
import { once } from "node:events";
import module from "node:module";
import { json } from "node:stream/consumers";
import { watchEffects } from "@/recorder/openclaw/effects";
import { describeThrown } from "@/recorder/openclaw/thrown";
import { report, reportOutput, watchProcesses } from "./channel";
import { watchContext } from "./context-changes";
import { draftAt, type LoaderData } from "./loader";
import type { Effects, Job, Verdict } from "./protocol";

/** How long work that a handler did not wait for may go on. Processes get the whole time limit. */
const BACKGROUND_MS = 2000;
const MAX_MESSAGES = 100;
const MAX_TEXT = 20_000;

const job = (await json(process.stdin)) as Job;
const exit = process.exit.bind(process);
const processes = watchProcesses();
let readEffects: (() => Effects) | undefined;
let repliesAtReturn: string[] | undefined;
let hasEnded = false;

function end(verdict: Verdict): void {
  if (hasEnded) return;
  hasEnded = true;
  let effects: Effects | undefined;
  try {
    effects = readEffects?.();
  } catch {
    // The handler left something in the event that throws when it is looked at.
  }
  report({ type: "ended", verdict, effects });
  if (verdict.is !== "exited") exit(0);
}

function endThrown(is: "threw" | "uncaught", thrown: unknown): void {
  const { error, stack } = describeThrown(thrown);
  end({ is, error: error.slice(0, MAX_TEXT), stack: stack?.slice(0, 2 * MAX_TEXT) });
}

/** Node 22.15 and later. */
interface SyncHooks {
  registerHooks?: (hooks: {
    load: (url: string, context: object, next: (url: string, context: object) => object) => object;
  }) => void;
}

function hookLoader(stripsTypes: boolean): void {
  const { registerHooks } = module as SyncHooks;
  if (stripsTypes && job.draft === undefined) return;
  if (stripsTypes && registerHooks) {
    registerHooks({
      load(url, context, next) {
        const source = draftAt(url, job);
        return source === undefined ? next(url, context) : { ...next(url, { ...context, source }), source };
      },
    });
    return;
  }
  const data: LoaderData = { url: job.url, draft: job.draft, stripsTypes };
  module.register(new URL("loader.js", import.meta.url), { data });
}

async function call(handler: (event: object) => unknown): Promise<void> {
  const [type = "", ...action] = job.event.split(":");
  const { sessionKey, context } = job;
  const timestamp = new Date(job.time);
  const event = { type, action: action.join(":"), sessionKey, context, timestamp, messages: [] };
  const effects = watchEffects(event, job.event === "agent:bootstrap");
  const changes = watchContext(event);
  readEffects = () => {
    const { messages = [], files } = effects();
    const inTime = repliesAtReturn ?? messages;
    return {
      messages: inTime.slice(0, MAX_MESSAGES).map((text) => text.slice(0, MAX_TEXT)),
      lateReplies: Math.max(0, messages.length - inTime.length),
      files,
      changes: changes(),
    };
  };

  report({ type: "called" });
  const began = performance.now();
  try {
    await handler(event);
  } finally {
    report({ type: "settled", durationMs: performance.now() - began });
  }
  repliesAtReturn = effects().messages ?? [];
}

async function run(): Promise<void> {
  // It also keeps the process alive for a promise that nothing will settle, as the gateway's would be.
  const limit = setTimeout(() => {
    if (!repliesAtReturn) end({ is: "overdue" });
    else end(processes.size > 0 ? { is: "left-processes" } : { is: "returned", leftWork: true });
  }, job.limitMs);

  const exports = (await import(job.url)) as Record<string, unknown>;
  const handler = exports[job.exportName.trim() || "default"];
  if (typeof handler !== "function") {
    end({ is: "no-function", exports: Object.keys(exports) });
    return;
  }
  await call(handler as (event: object) => unknown);

  limit.unref();
  setInterval(() => {
    if (processes.size === 0) end({ is: "returned", leftWork: true });
  }, BACKGROUND_MS).unref();
  await once(process, "beforeExit");
  end({ is: "returned", leftWork: false });
}

const stripsTypes = Boolean(Reflect.get(process.features, "typescript"));
hookLoader(stripsTypes);
reportOutput();
process.on("uncaughtException", (thrown) => endThrown("uncaught", thrown));
process.on("unhandledRejection", (thrown) => endThrown("uncaught", thrown));
process.on("exit", (code) => end({ is: "exited", code, stack: new Error("process.exit").stack }));
report({ type: "started", version: process.version, stripsTypes });
run().catch((thrown: unknown) => endThrown("threw", thrown));
