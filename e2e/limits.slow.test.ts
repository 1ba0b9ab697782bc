import { spawnSync } from "node:child_process";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "./support/home";
import { layOut } from "./support/layout";
import { makePipe, nested, oversizedClaudeCode, oversizedOpenClaw, times } from "./support/oversized";
import { checkout } from "./support/programs";

afterAll(removeHomes);

/** The built `list`, which is ended at 256 MB of heap, 30 seconds of processor time, or two minutes of waiting. */
function listCapped({ env, cwd }, ...args) {
  const command = [
    process.execPath,
    "--max-old-space-size=256",
    `${checkout}/bin/hookscope.js`,
    "list",
    "--json",
    "--offline",
    ...args,
  ];
  const { signal, stdout, stderr } = spawnSync(
    "/bin/sh",
    ["-c", 'ulimit -t 30; exec "$@"', "sh", ...command],
    {
      env,
      cwd,
      encoding: "utf8",
      timeout: 120_000,
      killSignal: "SIGKILL",
      maxBuffer: 2 ** 26,
    },
  );
  expect(signal, stderr).toBeNull();
  return JSON.parse(stdout);
}

const said = (problems) => problems.map(({ code, message }) => `${code}: ${message}`).join("\n");
const including = (count, text) => ({
  config: { x: { $include: times(count, () => "a.json") } },
  files: { ".openclaw/a.json": text },
});

test.each([
  ["2 MiB", { config: "{}".padEnd(2 ** 21 + 1) }],
  ["100 levels", { config: `{"x":${nested(100_000)}}` }],
  ["1000 includes", including(1001, "{}")],
  ["100000 values", including(999, JSON.stringify(times(10_000, () => 0)))],
  ["4 MiB", including(999, "{}".padEnd(2 ** 20))],
  ["fill in over 4 MiB", { config: { env: { vars: { A: "a".repeat(500_000) } }, x: "${A}".repeat(9000) } }],
])("a config past the limit of %s is not judged", (limit, layout) => {
  const { hooks, problems } = listCapped(layOut(layout).host, "--runtime", "openclaw");
  expect(hooks).toEqual([]);
  expect(said(problems)).toMatch(new RegExp(`^config-limit: .*${limit}.* is unknown`));
});

test("more than 5000 hooks in a folder are not judged in part", () => {
  const files = Object.fromEntries(times(5001, (n) => [`.openclaw/hooks/${n}/HOOK.md`, ""]));
  const { hooks, problems } = listCapped(layOut({ files }).host, "--runtime", "openclaw");
  expect([hooks, said(problems)]).toEqual([[], expect.stringMatching(/^config-limit: .*5000 hooks/)]);
});

test("a pipe in the config's place is not opened", () => {
  const { home, host } = layOut({});
  makePipe(home, ".openclaw/openclaw.json");
  expect(said(listCapped(host, "--runtime", "openclaw").problems)).toContain("regular file");
});

test("a hook of OpenClaw's that is past a limit costs no other its verdict", () => {
  const { hooks, problems } = listCapped(oversizedOpenClaw().host, "--runtime", "openclaw");
  for (const [name, willLoad, words] of [
    ["sound", true, /^$/],
    ["alias-bomb", true, /alias/],
    ["deep-yaml", true, /YAML/],
    ["long-frontmatter", null, /32 KiB/],
    ["large-handler", null, /1 MiB/],
    ["deep-handler", null, /could not be checked/],
    ["slow-handler", null, /limit of 1 second/],
    ["needs-env", null, /may be in a `.env`/],
  ]) {
    const hook = hooks.find((it) => it.name === name);
    expect([hook?.willLoad, said(hook?.problems ?? [])], name).toEqual([
      willLoad,
      expect.stringMatching(words),
    ]);
  }
  for (const [name, words] of [
    ["large-manifest", "1 MiB"],
    ["piped", "cannot be read as a file"],
    ["looped", "cannot be read as a file"],
  ])
    expect(said(problems.filter(({ hook }) => hook?.startsWith(name))), name).toContain(words);
  for (const words of ["half a second", "limit of 1 MiB", "is a pipe", "not a regular file"])
    expect(said(problems)).toContain(words);
});

test("500 pathological matchers and oversized files cost no other hook of Claude Code's its verdict", () => {
  const { host, project } = oversizedClaudeCode();
  const { hooks, problems } = listCapped(host, "--runtime", "claude-code", "--project", project);
  const saidOf = (name) => said(hooks.find((it) => it.name === name).problems);
  expect(saidOf("sound")).toBe("");
  expect(saidOf("long-command")).toContain("limit of 20000 characters");
  for (const name of ["slow-0", "slow-499"])
    expect(saidOf(name)).toMatch(/^matcher-invalid: .*too long to test.*$/);
  for (const limit of ["100 uses of YAML aliases", "100 levels", "64000 characters", "2 MiB"])
    expect(said(problems)).toMatch(new RegExp(`file-not-read: .*${limit}.* is unknown`));
  expect(said(problems)).toContain("not a regular file");
  expect(said(problems)).toContain("leads round in a circle");
});
