import { afterAll, afterEach, expect, test, vi } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { ran, recorded } from "@/e2e/support/spool";
import { HOOK, recordedInstall } from "../fixtures/recorded-install";

afterAll(removeHomes);
afterEach(() => vi.useRealTimers());

const MINUTE = 60_000;
const FILES = hookFiles(HOOK, {
  events: ["command:new", "agent:bootstrap", "message:received", "gateway:startup"],
});

const on = (event, fields) => ({ event, runs: [ran("a", fields)] });
const ok = on("command:new");
const threw = on("command:new", { outcome: "error", error: "boom" });
const running = on("command:new", { outcome: "running" });
const took = (durationMs, event = "command:new") => on(event, { durationMs });
const left = (...malformed) => on("agent:bootstrap", { files: { added: ["/x"], removed: [], malformed } });
const without = (...others) => ({ event: "command:new", runs: others.map((hook) => ran(hook)) });

/** The events come a second apart, oldest first, a minute after the hook was loaded. */
async function play(events, { waitMs = 0, startMs = MINUTE } = {}) {
  const install = await recordedInstall(FILES);
  const start = Date.now() + startMs;
  install.record(events.map((event, index) => recorded({ ...event, time: start + index * 1000 })));
  vi.useFakeTimers({ toFake: ["Date"], now: start + events.length * 1000 + waitMs });
  return install;
}

const codesOf = async (install) => (await install.hook()).problems.map(({ code }) => code);

// prettier-ignore
test.each([
  ["failing", "a last run that threw", [ok, threw]],
  ["failing", "three throws among successes", [threw, ok, threw, ok, threw, ok]],
  ["slow", "a median of a second", [took(5), took(1000), took(3000)]],
  ["stuck", "a run that is a minute old", [running], { waitMs: MINUTE }],
  ["silent", "an event that ran only others", [ok, without("b")]],
  ["silent", "an event that ran nothing", [without()]],
  ["bootstrap-malformed", "a record with no path", [left("Record 3 has no path")]],
])("%s catches %s", async (code, _, events, options) => {
  expect(await codesOf(await play(events, options))).toEqual([code]);
});

// prettier-ignore
test.each([
  ["no runs", []],
  ["one throw, and then a success", [threw, ok]],
  ["many throws, and then five successes", [threw, threw, threw, ok, ok, ok, ok, ok]],
  ["another hook's throw", [{ event: "command:new", runs: [ran("a"), ran("b", { outcome: "error", error: "boom" })] }]],
  ["throws from before the handler was written", [threw, threw], { startMs: -MINUTE }],
  ["one slow run among quick ones", [took(5), took(9000), took(5)]],
  ["a slow first run", [took(9000)]],
  ["runs of just under a second", Array(3).fill(took(999))],
  ["slow runs that the gateway does not wait for", Array(3).fill(took(9000, "message:received"))],
  ["slow runs that no reply waits for", Array(3).fill(took(9000, "gateway:startup"))],
  ["a run that is still young", [running], { waitMs: MINUTE / 2 }],
  ["a run of an earlier process", [running], { startMs: -2 * MINUTE, waitMs: 3 * MINUTE }],
  ["an event that it does not listen to", [{ event: "command:stop", runs: [] }]],
  ["an event from before it was loaded", [without("b")], { startMs: -MINUTE }],
  ["an event with a run that has no name", [without(null)]],
  ["an event whose handlers were not traced", [{ event: "command:new", runs: undefined }]],
  ["an event in which its turn has not come", [{ event: "command:new", runs: [ran("b", { outcome: "running" })] }]],
  ["a missed event, and then a run", [without("b"), ok]],
  ["a well-formed record", [left()]],
  ["a malformed record that was mended", [left("Record 3 has no path"), left()]],
])("nothing is made of %s", async (_, events, options) => {
  expect(await codesOf(await play(events, options))).toEqual([]);
});

test("a hook that threw reads Failing, and its problem points at the line that threw", async () => {
  const install = await recordedInstall(FILES);
  const file = `${install.home}/${HOOK}/handler.js`;
  const stack = `Error: boom\n    at default (file://${file}?t=1:7:3)`;
  install.record([
    recorded({ ...on("command:new", { outcome: "error", error: "boom", stack }), time: Date.now() + 1 }),
  ]);
  expect(await install.hook()).toMatchObject({
    verdict: "failing",
    reason: "Its last run threw",
    needsAttention: true,
    problems: [
      { place: { file, line: 7 }, fix: { tab: "runs" }, message: expect.stringContaining("`boom`") },
    ],
  });
});

test("old code's errors count until the gateway lets go of it", async () => {
  const install = await recordedInstall(FILES);
  const time = install.recorder.load.time;
  install.record([recorded({ ...threw, time: time + 1 })]);
  for (const text of ["// one", "// two"]) install.edit("handler.js", `export default () => {}; ${text}`);
  expect(await codesOf(install)).toEqual(["old-code", "failing"]);
  install.reload();
  expect(await codesOf(install)).toEqual([]);
});

test("an error between an edit and its reload is the old code's, and one after it the new code's", async () => {
  const install = await recordedInstall(FILES);
  const throwNow = () => {
    const fields = { outcome: "error", error: "boom", loadedAt: install.recorder.load.time };
    install.record([recorded({ ...on("command:new", fields), time: Date.now() + 1 })]);
  };
  install.edit("handler.js", "export default () => {}; // mended");
  throwNow();
  expect(await codesOf(install)).toEqual(["old-code", "failing"]);
  install.edit("notes.txt", "Time passes.");
  install.reload();
  expect(await codesOf(install)).toEqual([]);
  throwNow();
  expect(await codesOf(install)).toEqual(["failing"]);
});

test("a run that the recorder did not see end is not said to have thrown", async () => {
  const install = await play([running]);
  install.record([{ type: "stop", time: Date.now() }]);
  expect(await codesOf(install)).toEqual([]);
});

test("pages are told when a run becomes stuck, though nothing happens then", async () => {
  const install = await play([running], { waitMs: MINUTE - 1050 });
  expect(await codesOf(install)).toEqual([]);
  install.onChange.mockClear();
  await vi.waitFor(() => expect(install.onChange).toHaveBeenCalled(), 10_000);
});
