import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { Failure } from "@/server/errors";
import { HIDDEN_TEXT } from "@/server/mask";
import { command, LOCAL, PROJECT, settingsWith, USER, type Contents } from "../fixtures/install";
import { recordingFixture } from "../fixtures/recording";
import { feedHistory, openHistory } from "../history";
import { recorderStatus } from "../recorder/status";

const INSTALL = { kind: "recorder", installed: true } as const;
const UNINSTALL = { kind: "recorder", installed: false } as const;
const guards = (...handlers: unknown[]) => settingsWith("PreToolUse", "Bash", ...handlers);

/** Writes what the observer and Claude Code would. */
function session(contents: Contents = {}) {
  const fixture = recordingFixture(contents);
  const spool = path.join(fixture.home, ".claude/hookscope/spool");
  const transcript = path.join(fixture.home, "session.jsonl");
  mkdirSync(spool, { recursive: true });
  let count = 0;

  function spooled(text: string, { kind = "event", time = Date.now() + 1 } = {}) {
    const file = path.join(spool, `${kind}-${++count}`);
    writeFileSync(file, text);
    utimesSync(file, time / 1000, time / 1000);
    return file;
  }
  const input = (fields: object) =>
    JSON.stringify({
      session_id: "s",
      transcript_path: transcript,
      hook_event_name: "PreToolUse",
      tool_name: "Bash",
      ...fields,
    });
  const fire = (fields: object, { project = fixture.project, time = Date.now() + 1 } = {}) =>
    spooled(`${project}\0${input(fields)}\0`, { time });
  const tell = (line: object) =>
    appendFileSync(
      transcript,
      `${JSON.stringify({ uuid: `u${++count}`, timestamp: new Date().toISOString(), ...line })}\n`,
    );
  const call = (id: string, fields = {}) =>
    tell({ type: "assistant", message: { content: [{ type: "tool_use", id, input: fields }] } });
  const refuse = (id: string, reason: string) =>
    tell({
      type: "user",
      permissionDecision: { decision: "reject", source: "hook" },
      message: {
        content: [{ type: "tool_result", tool_use_id: id, content: `PreToolUse:Bash hook error: ${reason}` }],
      },
    });
  return { ...fixture, spool, transcript, spooled, input, fire, tell, call, refuse };
}

describe("installing", () => {
  it.each([
    ["no file", undefined],
    ["an empty object", "{ }"],
    ["empty lists", '{"hooks": {"Stop": [ ]},"model":"opus"}'],
    [
      "BOM, CRLF and tabs",
      `\uFEFF${JSON.stringify({ 메모: "중요", ...guards(command("true")) }, null, "\t").replaceAll("\n", "\r\n")}`,
    ],
  ])("and uninstalling gives back the settings byte for byte: %s", async (_, text) => {
    const { home, save, read } = recordingFixture(text === undefined ? {} : { [USER]: text });
    await save(INSTALL);
    expect(read().observers).toHaveLength(31);
    expect(read().observers.map(({ event }) => event)).not.toContain("WorktreeCreate");
    expect((await save(INSTALL)).outcome).toBe("unchanged");
    await save(UNINSTALL);
    const file = path.join(home, USER);
    expect(existsSync(file) ? readFileSync(file, "utf8") : undefined).toBe(text);
    expect(existsSync(path.join(home, ".claude/hookscope"))).toBe(false);
  });

  it("says what keeps it from recording, and repairs what it can", async () => {
    const { home, save, read, write } = recordingFixture();
    const status = () => recorderStatus(read());
    const settings = () => readFileSync(path.join(home, USER), "utf8");
    expect(status().state).toBe("absent");
    await save(INSTALL);

    write({ [LOCAL]: { disableAllHooks: true } });
    expect(status()).toMatchObject({ state: "blocked", reason: expect.stringContaining("disableAllHooks") });
    write({ [LOCAL]: {} });
    const whole = settings();
    write({ [USER]: `// mine\n${whole}` });
    expect(status()).toMatchObject({ state: "blocked", reason: expect.stringContaining("skips all of") });

    const { Stop, ...others } = JSON.parse(whole).hooks;
    write({ [USER]: { hooks: others } });
    expect(status()).toMatchObject({ state: "partial", reason: expect.stringContaining("`Stop`") });
    write({ [USER]: { hooks: { ...others, Stop } }, ".claude/hookscope/observe.sh": "# older" });
    expect(status()).toMatchObject({ outdated: true, fix: { label: "Update" } });
    rmSync(path.join(home, ".claude/hookscope"), { recursive: true });
    write({ [USER]: whole.replace(home, "/another/machine") });
    expect(status()).toMatchObject({ state: "blocked", fix: { label: "Repair" } });

    await save(INSTALL);
    expect(status()).toMatchObject({ state: "waiting", outdated: false });
    expect(settings()).not.toContain("/another/machine");
  });

  it("refuses to trace a hook that has no shell", async () => {
    const { save, idOf } = recordingFixture({ [USER]: guards(command("echo", { args: ["a"] })) });
    await expect(save({ kind: "trace", id: idOf("echo"), on: true })).rejects.toThrow("runs without a shell");
  });
});

describe("importing", () => {
  it("stores each event once, with two readers and after a kill before the spool was cleared", async () => {
    const { spool, fire, open, events } = session();
    for (let index = 0; index < 120; index++) fire({}, { time: 1_790_000_000_000 });
    cpSync(spool, `${spool}-kept`, { recursive: true, preserveTimestamps: true });
    const readers = [await open(), await open()];
    await Promise.all(readers.map(({ sources }) => sources.catchUp()));
    const rows = await events();
    expect(rows).toHaveLength(120);
    expect(readdirSync(spool)).toEqual([]);

    cpSync(`${spool}-kept`, spool, { recursive: true, preserveTimestamps: true });
    expect(await events()).toEqual(rows);
  });

  it("adds a result that lands later to its row, past lines that it cannot read", async () => {
    const { fire, call, refuse, open, transcript, idOf } = session({
      [PROJECT]: guards(command("true a"), command("true b")),
    });
    const { sources, rows } = await open();
    sources.follow();
    fire({ tool_use_id: "t" });
    const outcomes = async () => (await rows()).map(({ runs }) => runs.map(({ outcome }) => outcome));
    await expect.poll(outcomes, { timeout: 30_000 }).toEqual([["expected", "expected"]]);

    appendFileSync(transcript, `{"hookEvent": half\n${"x".repeat(2 ** 21)}\n`);
    call("t");
    refuse("t", "[true b]: 안 돼요\n");
    await expect.poll(outcomes, { timeout: 30_000 }).toEqual([["expected", "blocked"]]);
    expect((await rows())[0]?.runs[1]).toMatchObject({ hook: idOf("true b"), reason: "안 돼요" });
  });

  it("gives a result no hook where it could be either's, or is of one that it does not know", async () => {
    const { fire, call, refuse, events } = session({
      [PROJECT]: guards(command("true a"), command("true b")),
    });
    for (const [id, reason] of Object.entries({ t1: "By JSON", t2: "[stranger]: By flag" })) {
      fire({ tool_use_id: id });
      call(id);
      refuse(id, reason);
    }
    expect((await events()).map(({ runs }) => runs.at(2))).toMatchObject([
      { hook: null, outcome: "blocked", reason: "By JSON" },
      { hook: null, outcome: "blocked", reason: "By flag" },
    ]);
  });

  it("expects the hooks of the event's own project, as they were at the time", async () => {
    const { home, fire, save, write, events, idOf } = session({
      [USER]: guards(command("true old")),
      [PROJECT]: guards(command("true here")),
      "other/.claude/settings.json": guards(command("echo there")),
    });
    await save(INSTALL);
    const [old, here] = [idOf("old"), idOf("here")];
    const time = Date.now() + 1;
    fire({ tool_use_id: "t1" }, { time });
    fire({ tool_use_id: "t2" }, { time, project: path.join(home, "other") });
    await expect.poll(() => Date.now()).toBeGreaterThan(time + 20);
    write({ [LOCAL]: guards(command("true by hand")) });
    await save({ kind: "save-hook", scope: "user", event: "PreToolUse", handler: command("true new") });
    await save({ kind: "switch", ids: [old], on: false });

    expect((await events()).map(({ runs }) => runs.map(({ hook }) => hook))).toEqual([
      [old, here],
      [old, expect.stringMatching(/^echo/)],
    ]);
  });

  it("loses nothing else to a bad, cut or unfinished record, and tells of what was dropped", async () => {
    const { spool, project, spooled, input, fire, events, read } = session();
    spooled(`${project}\0not JSON\0`);
    spooled(`${project}\0{"session`, { time: Date.now() - 120_000 });
    spooled(`${project}\0${input({ tool_name: "Write", tool_input: { content: "long" } }).slice(0, -6)}\0`);
    const unfinished = spooled(`${project}\0{"session`);
    fire({});
    writeFileSync(path.join(spool, ".dropped"), "12\n");
    expect(recorderStatus(read()).dropped?.count).toBe(12);

    const rows = await events();
    expect(rows.flatMap(({ channel }) => channel ?? [])).toEqual(["Write", "Bash"]);
    expect(rows.flatMap(({ detail }) => detail?.split(".")[0] ?? []).sort()).toEqual([
      "The recorder dropped 12 events",
      "The spool held 2 unreadable records",
    ]);
    expect(readdirSync(spool)).toEqual([path.basename(unfinished)]);
  });

  it("records text only from the opt-in on, and a secret never", async () => {
    const { fire, save, events } = session({ [USER]: { env: { API_KEY: "key-0123456789" } } });
    const tool_input = { command: "curl -u key-0123456789", pin: 1234, password: "hunter2" };
    fire({ tool_input }, { time: Date.now() - 1000 });
    await save({ ...INSTALL, recordText: true });
    fire({ tool_input });
    expect((await events()).map(({ context }) => context.tool_input)).toEqual([
      {},
      { command: "curl -u ••••••", pin: 1234 },
    ]);
  });

  it("hides a reason's quote from anywhere in a long input, or in one of many parts", async () => {
    const { fire, call, refuse, events } = session({ [PROJECT]: guards(command("true a")) });
    const quote = "my private words";
    const inputs = [
      { command: `${"x".repeat(20_000)} ${quote} and more` },
      { todos: [...Array.from({ length: 60 }, (_, index) => `a longer item on the list, ${index}`), quote] },
      { command: `${"x".repeat(2 ** 21)} ${quote} and more` },
    ];
    for (const [index, input] of inputs.entries()) {
      fire({ tool_use_id: `t${index}` });
      call(`t${index}`, input);
      refuse(`t${index}`, `[true a]: No:${quote}`);
    }
    const reasons = (await events()).map(({ runs }) => runs[0]?.reason);
    expect(reasons).toEqual([`No:${HIDDEN_TEXT}`, `No:${HIDDEN_TEXT}`, HIDDEN_TEXT]);
  });

  it("does not take the project's folder for a quote", async () => {
    const { project, fire, call, refuse, events } = session({ [PROJECT]: guards(command("true a")) });
    fire({ tool_use_id: "t" });
    call("t", { command: `cat ${project}/my-private-notes.txt` });
    refuse("t", `[true a]: ${project}/lint refuses ${project}/my-private-notes.txt`);
    expect((await events())[0].runs[0].reason).toBe(`${project}/lint refuses${HIDDEN_TEXT}`);
  });

  it("leaves the spool as it is when read-only, and stores each record once", async () => {
    const { host, dataDir, spool, fire, spooled, events } = session();
    fire({ tool_use_id: "a" });
    spooled("not a record\0\0");
    writeFileSync(path.join(spool, ".dropped"), "3");
    writeFileSync(path.join(spool, "trace-9.out"), "left over");
    utimesSync(path.join(spool, "trace-9.out"), 1, 1);
    const before = readdirSync(spool);

    const timeline = await openHistory(host, dataDir);
    const sources = feedHistory(timeline, { host, dataDir, readOnly: true });
    await sources.catchUp();
    expect(readdirSync(spool)).toEqual(before);
    fire({ tool_use_id: "b" });
    await sources.catchUp();
    expect((await timeline.page({ limit: 10 })).events).toHaveLength(3);
    await timeline.close();

    const names = (await events()).map(({ event }) => event);
    expect(names.sort()).toEqual(["PreToolUse", "PreToolUse", "events dropped", "records skipped"]);
    expect(readdirSync(spool)).toEqual([]);
  });

  it("keeps its place in a transcript while the history cannot be written", async () => {
    const { host, dataDir, fire, call, refuse, events } = session({ [PROJECT]: guards(command("true a")) });
    fire({ tool_use_id: "t" });
    await events();
    call("t");
    refuse("t", "[true a]: No");
    const timeline = await openHistory(host, dataDir);
    vi.spyOn(timeline, "amend").mockRejectedValueOnce(new Failure("io", "Locked"));
    await expect(feedHistory(timeline, { host, dataDir }).catchUp()).rejects.toThrow("Locked");
    await timeline.close();
    expect(await events()).toMatchObject([{ runs: [{ outcome: "blocked" }] }]);
  });

  it("shows a traced run with no observer as running, and as timed out once its process is gone", async () => {
    const { project, spooled, input, events, spool } = session({
      [PROJECT]: guards(command("sleep 9", { timeout: 3600 }), command("sleep 8", { timeout: 0.001 })),
    });
    const time = Date.now() + 1;
    const start = (pid: number, text: string) =>
      spooled(`${pid}\0${text}\0${project}\0${input({})}\0`, { kind: "trace", time });
    const slow = start(process.pid, "sleep 9");
    start(2 ** 22 + 1, "sleep 8");
    await expect.poll(() => Date.now()).toBeGreaterThan(time + 5);
    expect(await events()).toMatchObject([{ runs: [{ outcome: "running" }, { outcome: "timeout" }] }]);

    writeFileSync(`${slow}.end`, "exit 0 1790000000000000000 1790000009001500000\nout\nerr\n");
    expect(await events()).toMatchObject([
      { runs: [{ outcome: "ok", durationMs: 9001.5 }, { outcome: "timeout" }] },
    ]);
    expect(readdirSync(spool)).toEqual([]);
  });
});
