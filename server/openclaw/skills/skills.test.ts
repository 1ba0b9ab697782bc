import { symlinkSync } from "node:fs";
import path from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { checkout } from "@/e2e/support/programs";
import { EVERY_RULE, skillFile } from "@/e2e/support/skills";
import { workbench } from "@/e2e/support/workbench";
import { searchSkills } from "@/lib/skills";
import { sampleSkills } from "../demo/skills";
import { offlineView } from "../gateway/offline";
import { rpcOf } from "../gateway/rpc";
import { openClawPlanner } from "../intents/planner";
import { survey } from "../survey";
import { remoteSkills } from "./remote";
import { openSkills } from "./shelf";

const MANAGED = ".openclaw/skills";
const env = { OPENCLAW_BUNDLED_SKILLS_DIR: path.join(checkout, "examples/demo/skills") };
const benchOf = (layout) => workbench({ config: {}, ...layout, env: { ...env, ...layout.env } });

async function open(bench, rpc = null, onChange = () => undefined) {
  const { install } = await bench.look();
  return openSkills({ survey: (agent) => survey(install, null, agent), rpc: () => rpc, onChange });
}

async function reportOf(bench, { rpc, agent } = {}) {
  const skills = await open(bench, rpc);
  const report = await skills.report(agent);
  skills.close();
  return {
    ...report,
    skill: (name) =>
      report.skills.find((it) => it.id === name) ?? report.skills.find((it) => it.name === name),
  };
}

describe("from files", () => {
  let bench, report;
  beforeAll(async () => {
    bench = benchOf(EVERY_RULE);
    report = await reportOf(bench);
  });

  test.each([
    ["one", ["workspace", "project", "personal", "managed", "extra"]],
    ["four", ["managed", "workshop"]],
    ["github", ["bundled", "extra"]],
  ])("%s is taken in the order %j", (name, sources) => {
    const { rivals } = report.skill(name);
    expect(rivals.map(({ source }) => source)).toEqual(sources);
    expect(report.skill(rivals[1].id).verdict).toBe("shadowed");
  });

  test.each([
    ["deep", "eligible", /meet all/],
    ["번역 助手", "eligible", /meet all/],
    ["from-on", "eligible", /meet all/],
    ["by-key", "eligible", /meet all/],
    ["blank-key", "missing", /`MY_KEY`/],
    ["lacking", "missing", /`no-such`, `UNSET`, `no.such`/],
    ["foreign", "excluded", /only on `aix`/],
    ["github", "excluded", /allowBundled/],
    ["keyed", "off", /entry/],
    ["installed", "off", /entry/],
    ["strayed", "skipped", /links out/],
    ["undescribed", "skipped", /no description/],
    ["unclosed", "skipped", /not read/],
    ["bad-yaml", "skipped", /YAML/],
    ["large", "skipped", /refused/],
  ])("%s is %s", (name, verdict, reason) => {
    expect(report.skill(name)).toMatchObject({ verdict, reason: expect.stringMatching(reason) });
  });

  test("what OpenClaw never reaches is not listed", () => {
    expect(["too-deep", "inner", ".hidden", "far", "from-denied", "pager"].filter(report.skill)).toEqual([]);
  });

  test("problems come first, and search finds a need or a Korean name", () => {
    const flags = report.skills.map(({ needsAttention }) => needsAttention);
    expect(flags.lastIndexOf(true)).toBe(flags.indexOf(false) - 1);
    expect(searchSkills(report.skills, "unset").map(({ id }) => id)).toEqual(["lacking"]);
    expect(searchSkills(report.skills, "번역".normalize("NFD"))).toHaveLength(1);
  });

  test("an agent gets its own workspace, and only what its list names", async () => {
    const { skills } = await reportOf(bench, { agent: "ops" });
    expect(skills.filter(({ verdict }) => verdict === "eligible").map(({ id }) => id)).toEqual([
      "pager",
      "weather",
    ]);
  });

  test("a bundled skill's lack is a problem only once the config asks for it", async () => {
    const { skill } = await reportOf(benchOf({}));
    expect(skill("trello")).toMatchObject({ verdict: "missing", stock: true, needsAttention: false });
    const asked = await reportOf(benchOf({ config: { skills: { entries: { trello: { enabled: true } } } } }));
    expect(asked.skill("trello")).toMatchObject({ stock: false, needsAttention: true });
  });

  test.each([
    ["skill-limit", { skills: { limits: { maxSkillsLoadedPerSource: 2 } } }],
    ["skill-dir-missing", { skills: { load: { extraDirs: ["~/gone"] } } }],
    ["skill-config", { skills: { entries: { a: { enabled: "no" } } } }],
    ["skill-unknown", { agents: { entries: { main: { skills: ["wether"] } } } }],
  ])("%s", async (code, config) => {
    expect((await reportOf(benchOf({ config }))).problems).toMatchObject([{ code }]);
  });

  test("links that loop are named, and each skill is read once, by its own path", async () => {
    const bench = benchOf({ files: skillFile(`${MANAGED}/mine`) });
    for (const name of ["a", "b", "c"]) symlinkSync(".", path.join(bench.home, MANAGED, name));
    const { skill, problems } = await reportOf(bench);
    expect(skill("mine").file).toBe(path.join(bench.home, MANAGED, "mine/SKILL.md"));
    expect(problems).toMatchObject([{ code: "skill-link-loop" }]);
  });

  test("a new skill is announced", async () => {
    const [bench, onChange] = [benchOf({}), vi.fn()];
    const skills = await open(bench, null, onChange);
    await skills.report();
    onChange.mockClear();
    writeFiles(bench.home, skillFile(`${MANAGED}/new`));
    await expect.poll(() => onChange, { timeout: 10_000 }).toHaveBeenCalled();
    skills.close();
  });
});

describe("with a gateway", () => {
  test("its word wins, and it may know more or fewer skills", async () => {
    const files = {
      ...skillFile(`${MANAGED}/a`, { requires: { bins: ["sh"] } }),
      ...skillFile(`${MANAGED}/b`),
    };
    const bench = benchOf({ files });
    const listed = sampleSkills((await bench.look()).install, {}).skills;
    const [a, weather] = ["a", "weather"].map((name) => listed.find((it) => it.name === name));
    const far = { ...weather, name: "far", source: "openclaw-node", filePath: "node://far/SKILL.md" };
    const skills = [{ ...a, missing: a.requirements }, { ...weather, disabled: true }, far];
    const rpc = rpcOf({ "skills.status": () => ({ skills }) });

    const { skill } = await reportOf(bench, { rpc });
    expect(skill("a").problems[0].message).toMatch(/The skill needs .* not on the gateway's/);
    expect(skill("b").verdict).toBe("unknown");
    expect(skill("weather")).toMatchObject({
      on: true,
      verdict: "off",
      problems: [{ code: "skill-gateway-behind" }],
    });
    expect(skill("far")).toMatchObject({ verdict: "ready", source: "other", locked: expect.any(String) });

    const remote = await remoteSkills({ rpc: () => rpc, mask: (text) => text }).report();
    expect(remote.skills.map(({ verdict }) => verdict)).toEqual(["missing", "ready", "off"]);
  });

  test("a reply that cannot be read leaves the files' verdicts, and says so", async () => {
    const { basis, skill } = await reportOf(benchOf({}), {
      rpc: rpcOf({ "skills.status": () => ({ skills: 1 }) }),
    });
    expect([basis, skill("weather").verdict]).toEqual([expect.stringMatching(/cannot read/), "eligible"]);
  });
});

describe("changes", () => {
  const CONFIG = `{\n  // mine\n  hooks: { internal: { entries: { broken: { enabled: true } } } }, // stays\n}\n`;
  const files = {
    ...skillFile(`${MANAGED}/api`, { skillKey: "k", primaryEnv: "MY_KEY", requires: { env: ["MY_KEY"] } }),
    ...skillFile(`${MANAGED}/sly`, { skillKey: "$include" }),
    ...hookFiles(".openclaw/hooks/broken", {}, "export default ("),
  };

  test("a switch writes one key, under the skill's key, and is undone", async () => {
    const bench = benchOf({ files, config: CONFIG });
    const { install: before } = await bench.look();
    const { preview, change } = await bench.save({ kind: "skill-switch", id: "api", on: false });
    expect(preview).toMatchObject({ starts: [], stops: [], warnings: [], restart: "none" });
    expect((await bench.look()).install.config.settings).toEqual({
      ...before.config.settings,
      skills: { entries: { k: { enabled: false } } },
    });
    expect(bench.read()).toMatch(/\/\/ mine[^]*\/\/ stays/);
    await bench.save({ kind: "undo", change });
    expect(bench.read()).toBe(CONFIG);
  });

  test("a broken hook holds up a switch only while the gateway refuses an earlier change", async () => {
    const { host, home, desk } = benchOf({ files, config: CONFIG });
    const warningsIf = async (configApplied) => {
      const configFile = path.join(home, ".openclaw/openclaw.json");
      const view = { ...offlineView({ state: "none", reason: "" }), configFile, configApplied };
      const planner = openClawPlanner(host, desk.history, () => view);
      return (await planner.plan({ kind: "skill-switch", id: "api", on: false })).preview.warnings;
    };
    expect(await warningsIf(true)).toEqual([]);
    expect(await warningsIf(false)).toEqual([expect.stringContaining("refuse this change until `broken`")]);
  });

  test("a hook that requires a skill's setting stops only with a reload", async () => {
    const bench = benchOf({
      config: { hooks: { internal: { enabled: true } }, skills: { entries: { weather: { enabled: true } } } },
      files: hookFiles(".openclaw/hooks/rain", { requires: { config: ["skills.entries.weather.enabled"] } }),
    });
    const { preview } = await bench.plan({ kind: "skill-switch", id: "weather", on: false });
    expect(preview).toMatchObject({ stops: ["rain"], restart: "reload" });
  });

  test("values are write-only, and the review names those that would not arrive", async () => {
    const bench = benchOf({ files, config: CONFIG, env: { TAKEN: "outer" } });
    const variables = ["PLAIN", "OTHER_TOKEN", "GH_TOKEN", "TAKEN"].map((name) => ({
      name,
      place: "entry",
      value: "hunter2",
    }));
    const { preview } = await bench.save({ kind: "skill-settings", id: "api", apiKey: "hunter3", variables });
    expect(preview.warnings.map((it) => /`([A-Z_]+)`/.exec(it)[1])).toEqual([
      "OTHER_TOKEN",
      "GH_TOKEN",
      "TAKEN",
    ]);
    const detail = await (await open(bench)).detail("api");
    expect(detail.settings.variables[0]).toMatchObject({ name: "MY_KEY", satisfiedFrom: "its `apiKey`" });
    expect(JSON.stringify([preview, detail, await reportOf(bench)])).not.toContain("hunter");

    await bench.save({ kind: "skill-settings", id: "api", apiKey: null });
    expect((await reportOf(bench)).skill("api").verdict).toBe("missing");
  });

  test.each([
    [{ kind: "skill-switch", id: "sly", on: false }, /meaning of its own/],
    [{ kind: "skill-switch", id: "none", on: false }, /no skill named/],
    [{ kind: "skill-settings", id: "weather", apiKey: "key" }, /no `primaryEnv`/],
    [{ kind: "skill-hook", dir: "/etc" }, /No skill has a hook/],
  ])("%j is refused", async (intent, why) => {
    await expect(benchOf({ files }).plan(intent)).rejects.toThrow(why);
  });

  test.each([
    ["no config", {}],
    ["open discovery", { hooks: { internal: { enabled: true } } }],
    ["an allowlist", { hooks: { internal: { entries: { "boot-md": { enabled: true } } } } }],
  ])("with %s, a skill's hook is installed under its name, and no other hook moves", async (_, config) => {
    const skill = ".openclaw/workspace/skills/journal";
    const bench = benchOf({
      config,
      files: {
        ...skillFile(skill),
        [`${skill}/hooks/openclaw/HOOK.md`]: hookFiles("remind")["remind/HOOK.md"],
        [`${skill}/hooks/openclaw/handler.js`]: 'import "../../shared.js";\nexport default () => {};\n',
        [`${skill}/shared.js`]: "export {};\n",
      },
    });
    const shipped = async () => (await reportOf(bench)).skill("journal");
    const [running, text] = [await bench.running(), bench.read()];
    expect(await shipped()).toMatchObject({
      needsAttention: true,
      hooks: [{ installed: null, obstacle: null }],
    });

    const { intent } = (await bench.look()).hooks.find(({ id }) => id === "remind").problems[0].fix;
    const { preview, change } = await bench.save(intent);
    expect(preview).toMatchObject({ starts: ["remind"], stops: [], others: [] });
    expect(await bench.running()).toEqual([...running, "remind"]);
    expect(await shipped()).toMatchObject({
      needsAttention: false,
      hooks: [{ installed: { differs: false } }],
    });
    await expect(bench.plan(intent)).rejects.toThrow(/installed already/);

    writeFiles(bench.home, { [`${skill}/hooks/openclaw/handler.js`]: "export default () => 2;\n" });
    expect((await shipped()).hooks[0].installed).toEqual({ id: "remind", differs: true });
    await bench.save({ kind: "undo", change });
    expect([bench.read(), bench.read(".openclaw/hooks/remind/HOOK.md")]).toEqual([text, null]);
  });
});
