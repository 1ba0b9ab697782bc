import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";
import { readHelper, readHookFiles } from "./hook-files";
import { findHook } from "./survey";

afterAll(removeHomes);

const HOOK = ".openclaw/hooks/a";
const SECRET = "s3cret-value";

async function hookWithHelper(helper) {
  const handler = `import "./lib/저장.js";\nimport "./keys.json" with { type: "json" };\nexport default () => {};\n`;
  const { home, look } = workbench({
    config: { env: { vars: { TOKEN: SECRET } }, hooks: { internal: { entries: { a: { enabled: true } } } } },
    files: {
      ...hookFiles(HOOK, {}, handler),
      [`${HOOK}/lib/저장.js`]: helper,
      [`${HOOK}/keys.json`]: "{}",
      [`${HOOK}/unused.js`]: "",
    },
  });
  const survey = await look();
  return {
    hook: findHook(survey, "a"),
    mask: survey.install.mask,
    at: (file) => path.join(home, HOOK, file),
  };
}

test.each([
  ["LF", "", "\n"],
  ["a BOM and CRLF", "\uFEFF", "\r\n"],
])("an imported script with %s is shown line by line, with secrets masked", async (_, start, end) => {
  const { hook, mask, at } = await hookWithHelper(`${start}// 보관${end}export const key = "${SECRET}";`);
  expect((await readHookFiles(hook, mask)).helpers).toEqual([at("lib/저장.js")]);
  const { lines } = await readHelper(hook, at("lib/저장.js"), mask);
  expect(lines.map((tokens) => tokens.map(({ text }) => text).join(""))).toEqual([
    "// 보관",
    `export const key = "${mask(SECRET)}";`,
  ]);
  expect(JSON.stringify(lines)).not.toContain(SECRET);
});

test.each(["keys.json", "unused.js", "../../openclaw.json"])("%s is not served", async (file) => {
  const { hook, mask, at } = await hookWithHelper("export {};");
  await expect(readHelper(hook, at(file), mask)).rejects.toMatchObject({ code: "not-found" });
});
