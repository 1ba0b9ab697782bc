// Queries over a history of 1,000,000 recorded events that span 30 days. It is filled through the store's own
// writer. A new console then answers over HTTP, timed until the JSON is parsed. Each round asks every query once,
// so none follows itself, and the first round counts. The console keeps no answer but each hook's latest runs,
// though the system caches the file. Every answer is checked against the events that it must hold.
import { createHome, removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { withConsole } from "../browser";
import { DAY_MS } from "../events";
import type { Suite } from "../figure";
import { fillHistory } from "../filled-history";
import { HOOKS } from "../history-cases";
import { measureQueries } from "../history-queries";
import { peakRssMb } from "../process";

const EVENTS = 1_000_000;
const SPAN_MS = 30 * DAY_MS;

export const measure: Suite = async (scale) => {
  const size = EVENTS * scale;
  const start = Date.now() - SPAN_MS;
  const timeOf = (n: number) => start + Math.floor((n * SPAN_MS) / size);
  const home = createHome({
    ".openclaw/openclaw.json": JSON.stringify({ logging: { file: "~/gateway.log" } }),
    ...Object.fromEntries(HOOKS.flatMap((name) => Object.entries(hookFiles(`.openclaw/hooks/${name}`)))),
  });
  const dataDir = createHome();
  try {
    await fillHistory(home, dataDir, size, timeOf);
    return await withConsole({ env: { HOME: home, HOOKSCOPE_HOME: dataDir } }, async (running) => [
      ...(await measureQueries(running, size, timeOf)),
      {
        work: "Peak memory of the console",
        value: peakRssMb(running.pid),
        unit: "MB",
        mark: { atMost: 250 },
      },
    ]);
  } finally {
    removeHomes();
  }
};
