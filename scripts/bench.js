import "./provision.js";
import { runNode } from "./ready.js";

runNode("--import", "tsx", "bench/main.ts", ...process.argv.slice(2));
