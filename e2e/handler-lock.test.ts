import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { lockFile } from "@/server/changes/lock";
import { realOpenClaw } from "./support/programs";

const real = realOpenClaw();

/** Tries OpenClaw's own lock once for each line of input, and keeps it if it gets it. */
const TRY_LOCK = `
  import { createInterface } from "node:readline";
  import { acquireFileLock } from "openclaw/plugin-sdk/file-lock";
  for await (const file of createInterface(process.stdin)) {
    const options = { retries: { retries: 2, factor: 1, minTimeout: 5, maxTimeout: 5 }, stale: 30000 };
    console.log(await acquireFileLock(file, options).then(() => "held", (error) => error.code));
  }
`;

test.skipIf(!real)("OpenClaw and Hookscope each respect the other's config lock", async () => {
  const home = mkdtempSync(path.join(tmpdir(), "hookscope-lock-"));
  const file = path.join(home, "openclaw.json");
  const openClaw = spawn(real.node, ["--input-type=module", "-e", TRY_LOCK], {
    cwd: real.packageDir,
    env: { HOME: home },
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => {
    openClaw.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true });
  });
  const answers = createInterface(openClaw.stdout)[Symbol.asyncIterator]();
  const openClawTries = async () => {
    openClaw.stdin.write(`${file}\n`);
    return (await answers.next()).value;
  };

  const release = await lockFile(file);
  expect(await openClawTries()).toBe("file_lock_timeout");
  await release();
  expect(await openClawTries()).toBe("held");
  await expect(lockFile(file, 100)).rejects.toThrow(`locked by process ${openClaw.pid}`);

  openClaw.kill("SIGKILL");
  await expect(lockFile(file)).resolves.toBeTypeOf("function");
});
