// A console starts on a commands.log of 1,000,000 lines, with the timeline open in Chromium. The rate is taken
// from the console's start until the page's progress bar has gone, and the history must then hold each line.
// Meanwhile a line is appended five times a second and timed until its row is painted, and /hooks is fetched
// once a second. Memory is the console's peak resident size.
import { strictEqual } from "node:assert";
import { appendFileSync } from "node:fs";
import path from "node:path";
import { removeHomes } from "@/e2e/support/home";
import { withConsole, withPage } from "../browser";
import { commandLine, writeLog } from "../events";
import { p95, type Figure, type Suite } from "../figure";
import { meanwhile, openTimelinePage, quietHome, storedEvents, timeAnswer, watchRows } from "../live-page";
import { cpuMs, peakRssMb } from "../process";

const LINES = 1_000_000;
const PATIENCE_MS = 20 * 60 * 1000;

export const measure: Suite = async (scale) => {
  const lines = LINES * scale;
  const home = quietHome();
  const log = path.join(home, ".openclaw/logs/commands.log");
  writeLog(log, commandLine, lines);

  function append(): number {
    const time = Date.now();
    appendFileSync(log, commandLine(time, time));
    return time;
  }

  return withPage((page) => {
    const began = performance.now();
    return withConsole({ env: { HOME: home } }, async (running): Promise<Figure[]> => {
      await page.request.get(running.signInUrl, { maxRedirects: 0 });
      await openTimelinePage(page, running);
      const bar = page.getByRole("progressbar", { name: "Reading commands.log" });
      await bar.waitFor();
      const delaysOf = await watchRows(page);
      const done = bar.waitFor({ state: "detached", timeout: PATIENCE_MS }).then(() => performance.now());
      const [ended, appended, answers] = await Promise.all([
        done,
        meanwhile(done, 200, append),
        meanwhile(done, 1000, () => timeAnswer(page, `${running.url}/hooks`)),
      ]);
      const delays = await delaysOf(appended);
      strictEqual(await storedEvents(page, running), lines + appended.length);
      return [
        {
          work: "Importing commands.log",
          value: (1000 * lines) / (ended - began),
          unit: "lines/s",
          mark: { atLeast: 20_000 },
        },
        { work: "The console's CPU time for a line", value: (1000 * cpuMs(running.pid)) / lines, unit: "µs" },
        { work: "Meanwhile, a new line to its row on screen, p95", value: p95(delays), unit: "ms" },
        { work: "Meanwhile, `/hooks` is served, p95", value: p95(answers), unit: "ms" },
        {
          work: "Peak memory in the import",
          value: peakRssMb(running.pid),
          unit: "MB",
          mark: { atMost: 250 },
        },
      ];
    });
  }).finally(removeHomes);
};
