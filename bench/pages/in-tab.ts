// Times that only the tab's own clock can tell.
import type { Page } from "@playwright/test";

/** From the start of a navigation until text in the filter leaves only that hook's card. */
export async function untilFilterWorks(page: Page, url: string, name: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(url, { waitUntil: "commit" });
  const time = await page.waitForFunction((wanted) => {
    const cards = document.querySelectorAll("article");
    if (cards.length === 1 && cards[0]?.ariaLabel === wanted) return performance.now();
    // Text that is typed before the page is alive is not heard, so each frame types a different one.
    const field = document.querySelector<HTMLInputElement>("main input[type=search]");
    if (!field) return false;
    Reflect.set(HTMLInputElement.prototype, "value", field.value === wanted ? `${wanted} ` : wanted, field);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    return false;
  }, name);
  return Number(await time.jsonValue());
}

/** From a key's press until the frame that counts `expected` hooks has been painted. */
export async function untilFiltered(page: Page, key: string, expected: number): Promise<number> {
  const timing = await page.evaluateHandle((label) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    const shown = () => document.querySelector("[role=group][aria-label=Show] button")?.textContent;
    async function follow({ timeStamp }: KeyboardEvent) {
      do await nextFrame();
      while (shown() !== label && performance.now() - timeStamp < 30_000);
      if (shown() !== label) throw new Error(`The filter shows ${shown()}, and not ${label}.`);
      // A message that is posted during a frame is heard once that is painted.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      return performance.now() - timeStamp;
    }
    return {
      result: new Promise<number>((resolve) =>
        addEventListener("keydown", (event) => resolve(follow(event)), { once: true, capture: true }),
      ),
    };
  }, `All ${expected}`);
  await page.keyboard.press(key);
  return timing.evaluate(({ result }) => result);
}

/** Gives the way to ask when the next click happened, by the wall clock. */
export async function noteNextClick(page: Page): Promise<() => Promise<number>> {
  const click = await page.evaluateHandle(() => ({
    time: new Promise<number>((resolve) =>
      addEventListener("click", ({ timeStamp }) => resolve(Date.now() - (performance.now() - timeStamp)), {
        once: true,
        capture: true,
      }),
    ),
  }));
  return () => click.evaluate(({ time }) => time);
}
