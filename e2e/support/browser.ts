import { readFileSync } from "node:fs";
import path from "node:path";
import { test as base, expect, type Page } from "@playwright/test";
import { startConsole, type RunningConsole } from "./console";
import { createHome, type Files } from "./home";
import { axeViolations } from "./inspect";

type Open = (address: string, files: Files, args?: string[]) => Promise<RunningConsole & { home: string }>;

export const test = base.extend<{ open: Open }>({
  /** Serves a home with these files and opens a page. Any script, hydration or policy error fails the test. */
  async open({ page }, provide) {
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("Failed to load resource"))
        errors.push(message.text());
    });

    let running: RunningConsole | undefined;
    await provide(async (address, files, args = ["--offline"]) => {
      const home = createHome(files);
      running = await startConsole({ args, env: { HOME: home, HOOKSCOPE_TOKEN: "first" } });
      await page.request.get(running.signInUrl);
      await page.goto(running.url + address);
      await untilLive(page);
      return { ...running, home };
    });
    await running?.stop();
    expect(errors).toEqual([]);
  },
});

/** Between them they cover both themes and both layouts. */
export const LOOKS = Object.entries({
  "light and wide": { colorScheme: "light" },
  "dark and narrow": { colorScheme: "dark", viewport: { width: 390, height: 844 } },
} as const);

export const untilLive = (page: Page) =>
  expect(page.locator("nav", { hasText: "Timeline live" })).toBeVisible();
export const go = (page: Page, name: string) =>
  page
    .getByRole("navigation", { name: "Pages" })
    .getByRole("link", { name: new RegExp(`^${name}`) })
    .click();
export const card = (page: Page, name: string) => page.getByRole("article", { name, exact: true });
export const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
export const read = (home: string, file: string) => readFileSync(path.join(home, file), "utf8");

export async function expectAccessible(page: Page) {
  expect(await axeViolations(page), page.url()).toEqual([]);
}

/** Leaves the page dark and narrow. */
export async function expectAccessibleEverywhere(page: Page) {
  await expectAccessible(page);
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 390, height: 800 });
  await expectAccessible(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
}
