// What the recorder adds to a hook's run: `npx tsx bench/recorder.ts`. Exits 1 if that is over the budget.
import { cpus } from "node:os";
import { HookHost } from "../e2e/support/hook-host";
import type { HookEvent } from "../recorder/openclaw/internals";

const BUDGET_US = 50;
const ROUNDS = 40;
const EVENTS_PER_ROUND = 250;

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

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;

async function microsecondsEach(work: () => unknown): Promise<number> {
  const began = performance.now();
  await work();
  return ((performance.now() - began) * 1000) / EVENTS_PER_ROUND;
}

async function measure(event: keyof typeof CONTEXTS, handlers: number) {
  const hooks = Array.from({ length: handlers }, (_, index) => ({
    name: `hook-${index}`,
    events: [event],
    handler: async ({ messages }: HookEvent) => void (index === 0 && (messages as string[]).push("Noted.")),
  }));
  const [bare, recorded] = [new HookHost(hooks), new HookHost(hooks)];
  const recorder = recorded.record({ config });
  const fireAll = (host: HookHost) => async () => {
    for (let count = 0; count < EVENTS_PER_ROUND; count++) await host.fire(event, CONTEXTS[event]);
  };

  const [added, writing]: number[][] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    added.push((await microsecondsEach(fireAll(recorded))) - (await microsecondsEach(fireAll(bare))));
    writing.push(await microsecondsEach(() => recorder.flush()));
  }
  const alone: number[] = [];
  for (let count = 0; count < EVENTS_PER_ROUND; count++) {
    await recorded.fire(event, CONTEXTS[event]);
    alone.push((await microsecondsEach(() => recorder.flush())) * EVENTS_PER_ROUND);
  }

  const written = recorded.records().filter((it) => it.type === "event" && it.runs?.length === handlers);
  if (written.length !== (ROUNDS + 1) * EVENTS_PER_ROUND) throw new Error("Not every run was recorded.");
  recorded.removeRecorder();
  return { perHandler: median(added) / handlers, inBurst: median(writing), alone: median(alone) };
}

console.log(`Node ${process.versions.node}, ${cpus()[0]?.model}. Medians, in µs.`);
const rows = [];
for (const event of ["message:received", "agent:bootstrap"] as const) {
  for (const handlers of [1, 5]) {
    const { perHandler, inBurst, alone } = await measure(event, handlers);
    if (perHandler > BUDGET_US) process.exitCode = 1;
    rows.push({
      event,
      handlers,
      "added per handler": Number(perHandler.toFixed(1)),
      "writing an event in a burst": Math.round(inBurst),
      "writing it alone": Math.round(alone),
    });
  }
}
console.table(rows);
