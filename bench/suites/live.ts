// The recorder's spool is appended to while the timeline is open in Chromium. First come single lines, each
// timed until its row is painted. Then come 2,000 events a second for two minutes, or for SOAK_MINUTES: each
// must reach the history, while the tab's timers show how long input would wait. Growth is from the end of the
// first minute to the end of the last, in the console's resident size (the median of the last sixth of each)
// and in the tab's heap after a collection. A tenth of the size has minutes of six seconds.
import { appendFileSync, mkdirSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { removeHomes } from "@/e2e/support/home";
import { SPOOL } from "@/e2e/support/spool";
import { meterOf, withSignedInPage } from "../browser";
import { spoolLine } from "../events";
import { median, p95, repeat, type Figure, type Suite } from "../figure";
import { meanwhile, openTimelinePage, quietHome, storedEvents, timeAnswer, watchRows } from "../live-page";
import { cpuMs, peakRssMb, rssMb } from "../process";

const SINGLE_LINES = 100;
const PER_SECOND = 2000;
const MINUTES = Math.max(2, Number(process.env.SOAK_MINUTES ?? 0));

function spoolIn(home: string) {
  const file = path.join(home, SPOOL);
  mkdirSync(path.dirname(file), { recursive: true });
  let written = 0;

  /** Returns the time that the events bear. */
  function append(count: number): number {
    const time = Date.now();
    appendFileSync(file, Array.from({ length: count }, () => spoolLine(written++, time)).join(""));
    return time;
  }

  async function flood(seconds: number): Promise<number[]> {
    const [began, before, times] = [performance.now(), written, [] as number[]];
    while (written - before < seconds * PER_SECOND) {
      await setTimeout(10);
      const due = Math.floor(Math.min((performance.now() - began) / 1000, seconds) * PER_SECOND);
      times.push(append(before + due - written));
    }
    return times;
  }
  return { append, flood, written: () => written };
}

/** How late a timer fires in the tab, which is as long as a click would wait. */
const inputDelay = (page: Page) =>
  page.evaluate(async () => {
    const due = performance.now() + 100;
    await new Promise((resolve) => window.setTimeout(resolve, 100));
    return performance.now() - due;
  });

export const measure: Suite = (scale) => {
  const home = quietHome();
  const spool = spoolIn(home);

  return withSignedInPage({ env: { HOME: home } }, async (page, running): Promise<Figure[]> => {
    const { pid, url } = running;
    await openTimelinePage(page, running);
    const [delaysOf, tab] = [await watchRows(page), await meterOf(page)];

    const singles = await delaysOf(
      await repeat(SINGLE_LINES * scale, async (round) => {
        // Uneven, so that the lines keep step with none of the console's or the page's timers.
        await setTimeout(60 + ((round * 37) % 100));
        return spool.append(1);
      }),
    );

    const [began, cpuBefore, busyBefore] = [performance.now(), cpuMs(pid), await tab.busyMs()];
    const minutes = await repeat(MINUTES, async () => {
      const flooding = spool.flood(60 * scale);
      const [times, inputs, answers, sizes] = await Promise.all([
        flooding,
        meanwhile(flooding, 0, () => inputDelay(page)),
        meanwhile(flooding, 1000, () => timeAnswer(page, `${url}/hooks`)),
        meanwhile(flooding, 1000 * scale, () => rssMb(pid)),
      ]);
      return {
        delays: await delaysOf(times),
        inputs,
        answers,
        rss: median(sizes.slice(-10)),
        ...(await tab.held()),
      };
    });
    const percent = (ms: number) => (100 * ms) / (performance.now() - began);
    const [cpu, busy] = [percent(cpuMs(pid) - cpuBefore), percent((await tab.busyMs()) - busyBefore)];
    const lost = Math.abs(spool.written() - (await storedEvents(page, running)));
    const p95Of = (key: "delays" | "inputs" | "answers") => p95(minutes.flatMap((minute) => minute[key]));
    const growthOf = (key: "rss" | "heapMb") => (minutes.at(-1)?.[key] ?? NaN) - (minutes[0]?.[key] ?? NaN);

    return [
      {
        work: "Line appended, to row on screen, p95",
        value: p95(singles),
        unit: "ms",
        mark: { atMost: 100 },
      },
      { work: "At 2,000 events/s: written", value: spool.written() - singles.length, unit: "events" },
      { work: "Lost or doubled", value: lost, unit: "events", mark: { atMost: 0 } },
      { work: "The newest row's lag, p95", value: p95Of("delays"), unit: "ms" },
      { work: "Input waits in the tab, p95", value: p95Of("inputs"), unit: "ms", mark: { atMost: 100 } },
      { work: "`/hooks` is served, p95", value: p95Of("answers"), unit: "ms" },
      { work: "The console's share of a core", value: cpu, unit: "%" },
      { work: "The tab's share of a core", value: busy, unit: "%" },
      { work: "The console's peak memory", value: peakRssMb(pid), unit: "MB", mark: { atMost: 250 } },
      { work: "The console's growth after a minute", value: growthOf("rss"), unit: "MB" },
      { work: "The tab's heap", value: Math.max(...minutes.map(({ heapMb }) => heapMb)), unit: "MB" },
      { work: "The tab's growth after a minute", value: growthOf("heapMb"), unit: "MB" },
    ];
  }).finally(removeHomes);
};
