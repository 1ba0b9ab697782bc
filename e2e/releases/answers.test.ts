// With RECORD=1 this also writes the answers down, for server/openclaw/releases/recorded.test.ts.
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createInterface } from "node:readline";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unlessBroken } from "@/server/openclaw/config/error";
import { readInstall } from "@/server/openclaw/install";
import { createHome, removeHomes } from "../support/home";
import { layOutCase } from "../support/layout";
import { installEnv, runOpenClaw } from "../support/openclaw";
import { checkout, OLDER_RELEASES, realOpenClaw } from "../support/programs";
import { randomInstall } from "../support/random-install";
import { answerFor, inBrief, REGISTERED_IN_CODE, RELEASE_CASES } from "../support/release-cases";
import { JUDGED_OTHERWISE } from "../support/stand-in-release";

const FIRST_SEED = Number(process.env.DIFFERENTIAL_SEED ?? 1);
const RUNS = Number(process.env.DIFFERENTIAL_RUNS ?? 5);

afterAll(removeHomes);

function startOracle(release) {
  const { node, packageDir } = realOpenClaw(release);
  const home = createHome();
  const child = spawn(node, [path.join(checkout, "e2e/support/older-oracle.mjs"), packageDir], {
    cwd: home,
    env: installEnv(home, release),
    stdio: ["pipe", "pipe", "ignore"],
  });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(cwd, env) {
    child.stdin.write(`${JSON.stringify({ cwd, env })}\n`);
    let output = "";
    while (!output.endsWith("--- done\n")) {
      const { value, done } = await lines.next();
      if (done) throw new Error(`The oracle ended. It printed:\n${output}`);
      output += `${value}\n`;
    }
    return readAnswer(output);
  }
  return { ask, stop: () => child.kill() };
}

function readAnswer(stdout) {
  if (stdout.includes("--- invalid")) return "invalid";
  const list = JSON.parse(/^--- list (.*)/m.exec(stdout)[1]);
  return {
    ...list,
    hooks: list.hooks.filter(({ name }) => !REGISTERED_IN_CODE.includes(name)),
    loaded: [...stdout.matchAll(/Registered hook: (.+?) -> /g)].map(([, name]) => name),
  };
}

function record(release, id, brief) {
  const file = path.join(checkout, `server/openclaw/fixtures/answers-${release}.json`);
  const answers = { ...JSON.parse(readFileSync(file, "utf8")), [id]: brief };
  writeFileSync(file, `${JSON.stringify(answers, null, 2)}\n`);
}

describe.each(OLDER_RELEASES)("Hookscope reads the same as OpenClaw %s", (release) => {
  let oracle;
  beforeAll(() => void (oracle = startOracle(release)));
  afterAll(() => oracle.stop());

  async function expectSameAnswers(layout) {
    const { home } = layOutCase(layout);
    const env = { ...installEnv(home, release), ...layout.env };
    const install = await readInstall({ env, cwd: home }).catch(unlessBroken);
    const ours = install ? answerFor(install) : "invalid";
    const theirs = await oracle.ask(home, env);
    if (process.env.RECORD && layout.id) record(release, layout.id, inBrief(theirs, home));
    expect(ours).toEqual(theirs);
  }

  test.each(RELEASE_CASES)("$id", expectSameAnswers);

  test("from its command line, with the plugins that it ships", async () => {
    const { home } = layOutCase({
      ...JUDGED_OTHERWISE,
      config: { ...JUDGED_OTHERWISE.config, logging: { file: "~/log" } },
    });
    const { stdout } = await runOpenClaw(["hooks", "list", "--json"], { home, release });
    const ours = answerFor(await readInstall({ env: installEnv(home, release), cwd: home }));
    expect({ ...ours, loaded: undefined }).toEqual(JSON.parse(stdout));
  });

  test.each(Array.from({ length: RUNS }, (_, run) => FIRST_SEED + run))("from seed %i", async (seed) => {
    await expectSameAnswers(fc.sample(randomInstall, { seed, numRuns: 1, unbiased: true })[0]);
  });
});
