import { ensureReady, runNode } from "./ready.js";

ensureReady();
runNode("--import", "tsx", "e2e/support/provision.ts");
runNode("--import", "tsx", "bench/main.ts", ...process.argv.slice(2));
