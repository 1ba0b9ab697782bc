import { readFileSync } from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import { testRequest } from "@/lib/test-run";
import { openHistory } from "@/server/openclaw/history";
import { readInstall } from "@/server/openclaw/install";
import { survey } from "@/server/openclaw/survey";
import { openTestBench } from "@/server/openclaw/test-run/bench";
import { hookFiles, layOut, type Layout } from "./layout";

export const HOOK_DIR = ".openclaw/hooks/a";

/** An install with one hook, `a`, which is not enabled. The hook runs on this process's Node, unless `env` has a PATH. */
export async function testBench(handler: string, layout: Layout = {}) {
  const laid = layOut({
    config: {},
    ...layout,
    env: { PATH: `${path.dirname(process.execPath)}:/usr/bin:/bin`, ...layout.env },
    files: { ...hookFiles(HOOK_DIR, {}, handler), ...layout.files },
  });
  const dataDir = path.join(laid.home, ".hookscope");
  const timeline = await openHistory(laid.host, dataDir);
  onTestFinished(() => timeline.close());
  const current = survey(await readInstall(laid.host), null);
  const bench = openTestBench({ host: laid.host, dataDir, timeline, survey: () => current });
  const run = (request: object = {}, signal?: AbortSignal) =>
    bench.run(testRequest.parse({ id: "a", event: "command:new", ...request }), signal);
  return { ...laid, dataDir, timeline, bench, run };
}

/** A process that has ended but that nothing has reaped, as in a container, is not alive. */
export function isAlive(pid: number): boolean {
  try {
    process.kill(pid, 0);
    return process.platform !== "linux" || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}
