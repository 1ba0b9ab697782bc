import path from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { layOut } from "@/e2e/support/layout";
import { gatewayAddress } from "../address";
import { withProfile } from "../host";
import { locate } from "../locate";
import { MASK } from "@/lib/settings";
import { maskFor } from "../secrets";
import { readConfig } from "./read";

afterAll(removeHomes);

function faultOf(layout) {
  try {
    readConfig(layOut(layout).host);
  } catch (error) {
    return error.problem;
  }
}

describe("a config that OpenClaw would refuse gives its cause and line", () => {
  const chain = Object.fromEntries(
    Array.from({ length: 12 }, (_, n) => [`.openclaw/${n}.json`, `{$include: "${n + 1}.json"}`]),
  );
  // prettier-ignore
  test.each([
    ["a missing comma", { config: "{\r\n  a: 1\r\n  b: 2\r\n}" }, /not valid JSON5.*line 3/, 3],
    ["an empty file", { config: "" }, /empty/, 1],
    ["UTF-16", { files: { ".openclaw/openclaw.json": Buffer.from("\uFEFF{}", "utf16le") } }, /UTF-8/, 1],
    ["a full-width colon", { config: "{\n  a： 1 }" }, /full-width/, 2],
    ["a quoted boolean", { config: '{hooks: {internal: {entries: {\n"a.b": {\nenabled: "true"}}}}}' }, /entries\["a.b"\].enabled` must be `true` or `false`/, 3],
    ["an unknown key", { config: "{hooks: {internal: {\nenable: true}}}" }, /hooks.internal.enable` is not a key/, 2],
    ["entries beside internal", { config: "{hooks: {\nentries: {}}}" }, /belongs under `hooks.internal`/, 2],
    ["a list", { config: "[]" }, /must be an object/, undefined],
    ["a missing include", { config: '{\nhooks: {$include: "gone.json"}}' }, /gone.json` does not exist/, 2],
    ["a circular include", { config: '{$include: "openclaw.json"}' }, /circle/, 1],
    ["includes too deep", { config: '{$include: "0.json"}', files: chain }, /more than 10 includes deep/, 1],
    ["an include linked to outside", { config: '{$include: "l.json"}', files: { "o.json": "{}" }, symlinks: { ".openclaw/l.json": "../o.json" } }, /outside/, 1],
    ["endless nesting", { config: `{a:${"[".repeat(50_000)}${"]".repeat(50_000)}}` }, /nested more than/, undefined],
    ["an oversized file", { config: `{}${" ".repeat(2 ** 21)}` }, /2 MiB/, undefined],
  ])("%s", (_, layout, message, line) => {
    const problem = faultOf(layout);
    expect(problem?.message).toMatch(message);
    expect(problem?.place.line).toBe(line);
  });

  test("a fault in an include is placed in that file", () => {
    const files = { ".openclaw/h.json5": "{\n  internal: {\n    enabled: 1,\n  },\n}" };
    const { place } = faultOf({ config: '{hooks: {$include: "h.json5"}}', files });
    expect([path.basename(place.file), place.line]).toEqual(["h.json5", 3]);
  });
});

test("an include may leave the config's folder for a named root", () => {
  const { host } = layOut({
    config: '{$include: "../common/a.json"}',
    files: { "common/a.json": "{x: 1}" },
    env: { OPENCLAW_INCLUDE_ROOTS: "~/common" },
  });
  expect(readConfig(host).settings).toEqual({ x: 1 });
});

test("references are filled from every source, unless escaped, unset or in small letters", () => {
  const config = { env: { vars: { B: "b" } }, x: "${A} ${B} $${A} ${UNSET} ${a}" };
  const { host } = layOut({ config, files: { ".openclaw/.env": "\uFEFFA=가\r\n" }, env: { a: "no" } });
  expect(readConfig(host).settings.x).toBe("가 b ${A} ${UNSET} ${a}");
});

test("a profile has its own state, config, workspace and port", () => {
  const { home, host } = layOut({});
  const work = withProfile(host, "work");
  expect(locate(work)).toMatchObject({
    stateDir: `${home}/.openclaw-work`,
    configFile: `${home}/.openclaw-work/openclaw.json`,
    defaultWorkspace: `${home}/.openclaw-work/workspace`,
  });
  expect(gatewayAddress(readConfig(work)).url).toMatch(/:[2-5]\d{4}$/);
  expect(locate(withProfile(work, "default")).stateDir).toBe(`${home}/.openclaw`);
  expect(() => withProfile(host, "../x")).toThrow(/only letters/);
});

// prettier-ignore
test.each([
  ["the config, over the variable", "literal", {}, "literal"],
  ["the variable", undefined, {}, "from-variable"],
  ["a reference", "${TOKEN}", {}, "from-dotenv"],
  ["an env secret", { source: "env", provider: "default", id: "TOKEN" }, {}, "from-dotenv"],
  ["a file secret", { source: "file", provider: "f", id: "/a~1b/token" }, { f: { source: "file", path: "~/s.json" } }, "from-file"],
])("the gateway's token comes from %s", (_, token, providers, expected) => {
  const { host } = layOut({
    config: { gateway: { port: 4000, auth: { token } }, secrets: { providers } },
    files: { ".openclaw/.env": "TOKEN=from-dotenv", "s.json": '{"a/b": {"token": "from-file"}}' },
    env: { OPENCLAW_GATEWAY_TOKEN: "from-variable" },
  });
  expect(gatewayAddress(readConfig(host))).toMatchObject({ url: "ws://127.0.0.1:4000", token: expected });
});

test("the mask hides credentials and env values, and leaves ordinary words", () => {
  const { host } = layOut({
    config: {
      gateway: { auth: { mode: "token", token: "t0ken" } },
      channels: { telegram: { botToken: "123:bot-secret" } },
      hooks: { internal: { entries: { a: { env: { X: "entry-secret", FLAG: "true" } } } } },
    },
    files: { ".openclaw/.env": "Y=dotenv-secret" },
    env: { SOME_API_KEY: "process-secret" },
  });
  const mask = maskFor(readConfig(host));
  expect(mask("t0ken 123:bot-secret entry-secret dotenv-secret process-secret")).toBe(
    Array(5).fill(MASK).join(" "),
  );
  expect(mask("true token /usr/bin")).toBe("true token /usr/bin");
});
