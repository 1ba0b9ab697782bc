import { execFile, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { lockFile } from "./lock";
import { writeEdits } from "./write";

const run = promisify(execFile);
const isRoot = process.getuid() === 0;
let root, folder, file;

beforeAll(() => {
  root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hookscope-write-")));
  fs.chmodSync(root, 0o755);
  const contents = 'export * from "./write"; export * from "./lock";';
  buildSync({
    stdin: { contents, resolveDir: import.meta.dirname },
    bundle: true,
    platform: "node",
    format: "esm",
    outfile: join(root, "changes.mjs"),
  });
});
beforeEach(() => {
  folder = fs.mkdtempSync(join(root, "case-"));
  file = join(folder, "config.json");
  fs.writeFileSync(file, "old");
});
afterAll(() => fs.rmSync(root, { recursive: true }));

const read = (path = file) => fs.readFileSync(path, "utf8");
const change = (path = file) => ({ path, before: "old", after: "new" });

/** Arguments that make another Node process run `code` against the same file. */
const script = (code) => [
  "--input-type=module",
  "-e",
  `import fs from "node:fs";
   import { writeEdits, lockFile } from ${JSON.stringify(join(root, "changes.mjs"))};
   const file = ${JSON.stringify(file)};
   ${code}`,
];

describe("writeEdits", () => {
  test("replaces the file, keeps its mode and owner, and leaves nothing behind", async () => {
    fs.writeFileSync(file, "\ufeff메모\r\n");
    fs.chmodSync(file, 0o664);
    if (isRoot) fs.chownSync(file, 1234, 5678);
    const { mode, uid, gid, ino } = fs.statSync(file);

    await writeEdits([{ path: file, before: "\ufeff메모\r\n", after: "\ufeff中文\r\n" }]);
    expect(read()).toBe("\ufeff中文\r\n");
    expect(fs.statSync(file)).toMatchObject({ mode, uid, gid });
    expect(fs.statSync(file).ino).not.toBe(ino);
    expect(fs.readdirSync(folder)).toEqual(["config.json"]);
  });

  test("makes a new file private", async () => {
    const path = join(folder, "state", "new.json");
    await writeEdits([{ path, before: null, after: "new" }]);
    expect([read(path), fs.statSync(path).mode & 0o777]).toEqual(["new", 0o600]);
  });

  test.each([
    ["config.json", "old"],
    ["absent.json", null],
  ])("writes through a link to %s", async (target, before) => {
    const link = join(folder, "link.json");
    fs.symlinkSync(target, link);
    await writeEdits([{ path: link, before, after: "new" }]);
    expect([fs.readlinkSync(link), read(join(folder, target))]).toEqual([target, "new"]);
  });

  test.each([
    ["changed", "other", "old"],
    ["appeared", "other", null],
    ["vanished", undefined, "old"],
  ])("writes no file if one has %s", async (_, text, before) => {
    const path = join(folder, "second.json");
    if (text) fs.writeFileSync(path, text);
    await expect(writeEdits([change(), { path, before, after: "new" }])).rejects.toMatchObject({
      code: "stale",
    });
    expect(read()).toBe("old");
  });

  test("refuses a file that is not UTF-8", async () => {
    const eucKr = Buffer.from([0xb8, 0xde, 0xb8, 0xf0]);
    fs.writeFileSync(file, eucKr);
    await expect(writeEdits([{ path: file, before: read(), after: "new" }])).rejects.toThrow(
      "not valid UTF-8",
    );
    expect(fs.readFileSync(file)).toEqual(eucKr);
  });

  test("refuses a read-only file", async () => {
    fs.chmodSync(file, 0o444);
    await expect(writeEdits([change()])).rejects.toMatchObject({ code: "read-only" });
    expect(read()).toBe("old");
  });

  test("names the cause when the folder may not be written", async () => {
    fs.chmodSync(folder, 0o555);
    const code = `${isRoot ? "process.setuid(65534);" : ""}
      await writeEdits([{ path: file, before: "old", after: "new" }]).catch((error) => console.log(error.message));`;
    const { stdout } = await run(process.execPath, script(code));
    fs.chmodSync(folder, 0o755);
    expect(stdout).toContain(`Cannot write ${file}: permission denied`);
  });

  test("undoes earlier files when a later one runs out of room half way", async () => {
    const code = `process.on("SIGXFSZ", () => {});
      await writeEdits([
        { path: file, before: "old", after: "new" },
        { path: file + ".added", before: null, after: "new" },
        { path: file + ".large", before: null, after: "x".repeat(100000) },
      ]).catch((error) => console.log(error.code, error.message));`;
    const { stdout } = await run("sh", [
      "-c",
      'ulimit -f 8; exec "$@"',
      "sh",
      process.execPath,
      ...script(code),
    ]);
    expect(stdout).toContain(`io Cannot write ${file}.large`);
    expect([read(), fs.readdirSync(folder)]).toEqual(["old", ["config.json"]]);
  });

  test("loses no update among processes that start at a dead owner's lock", async () => {
    fs.writeFileSync(file, "0");
    fs.writeFileSync(`${file}.lock`, JSON.stringify({ pid: spawnSync("true").pid }));
    const code = `for (let done = 0; done < 15; ) {
      const before = fs.readFileSync(file, "utf8");
      await writeEdits([{ path: file, before, after: String(Number(before) + 1) }]).then(
        () => done++,
        (error) => { if (error.code !== "stale") throw error; },
      );
    }`;
    await Promise.all([1, 2, 3, 4].map(() => run(process.execPath, script(code))));
    expect([read(), fs.readdirSync(folder)]).toEqual(["60", ["config.json"]]);
  });
});

describe("lockFile", () => {
  test("waits for a live owner up to the limit, and takes over once it is killed", async () => {
    const owner = spawn(
      process.execPath,
      script('await lockFile(file); console.log("held"); process.stdin.resume();'),
    );
    try {
      await once(owner.stdout, "data");
      await expect(lockFile(file, 100)).rejects.toThrow(`locked by process ${owner.pid}`);
    } finally {
      owner.kill("SIGKILL");
    }
    await writeEdits([change()]);
    expect(read()).toBe("new");
  });

  test.runIf(process.platform === "linux")(
    "takes over from an earlier process with the same id",
    async () => {
      fs.writeFileSync(`${file}.lock`, JSON.stringify({ pid: process.pid, starttime: 1 }));
      await lockFile(file, 0);
      expect(JSON.parse(read(`${file}.lock`)).starttime).toBeGreaterThan(1);
    },
  );

  test("respects a lock that is still being written, but not for ever", async () => {
    fs.writeFileSync(`${file}.lock`, "");
    await expect(lockFile(file, 0)).rejects.toThrow("locked by another program");
    fs.utimesSync(`${file}.lock`, 0, 0);
    await lockFile(file, 0);
    expect(JSON.parse(read(`${file}.lock`)).pid).toBe(process.pid);
  });
});
