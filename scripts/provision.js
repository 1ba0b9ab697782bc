// Installs, builds and fetches all that the tests need, where it is out of date.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { ensureInstalled, ensureReady, ROOT } from "./ready.js";

ensureInstalled();
// The real programs download while the pages build.
const provision = spawn(process.execPath, ["--import", "tsx", "e2e/support/provision.ts"], {
  cwd: ROOT,
  stdio: "inherit",
});
ensureReady();
const [status] = await once(provision, "exit");
if (status !== 0) process.exit(status ?? 1);
