import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { HookHost } from "@/e2e/support/hook-host";

afterAll(removeHomes);

async function recordOf(context, { handler = () => {}, dotenv = "", ...options } = {}) {
  const host = new HookHost([{ name: "hook", handler }]);
  writeFileSync(path.join(host.stateDir, ".env"), dotenv);
  host.record(options);
  await host.fire("command:new", context);
  host.removeRecorder();
  return { ...host.records()[0], spool: readFileSync(host.spool, "utf8") };
}

const TEXT = "금고 비밀번호는 你好世界";
const MESSAGE = {
  channelId: "telegram",
  content: TEXT,
  isGroup: false,
  tokenCount: 12,
  metadata: { senderId: "42", ofALaterRelease: "anything", apiKey: "hidden" },
  cfg: { anything: "hidden" },
  deps: { send() {} },
  bootstrapFiles: [{ name: "USER.md", content: "hidden" }],
};

test("by default it keeps ids and counts, and of other text the length", async () => {
  const { context, omitted } = await recordOf(MESSAGE);
  expect(context).toEqual({
    channelId: "telegram",
    isGroup: false,
    tokenCount: 12,
    metadata: { senderId: "42" },
    bootstrapFiles: [{ name: "USER.md" }],
  });
  expect(omitted).toEqual({
    content: { why: "text", length: TEXT.length },
    "metadata.ofALaterRelease": { why: "text", length: 8 },
    "metadata.apiKey": { why: "never" },
    cfg: { why: "never" },
    deps: { why: "never" },
    "bootstrapFiles.0.content": { why: "never", length: 6 },
  });
});

test("the opt-in adds text, but no config, credential or workspace file", async () => {
  const { context, spool } = await recordOf(MESSAGE, { recordText: true });
  expect(context.content).toBe(TEXT);
  expect(spool).not.toContain("hidden");
});

test("a reply or an error that quotes the message does not get round the default", async () => {
  const handler = ({ context, messages }) => {
    messages.push(`You said ${context.content}`);
    throw new Error(`Cannot parse ${context.content}`);
  };
  const { runs, spool } = await recordOf(MESSAGE, { handler });
  expect(runs).toMatchObject([
    { messages: ["You said [message text]"], error: "Cannot parse [message text]" },
  ]);
  expect(spool).not.toContain(TEXT);
});

const SECRET_PLAN = 'Meet "Kim" at the north gate at nine, and tell no one';

// prettier-ignore
test.each([
  ["its beginning", { content: SECRET_PLAN }, SECRET_PLAN.slice(0, 28), "[message text]"],
  ["its JSON", { content: SECRET_PLAN }, JSON.stringify(SECRET_PLAN), '"Meet \\"Kim\\[message text]"'],
  ["the old transcript", { previousSessionMemory: { content: SECRET_PLAN } }, SECRET_PLAN, "[message text]"],
])("nor does one that quotes %s", async (_, context, quote, hidden) => {
  const handler = ({ messages }) => messages.push(`<${quote}>`);
  const { runs } = await recordOf(context, { handler });
  expect(runs[0].messages).toEqual([`<${hidden}>`]);
});

test("nor does a channel's error, and a message that names a folder leaves the stack's frames whole", async () => {
  const content = `See ${import.meta.dirname}/photo.png`;
  const handler = () => Promise.reject(new Error("boom"));
  const { context, runs } = await recordOf({ content, error: `Cannot send ${content}` }, { handler });
  expect(context.error).toBe("Cannot send [message text]");
  expect(runs[0].stack).toContain(import.meta.filename);
});

test.each([
  ["the config", { config: { channels: { slack: { botToken: "s3cret/value" } } } }],
  ["a hook's env", { config: { hooks: { internal: { entries: { a: { env: { X: "s3cret/value" } } } } } } }],
  ["the environment", { env: { SERVICE_API_KEY: "s3cret/value" } }],
  [".env", { env: { PLAIN: "s3cret/value" }, dotenv: "\ufeffexport PLAIN = s3cret/value\r\n" }],
  ["a config applied later", { appliedConfig: () => ({ gateway: { auth: { token: "s3cret/value" } } }) }],
])("a secret from %s is masked everywhere", async (_, options) => {
  const handler = ({ messages }) => {
    messages.push("s3cret/value", `${"x".repeat(3994)}s3cret/value`);
    throw Object.assign(new Error("GET /?k=s3cret%2Fvalue"), { request: { headers: "s3cret-unknown" } });
  };
  const { runs, spool } = await recordOf({ from: "s3cret/value" }, { handler, ...options });
  expect(runs[0].error).toBe("GET /?k=••••••");
  expect(spool).not.toContain("s3cret");
});

test("a secret is masked as JSON spells it", async () => {
  const key = 's3cret"with\\marks';
  const handler = ({ messages }) => messages.push(JSON.stringify({ key }));
  const { runs } = await recordOf({}, { handler, env: { SERVICE_API_KEY: key } });
  expect(runs[0].messages).toEqual(['{"key":"••••••"}']);
});

test("a huge or circular payload is cut, and keeps its ids", async () => {
  const loop = { list: Array(10_000).fill(1) };
  const context = { content: "😀".repeat(1e6), loop: Object.assign(loop, { loop }), senderId: "42" };
  const handler = ({ messages }) => messages.push(...Array(200).fill("\0".repeat(10_000)));
  const record = await recordOf(context, { handler, recordText: true });
  expect(record.context).toMatchObject({ content: `${"😀".repeat(2000)}…`, senderId: "42" });
  expect(record.omitted).toMatchObject({
    content: { why: "size", length: 2e6 },
    "loop.list": { why: "size", length: 10_000 },
  });
  expect(record.runs[0].messages.at(-1)).toBe("… and 150 more");
  expect(record.spool.length).toBeLessThan(400_000);
});

test("the context is as it was before the first handler, and its getters are not called", async () => {
  const context = {
    senderId: "before",
    get from() {
      throw new Error("called");
    },
  };
  const record = await recordOf(context, { handler: () => (context.senderId = "after") });
  expect(record.context).toEqual({ senderId: "before" });
});
