// What the suites of arriving events share: an install, and ways to watch its timeline page.
import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { createHome } from "@/e2e/support/home";
import type { BenchConsole } from "./browser";
import { timed } from "./figure";

/** It names a gateway log of its own, so that the machine's is not read. */
export const quietHome = () =>
  createHome({ ".openclaw/openclaw.json": JSON.stringify({ logging: { file: "~/gateway.log" } }) });

export async function openTimelinePage(page: Page, { url }: BenchConsole): Promise<void> {
  await page.goto(`${url}/timeline`);
  await page.getByText("Live", { exact: true }).waitFor();
}

/** The milliseconds that the console takes to send all of a response. */
export function timeAnswer(page: Page, url: string): Promise<number> {
  return timed(() => page.request.get(url, { failOnStatusCode: true, maxRedirects: 0 }));
}

export async function storedEvents(page: Page, { url }: BenchConsole): Promise<number> {
  const response = await page.request.get(`${url}/api/trpc/history.usage`, { failOnStatusCode: true });
  return (await response.json()).result.data.events;
}

/** The results of `work`, done again and again with a rest between, until `until` settles. */
export async function meanwhile<T>(until: Promise<unknown>, restMs: number, work: () => T | Promise<T>) {
  let isOver = false;
  const end = () => (isOver = true);
  until.then(end, end);
  const results: T[] = [];
  while (!isOver) {
    results.push(await work());
    await setTimeout(restMs);
  }
  return results;
}

/**
 * Notes each frame that shows a newer row. The function that it returns takes the times of events, which
 * must be when their lines were appended, and tells how long each took to have its row, or a newer, painted.
 */
export async function watchRows(page: Page): Promise<(times: number[]) => Promise<number[]>> {
  const frames = await page.evaluateHandle(() => {
    const frames: { newest: number; painted: number }[] = [];
    let seen = 0;
    new MutationObserver(() => {
      const newest = Date.parse(document.querySelector<HTMLTimeElement>("[role=row] time")?.dateTime ?? "");
      if (!(newest > seen)) return;
      seen = newest;
      // A task that is queued in a frame's callback runs once that frame is drawn.
      requestAnimationFrame(() => window.setTimeout(() => frames.push({ newest, painted: Date.now() })));
    }).observe(document.body, { childList: true, subtree: true });
    return frames;
  });
  return async (times) => {
    const last = times.at(-1) ?? 0;
    await page.waitForFunction(({ frames, last }) => frames.some(({ newest }) => newest >= last), {
      frames,
      last,
    });
    const shown = await frames.evaluate((frames) => frames.splice(0));
    return times.map((time) => (shown.find(({ newest }) => newest >= time)?.painted ?? NaN) - time);
  };
}
