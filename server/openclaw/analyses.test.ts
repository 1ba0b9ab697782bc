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
import { afterAll, afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { manyOpenClawHooks } from "@/bench/many-hooks";
import { removeHomes, writeFiles, type Files } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { recallAnalyses } from "./analyses";
import { handlerChecks } from "./assess";
import { manifests } from "./discovery/folder";
import { fillIn, readOutline } from "./install";
import { listJson } from "./list-json";
import { startRuntime } from "./runtime";
import { survey } from "./survey";

vi.mock("node:fs", { spy: true });

const HOOKS = ".openclaw/hooks";
const COUNT = 24;

// The analyses of files that were written this very moment are not kept.
beforeEach(
  () => void vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, now: Date.now() + 60_000 }),
);
afterEach(() => void vi.useRealTimers());
afterAll(removeHomes);

function install(files: Files = {}) {
  const { home, names } = manyOpenClawHooks(COUNT);
  writeFiles(home, files);
  const host = { cwd: home, env: { HOME: home, PATH: "/usr/bin:/bin" } };
  const dataDir = path.join(home, ".hookscope");

  /** The hooks whose files were opened since the last call. */
  function takeRead() {
    const opened = vi.mocked(readFileSync).mock.calls.map(([file]) => String(file));
    vi.mocked(readFileSync).mockClear();
    return names.filter((name) => opened.some((file) => file.includes(`/${name}/`)));
  }

  /** What a command does, in a process of its own. */
  async function command(build = "one build") {
    manifests.clear();
    handlerChecks.clear();
    const outline = readOutline(host);
    const store = recallAnalyses(outline, dataDir, build);
    const list = listJson(survey(await fillIn(outline), null));
    store();
    return { list, read: takeRead() };
  }

  const cacheFile = () => path.join(dataDir, "cache", readdirSync(path.join(dataDir, "cache")).join());
  return { home, host, names, dataDir, takeRead, command, cacheFile };
}

describe("an edit to a HOOK.md, a handler or a file that it imports has that hook alone read again", () => {
  const breakingEdits = ([first = "", second = "", , , fifth = ""]: string[]): [string, Files][] => [
    [first, { [`${HOOKS}/${first}/HOOK.md`]: `---\nname: ${first}\n---\n` }],
    [second, { [`${HOOKS}/${second}/handler.ts`]: "export default 1;" }],
    [fifth, { [`.openclaw/workspace/hooks/${fifth}/format.mjs`]: "export const other = 1;" }],
  ];

  test("by the next command", async () => {
    const { home, names, command } = install();
    const cold = await command();
    expect(cold.read).toEqual(names);
    expect(await command()).toEqual({ list: cold.list, read: [] });

    for (const [name, files] of breakingEdits(names)) {
      writeFiles(home, files);
      const { list, read } = await command();
      const willLoad = [cold.list, list].map(({ hooks }) => hooks.find(({ id }) => id === name)?.willLoad);
      expect({ read, willLoad }).toEqual({ read: [name], willLoad: [true, false] });
    }
  });

  test("by a running console", async () => {
    const { home, host, names, dataDir, takeRead } = install();
    const options = { key: "openclaw", host, dataDir, offline: true, readOnly: false, demo: null };
    const runtime = await startRuntime(options);
    onTestFinished(() => runtime.close());
    expect(takeRead()).toEqual(names);

    for (const [name, files] of breakingEdits(names)) {
      const verdict = async () =>
        (await runtime.target.report()).hooks.find(({ id }) => id === name)?.verdict;
      expect(await verdict()).toBe("will-load");
      writeFiles(home, files);
      await expect.poll(verdict, { timeout: 20_000 }).not.toBe("will-load");
      expect(takeRead()).toEqual([name]);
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
      ...hookFiles(`${HOOKS}/in-broken-field`, {}),
      [`${HOOKS}/in-broken-field/HOOK.md`]: '---\nmetadata: { "apiKey": "planted-in-broken" "a": 1 }\n---\n',
      ...hookFiles(`${HOOKS}/in-code`, {}, 'import "./planted-in-dotenv.js";'),
    });
    await command();
    const stored = readFileSync(cacheFile(), "latin1").replaceAll("\0", "");
    expect(stored).toContain(names[0]);
    expect(stored).not.toContain("planted");
  });
});
