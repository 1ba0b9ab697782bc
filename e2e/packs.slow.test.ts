import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { runCli } from "./support/cli";
import { createHome, freePort, removeHomes } from "./support/home";
import { HANDLER, hookFiles } from "./support/layout";
import { installEnv } from "./support/openclaw";
import { buildArchive, startRegistry } from "./support/pack";
import { realOpenClaw } from "./support/programs";

afterAll(removeHomes);

const CONFIG = `// My config
{
  logging: { file: '\${HOME}/openclaw.log' }, // Not the shared one
  hooks: { $include: './hooks.json5' },
}
`;
const HOOKS = "// Every hook is on\n{\n  internal: { enabled: true },\n}\n";
const STATE = ".openclaw-work";

async function installWith(files = {}) {
  const home = createHome({
    [`${STATE}/openclaw.json`]: CONFIG,
    [`${STATE}/hooks.json5`]: HOOKS,
    ...hookFiles(`${STATE}/hooks/mine`),
    ...files,
  });
  const env = { ...installEnv(home), OPENCLAW_GATEWAY_PORT: String(await freePort()) };
  const run = (...args: string[]) => runCli(["--offline", "--profile", "work", ...args], { env });
  async function json(...args: string[]) {
    const { code, stdout, stderr } = await run(...args, "--json");
    expect(code, stderr).toBe(0);
    return JSON.parse(stdout);
  }
  async function loading(): Promise<string[]> {
    const { hooks } = await json("list");
    return hooks
      .flatMap((hook: { name: string; willLoad: boolean }) => (hook.willLoad ? hook.name : []))
      .sort();
  }
  const inState = (file: string) => path.join(home, STATE, file);
  return { run, json, loading, inState, read: (file: string) => readFileSync(inState(file), "utf8") };
}

const withOpenClaw = test.skipIf(!realOpenClaw()).concurrent;

withOpenClaw(
  "a pack from an archive is installed and removed, and nothing else moves",
  async () => {
    const { run, json, loading, inState, read } = await installWith();
    const others = await loading();
    expect(others).toEqual(expect.arrayContaining(["mine", "session-memory"]));
    const archive = buildArchive({
      name: "@acme/tools",
      hooks: { greet: HANDLER, broken: "export default (" },
    });

    expect((await run("pack", "install", archive)).stderr).toContain("Nothing was installed");
    expect(read("hooks.json5")).toBe(HOOKS);

    const installed = await json("pack", "install", archive, "--yes");
    expect(installed.warnings).toEqual([expect.stringContaining("`broken` is off")]);
    expect(await loading()).toEqual([...others, "greet"].sort());
    expect(read("openclaw.json")).toBe(CONFIG);
    expect(read("hooks.json5")).toMatch(/^\/\/ Every hook is on\n/);
    expect(readdirSync(inState(".")).filter((name) => /hookscope|\.bak/.test(name))).toEqual([]);
    expect((await json("pack", "list")).packs).toMatchObject([
      { id: "tools", version: "1.0.0", state: "installed", source: { kind: "archive", text: archive } },
    ]);
    expect((await run("pack", "install", archive, "--yes")).stderr).toContain("Pass --overwrite");

    await json("pack", "remove", "tools", "--yes");
    expect(existsSync(inState("hooks/tools"))).toBe(false);
    expect(await loading()).toEqual(others);
    expect((await json("pack", "list")).packs).toMatchObject([{ id: "tools", state: "removed" }]);
  },
  240_000,
);

withOpenClaw(
  "a pack from npm is installed and updated",
  async ({ onTestFinished }) => {
    const registry = await startRegistry();
    onTestFinished(registry.stop);
    const { run, json, loading, read } = await installWith({ ".npmrc": registry.npmrc });
    const others = await loading();

    registry.publish({ name: "@acme/audit", version: "1.0.0", hooks: { kept: HANDLER, dropped: HANDLER } });
    await json("pack", "install", "@acme/audit", "--yes");
    expect(await json("pack", "update", "audit")).toMatchObject({ outcome: "unchanged" });
    await json("disable", "kept", "--yes");

    registry.publish({ name: "@acme/audit", version: "1.1.0", hooks: { kept: HANDLER, added: HANDLER } });
    expect(await json("pack", "update", "audit", "--yes")).toMatchObject({
      message: "Updated `audit` to 1.1.0",
      warnings: [],
      needsReload: true,
    });
    expect(await loading()).toEqual([...others, "added"].sort());
    expect(read("openclaw.json")).toBe(CONFIG);
    expect((await run("check")).code).toBe(0);
  },
  240_000,
);
