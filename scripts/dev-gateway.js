import { ensureReady } from "./ready.js";

ensureReady();

// Only now is tsx sure to be installed.
const { register } = await import("tsx/esm/api");
register();
await import("./dev-gateway-run.ts");
