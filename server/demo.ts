import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** An empty home for the demo's files, which is removed when the process exits. */
export function createDemoHome(): string {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), "hookscope-demo-")));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));
  return home;
}

export const demoDataDir = (home: string) => path.join(home, ".hookscope");
