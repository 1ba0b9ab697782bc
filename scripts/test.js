import { ensureReady, runNode } from "./ready.js";

ensureReady();
runNode("--import", "tsx", "e2e/support/provision.ts");
runNode("node_modules/vitest/vitest.mjs", "run");
runNode("node_modules/@playwright/test/cli.js", "test");
