import { chromium, type Page } from "@playwright/test";
import { startConsole, type RunningConsole } from "../e2e/support/console";
import { chromiumPath } from "../e2e/support/programs";

export type ConsoleOptions = Parameters<typeof startConsole>[0];
export type BenchConsole = RunningConsole & { pid: number };

/** Runs `work` beside the built console, which is offline unless `args` say otherwise. */
export async function withConsole<Result>(
  options: ConsoleOptions,
  work: (running: BenchConsole) => Promise<Result>,
): Promise<Result> {
  const { pid, ...running } = await startConsole({ args: ["--offline"], ...options });
  try {
    if (pid === undefined) throw new Error("The console has no process.");
    return await work({ ...running, pid });
  } finally {
    await running.stop();
  }
}

/** Runs `work` with a blank tab in a Chromium of its own. A script error in the tab fails it. */
export async function withPage<Result>(work: (page: Page) => Promise<Result>): Promise<Result> {
  const browser = await chromium.launch({ executablePath: chromiumPath() ?? undefined });
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 800 } });
    const errors: Error[] = [];
    page.on("pageerror", (error) => errors.push(error));
    page.setDefaultTimeout(120_000);
    // tsx wraps named functions in this helper, those that are sent to the page too.
    await page.addInitScript("globalThis.__name = (it) => it");
    const result = await work(page);
    if (errors[0]) throw errors[0];
    return result;
  } finally {
    await browser.close();
  }
}

/** A console, and a blank tab that is signed in to it. `page.request` is signed in too. */
export function withSignedInPage<Result>(
  options: ConsoleOptions,
  work: (page: Page, running: BenchConsole) => Promise<Result>,
): Promise<Result> {
  return withConsole(options, (running) =>
    withPage(async (page) => {
      await page.request.get(running.signInUrl, { maxRedirects: 0 });
      return work(page, running);
    }),
  );
}

/** What a tab costs, as DevTools tells it. */
export async function meterOf(page: Page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  async function metric(wanted: string): Promise<number> {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === wanted)?.value ?? NaN;
  }
  return {
    /** The CPU time of its main thread so far. */
    busyMs: async () => 1000 * (await metric("TaskDuration")),
    /** What it holds once the garbage is collected. */
    async held() {
      await devtools.send("HeapProfiler.collectGarbage");
      return { heapMb: (await metric("JSHeapUsedSize")) / 1e6, nodes: await metric("Nodes") };
    },
  };
}
