import { randomUUID } from "node:crypto";
import { existsSync, readdirSync, readFileSync, truncateSync, utimesSync, writeFileSync } from "node:fs";
import { afterAll, describe, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { hookFiles } from "@/e2e/support/layout";
import { workbench } from "@/e2e/support/workbench";

afterAll(removeHomes);

const CONFIG = '{ hooks: { internal: { entries: { "boot-md": { enabled: true } } } } }\n';
const DAY_MS = 24 * 60 * 60 * 1000;
const turn = (on) => ({ kind: "switch", ids: ["boot-md"], on });

function age(file: string, ms: number) {
  const then = new Date(Date.now() - ms);
  utimesSync(file, then, then);
}

/** `count` changes, all made that many days ago. */
async function withChanges(count: number, days: number) {
  const bench = workbench({ config: CONFIG });
  await bench.save(turn(false));
  const fileOf = (id) => `${bench.desk.history.dir}/${id}.json`;
  const record = JSON.parse(readFileSync(fileOf(1), "utf8"));
  for (let id = 1; id <= count; id++) {
    writeFileSync(fileOf(id), JSON.stringify({ ...record, id }));
    age(fileOf(id), days * DAY_MS);
  }
  return { ...bench, fileOf, ids: () => bench.desk.history.all().map(({ id }) => id) };
}

describe("the history of changes", () => {
  test("keeps the latest 500, and whatever it cannot read", async () => {
    const { save, ids, fileOf, read } = await withChanges(503, 8);
    writeFileSync(fileOf(2), '{ "format": 2 }');
    age(fileOf(2), 8 * DAY_MS);
    await save({ kind: "undo", change: 503 });
    expect([ids()[0], ids().length, existsSync(fileOf(2)), read()]).toEqual([5, 500, true, CONFIG]);
    await expect(save({ kind: "undo", change: 4 })).rejects.toThrow("expired");
  });

  test("keeps past that what release 0.1.0 stored, and the undo of such a change", async () => {
    const { save, ids, fileOf } = await withChanges(504, 8);
    const amend = (id, fields) => {
      writeFileSync(
        fileOf(id),
        JSON.stringify({ ...JSON.parse(readFileSync(fileOf(id), "utf8")), ...fields }),
      );
      age(fileOf(id), 8 * DAY_MS);
    };
    amend(1, { mayExpire: undefined });
    amend(3, { undoes: 1 });
    amend(4, { undoes: 2 });
    await save(turn(true));
    expect(ids().slice(0, 3)).toEqual([1, 3, 6]);
  });

  test("never lets the only copy of a deleted hook expire", async () => {
    const { save, desk } = workbench({ config: CONFIG, files: hookFiles(".openclaw/hooks/greet") });
    await save(turn(false));
    await save({ kind: "delete-hook", id: "greet" });
    expect(desk.history.all().map(({ mayExpire }) => mayExpire)).toEqual([true, false]);
  });

  test("keeps all of the last week", async () => {
    const { save, ids } = await withChanges(503, 6);
    await save(turn(true));
    expect(ids()).toHaveLength(504);
  });

  test("keeps 100 MB, but never fewer than the latest 20", async () => {
    const { save, ids, fileOf } = await withChanges(30, 8);
    truncateSync(fileOf(29), 100_000_000);
    await save(turn(true));
    expect(ids()[0]).toBe(12);
  });
});

describe("a temporary that a kill left", () => {
  function leave(home: string, ms: number) {
    const name = `.hookscope-${randomUUID()}.tmp`;
    writeFiles(home, { [`.openclaw/${name}`]: CONFIG });
    age(`${home}/.openclaw/${name}`, ms);
    return name;
  }
  const temporariesIn = (home) => readdirSync(`${home}/.openclaw`).filter((name) => name.endsWith(".tmp"));

  test("goes with the next change in its folder, unless it may still be in use or is not ours", async () => {
    const { home, save } = workbench({ config: CONFIG, files: { ".openclaw/.hookscope-notes.tmp": "mine" } });
    age(`${home}/.openclaw/.hookscope-notes.tmp`, DAY_MS);
    const [, young] = [leave(home, DAY_MS), leave(home, 0)];
    await save(turn(false));
    expect(temporariesIn(home).sort()).toEqual([young, ".hookscope-notes.tmp"]);
  });

  test("goes when the change that was cut short is found", async () => {
    const { home, desk } = await withChanges(1, 1);
    await desk.history.put({ ...desk.history.find(1), written: false });
    leave(home, DAY_MS);
    await desk.noticeOutsideChanges();
    expect(temporariesIn(home)).toEqual([]);
  });
});
