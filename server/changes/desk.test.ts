import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { afterAll, expect, test } from "vitest";
import { removeHomes, writeFiles } from "@/e2e/support/home";
import { workbench } from "@/e2e/support/workbench";

afterAll(removeHomes);

const CONFIG =
  '{\n  // mine\n  hooks: { internal: { entries: { "boot-md": { enabled: true, limit: 1 } } } },\n}\n';
const turn = (id, on) => ({ kind: "switch", ids: [id], on });
const limit = (value) => ({
  kind: "settings",
  id: "boot-md",
  set: { limit: value },
  remove: [],
  variables: [],
  bootFiles: {},
});
const undo = (change) => ({ kind: "undo", change });
const listed = ({ history }) => history.page({ limit: 100 }).changes;

test("a yes covers the lines that were shown, whatever else has changed, and no others", async () => {
  const { desk, configFile, read } = workbench({ config: CONFIG });
  const saveAsSeen = (seen, intent) =>
    desk.save(intent, { source: "browser", accept: ({ id }) => id === seen.id });

  const first = await desk.preview(limit(2));
  writeFileSync(configFile, `// new\n${CONFIG}`);
  expect((await saveAsSeen(first, limit(2))).outcome).toBe("saved");

  const second = await desk.preview(limit(3));
  writeFileSync(configFile, CONFIG.replace("1", "7"));
  expect([(await saveAsSeen(second, limit(3))).outcome, read()]).toEqual(["ask", CONFIG.replace("1", "7")]);
});

test("a write that slips in between the read and the lock is kept", async () => {
  const { desk, configFile, read } = workbench({ config: CONFIG });
  const slips = [`// slipped in\n${CONFIG}`];
  const accept = () => (slips.splice(0).forEach((text) => writeFileSync(configFile, text)), true);
  await desk.save(limit(2), { source: "cli", accept });
  expect([read(), listed(desk).length]).toEqual([`// slipped in\n${CONFIG.replace("1", "2")}`, 1]);
});

test("undo keeps a later edit on the same line, and explains one to the same key", async () => {
  const { save, read } = workbench({ config: CONFIG });
  await save(turn("boot-md", false));
  await save(limit(2));
  await save(limit(3));
  await save(undo(1));
  expect(read()).toBe(CONFIG.replace("1", "3"));
  await expect(save(undo(2))).rejects.toMatchObject({
    code: "conflict",
    message: expect.stringContaining("limit"),
  });
});

test("undoing the change that began an allowlist keeps the hooks that a later one relies on", async () => {
  const { save, running } = workbench({ config: { hooks: { internal: { enabled: true } } } });
  const all = await running();
  await save(turn("boot-md", false));
  await save(turn("session-memory", false));
  await save(undo(1));
  expect(await running()).toEqual(all.filter((id) => id !== "session-memory"));
});

test("an undo can be undone, and a file that a change created goes with it", async () => {
  const { save, read, desk } = workbench({});
  await save(turn("boot-md", true));
  const created = read();
  await save(undo(1));
  expect(read()).toBe(null);
  await save(undo(2));
  expect(read()).toBe(created);
  expect(listed(desk).map(({ title, undoneBy }) => [title, undoneBy])).toEqual([
    ["Redo: Turn `boot-md` on", null],
    ["Undo: Turn `boot-md` on", 3],
    ["Turn `boot-md` on", null],
  ]);
});

test("an outside edit is listed only if it touches hooks, and can be undone", async () => {
  const { desk, configFile, save, read } = workbench({ config: CONFIG });
  const edit = (text) => (writeFileSync(configFile, text), desk.noticeOutsideChanges());
  await desk.noticeOutsideChanges();
  const commented = CONFIG.replace("mine", "ours");
  await edit(commented);
  await edit("{ broken");
  await edit(commented.replace("true", "false"));
  expect(listed(desk)).toMatchObject([{ source: "outside", hooks: ["boot-md"], stops: ["boot-md"] }]);
  await save(undo(1));
  expect(read()).toBe(commented);
});

test.each([
  ["before its file was written", CONFIG, []],
  ["after its file was written", CONFIG.replace("1", "2"), [{ source: "cli" }]],
])("a change that was cut off %s is settled by the next look", async (_, onDisk, expected) => {
  const { desk, save, configFile } = workbench({ config: CONFIG });
  await save(limit(2));
  await desk.history.put({ ...desk.history.find(1), written: false });
  await desk.history.setBaseline({ [configFile]: CONFIG });
  writeFileSync(configFile, onDisk);
  await desk.noticeOutsideChanges();
  expect(listed(desk)).toMatchObject(expected);
});

test("the history is its owner's alone, and a damaged record costs no other", async () => {
  const { desk, save } = workbench({ config: CONFIG });
  await save(limit(2));
  await save(turn("boot-md", false));
  const { dir } = desk.history;
  const modes = [dir, ...readdirSync(dir).map((name) => `${dir}/${name}`)].map(
    (file) => statSync(file).mode & 0o077,
  );
  expect(modes).toEqual([0, 0, 0, 0]);

  writeFileSync(`${dir}/1.json`, "{");
  expect((await save(undo(2))).change).toBe(3);
});

test("nothing is changed if the change cannot be recorded", async () => {
  const { home, save, read } = workbench({ config: CONFIG });
  rmSync(`${home}/.hookscope`, { recursive: true, force: true });
  writeFiles(home, { ".hookscope": "a file in the way" });
  await expect(save(limit(2))).rejects.toMatchObject({
    code: "io",
    message: expect.stringContaining(".hookscope"),
  });
  expect(read()).toBe(CONFIG);
});

test.each([
  ["edited", CONFIG],
  ["created", undefined],
])("undoing an outside edit that %s the config takes back its hook settings alone", async (_, config) => {
  const { desk, home, save, read } = workbench({ config });
  await desk.noticeOutsideChanges();
  writeFiles(home, {
    ".openclaw/openclaw.json": CONFIG.replace("limit: 1", "limit: 2").replace(
      "hooks",
      "gateway: { port: 1 },\n  hooks",
    ),
  });
  await desk.noticeOutsideChanges();
  await save(undo(1));
  expect(read()).toContain("gateway: { port: 1 }");
  expect(read()).not.toContain("limit: 2");
});

test("a yes does not cover a secret that has changed since, though both are masked", async () => {
  const config = CONFIG.replace("limit: 1", 'env: { KEY: "old" }');
  const { desk, configFile } = workbench({ config });
  const intent = { ...limit(1), set: {}, variables: [{ name: "KEY", place: "entry", value: "mine" }] };
  const seen = await desk.preview(intent);
  writeFileSync(configFile, config.replace("old", "rotated"));
  expect((await desk.preview(intent)).id).not.toBe(seen.id);
});

test("the diff of a minified file shows the part that changes", async () => {
  const padding = { note: "word ".repeat(2000) };
  const config = JSON.stringify({
    hooks: { internal: { entries: { x: padding, "boot-md": { limit: 1 }, y: padding } } },
  });
  const { diffs } = await workbench({ config }).desk.preview(limit(2));
  expect(diffs[0].hunks[0].map(({ text }) => text)).toEqual(
    [1, 2].map((n) => expect.stringMatching(new RegExp(`^….{0,100}"limit":${n}.{0,100}…$`))),
  );
});
