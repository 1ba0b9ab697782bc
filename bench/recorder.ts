// What the recorder adds to a hook's run. Exits 1 if that is over the budget. Bundle it, as docs/recorder.md
// shows: tsx names each closure as it is made, which the shipped plugin does not.
import { cpus } from "node:os";
import { HookHost } from "../e2e/support/hook-host";
import type { HookEvent } from "../recorder/openclaw/internals";

const BUDGET_US = 50;
/** Few enough that the spool does not rotate. */
const EVENTS = 5000;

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

const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? NaN;

async function microseconds(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) * 1000;
}

async function measure(event: keyof typeof CONTEXTS, handlers: number) {
  const hooks = Array.from({ length: handlers }, (_, index) => ({
    name: `hook-${index}`,
    events: [event],
    handler: async ({ messages }: HookEvent) => void (index === 0 && (messages as string[]).push("Noted.")),
  }));
  const [bare, recorded] = [new HookHost(hooks), new HookHost(hooks)];
  const recorder = recorded.record({ config });
  const fire = (host: HookHost) => microseconds(() => host.fire(event, CONTEXTS[event]));

  const added: number[] = [];
  const writing: number[] = [];
  for (let count = 0; count < EVENTS; count++) {
    added.push((await fire(recorded)) - (await fire(bare)));
    writing.push(await microseconds(() => recorder.flush()));
  }

  const written = recorded.records().filter((it) => it.type === "event" && it.runs?.length === handlers);
  if (written.length !== EVENTS) throw new Error("Not every run was recorded.");
  recorded.removeRecorder();
  return {
    event,
    handlers,
    "added per handler": Math.round(quantile(added, 0.5) / handlers),
    "its p95": Math.round(quantile(added, 0.95) / handlers),
    "writing the event": Math.round(quantile(writing, 0.5)),
  };
}

const rows = [];
for (const event of ["message:received", "agent:bootstrap"] as const) {
  for (const handlers of [1, 5]) rows.push(await measure(event, handlers));
}
console.log(`Node ${process.versions.node}, ${cpus()[0]?.model}. Medians, in µs.`);
console.table(rows);
if (rows.some((row) => row["added per handler"] > BUDGET_US)) process.exitCode = 1;
