// The built timeline page while the spool takes 2,000 events a second, first live and then paused.
import { cpus, loadavg } from "node:os";
import { setTimeout } from "node:timers/promises";
import { chromium } from "@playwright/test";
import { startConsole } from "../e2e/support/console";
import { createHome } from "../e2e/support/home";
import { chromiumPath } from "../e2e/support/programs";
import { appendSpool, ran, recorded } from "../e2e/support/spool";

const PER_SECOND = 2000;
const SECONDS = 10;

const config = { logging: { file: "~/gateway.log" } };
const home = createHome({ ".openclaw/openclaw.json": JSON.stringify(config) });
const running = await startConsole({ args: ["--offline"], env: { HOME: home } });
const browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
let written = 0;

async function flood(): Promise<void> {
  const [began, before] = [Date.now(), written];
  while (written - before < PER_SECOND * SECONDS) {
    await setTimeout(50);
    const due = Math.floor((Math.min(Date.now() - began, SECONDS * 1000) * PER_SECOND) / 1000);
    const events = Array.from({ length: before + due - written }, () =>
      recorded({
        event: "message:received",
        sessionKey: `agent:main:telegram:direct:${++written % 50}`,
        context: { channelId: "telegram", messageId: String(written) },
        runs: [ran("tag-inbound"), ran("archive", { startMs: 4 })],
      }),
    );
    appendSpool(home, events);
  }
}

try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 800 } });
  await page.request.get(running.signInUrl);
  await page.goto(`${running.url}/timeline`);
  await page.getByText("Live", { exact: true }).waitFor();
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

  const metric = async (wanted: string) =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === wanted)?.value ?? NaN;

  async function measure(state: string, caughtUp: () => string) {
    const [began, busy] = [performance.now(), await metric("TaskDuration")];
    await flood();
    const ended = performance.now();
    await page.getByText(caughtUp(), { exact: true }).waitFor({ timeout: 120_000 });
    const [now, busySeconds] = [performance.now(), (await metric("TaskDuration")) - busy];
    await devtools.send("HeapProfiler.collectGarbage");
    return {
      state,
      events: written,
      "main thread busy, %": Math.round((100_000 * busySeconds) / (now - began)),
      "caught up after, ms": Math.round(now - ended),
      "heap, MB": Math.round((await metric("JSHeapUsedSize")) / 1e6),
      "DOM nodes": await metric("Nodes"),
    };
  }

  const results = [];
  for (let round = 0; round < 3; round++)
    results.push(await measure("live", () => `${written.toLocaleString("en")} events`));
  await page.getByRole("button", { name: "Pause" }).click();
  results.push(await measure("paused", () => `${(PER_SECOND * SECONDS).toLocaleString("en")} new`));
  console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}`);
  console.table(results);
} finally {
  await browser.close();
  await running.stop();
}
