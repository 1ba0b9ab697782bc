import { chmodSync, readdirSync } from "node:fs";
import path from "node:path";
import { expect, test, vi } from "vitest";
import { writeFiles } from "@/e2e/support/home";
import { HANDLER, hookFiles } from "@/e2e/support/layout";
import { buildPack, packFiles } from "@/e2e/support/pack";
import { workbench } from "@/e2e/support/workbench";
import type { PackJob } from "@/lib/packs";
import { PackJobs } from "./jobs";

const CONFIG =
  "// Mine\n{ hooks: { internal: { enabled: true } }, env: { vars: { API_KEY: 'sk-very-secret' } } }\n";
const INSTALL = { verb: "install", source: buildPack({ name: "tools", hooks: { greet: HANDLER } }) } as const;

/** The real command's successes are in e2e/packs.slow.test.ts. This `openclaw` is a script that goes wrong. */
async function consoleWith(script: string | null, files = {}) {
  const bench = workbench({ config: CONFIG, files, env: { PATH: "bin:/usr/bin:/bin" } });
  if (script !== null) {
    writeFiles(bench.home, { "bin/openclaw": `#!/bin/sh\n${script}\n` });
    chmodSync(path.join(bench.home, "bin/openclaw"), 0o755);
  } else bench.host.env.PATH = "";
  const survey = await bench.look();
  const jobs = new PackJobs({
    desk: { host: bench.host, preview: (intent) => bench.desk.preview(intent), save: bench.save },
    survey: () => survey,
    refusal: () => null,
    onChange() {},
  });
  const until = (wanted: Partial<PackJob>) =>
    vi.waitFor(() => {
      expect(jobs.view().job).toMatchObject(wanted);
      return jobs.view().job as PackJob;
    }, 20_000);
  function review(source: string = INSTALL.source) {
    jobs.begin({ ...INSTALL, source });
    return until({ state: "review" });
  }
  return { ...bench, jobs, until, review };
}

test("a command that rewrites its config and fails leaves the real one as it was", async () => {
  const { jobs, review, until, read, home } = await consoleWith(
    'echo {} >"$OPENCLAW_CONFIG_PATH"; echo "No luck with sk-very-secret" >&2; exit 1',
  );
  jobs.confirm((await review()).id, { overwrite: false });
  const { output } = await until({ state: "failed" });
  expect(output.at(-1)).toMatch(/^No luck with (?!.*secret)/);
  expect(read()).toBe(CONFIG);
  expect(readdirSync(path.join(home, ".openclaw"))).toEqual(["openclaw.json"]);
});

test("a job is cancelled with its children, and no second one starts meanwhile", async () => {
  const { jobs, review, until, read } = await consoleWith("sleep 600 & echo Started; wait");
  const { id } = await review();
  jobs.confirm(id, { overwrite: false });
  await until({ output: [expect.stringContaining("plugins install --force -- /"), "Started"] });
  expect(() => jobs.begin(INSTALL)).toThrow("under way");
  jobs.dismiss(id);
  await until({ state: "cancelled" });
  expect(read()).toBe(CONFIG);
});

test("a folder is not overwritten without a yes that names it", async () => {
  const { jobs, review } = await consoleWith("exit 1", hookFiles(".openclaw/hooks/tools"));
  const { id } = await review();
  expect(() => jobs.confirm(id, { overwrite: false })).toThrow("holds your own `tools`");
});

test("nor is one that appears after the review", async () => {
  const { jobs, review, until, home } = await consoleWith("exit 1");
  const { id } = await review();
  writeFiles(home, hookFiles(".openclaw/hooks/tools"));
  jobs.confirm(id, { overwrite: true });
  await until({ state: "failed", output: [], message: expect.stringContaining("changed since the review") });
});

test("nor is one that the source has been renamed to since the review", async () => {
  const pack = (name: string) => packFiles("source", { name, hooks: { greet: HANDLER } });
  const files = { ...pack("tools"), ...hookFiles(".openclaw/hooks/mine") };
  const { jobs, review, until, home } = await consoleWith("exit 1", files);
  const { id } = await review("~/source");
  writeFiles(home, pack("mine"));
  jobs.confirm(id, { overwrite: false });
  expect(await until({ state: "failed" })).toMatchObject({
    output: [],
    message: expect.stringContaining("`~/source` has changed since the review"),
  });
});

test("with no OpenClaw it says where to put one", async () => {
  const { jobs } = await consoleWith(null);
  expect(() => jobs.begin(INSTALL)).toThrow("Put `openclaw` on PATH");
});
