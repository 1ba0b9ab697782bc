// The built console's memory while the spool is flooded: with no export, and with a receiver that is down.
import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { setTimeout } from "node:timers/promises";
import { startConsole } from "../e2e/support/console";
import { createHome, freePort, removeHomes } from "../e2e/support/home";
import { startReceiver } from "../e2e/support/otlp-receiver";
import { appendSpool, ran, recorded } from "../e2e/support/spool";

const STEPS = 4;
const PER_STEP = 20_000;

async function measure(port: number | null): Promise<void> {
  const home = createHome({
    ".openclaw/openclaw.json": JSON.stringify({ logging: { file: "~/gateway.log" } }),
  });
  const otel = port && {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`,
    OTEL_EXPORTER_OTLP_PROTOCOL: "http/json",
  };
  const running = await startConsole({ args: ["--offline"], env: { HOME: home, ...(otel || {}) } });
  const signIn = await fetch(running.signInUrl, { redirect: "manual" });
  const headers = { cookie: signIn.headers.get("set-cookie")?.split(";")[0] ?? "" };
  async function until(query: string, field: string, wanted: number): Promise<void> {
    for (;;) {
      const reply = await fetch(`${running.url}/api/trpc/${query}`, { headers });
      const { result } = (await reply.json()) as { result: { data: Record<string, unknown> } };
      if (result.data[field] === wanted) return;
      await setTimeout(500);
    }
  }
  const megabytes = () =>
    Math.round(Number(execFileSync("ps", ["-o", "rss=", "-p", String(running.pid)])) / 1000);

  const sizes = [megabytes()];
  for (let step = 1; step <= STEPS; step++) {
    const runs = [ran("tag-inbound"), ran("archive", { startMs: 4 })];
    appendSpool(
      home,
      Array.from({ length: PER_STEP }, (_, index) =>
        recorded({ sessionKey: `agent:main:${index % 50}`, time: Date.now() + index, runs }),
      ),
    );
    await until("history.usage", "events", step * PER_STEP);
    sizes.push(megabytes());
  }
  console.log(
    `${port ? "Receiver down" : "No export"}: ${sizes.join(", ")} MB resident, at every ${PER_STEP} events`,
  );

  if (port) {
    const receiver = await startReceiver(port);
    while (receiver.spans.length === 0) await setTimeout(50);
    const began = performance.now();
    await until("telemetry", "sent", STEPS * PER_STEP);
    const seconds = ((performance.now() - began) / 1000).toFixed(1);
    const traces = new Set(receiver.spans.map(({ traceId }) => traceId)).size;
    console.log(
      `Caught up in ${seconds} s: ${traces} traces, ${receiver.spans.length} spans, ${megabytes()} MB resident`,
    );
    await receiver.close();
  }
  await running.stop();
}

await measure(null);
await measure(await freePort());
console.log(
  `${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, load ${loadavg()[0]?.toFixed(1)}`,
);
removeHomes();
