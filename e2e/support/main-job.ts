import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, renameSync } from "node:fs";
import path from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { version } from "@/package.json";
import { runClaude } from "./claude-code";
import { runCli } from "./cli";
import { startConsole } from "./console";
import { startGateway, type TestGateway } from "./gateway";
import { createHome } from "./home";
import { hookFiles } from "./layout";
import { type Installed, run } from "./package";
import { checkout } from "./programs";

const GREET = 'export default (event) => { event.messages.push("hello"); };\n';
/** Each try starts a command. */
const PATIENTLY = { timeout: 120_000, interval: 500 };
const READ_AT_RUN_TIME = ["examples/demo", "server/claude-code/recipes/scripts"];

const filesIn = (...folder: string[]) => readdirSync(path.join(...folder), { recursive: true }).sort();

export const startGreetingGateway = () =>
  startGateway({
    home: createHome(hookFiles(".openclaw/hooks/greet", { events: ["command:new"] }, GREET)),
    config: { hooks: { internal: { entries: { greet: { enabled: true } } } } },
    env: { OPENCLAW_DISABLE_BUNDLED_PLUGINS: "1" },
  });

interface Job {
  installed: () => Installed;
  gateway: () => TestGateway;
  /** Whether the gateway is also started afresh while the package is gone. */
  restart?: boolean;
}

/** Declares the tests that an installed package must pass, in order. */
export function testMainJob({ installed: getInstalled, gateway, restart = false }: Job): void {
  let installed: Installed;
  let stamp: string;

  async function hookscope(words: string, env: Record<string, string>) {
    const { command, PATH } = installed;
    const { code, stdout, stderr } = await runCli(words.split(" "), { command, env: { ...env, PATH } });
    expect(code, [words, stdout, stderr].join("\n")).toBe(0);
    return stdout;
  }

  /** As after an upgrade, or when npx has cleared its cache. */
  async function withoutPackage(work: () => Promise<unknown>) {
    renameSync(installed.prefix, `${installed.prefix}-gone`);
    await work().finally(() => renameSync(`${installed.prefix}-gone`, installed.prefix));
  }

  beforeAll(() => {
    installed = getInstalled();
    stamp = createHome();
  });

  test("holds what is read at run time and its licences, and nothing of the build's own", async () => {
    const { packageDir } = installed;
    expect(await hookscope("--version", { HOME: createHome() })).toBe(`${version}\n`);
    for (const folder of READ_AT_RUN_TIME)
      expect(filesIn(packageDir, folder)).toEqual(filesIn(checkout, folder));
    expect(filesIn(packageDir, ".next").filter((file) => /^cache|^trace|\.map$/.test(file))).toEqual([]);
    // Next links packages there that it did not bundle, and npm leaves links out.
    expect(existsSync(path.join(checkout, ".next/node_modules"))).toBe(false);
    expect(await hookscope("--help", { HOME: createHome() })).toMatch(/^Usage: hookscope[^]*Examples:/);
    expect(readFileSync(path.join(packageDir, "LICENSE"), "utf8")).toMatch(/^MIT License/);
    const notices = readFileSync(path.join(packageDir, "dist/THIRD-PARTY-NOTICES.txt"), "utf8");
    expect(notices).toMatch(/^commander [\d.]+ \(MIT\)\n[^]{0,100}Copyright/m);
    expect(notices).toContain("SIL OPEN FONT LICENSE");
  });

  test("serves every page of the demo with its assets, to one who has signed in", async () => {
    const { command, PATH } = installed;
    const temp = createHome();
    const running = await startConsole({ command, args: ["--demo"], env: { PATH, TMPDIR: temp } });
    onTestFinished(() => running.stop());
    expect((await fetch(`${running.url}/hooks`)).status).toBe(401);
    const signedIn = await fetch(running.signInUrl, { redirect: "manual" });
    const headers = { cookie: signedIn.headers.getSetCookie()[0].split(";")[0] };
    async function get(address: string) {
      const response = await fetch(running.url + address, { headers });
      expect(response.status, address).toBe(200);
      return response.text();
    }

    const pages = filesIn(checkout, "app")
      .filter((file) => path.basename(file) === "page.tsx")
      .map((file) => path.join("/", path.dirname(file)).replace("[id]", "slack-notify"));
    const assets = new Set(["/icon.svg"]);
    for (const page of [...pages.filter((it) => it !== "/"), "/hooks?target=claude-code"]) {
      const html = await get(page);
      // React marks a part that threw on the server with its digest.
      expect(html, page).not.toContain("data-dgst");
      expect(html, page).toContain("<main");
      for (const [asset] of html.matchAll(/\/_next\/static\/[^"\\]+/g)) assets.add(asset);
    }
    for (const asset of assets) {
      const text = await get(asset);
      if (!asset.endsWith(".css")) continue;
      for (const [, font] of text.matchAll(/url\((\.[^)]+)\)/g)) assets.add(path.join(asset, "..", font));
    }
    expect([...assets].join()).toMatch(/\.js[^]*\.woff2/);
    expect(await get("/hooks")).toContain("slack-notify");
    // Root may write anyway, so it is the demo's modes that tell.
    expect((await run("find", [temp, "!", "-perm", "-u+w"])).stdout).toBe("");
  });

  test("lists, checks, disables, undoes and test-runs a hook", async () => {
    const config = "// Mine.\n{ hooks: { internal: { entries: { greet: { enabled: true } } } } }\n";
    const HOME = createHome({
      ".openclaw/openclaw.json": config,
      ".openclaw/hooks/greet/HOOK.md":
        '---\nname: greet\nmetadata: {"openclaw":{"events":["command:new"]}}\n---\n',
      ".openclaw/hooks/greet/handler.ts": GREET.replace("(event)", "(event: { messages: string[] })"),
    });
    const json = async (words: string) => JSON.parse(await hookscope(`${words} --json --offline`, { HOME }));
    expect((await json("list")).hooks).toMatchObject([{ name: "greet", willLoad: true }]);
    expect(await json("check")).toMatchObject({ ok: true, meantToRun: 1 });
    await json("disable greet --yes");
    expect((await json("list")).hooks).toMatchObject([{ name: "greet", willLoad: false }]);
    await json("undo --yes");
    expect(readFileSync(path.join(HOME, ".openclaw/openclaw.json"), "utf8")).toBe(config);
    expect(await json("test greet")).toMatchObject({ outcome: "ok", messages: ["hello"] });
  });

  test("records a run in the real gateway, with the package gone", async () => {
    const { env, call, stop, start, configPath } = gateway();
    const key = `agent:main:${randomUUID()}`;
    await hookscope("recorder install --yes", env);
    expect(readFileSync(configPath, "utf8")).not.toContain(path.basename(installed.prefix));
    const state = async () => JSON.parse(await hookscope("recorder status --json", env)).state;
    await expect.poll(state, PATIENTLY).toBe("recording");
    await withoutPackage(async () => {
      if (restart) await stop().then(start);
      await call("sessions.reset", { key, reason: "new" });
    });

    const runs = async () =>
      JSON.parse((await hookscope(`events --json --event command:new --session ${key}`, env)) || "{}").runs;
    await expect.poll(runs, PATIENTLY).toMatchObject([{ hook: "greet", outcome: "ok", messages: ["hello"] }]);
    await hookscope("recorder uninstall --yes", env);
  });

  test("records a session of the real Claude Code, with the package gone", async () => {
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "echo hello" }] }] };
    const HOME = createHome({ ".claude/settings.json": JSON.stringify({ hooks }) });
    await hookscope("recorder install --yes", { HOME });
    await withoutPackage(() => runClaude({ home: HOME, cwd: createHome() }));
    const row = JSON.parse(await hookscope("events --json --event SessionStart", { HOME }));
    expect(row.runs).toMatchObject([{ outcome: "ok" }]);
  });

  test("has written nothing into its own folder", async () => {
    expect((await run("find", [installed.prefix, "-newer", stamp])).stdout).toBe("");
  });
}
