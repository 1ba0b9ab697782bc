import { chmodSync, rmSync } from "node:fs";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles, layOut } from "@/e2e/support/layout";
import { startRuntime } from "./runtime";

afterAll(removeHomes);

const OPEN = { hooks: { internal: { enabled: true } } };
const soon = (read) => expect.poll(read, { timeout: 20_000 });

async function watch(layout) {
  const { home, host } = layOut(layout);
  host.env.PATH = `${home}/bin`;
  const runtime = await startRuntime({
    key: "openclaw",
    host,
    dataDir: `${home}/data`,
    offline: true,
    readOnly: false,
    demo: null,
  });
  onTestFinished(() => runtime.close());
  const report = () => runtime.target.report();
  return { home, report, verdict: async () => (await report()).hooks.find(({ id }) => id === "a")?.verdict };
}

test("a verdict follows the program that a hook needs, as it comes and goes", async () => {
  const { home, verdict } = await watch({
    files: hookFiles(".openclaw/hooks/a", { requires: { bins: ["tool"] } }),
    config: OPEN,
  });
  expect(await verdict()).toBe("blocked");
  writeFiles(home, { "bin/tool": "" });
  chmodSync(`${home}/bin/tool`, 0o755);
  await soon(verdict).toBe("will-load");
  rmSync(`${home}/bin/tool`);
  await soon(verdict).toBe("blocked");
});

test("a verdict follows a helper file outside the hook's folder", async () => {
  const { home, verdict } = await watch({
    files: hookFiles(".openclaw/hooks/a", {}, 'export { default } from "../../lib/run.js";'),
    config: OPEN,
  });
  expect(await verdict()).toBe("wont-load");
  writeFiles(home, { ".openclaw/lib/run.js": "export default () => {};" });
  await soon(verdict).toBe("will-load");
});

test("a config that is broken from the start recovers when its include appears", async () => {
  const { home, report } = await watch({
    files: { ".openclaw/conf/other": "" },
    config: { $include: "conf/main.json5" },
  });
  expect(await report()).toMatchObject({ hooks: [], configError: { code: "config-include" } });
  writeFiles(home, { ".openclaw/conf/main.json5": "{}" });
  await soon(async () => (await report()).configError).toBe(null);
});
