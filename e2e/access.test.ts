import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { RECIPE_IDS } from "@/lib/claude-code/recipes";
import { appRouter } from "@/server/api/router";
import { startConsole } from "./support/console";
import { removeHomes, writeFiles } from "./support/home";
import { hookFiles, layOut } from "./support/layout";
import { checkout } from "./support/programs";

const SECRETS = ["planted-gateway-token", "planted-entry-value", "planted-dotenv-value"];
const input = (value) => `input=${encodeURIComponent(JSON.stringify(value))}`;
const PAGES = [
  "/hooks",
  "/hooks/a",
  "/hooks/a?tab=handler",
  "/hooks/a?tab=settings",
  "/hooks/a?tab=edit",
  "/hooks/a?tab=test",
  "/hooks/a?tab=runs",
  "/new",
  "/packs",
  "/new",
  "/timeline",
  "/events",
  "/packs",
  "/gateway",
  "/plugins",
  "/skills",
  "/skills?skill=a",
  "/changes",
  "/settings",
];
const MEMORY = "2026-03-02-0900.md";
const PROCEDURES = Object.entries(appRouter._def.procedures).map(([name, { _def }]) => ({
  name,
  type: _def.type,
}));
const QUERIES = PROCEDURES.filter(({ type }) => type === "query");
const [chunk] = readdirSync(`${checkout}/.next/static/chunks`);
const EVERYTHING = [
  "/",
  "/nowhere",
  ...PAGES,
  "/api/export",
  `/_next/static/chunks/${chunk}`,
  ...PROCEDURES.map(({ name }) => `/api/trpc/${name}`),
];

const CLAUDE_HOOKS = [
  { type: "command", command: `sh "$HOME/.claude/guard.sh" ${SECRETS[0]}` },
  {
    type: "http",
    url: `http://127.0.0.1:1/?key=${SECRETS[1]}`,
    headers: { Authorization: `Bearer ${SECRETS[2]}` },
  },
];

let running, cookie, configFile;

/** Not fetch, which will not send another Host. */
function send(path, { headers = { cookie }, body } = {}) {
  const options = {
    method: body ? "POST" : "GET",
    headers: { ...headers, ...(body && { "content-type": "application/json" }) },
  };
  return new Promise((resolve, reject) => {
    request(running.url + path, options, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, body: await text(response) });
    })
      .on("error", reject)
      .end(body);
  });
}

beforeAll(async () => {
  const logged = {
    1: `Hook error [command:new]: bad key ${SECRETS[1]}`,
    _meta: { name: '{"subsystem":"internal-hooks"}', date: new Date().toISOString() },
  };
  const laid = layOut({
    config: {
      gateway: { auth: { token: SECRETS[0] } },
      logging: { file: "~/gateway.log" },
      skills: { entries: { a: { apiKey: SECRETS[2], env: { KEY: SECRETS[1] } } } },
      hooks: { internal: { entries: { a: { enabled: true, env: { KEY: SECRETS[1] } } } } },
    },
    files: {
      ...hookFiles(
        ".openclaw/hooks/a",
        { requires: { env: ["KEY", "OTHER"] } },
        `import "./helper.js";\nexport default () => "${SECRETS.join(" ")}";`,
      ),
      ".openclaw/hooks/a/helper.js": `export const keys = "${SECRETS.join(" ")}";`,
      ".openclaw/skills/a/SKILL.md": `---\ndescription: ${SECRETS.join(" ")}\n---\n${SECRETS.join(" ")}`,
      ".openclaw/.env": `OTHER=${SECRETS[2]}`,
      ".openclaw/workspace/BOOT.md": SECRETS.join("\n"),
      [`.openclaw/workspace/memory/${MEMORY}`]: `# Session: 2026-03-02 09:00:00 UTC\n\n- **Session Key**: agent:main:main\n- **Session ID**: 1\n- **Source**: webchat\n\n## Conversation Summary\n\nuser: "${SECRETS.join(" ")}"\n`,
      "gateway.log": `${JSON.stringify(logged)}\n`,
    },
  });
  configFile = laid.configFile;
  const project = `${laid.home}/app`;
  const call = {
    session_id: "s",
    hook_event_name: "PreToolUse",
    tool_name: "Bash",
    tool_input: { command: SECRETS.join(" ") },
  };
  writeFiles(laid.home, {
    ".claude/settings.json": JSON.stringify({
      env: { API_TOKEN: SECRETS[0], WEBHOOK_KEY: SECRETS[1] },
      hooks: { PreToolUse: [{ matcher: "Bash", hooks: CLAUDE_HOOKS }] },
    }),
    ".claude/guard.sh": `echo ${SECRETS.join(" ")}\n`,
    ".claude/hookscope/spool/event-1": `${project}\0${JSON.stringify(call)}\0`,
    "app/README.md": "",
  });
  const args = ["--offline", "--read-only", "--runtime", "openclaw", "--project", project];
  running = await startConsole({ args, env: laid.host.env });
  const signIn = await send(running.signInUrl.replace(running.url, ""), { headers: {} });
  cookie = signIn.headers["set-cookie"][0].split(";")[0];
});

afterAll(async () => {
  await running.stop();
  removeHomes();
});

describe.each(EVERYTHING)("%s", (path) => {
  test("needs a sign-in", async () => {
    expect((await send(path, { headers: {} })).status).toBe(401);
    expect((await send(`${path}?token=wrong`, { headers: { cookie: `${cookie}x` } })).status).toBe(401);
  });

  test("refuses another Host or Origin", async () => {
    for (const foreign of [
      { host: "console.example" },
      { host: "localhost.example" },
      { origin: "http://console.example" },
      { origin: "http://127.0.0.1:1" },
      { origin: "null" },
    ]) {
      expect((await send(path, { headers: { cookie, ...foreign } })).status, JSON.stringify(foreign)).toBe(
        403,
      );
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

test("every write is refused under --read-only", async () => {
  const before = readFileSync(configFile, "utf8");
  const writes = PROCEDURES.filter(({ type }) => type === "mutation");
  expect(writes).not.toEqual([]);
  for (const { name } of writes) {
    const response = await send(`/api/trpc/${name}`, {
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
    for (const secret of SECRETS) expect(body, path).not.toContain(secret);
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
      for (const secret of SECRETS) expect(body, name).not.toContain(secret);
    }
  }
  expect(refused).toContain("settings.hook");

  const tabs = ["document", "handler", "edit", "test"].map((tab) => `/hooks/${hooks[0].id}?tab=${tab}&`);
  for (const path of ["/hooks?", "/timeline?", ...tabs, "/api/export?format=jsonl&"]) {
    const { status, body } = await send(`${path}target=claude-code`);
    expect([status, body], path).toEqual([200, expect.stringContaining("PreToolUse")]);
    for (const secret of SECRETS) expect(body, path).not.toContain(secret);
  }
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
