import {
  chmodSync,
  cpSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  statSync,
  utimesSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PACKAGE_DIR } from "./package";

/** An empty home for the demo's files, which is removed when the process exits. */
export function createDemoHome(): string {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), "hookscope-demo-")));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  return home;
}

export const demoDataDir = (home: string) => path.join(home, ".hookscope");

const FILES_AGE_MS = 2 * 24 * 60 * 60 * 1000;

/** Copies a folder of `examples/demo`. Runs from before a script was written would not count, so they are aged. */
export function copyExample(name: string, to: string): void {
  cpSync(path.join(PACKAGE_DIR, "examples", "demo", name), to, { recursive: true });
  const written = new Date(Date.now() - FILES_AGE_MS);
  for (const name of [".", ...readdirSync(to, { recursive: true, encoding: "utf8" })]) {
    const file = path.join(to, name);
    // A copy keeps its mode, and the package may be installed read-only.
    chmodSync(file, statSync(file).mode | 0o200);
    if (/\.(js|ts|sh)$/.test(file)) utimesSync(file, written, written);
  }
}
