import { fork } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { allRows, open, scratch } from "@/server/timeline/fixtures/support";
import { openClawSources } from "./sources";

/** The logs in fixtures/ and these frames are from one run of OpenClaw 2026.9.6. Chat commands send no frame. */
const FRAMES = [
  ["19:27:39.553", "command:new"],
  ["19:27:39.854", "command:reset"],
  ["19:27:41.084", "command:new"],
].map(([time, event]) => ({ time: Date.parse(`2026-12-25T${time}Z`), event, sessionKey: "agent:main:e2e" }));

const fixture = (name) => join(import.meta.dirname, "fixtures", name);

async function install(mask = (text) => text) {
  const dir = scratch();
  const timeline = await open(dir);
  const [commands, gateway] = [join(dir, "commands.log"), join(dir, "gateway.log")];
  const feed = async (frames = []) => {
    const sources = openClawSources({
      timeline,
      commandsLog: commands,
      spool: join(dir, "runs.jsonl"),
      gatewayLogs: () => [join(dir, "gateway.1.log"), gateway].filter(existsSync),
      expectedHooks: (event) => ["command-logger", ...(event === "command:new" ? ["thrower"] : [])],
      mask,
    });
    await sources.catchUp();
    for (const frame of frames) sources.onStreamEvent(frame);
    await sources.close();
    return allRows(timeline);
  };
  return { dir, timeline, commands, gateway, feed };
}

const describeRow = ({ time, event, runs, detail, sources, failed }) =>
  [
    time.slice(14, 23),
    event,
    detail ?? runs.map(({ hook, outcome }) => `${hook}=${outcome}`).join(" "),
    ...(sources.includes("gateway stream") ? ["(streamed)"] : []),
    ...(failed ? ["!"] : []),
  ].join(" ");

test.each([
  ["commands", "gateway", "stream"],
  ["commands", "stream", "gateway"],
  ["gateway", "commands", "stream"],
  ["gateway", "stream", "commands"],
  ["stream", "commands", "gateway"],
  ["stream", "gateway", "commands"],
])("a real run, read as %s, %s, %s", async (...order) => {
  const { feed, timeline, ...logs } = await install();
  for (const source of order) {
    if (source !== "stream") copyFileSync(fixture(`${source}.jsonl`), logs[source]);
    await feed(source === "stream" ? FRAMES : []);
  }
  expect((await feed()).map(describeRow)).toEqual([
    "27:36.383 hook load broken failed to load: Unexpected token '=>' !",
    "27:36.390 hooks loaded Loaded 3 hook handlers.",
    "27:38.234 command:new command-logger=ok thrower=expected null=error (streamed) !",
    "27:39.707 command:reset command-logger=ok (streamed)",
    "27:41.063 command:new command-logger=ok thrower=expected null=error (streamed) !",
    "27:57.084 command:new command-logger=ok thrower=expected null=error !",
    "28:01.120 command:reset command-logger=ok",
    "28:05.849 config reload Not applied: Failed to load hook broken: Unexpected token '=>' !",
    "28:11.167 config reload Applied hooks.internal.entries.broken.enabled",
    expect.stringMatching(
      /^28:13.318 config reload Not applied: Invalid config: hooks.internal.enabled.* !$/,
    ),
    "28:22.990 hooks loaded Loaded 3 hook handlers.",
  ]);
  expect([...(await timeline.recentRuns()).keys()]).toEqual(["command-logger"]);
});

test("a command's row has its session and what the line knew", async () => {
  const { commands, feed } = await install();
  copyFileSync(fixture("commands.jsonl"), commands);
  const rows = await feed();
  expect(rows[0].session.agent).toBe("main");
  expect(rows[0].context).toEqual({ commandSource: "gateway:sessions.reset" });
  expect(rows[3].context).toEqual({ commandSource: "webchat", senderId: "gateway-client" });
});

test("a rotated gateway log that joins the list is not read again", async () => {
  const { dir, gateway, feed } = await install();
  copyFileSync(fixture("gateway.jsonl"), gateway);
  const rows = await feed();
  renameSync(gateway, join(dir, "gateway.1.log"));
  expect(rows).toHaveLength(9);
  expect(await feed()).toEqual(rows);
});

test("secrets never reach the database, and masked rows still merge", async () => {
  const secrets = /disk is full|Unexpected token|e2e|gateway-client/g;
  const { dir, commands, gateway, feed, timeline } = await install((text) => text.replace(secrets, "***"));
  copyFileSync(fixture("commands.jsonl"), commands);
  copyFileSync(fixture("gateway.jsonl"), gateway);
  const events = (await feed(FRAMES)).filter(({ kind }) => kind === "event");
  expect(events.map(({ sessionKey }) => sessionKey)).toEqual(Array(5).fill("agent:main:***"));
  await timeline.close();
  const stored = readFileSync(join(dir, "history.sqlite"), "latin1");
  expect(stored).toContain("agent:main:***");
  expect(stored.match(secrets)).toBeNull();
});

test("bad lines are told of, and an entry appended to a stump is kept", async () => {
  const { commands, gateway, feed } = await install();
  const [first, second] = readFileSync(fixture("commands.jsonl"), "utf8").split("\n");
  const badDate = first.replace("2026-12-25", "2026-13-45");
  writeFileSync(commands, `null\n${badDate}\n${first.slice(0, 50)}${second}\n`);
  writeFileSync(gateway, `{"0":"of no interest"}\nnot JSON\n`);
  const rows = await feed();
  expect(rows.filter(({ kind }) => kind === "event").map(({ event }) => event)).toEqual(["command:reset"]);
  expect(rows.flatMap(({ detail }) => detail ?? [])).toEqual([
    expect.stringContaining(`3 lines of ${commands}`),
    expect.stringContaining(`Line 2 of ${gateway}`),
  ]);
});

test("an entry appended to a stump in the gateway's log is kept", async () => {
  const { gateway, feed } = await install();
  const [first, second] = readFileSync(fixture("gateway.jsonl"), "utf8").split("\n");
  writeFileSync(gateway, `${first.slice(0, 50)}${second}\n`);
  expect((await feed()).map(({ event }) => event).sort()).toEqual(["hooks loaded", "log lines skipped"]);
});

test("processes that start at once on a new folder store each line once", async () => {
  const dir = scratch();
  const [line] = readFileSync(fixture("commands.jsonl"), "utf8").split("\n");
  writeFileSync(join(dir, "commands.log"), `${line}\n`.repeat(5000));
  const children = [1, 2, 3].map(() =>
    fork(fixture("catch-up.ts"), [dir], { execArgv: ["--import", "tsx"] }),
  );
  await Promise.all(children.map((child) => once(child, "message")));
  for (const child of children) child.send("go");
  const exits = await Promise.all(children.map((child) => once(child, "exit")));
  expect(exits.map(([code]) => code)).toEqual([0, 0, 0]);
  expect(await allRows(await open(dir))).toHaveLength(5000);
});
