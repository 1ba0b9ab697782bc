// What exporting costs the built console. 40,000 events of two runs each are appended to the spool, once with no
// export and once with a receiver that is down, and the peak of resident memory is read when all are stored.
// Then the receiver comes up. Catching up is timed from its first span until the console has sent every event,
// and the run fails unless each arrived once.
import { deepStrictEqual } from "node:assert";
import { setTimeout } from "node:timers/promises";
import { type RunningConsole, startConsole } from "../../e2e/support/console";
import { createHome, freePort, removeHomes } from "../../e2e/support/home";
import { startReceiver } from "../../e2e/support/otlp-receiver";
import { appendSpool, ran, recorded } from "../../e2e/support/spool";
import { type Figure, type Suite, timed } from "../figure";
import { peakRssMb } from "../process";

const EVENTS = 40_000;
const RUNS = [ran("tag-inbound"), ran("archive", { startMs: 4 })];
const PATIENCE_MS = 300_000;

async function until(what: string, holds: () => boolean | Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await holds())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await setTimeout(100);
  }
}

async function untilAnswer(running: RunningConsole, query: string, field: string, wanted: number) {
  const signIn = await fetch(running.signInUrl, { redirect: "manual" });
  const headers = { cookie: signIn.headers.getSetCookie()[0].split(";")[0] };
  await until(`${query} to give ${field} ${wanted}`, async () => {
    const reply = await fetch(`${running.url}/api/trpc/${query}`, { headers });
    return (await reply.json()).result.data[field] === wanted;
  });
}

/** Runs `work` on a console that has just stored `count` events. */
async function flooded(
  count: number,
  env: Record<string, string>,
  work: (running: RunningConsole) => Promise<Figure[]>,
): Promise<Figure[]> {
  const config = JSON.stringify({ logging: { file: "~/gateway.log" } });
  const HOME = createHome({ ".openclaw/openclaw.json": config });
  const running = await startConsole({ args: ["--offline"], env: { HOME, ...env } });
  try {
    const event = (_: unknown, index: number) =>
      recorded({ sessionKey: `agent:main:${index % 50}`, time: Date.now() + index, runs: RUNS });
    appendSpool(HOME, Array.from({ length: count }, event));
    await untilAnswer(running, "history.usage", "events", count);
    return await work(running);
  } finally {
    await running.stop();
    removeHomes();
  }
}

const peak = (work: string, { pid }: RunningConsole): Figure => ({ work, value: peakRssMb(pid), unit: "MB" });

async function catchUp(running: RunningConsole, port: number, count: number): Promise<Figure> {
  const { spans, close } = await startReceiver(port);
  try {
    await until("the first span", () => spans.length > 0);
    const ms = await timed(() => untilAnswer(running, "telemetry", "sent", count));
    const traces = new Set(spans.map(({ traceId }) => traceId));
    deepStrictEqual([traces.size, spans.length], [count, count * (1 + RUNS.length)]);
    return { work: "Catching up on 40,000 events", value: ms / 1000, unit: "s" };
  } finally {
    await close();
  }
}

export const measure: Suite = async (scale) => {
  const count = EVENTS * scale;
  const port = await freePort();
  const exporting = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  };
  return [
    ...(await flooded(count, {}, async (running) => [peak("Peak memory, with no export", running)])),
    ...(await flooded(count, exporting, async (running) => [
      peak("Peak memory, with the receiver down", running),
      await catchUp(running, port, count),
      peak("Peak memory, once caught up", running),
    ])),
  ];
};
