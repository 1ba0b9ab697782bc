import { existsSync, linkSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import JSON5 from "json5";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { HANDLER, hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";
import { MAX_EDIT_BYTES } from "@/lib/editor";
import { findHook } from "../survey";
import { checkDraft } from "./check";
import { openHook } from "./open";

afterAll(removeHomes);

const DIR = ".openclaw/hooks/a";
const [CODE, DOCUMENT] = [`${DIR}/handler.js`, `${DIR}/HOOK.md`];
const LINES = "const one = 1;\n\nconst two = 2;\n\nexport default () => {};\n";
const withEntry = (a) => ({ hooks: { internal: { entries: { a } } } });
const swap = (old, next) => (text) => text.replace(old, next);

function bench(layout = {}, id = "a") {
  const it = workbench({ files: hookFiles(DIR, {}, LINES), config: withEntry({ enabled: true }), ...layout });
  async function open() {
    const survey = await it.look();
    return openHook(findHook(survey, id).folder, survey.install);
  }
  /** The intent for these edits of the texts as they are opened now. */
  async function draft(edits) {
    const opened = await open();
    const files = Object.entries(edits).map(([role, edit]) => {
      const { text, starter } = opened[role];
      return [role, { base: text, text: edit(starter ?? text) }];
    });
    return { kind: "edit-files", id, files: Object.fromEntries(files) };
  }
  async function check({ files }) {
    const survey = await it.look();
    return checkDraft(survey, findHook(survey, id), files, null);
  }
  return { ...it, open, draft, check };
}

describe("saving", () => {
  test("a TypeScript handler keeps its BOM, CRLF and secret, and the edit can be undone", async () => {
    const stored = '\uFEFF// 알림\r\nconst key = "stored-secret-1";\r\nexport default () => key;\r\n';
    const file = `${DIR}/handler.ts`;
    const { open, draft, check, save, read, home } = bench({
      files: { ...hookFiles(DIR), [file]: stored },
      config: withEntry({ enabled: true, env: { KEY: "stored-secret-1" } }),
    });
    const intent = await draft({ handler: swap("const key =", "const key: string =") });
    const seen = [await open(), await check(intent), await save(intent)];
    expect(JSON.stringify(seen)).not.toContain("stored-secret");
    expect(read(file)).toBe(stored.replace("const key =", "const key: string ="));

    writeFiles(home, { [file]: `${read(file)}// later\r\n` });
    await save({ kind: "undo", change: 1 });
    expect(read(file)).toBe(`${stored}// later\r\n`);
  });

  test.each([
    ["on", true, LINES, "reload"],
    ["off", false, LINES, "none"],
    ["on, in CommonJS", true, "const one = 1;\nmodule.exports = () => {};\n", "needed"],
  ])("a hook that is %s asks of the gateway only what it must", async (_, enabled, code, restart) => {
    const { draft, plan } = bench({ files: hookFiles(DIR, {}, code), config: withEntry({ enabled }) });
    expect((await plan(await draft({ handler: swap("1", "3") }))).preview.restart).toBe(restart);
  });

  test("the review warns of code that would block reloads", async () => {
    const { draft, plan } = bench();
    const { preview } = await plan(await draft({ handler: swap("= 2", "= = 2") }));
    expect(preview).toMatchObject({
      stops: ["a"],
      warnings: [expect.stringContaining("refuse every reload")],
    });
  });

  test("a renamed hook takes its entry along, and goes on running", async () => {
    const { draft, check, save, read, running } = bench({
      config: withEntry({ enabled: true, room: "ops" }),
    });
    const intent = await draft({ document: swap("name: a", "name: b") });
    expect(await check(intent)).toMatchObject({ id: "b", problems: [] });
    await save(intent);
    expect(JSON5.parse(read()).hooks.internal.entries).toEqual({ b: { enabled: true, room: "ops" } });
    expect(await running()).toEqual(["b"]);
  });

  test.each([
    ["handler", CODE],
    ["document", DOCUMENT],
  ])("a missing %s can be created", async (role, file) => {
    const { draft, check, save, running, home } = bench();
    rmSync(path.join(home, file));
    const intent = await draft({ [role]: (starter) => starter });
    expect((await check(intent)).problems.filter(({ severity }) => severity === "error")).toEqual([]);
    expect((await save(intent)).preview.starts).toEqual(["a"]);
    expect(await running()).toEqual(["a"]);
  });

  test("a pack's hook is edited with a word on its updates", async () => {
    const { open, draft, plan } = bench({
      installs: { kit: { hooks: ["a"], installPath: "~/.openclaw/hooks/a" } },
    });
    expect((await open()).pack).toBe("kit");
    const { preview } = await plan(await draft({ handler: swap("1", "3") }));
    expect(preview.notes).toContain("An update of the pack `kit` will overwrite this edit.");
  });
});

describe("a file that has changed on disk", () => {
  test("elsewhere, keeps both changes", async () => {
    const { draft, check, save, read, home } = bench();
    const intent = await draft({ handler: swap("1", "10") });
    writeFiles(home, { [CODE]: LINES.replace("2", "20") });
    const merged = LINES.replace("2", "20").replace("1", "10");
    expect((await check(intent)).diverged).toEqual({ handler: { merged } });
    expect((await save(intent)).preview.notes).toEqual([expect.stringContaining("That change is kept")]);
    expect(read(CODE)).toBe(merged);
  });

  test("in the same place, is not written", async () => {
    const { draft, check, save, read, home } = bench();
    const intent = await draft({ handler: swap("2", "200") });
    writeFiles(home, { [CODE]: LINES.replace("2", "20") });
    expect((await check(intent)).diverged).toEqual({ handler: { clashLine: 3 } });
    await expect(save(intent)).rejects.toThrow("changed on disk since you began, at line 3");
    expect(read(CODE)).toBe(LINES.replace("2", "20"));
  });
});

describe("a draft's problems", () => {
  test.each([
    ["a syntax error", { handler: swap("= 2", "= = 2") }, "handler.js", 3],
    ["a misspelt event", { document: swap("command:new", "command:nwe") }, "HOOK.md", 3],
    ["broken frontmatter", { document: swap("name: a", "name: a\nname: a") }, "HOOK.md", 3],
    ["no frontmatter", { document: () => "" }, "HOOK.md", undefined],
  ])("for %s are those of the card once it is saved, on or off", async (_, edits, file, line) => {
    for (const enabled of [true, false]) {
      const { draft, check, save, look } = bench({ config: withEntry({ enabled }) });
      const intent = await draft(edits);
      const { id, problems } = await check(intent);
      expect(problems[0].place.file).toContain(file);
      if (line) expect(problems[0].place.line).toBe(line);
      await save(intent);
      expect(problems).toEqual(findHook(await look(), id).problems.map((it) => ({ ...it, fix: undefined })));
    }
  });
});

describe("what is refused", () => {
  const overwrite = (id = "a") => ({
    kind: "edit-files",
    id,
    files: { handler: { base: "", text: HANDLER } },
  });

  test.each([
    ["over 256 KiB", (file) => writeFileSync(file, "/".repeat(MAX_EDIT_BYTES + 1))],
    ["not UTF-8", (file) => writeFileSync(file, Buffer.from([0x2f, 0x2f, 0xbe, 0xcb]))],
    ["not UTF-8", (file) => writeFileSync(file, HANDLER, "utf16le")],
    ["a hard link", (file) => linkSync(file, `${file}.twin`)],
  ])("a file that is %s", async (words, spoil) => {
    const { open, save, home } = bench();
    spoil(path.join(home, CODE));
    expect((await open()).handler).toMatchObject({ text: "", refusal: expect.stringContaining(words) });
    await expect(save(overwrite())).rejects.toThrow(words);
  });

  test("a draft that grows past the limit in bytes", async () => {
    const { draft, save } = bench();
    await expect(save(await draft({ handler: () => "알".repeat(100_000) }))).rejects.toThrow("over 256 KiB");
  });

  test.each([
    ["a file", { "outside.js": "// mine\n" }, "outside the hook's folder"],
    ["nothing", {}, "leads nowhere"],
  ])("a handler that links out of its folder, to %s", async (_, outside, words) => {
    const { open, save, read } = bench({
      files: { [DOCUMENT]: hookFiles(DIR)[DOCUMENT], ...outside },
      symlinks: { [`${DIR}/handler.ts`]: "../../../outside.js" },
    });
    expect((await open()).handler.text).toBe("");
    await expect(save(overwrite())).rejects.toThrow(words);
    expect(read("outside.js")).toBe(outside["outside.js"] ?? null);
  });

  test("a folder that is a link", async () => {
    const { save, home } = bench({
      files: { "elsewhere/HOOK.md": hookFiles(DIR)[DOCUMENT] },
      symlinks: { [DIR]: "../../elsewhere" },
    });
    await expect(save(overwrite())).rejects.toThrow("leads out of the place");
    expect(existsSync(path.join(home, "elsewhere/handler.ts"))).toBe(false);
  });

  test("a bundled hook, which still opens", async () => {
    const { open, plan } = bench({}, "boot-md");
    expect(await open()).toMatchObject({ locked: expect.any(String), document: { refusal: null } });
    await expect(plan(overwrite("boot-md"))).rejects.toThrow("comes with OpenClaw");
  });
});
