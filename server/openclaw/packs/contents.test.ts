import path from "node:path";
import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { createHome, type Files } from "@/e2e/support/home";
import { HANDLER, hookFiles } from "@/e2e/support/layout";
import { buildArchive, buildPack, packFiles } from "@/e2e/support/pack";
import { inspect } from "./inspect";
import { argumentFor, parseSource } from "./source";

const DESIGN = { name: "@acme/도구", hooks: { 인사: HANDLER, audit: HANDLER } };
const manifest = (openclaw: object) => ({ "p/package.json": JSON.stringify({ name: "p", openclaw }) });
const zipOf = (files: Files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));

async function read(given: string, files: Files = {}) {
  const home = createHome(files);
  const host = { cwd: home, env: { HOME: home } };
  return inspect(parseSource(host, given), host, { signal: new AbortController().signal, onLine() {} });
}

test("a folder, a tarball and a zip give the same contents", async () => {
  const expected = {
    id: "도구",
    version: "1.0.0",
    dependencies: [],
    hooks: ["인사", "audit"].map((name) => ({ name, key: name, events: ["command:new"] })),
  };
  expect(await read(buildPack(DESIGN))).toEqual(expected);
  expect(await read(buildArchive(DESIGN))).toEqual(expected);
  expect(await read("~/a.zip", { "a.zip": zipOf(packFiles("top", DESIGN)) })).toEqual(expected);
});

test("a single hook's folder is a pack of its name", async () => {
  expect(await read("./solo", hookFiles("solo", { hookKey: "key" }))).toMatchObject({
    id: "solo",
    version: null,
    hooks: [{ name: "solo", key: "key" }],
  });
});

test("the id is trimmed, as OpenClaw trims the name of the folder that it replaces", async () => {
  expect((await read(buildPack({ ...DESIGN, name: "@acme/ mine " }))).id).toBe("mine");
});

test.each<[string, Files, RegExp]>([
  ["too many hooks", manifest({ hooks: Array(1001).fill("a") }), /over 1,000 hooks/],
  ["extensions", manifest({ hooks: ["./a"], extensions: ["./index.js"] }), /a plugin.*openclaw\.extensions/],
  ["a plugin's manifest", { "p/openclaw.plugin.json": "{}" }, /a plugin.*openclaw\.plugin\.json/],
  ["a bundle's folder", { ...packFiles("p", DESIGN), "p/skills/a.md": "" }, /a plugin.*`skills`/],
  ["no hooks", manifest({}), /lists no folders/],
  ["no manifest", { "p/README.md": "" }, /neither/],
  ["a BOM", { "p/package.json": "\uFEFF{}" }, /byte order mark/],
  ["bad JSON", { "p/package.json": "{,}" }, /not valid/],
  ["a hook outside it", { ...manifest({ hooks: ["../a"] }), ...hookFiles("a") }, /outside the pack/],
  ["no handler", { ...manifest({ hooks: ["a"] }), "p/a/HOOK.md": "" }, /no `handler\.ts`/],
  [
    "a name that is a path",
    { "p/HOOK.md": "---\nname: ../a\n---\n", "p/handler.js": "" },
    /cannot be the name/,
  ],
])("a folder with %s is refused", async (_, files, message) => {
  await expect(read("./p", files)).rejects.toThrow(message);
});

test.each<[string, Files[string], RegExp]>([
  ["a.tgz", "This is no archive.".repeat(100), /cannot be read/],
  ["a.tar", "", /cannot be read/],
  ["a.zip", "Nor is this.", /cannot be read/],
  ["flat.zip", zipOf(packFiles(".", DESIGN)), /one top folder/],
])("the damaged archive %s is refused", async (name, bytes, message) => {
  await expect(read(name, { [name]: bytes })).rejects.toThrow(message);
});

describe("a source", () => {
  const home = createHome({ "--force/HOOK.md": "", "notes.txt": "" });
  const argument = (given: string) => argumentFor(parseSource({ cwd: home, env: { HOME: home } }, given));

  test("reaches OpenClaw as an absolute path or a prefixed spec", () => {
    expect(["./--force", "@acme/a@1.2.0", "npm:a@next"].map(argument)).toEqual([
      path.join(home, "--force"),
      "npm:@acme/a@1.2.0",
      "npm:a@next",
    ]);
  });

  test.each(["--force", "npm:--link", "a b", "a@^1", "git:a/b", "a/b", "npm:a.tgz", "./gone", "./notes.txt"])(
    "%s is refused",
    (given) => expect(() => argument(given)).toThrow(/neither|nothing at/),
  );
});
