import { realpathSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCatalog } from "@/server/openclaw/skills/catalog";
import { statusByFiles } from "@/server/openclaw/skills/status";
import { chooseAgent } from "@/server/openclaw/survey";
import { hookFiles } from "./support/layout";
import { installEnv, runOpenClaw } from "./support/openclaw";
import { realOpenClaw } from "./support/programs";
import { EVERY_RULE, skillFile } from "./support/skills";
import { workbench } from "./support/workbench";

function benchOf(layout) {
  const { PATH, HOOKSCOPE_OPENCLAW } = installEnv("");
  return workbench({ ...layout, env: { PATH, HOOKSCOPE_OPENCLAW, OPENCLAW_BUNDLED_HOOKS_DIR: "" } });
}

async function ask({ home }, ...args) {
  const { code, stdout, stderr } = await runOpenClaw([...args, "--json"], { home });
  expect(code, stderr).toBe(0);
  return JSON.parse(stdout);
}

/** Holds every skill to OpenClaw's list, and answers with that. */
async function compare(bench, agent = "main") {
  const { install } = await bench.look();
  const catalog = readCatalog(install, chooseAgent(install, agent));
  const ours = [...catalog.winners.values()].map((folder) => statusByFiles(catalog, folder));
  const { skills: theirs } = await ask(bench, "skills", "list", "--agent", agent);
  const fields = [
    "description",
    "source",
    "emoji",
    "disabled",
    "blockedByAllowlist",
    "blockedByAgentFilter",
    "missing",
  ];
  const byName = (skills) =>
    Object.fromEntries(
      skills.map((it) => [it.name, Object.fromEntries(fields.map((key) => [key, it[key]]))]),
    );
  expect(byName(ours)).toEqual(byName(theirs));
  return Object.fromEntries(theirs.map((skill) => [skill.name, skill]));
}

describe.skipIf(!realOpenClaw())("skills, against `openclaw skills list`", { timeout: 240_000 }, () => {
  test("every root and rule, for two agents", async () => {
    const bench = benchOf(EVERY_RULE);
    expect(Object.keys(await compare(bench)).length).toBeGreaterThan(70);
    expect((await compare(bench, "ops")).pager.blockedByAgentFilter).toBe(false);
  });

  test("limits", async () => {
    const many = ["a", "b", "c", "d", "e"].map((name) => skillFile(`.openclaw/skills/${name}`));
    const files = { ...Object.assign({}, ...many), ".openclaw/skills/a/SKILL.md": "No frontmatter" };
    const limits = { maxCandidatesPerRoot: 4, maxSkillsLoadedPerSource: 2 };
    const listed = await compare(benchOf({ files, config: { skills: { limits } } }));
    expect(["a", "b", "c", "d", "e"].filter((name) => name in listed)).toEqual(["b", "c"]);
  });

  test("it agrees with a switch, a key and an installed hook", async () => {
    const bench = benchOf({
      files: {
        ...skillFile(".openclaw/skills/api", {
          skillKey: "k",
          primaryEnv: "KEY",
          requires: { env: ["KEY"] },
        }),
        ...hookFiles(".openclaw/skills/api/hooks/remind"),
      },
      config: "{\n  // mine\n}\n",
    });
    await bench.save({ kind: "skill-switch", id: "weather", on: false });
    await bench.save({ kind: "skill-settings", id: "api", apiKey: "a-stored-key" });
    await bench.save({
      kind: "skill-hook",
      dir: `${realpathSync(bench.home)}/.openclaw/skills/api/hooks/remind`,
    });

    expect(await compare(bench)).toMatchObject({ weather: { disabled: true }, api: { eligible: true } });
    const { hooks } = await ask(bench, "hooks", "list");
    expect(hooks.find(({ name }) => name === "remind")).toMatchObject({
      source: "openclaw-managed",
      disabled: false,
    });
  });
});
