import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { PACKAGE_DIR } from "@/server/package";
import type { Host } from "../host";
import { writePast } from "./trickle";

/** Lays out `examples/demo` as a home of its own, which is removed when the process exits. */
export function createDemoHome(): { host: Host; dataDir: string } {
  const home = realpathSync(mkdtempSync(path.join(tmpdir(), "hookscope-demo-")));
  process.on("exit", () => rmSync(home, { recursive: true, force: true }));

  const example = path.join(PACKAGE_DIR, "examples", "demo");
  const bundled = path.join(home, "bundled");
  cpSync(path.join(example, "state"), path.join(home, ".openclaw"), { recursive: true });
  cpSync(path.join(example, "bundled"), bundled, { recursive: true });
  mkdirSync(path.join(home, ".openclaw", "logs"));

  const host = { cwd: home, env: { HOME: home, OPENCLAW_BUNDLED_HOOKS_DIR: bundled } };
  writePast(host);
  return { host, dataDir: path.join(home, ".hookscope") };
}
