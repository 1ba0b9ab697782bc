import { ensureReady } from "./ready.js";

ensureReady();
// npm runs scripts in the package's folder, but relative paths mean the folder where the user typed.
process.chdir(process.env.INIT_CWD ?? ".");
await import("../bin/hookscope.js");
