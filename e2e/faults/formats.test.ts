import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DatabaseSync } from "@photostructure/sqlite";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { ChangeHistory } from "@/server/changes/history";
import { openDesk } from "@/server/claude-code/changes";
import { readInstall } from "@/server/claude-code/install";
import { signInToken } from "@/server/http/token";
import { openDesk as openClawDesk } from "@/server/openclaw/changes";
import { RemoteBook } from "@/server/openclaw/remote/book";
import { signInAsDevice } from "@/server/openclaw/remote/device";
import { historyFile } from "@/server/timeline/database";
import { allRows, sighting } from "@/server/timeline/fixtures/support";
import { openTimeline } from "@/server/timeline/timeline";
import { SavedInputs } from "@/server/workbench/saved-inputs";
import { runCli } from "../support/cli";
import { createHome, removeHomes, writeFiles } from "../support/home";
import { FIXTURES, RELEASED, releasedHome, WRITTEN_IN } from "./released-home";

afterAll(removeHomes);

const YES = { source: "cli", accept: () => true } as const;

const rowsIn = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const releasedRows = (program: string) =>
  rowsIn(readFileSync(path.join(RELEASED, `${program}-events.jsonl`), "utf8"));

async function openHistory({ dataDir, targets }, index: number) {
  const timeline = await openTimeline({ dataDir, target: targets[index] });
  onTestFinished(() => timeline.close());
  return timeline;
}

describe("what release 0.1.0 stored", () => {
  test.each([
    ["openclaw", ["command:reset ok"]],
    [
      "claude-code",
      ["PostToolBatch", "PreToolUse blocked", "SessionEnd", "SessionStart", "Stop", "UserPromptSubmit"],
    ],
  ])("gives %s's rows as they were, and what waits in its spool once", async (program, waiting) => {
    const { stdout, stderr } = await runCli(
      ["events", "--json", "--offline", "--runtime", program],
      releasedHome().host,
    );
    const [rows, released] = [rowsIn(stdout), releasedRows(program)];
    expect(stderr).toBe("");
    const isOld = (row) => released.some(({ id }) => id === row.id);
    expect(rows.filter(isOld)).toMatchObject(released);
    const added = rows
      .filter((row) => !isOld(row))
      .map(({ event, runs }) => [event, ...runs.map((run) => run.outcome)].join(" "));
    expect(added.sort()).toEqual(waiting);
  });

  test("is searched, counted and kept within its limits", async () => {
    const timeline = await openHistory(releasedHome(), 0);
    const found = async (search: string) =>
      (await timeline.page({ search, limit: 10 })).events.map(({ event }) => event);
    expect(await found("not that file")).toEqual(["before_tool_call"]);
    expect(await found("세계")).toEqual(["command:new"]);
    expect([...(await timeline.recentRuns()).keys()].sort()).toEqual(["audit", "command-logger", "greet"]);
    expect(await timeline.usage()).toMatchObject({ events: 6, retention: { days: 3650, megabytes: 500 } });
  });

  test("still has its events to export", async () => {
    const outbox = await (await openHistory(releasedHome(), 1)).outbox(Number.MAX_SAFE_INTEGER);
    const batch = await outbox.take(Date.parse("2100-01-01"));
    expect(batch?.events.toReversed()).toMatchObject(releasedRows("claude-code"));
  });

  test("has a change that can be undone", async () => {
    const { host, dataDir, read } = releasedHome();
    const before = read(".openclaw/openclaw.json");
    expect(before).toContain("audit: { enabled: false }");
    await openClawDesk(host, dataDir, () => null).save({ kind: "undo", change: 1 }, YES);
    expect(read(".openclaw/openclaw.json")).toBe(before.replace("false", "true"));
  });

  test("has a parked hook that comes back to the byte", async () => {
    const {
      host: { env, cwd },
      home,
      dataDir,
      targets,
      read,
    } = releasedHome();
    const host = { env, cwd, project: cwd, managedDir: path.join(home, "managed") };
    const parking = new ChangeHistory(dataDir, targets[1]).all().at(-1);
    const bell = readInstall(host, dataDir).hooks.find(({ command }) => command === "echo bell");
    expect(read(".claude/settings.json")).not.toContain("echo bell");

    await openDesk(host, dataDir).save({ kind: "switch", ids: [bell.id], on: true }, YES);
    expect(read(".claude/settings.json")).toContain("echo bell");
    expect(read(".claude/settings.json")).toBe(
      parking.edits.find((it) => it.path.endsWith("settings.json")).before,
    );
  });

  test("has a saved input, a paired remote gateway and the sign-in token", () => {
    const { dataDir, targets } = releasedHome();
    expect(new SavedInputs(dataDir, targets[0], () => (text) => text).find("인사")).toMatchObject({
      event: "command:new",
      input: { sessionKey: "agent:main:main", context: { senderId: "1042" } },
    });
    const { address } = new RemoteBook(dataDir).find("staging");
    expect(address).toMatchObject({ url: "wss://gateway.example.com", token: "sample-gateway-token" });
    expect(signInAsDevice(address.remote.deviceFile, "operator.read").options.deviceToken).toBe(
      "sample-device-token",
    );
    expect(signInToken(dataDir, undefined)).toBe("sample-sign-in-token");
  });
});

test("the receipt of OpenClaw's recorder lets it be uninstalled to the byte", async () => {
  const home = createHome();
  const stored = (name: string) =>
    readFileSync(path.join(FIXTURES, "recorder-receipt", name), "utf8").replace(WRITTEN_IN, home);
  writeFiles(home, {
    ".openclaw/openclaw.json": stored("openclaw.json"),
    ".openclaw/hookscope/recorder/receipt.json": stored("receipt.json"),
  });
  const desk = openClawDesk({ env: { HOME: home }, cwd: home }, path.join(home, ".hookscope"), () => null);
  await desk.save({ kind: "recorder", installed: false }, YES);
  expect(readFileSync(`${home}/.openclaw/openclaw.json`, "utf8")).toBe(
    "// Mine.\n{ plugins: {  }, hooks: { internal: { enabled: true } } }\n",
  );
});

// It is the history of 0.1.0, migrated, with OpenClaw's rows packed in threes and an import that was cut short.
describe("a history of version 3", () => {
  function copyOfHistory() {
    const dataDir = createHome();
    copyFileSync(path.join(FIXTURES, "history-3.sqlite"), historyFile(dataDir));
    return { dataDir, targets: [`openclaw:${WRITTEN_IN}/.openclaw`, "unfinished"] };
  }

  test("is searched and counted in its segments", async () => {
    const timeline = await openHistory(copyOfHistory(), 0);
    const found = async (filter) =>
      (await timeline.page({ ...filter, limit: 10 })).events.map(({ event }) => event);
    expect((await allRows(timeline)).reverse()).toMatchObject(releasedRows("openclaw"));
    expect(await found({ search: "not that file" })).toEqual(["before_tool_call"]);
    expect(await found({ search: "세계" })).toEqual(["command:new"]);
    for (const search of ["1042", "direct:1042"])
      expect(await found({ search })).toEqual(["command:stop", "before_tool_call", "command:new"]);
    const count = async (filter) => (await timeline.histogram({ ...filter, buckets: 1 })).buckets[0].count;
    // One of the six is a test run, which is never counted.
    expect(await count({})).toBe(5);
    expect(await count({ sessions: ["agent:main:telegram:direct:1042"] })).toBe(3);
  });

  test("goes on with the lines that its import passed over", async () => {
    const history = copyOfHistory();
    const numbers = Array.from({ length: 40 }, (_, number) => String(number));
    const log = {
      path: path.join(history.dataDir, "a.log"),
      source: "log",
      anyOrder: true,
      parse: (line) => [sighting(Number(line), { sessionKey: line.trim() })],
    };
    writeFileSync(log.path, numbers.map((number) => `${number.padEnd(50_000)}\n`).join(""));
    const sqlite = new DatabaseSync(historyFile(history.dataDir));
    sqlite.prepare("update cursors set path = ? where path = ?").run(log.path, `${WRITTEN_IN}/a.log`);
    sqlite.close();

    const timeline = await openHistory(history, 1);
    while (await timeline.importBatch(log));
    expect((await allRows(timeline)).map(({ sessionKey }) => sessionKey)).toEqual(numbers);
  });
});
