// The process that suites/recorder.ts bundles and runs. It takes a number of events, and prints figures as JSON.
import { HookHost } from "../e2e/support/hook-host";
import { TypedHost } from "../e2e/support/typed-host";
import type { HookEvent } from "../recorder/openclaw/internals";
import { type Figure, median, p95, timed } from "./figure";

const BUDGET_US = 50;
const EVENTS = Number(process.argv[2]);

const secrets = Array.from({ length: 20 }, (_, index) => [`KEY_${index}`, `sk-${index}-0123456789abcdef`]);
const config = { env: Object.fromEntries(secrets) };
const file = (name: string) => ({ name, path: `/work/${name}`, content: "x".repeat(4000), missing: false });
const CONTEXTS = {
  "message:received": {
    from: "telegram:42",
    content: "What is on my calendar tomorrow? ".repeat(8),
    channelId: "telegram",
    conversationId: "42",
    messageId: "1007",
    metadata: { to: "telegram:1", provider: "telegram", senderId: "42", senderName: "Op" },
  },
  "agent:bootstrap": {
    workspaceDir: "/work",
    bootstrapFiles: ["AGENTS", "SOUL", "TOOLS", "IDENTITY", "USER", "MEMORY"].map((it) => file(`${it}.md`)),
    cfg: config,
    sessionId: "0b7e6a52-6f0e-4c6b-8d53-0d7f0f3c9a11",
    agentId: "main",
  },
};

const microseconds = async (work: () => unknown) => 1000 * (await timed(work));

/** `fire` is given a host with the recorder and one without, in turn. */
async function measure<Host extends HookHost>(
  { event, handlers, type }: { event: string; handlers: number; type: "event" | "typed" },
  createHost: () => Host,
  fire: (host: Host) => unknown,
): Promise<Figure[]> {
  const [bare, recorded] = [createHost(), createHost()];
  const recorder = recorded.record({ config, traceTyped: type === "typed" });

  const added: number[] = [];
  const writing: number[] = [];
  for (let count = 0; count < EVENTS; count++) {
    added.push((await microseconds(() => fire(recorded))) - (await microseconds(() => fire(bare))));
    writing.push(await microseconds(() => recorder.flush()));
  }

  const written = recorded.records(type).filter((it) => "number" in it && it.runs?.length === handlers);
  if (written.length !== EVENTS) throw new Error("Not every run was recorded.");
  recorded.removeRecorder();

  const name = `\`${event}\`, ${handlers === 1 ? "1 handler" : `${handlers} handlers`}`;
  const mark = { atMost: BUDGET_US };
  return [
    { work: `${name}: added to each`, value: median(added) / handlers, unit: "µs", mark },
    { work: `${name}: added to each, p95`, value: p95(added) / handlers, unit: "µs" },
    { work: `${name}: writing the event afterwards`, value: median(writing), unit: "µs" },
  ];
}

function measureEvent(event: keyof typeof CONTEXTS, handlers: number) {
  const hooks = Array.from({ length: handlers }, (_, index) => ({
    name: `hook-${index}`,
    events: [event],
    handler: async ({ messages }: HookEvent) => void (index === 0 && (messages as string[]).push("Noted.")),
  }));
  const createHost = () => new HookHost(hooks);
  return measure({ event, handlers, type: "event" }, createHost, (host) => host.fire(event, CONTEXTS[event]));
}

const TURN = { agentId: "main", sessionKey: "agent:main:main", runId: "0b7e6a52" };
const CALL = { toolName: "exec", toolCallId: "call_1", params: { command: "git status", timeout: 30 } };
const RESULT = { role: "toolResult", toolName: "exec", content: [{ type: "text", text: "x".repeat(4000) }] };
/** The first handler gives `answer`, which changes a field. */
const TYPED = {
  before_tool_call: {
    answer: Promise.resolve({ params: { ...CALL.params, timeout: 10 } }),
    fire: ({ runner }: TypedHost) => runner.runBeforeToolCall(CALL, TURN),
  },
  tool_result_persist: {
    answer: { message: { ...RESULT, content: [{ type: "text", text: "x".repeat(400) }] } },
    fire: ({ runner }: TypedHost) => runner.runToolResultPersist({ toolName: "exec", message: RESULT }, TURN),
  },
};

function measureTyped(event: keyof typeof TYPED, handlers: number) {
  const { answer, fire } = TYPED[event];
  const hooks = Array.from({ length: 20 }, (_, index) => ({
    pluginId: `plugin-${index}`,
    hookName: index < handlers ? event : "agent_end",
    handler: () => (index === 0 ? answer : undefined),
  }));
  return measure({ event, handlers, type: "typed" }, () => new TypedHost(hooks), fire);
}

const figures: Figure[] = [];
for (const event of ["message:received", "agent:bootstrap"] as const) {
  for (const handlers of [1, 5]) figures.push(...(await measureEvent(event, handlers)));
}
for (const event of ["before_tool_call", "tool_result_persist"] as const) {
  for (const handlers of [1, 5]) figures.push(...(await measureTyped(event, handlers)));
}
console.log(JSON.stringify(figures));
