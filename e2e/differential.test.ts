import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { readInstall } from "@/server/openclaw/install";
import { listJson } from "@/server/openclaw/list-json";
import { survey } from "@/server/openclaw/survey";
import { removeHomes } from "./support/home";
import { layOut } from "./support/layout";
import { installEnv, runOpenClaw } from "./support/openclaw";
import { realOpenClaw } from "./support/programs";
import { randomInstall } from "./support/random-install";

const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const RUNS = Number(process.env.DIFFERENTIAL_RUNS ?? 6);
const real = realOpenClaw();

afterAll(removeHomes);

async function askLoader(home, env) {
  const oracle = path.join(import.meta.dirname, "support/loader-oracle.mjs");
  const options = { cwd: home, env: { ...env, OPENCLAW_LOG_LEVEL: "debug" } };
  const { stdout } = await promisify(execFile)(real.node, [oracle, real.packageDir], options);
  const [atStart, onReload] = stdout.split("--- reload");
  return {
    loaded: [...atStart.matchAll(/Prepared hook: (.+?) -> /g)].map(([, name]) => name),
    reloadFails: onReload.includes("--- refused"),
  };
}

const without = (object, ...keys) =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

describe.runIf(real)("generated installs read the same as in the real OpenClaw", () => {
  test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))("seed %i", async (seed) => {
    const [layout] = fc.sample(randomInstall, { seed, numRuns: 1, unbiased: true });
    const { home } = layOut(layout);
    const env = { ...installEnv(home), ...layout.env };

    const listed = await runOpenClaw(["hooks", "list", "--json"], { home, env });
    expect(listed.code, listed.stderr).toBe(0);
    const loader = await askLoader(home, env);

    const ours = survey(await readInstall({ env, cwd: home }), null);
    const list = JSON.parse(JSON.stringify(listJson(ours)));
    const hooks = list.hooks.map((hook) => without(hook, "id", "willLoad", "problems"));
    expect({ ...without(list, "problems"), hooks }).toEqual(JSON.parse(listed.stdout));
    expect({
      loaded: ours.gatewayHooks.filter(({ willLoad }) => willLoad).map(({ folder }) => folder.name),
      reloadFails: ours.hooks.some(({ blocksReload }) => blocksReload),
    }).toEqual(loader);
  });
});
