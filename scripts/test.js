import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensureInstalled, ensureReady, ROOT, runNode } from "./ready.js";

ensureInstalled();
// The real programs download while the pages build.
const provision = spawn(process.execPath, ["--import", "tsx", "e2e/support/provision.ts"], {
  cwd: ROOT,
  stdio: "inherit",
});
ensureReady();
const [status] = await once(provision, "exit");
if (status !== 0) process.exit(status ?? 1);

const projects = [
  "--project=unit",
  "--project=real",
  ...(process.argv.includes("--all") ? ["--project=slow"] : []),
];
runNode("node_modules/vitest/vitest.mjs", "run", ...projects);
runNode("node_modules/@playwright/test/cli.js", "test");
