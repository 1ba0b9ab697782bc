import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { afterAll, describe, expect, test } from "vitest";
import { readInstall } from "@/server/openclaw/install";
import { listJson } from "@/server/openclaw/list-json";
import { survey } from "@/server/openclaw/survey";
import { removeHomes } from "./support/home";
import { hookFiles, layOut } from "./support/layout";
import { installEnv, runOpenClaw } from "./support/openclaw";
import { realOpenClaw } from "./support/programs";
import { randomInstall } from "./support/random-install";

const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const RUNS = Number(process.env.DIFFERENTIAL_RUNS ?? 2);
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

async function expectSameAnswers(home, env, agent?) {
  const listed = await runOpenClaw(["hooks", "list", "--json", ...(agent ? ["--agent", agent] : [])], {
    home,
    env,
  });
  expect(listed.code, listed.stderr).toBe(0);
  const loader = await askLoader(home, env);

  const ours = survey(await readInstall({ env, cwd: home }), null, agent);
  const list = JSON.parse(JSON.stringify(listJson(ours)));
  const hooks = list.hooks.map((hook) => without(hook, "id", "willLoad", "problems"));
  expect({ ...without(list, "problems", "release"), hooks }).toEqual(JSON.parse(listed.stdout));
  expect({
    loaded: ours.gatewayHooks.filter(({ willLoad }) => willLoad).map(({ folder }) => folder.name),
    reloadFails: ours.hooks.some(({ blocksReload }) => blocksReload),
  }).toEqual(loader);
  return loader.loaded;
}

describe.runIf(real)("Hookscope reads the same as the real OpenClaw", () => {
  const logging = { file: "~/openclaw.log" };

  test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))("from seed %i", async (seed) => {
    const [layout] = fc.sample(randomInstall, { seed, numRuns: 1, unbiased: true });
    const { home } = layOut(layout);
    await expectSameAnswers(home, { ...installEnv(home), ...layout.env });
  });

  test("after OpenClaw has installed a pack, which its own database then selects", async () => {
    const manifest = JSON.stringify({
      name: "kit",
      version: "1.0.0",
      type: "module",
      openclaw: { hooks: ["./one"] },
    });
    const { home, configFile } = layOut({
      config: { logging },
      files: { ...hookFiles("kit/one"), "kit/package.json": manifest },
    });
    const installed = await runOpenClaw(["plugins", "install", "./kit", "--force"], { home });
    expect(installed.code, installed.stdout + installed.stderr).toBe(0);

    writeFileSync(configFile, JSON.stringify({ logging, hooks: { internal: { enabled: true } } }));
    expect(await expectSameAnswers(home, installEnv(home))).toEqual(["one"]);
  });

  test("for a named agent whose workspace the gateway does not load", async () => {
    const files = {
      ...hookFiles(".openclaw/workspace/hooks/first"),
      ...hookFiles(".openclaw/workspace-b/hooks/second"),
    };
    const entries = { first: { enabled: true }, second: { enabled: true } };
    const { home } = layOut({
      files,
      config: {
        logging,
        agents: { list: [{ id: "a", default: true }, { id: "b" }] },
        hooks: { internal: { entries } },
      },
    });
    expect(await expectSameAnswers(home, installEnv(home), "b")).toEqual(["first"]);
  });
});
