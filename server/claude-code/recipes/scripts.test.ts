import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type * as z from "zod";
import { afterAll, describe, expect, test } from "vitest";
import { recipe } from "@/lib/claude-code/recipes";
import { buildRecipe } from "./build";

const AWKWARD = `it's "$(touch ran)" \`touch ran\` \\n 100% 한글`;

const home = fs.mkdtempSync(path.join(tmpdir(), "recipes-"));
const project = path.join(home, "secrets", "내 [앱]");
fs.mkdirSync(project, { recursive: true });
afterAll(() => fs.rmSync(home, { recursive: true }));

function put(name: string, content: string | Buffer) {
  const file = path.resolve(project, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, content, { mode: 0o755 });
  return file;
}

function run(options: z.input<typeof recipe>, input = "{}", env: Record<string, string> = {}) {
  const script = put("../hook.sh", buildRecipe(recipe.parse(options)).script);
  return spawnSync("/bin/sh", [script], {
    input,
    cwd: project,
    encoding: "utf8",
    env: { NODE_ENV: "test", HOME: home, CLAUDE_PROJECT_DIR: project, PATH: "/nowhere", ...env },
  });
}

describe("protect-files", () => {
  const patterns = [
    ".env",
    ".env.*",
    "!.env.example",
    "*.PEM",
    "secrets/",
    "/top.txt",
    "~/.ssh",
    "비밀 노트.md",
  ];
  const guard = (input: string) => run({ id: "protect-files", patterns, reason: `${AWKWARD}\nAsk.` }, input);
  const call = (tool_input: object) => JSON.stringify({ tool_name: "Write", tool_input });

  put("store/real", "A=1");
  put("secrets/deep/a", "");
  fs.symlinkSync("store/real", path.join(project, ".env.live"));
  fs.symlinkSync(".env", path.join(project, "dangling"));
  fs.symlinkSync("secrets/deep", path.join(project, "door"));

  test.each([
    [2, `${project}/.env`],
    [2, "app/.ENV.local"],
    [2, "new/../.env"],
    [2, "keys/a.pem"],
    [2, "secrets/.env.example/x"],
    [2, "top.txt"],
    [2, "~/.ssh/config"],
    [2, "docs/비밀 노트.md"],
    [2, 'a"b\\/.env'],
    [2, "dangling"],
    [2, "door/new"],
    [2, "door/../new"],
    [2, "store/real"],
    [0, `${project}/src/env.ts`],
    [0, ".env.example"],
    [0, ".envrc"],
    [0, "app/top.txt"],
    [0, "secrets/../open"],
    [0, "*"],
  ])("exits %i for %s", (status, file_path) => {
    const stderr = status === 2 ? `${file_path} is protected. ${AWKWARD}\nAsk.\n` : "";
    expect(guard(call({ file_path }))).toMatchObject({ status, stdout: "", stderr });
  });

  test("reads the call's own path, wherever it stands and whatever the content says", () => {
    const content = `${'"file_path":".env", \\'.repeat(20_000)}\\`;
    expect(guard(call({ content, edits: [{ file_path: ".env" }], file_path: "a" })).status).toBe(0);
    expect(guard(call({ content, file_path: ".env" })).stderr).toContain("is protected");
    expect(guard(JSON.stringify({ tool_input: { notebook_path: ".env" } }, null, 2)).stderr).toContain(
      "is protected",
    );
  });

  test.each(["", "not json", "{}", '{"tool_input":{"file_path":"a"', call({ file_path: "a\nb" })])(
    "blocks %j, which it cannot read",
    (input) => {
      const { status, stderr } = guard(input);
      expect(status).toBe(2);
      expect(stderr).toContain("could not read");
    },
  );

  test("blocks a loop of links", () => {
    fs.symlinkSync("loop", path.join(project, "loop"));
    expect(guard(call({ file_path: "loop" })).stderr).toContain("cannot be followed");
  });

  test.each(["**/.env", "./.env", "a\\b", "*.{pem,key}", "/", "!.env"])(
    "refuses the pattern %s",
    (pattern) => {
      expect(recipe.safeParse({ id: "protect-files", patterns: [pattern] }).success).toBe(false);
    },
  );
});

describe("notify", () => {
  const input = JSON.stringify({ message: AWKWARD });
  const message = `내 [앱]: ${AWKWARD}`;

  test.each([
    ["Linux", "notify-send", '"$4" "$5"'],
    ["Darwin", "osascript", '"$8" "$9"'],
    ["MINGW64_NT-10.0", "powershell.exe", '"$TITLE" "$MESSAGE"'],
  ])("on %s hands its texts to %s", (system, program, texts) => {
    const PATH = path.dirname(put(`${system}/uname`, `#!/bin/sh\necho ${system}`));
    put(`${system}/${program}`, `#!/bin/sh\nprintf '%s|%s' ${texts} > ${system}/shown`);
    expect(run({ id: "notify", title: `-${AWKWARD}` }, input, { PATH })).toMatchObject({
      status: 0,
      stdout: "",
    });
    expect(fs.readFileSync(path.join(PATH, "shown"), "utf8")).toBe(`-${AWKWARD}|${message}`);
  });

  test("turns to the terminal when the desktop fails", () => {
    const PATH = path.dirname(put("failing/uname", "#!/bin/sh\necho Linux"));
    put("failing/notify-send", "#!/bin/sh\nexit 1");
    expect(JSON.parse(run({ id: "notify", title: "a;b" }, input, { PATH }).stdout)).toEqual({
      terminalSequence: `\x1b]777;notify;a,b;${message}\x07\x07`,
    });
  });
});

describe("handover and restore-rules", () => {
  test("pass text on as it was written", () => {
    put(`${AWKWARD}.md`, "\uFEFF{첫 줄\r\nlast");
    const file = `${AWKWARD}.md`;
    expect(run({ id: "handover", file, introduction: AWKWARD }).stdout).toBe(
      `From ${file}:\n${AWKWARD}\n\n{첫 줄\nlast\n`,
    );
    expect(run({ id: "restore-rules", rules: `${AWKWARD}\nE`, file }).stdout).toContain(
      `\n${AWKWARD}\nE\n\n{첫 줄\nlast\n`,
    );
    expect(fs.existsSync(path.join(project, "ran"))).toBe(false);
  });

  test("cut a long file by characters, and say where the rest is", () => {
    const file = put("long.md", `${"한".repeat(99)}\n`.repeat(200));
    const { stdout } = run({ id: "handover", file });
    expect(stdout.length).toBeLessThan(10_000);
    expect(stdout).toContain(`Read the rest in ${file}, from line 81.`);
  });

  test("name a file that they cannot pass on, except for a missing handover", () => {
    const file = put("wide.md", Buffer.from("\uFEFFhello", "utf16le"));
    expect(run({ id: "handover", file }).stdout).toContain("UTF-16");
    expect(run({ id: "restore-rules", file: "absent" }).stdout).toContain("missing or empty");
    expect(run({ id: "handover" })).toMatchObject({ status: 0, stdout: "", stderr: "" });
  });
});
