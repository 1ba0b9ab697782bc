import * as fs from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { line, lines, range, reader } from "../fixtures/number-log";
import { BATCH_BYTES } from "./lines";

const POSSIBLE = expect.stringContaining("may be missing");
const CERTAIN = expect.stringMatching(/at least [\d,]+ bytes unread/);

function compress(path, to) {
  fs.writeFileSync(to, gzipSync(fs.readFileSync(path)));
  fs.rmSync(path);
}

async function afterTwoLines() {
  const log = await reader();
  fs.writeFileSync(log.path, lines(1, 2));
  await log.read();
  return log;
}

describe("a gap", () => {
  test.each([
    ["truncated", (path) => fs.truncateSync(path)],
    ["deleted", (path) => fs.rmSync(path)],
    ["compressed", (path) => compress(path, `${path}.1.gz`)],
  ])("is told of once when a log is %s before its last line is read", async (_how, lose) => {
    const { path, read, notices } = await afterTwoLines();
    fs.appendFileSync(path, line(3));
    lose(path);
    await read();
    fs.appendFileSync(path, line(4));
    expect(await read()).toEqual([1, 2, 4]);
    expect(await notices()).toEqual([POSSIBLE]);
  });

  test("is certain when the log is truncated while an earlier copy is being read", async () => {
    const { path, step, read, notices } = await afterTwoLines();
    fs.appendFileSync(path, line(3));
    fs.renameSync(path, `${path}.1`);
    fs.writeFileSync(path, line(4));
    await step();
    fs.writeFileSync(path, line(5));
    expect(await read()).toEqual([1, 2, 3, 5]);
    expect(await notices()).toEqual([CERTAIN]);
  });

  test("is told of when a copy in the middle is compressed", async () => {
    const { path, read, notices } = await afterTwoLines();
    fs.renameSync(path, `${path}.2`);
    fs.writeFileSync(`${path}.1.gz`, gzipSync(line(3)));
    fs.writeFileSync(path, line(4));
    expect(await read()).toEqual([1, 2, 4]);
    expect(await notices()).toEqual([expect.stringContaining(`${path}.1.gz was compressed before`)]);
  });

  test.each([
    ["compressed after all of it was read", (path) => compress(path, `${path}.1.gz`)],
    ["renamed", (path) => fs.renameSync(path, `${path}.1`)],
  ])("is not told of when a log is %s", async (_how, rotate) => {
    const { path, read, notices } = await afterTwoLines();
    rotate(path);
    await read();
    fs.writeFileSync(path, line(3));
    expect(await read()).toEqual([1, 2, 3]);
    expect(await notices()).toEqual([]);
  });

  test.each([
    ["compressed too", (path) => compress(path, `${path}.2.gz`)],
    ["left as it is", (path) => fs.renameSync(path, `${path}.2`)],
  ])(
    "is not told of when a quiet log is compressed empty, and the one before is %s",
    async (_how, rotate) => {
      const { path, read, notices } = await afterTwoLines();
      rotate(path);
      fs.writeFileSync(`${path}.1.gz`, gzipSync(""));
      fs.writeFileSync(path, line(3));
      expect(await read()).toEqual([1, 2, 3]);
      expect(await notices()).toEqual([]);
    },
  );
});

describe("a backlog", () => {
  const numbers = range(1500);
  const long = (n) => line(n).padStart(1000);

  /** A reader that has passed over most of a long log, and read one batch of that. */
  async function midway(text = numbers.map(long).join("")) {
    const log = await reader();
    fs.writeFileSync(log.path, text);
    await log.step();
    return log;
  }

  test("holds up no new line, and tells how much of it is read", async () => {
    const { path, timeline, step, stored, read } = await midway();
    const [before] = timeline.imports();
    fs.appendFileSync(path, line(1500));
    await step();
    await step();
    expect(await stored()).toContain(1500);
    expect(await stored()).not.toContain(1000);
    expect(timeline.imports()[0].bytesRead).toBeGreaterThan(before.bytesRead);
    expect(await read()).toEqual([...numbers, 1500]);
    expect(timeline.imports()).toEqual([]);
  });

  test("is finished from a rotated copy, with its lines' numbers", async () => {
    const { path, read, notices } = await midway(`${numbers.map(long).join("")}oops\n`);
    fs.copyFileSync(path, `${path}.1`);
    fs.writeFileSync(path, line(1500));
    expect(await read()).toEqual([...numbers, 1500]);
    expect(await notices()).toEqual([expect.stringContaining(`Line 1501 of ${path}.1`)]);
  });

  test("that is truncated away is one certain gap", async () => {
    const { path, read, stored, notices } = await midway();
    const before = await stored();
    fs.writeFileSync(path, line(1500));
    expect(await read()).toEqual([...before, 1500]);
    expect(await notices()).toEqual([CERTAIN]);
  });

  test("whose copy is deleted is a certain gap", async () => {
    const { path, step, read, notices } = await midway();
    fs.renameSync(path, `${path}.1`);
    fs.writeFileSync(path, line(1500));
    for (let steps = 0; steps < 3; steps++) await step();
    fs.rmSync(`${path}.1`);
    expect(await read()).toContain(1500);
    expect(await notices()).toEqual([CERTAIN]);
  });

  test.each([
    ["moved away", (path) => fs.rmSync(path)],
    ["emptied", (path) => fs.truncateSync(path)],
  ])("is finished when its log is %s and then put back", async (_how, lose) => {
    const { path, read, notices } = await midway();
    const bytes = fs.readFileSync(path);
    lose(path);
    await read();
    fs.writeFileSync(path, bytes);
    expect(await read()).toEqual(numbers);
    expect(await notices()).toEqual([CERTAIN]);
  });

  test.each([0, 1499])("is stored once when line %i is edited out, and a backup is kept", async (cut) => {
    const { path, read } = await midway();
    fs.renameSync(path, `${path}.bak`);
    fs.writeFileSync(path, [...numbers.toSpliced(cut, 1), 1500].map(long).join(""));
    expect(await read()).toEqual([...numbers, 1500]);
  });

  test("names the first of its bad lines, though a later one is read before it", async () => {
    const { read, notices } = await midway(`${numbers.map(long).with(700, "oops\n").join("")}oops\n`);
    await read();
    expect(await notices()).toEqual([expect.stringContaining("the first at line 701.")]);
  });

  test("that is trimmed gives each line that is left once, and twins twice", async () => {
    const { path, step, read, stored } = await midway();
    await step();
    const before = await stored();
    const first = numbers.find((n) => !before.includes(n));
    // The first twin is the last line that fits in a batch.
    const twin = first + Math.floor(BATCH_BYTES / Buffer.byteLength(long(first))) - 1;
    const left = [...numbers.slice(first, twin + 1), ...numbers.slice(twin)];
    fs.writeFileSync(path, left.map(long).join(""));
    expect(await read()).toEqual([...numbers.slice(0, first), ...left]);
  });
});

test("a copy that is made but not yet truncated from the log is not read as well", async ({ skip }) => {
  const { path, read } = await afterTwoLines();
  fs.renameSync(path, `${path}.2`);
  fs.writeFileSync(path, line(3));
  const born = (file) => fs.statSync(file).birthtimeMs;
  skip(born(path) === 0, "The file system does not say when a file was made.");
  do {
    fs.rmSync(`${path}.1`, { force: true });
    fs.copyFileSync(path, `${path}.1`);
  } while (born(`${path}.1`) === born(path));
  expect(await read()).toEqual([1, 2, 3]);
  fs.writeFileSync(path, line(4));
  expect(await read()).toEqual([1, 2, 3, 4]);
});

test("after the clock steps back, rows arrive once through a rotation, and none is pruned", async () => {
  const { path, timeline, read, stored, notices } = await reader();
  fs.writeFileSync(path, line(9000));
  await read();
  fs.renameSync(path, `${path}.1`);
  const revision = await timeline.revision();

  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() - 365 * 24 * 60 * 60 * 1000 });
  onTestFinished(() => void vi.useRealTimers());
  const write = (n) => {
    fs.appendFileSync(path, line(n));
    fs.utimesSync(path, new Date(), new Date());
  };
  write(1);
  await read();
  write(2);
  fs.renameSync(`${path}.1`, `${path}.2`);
  fs.renameSync(path, `${path}.1`);
  write(3);
  await read();
  await timeline.prune();

  expect((await timeline.changesSince(revision)).map(({ sessionKey }) => sessionKey)).toEqual([
    "1",
    "2",
    "3",
  ]);
  expect(await stored()).toEqual([1, 2, 3, 9000]);
  expect(await notices()).toEqual([]);
});
