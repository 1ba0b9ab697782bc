import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { checkHandler } from "./check";

const FN = "export default () => {};";
let root;

beforeEach(() => {
  root = realpathSync(mkdtempSync(join(tmpdir(), "hookscope-check-")));
});
afterEach(() => rmSync(root, { recursive: true }));

function check(files, exportName = "default") {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return checkHandler({ path: join(root, "hook/handler.ts"), exportName });
}

test("runs none of the handler", () => {
  const mark = join(root, "ran");
  const { imports } = check({
    "hook/handler.ts": `import fs from "fs";\nfs.writeFileSync(${JSON.stringify(mark)}, "");\n${FN}`,
  });
  expect([imports, existsSync(mark)]).toEqual(["yes", false]);
});

test("a helper's syntax error is placed in the helper", () => {
  const { problems } = check({
    "hook/handler.ts": `import "./a.ts";\n${FN}`,
    "hook/a.ts": "// 메모\r\n\r\nconst = 1;",
  });
  expect(problems).toMatchObject([
    { summary: "a.ts:3 Unexpected token", place: { file: join(root, "hook/a.ts"), line: 3 } },
  ]);
});

test.each([
  [
    { "hook/handler.ts": "export const a = 1;\nexport function onNew() {}" },
    ["`a`, `onNew`", "`export default onNew`", '`"export": "onNew"`'],
  ],
  [{ "hook/handler.ts": "const run = () => {};\nexports.default = run;" }, ["`module.exports = run`"]],
  [{ "hook/handler.ts": `import "./a.js";\n${FN}`, "hook/a.ts": "" }, ["Write `./a.ts`"]],
  [{ "hook/handler.ts": `import { type A } from "gone";\n${FN}` }, ["`import type { … }`"]],
  [{ "hook/handler.ts": `import { A } from "gone";\nlet a: A.B[];\n${FN}` }, ["`import type { … }`"]],
  [{ "hook/handler.ts": `if (!process.env.A) throw 1;\n${FN}` }, ["may be reached", "move the check"]],
  [
    { "hook/handler.ts": FN, "package.json": '{"type":"commonjs"}' },
    ['ROOT/package.json has `"type": "commonjs"`'],
  ],
])("the message names the fault and the fix: %j", (files, phrases) => {
  const [{ message }] = check(files).problems;
  for (const phrase of phrases) expect(message).toContain(phrase.replace("ROOT", root));
});

test.each([
  ['import axios from "axios"; // axios.get()', "is not installed: install it in"],
  ['import fs from "node:fs/promise";', "no such built-in module"],
  ['import { u } from "./u.js";', "There is no"],
])("an unused import is told its real cause: %s", (line, cause) => {
  const [{ message }] = check({ "hook/handler.ts": `${line}\n${FN}` }).problems;
  expect(message).toContain(cause);
  expect(message).not.toContain("import type");
});

test.each([
  ["module", { "hook/handler.ts": FN, "package.json": '{"type":"commonjs"}' }],
  ["commonjs", { "hook/handler.ts": "module.exports = () => {};", "hook/package.json": '{"type":"module"}' }],
  [null, { "hook/handler.ts": `require("fs");\n${FN}` }],
  [
    null,
    { "hook/handler.ts": `import "#a";\n${FN}`, "package.json": '{"type":"commonjs","imports":{"#a":"fs"}}' },
  ],
  [null, { "hook/handler.ts": FN }],
])("the wanted type is %s for %j", (type, files) => {
  expect(check(files).wantedType).toBe(type);
});

test("drafts stand in for files, also behind a linked folder", () => {
  check({
    "hook/handler.ts": `import "./a.ts";\n${FN}`,
    "hook/a.ts": "",
    "package.json": '{"type":"commonjs"}',
  });
  symlinkSync(join(root, "hook"), join(root, "link"));
  const importsWith = (files) => {
    const drafts = new Map(Object.entries(files).map(([name, text]) => [join(root, "link", name), text]));
    return checkHandler({ path: join(root, "link/handler.ts"), exportName: "default", drafts }).imports;
  };
  const mended = { "package.json": '{"type":"module"}' };
  expect(importsWith({})).toBe("no");
  expect(importsWith(mended)).toBe("yes");
  expect(importsWith({ ...mended, "a.ts": null })).toBe("no");
  expect(importsWith({ ...mended, "a.ts": 'import "./new/b.ts";', "new/b.ts": "" })).toBe("yes");
});

test("lists the variables read from process.env, in helpers too", () => {
  const { envReads } = check({
    "hook/handler.ts": [
      'import "./a.ts";',
      "export default (entry) => {",
      '  process.env.A! + process.env["B"] + process.env?.C + process.env[entry.name];',
      "  const { D, E: renamed = 1, ...rest } = process.env;",
      '  process.env.WRITTEN = "process.env.TEXT"; // process.env.COMMENT',
      "  return entry.env.F ?? process.env.F;",
      "};",
    ].join("\n"),
    "hook/a.ts": 'import { env } from "node:process";\nexport const g = env.G;',
  });
  expect(envReads.map(({ name, place }) => `${name}:${place.line}`).join(" ")).toBe(
    "A:3 B:3 C:3 D:4 E:4 F:6 G:2",
  );
  expect(envReads.filter((read) => read.hasFallback).map((read) => read.name)).toEqual(["F"]);
  expect(envReads.at(-1).place.file).toBe(join(root, "hook/a.ts"));
});

test("notices a package that is installed later, in a file it said it depends on", () => {
  const before = check({ "hook/handler.ts": `import "dep";\n${FN}` });
  expect(before.imports).toBe("no");
  expect(before.files).toEqual(
    expect.arrayContaining([join(root, "package.json"), join(root, "node_modules/dep/package.json")]),
  );
  expect(
    check({ "node_modules/dep/package.json": '{"exports":"./a.js"}', "node_modules/dep/a.js": "" }).imports,
  ).toBe("yes");
});

test("a linked package may be TypeScript, since its real path is outside node_modules", () => {
  mkdirSync(join(root, "node_modules"));
  symlinkSync(join(root, "dep"), join(root, "node_modules/dep"));
  const files = {
    "hook/handler.ts": `import "dep";\n${FN}`,
    "dep/package.json": '{"main":"a.ts"}',
    "dep/a.ts": "",
  };
  expect(check(files).imports).toBe("yes");
});

test("a plugin's import of OpenClaw is not called missing", () => {
  const files = { "hook/handler.ts": `import "openclaw/plugin-sdk/core";\n${FN}` };
  expect(check(files).imports).toBe("no");
  expect(check({ "openclaw.plugin.json": "{}" }).imports).toBe("unknown");
});

test.each([
  ["no file", {}],
  ["deep nesting", { "hook/handler.ts": `${"[".repeat(50_000)}${"]".repeat(50_000)};\n${FN}` }],
  [
    "too many helpers",
    {
      "hook/handler.ts": `import "./0.ts";\n${FN}`,
      ...Object.fromEntries(
        Array.from({ length: 80 }, (_, n) => [`hook/${n}.ts`, `import "./${n + 1}.ts";`]),
      ),
    },
  ],
])("%s is unknown", (_, files) => {
  expect(check(files)).toMatchObject({ imports: "unknown", problems: [{ severity: "info" }] });
});
