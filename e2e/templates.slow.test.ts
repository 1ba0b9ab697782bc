import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { intent } from "@/lib/intent";
import { TEMPLATE_IDS } from "@/lib/templates";
import { readText } from "@/server/files";
import { openDesk } from "@/server/openclaw/changes";
import { NEWEST } from "@/server/openclaw/releases/rules";
import { startGateway } from "./support/gateway";
import { removeHomes, writeFiles } from "./support/home";
import { startMockTelegram, TELEGRAM_USER, UNDELIVERABLE } from "./support/mock-telegram";
import { realOpenClaw } from "./support/programs";

const eventually = (read) => expect.poll(read, { timeout: 90_000 });

// One gateway serves these in order, each from the state that the last one left.
describe.skipIf(!realOpenClaw())("hooks that Hookscope writes, in the real gateway", () => {
  let gateway, telegram, desk;
  const calls = [];
  const receiver = createServer((request, response) => {
    void text(request).then((body) => response.end(void calls.push(JSON.parse(body))));
  });
  const read = (file) => readText(path.join(gateway.home, file), Infinity) ?? "";
  const save = (asked) => desk.save(intent.parse(asked), { source: "cli", accept: () => true });

  async function untilApplied() {
    await eventually(async () => {
      expect(read("gateway.log")).not.toMatch(/config reload failed|Failed to load hook/);
      const { configRevisionHash, appliedConfigHash } = await gateway.call("config.get");
      return configRevisionHash === appliedConfigHash;
    }).toBe(true);
  }

  beforeAll(async () => {
    telegram = await startMockTelegram();
    await once(receiver.listen(0, "127.0.0.1"), "listening");
    gateway = await startGateway({
      config: { channels: { telegram: telegram.config }, logging: { level: "debug" } },
      env: { FAILED_SEND_WEBHOOK_URL: `http://127.0.0.1:${receiver.address().port}/` },
    });
    desk = openDesk({ cwd: gateway.home, env: gateway.env }, path.join(gateway.home, "data"), () => null);
  }, 200_000);

  afterAll(async () => {
    await gateway?.stop();
    receiver.close();
    removeHomes();
  });

  test("every template, and a copy of every bundled hook, loads", async () => {
    for (const template of TEMPLATE_IDS) await save({ kind: "new-hook", name: template, template });
    for (const id of NEWEST.bundledHooks) await save({ kind: "copy-hook", id });
    const logger = ".openclaw/hooks/command-logger/handler.js";
    writeFiles(gateway.home, { [logger]: read(logger).replace('"commands.log"', '"customised.log"') });

    const ids = [...TEMPLATE_IDS, ...NEWEST.bundledHooks];
    const { preview } = await save({ kind: "switch", ids, on: true });
    expect(preview.starts.toSorted()).toEqual(ids.toSorted());
    for (const id of ids) await eventually(() => read("gateway.log")).toContain(`Prepared hook: ${id} ->`);
    await untilApplied();
    const { hooks } = await gateway.call("hooks.status");
    expect(hooks.map(({ source }) => source)).toEqual(ids.map(() => "openclaw-managed"));
  });

  test("a reset is answered, logged by the blank hook, and seen by the customised copy", async () => {
    telegram.userSays("/new");
    await eventually(() => telegram.sent.join()).toContain("A fresh session.");
    expect(read("gateway.log")).toContain("[blank] command:new");
    expect(read(".openclaw/logs/customised.log")).toContain('"action":"new"');
    expect(read(".openclaw/logs/commands.log")).toBe("");
  });

  test("the added file reaches the model, and a message's text stays out of the audit log", async () => {
    telegram.userSays("private words");
    await eventually(() => gateway.modelRequests().join()).toContain("Say so when you are not sure");
    const audit = () => read(".openclaw/logs/audit-log.jsonl");
    await eventually(audit).toMatch(/"event":"message:received".*"channel":"telegram".*"length":13/);
    await eventually(audit).toMatch(/"event":"message:sent".*"success":true/);
    expect(audit()).toContain('"event":"command:new"');
    expect(audit()).not.toContain("private words");
  });

  test("only a failed send calls the webhook, with nothing of the message", async () => {
    const send = { channel: "telegram", to: TELEGRAM_USER, sessionKey: "agent:main:main" };
    await expect(
      gateway.call("send", { ...send, message: UNDELIVERABLE, idempotencyKey: randomUUID() }),
    ).rejects.toThrow();
    await eventually(() => calls).toEqual([
      {
        text: "OpenClaw could not deliver a message on telegram.",
        channel: "telegram",
        time: expect.any(String),
      },
    ]);
  });

  test("deleting a loaded hook stops it and blocks no reload, and undo loads it again", async () => {
    const loads = (id) => read("gateway.log").split(`Prepared hook: ${id} ->`).length;
    const [blank, other] = [loads("blank"), loads("audit-log")];
    const { change } = await save({ kind: "delete-hook", id: "blank" });
    await eventually(() => loads("audit-log")).toBeGreaterThan(other);
    await untilApplied();
    expect(loads("blank")).toBe(blank);

    await save({ kind: "undo", change });
    await eventually(() => loads("blank")).toBeGreaterThan(blank);
  });
});
