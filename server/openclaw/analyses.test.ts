import {
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { manyOpenClawHooks } from "@/bench/many-hooks";
import { removeHomes, writeFiles, type Files } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { recallAnalyses } from "./analyses";
import { handlerChecks } from "./assess";
import { manifests } from "./discovery/folder";
import { fillIn, readOutline } from "./install";
import { listJson } from "./list-json";
import { survey } from "./survey";

vi.mock("node:fs", { spy: true });

const HOOKS = ".openclaw/hooks";
const COUNT = 24;

// Only the analyses of files that were written a while ago are stored.
beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 }));
afterEach(() => void vi.useRealTimers());
afterAll(removeHomes);

function install(files: Files = {}) {
  const { home, names } = manyOpenClawHooks(COUNT);
  writeFiles(home, files);
  const host = { cwd: home, env: { HOME: home, PATH: "/usr/bin:/bin" } };
  const dataDir = path.join(home, ".hookscope");

  /** What a running console does when a file changes. `read` names the hooks whose files were opened. */
  async function lookAgain() {
    vi.mocked(readFileSync).mockClear();
    const list = listJson(survey(await fillIn(readOutline(host)), null));
    const opened = vi.mocked(readFileSync).mock.calls.map(([file]) => String(file));
    const read = names.filter((name) => opened.some((file) => file.includes(`/${name}/`)));
    return { list, read, willLoad: (name: string) => list.hooks.find((it) => it.name === name)?.willLoad };
  }

  /** What a command does, in a process of its own. */
  async function command(build = "one build") {
    manifests.clear();
    handlerChecks.clear();
    const store = recallAnalyses(readOutline(host), dataDir, build);
    const look = await lookAgain();
    store();
    return look;
  }

  const cacheFile = () => path.join(dataDir, "cache", readdirSync(path.join(dataDir, "cache")).join());
  return { home, names, dataDir, lookAgain, command, cacheFile };
}

describe.each(["lookAgain", "command"] as const)("%s", (how) => {
  test("reads only the hook that was edited, be it its HOOK.md, its handler or a file that it imports", async () => {
    const { home, names, [how]: look } = install();
    const [first = "", second = ""] = names;
    const cold = await look();
    expect(cold.read).toEqual(names);
    expect(await look()).toMatchObject({ list: cold.list, read: [] });

    const edits = [
      [first, `${HOOKS}/${first}/HOOK.md`, `---\nname: ${first}\n---\n`],
      [second, `${HOOKS}/${second}/handler.ts`, "export default 1;"],
      [names[4] ?? "", `.openclaw/workspace/hooks/${names[4]}/format.mjs`, "export const other = 1;"],
    ] as const;
    for (const [name, file, text] of edits) {
      expect(cold.willLoad(name)).toBe(true);
      writeFiles(home, { [file]: text });
      const { read, willLoad } = await look();
      expect([read, willLoad(name)]).toEqual([[name], false]);
    }
  });
});

describe("the stored analyses", () => {
  const codesOf = ({ list }: Awaited<ReturnType<ReturnType<typeof install>["command"]>>) =>
    list.hooks.find(({ name }) => name === "extra")?.problems.map(({ code }) => code);

  test("give way when a package is installed, or a folder on the way to a helper becomes a link", async () => {
    const { home, command } = install({
      ...hookFiles(`${HOOKS}/extra`, {}, 'import "./lib/setup.mjs"; export default () => {};'),
      [`${HOOKS}/extra/lib/setup.mjs`]: 'import "dep";',
    });
    expect(codesOf(await command())).toContain("handler-import-unresolved");
    writeFiles(home, { [`${HOOKS}/extra/node_modules/dep/index.js`]: "" });
    expect(codesOf(await command())).not.toContain("handler-import-unresolved");

    renameSync(path.join(home, HOOKS, "extra/lib"), path.join(home, "lib"));
    symlinkSync(path.join(home, "lib"), path.join(home, HOOKS, "extra/lib"));
    expect(codesOf(await command())).toContain("handler-import-unresolved");
  });

  test("count as absent when damaged, of another build or unwritable", async () => {
    const { names, dataDir, command, cacheFile } = install();
    const cold = { list: (await command()).list, read: names };
    const stored = readFileSync(cacheFile(), "latin1");
    for (const damaged of [stored.replace("command:new", "command:old"), stored.slice(0, 2)]) {
      writeFileSync(cacheFile(), damaged, "latin1");
      expect(await command()).toMatchObject(cold);
    }
    expect(await command("another build")).toMatchObject(cold);

    rmSync(dataDir, { recursive: true });
    mkdirSync(dataDir);
    writeFileSync(path.join(dataDir, "cache"), "");
    expect(await command()).toMatchObject(cold);
  });

  test("hold no secret", async () => {
    const { command, cacheFile, names } = install({
      ".openclaw/.env": "SLACK=planted-in-dotenv",
      ...hookFiles(`${HOOKS}/in-text`, { note: "planted-in-dotenv" }),
      ...hookFiles(`${HOOKS}/in-field`, { apiKey: "planted-in-field" }),
      ...hookFiles(`${HOOKS}/in-code`, {}, 'import "./planted-in-dotenv.js";'),
    });
    await command();
    const stored = readFileSync(cacheFile(), "latin1").replaceAll("\0", "");
    expect(stored).toContain(names[0]);
    expect(stored).not.toContain("planted");
  });

  test("leave out files so new that another write could bear the same time", async () => {
    vi.setSystemTime(vi.getRealSystemTime());
    const { names, command } = install();
    await command();
    expect((await command()).read).toEqual(names);
  });
});
