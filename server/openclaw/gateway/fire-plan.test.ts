import { expect, test } from "vitest";
import type { RecorderStatus } from "@/lib/recorder";
import { EVENTS } from "../events";
import { decodeSessionKey } from "../timeline/session-key";
import { planFiring, type Circumstances } from "./fire-plan";
import { FIREABLE, NOT_FIREABLE } from "./fire-recipes";
import { scratchKey } from "./fire-scratch";

const LISTENERS: Record<string, string[]> = {
  "command:new": ["session-memory", "audit"],
  "message:received": ["tagger", "audit"],
  "agent:bootstrap": ["audit", "extra-files"],
};

function plan(event: string, status: Partial<Circumstances["status"]> = {}, hearsGateway = true) {
  return planFiring(event, {
    status: { connection: { state: "connected", version: null }, readOnly: null, recorder: null, ...status },
    hearsGateway,
    hooksOn: (event) => LISTENERS[event] ?? [],
  });
}

test("each event has a recipe that causes it, or a reason why not", () => {
  expect([...FIREABLE.keys(), ...NOT_FIREABLE.keys()].sort()).toEqual(EVENTS.toSorted());
  for (const [event, { causes }] of FIREABLE) expect(causes).toContain(event);
  expect(plan("constructor")).toEqual({ fireable: false, why: "OpenClaw emits no such event." });
});

test("a plan names the listeners of every event that comes with it, and what they will leave", () => {
  expect(plan("agent:bootstrap")).toMatchObject({
    obstacle: null,
    alsoFires: ["message:received", "message:preprocessed"],
    hooks: ["tagger", "audit", "extra-files"],
    cautions: [],
  });
  expect(plan("command:new")).toMatchObject({ cautions: [expect.stringContaining("`memory/`")] });
});

test("without a working recorder, only a reset is promised a row", () => {
  const recorder = (state: RecorderStatus["state"]) => ({ recorder: { state } as RecorderStatus });
  expect(plan("command:reset")).toMatchObject({ isSeen: true });
  expect(plan("session:patch")).toMatchObject({ isSeen: false });
  expect(plan("session:patch", recorder("blocked"))).toMatchObject({ isSeen: false });
  expect(plan("session:patch", recorder("events-only"))).toMatchObject({ isSeen: true });
});

test.each([
  ["Read-only.", plan("command:new", { readOnly: "Read-only." })],
  ["Nothing answers.", plan("command:new", { connection: { state: "down", reason: "Nothing answers." } })],
  ["this install's gateway", plan("command:new", {}, false)],
])("an obstacle is named: %s", (words, planned) => {
  expect(planned.fireable && planned.obstacle).toContain(words);
});

test("the timeline knows a scratch session by its key", () => {
  expect(decodeSessionKey(scratchKey("ops"))).toMatchObject({ agent: "ops", kind: "scratch", peer: null });
});
