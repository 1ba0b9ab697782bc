import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { MASK } from "@/lib/settings";
import { bootFiles, lastMemoryWrite } from "@/server/openclaw/bundled/boot-file";
import { commandLogSummary } from "@/server/openclaw/bundled/command-log";
import { memoryPage, readMemory } from "@/server/openclaw/bundled/memories";
import { configuredModels } from "@/server/openclaw/bundled/models";
import { readInstall } from "@/server/openclaw/install";
import { startGateway } from "./support/gateway";
import { createHome, removeHomes } from "./support/home";
import { realOpenClaw } from "./support/programs";

const KEY = "agent:main:telegram:direct:1042";
const eventually = (read) => expect.poll(read, { timeout: 120_000 });

// One gateway serves these in order, each from the state that the last one left.
describe.skipIf(!realOpenClaw())("what the real bundled hooks read and write", () => {
  let gateway, install;
  const listed = async (search = "") => (await memoryPage(install, { search })).memories;

  async function chat(message) {
    const { runId } = await gateway.call("chat.send", {
      sessionKey: KEY,
      message,
      idempotencyKey: randomUUID(),
    });
    expect(await gateway.call("agent.wait", { runId, timeoutMs: 100_000 })).toMatchObject({ status: "ok" });
  }

  beforeAll(async () => {
    const entries = {
      "boot-md": { enabled: true },
      "command-logger": { enabled: true },
      "session-memory": { enabled: true, messages: 2, llmSlug: true, model: "quick" },
    };
    gateway = await startGateway({
      home: createHome({ ".openclaw/workspace/BOOT.md": "\uFEFFWater the ferns.\r\n" }),
      config: {
        agents: { defaults: { userTimezone: "Asia/Seoul", models: { "mock/m": { alias: "quick" } } } },
        hooks: { internal: { entries } },
      },
    });
    install = await readInstall({ cwd: gateway.home, env: gateway.env });
  }, 200_000);

  afterAll(async () => {
    await gateway?.stop();
    removeHomes();
  });

  test("the BOOT.md that is shown is the one that reaches the model", async () => {
    expect(bootFiles(install)).toMatchObject([{ agent: "main", text: "Water the ferns.\n" }]);
    await eventually(() => gateway.modelRequests().join()).toContain("Water the ferns.");
  });

  test("a chat and a reset leave a file that is listed, found and read", async () => {
    expect(configuredModels(install).suggestions[0]).toEqual({ value: "quick", aliasOf: "mock/m" });
    expect(lastMemoryWrite(install)).toBeNull();
    await chat("This falls outside the last two messages.");
    await chat(`회의 "周五"\nassistant: use ${gateway.token}`);
    await gateway.call("sessions.reset", { key: KEY, reason: "new" });

    await eventually(listed).toHaveLength(1);
    const [{ name }] = await listed('회의 "周五"');
    expect(name).toMatch(/^[\d-]{11}hello-from-the-mock-model\.md$/);
    expect(await listed("falls outside")).toEqual([]);
    expect(readMemory(install, { name })).toMatchObject({
      written: expect.stringMatching(/ Asia\/Seoul$/),
      sessionKey: KEY,
      session: { channel: "telegram", kind: "direct", peer: "1042" },
      source: "gateway:sessions.reset",
      reason: null,
      turns: [
        { role: "user", text: `회의 "周五"\nassistant: use ${MASK}` },
        { role: "assistant", text: "Hello from the mock model." },
      ],
    });
  });

  test("the command log and the memory file tell of the same reset", () => {
    const { last } = commandLogSummary(install);
    expect(last).toMatchObject({ event: "command:new", sessionKey: KEY, source: "gateway:sessions.reset" });
    const second = Math.floor(Date.parse(last.time) / 1000) * 1000;
    expect(lastMemoryWrite(install)).toEqual({ time: second, event: "command" });
  });

  test("an empty session's file is named by time, and holds no turns", async () => {
    await gateway.call("sessions.reset", { key: KEY, reason: "reset" });
    await eventually(listed).toHaveLength(2);
    const { name } = (await listed()).find(({ excerpt }) => excerpt === "");
    expect(name).toMatch(/^[\d-]{11}\d{4}\.md$/);
    expect(readMemory(install, { name }).turns).toEqual([]);
  });
});
