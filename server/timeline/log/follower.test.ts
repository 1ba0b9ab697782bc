import * as fs from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { DatabaseSync } from "@photostructure/sqlite";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { line, lines, range, reader } from "../fixtures/number-log";
import { scratch } from "../fixtures/support";
import { MAX_LINE_BYTES } from "./lines";

describe("lines", () => {
  test("an absent log is no fault", async () => {
    const { timeline, read } = await reader();
    expect(await read()).toEqual([]);
    expect(await timeline.revision()).toBe(0);
  });

  test("a BOM, CRLF, CR, blank lines and a missing last newline change nothing", async () => {
    const { path, read, notices } = await reader();
    fs.writeFileSync(path, `\uFEFF${lines(1, 1)}\n${line(2).trim()}`.replaceAll("\n", "\r\n"));
    expect(await read()).toEqual([1, 1, 2]);
    fs.appendFileSync(path, `\r\n${lines(2, 3).replaceAll("\n", "\r")}`);
    expect(await read()).toEqual([1, 1, 2, 2, 3]);
    expect(await notices()).toEqual([]);
  });

  test.each(["LE", "BE"])("UTF-16%s is named as the cause, and read once it is UTF-8", async (order) => {
    const { path, read, notices } = await reader();
    const bytes = Buffer.from(`\uFEFF${lines(1, 2)}`.replaceAll("\n", "\r\n"), "utf16le");
    fs.writeFileSync(path, order === "LE" ? bytes : bytes.swap16());
    expect(await read()).toEqual([]);
    expect(await notices()).toEqual([expect.stringContaining("The file is saved as UTF-16.")]);
    fs.writeFileSync(path, lines(1, 2));
    expect(await read()).toEqual([1, 2]);
  });

  test("a line cut inside a character waits for its end", async () => {
    const { path, read, notices } = await reader();
    const bytes = Buffer.from(lines(1, 2));
    fs.writeFileSync(path, bytes.subarray(0, -4));
    expect(await read()).toEqual([1]);
    fs.appendFileSync(path, bytes.subarray(-4));
    expect(await read()).toEqual([1, 2]);
    expect(await notices()).toEqual([]);
  });

  test("a flood of bad lines is one notice", async () => {
    const { path, read, notices } = await reader();
    fs.writeFileSync(path, `${line(1)}oops\n${line(2)}`);
    expect(await read()).toEqual([1, 2]);
    expect(await notices()).toEqual([expect.stringContaining(`Line 2 of ${path} was skipped.`)]);
    fs.appendFileSync(path, "oops\n".repeat(50_000) + line(3));
    expect(await read()).toEqual([1, 2, 3]);
    expect(await notices()).toEqual([expect.stringMatching(/^50001 lines of .* the first at line 2\./)]);
  });

  test("an overlong line is skipped once, however it arrives, and a long one is read", async () => {
    const { path, read, notices } = await reader();
    fs.writeFileSync(path, " ".repeat(MAX_LINE_BYTES - 100) + line(1) + "x".repeat(MAX_LINE_BYTES * 3));
    expect(await read()).toEqual([1]);
    fs.appendFileSync(path, lines(9, 2));
    expect(await read()).toEqual([1, 2]);
    expect(await notices()).toEqual([expect.stringContaining("Line 2 of")]);
  });

  test("a log that cannot be read is told of once, and read when it can be", async () => {
    const { path, read, notices } = await reader();
    fs.mkdirSync(path);
    await read();
    await read();
    expect(await notices()).toEqual([expect.stringContaining("it is not a regular file")]);
    fs.rmdirSync(path);
    fs.writeFileSync(path, line(1));
    expect(await read()).toEqual([1]);
  });

  test("rows are not kept when their cursor cannot be", async () => {
    const { dir, path, read, stored } = await reader();
    const db = new DatabaseSync(join(dir, "data/history.sqlite"));
    onTestFinished(() => db.close());
    db.exec("create trigger full before insert on cursors begin select raise(abort, 'disk is full'); end");
    fs.writeFileSync(path, line(1));
    await expect(read()).rejects.toThrow(/cannot be written: .*disk is full/);
    expect(await stored()).toEqual([]);
    db.exec("drop trigger full");
    expect(await read()).toEqual([1]);
  });

  test("a big import lets the event loop turn before it is done", async () => {
    const { path, timeline, read } = await reader();
    fs.writeFileSync(
      path,
      range(600)
        .map((n) => line(n).padStart(1000))
        .join(""),
    );
    const midway = new Promise((resolve) => setImmediate(() => resolve(timeline.revision())));
    expect(await read()).toEqual(range(600));
    expect(await midway).toBeLessThan(600);
    expect(await timeline.changesSince(0)).toHaveLength(500);
  });
});

describe("rotation", () => {
  test.each(["a.log.1", "a.1.log", "a.log-20260301"])("finishes %s first", async (copy) => {
    const { dir, path, read, notices } = await reader();
    fs.writeFileSync(path, line(1));
    await read();
    fs.appendFileSync(path, `${line(2)}{"n":`);
    fs.renameSync(path, join(dir, copy));
    fs.writeFileSync(path, lines(1, 3));
    expect(await read()).toEqual([1, 1, 2, 3]);
    expect(await notices()).toEqual([expect.stringContaining(`Line 3 of ${join(dir, copy)}`)]);
  });

  test.each(["a.log.bak", "a.log.old"])("finishes %s, whose lines the log may repeat", async (copy) => {
    const { dir, path, read, notices } = await reader();
    fs.writeFileSync(path, lines(1, 2, 2));
    await read();
    fs.appendFileSync(path, lines(3, 4));
    fs.renameSync(path, join(dir, copy));
    fs.writeFileSync(path, lines(2, 2, 4, 5));
    expect(await read()).toEqual([1, 2, 2, 3, 4, 5]);
    expect(await notices()).toEqual([]);
  });

  test("an old backup that begins as the log did gives no line again", async () => {
    const { path, read } = await reader();
    fs.writeFileSync(path, lines(1, 2));
    await read();
    fs.renameSync(path, `${path}.bak`);
    fs.writeFileSync(path, line(1));
    await read();
    fs.rmSync(path);
    expect(await read()).toEqual([1, 2]);
  });

  test("a first read takes in rotated copies, but no backup or archive", async () => {
    const { path, read, notices } = await reader();
    fs.writeFileSync(`${path}.2.gz`, gzipSync(line(0)));
    fs.writeFileSync(`${path}.1`, line(1));
    fs.writeFileSync(`${path}.bak`, line(2));
    fs.writeFileSync(path, lines(2, 3));
    expect(await read()).toEqual([1, 2, 3]);
    expect(await notices()).toEqual([]);
  });

  test.each([
    ["emptied and regrown past the old offset", [4, 5, 6, 6], [1, 2, 3, 4, 5, 6, 6]],
    ["trimmed to its last lines", [2, 3, 4], [1, 2, 3, 4]],
    ["edited in the middle", [1, 3, 4, 5], [1, 2, 3, 4, 5]],
  ])("a log %s", async (_name, after, expected) => {
    const { path, read } = await reader();
    fs.writeFileSync(path, lines(1, 2, 3));
    await read();
    fs.writeFileSync(path, lines(...after));
    expect(await read()).toEqual(expected);
  });
});

describe("following", () => {
  const soon = (read) => expect.poll(read, { timeout: 20_000, interval: 5 });

  test("needs no poll, even when the folder comes later or is made anew", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
    onTestFinished(() => void vi.useRealTimers());
    const dir = scratch();
    const { path, follower, stored } = await reader(dir, () => [join(dir, "state/logs/a.log")]);
    const arrival = async (n) => {
      fs.mkdirSync(join(dir, "state/logs"), { recursive: true });
      fs.appendFileSync(path, line(n));
      // expect.poll would advance the fake clock, and so the follower's poll.
      while (!(await stored()).includes(n)) await new Promise(setImmediate);
    };
    follower.follow();
    await arrival(1);
    await arrival(2);
    fs.rmSync(join(dir, "state"), { recursive: true });
    await arrival(3);
    await arrival(4);
    expect(await stored()).toEqual([1, 2, 3, 4]);
  });

  test("goes on to a log that joins the list, and finishes one that leaves it", async () => {
    const dir = scratch();
    const [today, tomorrow] = [join(dir, "today.log"), join(scratch(), "tomorrow.log")];
    let paths = [today];
    const { follower, stored } = await reader(dir, () => paths);
    follower.follow();
    paths = [tomorrow];
    fs.writeFileSync(today, line(1));
    fs.writeFileSync(tomorrow, line(2));
    await soon(stored).toEqual([1, 2]);
  });
});

test("each line is stored once, through appends, rotations, truncations and restarts of two readers", async () => {
  const steps = fc.array(
    fc.constantFrom(
      ...["append", "append", "twins", "many", "half", "bad", "rename", "copy and truncate", "truncate"],
      ...["read", "read", "both read", "stop in mid-read"],
    ),
    { maxLength: 25, size: "max" },
  );
  await fc.assert(
    fc.asyncProperty(steps, async (steps) => {
      const dir = scratch();
      const other = await reader(dir);
      let main = await reader(dir);
      const { path } = main;
      const written = [];
      let owed = "";
      let copies = 0;
      let faults = 0;
      let mayHaveGap = false;
      const write = (text = "") => {
        fs.appendFileSync(path, owed + text);
        owed = "";
      };
      const fresh = (count) => range(count).map(() => written[written.push(written.length) - 1]);
      const rotate = (move) => {
        write();
        for (let n = copies++; n > 0; n--) fs.renameSync(`${path}.${n}`, `${path}.${n + 1}`);
        move(path, `${path}.1`);
      };
      const actions = {
        append: () => write(lines(...fresh(1))),
        many: () => write(lines(...fresh(60))),
        bad: () => write(`oops ${++faults}\n`),
        twins() {
          const [n] = fresh(1);
          written.push(n);
          write(lines(n, n));
        },
        half() {
          const text = lines(...fresh(1));
          write(text.slice(0, 7));
          owed = text.slice(7);
        },
        rename: () => rotate(fs.renameSync),
        "copy and truncate"() {
          rotate(fs.copyFileSync);
          fs.truncateSync(path);
        },
        async truncate() {
          write();
          await other.follower.catchUp();
          fs.truncateSync(path);
          mayHaveGap = true;
        },
        read: () => main.follower.catchUp(),
        "both read": () => Promise.all([main.follower.catchUp(), other.follower.catchUp()]),
        async "stop in mid-read"() {
          await Promise.all([main.follower.catchUp(), main.follower.close()]);
          await main.timeline.close();
          main = await reader(dir);
        },
      };
      for (const step of steps) await actions[step]();
      write();
      expect(await main.read()).toEqual(written);
      const notices = (await main.notices()).filter((text) => !(mayHaveGap && text.includes("truncated")));
      expect(notices.filter((text) => !text.includes("skipped"))).toEqual([]);
      expect(notices.length > 0).toBe(faults > 0);
      await Promise.all([main.timeline.close(), other.timeline.close()]);
    }),
    { seed: 20260301, numRuns: Number(process.env.PROPERTY_RUNS ?? 60) },
  );
});
