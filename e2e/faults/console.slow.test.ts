import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { DatabaseSync } from "@photostructure/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCli } from "../support/cli";
import { createHome } from "../support/home";
import { hookFiles } from "../support/layout";
import { chromiumPath } from "../support/programs";
import { releasedHome } from "./released-home";
import {
  CONFIG,
  eventually,
  INSTALL,
  logCommands,
  onPage,
  openBrowser,
  range,
  serve,
  SETTINGS,
  showsPeers,
} from "./support";

describe.runIf(chromiumPath())("in a browser", { timeout: 400_000 }, () => {
  test("ten tabs are all live, also when the one with the stream closes and the console restarts", async () => {
    const home = createHome(INSTALL);
    const running = await serve(home);
    const openTab = await openBrowser();
    const tabs = [];
    for (const peer of range(1, 9)) {
      logCommands(home, [peer]);
      tabs.push(await openTab(running));
    }
    const hooks = await openTab(running, "/hooks");
    for (const tab of tabs) await showsPeers(tab, range(1, 9));
    await hooks.getByRole("switch", { name: "greet" }).click();
    await eventually(() => expect(readFileSync(`${home}/${CONFIG}`, "utf8")).toContain("enabled: false"));

    logCommands(home, [10]);
    await tabs.shift().close();
    logCommands(home, [11]);
    for (const tab of tabs) await showsPeers(tab, range(1, 11));

    await running.stop("SIGKILL");
    await onPage(hooks.getByText("Hookscope is not answering")).toBeVisible();
    logCommands(home, [12]);
    writeFileSync(`${home}/${CONFIG}`, INSTALL[CONFIG]);
    // The tabs are not given the new link: the token is kept in the data folder.
    await serve(home, { port: running.port });
    logCommands(home, [13]);
    for (const tab of tabs) await showsPeers(tab, range(1, 13));
    await onPage(hooks.getByRole("switch", { name: "greet" })).toBeChecked();
  });

  test("two consoles on one data folder are both live, store each line once, and outlast damage", async () => {
    const home = createHome(INSTALL);
    const consoles = await Promise.all([serve(home), serve(home)]);
    const openTab = await openBrowser();
    const tabs = [await openTab(consoles[0]), await openTab(consoles[1])];
    for (const peer of range(1, 5)) {
      logCommands(home, [peer]);
      for (const tab of tabs) await showsPeers(tab, range(1, peer));
    }

    // Another process, as closing the file in one that has it open would drop that one's locks.
    const file = `${home}/.hookscope/history.sqlite`;
    const sqlite = new DatabaseSync(file, { timeout: 10_000 });
    sqlite.exec("update counter set revision = revision + 1; pragma wal_checkpoint(truncate)");
    sqlite.close();
    writeFileSync(file, readFileSync(file).fill(0xa5, 4096), { flag: "r+" });
    logCommands(home, [6]);
    for (const tab of tabs) {
      await onPage(tab.getByText("A damaged history was set aside")).toBeVisible();
      await showsPeers(tab, range(1, 6));
    }
    logCommands(home, [7]);
    for (const tab of tabs) await showsPeers(tab, range(1, 7));
    expect(readdirSync(`${home}/.hookscope`).filter((name) => /damaged.*sqlite$/.test(name))).toHaveLength(1);
    expect(
      consoles
        .map((it) => it.output())
        .join()
        .match(/was damaged/g),
    ).toHaveLength(1);
  });

  test("with a history from a newer release, the hooks are shown and switched, and the spool waits", async () => {
    const { home, historyFile, host, read } = releasedHome();
    const sqlite = new DatabaseSync(historyFile);
    sqlite.exec("pragma user_version = 999");
    sqlite.close();
    const spooled = readdirSync(`${home}/.claude/hookscope/spool`);

    const running = await serve(home);
    const tab = await (await openBrowser())(running, "/hooks");
    await onPage(tab.getByText("written by a newer release")).toBeVisible();
    await tab.getByRole("switch", { name: "audit" }).click();
    await eventually(() => expect(read(CONFIG)).not.toContain("false"));
    for (const page of [
      "/hooks/greet",
      "/changes",
      "/events",
      "/timeline",
      "/settings",
      "/hooks?target=claude-code",
    ]) {
      await tab.goto(running.url + page);
      await onPage(tab.getByRole("note").getByText("written by a newer release")).toBeVisible();
    }
    expect(running.output()).toContain("written by a newer release");
    expect(readdirSync(`${home}/.claude/hookscope/spool`)).toEqual(spooled);
    for (const program of ["openclaw", "claude-code"]) {
      const run = (command: string) => runCli([command, "--offline", "--runtime", program], host);
      expect(await run("events")).toMatchObject({
        code: 1,
        stderr: expect.stringContaining("newer release"),
      });
      expect((await run("list")).code).toBe(0);
    }
  });
});

test("parked hooks and undo outlast a damaged history", async () => {
  const { historyFile, host, read } = releasedHome();
  writeFileSync(historyFile, "garbage", { flag: "r+" });
  const run = (...args: string[]) => runCli([...args, "--offline"], host);
  expect(await run("events")).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("was damaged"),
    stdout: expect.stringContaining("command:stop"),
  });
  await run("undo", "--yes");
  expect(read(CONFIG)).not.toContain("false");
  const { hooks } = JSON.parse((await run("list", "--json", "--runtime", "claude-code")).stdout);
  await run(
    "enable",
    hooks.find(({ command }) => command === "echo bell").id,
    "--yes",
    "--runtime",
    "claude-code",
  );
  expect(read(SETTINGS)).toContain("echo bell");
});

test("with every other stored file damaged, the pages answer and a switch works", async () => {
  const { home, dataDir, read } = releasedHome();
  const files = readdirSync(dataDir, { recursive: true, encoding: "utf8" }).filter((name) =>
    /\.json$|^token$/.test(name),
  );
  for (const name of files) writeFileSync(`${dataDir}/${name}`, Buffer.from([0, 0xff, 0x7b, 0]));
  const { api, claudeCode, get, troubles } = await serve(home);

  for (const page of ["/hooks", "/changes", "/settings", "/hooks?target=claude-code"])
    expect((await get(page)).status).toBe(200);
  expect(await troubles()).toContain("retention.json does not hold valid limits");
  expect(JSON.stringify(await claudeCode.hooks.report.query({}))).toContain(
    "is damaged or from a later Hookscope",
  );
  expect(await api.remotes.list.query()).toMatchObject([{ note: expect.stringContaining("is damaged") }]);
  expect(await api.tests.saved.query()).toEqual([]);
  await api.changes.save.mutate({ intent: { kind: "switch", ids: ["audit"], on: true } });
  expect(read(CONFIG)).not.toContain("false");
  for (const name of files) expect(existsSync(`${dataDir}/${name}`), name).toBe(true);
  expect(read(".hookscope/token")).toMatch(/^[\w-]{32}\n$/);
});

/** Each would take minutes, or for ever, if the console waited for it. */
describe("Ctrl-C ends the console", () => {
  test("with streams open, in the middle of an import that the next start completes", async () => {
    const LINES = 200_000;
    const home = createHome(INSTALL);
    logCommands(home, range(1, LINES));
    const running = await serve(home);
    for (const target of ["openclaw", "claude-code"]) await running.get(`/api/trpc/live?target=${target}`);
    await eventually(async () => expect((await running.api.history.usage.query()).events).toBeGreaterThan(0));
    expect(await running.stop("SIGINT")).toBe(0);

    const sqlite = new DatabaseSync(`${home}/.hookscope/history.sqlite`);
    expect(sqlite.prepare("select count(*) as rows from events").get().rows).toBeLessThan(LINES);
    sqlite.close();
    const { api } = await serve(home);
    await expect
      .poll(async () => (await api.history.usage.query()).events, { timeout: 150_000, interval: 500 })
      .toBe(LINES);
  });

  test("while the gateway's port takes the connection and never answers", async () => {
    const silent = createServer((socket) => socket.on("error", () => undefined)).listen(0, "127.0.0.1");
    onTestFinished(() => void silent.close());
    await once(silent, "listening");
    const reached = once(silent, "connection");
    const gateway = { port: (silent.address() as AddressInfo).port, auth: { token: "sample-token" } };
    const running = await serve(createHome({ [CONFIG]: JSON.stringify({ gateway }) }), { args: [] });
    await reached;
    expect(await running.stop("SIGINT")).toBe(0);
  });

  test("during a test run, and the handler with it", async () => {
    const spin = `import { writeFileSync } from "node:fs";
      export default () => { writeFileSync(new URL("pid", import.meta.url), String(process.pid)); for (;;); };`;
    const home = createHome({ ...INSTALL, ...hookFiles(".openclaw/hooks/greet", {}, spin) });
    const running = await serve(home);
    const input = { sessionKey: "agent:main:main", context: {} };
    const run = running.api.tests.run.mutate({
      id: "greet",
      event: "command:new",
      input,
      timeoutMs: 120_000,
    });
    run.catch(() => undefined);
    const pid = await eventually(() => Number(readFileSync(`${home}/.openclaw/hooks/greet/pid`, "utf8")));

    expect(await running.stop("SIGINT")).toBe(0);
    await expect(run).rejects.toThrow("fetch failed");
    await eventually(() => expect(() => process.kill(pid, 0)).toThrow("ESRCH"));
  });
});
