import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { MAX_BOOT_BYTES, memoryOptionFaults } from "@/lib/bundled";
import { MASK } from "@/lib/settings";
import { readInstall } from "../install";
import { bootFileOf, bootFiles, watchedByBundled } from "./boot-file";
import { commandLogSummary } from "./command-log";
import { configuredModels } from "./models";

afterAll(removeHomes);

const SECRET = "s3cret-value";
const installOf = ({ config = {}, ...layout }) =>
  readInstall(layOut({ ...layout, config: { env: { vars: { TOKEN: SECRET } }, ...config } }).host);

describe("BOOT.md", () => {
  const BOOT = ".openclaw/workspace/BOOT.md";

  test("agents that share a workspace share a file, which the first of them runs", async () => {
    const entries = {
      a: { workspace: "~/one" },
      b: { default: true, workspace: "~/two" },
      c: { workspace: "~/one" },
    };
    const install = await installOf({ config: { agents: { entries } }, files: { "one/BOOT.md": "Go\n" } });
    expect(bootFiles(install)).toMatchObject([
      { agent: "a", sharedWith: ["c"], exists: true, text: "Go\n", locked: null },
      { agent: "b", sharedWith: [], exists: false, text: "", locked: null },
    ]);
    expect(bootFileOf(install, "c")).toBe(path.join(install.host.cwd, "one/BOOT.md"));
    expect(() => bootFileOf(install, "d")).toThrow(expect.objectContaining({ code: "not-found" }));
  });

  test("its text is what a textarea would hold, with secrets masked", async () => {
    const install = await installOf({ files: { [BOOT]: `\uFEFF# 시작\r\nUse ${SECRET}\r\n` } });
    expect(bootFiles(install)[0].text).toBe(`# 시작\nUse ${MASK}\n`);
  });

  test("a link is followed, and watched at both ends", async () => {
    const install = await installOf({ files: { "kept.md": "Go" }, symlinks: { [BOOT]: "../../kept.md" } });
    expect(bootFiles(install)[0].text).toBe("Go");
    expect(watchedByBundled(install).map((file) => path.relative(install.host.cwd, file))).toEqual([
      BOOT,
      "kept.md",
      ".openclaw/workspace/memory",
    ]);
  });

  test.each([
    ["at the limit", { [BOOT]: "x".repeat(MAX_BOOT_BYTES) }, null],
    ["past the limit", { [BOOT]: "x".repeat(MAX_BOOT_BYTES + 1) }, expect.stringContaining("over 256 KiB")],
    ["past OpenClaw's limit", { [BOOT]: Buffer.alloc(2 ** 24 + 1) }, expect.stringContaining("over 16 MiB")],
    ["in UTF-16", { [BOOT]: Buffer.from("\uFEFFGo", "utf16le") }, expect.stringContaining("not UTF-8")],
    ["that is a folder", { [`${BOOT}/a`]: "" }, expect.stringContaining("not a regular file")],
  ])("one %s", async (_, files, locked) => {
    expect(bootFiles(await installOf({ files }))[0].locked).toEqual(locked);
  });
});

describe("the command log", () => {
  const line = (action, senderId = "unknown") =>
    `${JSON.stringify({ timestamp: "2026-01-16T14:30:00.000Z", action, sessionKey: "agent:main:main", senderId, source: "webchat" })}\n`;
  const summaryOf = async (text) =>
    commandLogSummary(
      await installOf({ files: text === null ? {} : { ".openclaw/logs/commands.log": text } }),
    );

  test("its size and its last entry", async () => {
    const text = line("new").repeat(5000) + line("reset", SECRET);
    expect(await summaryOf(text)).toMatchObject({
      bytes: text.length,
      endsBadly: false,
      last: {
        time: "2026-01-16T14:30:00.000Z",
        event: "command:reset",
        session: { kind: "main" },
        source: "webchat",
        sender: MASK,
      },
    });
  });

  // prettier-ignore
  test.each([
    ["absent", null, { bytes: null, last: null, endsBadly: false }],
    ["empty", "", { bytes: 0, last: null, endsBadly: false }],
    ["with a BOM, CRLF and blank lines", `\uFEFF${line("new").trim()}\r\n\r\n`, { last: { event: "command:new" }, endsBadly: false }],
    ["cut short", `${line("new")}{"timestamp":"20`, { last: { event: "command:new" }, endsBadly: true }],
    ["written on after being cut short", `{"timestamp":"20${line("stop")}`, { last: { event: "command:stop" }, endsBadly: false }],
    ["of something else", "x".repeat(100_000), { last: null, endsBadly: true }],
  ])("%s", async (_, text, summary) => {
    expect(await summaryOf(text)).toMatchObject(summary);
  });
});

describe("session-memory's options", () => {
  test("aliases are suggested first, then each model once", async () => {
    const config = {
      agents: {
        defaults: {
          model: { primary: "a/big", fallbacks: ["b/spare"] },
          models: { "a/big": {}, "a/small": { alias: "quick" }, "b/*": {}, "a/odd": 5 },
        },
      },
      models: { providers: { local: { models: [{ id: "m" }, { id: "${TOKEN}" }] }, bare: {} } },
    };
    const { primary, suggestions } = configuredModels(await installOf({ config }));
    expect(primary).toBe("a/big");
    expect(suggestions[0]).toEqual({ value: "quick", aliasOf: "a/small" });
    expect(suggestions.map(({ value }) => value)).toEqual([
      "quick",
      "a/big",
      "b/spare",
      "a/small",
      "a/odd",
      "local/m",
    ]);
  });

  test("no one default is named where the agents' models differ", async () => {
    const agents = {
      defaults: { model: "a/big" },
      entries: { main: { default: true }, ops: { model: "a/own" } },
    };
    expect(configuredModels(await installOf({ config: { agents } }))).toMatchObject({
      primary: null,
      suggestions: [{ value: "a/big" }, { value: "a/own" }],
    });
  });

  test.each([
    [{}, []],
    [{ messages: 25, llmSlug: false, model: "quick" }, []],
    [{ messages: "25" }, [/text in quotes, so it is ignored and 15 are kept/]],
    [{ messages: 0 }, [/above 0/]],
    [{ messages: 0.5 }, [/rounded down to 0/]],
    [{ llmSlug: "true", model: { primary: "a" } }, [/`llmSlug`.*ignored/, /`model`.*ignored/]],
  ])("faults of %j", (options, faults) => {
    expect(memoryOptionFaults(options).map(({ message }) => message)).toEqual(
      faults.map((fault) => expect.stringMatching(fault)),
    );
  });
});
