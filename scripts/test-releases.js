import { ensureReady, runNode } from "./ready.js";

ensureReady();
runNode("--import", "tsx", "e2e/releases/provision.ts");
runNode("node_modules/vitest/vitest.mjs", "run", "--project=releases", ...process.argv.slice(2));
