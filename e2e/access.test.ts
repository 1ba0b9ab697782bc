import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOOK_TABS } from "@/components/hooks/search-params";
import { RECIPE_IDS } from "@/lib/claude-code/recipes";
import { MASK } from "@/lib/settings";
import { EXPORT_PATH } from "@/lib/timeline";
import { appRouter } from "@/server/api/router";
import { startConsole } from "./support/console";
import { removeHomes } from "./support/home";
import { nested, times } from "./support/oversized";
import { CLAUDE_HOOKS, MEMORY, plantedInstall, SECRETS } from "./support/planted";
import { checkout } from "./support/programs";

const input = (value) => `input=${encodeURIComponent(JSON.stringify(value))}`;

/** Next's own list of what it built, with `a` for each parameter. */
const ROUTES = Object.values(
  JSON.parse(readFileSync(`${checkout}/.next/app-path-routes-manifest.json`, "utf8")),
)
  .filter((route) => !route.startsWith("/_"))
  .map((route) => route.replace(/\[.*?\]/g, "a"));
const PAGES = [
  ...ROUTES.filter((route) => route !== "/"),
  ...HOOK_TABS.map((tab) => `/hooks/a?tab=${tab}`),
  "/skills?skill=a",
];
const PROCEDURES = Object.entries(appRouter._def.procedures).map(([name, { _def }]) => ({
  name,
  type: _def.type,
}));
const [QUERIES, WRITES, STREAMS] = ["query", "mutation", "subscription"].map((kind) =>
  PROCEDURES.filter(({ type }) => type === kind),
);
const [chunk] = readdirSync(`${checkout}/.next/static/chunks`);
const EVERYTHING = [
  "/",
  "/nowhere",
  ...PAGES,
  EXPORT_PATH,
  `/_next/static/chunks/${chunk}`,
  ...PROCEDURES.map(({ name }) => `/api/trpc/${name}`),
];
const TARGETS = ["", "target=claude-code"];

/** The first is read-only. */
let running, cookie, configFile, writable;

/** Not fetch, which will not send another Host. */
function open(path, { to = running, headers = { cookie: to.cookie }, body } = {}) {
  const options = {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(body && { "content-type": "application/json" }) },
  };
  return new Promise((resolve, reject) => {
    request(to.url + path, options, resolve)
      .on("error", reject)
      .end(body);
  });
}

async function send(path, options) {
  const response = await open(path, options);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

async function signedIn(...flags) {
  const { host, project, configFile } = plantedInstall();
  const args = ["--offline", "--runtime", "openclaw", "--project", project, ...flags];
  const to = await startConsole({ args, env: host.env });
  const { headers } = await send(to.signInUrl.replace(to.url, ""), { to, headers: {} });
  return { ...to, configFile, cookie: headers["set-cookie"][0].split(";")[0] };
}

function expectNoSecret(body, label) {
  for (const secret of SECRETS) expect(body, label).not.toContain(secret);
}

beforeAll(async () => {
  [running, writable] = await Promise.all([signedIn("--read-only"), signedIn()]);
  ({ cookie, configFile } = running);
});

afterAll(async () => {
  await Promise.all([running.stop(), writable.stop()]);
  removeHomes();
});

test("the walk finds pages, queries, writes and streams", () => {
  expect(ROUTES).toEqual(expect.arrayContaining(["/hooks", "/hooks/a", "/timeline"]));
  for (const found of [QUERIES, WRITES, STREAMS]) expect(found).not.toEqual([]);
});

describe.each(EVERYTHING)("%s", (path) => {
  test("needs a sign-in", async () => {
    expect((await send(path, { headers: {} })).status).toBe(401);
    expect((await send(path, { headers: { accept: "text/html" }, body: "{}" })).status).toBe(401);
    expect((await send(`${path}?token=wrong`, { headers: { cookie: `${cookie}x` } })).status).toBe(401);
  });

  test("refuses another Host or Origin", async () => {
    for (const foreign of [
      { host: "console.example" },
      { host: "localhost.example" },
      { origin: "http://console.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
      { "sec-fetch-site": "same-site" },
    ]) {
      for (const body of [undefined, "{}"]) {
        const { status } = await send(path, { headers: { cookie, ...foreign }, body });
        expect(status, JSON.stringify(foreign)).toBe(403);
      }
    }
  });
});

test("the sign-in link sets a guarded cookie and drops the token from the address", async () => {
  const token = new URL(running.signInUrl).searchParams.get("token");
  const { status, headers } = await send(`//other.example/hooks?q=x&token=${token}`, { headers: {} });
  expect([status, headers.location]).toEqual([303, `${running.url}//other.example/hooks?q=x`]);
  expect(headers["set-cookie"][0]).toMatch(/HttpOnly; SameSite=Strict/);
  expect(headers["set-cookie"][0]).not.toContain(token);
});

test("pages have a content security policy whose nonce their scripts carry", async () => {
  const { headers, body } = await send("/hooks");
  const [, nonce] = /script-src 'self' 'nonce-([^']+)';/.exec(headers["content-security-policy"]);
  expect(body).toContain(`nonce="${nonce}"`);
});

test.each(TARGETS)("every write is refused under --read-only: ?%s", async (target) => {
  const before = readFileSync(configFile, "utf8");
  for (const { name } of WRITES) {
    const response = await send(`/api/trpc/${name}?${target}`, {
      body: JSON.stringify({ intent: { kind: "switch", ids: ["a"], on: false } }),
    });
    expect(response, name).toMatchObject({ status: 403, body: expect.stringContaining("--read-only") });
  }
  expect(readFileSync(configFile, "utf8")).toBe(before);
});

test("no answer holds a secret", async () => {
  await expect
    .poll(async () => (await send(`/api/trpc/timeline.page?${input({})}`)).body)
    .toContain("bad key");
  const inputs = {
    "timeline.event": { id: 1 },
    "events.explain": { id: 1 },
    "hooks.helper": { id: "a", file: configFile.replace("openclaw.json", "hooks/a/helper.js") },
    "editor.check": { id: "a", files: {} },
    "gateway.firePlan": { event: "command:new" },
    "tests.sample": { event: "command:new" },
    "tests.replay": { id: 1 },
    "timeline.runStats": { hook: "a" },
    "changes.preview": { kind: "switch", ids: ["a"], on: false },
    "settings.parseDotenv": { text: "A=1" },
    "settings.folder": { dir: "~/${OTHER}" },
  };
  const usual = { id: "a", agent: "main", patterns: ["**", "${OTHER}/AGENTS.md"], typed: "", name: MEMORY };
  const queries = QUERIES.filter(({ name }) => !name.startsWith("claudeCode.")).map(
    ({ name }) => `/api/trpc/${name}?${input(inputs[name] ?? usual)}`,
  );
  for (const path of [...PAGES, ...queries, "/api/export?format=jsonl", "/api/export?format=csv"]) {
    const { status, body } = await send(path);
    expect(status, path).toBe(200);
    expectNoSecret(body, path);
  }
});

test("no answer about Claude Code holds a secret, and OpenClaw's own queries are refused for it", async () => {
  const ask = (name, value = {}) => send(`/api/trpc/${name}?target=claude-code&${input(value)}`);
  const data = async (name) => JSON.parse((await ask(name)).body).result.data;
  await expect.poll(async () => (await data("timeline.page")).events).toHaveLength(1);
  const [row] = (await data("timeline.page")).events;
  const { hooks } = await data("hooks.report");
  expect(hooks).toHaveLength(CLAUDE_HOOKS.length);

  const refused = [];
  for (const { id } of hooks) {
    const draft = {
      kind: "save-hook",
      id,
      scope: "user",
      event: "Stop",
      handler: { type: "command", command: "true" },
    };
    const inputs = {
      "timeline.event": { id: row.id },
      "events.explain": { id: row.id },
      "timeline.runStats": { hook: id },
      "changes.preview": { kind: "switch", ids: [id], on: false },
      "claudeCode.tests.replay": { id: row.id },
      "claudeCode.recipes.added": { id: RECIPE_IDS[0] },
      "claudeCode.tester.judge": { tool: "Bash", input: "ls" },
    };
    // No hook of Claude Code's has helper files.
    for (const { name } of QUERIES.filter(({ name }) => name !== "hooks.helper")) {
      const { status, body } = await ask(name, inputs[name] ?? draft);
      if (body.includes("This is only for OpenClaw.")) refused.push(name);
      else expect(status, `${name}: ${body}`).toBe(200);
      expectNoSecret(body, name);
    }
  }
  expect(refused).toContain("settings.hook");

  for (const route of ROUTES) expectNoSecret((await send(`${route}?target=claude-code`)).body, route);
  const tabs = ["document", "handler", "edit", "test"].map((tab) => `/hooks/${hooks[0].id}?tab=${tab}&`);
  for (const path of ["/hooks?", "/timeline?", ...tabs, "/api/export?format=jsonl&"]) {
    const { status, body } = await send(`${path}target=claude-code`);
    expect([status, body], path).toEqual([200, expect.stringContaining("PreToolUse")]);
    expectNoSecret(body, path);
  }
});

test.each([
  [TARGETS[0], "command:new"],
  [TARGETS[1], "PreToolUse"],
])("no stream holds a secret: ?%s", async (target, event) => {
  for (const { name } of STREAMS) {
    let received = "";
    for await (const piece of await open(`/api/trpc/${name}?${target}&${input({ lastEventId: "0" })}`)) {
      received += piece;
      if (received.includes(event) && received.endsWith("\n\n")) break;
    }
    expect(received).toContain(event);
    expectNoSecret(received, name);
  }
});

test.each(TARGETS)(
  "no write answers with a secret, nor do the changes and runs that it leaves: ?%s",
  async (target) => {
    const call = (name, value) =>
      send(`/api/trpc/${name}?${target}`, { to: writable, body: JSON.stringify(value) });
    async function dataOf(name, value = {}) {
      const { status, body } = await call(name, value);
      expect(status, `${name}: ${body}`).toBe(200);
      expectNoSecret(body, name);
      return JSON.parse(body).result.data;
    }
    const { hooks } = await dataOf("hooks.report");
    const id = target ? hooks[0].id : "a";

    const run = await (target
      ? dataOf("claudeCode.tests.run", { id })
      : dataOf("tests.run", { id, event: "command:new" }));
    expect(JSON.stringify(run)).toContain(MASK);
    await dataOf("timeline.page");

    const intent = { kind: "switch", ids: [id], on: false };
    const preview = await dataOf("changes.preview", intent);
    await dataOf("changes.save", { intent, accepted: preview.id });
    expect((await dataOf("changes.page")).changes).toHaveLength(1);

    for (const { name } of WRITES) expectNoSecret((await call(name, { id })).body, name);
  },
);

test.each([
  [413, "limit of 2 MiB", "changes.preview", JSON.stringify("x".repeat(2 ** 21))],
  [400, "limit of 100 levels", "changes.preview", nested(100_000)],
  [400, "maximum size", `${times(21, () => "status").join()}?batch=1`, "{}"],
])("a request past a limit gets %i and %j", async (status, words, path, body) => {
  expect(await send(`/api/trpc/${path}`, { body })).toMatchObject({
    status,
    body: expect.stringContaining(words),
  });
  expect((await send("/api/trpc/status")).status).toBe(200);
});

test("a target that is not offered is answered in words, with the way to the others", async () => {
  const query = `?target=${encodeURIComponent("claude-code:/<b>")}`;
  const page = await send(`/hooks${query}`);
  expect(page.status).toBe(404);
  expect(page.body).toContain("There is no target <code>claude-code:/&#60;b&#62;</code>");
  expect(page.body).toContain('<a href="/hooks?target=claude-code">Claude Code · ~/app</a>');
  expect(await send(`/api/trpc/status${query}`)).toMatchObject({
    status: 404,
    body: expect.stringContaining("There is no target"),
  });
});

test("input past a limit is refused in words", async () => {
  const intent = {
    kind: "settings",
    id: "a",
    variables: [{ name: "KEY", place: "entry", value: "x".repeat(70_000) }],
  };
  const { status, body } = await send("/api/trpc/changes.preview", { body: JSON.stringify(intent) });
  expect([status, JSON.parse(body).error.message]).toEqual([
    400,
    expect.stringMatching(/^✖ Too big[^]*variables\[0\]\.value$/),
  ]);
});

test("a port that is in use is said to be", async () => {
  const second = startConsole({ args: ["--demo"], port: Number(new URL(running.url).port) });
  await expect(second).rejects.toThrow(/is in use. Choose another with --port/);
});
