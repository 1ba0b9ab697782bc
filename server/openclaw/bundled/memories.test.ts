import { execFileSync } from "node:child_process";
import { utimesSync } from "node:fs";
import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { MAX_MEMORY_BYTES } from "@/lib/bundled";
import { MASK } from "@/lib/settings";
import { readInstall } from "../install";
import { memoryPage, readMemory } from "./memories";
import { lastMemoryWrite } from "./memory-folder";

afterAll(removeHomes);

const DIR = ".openclaw/workspace/memory";
const NAME = "2025-01-16-1430.md";
const KEY = "agent:main:telegram:direct:1042";
const SECRET = 'pa"ss\\word-1234';
const CONFIG = {
  env: { vars: { DB_PASSWORD: SECRET } },
  agents: { entries: { main: { default: true }, ops: {} } },
};

const said = (text, role = "user") => `${role}: ${JSON.stringify(text)}`;

function memory(body = said("Hello"), { at = "2025-01-16 14:30:00 UTC", why = "Source**: telegram" } = {}) {
  const header = `# Session: ${at}\n\n- **Session Key**: ${KEY}\n- **Session ID**: abc\n- **${why}\n`;
  return body ? `${header}\n## Conversation Summary\n\n${body}\n` : header;
}

async function installWith(memories, { files = {}, symlinks = {} } = {}) {
  const inDir = Object.fromEntries(Object.entries(memories).map(([name, text]) => [`${DIR}/${name}`, text]));
  const { home, host } = layOut({ config: CONFIG, files: { ...inDir, ...files }, symlinks });
  return { home, install: await readInstall(host) };
}

const read = async (text) => readMemory((await installWith({ [NAME]: text })).install, { name: NAME });
const names = async (install, query = {}) =>
  (await memoryPage(install, query)).memories.map(({ name }) => name);

describe("reading", () => {
  const text = memory([said("two\nuser: lines"), said("회의 会议", "assistant")].join("\n"));

  test.each([
    ["as written", text],
    ["with a BOM and CRLF", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["with no last line end", text.trimEnd()],
  ])("a file %s", async (_, saved) => {
    expect(await read(saved)).toMatchObject({
      written: "2025-01-16 14:30:00 UTC",
      sessionKey: KEY,
      session: { agent: "main", channel: "telegram", kind: "direct", peer: "1042" },
      sessionId: "abc",
      source: "telegram",
      reason: null,
      turns: [
        { role: "user", text: "two\nuser: lines" },
        { role: "assistant", text: "회의 会议" },
      ],
    });
  });

  test("an older file's bare messages run on to the next", async () => {
    const { turns } = await read(memory('user: "Quoted", he said\n\n- **Source**: no field\nassistant: Yes'));
    expect(turns).toEqual([
      { role: "user", text: '"Quoted", he said\n\n- **Source**: no field' },
      { role: "assistant", text: "Yes" },
    ]);
  });

  test("an automatic reset of an empty session", async () => {
    expect(await read(memory("", { why: "Reason**: idle" }))).toMatchObject({
      source: null,
      reason: "idle",
      turns: [],
    });
  });

  test("text added after the messages is no one's", async () => {
    expect((await read(memory(`${said("Hi")}\n\nA note.`))).turns.at(-1)).toEqual({
      role: null,
      text: "A note.",
    });
  });

  test("a long file is cut between messages", async () => {
    const { turns, isCut } = await read(memory(`${said("Hi")}\n${said("x".repeat(MAX_MEMORY_BYTES))}`));
    expect({ turns, isCut }).toEqual({ turns: [{ role: "user", text: "Hi" }], isCut: true });
  });

  test("a secret is masked, though JSON escapes it, and cannot be searched for", async () => {
    const { install } = await installWith({ [NAME]: memory(said(`Use ${SECRET}`)) });
    expect(readMemory(install, { name: NAME }).turns[0].text).toBe(`Use ${MASK}`);
    expect((await memoryPage(install, {})).memories[0].excerpt).toBe(`Use ${MASK}`);
    expect(await names(install, { search: "word-12" })).toEqual([]);
  });
});

describe("listing", () => {
  test("newest first by the heading, across zones, slugs and clashes", async () => {
    const { install } = await installWith({
      "2025-01-17-0100.md": memory("", { at: "2025-01-17 01:00:00 Asia/Seoul" }),
      "2025-01-16-api.md": memory("", { at: "2025-01-16 12:00:00 America/New_York" }),
      "2025-01-16-api-2.md": memory("", { at: "2025-01-16 12:00:00 America/New_York" }),
      "2025-01-16-zebra.md": memory("", { at: "2025-01-16 09:00:00 UTC" }),
      "2025-01-15-lost.md": memory("", { at: "2025-01-15 09:00:00 No/Where" }),
    });
    expect(await names(install)).toEqual([
      "2025-01-16-api-2.md",
      "2025-01-16-api.md",
      "2025-01-17-0100.md",
      "2025-01-16-zebra.md",
      "2025-01-15-lost.md",
    ]);
  });

  test("only the hook's own regular files are listed or read", async () => {
    const { home, install } = await installWith(
      {
        [NAME]: memory(),
        "2025-01-16.md": memory(),
        "2025-01-16-plan.md": "# Plan",
        "2025-01-16-dir.md/a": "",
      },
      {
        files: { "2025-01-01-out.md": memory() },
        symlinks: { [`${DIR}/2025-01-16-link.md`]: "../../../2025-01-01-out.md" },
      },
    );
    execFileSync("mkfifo", [path.join(home, DIR, "2025-01-16-pipe.md")]);
    expect(await memoryPage(install, {})).toMatchObject({
      memories: [{ name: NAME }],
      counts: { own: 1, others: 4 },
    });
    for (const name of ["2025-01-16.md", "2025-01-16-plan.md", "2025-01-16-/../../../../2025-01-01-out.md"])
      expect(() => readMemory(install, { name })).toThrow("no file of that name");
    for (const name of ["2025-01-16-link.md", "2025-01-16-pipe.md", "2025-01-16-dir.md"])
      expect(() => readMemory(install, { name })).toThrow("not a regular file");
  });

  test("each agent has its own folder, which may be missing or unreadable", async () => {
    const { home, install } = await installWith({ [NAME]: memory() });
    expect(await names(install, { agent: "ops" })).toEqual([]);
    await expect(names(install, { agent: "nobody" })).rejects.toThrow("no agent named `nobody`");
    writeFiles(home, { ".openclaw/workspace-ops/memory": "" });
    await expect(names(install, { agent: "ops" })).rejects.toThrow("a file stands where a folder should be");
  });

  test("pages of a search hold every match once", async () => {
    const all = Array.from({ length: 120 }, (_, n) => `2025-01-16-${1119 - n}.md`);
    const { install } = await installWith(
      Object.fromEntries(all.map((name, n) => [name, memory(said(n % 2 ? "odd" : "even"))])),
    );
    const found = [];
    for (let cursor = 0; cursor !== null;) {
      const page = await memoryPage(install, { search: "odd", cursor });
      expect(page.memories.length).toBeLessThanOrEqual(25);
      found.push(...page.memories.map(({ name }) => name));
      cursor = page.nextCursor;
    }
    expect(found).toEqual(all.filter((_, n) => n % 2));
  });

  test("a search that is no longer wanted stops", async () => {
    const { install } = await installWith({ [NAME]: memory() });
    await expect(memoryPage(install, {}, AbortSignal.abort())).rejects.toThrow("aborted");
  });
});

describe("searching", () => {
  const text = `${"Filler. ".repeat(50)}Say "hi"\nto C++ (50%) ${"회의를".normalize("NFD")} 周五会议`;

  test.each([
    ["c++ (50%)", true],
    ['"hi" to', true],
    ["회의", true],
    ["会", true],
    ["telegram dm 1042", true],
    ["agent:main:telegram", true],
    ["s.y", false],
    ["Conversation Summary", false],
  ])("%s", async (search, isFound) => {
    const { install } = await installWith({ [NAME]: memory(said(text)) });
    expect(await names(install, { search })).toEqual(isFound ? [NAME] : []);
  });

  test("the excerpt shows the match", async () => {
    const { install } = await installWith({ [NAME]: memory(`${said("First")}\n${said(text)}`) });
    expect((await memoryPage(install, { search: "회의" })).memories[0].excerpt).toMatch(
      /^….*회의를 周五会议$/,
    );
  });
});

test("the last write is the newest heading of any agent, whatever was touched since", async () => {
  const { home, install } = await installWith({ "2025-03-01-plan.md": "# Plan" });
  expect(lastMemoryWrite(install)).toBeNull();

  writeFiles(home, {
    [`${DIR}/2025-01-16-api.md`]: memory("", { at: "2025-01-16 20:00:00 Asia/Kolkata" }),
    [`${DIR}/2025-01-16-zebra.md`]: memory("", { at: "2025-01-16 09:00:00 Asia/Kolkata" }),
    [`${DIR}/2999-01-01-0000.md`]: memory("", { at: "2999-01-01 00:00:00 UTC" }),
  });
  utimesSync(path.join(home, DIR, "2025-01-16-zebra.md"), new Date(), new Date());
  expect(lastMemoryWrite(install)).toEqual({ time: Date.parse("2025-01-16T14:30:00Z"), event: "command" });

  const daily = memory("", { at: "2025-07-01 04:00:00 America/New_York", why: "Reason**: daily" });
  writeFiles(home, { ".openclaw/workspace-ops/memory/2025-07-01-0400.md": daily });
  expect(lastMemoryWrite(install)).toEqual({
    time: Date.parse("2025-07-01T08:00:00Z"),
    event: "session:auto-reset",
  });
});
