import { readFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { runCli } from "./support/cli";
import { createHome, removeHomes } from "./support/home";
import { checkout } from "./support/programs";

const env = { HOME: createHome() };
const manual = readFileSync(path.join(checkout, "docs/cli.md"), "utf8");
const FLAG = /(?<![\w-])--[a-z-]+/g;

afterAll(removeHomes);

/** The help of a command and of all below it, by the words that name each. */
async function helpsFrom(words: string[]): Promise<[string, string][]> {
  const { code, stdout } = await runCli([...words, "--help"], { env });
  expect(code).toBe(0);
  const lists = stdout.split("\n\n").filter((section) => section.startsWith("Commands"));
  const names = lists.join("\n").match(/(?<=^ {2})(?!help)[a-z]+/gm) ?? [];
  const helps: [string, string][] = [[words.join(" "), stdout]];
  for (const name of names) helps.push(...(await helpsFrom([...words, name])));
  return helps;
}

test("every command has examples and exit codes, and its flags and variables are in the manual", async () => {
  const helps = new Map(await helpsFrom([]));
  expect([...helps.keys()]).toEqual(expect.arrayContaining(["list", "recorder status", "remote add"]));
  expect(helps.get("")).toMatch(/HOOKSCOPE_HOME[^]*HOOKSCOPE_OPENCLAW[^]*CLAUDE_CONFIG_DIR/);
  expect(helps.get("list")).not.toContain("--port");

  for (const [command, help] of helps) {
    const [reference, guide] = help.split("\nExamples:\n");
    expect(guide, command).toMatch(new RegExp(`^  hookscope ${command}[^]*Exit codes:`));
    const terms = [...reference.match(FLAG), ...(help.match(/\b[A-Z]+_[A-Z_]+/g) ?? [])];
    for (const term of terms) expect(manual, command).toMatch(new RegExp(`${term}(?![a-z-])`));
    if (/^Commands/m.test(reference)) continue;
    expect(manual, command).toMatch(new RegExp(`\`hookscope ${command.replace(" ", " .*")}`));
    expect(reference.match(FLAG), command).toEqual(expect.arrayContaining(guide.match(FLAG) ?? []));
  }
});

test.each([
  ["lsit", "Did you mean `list`?"],
  ["disbale my-hook", "Did you mean `disable`?"],
  ["recorder instal", "Did you mean install?"],
  ["list --jsno", "(Did you mean --json?)\nRun `hookscope list --help`"],
])("`hookscope %s` suggests what was meant", async (typed, suggestion) => {
  const result = await runCli(typed.split(" "), { env });
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining(suggestion) });
});

test("`help NAME` is that command's help", async () => {
  expect((await runCli(["help", "events"], { env })).stdout).toContain("Usage: hookscope events");
});

test("a Node that is too old is told so", async () => {
  const home = createHome({
    "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.19.5" });',
  });
  const result = await runCli(["--version"], { env: { HOME: home, NODE_OPTIONS: "--require ./old.cjs" } });
  expect(result).toMatchObject({ code: 1, stdout: "" });
  expect(result.stderr).toMatch(/needs Node 20\.20 or later, but .* is 20\.19\.5/);
});
