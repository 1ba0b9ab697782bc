import { afterAll, expect, test } from "vitest";
import { removeHomes } from "@/e2e/support/home";
import { workbench } from "@/e2e/support/workbench";
import { statusAfter } from "@/server/changes/record";
import { markLoaded } from "./change-tracker";

afterAll(removeHomes);

const loaded = (via) => ({ configApplied: true, refusal: null, lastLoad: { via, time: Infinity } });
const settings = (edits) => ({ kind: "settings", id: "boot-md", ...edits });
const bench = () =>
  workbench({ config: { hooks: { internal: { entries: { "boot-md": { enabled: true } } } } } });
const states = ({ history }) => history.all().map(({ status }) => status.state);

test("a load applies the changes that are in the file, and not those overwritten before it", async () => {
  const { save, desk } = bench();
  for (const set of [{ a: 1 }, { b: 1 }, { a: 2 }]) await save(settings({ set }));
  await markLoaded(desk.history, loaded("reload"));
  expect(states(desk)).toEqual(["saved", "applied", "applied"]);
});

test("a change to the config and to .env is applied only by a start", async () => {
  const { save, desk } = bench();
  const { preview } = await save(
    settings({ set: { a: 1 }, variables: [{ name: "KEY", place: "dotenv", value: "x" }] }),
  );
  expect([preview.restart, ...states(desk)]).toEqual(["needed", "saved"]);
  expect(statusAfter(desk.history.find(1), { state: "applied", reason: null }).state).toBe("deferred");

  await markLoaded(desk.history, loaded("reload"));
  expect(states(desk)).toEqual(["saved"]);
  await markLoaded(desk.history, loaded("start"));
  expect(states(desk)).toEqual(["applied"]);
});
