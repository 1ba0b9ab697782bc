import { afterAll, expect, test } from "vitest";
import { createHome, removeHomes } from "@/e2e/support/home";
import { ChangeHistory } from "@/server/changes/history";
import { offlineView } from "../gateway/offline";
import { remoteConfigReply } from "./config";
import { RemoteDesk } from "./desk";
import { describeHooks } from "./report";
import { sightOf } from "./sight";

afterAll(removeHomes);

const NOTHING = { bins: [], anyBins: [], env: [], config: [], os: [] };
const NO_RUNS = { recent: new Map(), detailed: new Map(), unfinished: [], latestTraced: new Map() };
const listed = (name, more) => ({
  name,
  hookKey: name,
  description: "",
  source: "openclaw-managed",
  filePath: `/h/${name}/HOOK.md`,
  events: ["command:new"],
  requirements: NOTHING,
  missing: NOTHING,
  ...more,
});
const turn = (id, on) => ({ kind: "switch", ids: [id], on });

function mergePatch(value, patch) {
  if (typeof patch !== "object") return patch;
  const keys = [...new Set([...Object.keys(value ?? {}), ...Object.keys(patch)])].filter(
    (key) => patch[key] !== null,
  );
  return Object.fromEntries(
    keys.map((key) => [key, key in patch ? mergePatch(value?.[key], patch[key]) : value[key]]),
  );
}

/** Answers as 2026.9.6 does in e2e/remote.slow.test.ts. It refuses any config in which `broken` is on. */
function gatewayWith(internal, { hooks = ["a", "b", "broken"].map((name) => listed(name)), ...view } = {}) {
  const far = { config: { hooks: { internal } }, patches: [], beforePatch: () => {} };
  const hash = () => JSON.stringify(far.config);
  let applied = hash();
  const reply = () =>
    remoteConfigReply.parse({
      path: "/far.json",
      hash: hash(),
      valid: true,
      resolved: far.config,
      configRevisionHash: hash(),
      appliedConfigHash: applied,
    });
  const gateway = {
    ...offlineView({ state: "connected", version: "2026.9.6" }),
    hookLists: new Map([["main", { hooks }]]),
    configApplied: true,
    ...view,
  };
  const admin = {
    ask: async () => reply(),
    async request(_, { raw, baseHash }) {
      far.beforePatch();
      if (baseHash !== hash()) throw new Error("config changed since last load");
      far.patches.push(raw);
      far.config = mergePatch(far.config, JSON.parse(raw));
      if (far.config.hooks.internal.entries?.broken?.enabled)
        throw new Error("config.patch persisted but was not applied");
      applied = hash();
    },
  };
  const sight = () => sightOf(gateway, reply());
  const desk = new RemoteDesk(new ChangeHistory(createHome(), "far"), {
    look: async () => sight(),
    asAdmin: (work) => work(admin),
    mask: (text) => text,
  });
  return Object.assign(far, {
    desk,
    reviewed: async (intent) => desk.save(intent, (await desk.preview(intent)).id),
    internal: () => far.config.hooks.internal,
    cards: () => describeHooks(sight(), NO_RUNS, (text) => text),
    on: () =>
      far
        .cards()
        .flatMap(({ id, on }) => (on ? id : []))
        .sort(),
  });
}

test("one switch, and its undo, are reviewed first", async () => {
  const far = gatewayWith({});
  const { outcome, preview } = await far.desk.save(turn("a", true));
  expect([outcome, far.patches]).toEqual(["ask", []]);
  expect([...preview.warnings, ...preview.notes].join()).toMatch(/drops every comment.*cannot be checked/);
  await far.desk.save(turn("a", true), preview.id);
  expect(await far.desk.save({ kind: "undo", change: 1 })).toMatchObject({ outcome: "ask" });
});

test("a switch moves no other hook, and sends no masked value back", async () => {
  const entries = { a: { enabled: false, env: { KEY: "__OPENCLAW_REDACTED__" } } };
  const far = gatewayWith({ enabled: true, entries: {} });
  await far.reviewed(turn("broken", false));
  expect(far.on()).toEqual(["a", "b"]);

  const other = gatewayWith({ entries });
  await other.reviewed(turn("a", true));
  expect(other.patches).toEqual(['{"hooks":{"internal":{"entries":{"a":{"enabled":true}}}}}']);
});

test("undo removes the entry that it made, unless that has gained options or other switches have moved", async () => {
  const far = gatewayWith({ entries: {} });
  await far.reviewed(turn("a", true));
  await far.reviewed({ kind: "undo", change: 1 });
  expect(far.internal()).toEqual({ entries: {} });

  await far.reviewed(turn("a", true));
  far.internal().entries.a.limit = 3;
  await far.reviewed({ kind: "undo", change: 3 });
  expect(far.internal().entries).toEqual({ a: { enabled: false, limit: 3 } });

  await far.reviewed(turn("a", true));
  await far.reviewed(turn("b", true));
  await far.reviewed({ kind: "undo", change: 5 });
  expect(far.on()).toEqual(["b"]);
});

test("a refused switch is taken back, and both are in the history", async () => {
  const far = gatewayWith({ entries: { a: { enabled: true } } });
  await expect(far.reviewed(turn("broken", true))).rejects.toThrow("put the switches back");
  expect(far.internal()).toEqual({ entries: { a: { enabled: true } } });
  expect(far.desk.history.page({ limit: 5 }).changes).toMatchObject([
    { undoes: 1, status: { state: "applied" } },
    { undoneBy: 2, status: { state: "refused" } },
  ]);
});

test("someone else's edit is never written over, and a failed taking back is owned up to", async () => {
  const far = gatewayWith({ entries: {} });
  far.beforePatch = () => (far.config.other = 1);
  await expect(far.reviewed(turn("a", true))).rejects.toThrow("changed by someone else");
  expect([far.patches, far.desk.history.all()]).toEqual([[], []]);

  far.beforePatch = () => (far.config.other += far.patches.length);
  await expect(far.reviewed(turn("broken", true))).rejects.toThrow("could not be taken back");
  expect(far.desk.history.page({ limit: 5 }).changes).toMatchObject([
    { undoneBy: null, status: { state: "refused" } },
  ]);
});

test("verdicts go as far as the gateway's answers do", () => {
  const hooks = [
    listed("a"),
    listed("broken"),
    listed("needy", { missing: { ...NOTHING, bins: ["jq"] } }),
    listed("deaf", { events: ["before_tool_call"] }),
    listed("packed"),
  ];
  const entries = { a: {}, broken: {}, needy: {}, deaf: {} };
  const verdicts = (view) =>
    Object.fromEntries(
      gatewayWith({ entries }, { hooks, ...view })
        .cards()
        .map(({ id, verdict }) => [id, verdict]),
    );
  const start = { via: "start", time: 1, count: 2, failures: [{ hook: "broken", reason: "no" }] };

  expect(verdicts({ lastLoad: start })).toEqual({
    a: "loaded",
    broken: "failed-to-load",
    needy: "blocked",
    deaf: "never-fires",
    packed: "off",
  });
  expect(verdicts({ lastLoad: { ...start, count: 3 } }).a).toBe("unknown");
  expect(verdicts({}).a).toBe("unknown");
  const recorder = { untraced: null, load: { time: 1, handlers: [{ hook: "packed", events: [] }] } };
  expect(verdicts({ recorder })).toMatchObject({ a: "needs-reload", packed: "running" });
});
