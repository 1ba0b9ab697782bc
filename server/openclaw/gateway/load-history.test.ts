import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { LoadHistory } from "./load-history";
import { parseLogLineOrMarker } from "./log";

// A start with a broken hook, a refused reload, an applied one, an invalid config, an in-process restart.
const log = readFileSync(new URL("fixtures/gateway.log", import.meta.url), "utf8")
  .split("\n")
  .flatMap((line) => parseLogLineOrMarker(line) ?? []);

const through = (kind) => log.slice(0, log.findIndex((entry) => entry.kind === kind) + 1);

function after(entries, processStart = log[0].time - 10_000) {
  const history = new LoadHistory(processStart);
  for (const entry of entries) history.add(entry);
  return history;
}

test("a start counts once it is over", () => {
  expect(after(through("loaded")).lastLoad).toBeNull();
  expect(after(through("started")).lastLoad).toMatchObject({ count: 3, failures: [{ hook: "broken" }] });
});

test("a refusal lasts until a reload succeeds", () => {
  expect(after(through("reload-failed"))).toMatchObject({
    lastLoad: { via: "start" },
    refusal: { reason: expect.stringContaining("broken") },
  });
  expect(after(through("reload-applied"))).toMatchObject({ lastLoad: { via: "reload" }, refusal: null });
});

test("an in-process restart begins afresh", () => {
  expect(after(log)).toMatchObject({ lastLoad: { via: "start", count: 3, failures: [] }, refusal: null });
});

test("the end of a start is not taken for a start that loaded nothing", () => {
  expect(after(through("started").slice(-1)).lastLoad).toBeNull();
});

test("another gateway's start in the same log makes the load unknown", () => {
  expect(after(log.filter((entry) => entry.of !== "restarting")).lastLoad).toBeNull();
  expect(after(through("started"), log[0].time - 3_600_000).lastLoad).toBeNull();
});

test("a reload of other keys is a load only if it imported a hook", () => {
  const entries = through("reload-applied").map((entry) =>
    entry.paths ? { ...entry, paths: ["plugins.entries.x.config"] } : entry,
  );
  expect(after(entries).lastLoad.via).toBe("reload");
  expect(after(entries.filter((entry) => entry.of !== "importing")).lastLoad.via).toBe("start");
});

test.each([
  ["⇄ res ✓ plugins.refresh 1861ms conn=1de3836d…0589", "reload"],
  ["\x1b[93m⇄\x1b[39m \x1b[1mres\x1b[22m \x1b[92m✓\x1b[39m \x1b[1mplugins.reload\x1b[22m 90ms", "reload"],
  ["⇄ res ✗ plugins.refresh 311ms errorCode=UNAVAILABLE", "start"],
  ["⇄ res ✓ plugins.list 124ms", "start"],
])("after the answer %j, the last load is a %s", (message, via) => {
  const _meta = { name: '{"subsystem":"gateway/ws"}', date: new Date().toISOString() };
  const answer = parseLogLineOrMarker(JSON.stringify({ 1: message, _meta })) ?? [];
  expect(after(through("started").concat(answer)).lastLoad.via).toBe(via);
});
