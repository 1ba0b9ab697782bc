import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { damaged, runs, unlessRefused } from "@/e2e/support/fuzz";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles, layOut } from "@/e2e/support/layout";
import { unlessBroken } from "./config/error";
import { checkHandler } from "./handler/check";
import { setManifestList } from "./hook-md/edit";
import { readManifest } from "./hook-md/manifest";
import { splitFrontmatter } from "./hook-md/split";
import { readInstall } from "./install";
import { survey } from "./survey";

afterAll(removeHomes);

const HOOK_MDS = [
  '---\nname: a # kept\ndescription: Use when: asked\nmetadata: { "openclaw": { "events": ["command:new"], "requires": { "env": ["A"] } } }\n---\n# Body\n',
  "---\r\nname: a\r\nmetadata:\r\n  openclaw:\r\n    events:\r\n      - command:new # why\r\n      - 'message'\r\n    os: [linux]\r\n    install: [{ kind: npm }]\r\n---\r\nBody",
  "---\nevents: [command:new]\nmetadata: |\n  { clawdbot: { emoji: 'x', }, }\n---\n",
];
const YAML_WORDS = [
  "---",
  "&a ",
  "*a",
  "!!set ",
  "!!binary ",
  "? ",
  "<<: ",
  "metadata",
  "events",
  "{ toString: 1 }",
];

test("a HOOK.md edit is refused, or sets the events and leaves the name and body", () => {
  const events = ["command:stop", "gateway:startup"];
  const property = fc.property(damaged(HOOK_MDS, YAML_WORDS), (text) => {
    const edited = unlessRefused(() => setManifestList(text, "events", events));
    if (edited === undefined) return;
    expect(readManifest(edited)).toMatchObject({ events, name: readManifest(text).name });
    expect(splitFrontmatter(edited).body).toBe(splitFrontmatter(text).body);
  });
  fc.assert(property, runs(60));
});

test("any config, include, .env and HOOK.md give a survey or a fault of the config", async () => {
  const sound = {
    ".openclaw/openclaw.json":
      '{ env: { vars: { A: "${B}", C: "$${A}" } }, agents: { entries: { main: { workspace: "~/w" } } },\n hooks: { $include: ["h.json"], internal: { enabled: true } } }',
    ".openclaw/h.json":
      '{ internal: { load: { extraDirs: ["~/${A}"] }, entries: { a: { env: { A: "x" } }, "bootstrap-extra-files": { paths: ["*/{a,b}/AGENTS.md"] } } } }',
    ".openclaw/.env": "B=b\nOPENCLAW_WORKSPACE_DIR=~/w\n",
    ".openclaw/hooks/a/HOOK.md": HOOK_MDS[0],
  };
  const words = [...YAML_WORDS, "$include", "h.json", "[]", "{}", "\\0"];
  const oneFile = fc.oneof(
    ...Object.entries(sound).map(([name, text]) => fc.record({ [name]: damaged([text], words) })),
  );
  const { home, host } = layOut({ files: hookFiles(".openclaw/hooks/a") });
  let surveyed = 0;
  const property = fc.asyncProperty(oneFile, async (changed) => {
    writeFiles(home, { ...sound, ...changed });
    const install = await readInstall(host).catch(unlessBroken);
    if (!install) return;
    surveyed++;
    expect(survey(install, null).hooks.map(({ folder }) => folder.dir)).toContain(
      `${home}/.openclaw/hooks/a`,
    );
  });
  await fc.assert(property, runs(60));
  expect(surveyed).toBeGreaterThan(10);
});

test("the handler check judges any code, and never falls back on its catch-all", () => {
  const { home } = layOut({ files: { "h/helper.js": "export const b = 1;" } });
  const code = damaged(
    [
      'import fs, * as all from "node:fs";\nimport { b } from "./helper.js";\nconst { A = 1, ...rest } = process.env;\nclass C extends Error { static x = b?.c; }\nexport default async (event) => { await import(`./${A}.js`); };',
      'const { b } = require("./helper.js");\nif (!process.env["A"]) throw new Error(/a+/u.source);\ntry { exports.x = b; } catch {}\nmodule.exports = { default: function* () {} };',
      'import type { E } from "openclaw";\nenum K { A }\nconst h = <T,>(e: E): T => e as T;\nexport * from "./helper.js";\nexport { h as default };',
    ],
    [
      "export ",
      "default",
      "await ",
      "require",
      "module",
      "import.meta",
      "this",
      "=>",
      "...",
      "%",
      "file:",
      "#x",
    ],
  );
  const property = fc.property(code, fc.constantFrom("js", "ts"), (text, extension) => {
    const path = `${home}/h/handler.${extension}`;
    const { problems } = checkHandler({ path, exportName: "default", drafts: new Map([[path, text]]) });
    expect(problems.map(({ message }) => message).join()).not.toContain("could not be checked");
  });
  fc.assert(property, runs(100));
});
