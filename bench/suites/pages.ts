// The hooks page in Chromium, on an offline console with 500 hooks of each program.
// - Start: from spawning the console, through its sign-in link, to the first card. A first start has no
//   stored analyses, and a later one has them. Median of 3.
// - Usable: from a navigation to /hooks until text in the filter narrows the list. Median of 5.
// - Filter: from a real key press to the painted frame with its result. Each of 24 keys changes the result.
// - Switch: from the click event until a watch sees the file replaced. 20 clicks, each once the console is at rest.
// - Edit: from saving one hook's description until its card shows it. A preload notes the files that are read.
// - Idle: 4 seconds with the page open.
import { readFileSync, watch, writeFileSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { createHome } from "../../e2e/support/home";
import type { Hook, HookReport } from "../../lib/hook";
import { searchHooks } from "../../lib/hook-list";
import { meterOf, withConsole, withPage, type BenchConsole } from "../browser";
import { median, p95, repeat, timed, type Figure, type Suite } from "../figure";
import { manyClaudeCodeHooks, manyOpenClawHooks, type ManyHooks } from "../many-hooks";
import { noteNextClick, untilFiltered, untilFilterWorks } from "../pages/in-tab";
import { cpuMs, cpuPercent } from "../process";

const IDLE_MS = 4000;
const REST_MS = 150;

const PROGRAMS = [
  { label: "OpenClaw", layOut: manyOpenClawHooks, describedIn: ({ dir }: Hook) => `${dir}/HOOK.md` },
  {
    label: "Claude Code",
    layOut: manyClaudeCodeHooks,
    describedIn: ({ dir, name }: Hook) => `${path.dirname(dir)}/hooks/${name}.sh`,
  },
];

const card = (page: Page, { name }: Hook) => page.getByRole("article", { name, exact: true });
const envOf = ({ home }: ManyHooks) => ({ HOME: home, PATH: "/usr/bin:/bin" });

async function untilAtRest({ pid }: BenchConsole): Promise<void> {
  while ((await cpuPercent(pid, () => setTimeout(REST_MS))) > 10);
}

async function start(page: Page, many: ManyHooks, dataDir: string): Promise<number> {
  const began = performance.now();
  return withConsole({ env: { ...envOf(many), HOOKSCOPE_HOME: dataDir } }, async ({ signInUrl }) => {
    await page.goto(signInUrl, { waitUntil: "commit" });
    await page.waitForFunction(() => document.querySelector("article")?.checkVisibility());
    const took = performance.now() - began;
    await page.goto("about:blank");
    return took;
  });
}

async function filter(page: Page, hooks: Hook[]): Promise<number[]> {
  await page.getByRole("searchbox").focus();
  const times: number[] = [];
  for (const text of ["12", "23", "34", "41", "15", "27"]) {
    const first = text.charAt(0);
    const steps = [
      [first, first],
      [text.charAt(1), text],
      ["Backspace", first],
      ["Backspace", ""],
    ] as const;
    for (const [key, typed] of steps) {
      times.push(await untilFiltered(page, key, searchHooks(hooks, typed).length));
      // A quick typist's pace.
      await setTimeout(100);
    }
  }
  return times;
}

async function flip(page: Page, hook: Hook, file: string) {
  const toggle = card(page, hook).getByRole("switch");
  const before = readFileSync(file, "utf8");
  const watcher = watch(path.dirname(file));
  const written = new Promise<number>((resolve) =>
    watcher.on("change", (_, name) => name === path.basename(file) && resolve(Date.now())),
  );
  try {
    const clickTime = await noteNextClick(page);
    await toggle.click();
    await page.waitForFunction(
      (name) =>
        [...document.querySelectorAll("[data-sonner-toast] [data-title]")].some(
          ({ textContent }) => textContent.startsWith("Saved:") && textContent.split(" ").includes(name),
        ),
      hook.name,
    );
    const [confirmed, clicked] = [Date.now(), await clickTime()];
    if (readFileSync(file, "utf8") === before) throw new Error(`The switch of ${hook.name} wrote nothing.`);
    return { written: (await written) - clicked, confirmed: confirmed - clicked };
  } finally {
    watcher.close();
  }
}

async function edit(page: Page, hook: Hook, file: string): Promise<number> {
  const text = readFileSync(file, "utf8");
  return timed(async () => {
    writeFileSync(file, text.replace("Will ", "Will now "));
    await page.waitForFunction(
      (name) => document.querySelector(`article[aria-label="${name}"]`)?.textContent.includes("Will now "),
      hook.name,
    );
  });
}

async function measureProgram(page: Page, { layOut, describedIn }: (typeof PROGRAMS)[number], count: number) {
  const many = layOut(count);
  const dataDirs = await repeat(3, () => createHome());
  const startEach = () => repeat(3, (round) => start(page, many, dataDirs[round] ?? ""));
  const [firstStarts, starts] = [await startEach(), await startEach()];
  const readsLog = path.join(many.home, "reads.log");
  const preload = new URL("../pages/log-reads.js", import.meta.url);
  const env = { ...envOf(many), NODE_OPTIONS: `--import ${preload.href}`, READS_LOG: readsLog };

  return withConsole({ env }, async (running): Promise<Figure[]> => {
    await page.goto(running.signInUrl);
    const answer = await page.request.post(`${running.url}/api/trpc/hooks.report`, { data: {} });
    const { hooks } = ((await answer.json()) as { result: { data: HookReport } }).result.data;
    if (hooks.length !== count) throw new Error(`The console lists ${hooks.length} of ${count} hooks.`);
    const url = `${running.url}/hooks`;
    const usable = await repeat(5, async () => {
      await untilAtRest(running);
      return untilFilterWorks(page, url, many.names.at(-1) ?? "");
    });

    await page.goto(url);
    await page.locator("nav", { hasText: "Timeline live" }).waitFor();
    await untilAtRest(running);
    const keys = await filter(page, hooks);

    await page.getByRole("searchbox").blur();
    const tab = await meterOf(page);
    const [tabBefore, consoleBefore] = [await tab.busyMs(), cpuMs(running.pid)];
    await setTimeout(IDLE_MS);
    const idle = { tab: (await tab.busyMs()) - tabBefore, console: cpuMs(running.pid) - consoleBefore };

    const chosen = hooks
      .filter(({ name, description }) => many.healthy.includes(name) && description.startsWith("Will "))
      .slice(0, 5);
    await page.waitForFunction((name) => {
      scrollTo(0, document.body.scrollHeight);
      return document.querySelector(`article[aria-label="${name}"]`) !== null;
    }, chosen.at(-1)?.name);

    const clicks = [];
    for (const hook of [chosen, chosen, chosen, chosen].flat()) {
      await untilAtRest(running);
      clicks.push(await flip(page, hook, many.configFile));
    }

    const edits = [];
    for (const hook of chosen) {
      await untilAtRest(running);
      writeFileSync(readsLog, "");
      const took = await edit(page, hook, describedIn(hook));
      await untilAtRest(running);
      const read = readFileSync(readsLog, "utf8");
      if (!read.includes(hook.name)) throw new Error("The preload did not see the edited hook being read.");
      edits.push({ took, reread: many.names.filter((name) => new RegExp(`/${name}[/.]`).test(read)).length });
    }
    await page.goto("about:blank");

    return [
      { work: "first start, to first page", value: median(firstStarts), unit: "ms", mark: { atMost: 2000 } },
      { work: "later start, to first page", value: median(starts), unit: "ms", mark: { atMost: 2000 } },
      { work: "/hooks usable", value: median(usable), unit: "ms", mark: { atMost: 1000 } },
      { work: "key in the filter, to paint, median", value: median(keys), unit: "ms", mark: { atMost: 33 } },
      { work: "key in the filter, to paint, p95", value: p95(keys), unit: "ms" },
      { work: "click, to file written, median", value: median(clicks.map((it) => it.written)), unit: "ms" },
      {
        work: "click, to file written, p95",
        value: p95(clicks.map((it) => it.written)),
        unit: "ms",
        mark: { atMost: 100 },
      },
      { work: "click, to “Saved” shown, p95", value: p95(clicks.map((it) => it.confirmed)), unit: "ms" },
      { work: "edit, to card updated", value: median(edits.map((it) => it.took)), unit: "ms" },
      {
        work: "reread for one edit",
        value: Math.max(...edits.map((it) => it.reread)),
        unit: "hooks",
        mark: { atMost: 1 },
      },
      { work: "idle CPU, console", value: (100 * idle.console) / IDLE_MS, unit: "%", mark: { atMost: 1 } },
      { work: "idle CPU, tab", value: (100 * idle.tab) / IDLE_MS, unit: "%", mark: { atMost: 1 } },
    ];
  });
}

export const measure: Suite = (scale) =>
  withPage(async (page) => {
    const figures: Figure[] = [];
    for (const program of PROGRAMS) {
      const own = await measureProgram(page, program, 500 * scale);
      figures.push(...own.map((figure) => ({ ...figure, work: `${program.label}: ${figure.work}` })));
    }
    return figures;
  });
